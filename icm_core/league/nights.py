"""A night: one tournament, who finished where, and what each paid in and won."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from icm_core.deal.erasure import names_any
from icm_core.deal.state import ERASED, Deal, Void
from icm_core.errors import IcmError
from icm_core.league.players import account_of, is_placeholder, player_key
from icm_core.league.seasons import Finish
from icm_core.league.settlement import dues, finishing_order
from icm_core.league.standings import keys_at
from icm_core.money import Currency
from icm_core.names import folded

MAX_FINISHERS = 500
NOBODY = ""  # The key of someone who is erased, or was never named.
_MOST_RECORDS = 20


@dataclass(frozen=True)
class Finisher:
    key: str
    name: str
    place: int | None  # Shared in a tie. A deal or a result may name only the top places.
    won: int
    rebuys: int = 0
    addons: int = 0
    knockouts: float = 0  # Two players may share one.
    extra: int = 0  # Paid in beyond the night's prices, as an imported sheet may say.

    @property
    def person(self) -> int | None:
        return account_of(self.key)


@dataclass(frozen=True)
class Costs:
    """What each purchase cost a player, with its fee, and how many are in nobody's name."""

    buyin: int
    rebuy: int
    addon: int
    unnamed_rebuys: int = 0
    unnamed_addons: int = 0


@dataclass(frozen=True)
class Record:
    """One person's account of a night."""

    by: int
    at: datetime
    played_at: datetime
    currency: Currency
    entries: int
    finishers: tuple[Finisher, ...]
    costs: Costs | None = None
    weight: float = 1  # With 2, its points count double.

    def paid_in(self, finisher: Finisher) -> int | None:
        if not (costs := self.costs):
            return None
        bought = finisher.rebuys * costs.rebuy + finisher.addons * costs.addon
        return costs.buyin + bought + finisher.extra

    @property
    def paid_in_all(self) -> int:
        """With the entries that are not listed, and what was bought in nobody's name."""
        if not (costs := self.costs):
            return 0
        rebuys = costs.unnamed_rebuys + sum(each.rebuys for each in self.finishers)
        addons = costs.unnamed_addons + sum(each.addons for each in self.finishers)
        extra = sum(each.extra for each in self.finishers)
        return self.entries * costs.buyin + rebuys * costs.rebuy + addons * costs.addon + extra

    @property
    def paid_out(self) -> int:
        return sum(each.won for each in self.finishers)

    @property
    def ties(self) -> dict[int | None, int]:
        """How many players hold each place that is shared."""
        holders = Counter(each.place for each in self.finishers)
        return {place: count for place, count in holders.items() if place and count > 1}


@dataclass(frozen=True)
class Night:
    records: tuple[Record, ...]  # The last one stands.
    dealt: int = 0  # How many finishers come from a deal. They are listed first, in its order.
    void: Void | None = None

    @property
    def record(self) -> Record:
        return self.records[-1]

    @property
    def scored_places(self) -> list[int]:
        """A player with no known place scores the lowest that they could have had."""
        return [
            each.place or (self.dealt if position < self.dealt else self.record.entries)
            for position, each in enumerate(self.record.finishers)
        ]

    def finishes(self, code: str) -> list[Finish]:
        record = self.record
        return [
            Finish(
                code,
                each.key,
                each.name,
                place,
                is_placed=each.place is not None,
                entries=record.entries,
                currency=record.currency.code,
                digits=record.currency.digits,
                won=each.won,
                paid_in=record.paid_in(each),
                buyin=record.costs.buyin if record.costs else None,
                knockouts=each.knockouts,
                weight=record.weight,
            )
            for each, place in zip(record.finishers, self.scored_places, strict=True)
        ]


def dealt_in(deal: Deal) -> tuple[Finisher, ...]:
    places = {seat: place for place, seat in enumerate(finishing_order(deal), 1)}
    players = zip(keys_at(deal), deal.playing, dues(deal), strict=True)
    return tuple(
        Finisher(key or NOBODY, seat.name, places.get(position), won)
        for position, (key, seat, won) in enumerate(players)
    )


