"""A night: one tournament, who finished where, and what each paid in and won."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime

from icm_core.deal.erasure import names_any
from icm_core.deal.state import ERASED, Deal, Void
from icm_core.errors import IcmError
from icm_core.league.players import account_of, player_key
from icm_core.league.seasons import Points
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
    knockouts: int = 0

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

    def paid_in(self, finisher: Finisher) -> int | None:
        if not (costs := self.costs):
            return None
        return costs.buyin + finisher.rebuys * costs.rebuy + finisher.addons * costs.addon

    @property
    def paid_in_all(self) -> int:
        """With the entries that are not listed, and what was bought in nobody's name."""
        if not (costs := self.costs):
            return 0
        rebuys = costs.unnamed_rebuys + sum(each.rebuys for each in self.finishers)
        addons = costs.unnamed_addons + sum(each.addons for each in self.finishers)
        return self.entries * costs.buyin + rebuys * costs.rebuy + addons * costs.addon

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

    def points(self, rule: Points) -> list[int]:
        record, ties = self.record, self.record.ties
        pairs = zip(record.finishers, self.scored_places, strict=True)
        return [rule.of(place, record.entries, ties.get(each.place, 1)) for each, place in pairs]


def following(night: Night | None, deal: Deal) -> Night:
    """Start an agreed deal's night, or bring it into line with the deal."""
    places = {seat: place for place, seat in enumerate(finishing_order(deal), 1)}
    players = zip(keys_at(deal), deal.playing, dues(deal), strict=True)
    dealt = tuple(
        Finisher(key or NOBODY, seat.name, places.get(position), won)
        for position, (key, seat, won) in enumerate(players)
    )

    at = deal.agreed_at or deal.deadline
    first = Record(deal.opener, at, at, deal.offer.table.currency, len(deal.seats), dealt)
    later = night.records[1:] if night else ()
    return Night((first, *(_topped(record, dealt) for record in later)), len(dealt), deal.void)


def corrected(night: Night, record: Record) -> Night:
    """Add a record. The earlier ones stay."""
    require_standing(night)
    record = _topped(record, night.record.finishers[: night.dealt])
    if replace(night.record, by=record.by, at=record.at) == record:
        return night
    if len(night.records) >= _MOST_RECORDS:
        raise IcmError(f"A night keeps {_MOST_RECORDS} records. Void it, and record it afresh.")
    return replace(night, records=(*night.records, record))


def voided(night: Night, mark: Void) -> Night:
    require_standing(night)
    return replace(night, void=mark)


def may_be_one_game(one: Night, other: Night, player_of: Callable[[str], str]) -> bool:
    """Whether the shorter list of players is the top of the longer, in whatever order."""

    def known_as(finisher: Finisher) -> set[str]:
        return {player_of(finisher.key), folded(finisher.name)}

    short, long = sorted((one.record.finishers, other.record.finishers), key=len)
    top = {word for each in long[: len(short)] for word in known_as(each)}
    return all(known_as(each) & top or each.key == NOBODY for each in short)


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


def _topped(record: Record, dealt: tuple[Finisher, ...]) -> Record:
    """The deal alone says who its players are, where they came and what they won."""
    top = (
        replace(now, rebuys=was.rebuys, addons=was.addons, knockouts=was.knockouts)
        for now, was in zip(dealt, record.finishers, strict=False)
    )
    return replace(record, finishers=(*top, *record.finishers[len(dealt) :]))
