"""What the latest offer asked for, so that a counter can answer it."""

from typing import NamedTuple

from icm_core.deal.state import Deal
from icm_core.money import Amounts
from icm_core.pricing.figures import adjusted_split
from icm_core.terms import Terms


class LastAsk(NamedTuple):
    seat: int | None  # Whose amount is being argued over, if it is one player's.
    maker: int | None  # The seat that made the offer, if that is known.
    before: Amounts
    asked: Amounts


def last_ask(deal: Deal) -> LastAsk | None:
    """Compare the latest offer with the one before it, or a first offer with ICM."""
    offer, terms = deal.offer, deal.offer.terms
    if len(deal.offers) > 1 and (previous := deal.offers[-2]).table == offer.table:
        earlier, before = previous.terms, previous.figures.amounts
    else:
        earlier = Terms(tip=terms.tip, save=terms.save, unit=terms.unit)
        before = adjusted_split(offer.table, earlier).amounts
    asked = offer.figures.amounts
    if asked == before or sum(asked) != sum(before):
        return None
    named = {ask.seat for ask in terms.named if ask not in earlier.named}
    gainers = {seat for seat in range(len(asked)) if asked[seat] > before[seat]}
    seats = named or (gainers if terms.split is earlier.split else set())
    holders = [seat.holder for seat in deal.playing]
    maker = holders.index(offer.by) if offer.by and offer.by in holders else None
    return LastAsk(seats.pop() if len(seats) == 1 else None, maker, before, asked)
