"""A small network that says how far each seat's worth is from its ICM, with the button known.

Arrays are by [table, seat]. Seats are in acting order, so the last two post the blinds.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from icm_core.arrays import Floats, Singles
from icm_core.table import Blinds

FEWEST_PLAYERS = 3
MOST_PLAYERS = 9
DEEPEST = 20  # In big blinds, on average. Deeper stacks would do more than shove or fold.
WEIGHTS = Path(__file__).with_name("weights.npz")
LAYERS = 4

_ROWS = 600  # Seats times tables, for arrays that stay in the processor's cache.

Weights = Mapping[str, Singles]


class Features(NamedTuple):
    seats: Singles  # By [seat, table, feature].
    tables: Singles  # By [table, feature].


@cache
def trained() -> Weights:
    with np.load(WEIGHTS) as stored:
        return dict(stored)


def level(chips: float, players: int, blinds: Blinds | None) -> Blinds:
    """Return the blinds that are played: those given, raised if the stacks are too deep."""
    least = chips / players / DEEPEST
    blinds = blinds or Blinds(least / 2, least)
    return _scaled(blinds, max(least / blinds.big, 1))


def in_big_blinds(blinds: Blinds) -> Blinds:
    return _scaled(blinds, 1 / blinds.big)


def gains(weights: Weights, stacks: Floats, prizes: Floats, icm: Floats, blinds: Blinds) -> Floats:
    """Return each seat's worth less its `icm`. Stacks and blinds are counted in big blinds."""
    seats, tables = features(stacks, prizes, icm, blinds)
    step = _ROWS // len(seats)
    batches = (slice(start, start + step) for start in range(0, len(tables), step))
    shares = [forward(weights, Features(seats[:, batch], tables[batch])) for batch in batches]
    result: Floats = (np.ptp(prizes, axis=1) * np.hstack(shares)).T
    return result


def forward(weights: Weights, features: Features) -> Singles:
    """Return the gains by [seat, table], as shares of the top prize less the lowest.

    Every seat passes through the same layers. Each layer also reads the whole table, and the
    first ones read the neighbours. Only operators are used, so training can use its own arrays.
    """
    seats, tables = features
    players, count, _ = seats.shape
    order = np.arange(players)
    for layer in range(LAYERS):
        rows = seats.reshape(players * count, -1)
        outputs, *from_neighbours = (
            (rows @ part).reshape(players, count, -1) for part in weights[f"seats{layer}"]
        )
        for neighbour, step in zip(from_neighbours, (1, players - 1), strict=False):
            outputs += neighbour[order - step]
        outputs += tables @ weights[f"tables{layer}"] + weights[f"bias{layer}"]
        outputs *= outputs > 0
        if layer:
            outputs += seats
        seats, tables = outputs, outputs.sum(axis=0) / players
    result: Singles = (seats - tables) @ weights["out"]  # About the mean, so they sum to zero.
    return result


def features(stacks: Floats, prizes: Floats, icm: Floats, blinds: Blinds) -> Features:
    count, players = stacks.shape
    lowest, spread = prizes.min(axis=1), np.ptp(prizes, axis=1)
    spread[spread == 0] = np.inf  # Equal prizes leave nothing to gain.
    chips, ladder, worth = (
        np.ascontiguousarray(by_seat, np.float32)
        for by_seat in (stacks.T, (prizes.T - lowest) / spread, (icm.T - lowest) / spread)
    )
    chips = chips + np.float32(1e-3)  # Any smaller stack plays alike.
    ranked, total = np.sort(chips, axis=0), chips.sum(axis=0)
    share, smaller = chips / total, np.minimum(chips, chips[:, None])
    biggest_rival = np.where(chips == ranked[-1], ranked[-2], ranked[-1])
    smallest_rival = np.where(chips == ranked[0], ranked[1], ranked[0])
    orbit = 1 + blinds.small + blinds.big_blind_ante + players * blinds.ante
    by_stack = [
        2 * share,
        np.sqrt(share * players),
        np.log1p(chips) / 2,
        np.minimum(chips, 1),
        np.exp(-chips / (2 * orbit)),
        2 * worth,
        4 * (worth - worth.mean(axis=0)),
        4 * worth * (1 - worth),
        2 * chips / (chips + biggest_rival),
        2 * chips / (chips + smallest_rival),
        smaller.mean(axis=0) / chips,  # How much of this stack the others can take.
        (smaller / chips[:, None]).mean(axis=0),  # How much of theirs it can take.
        (chips > chips[:, None]).mean(axis=0, dtype=np.float32),
        *_shortness(chips, blinds, orbit),
    ]
    positions = _positions(players)
    seats = np.empty((players, count, len(by_stack) + positions.shape[1]), np.float32)
    seats[..., : len(by_stack)] = np.transpose(by_stack, (1, 2, 0))
    seats[..., len(by_stack) :] = positions[:, None]

    unpaid = np.zeros((MOST_PLAYERS - players, count), np.float32)
    by_stacks = [
        np.log1p(total / players) / 2,
        total / players / DEEPEST,
        *(2 * ranked[-2:] / total),
        *np.sqrt(ranked[:2] * players / total),
        *np.exp(-ranked[:2] / (2 * orbit)),
    ]
    fixed = [blinds.small, blinds.ante * players, blinds.big_blind_ante]
    sizes = [size < players for size in range(FEWEST_PLAYERS, MOST_PLAYERS)]
    jumps = 2 * np.diff(ladder[::-1], axis=0)  # The next pay jump first.
    by_setting = np.array([*(min(size, 2) for size in fixed), *sizes])[:, None].repeat(count, 1)
    tables = np.concatenate(
        [by_stacks, ladder, unpaid, jumps, unpaid, by_setting], dtype=np.float32
    )
    return Features(seats, tables.T)


def _shortness(chips: Singles, blinds: Blinds, orbit: float) -> list[Singles]:
    """Who is all-in by posting, and who would be blinded out first if everyone folded."""
    players = len(chips)
    due = np.full((players, 1), blinds.ante, np.float32)
    due[-2:, 0] += blinds.small, 1 + blinds.big_blind_ante
    behind = chips - due
    hands_left = np.floor(chips / orbit) * players + np.arange(players, dtype=np.float32)[:, None]
    return [
        (behind <= 0).astype(np.float32),
        behind.clip(-1, 2) / 2,
        np.minimum(np.log(chips), 0).astype(np.float32) / np.float32(3),
        2 * np.exp(-hands_left / (2 * players)),
        2 * np.exp((hands_left.min(axis=0) - hands_left) / players),
    ]


@cache
def _positions(players: int) -> Singles:
    seat = np.arange(players)
    landmarks = [seat == players - behind for behind in (1, 2, 3)]
    return np.array([*landmarks, seat == 0, seat / players], np.float32).T


def _scaled(blinds: Blinds, factor: float) -> Blinds:
    return Blinds(*(size * factor for size in vars(blinds).values()))
