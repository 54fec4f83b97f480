"""What /payouts works out, besides its page."""

from typing import NamedTuple

from icm_core.reading.prize_plan import PrizePlan
from icm_core.reading.writing import prizes_text


class Suggestion(NamedTuple):
    text: str  # As other commands will read it.
    flatter: int | None
    steeper: int | None


def suggest(reading: PrizePlan, steepness: int) -> Suggestion:
    purse = reading.purse
    return Suggestion(
        prizes_text(purse.prizes(steepness), reading.currency),
        purse.next_steepness(steepness, -1),
        purse.next_steepness(steepness, 1),
    )
