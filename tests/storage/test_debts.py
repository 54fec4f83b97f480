import asyncio
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import insert

from bot.storage.erasure import erase_person
from bot.storage.league.league import Scope
from bot.storage.places import Place
from bot.storage.schema import players
from icm_core.deal.actions import Reseat
from icm_core.deal.state import PaidBy, Result, Void
from icm_core.errors import DealError
from icm_core.league.debts import Mark, Marker
from icm_core.league.settlement import record_result, void, with_paid_by
from icm_core.money import Currency
from tests.core.builders import ANN, BOB, CY, HOST, NOW, after, agreed, table

SERVER = 2**62
HERE, BACK_ROOM = Place(SERVER, 10, 10), Place(SERVER, 11, 11)
EVERYWHERE, FRONT = Scope(SERVER, None), Scope(SERVER, frozenset([10]))
ADMIN = Marker(HOST, is_admin=True)
PRIZES = (500_00, 300_00, 200_00)


async def add(storage, at, place=HERE):
    return (await storage.deals.add(replace(agreed(at), paid_by=PaidBy.SITE), place)).code


async def finish(storage, code, *order):
    await storage.deals.change(code, lambda d: record_result(d, Result(order, (), HOST, NOW)))


async def night(storage, winner, place=HERE, chips=(75, 25), **details):
    """Ann's ICM is 450 and Bob's 350, so she owes 50 if she wins, and is owed 150 if not."""
    code = await add(storage, table(chips, PRIZES[:2], **details), place)
    await finish(storage, code, winner - 1)
    return code


async def owed(storage, scope=EVERYWHERE):
    debts, _ = await storage.debts.page(scope, limit=99)
    return [(debt.payer.key, debt.payee.key, debt.amount) for debt in debts]


async def mark(storage, how, by=ADMIN, debt=None):
    debt = debt or (await storage.debts.every(EVERYWHERE))[0]
    return await storage.debts.mark(EVERYWHERE, debt.id, debt.awaited, how, by, NOW)


@pytest.mark.parametrize("seed", range(3))
async def test_debts_balance_through_any_order_of_events(storage, seed):
    """Each player's net debt is what they agreed, less what the site and the others paid them."""
    chance, nights, cash, made = random.Random(seed), {}, Counter(), []

    def move(debt, sign):
        cash[debt.currency.code, debt.payee.key] += sign * debt.awaited
        cash[debt.currency.code, debt.payer.key] -= sign * debt.awaited

    for number in range(110):
        event = chance.choice("nrrrhssvppmmu") if nights else "n"
        code = chance.choice(list(nights)[-4:] or [""])
        debts = await storage.debts.every(EVERYWHERE)
        with suppress(DealError):  # A voided deal takes no more changes.
            if event == "n":
                holders, currency = chance.sample(range(1, 5), 3), chance.choice(["EUR", "USD"])
                at = table((50 + number, 30, 20), holders=holders, currency=Currency(currency))
                code = await add(storage, at, chance.choice([HERE, BACK_ROOM]))
                due = agreed(at).offer.figures.amounts
                nights[code] = {"holders": holders, "currency": currency, "due": due, "order": ()}
            elif event == "r":
                await finish(storage, code, *(order := chance.sample(range(3), 3)))
                nights[code]["order"] = order
            elif event in "hs":
                way = PaidBy.HOST if event == "h" else PaidBy.SITE
                await storage.deals.change(code, partial(with_paid_by, person=HOST, paid_by=way))
                nights[code]["hosted"] = event == "h"
            elif event == "v":
                await storage.deals.change(code, partial(void, mark=Void(HOST, NOW, "")))
                nights[code]["order"] = ()
        if event == "p" and debts:
            made.append(await mark(storage, Mark.PAID, debt=chance.choice(debts)))
            move(made[-1], 1)
        elif event == "m" and debts:
            payer = Marker(int((debt := chance.choice(debts)).payer.key[3:]))
            await mark(storage, chance.choice(payer.marks(debt)), payer, debt)
        elif event == "u" and made:
            move(debt := made.pop(chance.randrange(len(made))), -1)
            await storage.debts.undo(EVERYWHERE, debt.id, ADMIN, NOW)

        gap = cash.copy()
        for each in (each for each in nights.values() if not each.get("hosted")):
            for seat, prize in zip(each["order"], PRIZES, strict=False):
                gap[each["currency"], f"id:{each['holders'][seat]}"] += prize - each["due"][seat]
        for debt in await storage.debts.every(EVERYWHERE):
            gap[debt.currency.code, debt.payee.key] += debt.amount
            gap[debt.currency.code, debt.payer.key] -= debt.amount
        assert not any(gap.values())
    assert made


