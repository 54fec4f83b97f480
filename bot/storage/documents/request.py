"""What was typed into a command, as it is stored for the controls on its reply."""

from collections.abc import Sequence
from dataclasses import fields
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import Field, field_validator

from bot.storage.documents.base import FORMAT, Document, Json, Part, upgraded_note
from bot.storage.documents.house import HouseDocument
from icm_core.errors import InputError
from icm_core.league.house import House
from icm_core.notes import Note
from icm_core.pricing.played_out import PlayedOut
from icm_core.reading.fields.entries import Entry
from icm_core.reading.fields.payouts import Ladder, Rung
from icm_core.reading.options import OptionModel, Options
from icm_core.reading.packed import PackedEntries, PackedRungs
from icm_core.reading.request import Link, Request
from icm_core.reading.sheet import Sheet
from icm_core.reading.text.figures import Amount
from icm_core.table import Blinds
from icm_core.terms import Proposal

_NO_HOUSE = "Warning: the database is down, so no house rules were applied."  # In format 1.
PACKED_MARK = '{"size":'  # In the JSON of any request that has a compressed list.


class _Amount(Part):
    value: Decimal
    unit: str = ""
    currencies: tuple[str, ...] = ()
    text: str = ""

    def load(self) -> Amount:
        return Amount(self.value, self.unit, self.currencies, self.text)


class _Entry(Part):
    name: str
    amount: _Amount
    position: str = ""

    def load(self) -> Entry:
        return Entry(self.amount.load(), self.name, position=self.position)


class _Rung(Part):
    amount: _Amount
    count: int
    place: int | None
    is_ticket: bool = False


class _Packed(Part):
    size: int
    text: str


def _entries(stored: _Packed | tuple[_Entry, ...]) -> Sequence[Entry]:
    if isinstance(stored, _Packed):
        return PackedEntries(stored.size, stored.text)
    return tuple(entry.load() for entry in stored)


_PACKED_FIRST = Field(union_mode="left_to_right")  # Trying it as a tuple would unpack it.


class _Ladder(Part):
    rungs: Annotated[_Packed | tuple[_Rung, ...], _PACKED_FIRST]
    pool: _Amount | None = None

    def load(self) -> Ladder:
        pool = self.pool.load() if self.pool else None
        if isinstance(self.rungs, _Packed):
            return Ladder(PackedRungs(self.rungs.size, self.rungs.text), pool)
        rungs = tuple(Rung(r.amount.load(), r.count, r.place, r.is_ticket) for r in self.rungs)
        return Ladder(rungs, pool)


class _Sheet(Part):
    notes: tuple[Note, ...] = ()
    stacks: Annotated[_Packed | tuple[_Entry, ...], _PACKED_FIRST] = ()
    bounties: Annotated[_Packed | tuple[_Entry, ...], _PACKED_FIRST] = ()
    payouts: _Ladder | None = None
    blind: Blinds | Decimal | None = None  # A number is the big blind alone.

    def load(self) -> Sheet:
        return Sheet(
            notes=self.notes,
            stacks=_entries(self.stacks),
            bounties=_entries(self.bounties),
            payouts=self.payouts.load() if self.payouts else None,
            blind=self._blinds(),
        )

    def _blinds(self) -> Blinds | None:
        if isinstance(self.blind, Blinds):
            return self.blind
        return Blinds(float(self.blind) / 2, float(self.blind)) if self.blind else None


class RequestDocument(Document):
    options: dict[str, bool | int | str]
    sheet: _Sheet = _Sheet()
    house: House = House()
    lacks_house: bool = False
    link: Link = Link()
    names: dict[int, str] = {}  # noqa: RUF012
    asker: int | None = None
    speaker: int | None = None
    replaces: int | None = None
    proposal: Proposal | None = None
    played_out: PlayedOut | None = None
    unread: str = ""
    readings: tuple["RequestDocument", ...] = ()  # One for each button under a doubt.

    @classmethod
    def of(cls, request: Request) -> Self:
        return cls.model_validate(request)

    @classmethod
    def of_options(cls, options: OptionModel) -> Self:
        return cls(format=FORMAT, options=cls._given(options))

    def load(self) -> Request:
        values = {each.name: getattr(self, each.name) for each in fields(Request)}
        values.update(options=Options.model_validate(self.options), sheet=self.sheet.load())
        return Request(**values)

    def words(self) -> list[str]:
        """Return all that could name a person."""
        noted = [value for note in self.sheet.notes for value in note.values.values()]
        people = [self.asker, self.speaker, *self.names, *self.names.values()]
        people += [self.link.counted_by, *self.link.accounts, *self.link.accounts.values()]
        lists = (self.sheet.stacks, self.sheet.bounties)
        names = [entry.name for stored in lists for entry in _entries(stored)]
        others = [word for reading in self.readings for word in reading.words()]
        typed = [*self.options.values(), self.unread]
        return list(map(str, [*typed, *people, *names, *noted, *others]))

    @field_validator("options", mode="before")
    @classmethod
    def _given(cls, options: Any) -> Any:
        is_model = isinstance(options, OptionModel)
        return options.model_dump(exclude_defaults=True, mode="json") if is_model else options

    @classmethod
    def from_format_1(cls, stored: Json) -> Json:
        """Every option was text, and one that had been refused was stored all the same."""
        options = dict(stored["options"])
        unread = [options.pop("more", "")]
        for name in options.keys() & {"view", "knockout", "private", "secret"}:
            text = options.pop(name)
            try:
                options |= cls._given(Options().with_text({name: text}))
            except InputError:
                unread.append(f"{name}: {text}")
        notes = [upgraded_note(note) for note in stored["source"] if note != _NO_HOUSE]
        return stored | {
            "options": options,
            "sheet": {"notes": notes},
            "lacks_house": _NO_HOUSE in stored["source"],
            "unread": "\n".join(unread).strip(),
        }

    @classmethod
    def from_format_2(cls, stored: Json) -> Json:
        """A play-out was a proposal of its own, and held its stacks, prizes and unit as text."""
        house = stored.get("house")
        stored = stored | {
            "house": HouseDocument.model_validate(house).load() if house else House()
        }
        has_payouts = stored["options"].get("payouts") or stored.get("sheet", {}).get("payouts")
        if stored.get("posted_payouts") and not has_payouts:
            stored["options"] = stored["options"] | {"payouts": stored["posted_payouts"]}
        if not (played := stored.get("played_out")):
            return stored
        words, seats = played["basis"].split(), len(played["worth"])
        played = played | {"chips": words[:seats], "prizes": words[seats:-1]}
        picked = stored.get("proposal")
        is_played_out = isinstance(picked, dict) and "basis" in picked
        return stored | {"played_out": played, "proposal": "earned" if is_played_out else picked}
