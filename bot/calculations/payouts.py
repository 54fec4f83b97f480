"""What /payouts works out, besides its page."""

from typing import NamedTuple

from icm_core.game.state import Payouts
from icm_core.reading.prize_plan import PrizePlan


class Suggestion(NamedTuple):
    payouts: Payouts
    flatter: int | None
    steeper: int | None


def suggest(reading: PrizePlan, steepness: int) -> Suggestion:
    purse = reading.purse
    return Suggestion(
        reading.payouts(steepness),
        purse.next_steepness(steepness, -1),
        purse.next_steepness(steepness, 1),
    )
