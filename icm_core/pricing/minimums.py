"""Move an offer's money until every player has the least that they would take."""

import numpy as np

from icm_core.arrays import Floats
from icm_core.money import Amounts, apportion_within
from icm_core.pricing.figures import Figures


def raised_to_minimums(
    minimums: Amounts, offer: Figures, chips: Floats, unit: int
) -> Amounts | None:
    """Raise those who are short, to a whole `unit`. Return None if the others cannot pay for it.

    They pay as for a premium, in proportion to what they hold above the locked prize. None goes
    under that prize, or under their own minimum.
    """
    had, least = np.array(offer.amounts, np.float64), np.array(minimums, np.float64)
    total, locked = sum(offer.amounts), np.minimum(had, offer.locked)
    lowest = np.ceil(np.maximum(least, locked) / unit) * unit
    lowest = np.minimum(lowest, np.where(least > had, np.maximum(least, offer.first), had))
    if lowest.sum() > total:
        return None
    if (least <= had).all():
        return offer.amounts

    highest = np.maximum(had, lowest)
    spare, bounds = total - int(locked.sum()), (lowest - locked, highest - locked)
    shares = locked + apportion_within(spare, had - locked, *bounds, unit=1, priority=chips)
    return apportion_within(total, shares, lowest, highest, unit=unit, priority=chips)
