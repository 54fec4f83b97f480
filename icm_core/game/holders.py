"""Correct who held a seat on an agreed card. The amounts and the votes do not change."""

from dataclasses import dataclass, replace
from datetime import datetime

from icm_core.deal.negotiation import MAX_REVISIONS
from icm_core.deal.state import ERASED, Correction, Deal
from icm_core.errors import DealError, OutOfDateError
from icm_core.league.debts import transfers


@dataclass(frozen=True)
class Move:
    """With no `holder`, the seat goes back to the name that was typed for it."""

    by: int
    seen: int
    seat: int
    holder: int | None
    is_admin: bool = False


def moved(deal: Deal, move: Move, now: datetime) -> Deal:
    """Move a seat and its money. Only an admin can do more than give up their own seat."""
    if not deal.stands:
        raise DealError("This deal no longer stands.")
    seat = deal.seats[move.seat]
    if move.seen < seat.since:
        raise OutOfDateError("That seat has just changed, so this did nothing. Look at the card.")
    if not move.is_admin and (seat.holder != move.by or move.holder):
        raise DealError("Only an admin can move someone else's seat.")
    if not move.is_admin and _owes(deal, move.seat):
        raise DealError(f"{seat.name}'s seat owes money, so only an admin can move it.")
    if ERASED in (seat.holder, seat.named_after):
        raise DealError("That player has been erased.")
    if seat.holder == move.holder:
        raise DealError("That is the seat as it stands.")
    if move.holder and (held := deal.seat_of(move.holder)) is not None:
        raise DealError(f"They hold {deal.seats[held].name}'s seat. Free that one first.")
    if (revision := deal.revision + 1) > MAX_REVISIONS:
        raise DealError(f"A deal can be changed {MAX_REVISIONS} times.")

    seats = list(deal.seats)
    seats[move.seat] = replace(seat, holder=move.holder, since=revision, remembered=False)
    corrections = (*deal.corrections, Correction(move.seat, seat.holder, move.holder, now))
    return replace(deal, seats=tuple(seats), revision=revision, corrections=corrections)


def _owes(deal: Deal, seat: int) -> bool:
    return any(deal.offer.seats[transfer.payer] == seat for transfer in transfers(deal))
