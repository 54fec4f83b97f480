"""A season's table and race, and the list of a league's seasons."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.render import missing, wording
from bot.render.league.player import distinct_names
from bot.render.league.scheme import dates, figures, scoring, unscored
from bot.render.pictures.charts import Race
from bot.render.reply import Block, Bold, Code, Grid, Reply, line, small
from icm_core.league.players import Directory
from icm_core.league.seasons import Season, Tally, race

MOST_ROWS = 500
_RACING = 30
_LABELLED = 8


def render(
    season: Season, tally: Tally, known: Directory, style: str, *, hides: bool, shared: bool
) -> Reply:
    blocks: list[Block] = [line(Bold(f"Season {season.name}"), f" · {dates(season)}")]
    hidden = missing.hidden("nights", hides, shared=shared)
    if not (totals := tally.totals[:MOST_ROWS]):
        return Reply(
            [*blocks, line("No nights yet. Record one with ", Code("/night"), "."), *hidden]
        )
    names = distinct_names({row.player: known.name(row.player, row.name) for row in totals})
    columns = {
        "Pts": figures([total.points for total in totals]),
        "N": [str(total.nights) for total in totals],
        "W": [str(total.wins) for total in totals],
    }
    if any(knockouts := [total.knockouts for total in totals]):
        columns["KO"] = figures(knockouts)
    currencies = Counter(currency for total in totals for currency in total.profits)
    for currency, _ in currencies.most_common():
        profits = [total.profits.get(currency, 0) for total in totals]
        cells = wording.money_column(replace(currency, style=style), profits, signed=True)
        columns[f"Net {currency.code}".strip() if len(currencies) > 1 else "Net"] = [
            cell if currency in total.profits else "-"
            for cell, total in zip(cells, totals, strict=True)
        ]
    unit = "".join(f" in {only.code}" for only in currencies if only.code and len(currencies) == 1)
    heads = "N is nights, W is wins, " + ("KO is knockouts, " if "KO" in columns else "")
    # The notes come first, since a long table is cut from its end.
    blocks += [
        line(f"{wording.count(tally.nights, 'night')}, ordered by points, then wins."),
        *hidden,
        *unscored(tally),
        *map(small, _gaps(tally)),
        Grid(names, columns, range(len(totals)), whole_names=True),
        small(f"{heads}and Net is the profit{unit}. {scoring(season)}"),
    ]
    return Reply(blocks, _race(season, tally, names))


def _race(season: Season, tally: Tally, names: list[str]) -> Race:
    lines = [race(season, tally, total) for total in tally.totals[:_RACING]]
    rows = [f"{rank} {name}" for rank, name in enumerate(names[:_LABELLED], 1)]
    captions = figures([total.points for total in tally.totals[:_LABELLED]])
    top = f", top {len(lines)} of {len(tally.totals):,}" if tally.totals[_RACING:] else ""
    title = f"Points race{top} · {season.name}"
    return Race(title, rows, captions, leaders=lines[:_LABELLED], pack=lines[_LABELLED:])


def listing(seasons: Sequence[Season]) -> Reply:
    blocks: list[Block] = [line(Bold("Seasons"))]
    for season in seasons:
        blocks += [line(Bold(season.name), f" · {dates(season)}"), small(scoring(season))]
    return Reply([*blocks, line("While none is running, the season is the calendar year.")])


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
