import asyncio
import random
from collections import Counter
from contextlib import suppress
from datetime import UTC, date
from functools import partial

import pytest

from bot.storage.league.league import Scope
from bot.storage.places import Place
from icm_core.deal.state import Result, Void
from icm_core.errors import IcmError
from icm_core.league.house import House
from icm_core.league.nights import Night, corrected, voided
from icm_core.league.seasons import Season, tally
from icm_core.league.settlement import record_result, void
from icm_core.reading.nights import NightOptions, read_night
from tests.tables import HOST, NOW, agreed

PLACE, SCOPE = Place(1, 2, 2), Scope(1, None)
YEAR = Season("2026", date(2026, 1, 1), date(2026, 12, 31))
MARK = Void(HOST, NOW, "")


def record(was=None, **options):
    return read_night(NightOptions(**options), House(), {}, HOST, NOW, was)


async def test_saves_that_race_make_one_night(storage):
    night = Night((record(order="Ann Bob", payouts="40"),))
    saves = [storage.nights.add(code, night, PLACE, SCOPE) for code in "AABC"]
    assert sum(is_new for _, is_new in await asyncio.gather(*saves)) == 1


@pytest.mark.parametrize("seed", range(3))
async def test_profits_balance_through_any_results_corrections_and_voids(storage, seed):
    """No night has a fee, so each one's profits sum to nothing, and so must the season's."""
    chance, is_deal, standing = random.Random(seed), {}, {}

    def some_night():
        names = chance.sample("ABCDEFG", chance.randint(3, 7))
        rebuys = f"{chance.choice(names)} {chance.randint(1, 3)} at 3.33"
        return record(order=", ".join(names), payouts="50% 30% 20%", buyin="7.01", rebuys=rebuys)

    async def start(step):
        if chance.random() < 0.5:
            stored, _ = await storage.nights.add(
                str(step), Night((some_night(),)), PLACE, SCOPE, is_another=True
            )
        else:
            stored = await storage.deals.add(agreed(keep="100", payouts="500 300 200"), PLACE)
            await result(stored.code)
        is_deal[stored.code] = hasattr(stored, "deal")
        standing[stored.code] = not is_deal[stored.code]  # Whether it has its buy-ins.

    async def result(code):
        order = tuple(chance.sample(range(3), 3))[: chance.choice([1, 3])]
        await storage.deals.change(code, lambda d: record_result(d, Result(order, (), HOST, NOW)))

    async def correct(code):
        new = some_night()
        if is_deal[code]:  # Four entries and a rebuy make the deal's 1,000.
            was = (await storage.nights.get(code, SCOPE)).night
            new = record(
                was, order=chance.choice("DEF"), buyin="200", rebuys=chance.choice(["Ann", "Cy"])
            )
            await result(code)  # It lands between the preview and its Save.
        await storage.nights.change(code, partial(corrected, record=new))
        standing[code] = True

    async def take_back(code):
        change, step = (
            (storage.deals.change, void) if is_deal[code] else (storage.nights.change, voided)
        )
        await change(code, partial(step, mark=MARK))
        del standing[code]

    for step in range(50):
        with suppress(IcmError):  # A void night refuses every change.
            if not is_deal or chance.random() < 0.25:
                await start(step)
            else:
                code = chance.choice(list(is_deal))
                await chance.choice([correct, correct, take_back, *[result] * is_deal[code]])(code)
        found = await storage.nights.finishes(SCOPE, YEAR.period(UTC))
        table = tally(YEAR, found, str)
        assert sum(sum(total.profits.values()) for total in table.totals) == 0
        assert sum(total.wins for total in table.totals) == table.nights == len(standing)
        assert table.without_buyins == Counter(standing.values())[False]
