"""Compare two records of a game. A close match raises a question, and never merges them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from icm_core.game.state import ONE_NIGHT
from icm_core.league.nights import NOBODY, Finisher, Record
from icm_core.league.players import Directory
from icm_core.names import folded

_LATEST_REPORT = timedelta(days=6)  # Short of a week, when the same players meet again.


def possible_period(record: Record) -> tuple[datetime, datetime]:
    """Return when the night may have been. With no date, that covers the last few days."""
    before = _LATEST_REPORT if record.played_at == record.at else ONE_NIGHT
    return record.played_at - before, record.played_at + ONE_NIGHT


def position_of(one: Finisher, among: Sequence[Finisher], known: Directory) -> int | None:
    """Find a player by account or attached screen name, or else by a name that was typed."""

    def is_player(other: Finisher) -> bool:
        return one.key != NOBODY and known.player(one.key) == known.player(other.key)

    def has_name(other: Finisher) -> bool:
        names = {folded(other.name), folded(known.name(other.key, other.name))}
        return folded(one.name) in names and not (one.person and other.person)

    tests = (is_player, has_name)
    return next((i for test in tests for i, other in enumerate(among) if test(other)), None)


def shared(one: Sequence[Finisher], other: Sequence[Finisher], known: Directory) -> int:
    """Count the players who are on both lists."""
    return len({position_of(each, other, known) for each in one} - {None})


@dataclass(frozen=True)
class Likeness:
    """Two records, compared as far down as both of them give places."""

    most_players: bool
    all_players: bool
    money: bool
    winner: bool  # True if either has none yet.
    evening: bool

    @property
    def is_worth_asking(self) -> bool:
        return self.most_players and (self.evening or self.winner)

    @property
    def is_likely(self) -> bool:
        return self.all_players and self.winner and (self.money or self.evening)

    @property
    def is_copy(self) -> bool:
        return self.all_players and self.winner and self.money


def likeness(one: Record, other: Record, known: Directory) -> Likeness:
    size = min(len(one.finishers), len(other.finishers))
    ours, theirs = one.finishers[:size], other.finishers[:size]
    in_both = shared(ours, theirs, known)
    named = min(sum(each.key != NOBODY for each in top) for top in (ours, theirs))
    winners = [[each for each in top if each.place == 1] for top in (ours, theirs)]
    return Likeness(
        most_players=in_both * 2 >= size,
        all_players=in_both >= max(named, 1),
        money=sum(each.won for each in ours) == sum(each.won for each in theirs),
        winner=not all(winners) or bool(shared(winners[0], winners[1], known)),
        evening=abs(one.played_at - other.played_at) < ONE_NIGHT,
    )


def likely_duplicates(records: Sequence[Record], known: Directory) -> Iterator[tuple[int, int]]:
    """Pair each record with the nearest earlier one that may be its game. Give latest first."""
    for later, record in enumerate(records):
        for earlier in range(later + 1, len(records)):
            if record.played_at - records[earlier].played_at > _LATEST_REPORT:
                break
            if likeness(record, records[earlier], known).is_likely:
                yield later, earlier
                break
