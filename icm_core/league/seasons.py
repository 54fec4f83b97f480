"""A season: the nights between two dates, added up for each player."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from icm_core.money import Currency, nearest

MAX_SEASONS = 25
_TOP_FIVE = {1: 10, 2: 7, 3: 5, 4: 3, 5: 2}


class Points(StrEnum):
    OUTLASTED = "outlasted"
    TOP_FIVE = "top five"
    SQUARE_ROOT = "square root"

    def of(self, place: int, entries: int, tied: int = 1) -> int:
        """Players who are `tied` share the points for the places that they take up.

        >>> [rule.of(place=2, entries=18) for rule in Points]
        [17, 7, 30]
        >>> Points.TOP_FIVE.of(place=2, entries=18, tied=2)
        6
        """
        if tied > 1:
            return nearest(fmean(self.of(place + below, entries) for below in range(tied)))
        match self:
            case Points.OUTLASTED:
                return entries - place + 1
            case Points.TOP_FIVE:
                return _TOP_FIVE.get(place, 1)
            case Points.SQUARE_ROOT:
                return nearest(10 * sqrt(entries / place))


@dataclass(frozen=True)
class Season:
    name: str
    first: date
    last: date
    points: Points = Points.OUTLASTED
    best: int = 0  # How many of each player's nights score. With 0, all do.

    def period(self, zone: tzinfo) -> tuple[datetime, datetime]:
        """Return the season's first moment, and the first moment after it."""
        after = self.last + timedelta(days=1)
        return datetime.combine(self.first, time(), zone), datetime.combine(after, time(), zone)


class Finish(NamedTuple):
    """One player's night. With no known place, it has the lowest that they could have had."""

    night: str
    key: str
    name: str
    place: int
    is_placed: bool
    entries: int
    currency: str
    digits: int
    won: int
    paid_in: int | None


@dataclass(frozen=True)
class Total:
    player: str
    name: str
    nights: int
    wins: int
    points: int
    profits: dict[Currency, int]


@dataclass(frozen=True)
class Tally:
    totals: list[Total]  # By points, then wins.
    nights: int
    without_buyins: int
    without_places: int


def current(seasons: Iterable[Season], today: date) -> Season:
    """Return the running season that began last, or else this year."""
    year = Season(str(today.year), date(today.year, 1, 1), date(today.year, 12, 31))
    running = [season for season in seasons if season.first <= today <= season.last]
    return max(running, key=lambda season: season.first, default=year)


def tally(season: Season, finishes: Sequence[Finish], player_of: Callable[[str], str]) -> Tally:
    """`finishes` are oldest first, so that each player has their latest name."""
    by_player = defaultdict[str, list[Finish]](list)
    for finish in finishes:
        if finish.key:
            by_player[player_of(finish.key)].append(finish)
    holders = Counter((finish.night, finish.place) for finish in finishes if finish.is_placed)

    def score(finish: Finish) -> int:
        tied = holders[finish.night, finish.place] if finish.is_placed else 1
        return season.points.of(finish.place, finish.entries, tied)

    totals = [_total(player, theirs, score, season.best) for player, theirs in by_player.items()]
    return Tally(
        sorted(totals, key=lambda total: (-total.points, -total.wins, total.name.casefold())),
        nights=len({finish.night for finish in finishes}),
        without_buyins=len({finish.night for finish in finishes if finish.paid_in is None}),
        without_places=len({finish.night for finish in finishes if not finish.is_placed}),
    )


def _total(player: str, finishes: list[Finish], score: Callable[[Finish], int], best: int) -> Total:
    # A merged player may be in one night twice. Both sums count, and the better place.
    nights = {f.night: f for f in sorted(finishes, key=lambda f: -f.place)}.values()
    scores = sorted(map(score, nights), reverse=True)
    profits = defaultdict[Currency, int](int)
    for finish in finishes:
        if finish.paid_in is not None:
            profits[Currency(finish.currency, finish.digits)] += finish.won - finish.paid_in
    wins, points = sum(f.place == 1 for f in nights), sum(scores[: best or None])
    return Total(player, finishes[-1].name, len(nights), wins, points, dict(profits))
