"""A deal and all that is known about it.

People are Discord user ids. Names live in `Deal.seats` alone, so that erasing one is complete.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from icm_core.notes import Note
from icm_core.pricing.figures import Figures
from icm_core.table import Player, Table
from icm_core.terms import Terms, paid_places

ERASED = 0  # Stands for a person who has had their id removed.


class Status(StrEnum):
    OPEN = "open"
    DECLINED = "declined"
    EXPIRED = "expired"
    NO_DEAL = "no deal"  # A secret vote failed, whether by a refusal or by the clock.
    CANCELLED = "cancelled"
    AGREED = "agreed"


class PaidBy(StrEnum):
    HOST = "host"  # Who holds the pool, and pays each player.
    SITE = "site"  # Which pays by finishing place, so that the players square up.


class Finding(StrEnum):
    """What came of an offer's round of sealed minimums."""

    MET = "met"
    RAISED = "raised"  # The next offer meets them.
    UNMET = "unmet"


@dataclass(frozen=True)
class Round:
    """Sealed minimums that are being gathered, for the deal as it was at `revision`."""

    revision: int
    minimums: dict[int, int] = field(repr=False)  # By person.


@dataclass(frozen=True)
class Vote:
    accepts: bool
    offer: int
    by: int
    at: datetime


@dataclass(frozen=True)
class Seat:
    name: str
    holder: int | None = None
    named_after: int | None = None  # The person whose mention gave the seat its name.
    since: int = 0  # The revision at which the opener last changed the holder.
    vote: Vote | None = None  # With no holder, the opener gave it on the player's behalf.
    remembered: bool = False  # The holder was seated by one of their screen names.

    @property
    def is_off_discord(self) -> bool:
        return self.holder is None and self.named_after is None

    @property
    def speaker(self) -> int | None:
        """Who has the say for a seat of an agreed deal: its holder, or whoever confirmed for it."""
        return self.vote.by if self.holder is None and self.vote else self.holder

    def looks_free(self, in_secret: bool) -> bool:
        """Whether to show the seat as free. In a secret vote, a claim would reveal a vote."""
        is_given = self.holder == self.named_after or self.remembered
        return self.holder is None or (in_secret and not is_given)


@dataclass(frozen=True)
class Offer:
    number: int
    revision: int
    by: int | None  # Not kept in a secret vote, where countering would give a refuser away.
    at: datetime
    seats: tuple[int, ...]  # For each of the table's players, their index in `Deal.seats`.
    table: Table  # Without names.
    terms: Terms
    figures: Figures
    finding: Finding | None = None

    @property
    def pays(self) -> tuple[object, ...]:
        """All that the offer pays, however its terms arrive at it."""
        terms, figures = self.terms, self.figures
        return figures.amounts, figures.takers, terms.left, terms.tip, terms.bounty_rule


@dataclass(frozen=True)
class Correction:
    """The opener changed who holds a seat."""

    seat: int
    was: int | None
    now: int | None
    at: datetime


@dataclass(frozen=True)
class Result:
    """How the tournament ended: the top places or all of them, from the winner down."""

    order: tuple[int, ...]
    collected: tuple[int, ...]  # The bounties that the site paid each player, where that matters.
    by: int
    at: datetime


@dataclass(frozen=True)
class Void:
    by: int
    at: datetime
    reason: str


@dataclass(frozen=True)
class Lineage:
    """What a card does to its game's earlier deals and night. Deals go by their codes."""

    replaces: tuple[str, ...] = ()
    follows: str | None = None  # The deal whose money left to play for this one deals.
    main: str | None = None  # If it follows one: the game's main deal, which settles them all.
    positions: tuple[int, ...] = ()  # For each of its seats, their place in the main deal's table.
    signers: tuple[int, ...] = ()  # Who agreed the earlier deals, and so must agree to this.
    approved: tuple[int, ...] = ()  # The signers who have, other than by a seat's vote.
    joins_night: bool = False  # The game's night was recorded with no deal.


@dataclass(frozen=True)
class Later:
    """What later deals did with the money that a main deal left, by position at its table."""

    code: str  # Of the last of them.
    amounts: tuple[int, ...]
    playing: tuple[int, ...]
    left: tuple[int, ...]  # By place. Those who were out of the later deals keep the lower ones.
    tip: int


