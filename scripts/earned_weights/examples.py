"""Play whole tournaments, and label every table on the way with what it went on to earn."""

from typing import NamedTuple

import numpy as np

from icm_core.arrays import Indices, Singles
from icm_core.equity.earned import network
from icm_core.equity.earned.network import Features, Weights
from icm_core.strategy.tournaments import Outlook, PlayedHand, Tables, estimate_errors, play
from icm_core.table import Blinds
from scripts.earned_weights.tables import random_blinds, random_prizes, random_stacks, short_stacks

# Tournaments in a batch, by the players who start.
BATCH = {3: 3000, 4: 3000, 5: 1600, 6: 900, 7: 500, 8: 400, 9: 500}
BATCHES, ORDINARY_BATCHES = 126, 70  # The others start with short stacks.
_EARLY_HANDS = 6


class Batch(NamedTuple):
    """Tournaments that share the shape of their blinds."""

    players: int
    blinds: Blinds
    hands: list[PlayedHand]


class Examples(NamedTuple):
    """Tables of one size."""

    features: Features
    labels: Singles  # By [seat, table], as the network gives them.
    importance: Singles


def played(seed: int) -> Batch:
    random = np.random.default_rng([1, seed])
    players = list(BATCH)[seed % len(BATCH)]
    count, blinds = BATCH[players], random_blinds(players, random)
    stacks = short_stacks if seed >= ORDINARY_BATCHES else random_stacks
    start = Tables(
        np.arange(count),
        np.tile(np.arange(players), (count, 1)),
        np.array([stacks(players, random) for _ in range(count)]),
        np.array([random_prizes(players, random) for _ in range(count)]),
    )
    hands = [hand._replace(outlook=_compact(hand.outlook)) for hand in play(start, blinds, random)]
    return Batch(players, blinds, hands)


def _compact(outlook: Outlook) -> Outlook:
    return outlook._replace(
        stacks_after=outlook.stacks_after.astype(np.float32),
        icm_after=outlook.icm_after.astype(np.float32),
    )


def labelled(batch: Batch, weights: Weights) -> list[Examples]:
    """Label each table with its estimate, plus all that the rest of its tournament finds missed.

    The labels average the truth whatever the `weights`. Better weights make them less noisy.
    """
    to_come = np.zeros((BATCH[batch.players], batch.players))
    examples = []
    for (tables, outlook, rows), kept in zip(batch.hands[::-1], _kept(batch)[::-1], strict=True):
        to_come[tables.numbers[:, None], tables.players] += estimate_errors(
            outlook, batch.blinds, weights
        )[rows]
        if not len(kept):
            continue
        tables, icm = tables.only(kept), outlook.icm[rows[kept]]
        features = network.features(tables.stacks, tables.prizes, icm, batch.blinds)
        spread = np.ptp(tables.prizes, axis=1)
        missed = to_come[tables.numbers[:, None], tables.players]
        labels = network.forward(weights, features) + missed.T / spread
        importance = spread / tables.prizes.sum(axis=1)  # An error counts as a share of the prizes.
        examples.append(Examples(features, *(a.astype(np.float32) for a in (labels, importance))))
    return examples


def _kept(batch: Batch) -> list[Indices]:
    """Thin out long tournaments, whose tables would drown the others, and upside-down ladders."""
    random, kept = np.random.default_rng(0), []
    hands = np.zeros((BATCH[batch.players], batch.players + 1))  # By tournament and players left.
    for numbers, _, _, prizes in (hand.tables for hand in batch.hands):
        hands[numbers, prizes.shape[1]] += 1
        is_upside_down = prizes[:, 0] < prizes[:, 1]
        chance = np.minimum(_EARLY_HANDS / hands[numbers, prizes.shape[1]], 1)
        kept.append(np.flatnonzero(random.random(len(numbers)) < chance / (1 + 3 * is_upside_down)))
    return kept


def by_size(examples: list[Examples]) -> dict[int, Examples]:
    joined = {}
    for players in BATCH:
        alike = [each for each in examples if len(each.labels) == players]
        features = Features(
            np.concatenate([each.features.seats for each in alike], axis=1),
            np.concatenate([each.features.tables for each in alike]),
        )
        labels = np.concatenate([each.labels for each in alike], axis=1)
        joined[players] = Examples(features, labels, np.concatenate([e.importance for e in alike]))
    return joined
