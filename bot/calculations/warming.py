"""Load the slow imports and data at start-up, so that no request waits for them."""

from functools import cache

from bot import calculations
from bot.options import Command
from icm_core.reading.fields.house import zone_names
from icm_core.reading.formats import with_file
from icm_core.reading.options import Options
from icm_core.reading.request import Request

# Between them: the encodings, the countries, a rare currency, wide letters and the JSON reader.
_FILES = (
    "Ann,France,5000\n李,Spain,3000\n",
    '{"handdata": {"stacks": [5000, 3000]}, "eqmodel": {"structure": {"prizes": {"1": 5}}}}',
)


@cache
def warm_up() -> None:
    zone_names()
    asked = Request(Options(payouts="1st 500 THB, 2nd 300 THB"))
    for text in _FILES:
        calculations.reply(Command.ICM, with_file(asked, text.encode()))
    offer = asked.changed(stacks="Ann has 5k, Bob 3k", offer="Bob gets 400")
    calculations.reply(Command.FAIR, offer)
