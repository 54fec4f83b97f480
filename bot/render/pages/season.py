"""A season's table, and the list of a league's seasons."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.render import missing, wording
from bot.render.charts import Bars
from bot.render.reply import Block, Bold, Code, Grid, Reply, line, small
from icm_core.league.players import Directory, account_of
from icm_core.league.seasons import Points, Season, Tally, Total
from icm_core.money import Currency

MOST_ROWS = 500
_CHARTED = 15
_RULES = {
    Points.OUTLASTED: "1 for playing, and 1 for each player outlasted",
    Points.TOP_FIVE: "10, 7, 5, 3 and 2 for the top five, and 1 for the rest",
    Points.SQUARE_ROOT: "10 × √(entries ÷ place), rounded",
}


def render(
    season: Season, tally: Tally, known: Directory, style: str, *, hides: bool, shared: bool
) -> Reply:
    blocks: list[Block] = [line(Bold(f"Season {season.name}"), f" · {_dates(season)}")]
    hidden = missing.hidden("nights", hides, shared=shared)
    if not (totals := tally.totals[:MOST_ROWS]):
        return Reply(
            [*blocks, line("No nights yet. Record one with ", Code("/night"), "."), *hidden]
        )
    names = _names(totals, known)
    columns = {
        "Pts": [str(total.points) for total in totals],
        "N": [str(total.nights) for total in totals],
        "W": [str(total.wins) for total in totals],
    }
    currencies = Counter(currency for total in totals for currency in total.profits)
    for currency, _ in currencies.most_common():
        profits = [total.profits.get(currency, 0) for total in totals]
        cells = wording.money_column(replace(currency, style=style), profits, signed=True)
        columns[f"Net {currency.code}".strip() if len(currencies) > 1 else "Net"] = [
            cell if currency in total.profits else "-"
            for cell, total in zip(cells, totals, strict=True)
        ]
    unit = "".join(f" in {only.code}" for only in currencies if only.code and len(currencies) == 1)
    # The notes come first, since a long table is cut from its end.
    blocks += [
        line(f"{wording.count(tally.nights, 'night')}, ordered by points, then wins."),
        *hidden,
        *map(small, _gaps(tally)),
        Grid(names, columns, range(len(totals)), whole_names=True),
        small(f"N is nights, W is wins, and Net is the profit{unit}. {_scoring(season)}"),
    ]
    rows = [f"{rank} {name}" for rank, name in enumerate(names[:_CHARTED], 1)]
    series = {"points": [total.points for total in totals[:_CHARTED]]}
    return Reply(blocks, Bars(f"Points in season {season.name}", rows, series, Currency(digits=0)))


def listing(seasons: Sequence[Season]) -> Reply:
    blocks: list[Block] = [line(Bold("Seasons"))]
    for season in seasons:
        blocks += [line(Bold(season.name), f" · {_dates(season)}"), small(_scoring(season))]
    return Reply([*blocks, line("While none is running, the season is the calendar year.")])


def _dates(season: Season) -> str:
    return " to ".join(f"{day.day} {day:%b %Y}" for day in (season.first, season.last))


def _scoring(season: Season) -> str:
    best = f" Only a player's best {wording.count(season.best, 'night')} can score."
    return f"Points: {_RULES[season.points]}.{best if season.best else ''}"


def _gaps(tally: Tally) -> list[str]:
    gaps = []
    if tally.without_buyins:
        nights = wording.count(tally.without_buyins, "night")
        gaps.append(f"Net leaves out {nights} with no buy-in on record.")
    if tally.without_places:
        nights = wording.count(tally.without_places, "night")
        gaps.append(f"In {nights}, some places are unknown, and score as the lowest possible.")
    if len(tally.totals) > MOST_ROWS:
        gaps.append(f"These are the top {MOST_ROWS} of {len(tally.totals):,} players.")
    return gaps


def _names(totals: Sequence[Total], known: Directory) -> list[str]:
    """A typed name is never taken to be the Discord user who goes by it, so tell the two apart."""
    names = [known.name(total.player, total.name) for total in totals]
    counts = Counter(name.casefold() for name in names)
    return [
        f"{name} (typed)" if counts[name.casefold()] > 1 and not account_of(total.player) else name
        for name, total in zip(names, totals, strict=True)
    ]
