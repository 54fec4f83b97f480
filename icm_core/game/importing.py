"""Match imported nights to a league: who each name is, and which nights it already has."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from icm_core.league.house import House
from icm_core.league.nights import Night, Record
from icm_core.league.players import Directory, account_of, player_key
from icm_core.names import folded


class Roster:
    """All the players that a league knows, by name."""

    def __init__(self, known: Directory) -> None:
        self._known, self._accounts = known, defaultdict[str, list[str]](list)
        self._typed = dict[str, str]()
        for key, name in known.names.items():
            if account_of(key):
                self._accounts[_normalised(name)].append(key)
            else:
                self._typed.setdefault(_normalised(name), key)

    def key_for(self, name: str) -> str:
        """Return a name's key: the one in use, or else the only member's with that name."""
        typed, normalised = player_key(name), _normalised(name)
        if typed in self._known.names:
            return typed
        if (
            len(accounts := self._accounts.get(normalised, [])) == 1
            and normalised not in self._typed
        ):
            return accounts[0]
        return self._typed.setdefault(normalised, typed)


def _normalised(name: str) -> str:
    """Normalise a name, ignoring case, full-width letters and a final full stop."""
    return folded(unicodedata.normalize("NFKC", name)).removesuffix(".")


@dataclass(frozen=True)
class _Outline:
    """A night's players and results by name, so that a typed Ann matches Ann's account."""

    players: frozenset[str]
    results: frozenset[tuple[str, int | None, int]]

    def agrees(self, other: "_Outline") -> bool:
        """Whether one is a subset of the other, as when it lists only the top places."""
        return _nested(self.players, other.players) and _nested(self.results, other.results)

    def shares_most(self, other: "_Outline") -> bool:
        return len(self.players & other.players) * 2 >= min(len(self.players), len(other.players))


def _nested(one: frozenset[object], other: frozenset[object]) -> bool:
    return one <= other or other <= one


def already_there(
    nights: Sequence[Night],
    league: Mapping[str, Night],
    known: Directory,
    house: House,
    *,
    has_dates: bool,
) -> tuple[dict[int, str], dict[int, str]]:
    """Return the code in `league` of each night that is surely there, and of each that may be.

    A night of the league stands for one night at most, so two games in one evening stay two.
    """

    def outline(record: Record) -> _Outline:
        named = [(folded(known.name(f.key, f.name)), f) for f in record.finishers if f.key]
        results = ((who, f.place, 0 if f.place else f.won) for who, f in named if f.place or f.won)
        return _Outline(frozenset(who for who, _ in named), frozenset(results))

    ours = [outline(night.record) for night in nights]
    theirs = {code: list(map(outline, night.records)) for code, night in league.items()}
    by_day = defaultdict[date, list[str]](list)
    for code, night in league.items():
        for day in {house.day_of(record.played_at) for record in night.records}:
            by_day[day].append(code)
    found: dict[int, str] = {}

    def match(test: Callable[[_Outline, str], bool], *, on_any_day: bool = False) -> None:
        taken = set(found.values())
        for position, night in enumerate(nights):
            codes = league if on_any_day else by_day[house.day_of(night.record.played_at)]
            fitting = (code for code in codes if code not in taken and test(ours[position], code))
            if position not in found and (code := next(fitting, None)):
                found[position] = code
                taken.add(code)

    match(lambda one, code: one in theirs[code])
    match(lambda one, code: any(map(one.agrees, theirs[code])))
    sure = dict(found)
    if not has_dates:
        match(lambda one, code: one in theirs[code], on_any_day=True)
    match(lambda one, code: not league[code].void and one.shares_most(theirs[code][-1]))
    return sure, {position: code for position, code in found.items() if position not in sure}
