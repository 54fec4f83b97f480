"""A night's record, and a night in brief."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.render import wording
from bot.render.grids import shorten
from bot.render.league.scheme import figures
from bot.render.reply import Block, Bold, Code, Grid, Moment, Person, Reply, line, small
from icm_core.league.house import House
from icm_core.league.nights import Finisher, Night, Record
from icm_core.league.points import plain
from icm_core.table import ordinal

_NAMED_IN_A_LIST = 3


def render(code: str, night: Night, house: House) -> Reply:
    is_corrected = len(night.records) > (2 if night.dealt else 1)
    title = "🚫 Voided night" if night.void else "Night, corrected" if is_corrected else "Night"
    blocks: list[Block] = [line(Bold(f"{title} · {day(night.record, house)}"))]
    blocks += wording.void_lines(night.void)
    blocks += facts(night)
    for old in night.records[bool(night.dealt) : -1]:
        blocks.append(
            small(f"Was: {_in_brief(old, night.dealt, house)}. Entered by ", Person(old.by))
        )
    record = night.record
    foot = small("Night ", Code(code), ", entered by ", Person(record.by), " ", Moment(record.at))
    return Reply([*blocks, foot])


def scored(night: Night, house: House, points: Sequence[float]) -> Reply:
    """Show a night that was read but not stored, with its points, for the terminal."""
    title = line(Bold(f"Night · {day(night.record, house)}"))
    return Reply([title, *facts(night, points)])


def json(night: Night, house: House, points: Sequence[float]) -> dict[str, Any]:
    record = night.record

    def money(minor: int | None) -> str | None:
        return None if minor is None else f"{record.currency.decimal(minor):f}"

    finishers = [
        {
            "name": each.name,
            "place": each.place,
            "won": money(each.won),
            "paid_in": money(record.paid_in(each)),
            "rebuys": each.rebuys,
            "addons": each.addons,
            "knockouts": plain(each.knockouts),
            "points": plain(scored),
        }
        for each, scored in zip(record.finishers, points, strict=True)
    ]
    return {
        "date": house.day_of(record.played_at).isoformat(),
        "currency": record.currency.code,
        "entries": record.entries,
        "finishers": finishers,
    }


def duplicate(pair: Mapping[str, Night], house: House, *, counts_once: bool) -> Reply:
    blocks: list[Block] = [line(Bold("These two may be one game."), " If they are, void one.")]
    for code, night in pair.items():
        prizes, kind = night.record.currency.format(night.record.paid_out), " · a deal"
        blocks.append(
            line(Bold(day(night.record, house)), " ", Code(code), kind if night.dealt else "")
        )
        blocks.append(line(f"{podium(night)}, for {prizes}"))
    if counts_once:
        blocks.append(
            small("Whoever entered one could not see the other. For now, a season counts just one.")
        )
    return Reply(blocks)


def podium(night: Night) -> str:
    top = _ranked(night.record, night.dealt)[:_NAMED_IN_A_LIST]
    names = shorten([_name(each) for each in top], 14)
    placed = [f"{_place(each)} {name}".strip() for each, name in zip(top, names, strict=True)]
    return f"{' · '.join(placed)}, of {night.record.entries:,}"


def day(record: Record, house: House) -> str:
    played = house.day_of(record.played_at)
    return f"{played:%a} {played.day} {played:%b %Y}"


def facts(night: Night, points: Sequence[float] = ()) -> list[Block]:
    record, ties = night.record, night.record.ties
    ranked, currency = _ranked(record, night.dealt), record.currency
    columns = {"Won": wording.money_column(currency, [each.won for each in ranked])}
    if record.costs:
        profits = [each.won - (record.paid_in(each) or 0) for each in ranked]
        columns["Profit"] = wording.money_column(currency, profits, signed=True)
    if points:
        columns["Pts"] = figures(points)
    names = [f"{'T' * (each.place in ties)}{each.place or '?'} {_name(each)}" for each in ranked]
    knockouts = _counted("Knockouts", record, "knockouts")
    blocks: list[Block] = [Grid(names, columns), *knockouts, *_money(record)]
    if record.weight != 1:
        blocks.append(line(f"Its points count ×{record.weight:g}."))
    if night.dealt:
        blocks.append(small(f"The top {night.dealt} are paid as their deal says."))
    return blocks


def _counted(label: str, record: Record, kind: str) -> list[Block]:
    counts = [
        f"{each.name} {count:g}" for each in record.finishers if (count := getattr(each, kind))
    ]
    return [line(f"{label}: {', '.join(counts)}")] if counts else []


def _money(record: Record) -> list[Block]:
    money, won, paid_in = record.currency.format, record.paid_out, record.paid_in_all
    if not (costs := record.costs):
        bought = [*_counted("Rebuys", record, "rebuys"), *_counted("Add-ons", record, "addons")]
        prizes = line(f"Prizes: {money(won)}. With no buy-in, this adds to nobody's profit.")
        return [*bought, prizes]
    blocks: list[Block] = [line(f"Entries: {record.entries:,} at {money(costs.buyin)}")]
    for noun, kind, price, unnamed in (
        ("Rebuys", "rebuys", costs.rebuy, costs.unnamed_rebuys),
        ("Add-ons", "addons", costs.addon, costs.unnamed_addons),
    ):
        blocks += _counted(f"{noun} at {money(price)}", record, kind)
        if unnamed:
            cost = f"{unnamed:,} at {money(price)}"
            blocks.append(line(f"⚠️ {noun} in nobody's name: {cost}. No profit counts them."))
    balance = f"Paid in {money(paid_in)}, paid out {money(won)}"
    if won > paid_in:
        return [*blocks, line(f"⚠️ {balance}, which is {money(won - paid_in)} more.")]
    rest = f" That leaves {money(paid_in - won)} for fees or the house." if paid_in > won else ""
    return [*blocks, line(f"{balance}.{rest}")]


def _in_brief(record: Record, dealt: int, house: House) -> str:
    money = record.currency.format

    def told(each: Finisher) -> str:
        paid_in = record.paid_in(each)
        return f"{each.name} {money(each.won - (paid_in or 0), signed=paid_in is not None)}"

    return f"{day(record, house)}, {', '.join(map(told, _ranked(record, dealt)))}"


def _ranked(record: Record, dealt: int) -> list[Finisher]:
    """Sort a deal's players by place. Those with no place come just after the winner."""
    top = sorted(record.finishers[:dealt], key=lambda each: each.place or 1.5)
    return [*top, *record.finishers[dealt:]]


def _name(finisher: Finisher) -> str:
    """Return the finisher's name, or "(unnamed)" if only their place is known."""
    is_unnamed = not finisher.key and finisher.name == f"{_place(finisher)} place"
    return "(unnamed)" if is_unnamed else finisher.name


def _place(finisher: Finisher) -> str:
    return ordinal(finisher.place) if finisher.place else ""
