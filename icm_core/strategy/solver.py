"""The equilibrium of a hand of all-in or fold, for a batch of tables. docs/play.md explains it.

Ranges and their gains have the axes [hand, turn, table].
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from icm_core.arrays import Floats, Singles
from icm_core.strategy.hands import Odds
from icm_core.strategy.matchups import Matchups, mixed
from icm_core.strategy.tree import Tree

# Every hand takes each action this rarely at least, so that every turn has a range to face.
TREMBLE = np.float32(1e-5)


class Prospects(NamedTuple):
    gains: Singles  # Of going all-in over folding.
    chances: list[Singles]  # For each of the tree's showdowns, by [outcome, ending, table].


class Game:
    """`worth` has, for each of the tree's showdowns, the axes [outcome, ending, table, seat]."""

    def __init__(
        self, tree: Tree, odds: Odds, worth: Sequence[Floats], *, bunching: bool = True
    ) -> None:
        self.tree, self.odds, self._bunching = tree, odds, bunching
        self.shape = (len(odds.dealt), len(tree.turns), worth[0].shape[2])
        # Only differences count, and single precision keeps more of them about zero.
        relative = [(values - worth[0][0, 0]).astype(np.float32) for values in worth]
        self._worth = [np.ascontiguousarray(values.transpose(0, 3, 1, 2)) for values in relative]
        self._own_worth = [
            [values[:, seats, np.arange(len(seats))] for seats in group.seats]
            for group, values in zip(tree.showdowns, self._worth, strict=True)
        ]
        self._behind = np.hstack([tree.calls_behind, tree.folds_behind])
        self._seat_folds = np.hstack(
            [tree.folds.T * (tree.seats == seat)[:, None] for seat in range(tree.players)]
        )

    def solve(self, rounds: int, least: Singles, most: Singles) -> Singles:
        """Predictive regret matching. `least` and `most` bound the ranges by [turn, table]."""
        least, most = (bound.clip(TREMBLE, 1 - TREMBLE) for bound in (least, most))
        ranges = np.full(self.shape, 0.3, np.float32).clip(least, most)
        for_all_in, for_folding, average = np.zeros((3, *self.shape), np.float32)
        for number in range(1, rounds + 1):
            gains = self.prospects(ranges).gains
            folding = -ranges * gains
            all_in = gains + folding
            for_all_in = np.maximum(for_all_in + all_in, 0)
            for_folding = np.maximum(for_folding + folding, 0)
            # The prediction is that the next round's regrets will be like these.
            all_in = np.maximum(for_all_in + all_in, 0)
            folding = np.maximum(for_folding + folding, 1e-20)
            ranges = np.minimum(np.maximum(all_in / (all_in + folding), least), most)
            average += (ranges - average) * (6 * number / ((number + 1) * (2 * number + 1)))
        return average  # Of the rounds, each weighted by its number squared.

    def prospects(self, ranges: Singles) -> Prospects:
        tree, matchups = self.tree, Matchups(self.odds, ranges, self._likelihood(ranges))
        steps = np.log(np.concatenate([matchups.all_in, 1 - matchups.all_in], axis=1))
        reach = np.exp(_by_row(self._behind, steps))  # Of each stake, once its hand is all-in.
        first_in = np.exp(tree.first_folds @ np.log(1 - matchups.held.sum(axis=0)))

        chances, stake, ending = [], 0, 0
        for group, own_worth in zip(tree.showdowns, self._own_worth, strict=True):
            size = len(group.all_in)
            for hand, worth in enumerate(own_worth):
                share, outcomes = reach[:, stake : stake + size], matchups.outcomes(group, hand)
                if not hand:
                    weights = share * matchups.held[:, group.turns[0]]
                    chances.append(_totals(weights, outcomes) * first_in[ending : ending + size])
                share *= _expected(worth, outcomes)
                stake += size
            ending += size
        return Prospects(_by_row(tree.stakes, reach) - self._worth_of_folding(chances), chances)

    def _likelihood(self, ranges: Singles) -> Singles | None:
        """Bunching: those who fold hold low cards, which leaves high ones for those behind."""
        if not self._bunching:
            return None
        folds = np.log(mixed(self.odds.meets, 1 - ranges))
        return np.exp(_by_row(self.tree.folds_before, folds - folds.max(axis=0)))

    def _worth_of_folding(self, chances: list[Singles]) -> Singles:
        """Return the worth of folding, as one figure for all hands, since they hardly differ."""
        pairs = zip(chances, self._worth, strict=True)
        worth = np.concatenate([np.einsum("oet,oset->set", *pair) for pair in pairs], axis=1)
        reach = self.tree.folds.T @ np.concatenate([chance.sum(axis=0) for chance in chances])
        folding: Singles = self._seat_folds @ worth.reshape(-1, self.shape[2]) / (reach + 1e-37)
        return folding


def _expected(worth: Singles, outcomes: list[Singles]) -> Singles:
    """Return the expected worth. The last outcome has whatever chance the others leave."""
    total: Singles = worth[-1]
    for value, chance in zip(worth[:-1] - worth[-1], outcomes, strict=True):
        total = total + value * chance
    return total


def _totals(weights: Singles, outcomes: list[Singles]) -> Singles:
    totals = [np.einsum("het,het->et", weights, chance) for chance in outcomes]
    return np.array([*totals, weights.sum(axis=0) - sum(totals)])


def _by_row(matrix: Singles, array: Singles) -> Singles:
    """Multiply along the middle axis. For one table, that is one product and not 169."""
    return (array[..., 0] @ matrix.T)[..., None] if array.shape[2] == 1 else matrix @ array