def following(night: Night | None, deal: Deal) -> Night:
    """Bring a night into line with its deal, or start one from the deal alone."""
    dealt, at = dealt_in(deal), deal.agreed_at or deal.deadline
    first = Record(deal.opener, at, at, deal.offer.table.currency, len(deal.seats), dealt)
    records = night.records if night else (first,)
    return Night(
        tuple(_with_dealt_on_top(record, dealt) for record in records), len(dealt), deal.void
    )


def namesakes(
    dealt: Sequence[Finisher], listed: Sequence[Finisher], player_of: Callable[[str], str] = str
) -> dict[int, int]:
    """Return the position in `listed` of each of a deal's players who is there, by key or name."""
    found: dict[int, int] = {}
    ways: list[Callable[[Finisher], str]] = [lambda f: player_of(f.key), lambda f: folded(f.name)]
    for known_as in ways:
        free = {known_as(each): i for i, each in enumerate(listed) if i not in found.values()}
        for position, each in enumerate(dealt):
            if position not in found and known_as(each) != NOBODY and known_as(each) in free:
                found[position] = free.pop(known_as(each))
    return found


def aligned(
    record: Record, dealt: Sequence[Finisher], player_of: Callable[[str], str] = str
) -> Record:
    """Put a deal's players first. They hold the top places, whatever the record called them."""
    listed = record.finishers
    found = namesakes(dealt, listed, player_of)
    top = tuple(listed[found[i]] if i in found else each for i, each in enumerate(dealt))
    rest = tuple(
        each
        for i, each in enumerate(listed)
        if i not in found.values() and not (each.place and each.place <= len(dealt))
    )
    entries = max(record.entries, len(top) + len(rest))
    return _with_dealt_on_top(replace(record, entries=entries, finishers=top + rest), tuple(dealt))


def reordered(night: Night, record: Record) -> Night:
    """Give an imported night, which has no deal to follow, the top places in `record`."""
    top = record.finishers[: night.dealt]
    return replace(night, records=tuple(_with_dealt_on_top(each, top) for each in night.records))


def corrected(night: Night, record: Record) -> Night:
    """Add a record. The earlier ones stay."""
    require_standing(night)
    record = _with_dealt_on_top(record, night.record.finishers[: night.dealt])
    if replace(night.record, by=record.by, at=record.at) == record:
        return night
    if len(night.records) >= _MOST_RECORDS:
        raise IcmError(f"A night keeps {_MOST_RECORDS} records. Void it, and record it afresh.")
    return replace(night, records=(*night.records, record))


def voided(night: Night, mark: Void) -> Night:
    require_standing(night)
    return replace(night, void=mark)


def without(night: Night, who: int | str, known_as: Collection[str] = ()) -> Night:
    """Erase a person by id, or a typed name. Every place and amount stays."""
    key = player_key(who)
    listed_as = {f.name for r in night.records for f in r.finishers if f.key == key}

    def scrubbed(record: Record) -> Record:
        finishers = tuple(
            replace(each, key=NOBODY, name=f"Erased {number}") if each.key == key else each
            for number, each in enumerate(record.finishers, 1)
        )
        return replace(record, by=ERASED if record.by == who else record.by, finishers=finishers)

    if void := night.void:
        names_them = names_any(void.reason, {str(who), *known_as, *listed_as})
        void = Void(
            ERASED if void.by == who else void.by, void.at, "" if names_them else void.reason
        )
    return replace(night, records=tuple(map(scrubbed, night.records)), void=void)


def require_standing(night: Night) -> None:
    if night.void:
        raise IcmError("This night has been voided.")


def _with_dealt_on_top(record: Record, dealt: tuple[Finisher, ...]) -> Record:
    """Put the deal's players, places and winnings on top, keeping purchases and knockouts."""
    top = (
        replace(now, rebuys=was.rebuys, addons=was.addons, knockouts=was.knockouts)
        for now, was in zip(dealt, record.finishers, strict=False)
    )
    return replace(record, finishers=(*top, *record.finishers[len(dealt) :]))


def unplaced(name: str, person: int | None) -> Finisher:
    is_nobody = not person and is_placeholder(name)
    return Finisher(NOBODY if is_nobody else player_key(person or name), name, None, 0)
