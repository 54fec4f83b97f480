"""Blinds, side pots and knockouts, for a batch of tables. Seats are in acting order.

Arrays end with the axes [table, seat].
"""

import numpy as np

from icm_core.arrays import Floats, Indices, Numbers
from icm_core.equity.icm import equities_of_final_tables
from icm_core.strategy.tree import MOST_COMPARED, Showdowns
from icm_core.table import Blinds

_VANISHING = 1e-20
_LATTICE_CELLS = 1 << 15  # ICM is quickest on batches that stay in the processor's cache.


class Hand:
    """Stacks once the blinds are posted. A short big blind pays the blind before its ante."""

    def __init__(self, stacks: Floats, blinds: Blinds) -> None:
        self.stacks = stacks
        due = np.full(stacks.shape[1], blinds.ante, np.float64)
        due[-2:] += blinds.small, blinds.big
        self.posted = np.minimum(stacks, due)
        self.dead = np.zeros_like(stacks)
        self.dead[:, -1] = np.minimum(blinds.big_blind_ante, (stacks - self.posted)[:, -1])
        self.at_stake = stacks - self.dead
        self.is_all_in = self.posted >= self.at_stake

    def after(self, rankings: Indices) -> Floats:
        """Return the stacks after each row of `rankings`, which lists the all-in, best first."""
        places = np.eye(self.stacks.shape[1])[rankings.T][:, :, None]
        bets = np.where(places.any(axis=0), self.at_stake, self.posted)
        caps = self.at_stake.T[rankings.T][..., None]
        stacks: Floats = self.at_stake - np.minimum(bets, caps.max(axis=0))
        taken = np.zeros_like(caps[0])
        for place, cap in zip(places, caps, strict=True):
            within_reach = (np.minimum(bets, cap) + self.dead).sum(axis=-1, keepdims=True)
            stacks += place * np.maximum(within_reach - taken, 0)
            taken = np.maximum(taken, within_reach)
        return stacks

    def outcomes(self, group: Showdowns, rankings: Indices) -> Floats:
        """Return the stacks by [outcome, ending]: each strict order, and a tie of two hands."""
        stacks = self.after(rankings).reshape(len(group.orders), -1, *self.stacks.shape)
        if len(group.seats) == 2:
            return np.concatenate([stacks, stacks.mean(axis=0, keepdims=True)])
        return stacks

    def icm(self, stacks: Floats, prizes: Numbers) -> Floats:
        """Of two who bust in this hand, the one who began with more places higher."""
        bigger = (self.stacks[:, None] > self.stacks[..., None]).sum(axis=-1)
        floor = self.stacks.sum(axis=-1, keepdims=True) * _VANISHING ** (1 + bigger)
        tables = np.maximum(stacks, floor).reshape(-1, stacks.shape[-1])
        ladders = np.broadcast_to(prizes, stacks.shape).reshape(tables.shape)
        step = _LATTICE_CELLS >> stacks.shape[-1]
        batches = (slice(start, start + step) for start in range(0, len(tables), step))
        worth = [equities_of_final_tables(tables[batch], ladders[batch]) for batch in batches]
        return np.concatenate(worth).reshape(stacks.shape)

    def knockouts(self, rankings: Indices, heads: Floats) -> Floats:
        """Return the bounties won. Each goes to the best hand that covers its owner."""
        busted = self.after(rankings) == 0
        won = np.zeros(busted.shape)
        for row, table, loser in np.argwhere(busted).tolist():
            covers = self.at_stake[table, rankings[row]] >= self.at_stake[table, loser]
            won[row, table, rankings[row, covers.argmax()]] += heads[loser]
        return won


def rankings_of(group: Showdowns, *, uncompared_win: bool = False) -> Indices:
    """List who is all-in, best first, by order and then ending. Short rows repeat their last."""
    rows = []
    for order in group.orders:
        for all_in in group.all_in:
            compared, others = [all_in[hand] for hand in order], list(all_in[MOST_COMPARED:])
            rows.append(others + compared if uncompared_win else compared + others)
    width = max(map(len, rows))
    return np.array([row + row[-1:] * (width - len(row)) for row in rows])
