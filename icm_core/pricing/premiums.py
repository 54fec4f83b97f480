"""Leader premiums: Earned, Generous (a tenth of the gap more), or one that was asked for."""

from dataclasses import dataclass

import numpy as np

from icm_core.arrays import Floats
from icm_core.errors import InputError
from icm_core.money import Amounts, nearest
from icm_core.pricing.pot import Pot
from icm_core.terms import Premium, Split

_FOR_SKILL = 0.1  # Of the gap. Leaders at real final tables win about this much over ICM.


@dataclass(frozen=True)
class PremiumSplit:
    exact: Floats
    amounts: Amounts
    extra: float  # What each leader gets above ICM.
    gap_share: float  # As asked for, even where `capped`.
    capped: bool = False


def gap(pot: Pot) -> float:
    """Return how much more than ICM a chip chop pays the leader; under half a cent is no gap."""
    leader = pot.table.leaders[0]
    difference = float(pot.exact(Split.CHIP)[leader] - pot.worth[leader])
    return difference if difference >= 0.5 else 0.0


def suggested(pot: Pot) -> dict[Split, PremiumSplit]:
    """Return Earned, where the table is small enough to have it, and then Generous."""
    splits = [Split.EARNED, Split.GENEROUS] if pot.has_earned else [Split.GENEROUS]
    return {split: premium_split(pot, split) for split in splits}


def premium_split(pot: Pot, premium: Split | Premium) -> PremiumSplit:
    if isinstance(premium, Premium):
        return _as_asked(pot, premium)
    return _earned(pot) if premium is Split.EARNED else _generous(pot)


def _earned(pot: Pot) -> PremiumSplit:
    return _measured(pot, pot.earned, pot.earned_to_the_unit, capped=False)


def _generous(pot: Pot) -> PremiumSplit:
    base, had = pot.worth, pot.worth_to_the_unit
    if pot.has_earned:
        base, had = pot.earned, pot.earned_to_the_unit
    up_to_first = max(pot.first - float(pot.worth[pot.table.leaders[0]]), 0)
    wanted = _FOR_SKILL * min(gap(pot), up_to_first)
    exact, extra = _with_extra(pot, base, wanted)
    amounts = pot.rounded_from_icm(exact, via=(base, had))
    return _measured(pot, exact, amounts, capped=wanted - extra >= 0.5)


def _as_asked(pot: Pot, premium: Premium) -> PremiumSplit:
    if not (whole := gap(pot)):
        message = "The chip chop pays the leader no more than ICM, so there is no gap to share."
        raise InputError(message, option="premium")
    if premium.amount > nearest(whole):
        asked, limit = map(pot.table.currency.format, (premium.amount, nearest(whole)))
        raise InputError(f"{asked} is more than the whole gap of {limit}.", option="premium")

    share = min(premium.amount / whole, 1) if premium.share is None else premium.share
    wanted = premium.amount if premium.share is None else share * whole
    exact, extra = _with_extra(pot, pot.worth, wanted)
    amounts = pot.rounded_from_icm(exact)
    return PremiumSplit(exact, amounts, extra, share, capped=wanted - extra >= 0.5)


def _with_extra(pot: Pot, base: Floats, wanted: float) -> tuple[Floats, float]:
    """Give each leader the extra, up to the mean of the places that they tie for."""
    chips, leaders = pot.table.chips, pot.table.leaders
    ceiling = sum(sorted(pot.prizes, reverse=True)[: len(leaders)]) / len(leaders)
    extra = min(wanted, float(ceiling - base[leaders].mean()), pot.first - base[leaders].max())
    payers = (pot.alive & (chips < chips[leaders[0]])).nonzero()[0]
    if extra <= 0 or not len(payers):
        return base, 0.0
    exact = pot.charge(base, extra * len(leaders), payers)
    exact[leaders] += extra
    return exact, float(extra)


def _measured(pot: Pot, exact: Floats, amounts: Amounts, *, capped: bool) -> PremiumSplit:
    extra, whole = float((exact - pot.worth)[pot.table.leaders].mean()), gap(pot)
    share = float(np.clip(extra / whole, 0, 1)) if whole else 0.0
    return PremiumSplit(exact, amounts, extra, share, capped)
