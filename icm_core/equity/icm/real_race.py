"""The race at a full final table, in real numbers alone.

Each stack has the factor silent × x + rung × y, and the coefficients of their product are the
chances of each count. Its values in one direction (x, y) for each player are enough to find them.
That costs half a bit of accuracy for each player, so it suits only small tables.
"""

from functools import cache

import numpy as np

from icm_core.arrays import Floats
from icm_core.equity.icm.moments import moments_for_any

_NEVER_ZERO = 1e-100  # Added to each factor, since it is divided by. It changes only a zero.


def equities(shares: Floats, prizes: Floats) -> Floats:
    """Return the equities for positive `shares` that sum to 1, given the prizes that are paid."""
    players = len(shares)
    directions, weights = _directions(players)
    times, widths = moments_for_any(shares, len(prizes))
    chances = np.empty((2, players, len(times)))
    silent = np.exp((-shares)[:, None].dot(times[None]), out=chances[0])
    np.subtract(1.0, silent, out=chances[1])
    factors = chances.reshape(2, -1).T.dot(directions)
    factors += _NEVER_ZERO
    by_stack = factors.reshape(players, -1)
    # Leaving a stack out is dividing by its factor.
    np.divide(np.multiply.reduce(by_stack), by_stack, out=by_stack)
    expected = factors.dot(prizes.dot(weights[: len(prizes)])).reshape(silent.shape)
    result: Floats = shares * np.maximum((silent * expected).dot(widths), 0.0)
    return result


@cache
def _directions(players: int) -> tuple[Floats, Floats]:
    """Return each direction's (x, y), and by place, the weights that give that place's chance."""
    angles = np.pi * (np.arange(players) + 0.25) / players
    x, y, rung = np.cos(angles), np.sin(angles), np.arange(players)
    powers = x[:, None] ** rung[::-1] * y[:, None] ** rung
    return np.array([x, y]), np.linalg.inv(powers).astype(np.float64)
