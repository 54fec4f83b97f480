"""What a file or a paste gave: stacks, bounties, prizes and the blinds. No cards, chat or ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

from icm_core.errors import Choice, DoubtError, InputError
from icm_core.notes import Note, Topic, remark
from icm_core.reading.fields.entries import Entry, checked_name
from icm_core.reading.fields.payouts import Ladder
from icm_core.reading.packed import PackedEntries, PackedRungs
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_PLAYERS, TOO_MANY_PLAYERS, Blinds


@dataclass(frozen=True)
class Stack:
    name: str
    chips: Amount
    bounty: Amount | None = None
    position: str = ""


@dataclass(frozen=True)
class Sheet:
    notes: tuple[Note, ...] = ()
    stacks: Sequence[Entry] = ()
    bounties: Sequence[Entry] = ()
    payouts: Ladder | None = None
    blind: Blinds | None = None

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """Between processes, long lists travel packed."""
        stacks, bounties = map(PackedEntries.if_long, (self.stacks, self.bounties))
        ladder = self.payouts and replace(
            self.payouts, rungs=PackedRungs.if_long(self.payouts.rungs)
        )
        return type(self), (self.notes, stacks, bounties, ladder, self.blind)


@dataclass(frozen=True)
class SheetChoice(Choice):
    """One plausible reading of a file. Its `text` says how to change the file to mean it."""

    sheet: Sheet = Sheet()


class StacksDoubtError(DoubtError):
    """A doubt about a file's stacks alone. If they are typed, the rest of `sheet` still holds."""

    def __init__(self, message: str, choices: Sequence[Choice] = (), sheet: Sheet | None = None):
        super().__init__(message, None, choices)
        self.sheet = sheet or Sheet()


def sheet_of(
    stacks: Iterable[Stack],
    notes: Iterable[Note],
    *,
    payouts: Ladder | None = None,
    blind: Blinds | None = None,
) -> Sheet:
    """Leave out the players who have busted."""
    listed = list(stacks)
    alive = [stack for stack in listed if stack.chips.value]
    if len(alive) > MAX_PLAYERS:
        raise InputError(TOO_MANY_PLAYERS)
    if len(alive) < 2:
        left = "Only one player has" if alive else "Nobody has"
        raise InputError(f"{left} chips at the end of this, so there is nothing left to deal.")
    if out := len(listed) - len(alive):
        notes = [*notes, remark(Topic.PLAYERS_OUT, players=out)]

    entries = tuple(Entry(s.chips, checked_name(s.name), position=s.position) for s in alive)
    bounties: tuple[Entry, ...] = ()
    if any(stack.bounty for stack in alive):
        pairs = zip(alive, entries, strict=True)
        bounties = tuple(Entry(stack.bounty or Amount(Decimal(0)), e.name) for stack, e in pairs)
    return Sheet(tuple(notes), entries, bounties, payouts, blind)
