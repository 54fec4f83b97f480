"""A league's rules and its deal standings."""

from collections.abc import Sequence

from bot.render import wording
from bot.render.league.player import distinct_names
from bot.render.pictures.charts import Bars
from bot.render.reply import Block, Bold, Code, Grid, Reply, line, small
from icm_core.league.house import House
from icm_core.league.standings import Standing
from icm_core.money import Currency
from icm_core.reading.writing import option_text
from icm_core.table import MAX_PLAYERS

_RULE_NAMES = {
    "currency": "Currency",
    "style": "Numbers",
    "round": "Round to",
    "keep": "Left to play for",
    "secret": "Secret voting",
    "minutes": "Minutes for each offer",
    "buyin": "Buy-in",
    "rebuy_price": "Rebuy",
    "addon_price": "Add-on",
    "fee": "Fee",
    "paid_by": "Prizes are paid by",
    "time_zone": "Time zone",
}
_CHARTED = 15


def rules(house: House, admin_role: str | None) -> Reply:
    blocks: list[Block] = [line(Bold("House rules"))]
    blocks += [
        line(f"{name}: {option_text(value)}")
        for rule, name in _RULE_NAMES.items()
        if (value := getattr(house, rule))
    ]
    if house.only_admins_record:
        blocks.append(line("Only admins record nights"))
    if house.bans_shove:
        blocks.append(line(Code("/shove"), " is turned off"))
    for name, payouts in house.structures.items():
        default = " (default)" if name == house.default_structure else ""
        sizes = _field_sizes(*house.field_sizes[name]) if name in house.field_sizes else ""
        blocks.append(line("Payouts ", Bold(name), f"{default}{sizes}: {payouts}"))
    who = f" or the role {admin_role}" if admin_role else ""
    return Reply([*blocks, small(f"Typed options always win. Changes need Manage Server{who}.")])


def _field_sizes(fewest: int, most: int) -> str:
    upper = " or more" if most == MAX_PLAYERS else f" to {most:,}" if most > fewest else ""
    return f", for {fewest:,}{upper} entries"


def standings(rows: Sequence[Standing], style: str, scope: str, missing: Sequence[Block]) -> Reply:
    if not rows:
        return Reply([line(f"No agreed deals in {scope} yet."), *missing])
    by_currency: dict[Currency, list[Standing]] = {}
    for row in rows:
        by_currency.setdefault(Currency(row.currency, row.digits, style), []).append(row)

    blocks = list(missing)
    for currency, players in by_currency.items():
        columns = {
            "Deals": [str(row.deals) for row in players],
            "Won": wording.money_column(currency, [row.won for row in players]),
            "±ICM": wording.money_column(currency, [row.over_icm for row in players], signed=True),
        }
        unit = f" in {currency.code}" if currency.code else ""
        blocks.append(line(Bold("Deal standings"), f"{unit}, by money won"))
        blocks.append(Grid(_names(players), columns, range(len(players))))
        blocks += _played_for(players, currency)
    blocks.append(
        small(
            f"From agreed deals in {scope}. Money played for counts once its winner is recorded. "
            "Bounties and voided deals are left out."
        )
    )

    currency, players = max(by_currency.items(), key=lambda item: sum(row.deals for row in item[1]))
    charted = players[:_CHARTED]
    series = {"against ICM": [row.over_icm for row in charted]}
    names = [f"{rank} {name}" for rank, name in enumerate(_names(players)[:_CHARTED], 1)]
    return Reply(blocks, Bars("Dealt above or below ICM", names, series, currency, signed=True))


def _played_for(players: Sequence[Standing], currency: Currency) -> list[Block]:
    sums = [
        f"{name} {currency.number(row.amount)} + {currency.number(row.played_for)}"
        for name, row in zip(_names(players)[:_CHARTED], players, strict=False)
        if row.played_for
    ]
    return [small(f"Agreed + played for: {' · '.join(sums)}")] if sums else []


def _names(players: Sequence[Standing]) -> list[str]:
    return distinct_names({row.player: row.name for row in players})
