import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.storage.documents.request import RequestDocument
from bot.storage.erasure import erase_person
from bot.storage.league.league import Scope
from bot.storage.places import Place
from icm_core.deal.actions import CastVote
from icm_core.deal.negotiation import apply
from icm_core.deal.state import Status, Void
from icm_core.errors import DealError, OutOfDateError
from icm_core.league.house import House
from icm_core.league.settlement import void
from icm_core.reading.options import Options
from tests.core.builders import accepting, after
from tests.tables import ANN, BOB, CY, HOST, NOW, agreed, offered

SERVER = 2**62  # Discord's ids need all 64 bits.
HERE, BACK_ROOM = Place(SERVER, 10, 10), Place(SERVER, 11, 11)
EVERYWHERE = Scope(SERVER, None)
DAY = timedelta(days=1)
TYPED = RequestDocument.of_options(Options(stacks="1 2"))


async def totals(storage, scope=EVERYWHERE):
    rows = await storage.league.standings(scope)
    return {row.name: (row.deals, row.amount, row.over_icm) for row in rows}


async def test_a_scope_knows_whether_it_hides_any_agreed_deal(storage):
    for channel in (10, 20, 30):
        await storage.deals.add(agreed(), Place(SERVER, channel, channel))

    async def hides(*channels):
        return await storage.league.hides_deals(Scope(SERVER, frozenset(channels)))

    assert [await hides(), await hides(20, 30), await hides(10, 30), await hides(10, 20)] == [
        True
    ] * 4
    assert not await hides(5, 10, 20, 30)


async def test_nine_changes_at_once_keep_nine(storage):
    stacks = ", ".join(f"<@{player}> {player}k" for player in range(1, 10))
    code = (await storage.deals.add(offered(stacks=stacks), HERE)).code

    async def accept(player):
        await storage.deals.change(code, lambda deal: apply(deal, CastVote(player, 1, True), NOW))

    await asyncio.gather(*map(accept, range(1, 10)))

    assert (await storage.deals.get(code)).deal.status is Status.AGREED
    assert [deals for deals, _, _ in (await totals(storage)).values()] == [1] * 9


async def test_stored_amounts_are_never_recomputed(storage):
    deal = agreed()
    odd = replace(deal.offer, figures=replace(deal.offer.figures, amounts=(1, 2, 999_97)))
    code = (await storage.deals.add(replace(deal, offers=(odd,)), HERE)).code
    assert (await storage.deals.get(code)).deal.offer.figures.amounts == (1, 2, 999_97)


async def test_standings_follow_agreements_voids_and_visibility(storage):
    await storage.deals.add(offered(), HERE)
    await storage.deals.add(agreed(split="room chop"), HERE)
    mistake = await storage.deals.add(agreed(split="chip chop"), BACK_ROOM)

    assert (await totals(storage))["Ann"] == (2, 900_00, 132_14)
    assert (await totals(storage, Scope(SERVER, frozenset([10]))))["Ann"] == (1, 400_00, 16_07)
    assert await totals(storage, Scope(SERVER, frozenset())) == {}
    await storage.deals.change(mistake.code, lambda deal: void(deal, Void(HOST, NOW, "")))
    assert (await totals(storage))["Ann"] == (1, 400_00, 16_07)


async def test_history_filters(storage):
    async def add(days, place, **options):
        deal = replace(agreed(**options), agreed_at=NOW + days * DAY)
        return (await storage.deals.add(deal, place)).code

    old, new = await add(0, HERE), await add(2, HERE, stacks="<@1> 5k <@3> 3k")
    hidden = await add(1, BACK_ROOM)
    await add(1, Place(None, 10, 10))

    async def found(scope=EVERYWHERE, **filters):
        return [game.code for game in await storage.history.games(scope, limit=9, **filters)]

    assert await found() == [new, hidden, old]
    assert await found(skip=2) == [old]
    assert await found(Scope(SERVER, frozenset([10])), player=BOB) == [old]
    assert await found(player="BOB", period=(NOW + DAY, NOW + 3 * DAY)) == [hidden]
    assert await found(player="%' OR 1=1 --") == []


async def test_only_dead_offers_and_unused_requests_are_purged(storage):
    dead, kept = [await storage.deals.add(deal, HERE) for deal in (offered(), agreed())]
    for key, used in ((1, NOW), (2, NOW), (2, NOW + 2 * DAY)):
        await storage.requests.store(key, TYPED, SERVER, 10, used)
    assert await storage.deals.overdue(NOW + DAY, limit=9) == [dead.code]

    await storage.deals.purge(NOW + DAY)
    await storage.requests.purge(NOW + DAY)

    assert await storage.deals.get(kept.code) == kept
    assert [await storage.requests.get(key) for key in (1, 2)] == [None, TYPED]
    with pytest.raises(DealError, match="no longer stored"):
        await storage.deals.get(dead.code)


async def test_erasure_in_one_server_leaves_the_others(storage):
    ours, theirs = [await storage.deals.add(agreed(), p) for p in (HERE, Place(5, 6, 6))]
    await storage.requests.store(
        7, RequestDocument.of_options(Options(stacks="ANN 5, Bob 3")), SERVER, 10, NOW
    )

    await erase_person(storage, ANN, SERVER)

    erased = (await storage.deals.get(ours.code)).deal
    assert [seat.name for seat in erased.seats] == ["Erased 1", "Bob", "Cy"]
    assert erased.offer.figures == ours.deal.offer.figures
    assert set(await totals(storage)) == {"Bob", "Cy"}
    assert await storage.history.games(EVERYWHERE, player="Ann", limit=9) == []
    assert await storage.requests.get(7) is None
    assert await storage.deals.get(theirs.code) == theirs


async def test_erasing_a_server_leaves_the_others(storage):
    theirs = await storage.deals.add(agreed(), Place(5, 6, 6))
    await storage.deals.add(agreed(), HERE)
    await storage.servers.change_house(SERVER, lambda house: replace(house, round="5"))

    await storage.servers.erase(SERVER)

    assert await storage.league.history(EVERYWHERE, limit=9) == []
    assert (await totals(storage), await storage.servers.house(SERVER)) == ({}, House())
    assert await storage.deals.get(theirs.code) == theirs


async def test_cards_that_race_in_one_game_count_it_once(storage):
    cards = await asyncio.gather(*(storage.deals.add(offered(), HERE, "GAME") for _ in range(4)))
    assert [card.code for card in cards].count("GAME") == 1

    def accepted_as_first_shown(deal):
        return after(deal, *accepting(ANN, BOB, CY, seen=1))

    agreements = (storage.deals.change(card.code, accepted_as_first_shown) for card in cards)
    outcomes = await asyncio.gather(*agreements, return_exceptions=True)

    assert sum(isinstance(outcome, OutOfDateError) for outcome in outcomes) == 3
    assert (await totals(storage))["Ann"] == (1, 383_93, 0)
