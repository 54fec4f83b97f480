"""One phrase as it was said, with its slots read on demand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from icm_core.deal.clauses import Clause
from icm_core.errors import Choice, DoubtError, InputError, Span, UnknownSpeakerError, pointing_at
from icm_core.pricing.figures import Figures
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.matching import Match
from icm_core.reading.text.amounts import to_minor
from icm_core.reading.text.figures import Amount
from icm_core.table import Table
from icm_core.terms import Terms

_PLAYER_SLOTS = ("WHO", "PAYER", "PAYERS", "LEADER")


@dataclass(frozen=True)
class Phrase:
    words: OfferWords
    match: "OfferMatch"
    figures: Figures
    speaker: int | None
    earlier: Sequence[Clause]  # What the counter has said so far.
    before: Sequence["OfferMatch"]  # The phrases that said it.

    @property
    def table(self) -> Table:
        return self.words.table

    @property
    def span(self) -> Span:
        return self.words.span(self.match.start, self.match.end)

    @property
    def typed(self) -> str:
        return self.words.typed(self.match.start, self.match.end)

    @property
    def keys(self) -> list[str]:
        return self.words.keys[self.match.start : self.match.end]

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
        return any(key in ("each", "apiece", "piece", "per") for key in self.keys)

    @property
    def opens_with_an_amount(self) -> bool:
        return bool(self.words.amounts_at(self.match.start))

    def has(self, slot: str) -> bool:
        return slot in self.match.slots

    def text(self, slot: str) -> str:
        start, end, _ = self.match.slots[slot]
        return " ".join(self.words.typed(start, end).casefold().split())

    def seats(self, slot: str) -> list[int]:
        seats = [self.words.seat(start, end, self.speaker) for start, end in self.match[slot] or ()]
        if len(set(seats)) < len(seats):
            raise InputError("That name appears twice.")
        return seats

    def amounts(self, slot: str) -> list[Amount]:
        return [self.words.amount(start, end) for start, end in self.match[slot]]

    def term(self, reader: Callable[[Terms, str, Table], Terms], text: str) -> Terms:
        """Read `text` as the option that means the same as this phrase would be read."""
        with pointing_at(self.span):
            return reader(Terms(), text, self.table)

    def ask_if_about_another(self) -> None:
        """In `Ann has 50k and wants 400`, the phrase that names nobody is hardly the speaker's."""
        start, others = self.match.start, self.last_named()
        if self.words.ends("first_person", start) or others == [self.speaker]:
            return
        if self.words.ends("third_person", start) or (others and self._runs_on()):
            said = self.typed
            names = " and ".join(map(self.words.label, others))
            whose = {names: names, "Me": "I"} if others else {}
            ask = f"get {said}" if self.opens_with_an_amount else said
            choices = [Choice(label, f"{name} {ask}", self.span) for label, name in whose.items()]
            raise DoubtError(f"Who is “{said}” about? Name the player.", self.span, choices)

    def last_named(self) -> list[int]:
        """Return whoever comes first in the latest phrase that names a player."""
        for match in reversed(self.before):
            if named := [match[slot] for slot in _PLAYER_SLOTS if slot in match.slots]:
                return [self.words.seat(start, end, self.speaker) for start, end in min(named)]
        return []

    def _runs_on(self) -> bool:
        """A new thought, as in `Ann pays, need 300`, is the speaker's own."""
        previous = self.before[-1]
        is_joined = self.words.holds("running_on", previous.end, self.match.start)
        return is_joined or "STACK" in previous.slots


Clauses = Iterator[Clause]
Meaning = Callable[[Phrase], Iterable[Clause]]
OfferMatch = Match[Meaning]


def always(clause: Clause) -> Meaning:
    return lambda phrase: [clause]


def nothing(phrase: Phrase) -> Clauses:
    yield from ()
