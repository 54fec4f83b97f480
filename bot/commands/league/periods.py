"""The `date` option, read in the league's time zone."""

from bot.interactions.context import Context
from bot.storage.game.nights import Period
from icm_core.errors import blame
from icm_core.league.house import House
from icm_core.reading.text.dates import read_period

DATE_HELP = "A day, month, year or range, such as last friday, this month or Oct to Dec 2026"


def period_of(context: Context, house: House, text: str) -> Period | None:
    with blame("date", text):
        return read_period(text, house.day_of(context.now), house.zone) if text else None
