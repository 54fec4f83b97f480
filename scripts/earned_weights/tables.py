"""Random final tables, ordinary and extreme. Stacks are in big blinds."""

import numpy as np

from icm_core.arrays import Floats
from icm_core.equity.earned.network import DEEPEST
from icm_core.table import Blinds


def random_blinds(players: int, random: np.random.Generator) -> Blinds:
    small = 0.5 if random.random() < 0.8 else random.uniform(0.3, 1)
    antes = [(0, 0), (random.uniform(0.05, 0.25), 0), (0, random.choice([0.5, 1, 1, 1]))]
    return Blinds(small, 1, *antes[random.choice(3, p=[0.7, 0.15, 0.15])])


def random_stacks(players: int, random: np.random.Generator) -> Floats:
    shares = random.dirichlet(np.full(players, _log_uniform(0.7, 12, random)))
    if random.random() < 0.2:  # A huge lead.
        shares[0] = shares[1:].sum() * _log_uniform(0.7, 20, random)
    if random.random() < 0.1:  # Stacks that are all but equal.
        alike = random.integers(2, players + 1)
        shares[-alike:] = shares[-1] * random.uniform(0.99, 1.01, alike)
    depth = DEEPEST if random.random() < 0.4 else DEEPEST * random.beta(1.2, 1.3) + 0.1
    stacks = shares / shares.mean() * depth
    if random.random() < 0.2:  # Stacks of about a blind, or less.
        short = random.choice([1, 1, 1, 2])
        stacks[-short:] = random.uniform(0.02, 1.5, short)
    return random.permutation(stacks / max(stacks.mean() / DEEPEST, 1))


def short_stacks(players: int, random: np.random.Generator) -> Floats:
    """Return a table at which the blinds matter most."""
    stacks = random_stacks(players, random)
    if random.random() < 0.6:
        return stacks * float(_log_uniform(0.6, 9, random) / stacks.mean())
    stacks[random.integers(players, size=2)] = random.uniform(0.02, 3, 2)
    return stacks / float(max(stacks.mean() / DEEPEST, 1))


def random_prizes(players: int, random: np.random.Generator) -> Floats:
    """Return a prize for every place. They sum to 1."""
    paid = random.choice(
        [players, players - 1, int(random.integers(1, players))], p=[0.4, 0.25, 0.35]
    )
    places = np.arange(players)
    prizes = (places + 1.0) ** -random.uniform(0.3, 1.3)
    if random.random() < 0.4:
        prizes = random.uniform(0.45, 0.9) ** places
    prizes = -np.sort(-prizes * random.lognormal(0, random.uniform(0, 0.25), players))
    if random.random() < 0.17:  # A satellite, which may have some money for the next place.
        paid = random.integers(2, players)
        prizes = (places < paid) + (places == paid) * random.random()
        paid += random.random() < 0.3
    prizes[paid:] = 0
    if paid < players and random.random() < 0.2:  # A save for the bubble.
        prizes[paid] = random.uniform(0.05, 1 if paid > 1 else 0.5) * prizes[paid - 1]
        prizes[0] -= prizes[paid]
    if random.random() < 0.2:  # Money left to play for.
        prizes[0] -= random.beta(1, 1.6) * (prizes[0] - prizes[-1])
    shares: Floats = prizes / prizes.sum()
    return shares


def _log_uniform(least: float, most: float, random: np.random.Generator) -> float:
    return float(least * (most / least) ** random.random())
