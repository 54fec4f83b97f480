"""A format-2 night's buy-in reaches a formula."""

from datetime import UTC, datetime

from bot.storage.league.league import Scope


async def test_old_finishes_have_their_buyins(second):
    ever = datetime(2000, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)
    finishes = await second.storage.nights.finishes(Scope(second.guild.id, None), ever)
    assert {each.buyin for each in finishes if each.paid_in} == {2000, 20000}
    assert {each.buyin for each in finishes if not each.paid_in} == {None}
