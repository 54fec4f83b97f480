"""A season: the nights between two dates, added up for each player."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from math import fsum
from operator import attrgetter
from typing import NamedTuple

from icm_core.league.points import DEFAULT, Scheme, ScoringError
from icm_core.money import Currency
from icm_core.table import ordinal

MAX_SEASONS = 25
_MOST_UNLIKE = 10  # In one tie. A formula is worked out for each of them in each of its places.
_MONEY = {"buyin": "buyin", "spent": "paid_in", "won": "won"}  # A formula's names, and a finish's.


@dataclass(frozen=True)
class Season:
    name: str
    first: date
    last: date
    points: Scheme = DEFAULT
    best: int = 0  # How many of each player's nights score. With 0, all do.
    drop: int = 0  # Or how many of their worst do not.

    def period(self, zone: tzinfo) -> tuple[datetime, datetime]:
        """Return the season's first moment, and the first moment after it."""
        after = self.last + timedelta(days=1)
        return datetime.combine(self.first, time(), zone), datetime.combine(after, time(), zone)

    def total(self, scores: Iterable[float], held: int) -> float:
        """Of the nights `held`, one that was missed can be dropped as a 0. One always counts."""
        listed, counted = list(scores), self.best or held
        if self.drop:
            listed += [0] * (held - len(listed))
            counted = max(held - self.drop, 1)
        # Float noise must not part two players who are level.
        return round(fsum(sorted(listed, reverse=True)[:counted]), 6)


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
    buyin: int | None = None
    knockouts: float = 0
    weight: float = 1


@dataclass(frozen=True)
class Total:
    player: str
    name: str
    nights: int
    wins: int
    points: float
    profits: dict[Currency, int]
    knockouts: float
    scores: dict[str, float]  # By night, with any that are dropped.


@dataclass(frozen=True)
class Tally:
    totals: list[Total]  # By points, then wins.
    nights: int
    without_buyins: int
    without_places: int
    order: list[str]  # The nights, oldest first.
    faults: dict[str, str]  # Why each night that has no points has none.


def current(seasons: Iterable[Season], today: date) -> Season:
    """Return the running season that began last, or else this year."""
    year = Season(str(today.year), date(today.year, 1, 1), date(today.year, 12, 31))
    running = [season for season in seasons if season.first <= today <= season.last]
    return max(running, key=lambda season: season.first, default=year)


def score(scheme: Scheme, finishes: Sequence[Finish]) -> tuple[list[float], dict[str, str]]:
    """Return each finish's points, and why any night fails. Nobody scores in one that does."""
    holders = Counter((finish.night, finish.place) for finish in finishes if finish.is_placed)
    used = [name for name in (*_MONEY, "knockouts") if name in scheme.names]
    inputs_of = attrgetter("place", "entries", "digits", *(_MONEY.get(n, n) for n in used))

    @cache
    def points_or_fault(
        tied: int, place: int, entries: int, digits: int, *values: float
    ) -> float | str:
        known = {
            name: value / 10**digits if name in _MONEY else value
            for name, value in zip(used, values, strict=True)
            if value is not None
        }
        try:
            return scheme.points(place, entries, tied, **known)
        except ScoringError as error:
            return str(error)

    ties = {(f.night, f.place, inputs_of(f)) for f in finishes if holders[f.night, f.place] > 1}
    unlike = Counter((night, place) for night, place, _ in ties)
    costly = {night for (night, _), count in unlike.items() if count > _MOST_UNLIKE}
    results = [
        f"more than {_MOST_UNLIKE} players tie with different figures"
        if f.night in costly
        else points_or_fault(holders[f.night, f.place] if f.is_placed else 1, *inputs_of(f))
        for f in finishes
    ]
    faults = {f.night: r for f, r in zip(finishes, results, strict=True) if isinstance(r, str)}
    pairs = zip(finishes, results, strict=True)
    return [0 if f.night in faults else f.weight * float(result) for f, result in pairs], faults


def tally(season: Season, finishes: Sequence[Finish], player_of: Callable[[str], str]) -> Tally:
    """`finishes` are oldest first, so that each player has their latest name."""
    points, faults = score(season.points, finishes)
    by_player = defaultdict[str, tuple[list[Finish], list[float]]](lambda: ([], []))
    for finish, scored in zip(finishes, points, strict=True):
        if finish.key:
            theirs, scores = by_player[player_of(finish.key)]
            theirs.append(finish)
            scores.append(scored)
    order = list(dict.fromkeys(finish.night for finish in finishes))
    totals = [_total(player, *theirs, season, len(order)) for player, theirs in by_player.items()]
    return Tally(
        sorted(totals, key=lambda total: (-total.points, -total.wins, total.name.casefold())),
        nights=len(order),
        without_buyins=len({finish.night for finish in finishes if finish.paid_in is None}),
        without_places=len({finish.night for finish in finishes if not finish.is_placed}),
        order=order,
        faults=faults,
    )


def race(season: Season, tally: Tally, total: Total) -> list[float]:
    """Return a player's points as they stood after each night."""
    so_far, stood = [], []
    for held, night in enumerate(tally.order, 1):
        if night in total.scores:
            so_far.append(total.scores[night])
            so_far.sort(reverse=True)  # So that each total has little left to sort.
        stood.append(season.total(so_far, held))
    return stood


def _total(
    player: str, finishes: list[Finish], points: list[float], season: Season, held: int
) -> Total:
    # A merged player may be in one night twice. Both sums count, and the better place.
    worst_first = sorted(zip(finishes, points, strict=True), key=lambda each: -each[0].place)
    scores = {finish.night: scored for finish, scored in worst_first}
    profits = defaultdict[tuple[str, int], int](int)
    for finish in finishes:
        if finish.paid_in is not None:
            profits[finish.currency, finish.digits] += finish.won - finish.paid_in
    return Total(
        player,
        finishes[-1].name,
        nights=len(scores),
        wins=len({finish.night for finish in finishes if finish.place == 1}),
        points=season.total(scores.values(), held),
        profits={Currency(*currency): net for currency, net in profits.items()},
        knockouts=sum(finish.knockouts for finish in finishes),
        scores=scores,
    )


def sample_night(scheme: Scheme) -> list[Finish]:
    """Return the top places and the last of an invented night, in a field that the scheme takes."""
    sizes = [min(max(12, table.fewest), table.most or 12 + table.fewest) for table in scheme.tables]
    entries = min(sizes, key=lambda size: abs(size - 12), default=12)
    tops = {1: (130, 20, 3), 2: (78, 40, 2), 3: (52, 20, 1)}  # Won, paid in and knockouts.
    return [
        Finish("", "", ordinal(place), place, True, entries, "", 0, won, paid_in, 20, knockouts)
        for place in sorted({*range(1, min(entries, 12)), entries})
        for won, paid_in, knockouts in [tops.get(place, (0, 20, 0))]
    ]
