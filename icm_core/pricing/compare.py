"""What ICM would pay under other stacks, or under other prizes."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from icm_core.arrays import Floats
from icm_core.money import Amounts, apportion
from icm_core.pricing.pot import Pot
from icm_core.table import Player, Table
from icm_core.terms import Terms


class Change(StrEnum):
    EQUAL = "equal"
    LEADER = "one leader"
    SHORT = "one short stack"
    LADDER = "ladder"
    FLATTER = "flatter"
    STEEPER = "steeper"


@dataclass(frozen=True)
class Scenario:
    change: Change
    table: Table
    icm: Amounts


@dataclass(frozen=True)
class Comparison:
    """Every scenario shares out the same money. Players with no chips stay as they are."""

    patterns: list[Scenario]
    ladders: list[Scenario]


def compare(pot: Pot) -> Comparison:
    # The pot's prizes have had the terms taken out already, so only the rounding is left to do.
    table = replace(pot.table, prizes=tuple(pot.prizes), tickets=0)
    alive = int(np.count_nonzero(pot.alive))

    def priced(change: Change, changed: Table) -> Scenario:
        other = Pot(changed, Terms(unit=pot.terms.unit), pot.model)
        return Scenario(change, changed, other.worth_to_the_unit)

    others = [1.0] * (alive - 1)
    patterns = {
        Change.EQUAL: np.ones(alive),
        Change.LEADER: np.array([3, *others]),
        Change.SHORT: np.array([*others, 0.25]),
        Change.LADDER: np.arange(float(alive), 0, -1),
    }
    extremes = {Change.FLATTER: np.ones(alive) / alive, Change.STEEPER: np.eye(alive)[0]}
    return Comparison(
        [priced(change, _restacked(table, sizes)) for change, sizes in patterns.items()],
        [priced(change, _halfway_to(table, shares)) for change, shares in extremes.items()],
    )


def _restacked(table: Table, sizes: Floats) -> Table:
    """Deal the same chips out in these proportions, the first going to the present leader."""
    ranked = np.argsort(-table.chips, kind="stable")[: len(sizes)]
    chips = np.zeros(len(table))
    chips[ranked] = table.chips.sum() * sizes / sizes.sum()
    return replace(table, players=tuple(map(Player, chips.tolist())))


def _halfway_to(table: Table, shares: Floats) -> Table:
    """Move the prizes that are still in play halfway to these shares of their total."""
    in_play, paid = table.prizes[: len(shares)], table.prizes[len(shares) :]
    total = sum(in_play)
    floor = max(paid, default=0)  # No place may come to pay less than one below it.
    extreme = floor + shares * (total - floor * len(shares))
    return replace(table, prizes=(*apportion(total, extreme + in_play), *paid))
