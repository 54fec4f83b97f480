"""A deal, as it is stored."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from bot.storage.documents.base import Document, NotePart, Part, upgraded_note
from icm_core.deal.state import Correction, Deal, Offer, PaidBy, Result, Seat, Status, Void, Vote
from icm_core.money import Currency
from icm_core.pricing.figures import Figures
from icm_core.pricing.pot import Pot
from icm_core.table import Blinds, PlayedWorth, Player, Table
from icm_core.terms import Base, BountyRule, Edge, NamedAmount, Premium, Share, Split, Terms


class CurrencyPart(Part):
    code: str
    digits: int
    style: str

    def load(self) -> Currency:
        return Currency(self.code, self.digits, self.style)


class BlindsPart(Part):
    small: float
    big: float
    ante: float = 0
    big_blind_ante: float = 0

    def load(self) -> Blinds:
        return Blinds(self.small, self.big, self.ante, self.big_blind_ante)


class _PlayedWorth(Part):
    chips: tuple[float, ...]
    prizes: tuple[int, ...]
    worth: tuple[float, ...]

    def load(self) -> PlayedWorth:
        return PlayedWorth(self.chips, self.prizes, self.worth)


class _Player(Part):
    chips: float
    bounty: int


class _Table(Part):
    players: tuple[_Player, ...]
    prizes: tuple[int, ...]
    currency: CurrencyPart
    tickets: int
    blinds: BlindsPart | None
    played: _PlayedWorth | None = None

    def load(self) -> Table:
        players = tuple(Player(player.chips, bounty=player.bounty) for player in self.players)
        blinds = self.blinds.load() if self.blinds else None
        played = self.played.load() if self.played else None
        return Table(players, self.prizes, self.currency.load(), self.tickets, blinds, played)


class _Share(Part):
    percent: Decimal
    of: str

    def load(self) -> Share:
        return Share(self.percent, Base(self.of))


class _Edge(Part):
    seat: int
    gain: float


class PremiumPart(Part):
    share: float | None
    amount: int
    payer: int | None

    def load(self) -> Premium:
        return Premium(self.share, self.amount, self.payer)


class NamedAmountPart(Part):
    seat: int
    amount: int
    payer: int | None
    is_change: bool

    def load(self) -> NamedAmount:
        return NamedAmount(self.seat, self.amount, self.payer, self.is_change)


class _Terms(Part):
    keep: int
    keep_share: _Share | None
    save: int
    tip: int
    tip_share: _Share | None = None
    unit: int
    edges: tuple[_Edge, ...]
    bounty_rule: str
    split: str
    premium: PremiumPart | None
    listed: tuple[int, ...]
    named: tuple[NamedAmountPart, ...]
    takers: tuple[int, ...]

    def load(self) -> Terms:
        return Terms(
            keep=self.keep,
            keep_share=self.keep_share.load() if self.keep_share else None,
            save=self.save,
            tip=self.tip,
            tip_share=self.tip_share.load() if self.tip_share else None,
            unit=self.unit,
            edges=tuple(Edge(edge.seat, edge.gain) for edge in self.edges),
            bounty_rule=BountyRule(self.bounty_rule),
            split=Split(self.split),
            premium=self.premium.load() if self.premium else None,
            listed=self.listed,
            named=tuple(amount.load() for amount in self.named),
            takers=self.takers,
        )


class _Figures(Part):
    amounts: tuple[int, ...]
    icm: tuple[int, ...]
    bounties: tuple[int, ...]
    takers: tuple[int, ...]
    first: int
    locked: int
    capped: bool
    suggested: tuple[int, ...] = ()
    is_played_out: bool = False

    def load(self) -> Figures:
        return Figures(**dict(self))


class _Offer(Part):
    number: int
    revision: int
    by: int | None
    at: datetime
    seats: tuple[int, ...]
    table: _Table
    terms: _Terms
    figures: _Figures

    def load(self) -> Offer:
        priced = (self.table.load(), self.terms.load(), self.figures.load())
        return Offer(self.number, self.revision, self.by, self.at, self.seats, *priced)


class _Vote(Part):
    accepts: bool
    offer: int
    by: int
    at: datetime

    def load(self) -> Vote:
        return Vote(self.accepts, self.offer, self.by, self.at)


class _Seat(Part):
    name: str
    holder: int | None
    named_after: int | None
    since: int
    vote: _Vote | None
    remembered: bool = False

    def load(self) -> Seat:
        vote = self.vote.load() if self.vote else None
        return Seat(self.name, self.holder, self.named_after, self.since, vote, self.remembered)


class _Correction(Part):
    seat: int
    was: int | None
    now: int | None
    at: datetime


class _Result(Part):
    order: tuple[int, ...]
    collected: tuple[int, ...]
    by: int
    at: datetime


class VoidPart(Part):
    by: int
    at: datetime
    reason: str

    def load(self) -> Void:
        return Void(self.by, self.at, self.reason)


class DealDocument(Document):
    opener: int
    seats: tuple[_Seat, ...]
    opening: _Table
    offers: tuple[_Offer, ...]
    minutes: int
    deadline: datetime
    secret: bool
    notes: tuple[NotePart, ...]
    status: str
    revision: int
    corrections: tuple[_Correction, ...]
    agreed_at: datetime | None
    results: tuple[_Result, ...]
    void: VoidPart | None
    paid_by: str | None = None
    same_game_as: str | None = None

    def load(self) -> Deal:
        return Deal(
            opener=self.opener,
            seats=tuple(seat.load() for seat in self.seats),
            opening=self.opening.load(),
            offers=tuple(offer.load() for offer in self.offers),
            minutes=self.minutes,
            deadline=self.deadline,
            secret=self.secret,
            notes=tuple(note.load() for note in self.notes),
            status=Status(self.status),
            revision=self.revision,
            corrections=tuple(Correction(c.seat, c.was, c.now, c.at) for c in self.corrections),
            agreed_at=self.agreed_at,
            results=tuple(Result(r.order, r.collected, r.by, r.at) for r in self.results),
            void=self.void.load() if self.void else None,
            paid_by=PaidBy(self.paid_by) if self.paid_by else None,
            same_game_as=self.same_game_as,
        )

    @classmethod
    def from_format_1(cls, stored: dict[str, Any]) -> dict[str, Any]:
        offers = [offer | {"terms": _upgraded_terms(offer["terms"])} for offer in stored["offers"]]
        return stored | {"offers": offers, "notes": list(map(upgraded_note, stored["notes"]))}

    @classmethod
    def from_format_2(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """A table had only its big blind, and a played-out split was a list in the terms."""
        offers = [offer | {"table": _with_blinds(offer["table"])} for offer in stored["offers"]]
        played = {"played": _played_worth(offers[0])}
        offers = [_as_earned(offer) | {"table": offer["table"] | played} for offer in offers]
        return stored | {"offers": offers, "opening": _with_blinds(stored["opening"]) | played}


def _with_blinds(table: dict[str, Any]) -> dict[str, Any]:
    big = table["blind"]
    return table | {"blinds": {"small": big / 2, "big": big} if big else None}


def _played_worth(first_offer: dict[str, Any]) -> PlayedWorth | None:
    if not (amounts := first_offer["terms"].get("played_out")):
        return None
    offer = _Offer.model_validate(first_offer).load()
    return PlayedWorth(*Pot(offer.table, offer.terms).in_play, amounts)


def _as_earned(offer: dict[str, Any]) -> dict[str, Any]:
    terms = offer["terms"]
    amounts, listed = terms.get("played_out"), terms["listed"]
    if not amounts or sum(amounts) != sum(listed):  # A counter had changed the money to split.
        return offer
    return offer | {
        "terms": terms | {"split": "earned", "listed": [] if listed == amounts else listed},
        "figures": offer["figures"] | {"suggested": amounts, "is_played_out": True},
    }


def _upgraded_terms(terms: dict[str, Any]) -> dict[str, Any]:
    percent, _, base = terms["keep_basis"].partition("% of ")
    share = {"percent": percent, "of": "pool" if base == "the pool left" else base}
    return terms | {"named": terms["asks"], "keep_share": share if base else None}
