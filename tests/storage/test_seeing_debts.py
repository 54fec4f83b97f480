"""Bob owes Ann 150 for each night that he wins, and is owed 50 for each that she does."""

import pytest

from bot.storage.league.league import Scope
from icm_core.league.debts import Mark
from icm_core.money import Currency
from tests.core.builders import ANN, BOB, CY, DEE
from tests.storage.test_debts import BACK_ROOM, EVERYWHERE, FRONT, SERVER, mark, night, owed


def in_front(reader):
    return Scope(SERVER, frozenset([10]), reader)


async def test_a_debt_with_a_hidden_part_is_whole_for_its_players_and_hidden_from_others(storage):
    await night(storage, BOB, BACK_ROOM)
    await night(storage, ANN)

    for player in (ANN, BOB):
        assert await owed(storage, in_front(player)) == [("id:2", "id:1", 100_00)]
        assert not await storage.debts.hides(in_front(player))
    assert await owed(storage, in_front(CY)) == await storage.debts.every(in_front(CY)) == []
    assert await storage.debts.hides(in_front(CY))

    await mark(storage, Mark.PAID)
    assert await storage.debts.payments(in_front(CY), limit=9) == ([], 0)
    (payment,), _ = await storage.debts.payments(in_front(BOB), limit=9)
    assert payment.cleared.amount == 100_00


async def test_a_night_follows_its_player_only_once_its_channel_is_gone(storage):
    await night(storage, BOB, BACK_ROOM)

    async def shown(reader, *channels):
        scope = Scope(SERVER, frozenset([10]), reader, frozenset(channels))
        found = await storage.nights.latest(scope, None, limit=9)
        assert await storage.nights.hides(scope) == (not found)
        return bool(found)

    assert await shown(ANN, 10)
    assert not await shown(ANN, 10, 11)
    assert not await shown(CY, 10)
    await storage.league.keep_open(SERVER, 11)
    assert await shown(CY, 10)


async def test_a_hidden_channel_takes_up_no_room_on_a_page(storage):
    await night(storage, BOB)
    await night(storage, BOB, BACK_ROOM, holders=(CY, DEE))
    (debt,), older = await storage.debts.page(FRONT, limit=1)
    assert (debt.payer.key, older) == ("id:2", 0)

    for each in reversed(await storage.debts.every(EVERYWHERE)):
        await mark(storage, Mark.PAID, debt=each)
    (payment,), older = await storage.debts.payments(FRONT, limit=1)
    assert (payment.cleared.payer.key, older) == ("id:2", 0)


@pytest.mark.parametrize(
    ("bob_won", "ann_won", "debts"),
    [
        (["$"], "", {"$": 100_00}),
        ([""], "EUR", {"EUR": 100_00}),
        (["$", "USD"], "", {"USD": 250_00}),
        (["$"], "EUR", {"$": 150_00, "EUR": 50_00}),
        (["$", "EUR"], "", {"$": 150_00, "EUR": 150_00, "": 50_00}),
        (["USD", "CAD"], "$", {"USD": 150_00, "CAD": 150_00, "$": 50_00}),
    ],
)
async def test_a_vague_sign_nets_with_the_one_currency_that_it_could_be(
    storage, bob_won, ann_won, debts
):
    for winner, code in [*((BOB, code) for code in bob_won), (ANN, ann_won)]:
        await night(storage, winner, currency=Currency(code))
    found, _ = await storage.debts.page(EVERYWHERE, limit=9)
    assert {debt.currency.code: debt.amount for debt in found} == debts

    for debt in found:
        await mark(storage, Mark.PAID, debt=debt)
    assert await owed(storage) == []