@dataclass(frozen=True)
class Amendment:
    """A change that would lessen a debt. It waits for those who are owed."""

    result: Result | None
    paid_by: PaidBy | None
    awaits: tuple[int, ...]  # Positions at the table.


@dataclass(frozen=True)
class Deal:
    opener: int
    seats: tuple[Seat, ...]
    opening: Table  # Every seat's stack and prize at the start, without names.
    offers: tuple[Offer, ...]
    minutes: int
    deadline: datetime
    secret: bool = False
    notes: tuple[Note, ...] = ()
    status: Status = Status.OPEN
    revision: int = 1  # Rises with each offer and correction; a click says which one it saw.
    corrections: tuple[Correction, ...] = ()
    agreed_at: datetime | None = None
    results: tuple[Result, ...] = ()  # The last one stands.
    void: Void | None = None
    paid_by: PaidBy | None = None  # None until a house rule or a player says.
    lineage: Lineage = Lineage()
    rival: str | None = None  # A card of the same game that was open when this one was.
    replaced_by: str | None = None
    later: Later | None = None
    amendment: Amendment | None = None
    round: Round | None = None

    @property
    def minimums(self) -> dict[int, int]:
        return self.round.minimums if self.round else {}

    @property
    def is_over(self) -> bool:
        return self.status in (Status.AGREED, Status.CANCELLED)

    @property
    def stands(self) -> bool:
        return self.status is Status.AGREED and not (self.void or self.replaced_by)

    @property
    def is_main(self) -> bool:
        """Whether it is the one deal that its game's night, standings and debts come from."""
        return self.stands and not self.lineage.follows

    @property
    def left(self) -> tuple[int, ...]:
        """The prizes that the result pays, from first place down."""
        return self.later.left if self.later else self.offer.terms.left

    @property
    def left_to_deal(self) -> tuple[int, ...]:
        """The part of `left` that those who are still in can win."""
        return paid_places(self.left[: len((self.later or self).playing)])

    @property
    def tips(self) -> int:
        return self.offer.terms.tip + (self.later.tip if self.later else 0)

    @property
    def unsigned(self) -> list[int]:
        """The signers who have yet to agree to this offer."""
        given = {*self.lineage.approved, *(seat.speaker for seat in self.accepted)}
        return [person for person in self.lineage.signers if person not in given]

    @property
    def offer(self) -> Offer:
        return self.offers[-1]

    @property
    def playing(self) -> list[Seat]:
        """The seats in the latest offer, in the order of its table."""
        return [self.seats[index] for index in self.offer.seats]

    @property
    def free_seats(self) -> list[int]:
        """The seats in the latest offer that nobody holds."""
        return [index for index in self.offer.seats if self.seats[index].holder is None]

    @property
    def vouchable(self) -> list[int]:
        """The seats that the opener may vouch for. One that was claimed in secret stays listed."""
        seats = ((index, self.seats[index]) for index in self.offer.seats)
        return [i for i, seat in seats if seat.named_after is None and seat.looks_free(self.secret)]

    def is_vouched(self, seat: Seat) -> bool:
        """Whether a seat's yes is the opener's word, whoever has come to hold it since."""
        vote = seat.vote
        return bool(vote and vote.accepts and vote.by == self.opener != seat.holder)

    @property
    def accepted(self) -> list[Seat]:
        return [seat for seat in self.playing if seat.vote and seat.vote.accepts]

    def table(self, offer: Offer | None = None) -> Table:
        """Return an offer's table, the latest by default, with its names and holders."""
        offer = offer or self.offer
        players = tuple(
            replace(player, name=self.seats[index].name, user_id=self.seats[index].holder)
            for player, index in zip(offer.table.players, offer.seats, strict=True)
        )
        return replace(offer.table, players=players)

    def whole_table(self) -> Table:
        """Return the table with every seat in it, and no chips for those who are out."""
        playing = dict(zip(self.offer.seats, self.table().players, strict=True))
        players = tuple(
            playing.get(index, Player(0, seat.name, seat.holder))
            for index, seat in enumerate(self.seats)
        )
        return replace(self.opening, players=players)

    def seat_of(self, person: int) -> int | None:
        """Return the seat that a person holds, even if it is out."""
        return next((i for i, seat in enumerate(self.seats) if seat.holder == person), None)

    def position_of(self, person: int) -> int | None:
        """Return where a person is at the latest offer's table."""
        return next((i for i, seat in enumerate(self.playing) if seat.holder == person), None)
