"""A quick estimate of what each stack wins if equal players play on. See docs/play.md."""

from functools import cache, partial
from itertools import groupby, permutations
from operator import itemgetter

import numpy as np

from icm_core.arrays import Floats, Indices, Numbers
from icm_core.equity import Model, icm
from icm_core.equity.earned import network
from icm_core.equity.earned.network import FEWEST_PLAYERS, MOST_PLAYERS
from icm_core.errors import InputError
from icm_core.table import Blinds

__all__ = ["FEWEST_PLAYERS", "MOST_PLAYERS", "equities", "mean_gains", "model", "within_prizes"]

_EVERY_SEATING_UP_TO = 4


def model(blinds: Blinds | None) -> Model:
    return partial(equities, blinds=blinds)


def equities(stacks: Numbers, prizes: Numbers, blinds: Blinds | None = None) -> list[float]:
    """Return each stack's expected prize, averaged over the seatings. Heads-up it is ICM.

    >>> round(equities([50, 30, 20], [500, 300, 200], Blinds(1, 2))[0])  # ICM is 384.
    387
    """
    worth, chips = np.array(icm.equities(stacks, prizes)), np.asarray(stacks, np.float64)
    players = int(np.count_nonzero(chips))
    if players > MOST_PLAYERS:
        message = f"What a lead earns is known for up to {MOST_PLAYERS} players with chips."
        raise InputError(message, option="stacks")
    if players >= FEWEST_PLAYERS:
        ranked = np.argsort(-chips, kind="stable")[:players]
        paid = np.append(prizes, np.zeros(players))[:players]
        chips, by_icm = chips[ranked], worth[ranked]
        level = network.level(float(chips.sum()), players, blinds)
        estimate = by_icm + mean_gains(chips, paid, by_icm, level, _seatings(players))
        worth[ranked] = _in_order_of_stacks(estimate, by_icm, chips, paid)
    result: list[float] = worth.tolist()
    return result


def mean_gains(
    chips: Floats, prizes: Floats, by_icm: Floats, level: Blinds, orders: Indices
) -> Floats:
    """Return each stack's gain on ICM, averaged over these acting orders."""
    gains = network.gains(
        network.trained(),
        chips[orders] / level.big,
        np.broadcast_to(prizes, orders.shape),
        by_icm[orders],
        network.in_big_blinds(level),
    )
    return np.bincount(orders.ravel(), gains.ravel()) / len(orders)


@cache
def _seatings(players: int) -> Indices:
    """Return orders in which everyone has each position, and each neighbour, equally often."""
    if players <= _EVERY_SEATING_UP_TO:
        return np.array(list(permutations(range(players))))
    seats = np.arange(players)
    zigzag = (seats + 1) // 2 * (-1) ** seats  # A Williams design.
    orders = (zigzag + seats[:, None]) % players
    return np.concatenate([orders, orders[:, ::-1]]) if players % 2 else orders


def _in_order_of_stacks(worth: Floats, by_icm: Floats, chips: Floats, prizes: Floats) -> Floats:
    """Correct the estimate's errors of order. The stacks run from the biggest down.

    Equal stacks get the same, and a bigger one never less, unless ICM itself gives it less, as it
    can once first prize is under second.
    """
    keeps_order = bool((np.diff(by_icm) <= 1e-9 * prizes.max()).all())
    pools: list[list[float]] = []
    for _, equals in groupby(zip(chips.tolist(), worth.tolist(), strict=True), itemgetter(0)):
        pools.append([each for _, each in equals])
        while keeps_order and len(pools) > 1 and _mean(pools[-2]) < _mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return within_prizes(np.array([_mean(pool) for pool in pools for _ in pool]), prizes)


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)


def within_prizes(worth: Floats, prizes: Floats) -> Floats:
    """Hold each worth between the lowest prize and the top one, and their sum to the prizes."""
    least, most = prizes.min(), prizes.max()
    worth = worth.clip(least, most)
    excess = float(worth.sum() - prizes.sum())
    room = worth - least if excess > 0 else most - worth
    held: Floats = worth - excess * room / (float(room.sum()) or 1)
    return held
