"""Players' asks for amounts: add them to the terms, drop outdated ones, and find the latest."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from icm_core.deal.clauses import Change
from icm_core.deal.state import Deal
from icm_core.errors import InputError
from icm_core.money import Amounts
from icm_core.pricing.figures import adjusted_split
from icm_core.pricing.named_amounts import AdjustedSplit, Step
from icm_core.table import Table
from icm_core.terms import NamedAmount, Terms


def with_asks(table: Table, terms: Terms, asks: Sequence[NamedAmount]) -> Terms:
    """Add asks to the terms. Each starts from the standing amounts, not from another ask."""
    standing = adjusted_split(table, terms).amounts
    unmet = []
    for ask in asks:
        if ask.payer is None:
            total = ask.amount + (standing[ask.seat] if ask.is_change else 0)
            if total < standing[ask.seat]:
                terms = _refunded(table, terms, ask.seat, standing[ask.seat] - total)
            now = adjusted_split(table, terms).amounts[ask.seat]
            if len(asks) == 1 and now == total != standing[ask.seat]:
                continue  # The refund has met it.
            if len(asks) > 1 or now != standing[ask.seat]:
                ask = NamedAmount(ask.seat, total)
        elif not ask.is_change and ask.amount <= standing[ask.seat]:
            # With no increase to pay for, a payer takes over what others were paying.
            terms = without_asks(terms, {ask.seat})
        unmet.append(ask)

    adjusted = adjusted_split(table, terms)
    for has_payer, run in groupby(unmet, lambda ask: ask.payer is not None):
        for together in ([ask] for ask in run) if has_payer else [list(run)]:
            adjusted.meet(*together)
    return _as_they_hold(table, terms, adjusted)


def without_asks(terms: Terms, seats: Collection[int]) -> Terms:
    return replace(terms, named=tuple(ask for ask in terms.named if ask.seat not in seats))


def without_replaced_gifts(table: Table, terms: Terms, changes: Sequence[Change]) -> Terms:
    """A gift made `instead` replaces what its receiver had asked for, or its payer's other gift."""
    gifts = [change for change in changes if change.payer is not None]
    receivers = {gift.seat for gift in gifts}
    moved: list[NamedAmount] = []
    for payer in {g.payer for g in gifts if g.payer is not None and not g.keeps_other_gifts}:
        earlier = [ask for ask in terms.named if ask.payer == payer]
        seats = {ask.seat for ask in earlier}
        if not seats or seats & receivers:
            continue
        if len(seats) > 1 or any(ask.seat in receivers for ask in terms.named):
            raise InputError(
                f"I cannot tell which earlier ask {table.name(payer)}'s gift replaces. "
                "Give every player's amount."
            )
        moved += earlier
    kept = tuple(ask for ask in terms.named if ask not in moved)
    return without_asks(replace(terms, named=kept), receivers)


def as_listed(terms: Terms, amounts: Iterable[int]) -> Terms:
    return replace(terms, listed=tuple(amounts), premium=None, named=())


def _refunded(table: Table, terms: Terms, seat: int, cut: int) -> Terms:
    """Give back up to `cut` of what named payers gave the seat, the latest first."""
    adjusted = adjusted_split(table, terms)
    amounts, named = list(adjusted.amounts), list[NamedAmount]()
    for step in reversed(adjusted.steps):
        ask = step.ask
        back = max(min(cut, step.gain), 0) if ask.seat == seat else 0
        cut -= back
        if back and ask.payer is not None:
            amounts[seat] -= back
            amounts[ask.payer] += back
            named += [replace(ask, amount=ask.amount - back)] if back < step.gain else []
        else:
            named.append(ask)
    revisions = [replace(terms, named=tuple(reversed(named)))]
    premium = terms.premium
    if cut and premium and premium.payer is not None and seat in table.leaders:
        back = min(cut, adjusted.premium_paid)
        amounts[seat] -= back
        amounts[premium.payer] += back
        less = replace(premium, share=None, amount=adjusted.premium_paid - back)
        revisions.append(replace(revisions[0], premium=less if less.amount else None))
    paying = (each for each in revisions if _pays(table, each, tuple(amounts)))
    return next(paying, as_listed(terms, amounts))


def _as_they_hold(table: Table, terms: Terms, adjusted: AdjustedSplit) -> Terms:
    """Return the simplest terms that pay the same amounts, without asks that no longer hold."""
    amounts, steps = adjusted.amounts, adjusted.steps
    holding = _holding(adjusted)
    for named in (
        [step.ask for step in holding],
        [step.ask if step.ask.payer is not None else _as_total(step) for step in holding],
        [step.ask if step in holding else _as_change(step) for step in steps],
    ):
        if _pays(table, revision := replace(terms, named=tuple(named)), amounts):
            return revision
    return _listed_around(table, terms, holding, amounts)


def _listed_around(table: Table, terms: Terms, holding: list[Step], amounts: Amounts) -> Terms:
    """List the amounts, but remember who named theirs and who paid whom, for later counters."""
    base, transfers = list(amounts), []
    for step in holding:
        if step.ask.payer is not None:
            base[step.ask.seat] -= step.gain
            base[step.ask.payer] += step.gain
            transfers.append(_as_change(step))
    seats = dict.fromkeys(step.ask.seat for step in holding if step.ask.payer is None)
    totals = [NamedAmount(seat, base[seat]) for seat in seats if base[seat] == amounts[seat]]
    revision = replace(as_listed(terms, base), named=(*totals, *transfers))
    fits = min(base) >= 0 and _pays(table, revision, amounts)
    return revision if fits else as_listed(terms, amounts)


def _pays(table: Table, terms: Terms, amounts: Amounts) -> bool:
    with suppress(InputError):
        adjusted = adjusted_split(table, terms)
        return adjusted.amounts == amounts and _holding(adjusted) == adjusted.steps
    return False


def _holding(adjusted: AdjustedSplit) -> list[Step]:
    steps = adjusted.steps
    return [
        step for at, step in enumerate(steps) if _holds(step, steps[at + 1 :], adjusted.amounts)
    ]


def _holds(step: Step, later: Sequence[Step], amounts: Amounts) -> bool:
    """Whether an ask still holds: a total is paid exactly, or a change is not undone."""
    since = amounts[step.ask.seat] - step.after
    if not step.ask.is_change:
        return not since
    if step.ask.payer is not None:  # A gift is not undone by one that its receiver makes.
        since += sum(gift.gain for gift in later if gift.ask.payer == step.ask.seat)
    return since * step.gain >= 0


def _as_total(step: Step) -> NamedAmount:
    return NamedAmount(step.ask.seat, step.after)


def _as_change(step: Step) -> NamedAmount:
    return replace(step.ask, amount=step.gain, is_change=True)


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
