"""One matched phrase of a counter. Its slots are read when they are needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from icm_core.deal.clauses import Clause
from icm_core.errors import Choice, DoubtError, InputError, Span, UnknownSpeakerError, pointing_at
from icm_core.pricing.figures import Figures
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.fields.terms import with_term
from icm_core.reading.matching import Match
from icm_core.reading.text.amounts import to_minor
from icm_core.reading.text.figures import Amount
from icm_core.table import Table
from icm_core.terms import Terms

Clauses = Iterable[Clause]

_PLAYER_SLOTS = ("WHO", "PAYER", "PAYERS", "LEADER")


@dataclass(frozen=True)
class Phrase:
    words: OfferWords
    match: Match[str]
    figures: Figures
    speaker: int | None
    earlier: Sequence[Clause]  # What the counter has said so far.
    before: Sequence[Match[str]]  # The phrases that said it.
    after: Sequence[Match[str]]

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
    def amount(self) -> Amount:
        return self.amounts("AMOUNT")[0]

    @property
    def money(self) -> int:
        return to_minor(self.amount, self.table.currency)

    @property
    def unit(self) -> int:
        text = self.amounts("UNIT")[0].written if self.match["UNIT"] else self.text("UNIT")
        return self.term("round", text).unit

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
        keys = self.words.keys[self.match.start : self.match.end]
        return any(key in ("each", "apiece", "piece", "per", "both") for key in keys)

    @property
    def opens_with_an_amount(self) -> bool:
        return bool(self.words.amounts_at(self.match.start))

    def text(self, slot: str) -> str:
        start, end, _ = self.match.slots[slot]
        return " ".join(self.words.typed(start, end).casefold().split())

    def seats(self, slot: str) -> list[int]:
        seats = self.words.seats(self.match[slot] or (), self.speaker)
        if len(set(seats)) < len(seats):
            raise InputError("That name appears twice.")
        return seats

    def amounts(self, slot: str) -> list[Amount]:
        return [self.words.amount(start, end) for start, end in self.match[slot]]

    def term(self, option: str, text: str) -> Terms:
        """Read `text` as if it were typed into the option that means the same as this phrase."""
        with pointing_at(self.span):
            return with_term(Terms(), option, text, self.table)

    def doubt(self, question: str, readings: dict[str, str]) -> DoubtError:
        """`readings` has each button's label, and the text that it puts in this phrase's place."""
        choices = [Choice(label, text, self.span) for label, text in readings.items()]
        return DoubtError(question, self.span, choices)

    def ask_if_about_another(self) -> None:
        """In `Ann has 50k and wants 400`, the phrase that names nobody is hardly the speaker's."""
        start, others = self.match.start, self.last_named()
        is_mine = self.words.holds("of_mine", start, self.match.end)
        if self.words.ends("first_person", start) or is_mine or others == [self.speaker]:
            return
        if self.words.ends("third_person", start) or (others and self._runs_on()):
            said = self.typed
            names = " and ".join(map(self.words.label, others))
            ask = f"get {said}" if self.opens_with_an_amount else said
            readings = {names: f"{names} {ask}", "Me": f"I {ask}"} if others else {}
            raise self.doubt(f"Who is “{said}” about? Name the player.", readings)

    def last_named(self) -> list[int]:
        """Return whoever comes first in the latest phrase that names a player."""
        for match in reversed(self.before):
            if named := [match[slot] for slot in _PLAYER_SLOTS if slot in match.slots]:
                return self.words.seats(min(named), self.speaker)
        return []

    def _runs_on(self) -> bool:
        """Whether this phrase continues the previous one. In `Ann pays, need 300`, it does not."""
        previous = self.before[-1]
        is_joined = self.words.holds("running_on", previous.end, self.match.start)
        return is_joined or "STACK" in previous.slots
