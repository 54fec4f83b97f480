"""A round of sealed minimums: each player gives the least that they would take, in private.

No refusal may depend on anyone else's minimum. A refused answer can be given again, so the last
player could use one to search for the others' figures.
"""

from dataclasses import replace
from datetime import datetime

from icm_core.deal import actions
from icm_core.deal.negotiation import MAX_REVISIONS, apply, require_open, require_say
from icm_core.deal.state import Deal, Finding, Offer, Round, Status
from icm_core.errors import DealError, InputError, OutOfDateError
from icm_core.pricing.minimums import raised_to_minimums
from icm_core.terms import Split

_TRIFLE = 0.001  # Of the money dealt. A counter that moves no more than this earns no new round.


def with_round(deal: Deal, by: int, seen: int, now: datetime) -> Deal:
    """Start a round, unless one is running."""
    require_open(deal, seen, now)
    require_say(deal, by, seen)
    if any(offer.finding and _are_alike(offer, deal.offer) for offer in deal.offers):
        raise DealError("These amounts have had their one round of minimums. Accept, or counter.")
    if not any(deal.offer.figures.amounts):
        raise DealError("This offer pays nothing now, so there is nothing to find a deal in.")
    if deal.revision >= MAX_REVISIONS:
        raise DealError("This deal has no room for another offer. Open a new one.")
    if _lacks_holders(deal):
        names = ", ".join(deal.seats[seat].name for seat in deal.free_seats)
        raise DealError(f"Every player must first claim their seat, under More. Free: {names}.")
    return replace(deal, round=deal.round or Round(deal.revision, {}))


def standing_amount(deal: Deal, person: int, seen: int, now: datetime) -> int:
    """Return what the offer gives a player. Refuse anyone who cannot give a minimum."""
    require_open(deal, seen, now)
    if not deal.round:
        raise OutOfDateError("That round of minimums is over.")
    if (seat := deal.seat_of(person)) not in deal.offer.seats:
        raise DealError("A minimum is for a player who holds a seat. Claim yours under More.")
    return deal.offer.figures.amounts[deal.offer.seats.index(seat)]


def with_minimum(deal: Deal, by: int, seen: int, amount: int, now: datetime) -> Deal:
    """Give or change a minimum. The last one ends the round."""
    most = max(standing_amount(deal, by, seen, now), deal.offer.figures.first)
    if amount > most:
        raise InputError(f"A minimum can be at most {deal.opening.currency.format(most)}.")
    given = deal.minimums | {by: amount}
    minimums = tuple(given[seat.holder] for seat in deal.playing if seat.holder in given)
    if len(minimums) < len(deal.playing):
        return replace(deal, round=Round(deal.revision, given))

    offer = deal.offer
    for unit in (offer.terms.unit, 1):  # A deal to the cent is better than none.
        if amounts := raised_to_minimums(minimums, offer.figures, offer.table.chips, unit):
            break
    if amounts is None:
        return _ended(deal, Finding.UNMET)
    if amounts == offer.figures.amounts:
        return _ended(deal, Finding.MET)
    # Every amount is listed, since named ones would say who was raised to their minimum.
    terms = replace(offer.terms, listed=amounts, unit=unit, named=(), premium=None, split=Split.ICM)
    deal = apply(_ended(deal, Finding.RAISED), actions.Counter(by, seen, terms), now)
    return _with_last_offer(deal, replace(deal.offer, by=None))


def without_dead_round(deal: Deal) -> Deal:
    """Minimums are given for one open offer among the same people, and go when that changes."""
    is_alive = (
        deal.round
        and deal.round.revision == deal.revision
        and deal.status is Status.OPEN
        and deal.minimums.keys() <= {seat.holder for seat in deal.playing}
        and not _lacks_holders(deal)
    )
    return deal if is_alive else replace(deal, round=None)


def _lacks_holders(deal: Deal) -> bool:
    """Whether a seat is free. A secret vote never says so, as that would show who has voted."""
    return bool(deal.free_seats) and not deal.secret


def _are_alike(one: Offer, other: Offer) -> bool:
    ours, theirs = one.figures.amounts, other.figures.amounts
    return one.seats == other.seats and all(
        abs(a - b) <= _TRIFLE * sum(ours) for a, b in zip(ours, theirs, strict=True)
    )


def _ended(deal: Deal, finding: Finding) -> Deal:
    return _with_last_offer(replace(deal, round=None), replace(deal.offer, finding=finding))


def _with_last_offer(deal: Deal, offer: Offer) -> Deal:
    return replace(deal, offers=(*deal.offers[:-1], offer))
