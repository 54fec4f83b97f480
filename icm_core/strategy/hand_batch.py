"""One hand at many tables at once, solved roughly, with at most one caller."""

from functools import cache
from typing import NamedTuple

import numpy as np

from icm_core.arrays import Floats, Indices, Singles
from icm_core.strategy.hands import grouped_odds
from icm_core.strategy.pots import Hand, rankings_of
from icm_core.strategy.solver import Game
from icm_core.strategy.tree import Tree
from icm_core.table import Blinds

_ROUNDS = 24
_MOST_ALL_IN = 2
_CELLS = 1500  # Turns times tables, for arrays that stay in the processor's cache.


class Results(NamedTuple):
    """Every way that the hand can end, by [result, table, seat]."""

    chances: Floats  # Has no axis for the seat.
    stacks: Floats
    icm: Floats


def tables_at_once(players: int) -> int:
    return _CELLS // len(_tree(players).turns) + 32


def results(stacks: Floats, prizes: Floats, blinds: Blinds) -> Results:
    """`stacks` is by [table, seat], in acting order, and `prizes` by [table, place]."""
    hand, tree = Hand(stacks, blinds), _tree(stacks.shape[1])
    after = [hand.outcomes(group, rankings_of(group)) for group in tree.showdowns]
    worth = [hand.icm(outcomes, prizes) for outcomes in after]
    game = Game(tree, grouped_odds(), worth, bunching=False)
    chances = game.prospects(game.solve(_ROUNDS, *_bounds(tree, hand))).chances
    chance, *rest = (
        np.concatenate([part.reshape(-1, *part.shape[2:]) for part in parts], dtype=np.float64)
        for parts in (chances, after, worth)
    )
    chance = chance.clip(0)
    ends = Results(chance / chance.sum(axis=0), *rest)

    in_anyway = hand.is_all_in.copy()
    in_anyway[:, -1] = True  # The big blind has nothing more to call.
    for table in np.flatnonzero(in_anyway.sum(axis=1) > _MOST_ALL_IN):
        seats = np.flatnonzero(in_anyway[table])
        crowded = _left_to_the_cards(Hand(stacks[[table]], blinds), seats, prizes[table])
        ends.chances[:, table] = 0
        for whole, part in zip(ends, crowded, strict=True):
            whole[: len(part), [table]] = part
    return ends


def _left_to_the_cards(hand: Hand, seats: Indices, prizes: Floats) -> Results:
    """Return the results when the blinds alone put too many all-in. Each order is as likely."""
    rotations = np.array([np.roll(seats, step) for step in range(len(seats))])
    after = hand.after(np.concatenate([rotations, rotations[:, ::-1]]))
    return Results(np.full((len(after), 1), 1 / len(after)), after, hand.icm(after, prizes))


@cache
def _tree(players: int) -> Tree:
    return Tree(players, _MOST_ALL_IN, lambda turn: turn == (players - 1, ()))


def _bounds(tree: Tree, hand: Hand) -> tuple[Singles, Singles]:
    """Return who must and who may go all-in, leaving room for those all-in by posting."""
    posted_all = hand.is_all_in.T
    waiting = posted_all[::-1].cumsum(axis=0)[::-1]
    already_in = np.array([len(turn.all_in) for turn in tree.turns])[:, None]
    must = posted_all[tree.seats] | tree.forced[:, None]
    may = must | (already_in + waiting[tree.seats] < _MOST_ALL_IN)
    return must.astype(np.float32), may.astype(np.float32)