async def test_nights_are_netted_over_the_channels_that_the_reader_sees(storage):
    await night(storage, BOB)
    assert not await storage.debts.hides(FRONT)
    await night(storage, ANN, BACK_ROOM)

    assert await owed(storage) == [("id:2", "id:1", 100_00)]
    assert await owed(storage, FRONT) == []
    assert await storage.debts.hides(FRONT)
    assert await owed(storage, Scope(SERVER + 1, None)) == []

    paid = await mark(storage, Mark.PAID)
    (payment,), _ = await storage.debts.payments(EVERYWHERE, limit=1)
    assert payment.cleared.amount == 100_00
    with pytest.raises(DealError, match="cannot read"):
        await storage.debts.undo(FRONT, paid.id, ADMIN, NOW)


async def test_an_old_click_does_not_pay_a_new_debt_of_the_same_amount(storage):
    await night(storage, BOB)
    first = await mark(storage, Mark.PAID)
    await night(storage, BOB, chips=(750, 250))

    with pytest.raises(DealError, match="since you saw it"):
        await mark(storage, Mark.PAID, debt=first)
    assert await owed(storage) == [("id:2", "id:1", 150_00)]


async def test_racing_marks_pay_once_and_racing_undos_undo_once(storage):
    await night(storage, BOB)
    (debt,) = await storage.debts.every(EVERYWHERE)
    for click, left in (
        (partial(mark, storage, Mark.PAID, debt=debt), []),
        (partial(storage.debts.undo, EVERYWHERE, debt.id, ADMIN, NOW), [("id:2", "id:1", 150_00)]),
    ):
        ends = await asyncio.gather(*(click() for _ in range(6)), return_exceptions=True)
        assert sum(isinstance(end, DealError) for end in ends) == 5
        assert await owed(storage) == left


async def test_only_the_receiver_or_an_admin_marks_it_paid_or_undoes_that(storage):
    await night(storage, BOB)
    for person, how in ((BOB, Mark.PAID), (CY, Mark.PAID), (CY, Mark.SENT), (ANN, Mark.SENT)):
        with pytest.raises(DealError, match="only its receiver"):
            await mark(storage, how, Marker(person))
    paid = await mark(storage, Mark.PAID, Marker(ANN))
    with pytest.raises(DealError, match="Only its receiver"):
        await storage.debts.undo(EVERYWHERE, paid.id, Marker(CY), NOW)


async def test_money_on_its_way_outlives_a_void_and_is_owed_back(storage):
    code = await night(storage, BOB)
    await mark(storage, Mark.SENT, Marker(BOB))
    await storage.deals.change(code, partial(void, mark=Void(HOST, NOW, "")))
    await mark(storage, Mark.PAID, Marker(ANN))
    assert await owed(storage) == [("id:1", "id:2", 150_00)]


async def test_an_agreed_deal_cannot_be_reseated_from_under_its_debts(storage):
    code = await night(storage, BOB)
    with pytest.raises(DealError):
        await storage.deals.change(code, lambda deal: after(deal, Reseat(HOST, 1, CY)))
    assert await owed(storage) == [("id:2", "id:1", 150_00)]


async def test_a_screen_name_is_netted_with_its_account(storage):
    await night(storage, BOB, holders=(ANN,), names=("Ann", "Shark"))
    await night(storage, ANN, chips=(750, 250))
    assert len(await owed(storage)) == 2

    async with storage.database.write() as connection:
        row = {"server_id": SERVER, "key": "name:shark", "name": "Shark", "attached_to": "id:2"}
        await connection.execute(insert(players), row)
    assert await owed(storage) == [("id:2", "id:1", 100_00)]
    await mark(storage, Mark.PAID)
    assert await storage.debts.page(EVERYWHERE, BOB, limit=9) == ([], 0)


async def test_unnamed_seats_are_not_netted(storage):
    await night(storage, BOB, holders=(ANN,), names=())
    await night(storage, ANN, chips=(750, 250), holders=(ANN,), names=())
    assert [amount for *_, amount in await owed(storage)] == [50_00, 150_00]


async def test_erasure_keeps_the_others_debts_and_a_later_correction_finds_the_payment(storage):
    code = await night(storage, BOB)
    await mark(storage, Mark.PAID)
    await erase_person(storage, BOB, None)
    assert await owed(storage) == []

    await finish(storage, code, 0)
    (debt,) = await storage.debts.every(EVERYWHERE)
    assert (debt.payer.key, debt.payee.name, debt.amount) == ("id:1", "Erased", 200_00)

    await storage.servers.erase(SERVER)
    assert await owed(storage) == []
    assert await storage.debts.payments(EVERYWHERE, limit=9) == ([], 0)


async def test_pages_hold_each_debt_once(storage):
    for number, place in enumerate([HERE] * 5 + [BACK_ROOM] * 5):
        await night(storage, BOB, place, holders=(ANN, 20 + number % 5))
    found, before = await storage.debts.page(EVERYWHERE, limit=3)
    while before:
        more, before = await storage.debts.page(EVERYWHERE, 0, before, limit=3)
        found += more
    assert [debt.amount for debt in found] == [300_00] * 5
