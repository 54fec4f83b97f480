"""Exact Malmuth-Harville equities from plain numbers. docs/engine.md explains the method."""

import math

import numpy as np

from icm_core.arrays import Floats, Numbers
from icm_core.equity.icm import race, real_race, recursion, short_race
from icm_core.errors import InputError

MAX_PLAYERS = 1_000_000
MAX_FINISH_PLAYERS = 100
MAX_SPREAD = 1e30

# Each method is the quickest up to this many players. The recursion gains more from a batch.
_RECURSION_PLAYERS = 60  # A set of them must fit in an integer.
_RECURSION_WORK = 12_000  # Players times sets.
_BATCHED_RECURSION_PLAYERS = 12
_REAL_RACE_PLAYERS = 15
_SHORT_RACE_PLAYERS = 250
_SHORT_RACE_WORK = 10_000  # Players times places paid.


def equities(stacks: Numbers, payouts: Numbers) -> list[float]:
    """Return each stack's expected prize, unrounded. `payouts` runs from first place down.

    Prizes past the number of players are ignored. Empty stacks share the lowest places.

    >>> [round(equity, 2) for equity in equities([5000, 3000, 2000], [500, 300, 200])]
    [383.93, 327.5, 288.57]
    """
    chips = _checked_stacks(stacks, MAX_PLAYERS)
    result: list[float] = _equities(chips, _checked_prizes(payouts, len(chips))).tolist()
    return result


def finish_chances(stacks: Numbers) -> list[list[float]]:
    """Return each stack's chance of each place, first place first, for up to 100 players.

    >>> finish_chances([3000, 1000])
    [[0.75, 0.25], [0.25, 0.75]]
    """
    chips = _checked_stacks(stacks, MAX_FINISH_PLAYERS)
    # The chance of a place is the equity in a tournament that pays 1 for that place alone.
    by_place = [_equities(chips, prizes) for prizes in np.eye(len(chips))]
    result: list[list[float]] = np.transpose(by_place).clip(0, 1).tolist()
    return result


def equities_of_tables(tables: Floats, payouts: Numbers) -> Floats:
    """Return the equities for each row of `tables`, all playing for the same prizes."""
    players = tables.shape[1]
    prizes = _checked_prizes(payouts, players)
    if players > _BATCHED_RECURSION_PLAYERS:
        return np.array([_equities(chips, prizes) for chips in tables])
    return equities_of_final_tables(tables, prizes[None])


def equities_of_final_tables(tables: Floats, prizes: Floats) -> Floats:
    """`prizes` has a prize for every place, in one row for each table or in one row for all."""
    # A vanishing stack finishes last just as an empty one does, and keeps the batch square.
    shares = np.maximum(tables / tables.sum(axis=1, keepdims=True), 1e-200)
    return recursion.batch_equities(np.ascontiguousarray(shares.T), prizes.T).T


def _equities(chips: Floats, prizes: Floats) -> Floats:
    alive = np.count_nonzero(chips)
    if alive < len(chips):
        result = np.full(len(chips), prizes[alive:].mean())
        result[chips > 0] = _equities(chips[chips > 0], prizes[:alive])
        return result
    shares = chips / np.add.reduce(chips)
    places = prizes.nonzero()[0]
    paid = int(places[-1]) + 1 if len(places) else 1
    if alive <= _RECURSION_PLAYERS and recursion.work(alive, paid) <= _RECURSION_WORK:
        return recursion.equities(shares, prizes[:paid])
    if alive <= _REAL_RACE_PLAYERS:
        return real_race.equities(shares, prizes[:paid])
    if alive <= _SHORT_RACE_PLAYERS and alive * paid <= _SHORT_RACE_WORK:
        return short_race.equities(shares, prizes[:paid])
    return race.equities(shares, prizes)


def _checked_stacks(stacks: Numbers, limit: int) -> Floats:
    if len(stacks) > limit:
        raise InputError(f"The limit is {limit:,} players.")
    chips, smallest, biggest = _amounts(stacks, "stack")
    if not biggest:
        raise InputError("Nobody has any chips.")
    if (smallest or chips[chips > 0].min()) < biggest / MAX_SPREAD:
        raise InputError(f"One stack is over {MAX_SPREAD:g} times another.")
    scaled: Floats = np.ldexp(chips, -math.frexp(biggest)[1])  # Exact, and the sum cannot overflow.
    return scaled


def _checked_prizes(payouts: Numbers, players: int) -> Floats:
    paid = _amounts(payouts, "prize")[0][:players]
    prizes = np.zeros(players)
    prizes[: len(paid)] = paid
    return prizes


def _amounts(numbers: Numbers, noun: str) -> tuple[Floats, float, float]:
    """Return the numbers as an array, with the smallest and the biggest."""
    array = np.asarray(numbers, dtype=np.float64)
    # On a few numbers, argmin takes a fifth of the time of min.
    smallest, biggest = (
        (array.item(array.argmin()), array.item(array.argmax())) if array.size else (0, 0)
    )
    if array.ndim != 1 or not 0 <= smallest <= biggest < math.inf:
        raise InputError(f"Every {noun} must be a finite number, zero or more.")
    return array, smallest, biggest
