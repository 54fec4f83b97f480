"""Move the chips of one hand, and check that none were made or lost."""

from decimal import Decimal

from icm_core.errors import InputError


class Replay:
    def __init__(self, label: str, stacks: dict[str, Decimal]) -> None:
        self.label, self.stacks = label, dict(stacks)
        self.pot = Decimal(0)
        self.street: dict[str, Decimal] = {}

    def next_street(self) -> None:
        self.street.clear()

    def ante(self, name: str, chips: Decimal) -> None:
        """Put chips in the pot that do not count towards the street's bet."""
        self._move(name, -chips)

    def add(self, name: str, chips: Decimal) -> None:
        self.street[name] = self.street.get(name, 0) + chips
        self._move(name, -chips)

    def raise_to(self, name: str, total: Decimal) -> None:
        self.add(name, total - self.street.get(name, 0))

    def collect(self, name: str, chips: Decimal) -> None:
        self._move(name, chips)

    def finish(self) -> dict[str, Decimal]:
        if self.pot:
            more = (
                "more went into the pot than came out"
                if self.pot > 0
                else "more came out than went in"
            )
            raise self._error(f"{abs(self.pot):,f} {more}")
        return self.stacks

    def _move(self, name: str, chips: Decimal) -> None:
        if name not in self.stacks:
            raise self._error("a player who has no seat takes part")
        self.stacks[name] += chips
        self.pot -= chips
        if self.stacks[name] < 0:
            raise self._error("a player bets more than their stack")

    def _error(self, fault: str) -> InputError:
        return InputError(f"The chips in hand {self.label} do not add up: {fault}.")
