"""A solved table's spots, and their ranges as players write them: `22+, A2s+, KTo+`."""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import groupby

from icm_core.arrays import Floats
from icm_core.strategy.hands import HANDS, RANKS
from icm_core.strategy.shove import Spot
from icm_core.table import Blinds, Table
from icm_core.terms import Knockout

# The hands that a plus or a dash can span, each from the best down.
_FAMILIES = [
    [rank + rank for rank in RANKS],
    *(
        [high + low + kind for low in RANKS[index + 1 :]]
        for kind in "so"
        for index, high in enumerate(RANKS)
    ),
]


@dataclass(frozen=True)
class Ranges:
    table: Table
    blinds: Blinds
    order: tuple[int, ...]
    knockout: Knockout
    spots: Sequence[Spot]

    def spots_of(self, player: int) -> list[Spot]:
        """Return first in, then the calls, then the overcalls, each from the nearest shover."""
        return sorted(
            (spot for spot in self.spots if spot.player == player),
            key=lambda spot: (len(spot.all_in), [-self.order.index(seat) for seat in spot.all_in]),
        )

    def opening(self, player: int | None) -> Spot | None:
        """Return a player's simplest spot, or else that of the first who has a decision."""
        seats = self.order if player is None else (player, *self.order)
        return next((spot for seat in seats for spot in self.spots_of(seat)), None)

    def facing(self, player: int | None, all_in: Set[int]) -> Spot | None:
        seats = self.order if player is None else (player,)
        spots = (spot for seat in seats for spot in self.spots_of(seat))
        return next((spot for spot in spots if set(spot.all_in) == all_in), None)

    def depth(self, spot: Spot) -> float:
        """Return the most big blinds that the player can lose in this spot."""
        rivals = [*spot.all_in, *self.order[self.order.index(spot.player) + 1 :]]
        chips = self.table.chips
        return float(min(chips[spot.player], chips[rivals].max())) / self.blinds.big


def played(frequencies: Floats) -> frozenset[str]:
    """Return the hands that go all-in at least half of the time."""
    return frozenset(hand for hand, often in zip(HANDS, frequencies, strict=True) if often >= 0.5)


def notation(hands: Collection[str]) -> str:
    """
    >>> notation({"AA", "KK", "AKs", "A5s", "A4s", "KQo", "KJo"})
    'KK+, AKs, A5s-A4s, KJo+'
    """
    if len(hands) == len(HANDS):
        return "any two cards"
    return ", ".join(run for family in _FAMILIES for run in _runs(family, hands)) or "no hands"


def _runs(family: list[str], hands: Collection[str]) -> Iterator[str]:
    for run in (list(run) for is_in, run in groupby(family, hands.__contains__) if is_in):
        if len(run) == 1:
            yield run[0]
        else:
            yield f"{run[-1]}+" if run[0] == family[0] else f"{run[0]}-{run[-1]}"
