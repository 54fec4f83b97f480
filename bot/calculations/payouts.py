"""The calculation behind /payouts: a ladder, and the next flatter and steeper ones."""

from typing import NamedTuple

from icm_core.game.state import Payouts
from icm_core.reading.prize_plan import PrizePlan


class Suggestion(NamedTuple):
    payouts: Payouts
    flatter: int | None
    steeper: int | None


def suggest(reading: PrizePlan, steepness: int) -> Suggestion:
    plan = reading.ladder_plan
    return Suggestion(
        reading.payouts(steepness),
        plan.next_steepness(steepness, -1),
        plan.next_steepness(steepness, 1),
    )
