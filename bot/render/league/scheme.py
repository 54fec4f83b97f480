"""How a season scores, and the preview of a change to it."""

from collections.abc import Sequence

from bot.render import wording
from bot.render.reply import Block, Bold, Code, Grid, Reply, line, small
from icm_core.league.points import plain
from icm_core.league.seasons import Season, Tally, sample_night, score

_MOST_FAULTS = 3


def figures(numbers: Sequence[float]) -> list[str]:
    """Write a column of points or knockouts, all with as many decimals as any needs."""
    shown = list(map(plain, numbers))
    decimals = max((len(str(each).partition(".")[2]) for each in shown), default=0)
    return [f"{each:.{decimals}f}" for each in shown]


def scoring(season: Season) -> str:
    said = f"Points: {season.points.text}."
    if season.best:
        return f"{said} Only a player's best {wording.count(season.best, 'night')} can score."
    if season.drop:
        worst = wording.count(season.drop, "night")
        return f"{said} Each player drops their worst {worst}. A missed night counts as 0."
    return said


def unscored(tally: Tally) -> list[Block]:
    if not tally.faults:
        return []
    latest = list(tally.faults.items())[-_MOST_FAULTS:]
    nights = wording.count(len(tally.faults), "night")
    return [
        line(f"⚠️ Nobody has points for {nights}. Correct the record, or change the points."),
        *(small("In ", Code(code), f", {fault}.") for code, fault in latest),
    ]


def preview(season: Season, so_far: Tally) -> Reply:
    sample = sample_night(season.points)
    points, _ = score(season.points, sample)
    columns = {
        "Won": [str(each.won) for each in sample],
        "KO": figures([each.knockouts for each in sample]),
        "Pts": figures(points),
    }
    return Reply(
        [
            line(Bold(f"Save season {season.name}?"), f" · {dates(season)}"),
            line(scoring(season)),
            line(f"A sample night of {sample[0].entries:,} at a buy-in of 20, where 2nd rebought:"),
            Grid([each.name for each in sample], columns),
            *unscored(so_far),
        ]
    )


def dates(season: Season) -> str:
    return " to ".join(f"{day.day} {day:%b %Y}" for day in (season.first, season.last))
