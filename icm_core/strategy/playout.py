"""What each stack is worth when the tournament is played out. docs/play.md explains it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from icm_core.arrays import Floats, Indices
from icm_core.equity.earned import FEWEST_PLAYERS, MOST_PLAYERS, mean_gains, network, within_prizes
from icm_core.equity.icm import equities
from icm_core.errors import InputError
from icm_core.strategy.tournaments import Tables, estimate_errors, play
from icm_core.table import Blinds, by_place

__all__ = ["FEWEST_PLAYERS", "MOST_PLAYERS", "PlayOut", "play_out"]


class _Plan(NamedTuple):
    first_batch: int  # Of tournaments. Every size of table divides its own.
    until: int  # So few players are left. The estimate says the rest.
    cost: float  # Of one hand at one table.


_PLANS = {
    3: _Plan(150, 2, 1),
    4: _Plan(160, 2, 2.2),
    5: _Plan(120, 3, 2.7),
    6: _Plan(72, 4, 4),
    7: _Plan(70, 5, 6),
    8: _Plan(40, 6, 9),
    9: _Plan(36, 7, 14),
}
# Work is counted in three-handed solves, so that the figures never depend on the clock.
_WORK = 7000
_OVERHEAD = 30  # Of one hand, however few tables play it.
_STRAGGLERS = 0.1
_AIM = 0.0003  # The margin that is narrow enough, as a share of the prizes.
_LEAST_GROWTH = 1.4  # A smaller batch is not worth its overhead.
_MOST_TOURNAMENTS = 20_000


@dataclass(frozen=True)
class PlayOut:
    worth: tuple[float, ...]
    margins: tuple[float, ...]  # At 95%.
    blinds: Blinds  # Of the first hand.
    tournaments: int


def play_out(
    stacks: Sequence[float] | Floats,
    prizes: Sequence[float],
    blinds: Blinds | None = None,
    button: int | None = None,
) -> PlayOut:
    """Seats run clockwise. With no `button`, it starts in each seat equally often."""
    worth, margins = np.array(equities(stacks, prizes)), np.zeros(len(stacks))
    seats = np.flatnonzero(stacks)
    if not FEWEST_PLAYERS <= (size := len(seats)) <= MOST_PLAYERS:
        message = f"A play-out is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players with chips."
        raise InputError(message, option="stacks")
    chips, paid = np.asarray(stacks, np.float64)[seats], np.array(by_place(prizes, size), float)
    if not paid.any():
        raise InputError("The prizes are all zero.", option="payouts")
    buttons = np.arange(size) if button is None else np.array([np.sum(seats <= button) - 1])
    orders = (buttons[:, None] + 3 + np.arange(size)) % size
    level = network.level(float(chips.sum()), size, blinds)

    sample = Sample(chips, paid, level, orders)
    sample.play(_PLANS[size].first_batch, until=_PLANS[size].until, stragglers=_STRAGGLERS)
    while more := _still_to_play(sample, paid.sum()):
        sample.play(more, until=_PLANS[size].until, stragglers=_STRAGGLERS)
    worth[seats], margins[seats] = within_prizes(sample.worth, paid), sample.margins
    return PlayOut(tuple(worth.tolist()), tuple(margins.tolist()), level, len(sample))


class Sample:
    """Tournaments from one table. Each of the `orders` in which it may act starts equally often."""

    def __init__(self, chips: Floats, prizes: Floats, level: Blinds, orders: Indices) -> None:
        self._blinds, self._random = network.in_big_blinds(level), np.random.default_rng(0)
        ladders = np.tile(prizes, (len(orders), 1))
        self._starts = Tables(np.arange(len(orders)), orders, chips[orders] / level.big, ladders)
        self._missed = np.zeros((0, *orders.shape))  # By [round of starts, start, player].
        self.work = 0.0

        icm = np.array(equities(chips, prizes))
        self._estimate = icm + mean_gains(chips, prizes, icm, level, orders)

    def __len__(self) -> int:
        return len(self._missed) * len(self._starts.numbers)

    @property
    def worth(self) -> Floats:
        worth: Floats = self._estimate + self._missed.mean(axis=(0, 1))
        return worth

    @property
    def margins(self) -> Floats:
        margins: Floats = 1.96 * np.sqrt(self._missed.var(axis=0, ddof=1).mean(axis=0) / len(self))
        return margins

    def play(self, count: int, *, until: int = 2, stragglers: float = 0) -> None:
        """Play about `count` more."""
        starts, size = self._starts.players.shape
        rows = np.tile(np.arange(starts), count // starts)
        tables = self._starts.only(rows)._replace(numbers=np.arange(len(rows)))
        missed = np.zeros((len(rows), size))
        for hand in play(tables, self._blinds, self._random, until=until, stragglers=stragglers):
            cells = hand.tables.numbers[:, None], hand.tables.players
            missed[cells] += estimate_errors(hand.outlook, self._blinds, network.trained())[
                hand.rows
            ]
            solves, left = hand.outlook.stacks.shape
            self.work += solves * _PLANS[left].cost + _OVERHEAD
        self._missed = np.concatenate([self._missed, missed.reshape(-1, starts, size)])


def _still_to_play(sample: Sample, prizes: float) -> int:
    margin = float(sample.margins.max()) / prizes
    affordable = min(_WORK / max(sample.work, 1), _MOST_TOURNAMENTS / len(sample))
    if margin <= _AIM or affordable < _LEAST_GROWTH:
        return 0
    wanted = max(1.1 * (margin / _AIM) ** 2, _LEAST_GROWTH)
    return int(len(sample) * (min(wanted, affordable) - 1))
