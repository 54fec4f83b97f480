"""Write what is known of a night or its game as text, to fill in a form."""

from collections.abc import Sequence
from functools import partial

from icm_core.errors import WHOLE_TEXT
from icm_core.game.state import Payouts
from icm_core.league.nights import Finisher, Night
from icm_core.money import Currency
from icm_core.names import folded
from icm_core.reading.fields.finishers import Placed
from icm_core.reading.fields.finishers.reader import listing
from icm_core.reading.nights.options import NightOptions
from icm_core.reading.text.figures import Amount


def written(code: str, night: Night, prizes: Sequence[int] = ()) -> NightOptions:
    """Return options that read back as the night. `prizes` are those of its deal's places."""
    record, costs = night.record, night.record.costs
    earlier = record.finishers[night.dealt :]
    takes = [*[*prizes, *[0] * night.dealt][: night.dealt], *(each.won for each in earlier)]
    places = {each.place for each in earlier} - {None}
    is_a_ladder = takes == sorted(takes, reverse=True) and len(places) == len(earlier)
    lowest_paid = max((each.place or record.entries for each in earlier if each.won), default=0)
    marks = (record.currency.code,) if record.currency.code else ()

    money, who = partial(_money, record.currency), partial(as_written, among=record.finishers)

    def placed(each: Finisher) -> Placed:
        is_shown = not is_a_ladder and (each.place or record.entries) <= lowest_paid
        won = Amount(record.currency.decimal(each.won), "", marks) if is_shown else None
        counts: dict[str, float] = {} if costs else {"rebuys": each.rebuys, "addons": each.addons}
        counts["knockouts"] = each.knockouts
        return Placed(who(each), WHOLE_TEXT, each.place, won, counts=counts)

    def bought(kind: str, price: int, unnamed: int) -> str:
        parts = [f"{who(f)} {getattr(f, kind)}" for f in record.finishers if getattr(f, kind)]
        parts += [str(unnamed)] if unnamed else []
        return f"{', '.join(parts)} at {money(price)}" if parts else ""

    is_typed = bool(night.records[bool(night.dealt) :])
    lists_only_the_top = is_typed and record.entries > len(record.finishers)
    return NightOptions(
        order=listing(list(map(placed, earlier))),
        payouts=_ladder(record.currency, takes) if is_a_ladder else "",
        buyin=money(costs.buyin) if costs else "",
        rebuys=bought("rebuys", costs.rebuy, costs.unnamed_rebuys) if costs else "",
        addons=bought("addons", costs.addon, costs.unnamed_addons) if costs else "",
        entries=str(record.entries) if lists_only_the_top else "",
        night=code,
    )


def payouts_written(payouts: Payouts | None) -> dict[str, str]:
    """Return the options that say what a game paid, and what it took in."""
    if not payouts or payouts.currency.is_percent:
        return {}
    money, costs = partial(_money, payouts.currency), payouts.costs
    texts = {
        "payouts": _ladder(payouts.currency, payouts.prizes),
        "entries": str(payouts.entries or ""),
    }
    if costs:
        texts["buyin"] = money(costs.buyin)
        if costs.unnamed_rebuys:
            texts["rebuys"] = f"{costs.unnamed_rebuys} at {money(costs.rebuy)}"
        if costs.unnamed_addons:
            texts["addons"] = f"{costs.unnamed_addons} at {money(costs.addon)}"
    return texts


def as_written(one: Finisher, among: Sequence[Finisher]) -> str:
    """Return a player's name. Only one who shares it with another is written as a mention."""
    is_shared = any(each.key != one.key and folded(each.name) == folded(one.name) for each in among)
    return f"<@{one.person}>" if one.person and is_shared else one.name


def _ladder(currency: Currency, prizes: Sequence[int]) -> str:
    text = "; ".join(_money(currency, prize) for prize in prizes if prize)
    could_be_percents = not currency.code and currency.decimal(sum(prizes)) == 100
    return f"pool 100; {text}" if could_be_percents else text


def _money(currency: Currency, minor: int) -> str:
    amount = currency.decimal(minor)
    number = f"{amount:.0f}" if currency.is_whole(minor) else f"{amount:f}"
    return f"${number}" if currency.code == "$" else f"{number} {currency.code}".strip()
