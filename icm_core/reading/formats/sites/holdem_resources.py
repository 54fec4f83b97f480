"""HoldemResources JSON: a saved hand, or a file of prize structures."""

from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, zip_longest
from typing import Annotated

from pydantic import AliasPath, BaseModel, Field, ValidationError

from icm_core.errors import InputError
from icm_core.notes import Topic, remark
from icm_core.reading.fields.payouts import Ladder, Rung, ladder_of
from icm_core.reading.sheet import Sheet, Stack, sheet_of
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_PLAYERS, Blinds

_Amount = Annotated[Decimal, Field(ge=0, le=10**17)]
_Amounts = Annotated[list[_Amount], Field(max_length=MAX_PLAYERS, fail_fast=True)]


class _Structure(BaseModel):
    prizes: dict[Annotated[int, Field(ge=1, le=MAX_PLAYERS)], _Amount]
    bounty: _Amount | None = None


class _File(BaseModel):
    structures: Annotated[list[_Structure], Field(fail_fast=True)] = []
    structure: _Structure | None = Field(None, validation_alias=AliasPath("eqmodel", "structure"))
    others: _Amounts = Field([], validation_alias=AliasPath("eqmodel", "otherstacks"))
    average: _Amount | None = Field(None, validation_alias=AliasPath("eqmodel", "otheravgbounty"))
    stacks: _Amounts = Field([], validation_alias=AliasPath("handdata", "stacks"))
    bounties: _Amounts = Field([], validation_alias=AliasPath("handdata", "bounties"))
    blinds: _Amounts = Field([], validation_alias=AliasPath("handdata", "blinds"))
    ante_type: str = Field("", validation_alias=AliasPath("handdata", "anteType"))


def read(text: str) -> Sheet:
    try:
        file = _File.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        if fault["type"] == "json_invalid":
            raise InputError("This JSON is cut off or broken.") from None
        where = ".".join(map(str, fault["loc"]))[:60]
        raise InputError(f"This is not HoldemResources JSON: {where} cannot be read.") from None

    structures = [file.structure] if file.structure else file.structures
    if len(structures) > 1:
        raise InputError(f"This file holds {len(structures)} prize structures. Export just one.")
    structure = structures[0] if structures else _Structure(prizes={})
    payouts = _ladder(structure.prizes)
    if not file.stacks:
        if not payouts:
            raise InputError("This JSON holds no HoldemResources prizes or stacks.")
        return Sheet((remark(Topic.READ_HRC_PRIZES),), payouts=payouts)

    # This table's stacks are in hundredths of a chip, and the other tables' in whole chips.
    chips = [*(stack / 100 for stack in file.stacks), *file.others]
    heads = [Amount(round(bounty, 2)) for bounty in _bounties(file, structure)]
    stacks = [Stack("", Amount(round(c, 2)), head) for c, head in zip_longest(chips, heads)]
    if blinds := _blinds(file):  # This table's stacks are in acting order.
        button = max(len(file.stacks) - 3, 0)
        stacks[button] = replace(stacks[button], position="BTN")
    notes = [remark(Topic.READ_HRC)]
    if others := len(file.others):
        topic = Topic.HRC_AVERAGE_BOUNTY if heads else Topic.HRC_OTHER_TABLES
        notes.append(remark(topic, players=others))
    return sheet_of(stacks, notes, payouts=payouts, blind=blinds)


def _blinds(file: _File) -> Blinds | None:
    """Read the blinds, which the file gives in hundredths of a chip."""
    big, small, ante, *_ = [float(size / 100) for size in file.blinds] + [0.0] * 3
    ante = 0 if file.ante_type == "OFF" else ante
    antes = (0, ante) if file.ante_type.startswith(("BB", "BIG")) else (ante, 0)
    return Blinds(small, big, *antes) if 0 < small <= big else None


def _ladder(prizes: dict[int, Decimal]) -> Ladder | None:
    """The prizes are sparse: a missing place repeats the one before."""
    if not prizes:
        return None
    runs = pairwise([*sorted(prizes), max(prizes) + 1])
    return ladder_of([Rung(Amount(round(prizes[at], 2)), end - at, at) for at, end in runs])


def _bounties(file: _File, structure: _Structure) -> list[Decimal]:
    """A progressive knockout lists each head at this table. A plain one has one price for all."""
    seated, others = len(file.stacks), len(file.others)
    if not any(here := file.bounties):
        return [structure.bounty] * (seated + others) if structure.bounty else []
    elsewhere = file.average or structure.bounty or Decimal(0)
    if len(here) != seated or (others and not elsewhere):
        raise InputError("This file does not give a bounty for every player.")
    return here + [elsewhere] * others
