"""Counters that need no typing: a few that fit one player, and the offers so far."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto

from icm_core.deal import actions
from icm_core.deal import clauses as said
from icm_core.deal.asks import LastAsk, last_ask
from icm_core.deal.counters import revised
from icm_core.deal.negotiation import apply
from icm_core.deal.state import Deal, Offer
from icm_core.errors import InputError
from icm_core.money import apportion
from icm_core.pricing.quote import differences
from icm_core.table import Table
from icm_core.terms import Split


class Ready(Enum):
    FAIR_SHARE = auto()
    EARNED = auto()
    HALFWAY = auto()
    STEP = auto()
    LEAVE = auto()
    AGAIN = auto()


def ready_counters(deal: Deal, by: int, now: datetime) -> dict[Ready, Deal]:
    """Return the deal as each would leave it. No two pay the same, and all can be offered."""
    table, standing, own = deal.table(), deal.offer, deal.position_of(by)
    found: dict[Ready, Deal] = {}
    for kind, clauses in _candidates(deal, own):
        with suppress(InputError):
            terms = revised(table, standing.terms, standing.figures, clauses)
            after = apply(deal, actions.Counter(by, deal.revision, terms), now)
            amounts = after.offer.figures.amounts
            is_new = all(amounts != other.offer.figures.amounts for other in found.values())
            if is_new and _is_worth_suggesting(kind, own, standing, after.offer):
                found[kind] = after
    return found


def _candidates(deal: Deal, own: int | None) -> Iterator[tuple[Ready, list[said.Clause]]]:
    offer = deal.offer
    pool = sum(offer.figures.amounts) + offer.terms.keep
    yield Ready.AGAIN, []  # Refused while the offer is still open.
    yield Ready.FAIR_SHARE, [said.UseSplit(Split.ICM)]
    yield Ready.EARNED, [said.UseSplit(Split.EARNED)]
    if last := last_ask(deal):
        yield Ready.HALFWAY, halfway(last, offer.table)
    if own is not None:
        yield Ready.STEP, [said.Change(own, max(_round_sum(pool // 100), offer.terms.unit))]
    first, second, *_ = (*offer.table.prizes, 0)
    if not offer.terms.keep and first > second:
        yield Ready.LEAVE, _leaving(offer, _round_sum(min(pool // 10, first - second)))


def _leaving(offer: Offer, prize: int) -> list[said.Clause]:
    """Leave `prize` to play for, cutting any named amounts so that nobody's worth changes."""
    keep, chips = said.Keep((prize,)), offer.table.chips
    if not (offer.terms.named or offer.terms.listed):
        return [keep]
    shares = apportion(prize, chips, unit=offer.terms.unit, priority=chips)
    amounts = differences(offer.figures.amounts, shares)
    return [keep, *(said.Gets(seat, amount) for seat, amount in enumerate(amounts))]


def halfway(last: LastAsk, table: Table) -> list[said.Clause]:
    both = [before + asked for before, asked in zip(last.before, last.asked, strict=True)]
    if last.seat is not None:
        return [said.Gets(last.seat, both[last.seat] // 2)]
    middle = apportion(sum(last.asked), both, priority=table.chips)
    return [said.Gets(seat, amount) for seat, amount in enumerate(middle)]


def _is_worth_suggesting(kind: Ready, own: int | None, standing: Offer, offer: Offer) -> bool:
    """Whether to suggest this counter. A player is not shown a split that pays them less."""
    if own is None or kind not in (Ready.FAIR_SHARE, Ready.EARNED):
        return True
    return offer.figures.worth[own] > standing.figures.worth[own]


def _round_sum(most: int) -> int:
    """Return the largest of 1, 2, 5, 10, 20, 50 and so on that is not over `most`."""
    power: int = 10 ** (len(str(most)) - 1)
    return max((step * power for step in (1, 2, 5) if step * power <= most), default=1)
