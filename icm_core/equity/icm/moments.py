"""The moments at which the race is looked at, and the stretch of time that each stands for."""

import math
from functools import cache

import numpy as np

from icm_core.arrays import Floats
from icm_core.equity.icm.count import Count

# A chance under exp(-33), about 5e-15, is dropped.
NEGLIGIBLE = 33

# A clock is still silent after this many of its mean waits with a chance of 2e-16.
_LAST_WAIT = 36

_STEP = 0.27
_LONG_STEP = 0.3  # Enough for a small field.
_ROOT_SCALE = 2.7  # With _STEP, this spaces the middle moments 0.36 apart in √t.
_HEADROOM = 1.35  # How much wider than that, squared, the spacing may safely grow.

_EARLIEST_KNEE = 9
_LATEST_KNEE = 0.76  # For each player. Equal stacks, whose count changes fastest, reach it.
_LATEST = 1e35  # The smallest stack allowed has rung by then.


def moments(shares: Floats, weights: Floats, paid: int) -> tuple[Floats, Floats]:
    """Return the times and widths of a trapezoid rule whose step follows this field's count."""
    return _rule(*_survey(shares, weights, paid), _STEP)


def moments_for_any(shares: Floats, paid: int) -> tuple[Floats, Floats]:
    """Return a rule that is fine enough for any stacks of so many players.

    It ends when the last prize is surely gone, even if the biggest stacks ring first.
    """
    players = len(shares)
    slowest: float = sum(sorted(shares.tolist())[: players - paid + 1])
    end = (NEGLIGIBLE + math.log(math.comb(players, paid - 1))) / slowest
    times, widths = _endless_rule(players)
    stop = times.searchsorted(end) + 1
    return times[:stop], widths[:stop]


@cache
def _endless_rule(players: int) -> tuple[Floats, Floats]:
    return _rule(_LATEST, np.sqrt(_LATEST_KNEE * players + _EARLIEST_KNEE), _LONG_STEP)


def _rule(end: float, knee: float, step: float) -> tuple[Floats, Floats]:
    """Three smooth stretches turn an even grid into time: a rush away from zero, then even steps
    in √t while the count grows like a Poisson one, then even steps in log t past the knee.
    """
    last_root = knee * np.arcsinh(np.sqrt(end) / knee)
    grid = np.arange(-3.4, 2 * (last_root / _ROOT_SCALE + np.log(_ROOT_SCALE)) + 1, step)

    rush = (grid - np.exp(-grid)) / 2 - np.log(_ROOT_SCALE)
    rush_slope = (1 + np.exp(-grid)) / 2
    root = _ROOT_SCALE * np.logaddexp(0, rush)
    root_slope = _ROOT_SCALE / (1 + np.exp(-rush))
    times = (knee * np.sinh(root / knee)) ** 2
    times_slope = knee * np.sinh(2 * root / knee)

    widths = step * rush_slope * root_slope * times_slope
    return times[times <= end], widths[times <= end]


def _survey(shares: Floats, weights: Floats, paid: int) -> tuple[float, float]:
    """Look at the race coarsely. Return when the last prize is surely gone, and the knee's √t."""
    times = np.exp(np.arange(0, np.log(_LAST_WAIT / shares.min()) + 0.25, 0.25))
    count = Count.at(times, shares, weights)
    looks = np.count_nonzero(count.mean - count.reach <= paid) + 1
    # The Fisher information in log t: the count's chances change over 1 / √information.
    information = weights @ (np.outer(shares, times) ** 2 * count.silent / count.rung)
    knees = information / (_HEADROOM - information / times)
    return float(times[:looks][-1]), float(np.sqrt(knees[:looks].max() + _EARLIEST_KNEE))
