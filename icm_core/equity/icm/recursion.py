"""Equities at a final table, by recursion over the set of players already placed."""

from functools import cache, lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from icm_core.arrays import Floats, Indices


class _Level(NamedTuple):
    """Every set of one size. Each is reached by adding one of its `members` to a `parent`."""

    sets: slice
    members: Indices  # [member, set]
    parents: Indices  # [member, set]
    parents_by_player: Indices  # [set, player], past the last set for a player who is not in it


class _Lattice(NamedTuple):
    """Every set of placed players that leaves a prize to be won, smallest sets first."""

    unplaced: Floats  # [set, player], 1 where the player is still to be placed
    sizes: Indices
    levels: list[_Level]


def equities(shares: Floats, prizes: Floats) -> Floats:
    """Return the equities for positive `shares`, given the prizes that are paid."""
    unplaced, sizes, levels = _lattice(len(shares), len(prizes))
    # rate[set] × share[player] is the chance that the set takes the top places and the player
    # the next. Adding up the chips left, not subtracting those gone, keeps tiny stacks exact.
    rate = np.zeros(len(sizes) + 1)
    np.divide(1, unplaced.dot(shares), out=rate[:-1])
    for level in levels:
        sets = rate[level.sets]
        sets *= rate.take(level.parents_by_player).dot(shares)
    result: Floats = shares * (rate[:-1] * prizes.take(sizes)).dot(unplaced)
    return result


def batch_equities(shares: Floats, prizes: Floats) -> Floats:
    """Do the same for [player, table], with `prizes` by [place, table] or by [place, 1].

    It takes more steps, but only half the arithmetic.
    """
    unplaced, _, levels = _lattice(len(shares), len(shares))
    rate = 1 / (unplaced @ shares)
    per_share = prizes[0] * rate[0]
    for prize, (sets, members, parents, _) in zip(prizes[1:], levels, strict=True):
        rate[sets] *= np.einsum("mst,mst->st", rate.take(parents, 0), shares.take(members, 0))
        per_share = per_share + prize * (unplaced[sets].T @ rate[sets])
    result: Floats = shares * per_share
    return result


@cache
def work(players: int, paid: int) -> int:
    """Return the size of the arrays that `equities` goes through."""
    return players * sum(comb(players, size) for size in range(paid))


@lru_cache(maxsize=64)
def _lattice(players: int, paid: int) -> _Lattice:
    bits = [1 << player for player in range(players)]
    masks = np.array([sum(each) for size in range(paid) for each in combinations(bits, size)])
    ascending = np.argsort(masks)
    placed = masks[:, None] >> np.arange(players) & 1
    sizes = placed.sum(axis=1)
    levels = []
    for size in range(1, paid):
        sets = slice(*np.searchsorted(sizes, [size, size + 1]).tolist())
        members = np.nonzero(placed[sets])[1].reshape(-1, size).T.copy()
        parents = ascending[masks.searchsorted(masks[sets] ^ (1 << members), sorter=ascending)]
        by_player = np.full(placed[sets].shape, len(masks))
        np.put_along_axis(by_player, members.T, parents.T, axis=1)
        levels.append(_Level(sets, members, parents, by_player))
    return _Lattice(1.0 - placed, sizes, levels)
