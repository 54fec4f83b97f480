"""Many tournaments, played side by side, a hand at a time. Chips are counted in big blinds.

A seat's worth is its estimate now, plus all that the hands to come find the estimate to miss.
That holds however good the estimate is. A better one only makes the sum steadier.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from icm_core.arrays import Floats, Indices
from icm_core.equity.earned import network
from icm_core.equity.earned.network import DEEPEST, FEWEST_PLAYERS, Weights
from icm_core.equity.icm import equities_of_final_tables
from icm_core.strategy import hand_batch
from icm_core.table import Blinds

_MOST_HANDS = 150  # With any one number of players left. Then the estimate stands.
_RARE = 0.003  # Of the results that are rarer than this, only a sample is valued.


class Tables(NamedTuple):
    """Tournaments with the same number of players left, by [table, seat] in acting order."""

    numbers: Indices  # Has no axis for the seat.
    players: Indices
    stacks: Floats
    prizes: Floats  # By [table, place].

    def only(self, rows: Indices) -> Self:
        return type(self)(
            self.numbers[rows], self.players[rows], self.stacks[rows], self.prizes[rows]
        )

    def next_hand(self, left: int) -> Self:
        """Move the button at the tables that now have `left` players, and drop the rest."""
        tables = self.only(np.flatnonzero(np.count_nonzero(self.stacks, axis=1) == left))
        players, stacks = np.roll(tables.players, -1, axis=1), np.roll(tables.stacks, -1, axis=1)
        players, stacks = (
            players[stacks > 0].reshape(-1, left),
            stacks[stacks > 0].reshape(-1, left),
        )
        too_deep = np.maximum(stacks.mean(axis=1, keepdims=True) / DEEPEST, 1)
        return type(self)(tables.numbers, players, stacks / too_deep, tables.prizes[:, :left])


class Outlook(NamedTuple):
    """What one hand may do to some tables. It is all that is needed to check an estimate."""

    stacks: Floats
    prizes: Floats
    icm: Floats
    drift: Floats  # What the hand is expected to do to each seat's ICM.
    tables: Indices  # From here on, there is a row for each result that is valued.
    chances: Floats
    stacks_after: Floats
    icm_after: Floats


class PlayedHand(NamedTuple):
    tables: Tables  # As they were before it.
    outlook: Outlook
    rows: Indices  # Of each table in the outlook, since tables that are alike share a solve.


def play(
    start: Tables,
    blinds: Blinds,
    random: "np.random.Generator",
    *,
    until: int = 2,
    stragglers: float = 0,
) -> Iterator[PlayedHand]:
    """Play `until` so few players are left. Each tournament's hands come in their order.

    Before each knockout, the slowest tournaments are dropped, up to that share of `stragglers`.
    """
    size = start.stacks.shape[1]
    waiting: dict[int, list[Tables]] = defaultdict(list, {size: [start]})
    for left in range(size, until, -1):
        tables = Tables(
            *map(np.concatenate, zip(*waiting[left] or [start.next_hand(left)], strict=True))
        )
        tables = tables.only(np.flatnonzero(np.ptp(tables.prizes, axis=1)))
        for _ in range(_MOST_HANDS):
            if len(tables.numbers) <= stragglers * len(start.numbers):
                break
            after = tables._replace(stacks=np.empty_like(tables.stacks))
            for alike, rows in _batches(tables):
                hand, after.stacks[alike] = _play_hand(tables.only(alike), rows, blinds, random)
                yield hand
            for fewer in range(until + 1, left):
                waiting[fewer].append(after.next_hand(fewer))
            tables = after.next_hand(left)


def estimate_errors(outlook: Outlook, blinds: Blinds, weights: Weights) -> Floats:
    """Return how much more each seat is expected to be worth after the hand than before it."""
    if not weights["out"].any():
        return outlook.drift
    before = network.gains(weights, outlook.stacks, outlook.prizes, outlook.icm, blinds)
    after = np.zeros(outlook.stacks_after.shape)
    count, size = len(after), outlook.stacks.shape[1]
    seats = np.broadcast_to(np.arange(size), after.shape)
    results = Tables(np.arange(count), seats, outlook.stacks_after, outlook.prizes[outlook.tables])
    lefts = np.unique(np.count_nonzero(outlook.stacks_after, axis=1))
    for left in lefts[lefts >= FEWEST_PLAYERS].tolist():
        numbers, players, stacks, prizes = results.next_hand(left)
        cells = numbers[:, None], players
        after[cells] = network.gains(weights, stacks, prizes, outlook.icm_after[cells], blinds)
    missed = outlook.drift.copy()
    np.add.at(missed, outlook.tables, outlook.chances[:, None] * (after - before[outlook.tables]))
    return missed


def _batches(tables: Tables) -> Iterator[tuple[Indices, Indices]]:
    """Yield some of the tables, and a number for each that it shares with those like it."""
    kinds = np.unique(np.hstack([tables.stacks, tables.prizes]), axis=0, return_inverse=True)[1]
    batches, rows = np.divmod(kinds.ravel(), hand_batch.tables_at_once(tables.stacks.shape[1]))
    for batch in range(batches.max() + 1):
        alike = np.flatnonzero(batches == batch)
        yield alike, rows[alike]


def _play_hand(
    tables: Tables, rows: Indices, blinds: Blinds, random: "np.random.Generator"
) -> tuple[PlayedHand, Floats]:
    """Return the hand, and the stacks after it."""
    _, _, stacks, prizes = tables.only(np.unique(rows, return_index=True)[1])
    chances, stacks_after, icm_after = hand_batch.results(stacks, prizes, blinds)
    icm = equities_of_final_tables(stacks, prizes)
    drift = np.einsum("rt,rts->ts", chances, icm_after) - icm
    rare = _RARE / np.bincount(rows)  # The noise of one sample must not count many times.
    valued = np.nonzero(chances > rare * random.random(chances.shape))
    standing_for = np.maximum(chances, rare)[valued]
    outlook = Outlook(
        stacks, prizes, icm, drift, valued[1], standing_for, stacks_after[valued], icm_after[valued]
    )
    results = (chances.cumsum(axis=0)[:-1, rows] < random.random(len(rows))).sum(axis=0)
    return PlayedHand(tables, outlook, rows), stacks_after[results, rows]
