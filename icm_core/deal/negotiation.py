"""The negotiation, as a pure state machine: `apply(deal, action, now)` returns the next deal.

A deal is agreed only when every seat has accepted the very offer that stands, and so has
everyone who agreed a deal that it replaces.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from icm_core.deal import actions
from icm_core.deal.restacking import renumbered, restacked, still_possible
from icm_core.deal.state import Correction, Deal, Lineage, Offer, Seat, Status, Vote
from icm_core.errors import DealError, InputError, OutOfDateError
from icm_core.notes import Note
from icm_core.pricing.figures import price
from icm_core.table import FINAL_TABLE, Table
from icm_core.terms import DEFAULT_MINUTES, Terms

MAX_REVISIONS = 100

_CLOSED = {
    Status.DECLINED: "That offer was declined. A counter makes a new one.",
    Status.EXPIRED: "That offer has expired. A counter makes a new one.",
    Status.NO_DEAL: "That vote is over. A counter makes a new offer.",
    Status.CANCELLED: "This deal was cancelled.",
    Status.AGREED: "This deal is already agreed.",
}


def open_deal(
    table: Table,
    terms: Terms,
    by: int,
    now: datetime,
    *,
    minutes: int = DEFAULT_MINUTES,
    secret: bool = False,
    notes: tuple[Note, ...] = (),
) -> Deal:
    """Make the first offer. Mentioned players hold their seats; nobody has accepted yet."""
    if len(table) > FINAL_TABLE:
        raise InputError(f"A deal seats up to {FINAL_TABLE} players.", option="stacks")
    staying, playing = tuple(range(len(table))), table
    if not table.chips.all():
        if terms.listed or terms.named:
            message = "A player with no chips has no part in an offer. Leave them out."
            raise InputError(message, option="stacks")
        staying, playing, terms = restacked(table, terms)
    seats = tuple(
        Seat(table.name(seat), holder=player.user_id, named_after=player.user_id)
        for seat, player in enumerate(table.players)
    )
    blank = Deal(by, seats, _nameless(table), (), minutes, now, secret, notes, revision=0)
    return _with_offer(blank, staying, playing, terms, by, now)


def lapse(deal: Deal, now: datetime) -> Deal:
    """Close the offer if its time is up."""
    if deal.status is not Status.OPEN or now < deal.deadline:
        return deal
    return _no_deal(deal) if deal.secret else replace(deal, status=Status.EXPIRED)


def apply(deal: Deal, action: actions.Action, now: datetime) -> Deal:
    deal = lapse(deal, now)
    if deal.is_over:
        raise OutOfDateError(_CLOSED[deal.status])
    match action:
        case actions.CastVote(by, seen, accepts, claiming):
            deal = deal if claiming is None else _claim(deal, claiming, by)
            vote = Vote(accepts, deal.offer.number, by, now)
            return _vote(deal, [_own_seat(deal, by)], seen, vote)
        case actions.VoteFor(by, seen, seats, answer):
            require_opener(deal, by, "answer for a player")
            for seat in seats:
                if seat not in deal.offer.seats:
                    raise OutOfDateError("That player is no longer in this deal.")
                if not deal.seats[seat].is_off_discord:
                    name = deal.seats[seat].name
                    raise DealError(f"Only the person who holds {name}'s seat can answer for it.")
            proxy = None if answer is None else Vote(answer, deal.offer.number, by, now)
            return _vote(deal, seats, seen, proxy)
        case actions.Withdraw(by):
            return _vote(deal, [_own_seat(deal, by)], deal.revision, None)
        case actions.Counter(by, seen, terms, accepts):
            require_say(deal, by, seen)
            countered = _with_offer(deal, deal.offer.seats, deal.table(), terms, by, now)
            if deal.status is Status.OPEN and countered.offer.pays == deal.offer.pays:
                raise InputError("That is the offer as it stands.")
            if accepts:
                _require_unchanged([deal.seats[_own_seat(deal, by)]], seen)
                return apply(countered, actions.CastVote(by, countered.revision, True), now)
            return countered
        case actions.Restack(by, seen, table):
            require_say(deal, by, seen, even_if_out=True)
            if table == deal.whole_table() and deal.status is Status.OPEN:
                raise InputError("Those are the stacks as they stand.")
            return _restack(deal, table, by, now)
        case actions.Claim(by, seat):
            return _claim(deal, seat, by)
        case actions.Leave(by):
            return _leave(deal, by)
        case actions.Approve(by, seen):
            require_open(deal, seen, now)
            if by not in deal.lineage.signers or deal.seat_of(by) in deal.offer.seats:
                raise DealError("That is for those who agreed the earlier deal and hold no seat.")
            _require_unchanged(deal.playing, seen)
            lineage = replace(deal.lineage, approved=tuple(sorted({*deal.lineage.approved, by})))
            return _counted(replace(deal, lineage=lineage), now)
        case actions.Reseat(by, seat, holder):
            require_opener(deal, by, "correct a seat")
            return _reseat(deal, seat, holder, now)
        case actions.Cancel(by):
            require_opener(deal, by, "cancel it")
            return cancelled(deal)


def cancelled(deal: Deal) -> Deal:
    return replace(_without_votes(deal), status=Status.CANCELLED)


def with_lineage(deal: Deal, lineage: Lineage) -> Deal:
    """Change what the card does to earlier deals. Votes are cleared, as they predate that."""
    if replace(deal.lineage, approved=()) == lineage:
        return deal
    revision = deal.revision + 1
    seats = tuple(replace(seat, vote=None, since=revision) for seat in deal.seats)
    return replace(deal, lineage=lineage, seats=seats, revision=revision)


def require_opener(deal: Deal, person: int, deed: str) -> None:
    if person != deal.opener:
        raise DealError(f"Only the person who opened this deal can {deed}.")


def require_say(deal: Deal, person: int, seen: int, *, even_if_out: bool = False) -> None:
    """Refuse an outsider, or a change that was meant for an earlier offer."""
    if person != deal.opener and not (even_if_out and deal.seat_of(person) is not None):
        _own_seat(deal, person)
    _require_current(deal, seen)


def require_open(deal: Deal, seen: int, now: datetime) -> None:
    """Refuse a vote on an offer that has closed, or been replaced."""
    if (status := lapse(deal, now).status) is not Status.OPEN:
        raise OutOfDateError(_CLOSED[status])
    _require_current(deal, seen)


def _require_current(deal: Deal, seen: int) -> None:
    if not deal.offer.revision <= seen <= deal.revision:
        raise OutOfDateError(
            f"That was for an earlier offer, so it did not count. Look at offer "
            f"{deal.offer.number} first."
        )


def _own_seat(deal: Deal, person: int) -> int:
    if (seat := deal.seat_of(person)) is not None:
        if seat not in deal.offer.seats:
            raise DealError("The latest stacks have you out. If that is wrong, give new stacks.")
        return seat
    if any(seat.holder is None for seat in deal.seats):
        raise DealError("You hold no seat in this deal. If you are playing, claim yours first.")
    raise DealError("You are not one of the players in this deal.")


def _vote(deal: Deal, indexes: Sequence[int], seen: int, vote: Vote | None) -> Deal:
    if deal.status is not Status.OPEN:
        raise OutOfDateError(_CLOSED[deal.status])
    _require_current(deal, seen)
    for index in indexes:
        seat = deal.seats[index]
        _require_unchanged([seat], seen)
        if not (vote and seat.vote and vote.accepts == seat.vote.accepts):
            deal = _with_seat(deal, index, replace(seat, vote=vote))
    return _counted(deal, vote.at) if vote else deal


def _require_unchanged(seats: Sequence[Seat], seen: int) -> None:
    if any(seen < seat.since for seat in seats):
        raise OutOfDateError("The card has just changed, so that did not count. Look again.")


def _counted(deal: Deal, now: datetime) -> Deal:
    votes = [seat.vote.accepts for seat in deal.playing if seat.vote]
    everyone_voted = len(votes) == len(deal.playing)
    if everyone_voted and all(votes):
        return deal if deal.unsigned else _agreed(deal, now)
    if deal.secret:
        return _no_deal(deal) if everyone_voted else deal
    # A refusal ends the offer. Otherwise its maker could play on, lose a pot, and then take
    # the consent that the others gave for the old stacks.
    return deal if all(votes) else replace(deal, status=Status.DECLINED)


def _agreed(deal: Deal, now: datetime) -> Deal:
    if deal.secret:  # A vote with the offer's own time would show who made it.
        seats = (
            replace(seat, vote=seat.vote and replace(seat.vote, at=now)) for seat in deal.seats
        )
        deal = replace(deal, seats=tuple(seats))
    return replace(deal, status=Status.AGREED, agreed_at=now)


def _restack(deal: Deal, table: Table, by: int, now: datetime) -> Deal:
    """Make an offer at new stacks, with the latest terms that all these players had seen."""
    if table == deal.whole_table():
        return _with_offer(deal, deal.offer.seats, deal.table(), deal.offer.terms, by, now)
    alive = {seat for seat, player in enumerate(table.players) if player.chips}
    last = next((offer for offer in deal.offers[::-1] if alive <= set(offer.seats)), deal.offer)
    seats, table, terms = restacked(table, renumbered(last.terms, dict(enumerate(last.seats))))
    return _with_offer(deal, seats, table, still_possible(table, terms), by, now)


def _claim(deal: Deal, index: int, person: int) -> Deal:
    seat, held = deal.seats[index], deal.seat_of(person)
    if held == index:
        return deal
    if held is not None:
        raise DealError(
            f"You already hold {deal.seats[held].name}'s seat. The opener can move you."
        )
    if seat.holder is not None:
        raise DealError(f"{seat.name}'s seat is taken. The opener can correct that.")
    return _with_seat(deal, index, replace(seat, holder=person, vote=None))


def _leave(deal: Deal, person: int) -> Deal:
    """Give up a claimed seat. The offer must be open, so nobody can decline and then leave."""
    index = _own_seat(deal, person)
    if deal.seats[index].named_after == person:
        raise DealError("This seat was made for you. The opener can correct that.")
    deal = _vote(deal, [index], deal.revision, None)
    return _with_seat(deal, index, replace(deal.seats[index], holder=None, remembered=False))


def _reseat(deal: Deal, index: int, holder: int | None, now: datetime) -> Deal:
    seat = deal.seats[index]
    if seat.holder == holder:
        return deal
    if holder is not None and (held := deal.seat_of(holder)) is not None:
        deal = _reseat(deal, held, None, now)
    revision = _next_revision(deal)
    moved = replace(seat, holder=holder, since=revision, vote=None, remembered=False)
    return replace(
        _with_seat(deal, index, moved),
        revision=revision,
        corrections=(*deal.corrections, Correction(index, seat.holder, holder, now)),
    )


def _with_offer(
    deal: Deal, seats: tuple[int, ...], table: Table, terms: Terms, by: int, now: datetime
) -> Deal:
    figures = price(table, terms)
    offer = Offer(
        number=len(deal.offers) + 1,
        revision=_next_revision(deal),
        by=None if deal.secret else by,
        at=now,
        seats=seats,
        table=_nameless(table),
        terms=terms,
        figures=figures,
    )
    return replace(
        _without_votes(deal),
        offers=(*deal.offers, offer),
        revision=offer.revision,
        status=Status.OPEN,
        deadline=now + timedelta(minutes=deal.minutes),
    )


def _nameless(table: Table) -> Table:
    players = tuple(replace(player, name="", user_id=None) for player in table.players)
    return replace(table, players=players)


def _next_revision(deal: Deal) -> int:
    if deal.revision >= MAX_REVISIONS:
        raise DealError(f"A deal can be changed {MAX_REVISIONS} times. Open a new one.")
    return deal.revision + 1


def _with_seat(deal: Deal, index: int, seat: Seat) -> Deal:
    return replace(deal, seats=(*deal.seats[:index], seat, *deal.seats[index + 1 :]))


def _without_votes(deal: Deal) -> Deal:
    seats = tuple(replace(seat, vote=None) for seat in deal.seats)
    return replace(deal, seats=seats, lineage=replace(deal.lineage, approved=()))


def _no_deal(deal: Deal) -> Deal:
    """End a secret vote and forget it, so that not even the database knows who refused."""
    return replace(_without_votes(deal), status=Status.NO_DEAL)
