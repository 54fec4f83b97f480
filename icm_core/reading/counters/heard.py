"""One phrase as it was said, with its slots read on demand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from icm_core.deal.clauses import Clause
from icm_core.errors import Choice, DoubtError, InputError, Span, UnknownSpeakerError, pointing_at
from icm_core.pricing.figures import Figures
from icm_core.reading.counters.matching import Match
from icm_core.reading.counters.words import Words
from icm_core.reading.text.amounts import to_minor
from icm_core.reading.text.figures import Amount
from icm_core.table import Table
from icm_core.terms import Terms

_PLAYER_SLOTS = ("WHO", "PAYER", "PAYERS", "LEADER")
_FIRST_PERSON = {"gimme", "make", "call"}  # As in `make it 300`.
_THIRD_PERSON = {"gets", "wants", "takes", "needs", "keeps", "has", "receives", "asks", "locks"}
_RUNNING_ON = {"and", "but", "so", "should"}


@dataclass(frozen=True)
class Heard:
    words: Words
    match: Match
    figures: Figures
    speaker: int | None
    earlier: Sequence[Clause]  # What the counter has said so far.
    before: Sequence[Match]  # The phrases that said it.

    @property
    def table(self) -> Table:
        return self.words.table

    @property
    def span(self) -> Span:
        return self.words.span(*self.match.stretch)

    @property
    def amount(self) -> Amount:
        return self.amounts("AMOUNT")[0]

    @property
    def money(self) -> int:
        return to_minor(self.amount, self.table.currency)

    @property
    def who(self) -> list[int]:
        """The players that the phrase is about: the speaker, if it names none."""
        if seats := self.seats("WHO"):
            return seats
        self.ask_if_about_another()
        if self.speaker is None:
            raise UnknownSpeakerError
        return [self.speaker]

    @property
    def says_each(self) -> bool:
        keys = self.words.keys[slice(*self.match.stretch)]
        return any(key in ("each", "apiece", "piece", "per") for key in keys)

    @property
    def opens_with_an_amount(self) -> bool:
        return bool(self.words.amounts_at(self.match.stretch[0]))

    def has(self, slot: str) -> bool:
        return slot in self.match.slots

    def text(self, slot: str) -> str:
        return " ".join(self.words.typed(*self.match.slots[slot][0]).casefold().split())

    def seats(self, slot: str) -> list[int]:
        stretches = self.match.slots.get(slot, ())
        seats = [self.words.seat(*stretch, self.speaker) for stretch in stretches]
        if len(set(seats)) < len(seats):
            raise InputError("That name appears twice.")
        return seats

    def amounts(self, slot: str) -> list[Amount]:
        return [dict(self.words.amounts_at(start))[end] for start, end in self.match.slots[slot]]

    def term(self, reader: Callable[[Terms, str, Table], Terms], text: str) -> Terms:
        """Read `text` as the option that means the same as this phrase would be read."""
        with pointing_at(self.span):
            return reader(Terms(), text, self.table)

    def ask_if_about_another(self) -> None:
        """In `Ann has 50k and wants 400`, the phrase that names nobody is hardly the speaker's."""
        keys, others = self.words.keys[slice(*self.match.stretch)], self.last_named()
        if keys[0] in _FIRST_PERSON or others == [self.speaker]:
            return
        if keys[0] in _THIRD_PERSON or (others and self._runs_on()):
            said = self.words.typed(*self.match.stretch)
            names = " and ".join(map(self.words.label, others))
            whose = {names: names, "Me": "I"} if others else {}
            ask = f"get {said}" if self.opens_with_an_amount else said
            choices = [Choice(label, f"{name} {ask}", self.span) for label, name in whose.items()]
            raise DoubtError(f"Who is “{said}” about? Name the player.", self.span, choices)

    def last_named(self) -> list[int]:
        """Return whoever comes first in the latest phrase that names a player."""
        for match in reversed(self.before):
            if named := [match.slots[slot] for slot in _PLAYER_SLOTS if slot in match.slots]:
                return [self.words.seat(*stretch, self.speaker) for stretch in min(named)]
        return []

    def _runs_on(self) -> bool:
        """A new thought, as in `Ann pays, need 300`, is the speaker's own."""
        previous = self.before[-1]
        joint = self.words.keys[previous.stretch[1] : self.match.stretch[0]]
        return "STACK" in previous.slots or not _RUNNING_ON.isdisjoint(joint)


Clauses = Iterator[Clause]
Meaning = Callable[[Heard], Iterable[Clause]]


def always(clause: Clause) -> Meaning:
    return lambda heard: [clause]


def nothing(heard: Heard) -> Clauses:
    yield from ()
