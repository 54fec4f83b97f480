"""Move the chips of one hand, check that none were made or lost, and pass the button on."""

from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal

from icm_core.errors import InputError
from icm_core.notes import Note, Topic, remark
from icm_core.reading.formats.sites.dialects import Dialect, pattern, patterns
from icm_core.reading.text.digits import value_of
from icm_core.table import Blinds

Stacks = dict[str, Decimal]  # In seat order, with those who have just busted.


class Replay:
    def __init__(self, dialect: Dialect, label: str, stacks: Stacks) -> None:
        self.dialect, self.label, self.starting, self.stacks = dialect, label, stacks, dict(stacks)
        self.last_to = defaultdict[str, str](str)  # Who last made each move.
        self.paid: set[str] = set()  # Those who got any chips from the pot.
        self.unknown: list[str] = []  # Lines that the dialect has no wording for.
        self._pot = Decimal(0)
        self._street = defaultdict[str, Decimal](Decimal)
        self._antes: Stacks = {}
        self._has_called: dict[str, bool] = {}
        self._uncalled: list[tuple[str, Decimal]] = []

    def play(self, line: str, moves: dict[str, str]) -> None:
        for move, wordings in moves.items():
            for wording in patterns(wordings):
                if found := wording.fullmatch(line):
                    self._make(move, found["name"], value_of(found["chips"]))
                    return
        if pattern(self.dialect.street).match(line):
            self._next_street()
        elif not any(wording.search(line) for wording in patterns(self.dialect.harmless)):
            self.unknown.append(line)

    def finish(self) -> Stacks:
        self._next_street()
        # Old hands do not say that an uncalled bet went back.
        if self._pot and self._pot == sum(chips for _, chips in self._uncalled):
            for name, chips in self._uncalled:
                self._make("collect", name, chips)
        if self._pot:
            way = "went into the pot than came out" if self._pot > 0 else "came out than went in"
            raise self._error(f"{abs(self._pot):,f} more {way}")
        return self.stacks

    def level(self, small: Decimal, big: Decimal) -> Blinds | None:
        """Return these blinds with the hand's ante. A lone ante is a big-blind ante."""
        if not 0 <= small <= big or not big:
            return None
        ante = max(self._antes.values(), default=0)
        if len(self._antes) != 1:
            return Blinds(float(small), float(big), float(ante))
        if self.starting[self.last_to["ante"]] <= ante + big:  # All-in, so it may be short.
            ante = max(ante, big)
        return Blinds(float(small), float(big), big_blind_ante=float(ante))

    def _make(self, move: str, name: str, chips: Decimal) -> None:
        self.last_to[move] = name
        match move:
            case "ante":
                self._antes[name] = chips
                self._put_in(name, chips)
            case "dead":  # It does not count towards the street's bet.
                self._put_in(name, chips)
            case "small_blind" | "big_blind" | "bet" | "call":
                self._bet(name, chips, is_call=move == "call")
            case "raise_to":
                self._bet(name, chips - self._street[name])
            case "take_back":
                self._bet(name, -chips)
            case "collect" if chips:  # A summary may list someone who was not dealt in.
                self._put_in(name, -chips)
            case "buy":  # A rebuy or an add-on comes from outside the pot.
                self.stacks[name] = self.stacks.get(name, 0) + chips

    def _bet(self, name: str, chips: Decimal, *, is_call: bool = False) -> None:
        self._street[name] += chips
        self._has_called[name] = is_call
        self._put_in(name, chips)

    def _put_in(self, name: str, chips: Decimal) -> None:
        if name not in self.stacks:
            raise self._error("a player who has no seat takes part")
        if chips > self.stacks[name]:
            raise self._error("a player bets more than their stack")
        self.stacks[name] -= chips
        self._pot += chips
        if chips < 0:
            self.paid.add(name)

    def _next_street(self) -> None:
        bettor = max(self._street, key=self._street.__getitem__, default="")
        if bettor and not self._has_called[bettor]:
            bet = self._street.pop(bettor)
            self._uncalled.append((bettor, bet - max(self._street.values(), default=0)))
        self._street.clear()

    def _error(self, fault: str) -> InputError:
        return InputError(f"The chips in hand {self.label} do not add up: {fault}.")


def left_of(stacks: Stacks, name: str, passed_over: Collection[str] = ()) -> str:
    """Name the next player who has chips, if the one named has a seat."""
    names = list(stacks)
    in_turn = (names * 2)[names.index(name) + 1 :] if name in stacks else []
    return next((each for each in in_turn if stacks[each] and each not in passed_over), "")


def button_for(stacks: Stacks, big_blind: str) -> str:
    """Name whoever acts in the button's turn, since a dead button is in front of nobody."""
    backwards = dict(reversed(stacks.items()))
    return left_of(backwards, left_of(backwards, big_blind), [big_blind])


def small_blind_notes(stacks: Stacks, owed_by: str) -> list[Note]:
    is_dead = owed_by and not stacks[owed_by] and sum(map(bool, stacks.values())) > 2
    return [remark(Topic.DEAD_SMALL_BLIND)] if is_dead else []
