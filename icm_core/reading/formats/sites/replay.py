"""Move the chips of one hand, and check that none were made or lost."""

from decimal import Decimal

from icm_core.errors import InputError
from icm_core.table import Blinds


class Replay:
    def __init__(self, label: str, stacks: dict[str, Decimal]) -> None:
        self.label, self.stacks = label, dict(stacks)
        self.pot = Decimal(0)
        self.street: dict[str, Decimal] = {}
        self.small_blind_poster = self.big_blind_poster = ""
        self.paid: set[str] = set()  # Those who got any chips from the pot.
        self._antes: dict[str, Decimal] = {}
        self._starting = dict(stacks)
        self._callers: set[str] = set()
        self._uncalled: list[tuple[str, Decimal]] = []

    def next_street(self) -> None:
        if self.street:
            bettor = max(self.street, key=self.street.__getitem__)
            called = max((c for name, c in self.street.items() if name != bettor), default=0)
            if bettor not in self._callers:
                self._uncalled.append((bettor, self.street[bettor] - called))
        self.street.clear()
        self._callers.clear()

    def ante(self, name: str, chips: Decimal) -> None:
        self._antes[name] = chips
        self.dead(name, chips)

    def dead(self, name: str, chips: Decimal) -> None:
        """Put chips in the pot that do not count towards the street's bet."""
        self._move(name, -chips)

    def level(self, small: Decimal, big: Decimal) -> Blinds | None:
        """Return these blinds with the hand's ante. A lone ante is a big-blind ante."""
        if not 0 <= small <= big or not big:
            return None
        ante = max(self._antes.values(), default=0)
        if len(self._antes) == 1:
            (payer,) = self._antes
            if self._starting[payer] <= ante + big:  # All-in by posting, so it may be short.
                ante = max(ante, big)
            return Blinds(float(small), float(big), big_blind_ante=float(ante))
        return Blinds(float(small), float(big), float(ante))

    def add(self, name: str, chips: Decimal) -> None:
        self.street[name] = self.street.get(name, 0) + chips
        self._callers.discard(name)
        self._move(name, -chips)

    def small_blind(self, name: str, chips: Decimal) -> None:
        self.small_blind_poster = name
        self.add(name, chips)

    def big_blind(self, name: str, chips: Decimal) -> None:
        self.big_blind_poster = name
        self.add(name, chips)

    def call(self, name: str, chips: Decimal) -> None:
        self.add(name, chips)
        self._callers.add(name)

    def raise_to(self, name: str, total: Decimal) -> None:
        self.add(name, total - self.street.get(name, 0))

    def collect(self, name: str, chips: Decimal) -> None:
        if chips:  # A summary may list someone who was not dealt in.
            self._move(name, chips)

    def take_back(self, name: str, chips: Decimal) -> None:
        self.add(name, -chips)

    def buy(self, name: str, chips: Decimal) -> None:
        """A rebuy or an add-on, which comes from outside the pot."""
        self.stacks[name] = self.stacks.get(name, 0) + chips

    def ignore(self, name: str, chips: Decimal) -> None:
        """A line that another line repeats."""

    def finish(self) -> dict[str, Decimal]:
        self.next_street()
        # Old hands do not say that an uncalled bet went back.
        if self.pot and self.pot == sum(chips for _, chips in self._uncalled):
            for name, chips in self._uncalled:
                self.collect(name, chips)
        if self.pot:
            way = "went into the pot than came out" if self.pot > 0 else "came out than went in"
            raise self._error(f"{abs(self.pot):,f} more {way}")
        return self.stacks

    def _move(self, name: str, chips: Decimal) -> None:
        if name not in self.stacks:
            raise self._error("a player who has no seat takes part")
        self.stacks[name] += chips
        self.pot -= chips
        if chips > 0:
            self.paid.add(name)
        if self.stacks[name] < 0:
            raise self._error("a player bets more than their stack")

    def _error(self, fault: str) -> InputError:
        return InputError(f"The chips in hand {self.label} do not add up: {fault}.")
