"""A table's worth when it is played to the end. It stands in for the estimate of Earned."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from icm_core.pricing.pot import Pot
from icm_core.pricing.premiums import gap
from icm_core.table import Blinds, PlayedWorth


@dataclass(frozen=True)
class PlayedOut:
    """By seat. Worked out once, and then stored, so that what is offered is what was shown."""

    chips: tuple[float, ...]
    prizes: tuple[int, ...]  # After the terms.
    worth: tuple[float, ...]
    margins: tuple[float, ...]  # At 95%.
    blinds: Blinds  # Those played at first.
    asked_blinds: Blinds | None
    button: int | None
    clockwise: tuple[int, ...]
    tournaments: int

    def scaled_to(self, pot: Pot) -> Self | None:
        """Return this for a pot with the same stacks, and prizes in the same proportions."""
        total = sum(self.prizes)
        if self.chips != tuple(pot.table.chips.tolist()) or any(
            was * pot.total != now * total for was, now in zip(self.prizes, pot.prizes, strict=True)
        ):
            return None
        scale = pot.total / total
        return replace(
            self,
            prizes=tuple(pot.prizes),
            worth=tuple(worth * scale for worth in self.worth),
            margins=tuple(margin * scale for margin in self.margins),
        )

    @property
    def of_those_playing(self) -> PlayedWorth:
        seats = [seat for seat, chips in enumerate(self.chips) if chips]
        return PlayedWorth(
            tuple(self.chips[seat] for seat in seats),
            self.prizes[: len(seats)],
            tuple(self.worth[seat] for seat in seats),
        )

    def gain(self, pot: Pot, seats: list[int]) -> float:
        """Return what these seats earn over ICM on average. Inside the margin, that is nothing."""
        gain = float(np.mean([self.worth[seat] - pot.worth[seat] for seat in seats]))
        margin = float(np.mean([self.margins[seat] for seat in seats]))
        return gain if abs(gain) > max(margin, 0.5) else 0.0

    def gap_share(self, pot: Pot) -> float:
        """Return the part of the gap that the leader earns, to the nearest percent."""
        gain, whole = self.gain(pot, pot.table.leaders), gap(pot)
        return round(gain / whole, 2) if gain > 0 and whole else 0.0
