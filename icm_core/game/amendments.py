"""Changes that would reduce a debt. They wait for whoever is owed, or for an admin."""

from dataclasses import replace

from icm_core.deal.state import Amendment, Deal
from icm_core.errors import DealError, OutOfDateError
from icm_core.league.debts import transfers


def proposed(before: Deal, after: Deal, by: int, *, is_admin: bool = False) -> Deal:
    """Return `after`, or if it reduces a debt, `before` with the change awaiting approval."""
    now = {(each.payer, each.payee): each.amount for each in transfers(after)}
    lessened = [t for t in transfers(before) if now.get((t.payer, t.payee), 0) < t.amount]
    awaits = sorted({t.payee for t in lessened if by not in _who_may_agree(before, t.payee)})
    if is_admin or not awaits:
        return after
    result = after.results[-1] if after.results != before.results else None
    amendment = Amendment(result, after.paid_by, tuple(awaits))
    return replace(before, amendment=amendment, revision=before.revision + 1)


def answered(deal: Deal, by: int, seen: int, agrees: bool, *, is_admin: bool = False) -> Deal:
    if not (deal.stands and (amendment := deal.amendment) and seen == deal.revision):
        raise OutOfDateError("That change is no longer waiting. Look at the card again.")
    awaits = tuple(
        at for at in amendment.awaits if not (is_admin or by in _who_may_agree(deal, at))
    )
    if awaits == amendment.awaits:
        raise DealError("Only a player who would lose a debt, or an admin, can answer that.")
    if not agrees:
        return replace(deal, amendment=None)
    if awaits:
        return replace(deal, amendment=replace(amendment, awaits=awaits))
    results = (*deal.results, amendment.result) if amendment.result else deal.results
    return replace(deal, results=results, paid_by=amendment.paid_by, amendment=None)


def _who_may_agree(deal: Deal, payee: int) -> set[int | None]:
    """Return who may agree for a payee: their seat's speaker, unless that person owes them."""
    debtors = {deal.playing[t.payer].holder for t in transfers(deal) if t.payee == payee}
    return {deal.playing[payee].speaker} - debtors
