"""The race in a small field, where planning it would cost more than running it.

Every stack counts for itself, the window starts at first place, and the moments depend only on
the number of players. So nearly all of the set-up is cached.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from icm_core.arrays import Complexes, Floats
from icm_core.equity.icm.moments import NEGLIGIBLE, moments_for_any

# Arrays of this many numbers stay inside the processor's cache.
_AT_ONCE = 30_000


class _Circle(NamedTuple):
    """Points z on the upper half of a circle, in the forms that the race needs."""

    transform: Complexes  # From prizes to the weight of each point, alone and times its conjugate.
    factors: Floats  # (silent, rung) @ factors is silent + rung × z, as pairs of reals.
    squares: Floats  # (silent², silent × rung, rung²) @ squares is its squared modulus.


def equities(shares: Floats, prizes: Floats) -> Floats:
    """Return the equities for positive `shares` that sum to 1, given the prizes that are paid."""
    players, paid = len(shares), len(prizes)
    window = min(4 * paid + 4, players)
    circle = _circle(window | 1, holds_everyone=window == players)
    spectrum = circle.transform[..., :paid] @ prizes
    times, widths = moments_for_any(shares, paid)
    step = _AT_ONCE // (players * spectrum.shape[-1])
    total = _integral(shares, times[:step], widths[:step], circle, spectrum)
    for start in range(step, len(times), step):
        batch = slice(start, start + step)
        total += _integral(shares, times[batch], widths[batch], circle, spectrum)
    return shares * np.maximum(total, 0.0)


def _integral(
    shares: Floats, times: Floats, widths: Floats, circle: _Circle, spectrum: Complexes
) -> Floats:
    """Add up each stack's chance of being silent, times the prize to expect if it rings then."""
    shape = len(shares), len(times), -1
    exponents = (-shares)[:, None].dot(times[None]).ravel()
    chances = np.empty((2, len(exponents)))
    silent, rung = np.exp(exponents, out=chances[0]), chances[1]
    np.subtract(1.0, silent, out=rung)
    factors = chances.T.dot(circle.factors).view(np.complex128)
    everyone = np.multiply.reduce(factors.reshape(shape))

    # Leaving a stack out is dividing by its factor: its conjugate over its squared modulus.
    products = np.array([silent * silent, silent * rung, rung * rung])
    squares = products.T.dot(circle.squares).reshape(shape)
    inverses = np.divide(1.0, squares, out=squares).transpose(1, 0, 2)  # [moment, stack, point]
    numerators = (everyone * spectrum).real.transpose(1, 2, 0).copy()  # [moment, point, 2]
    sums = (inverses @ numerators).T
    parts: Floats = (products[:2].reshape(sums.shape) * sums).dot(widths)
    total: Floats = parts[0] + parts[1]
    return total


@cache
def _circle(size: int, *, holds_everyone: bool) -> _Circle:
    """`size` is odd, so that no z is negative, where a factor can be zero."""
    # Counts past the window wrap round onto paid places. A smaller circle shrinks them to nothing.
    radius = 1 if holds_everyone else math.exp(-NEGLIGIBLE / size)
    points = radius * np.exp(2j * np.pi / size * np.arange(size // 2 + 1))
    transform = points[:, None] ** -np.arange(size) / size
    transform[1:] *= 2  # Each point stands for its conjugate too.
    ones = np.ones(len(points))
    return _Circle(
        np.stack([transform, transform * points.conj()[:, None]])[:, None],
        np.stack([ones, points]).view(np.float64),
        np.stack([ones, 2 * points.real, ones * radius**2]),
    )
