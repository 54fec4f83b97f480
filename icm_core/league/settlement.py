"""The result of an agreed deal, and who pays whom. Only stored amounts are used."""

from dataclasses import dataclass, replace

from icm_core.deal.state import Deal, PaidBy, Result, Status, Void
from icm_core.errors import DealError, InputError
from icm_core.money import Amounts
from icm_core.pricing.quote import cash_beside_tickets
from icm_core.table import ordinal

# The opener gets more, so that no player can lock a wrong result in.
_RESULTS_EACH, _OPENERS_RESULTS = 3, 10


@dataclass(frozen=True)
class Transfer:
    payer: int
    payee: int
    amount: int


def record_result(deal: Deal, result: Result) -> Deal:
    """Add the result, or a correction of it. Earlier ones stay on the record."""
    require_settler(deal, result.by)
    bounties, money = deal.offer.figures.bounties, deal.offer.table.currency.format
    _require_later_players_on_top(deal, result.order)
    # With two left, a whole order may only be meant to name the winner.
    is_whole = len(result.order) == len(deal.playing) > 2
    is_to_square_up = result.collected or (is_whole and deal.paid_by is PaidBy.SITE)
    if len(result.order) > 1 and is_to_square_up and sum(result.collected) != sum(bounties):
        raise InputError(
            f"To square up, say what the site paid each player of the {money(sum(bounties))} in "
            f"bounties. Those given total {money(sum(result.collected))}."
        )
    if deal.results and replace(deal.results[-1], by=result.by, at=result.at) == result:
        return deal
    most = _OPENERS_RESULTS if result.by == deal.opener else _RESULTS_EACH
    if sum(earlier.by == result.by for earlier in deal.results) >= most:
        raise DealError(f"You have entered {most} results. Someone else must make this one.")
    after = replace(deal, results=(*deal.results, result), amendment=None)
    if deal.paid_by is PaidBy.SITE and can_square_up(deal) and not can_square_up(after):
        raise InputError("The site paid by place, so a correction needs the whole result.")
    return after


def with_paid_by(deal: Deal, person: int, paid_by: PaidBy) -> Deal:
    require_settler(deal, person)
    return replace(deal, paid_by=paid_by, amendment=None)


def way_to_settle(deal: Deal) -> PaidBy:
    """Return who pays the players: the host, unless someone has said that the site did."""
    return deal.paid_by or PaidBy.HOST


def finishing_order(deal: Deal) -> tuple[int, ...]:
    """Return as much of the order as is known. The last place goes without saying."""
    order = deal.results[-1].order if deal.results else ()
    unplaced = set(range(len(deal.playing))) - set(order)
    return (*order, *unplaced) if len(unplaced) == 1 else order


def can_square_up(deal: Deal) -> bool:
    if len(finishing_order(deal)) < len(deal.playing):
        return False
    return sum(deal.results[-1].collected) == sum(deal.offer.figures.bounties)


def require_settler(deal: Deal, person: int) -> None:
    _require_standing(deal)
    if deal.lineage.main:
        raise DealError(f"This game is settled on the card of deal {deal.lineage.main}.")
    if person != deal.opener and deal.seat_of(person) not in deal.offer.seats:
        raise DealError("Only the players, or whoever opened the deal, can settle it.")


def void(deal: Deal, mark: Void) -> Deal:
    _require_standing(deal)
    return replace(deal, void=mark)


def dues(deal: Deal) -> Amounts:
    """Return each player's take: their amount, their bounties, and their part of what was left."""
    figures = deal.offer.figures
    return tuple(map(sum, zip(figures.amounts, figures.bounties, played_for(deal), strict=True)))


def played_for(deal: Deal) -> Amounts:
    """Return what each player has had of the money left, by a later deal or by their place."""
    amounts = list(deal.later.amounts if deal.later else [0] * len(deal.playing))
    for position, prize in zip(finishing_order(deal), deal.left, strict=False):
        amounts[position] += prize
    return tuple(amounts)


def host_payments(deal: Deal) -> Amounts:
    """Return the cash that a host who holds the pool pays each player; negative is paid in."""
    return cash_beside_tickets(deal.offer.table, dues(deal), deal.offer.figures.takers)


def site_transfers(deal: Deal) -> list[Transfer]:
    """Square up after a site has paid by finishing place. The winner is left holding any tip."""
    result, offer = deal.results[-1], deal.offer
    owed = list(dues(deal))
    owed[result.order[0]] += deal.tips
    for seat, prize in zip(finishing_order(deal), offer.table.prizes, strict=False):
        owed[seat] -= prize
    for seat, collected in enumerate(result.collected):
        owed[seat] -= collected
    return square_up(owed)


def square_up(owed: list[int]) -> list[Transfer]:
    """Clear balances that sum to zero. Each transfer clears someone, so n - 1 are enough.

    >>> square_up([30, -10, -20])
    [Transfer(payer=2, payee=0, amount=20), Transfer(payer=1, payee=0, amount=10)]
    """
    if sum(owed):
        raise ValueError("The balances do not sum to zero.")
    owed, transfers = owed.copy(), []
    while any(owed):
        payer, payee = owed.index(min(owed)), owed.index(max(owed))
        amount = min(-owed[payer], owed[payee])
        owed[payer] += amount
        owed[payee] -= amount
        transfers.append(Transfer(payer, payee, amount))
    return transfers


def _require_later_players_on_top(deal: Deal, order: tuple[int, ...]) -> None:
    if not (later := deal.later):
        return
    for place, position in enumerate(order[: min(len(deal.left) or 1, len(later.playing))], 1):
        if position not in later.playing:
            name = deal.playing[position].name
            finished = "won" if place == 1 else f"come {ordinal(place)}"
            raise InputError(f"{name} was out before deal {later.code}, so cannot have {finished}.")


def _require_standing(deal: Deal) -> None:
    if deal.status is not Status.AGREED:
        raise DealError("This deal was not agreed.")
    if deal.void:
        raise DealError("This deal has been voided.")
    if deal.replaced_by:
        raise DealError(f"Deal {deal.replaced_by} has replaced this one.")
