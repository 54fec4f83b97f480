from datetime import UTC, datetime, timedelta

from bot.storage.places import Place

NOW = datetime(2026, 3, 6, 20, tzinfo=UTC)
LATER = NOW + timedelta(hours=12)


async def test_only_the_standing_payouts_are_read_or_revised(storage):
    payouts, here = storage.payouts, Place(1, 2, 2)
    await payouts.post(here, 10, "first", LATER)
    await payouts.post(here, 11, "second", LATER)
    assert await payouts.revise(2, 10, "replaced", NOW) is None
    assert await payouts.revise(2, 11, "lapsed", LATER) is None
    assert await payouts.standing(2, NOW) == "second"
    assert await payouts.revise(2, 11, "flatter", NOW) == LATER
    await payouts.purge(NOW)
    assert await payouts.standing(2, NOW) == "flatter"
    assert await payouts.standing(3, NOW) == await payouts.standing(2, LATER) == ""
    await payouts.purge(LATER)
    assert await payouts.standing(2, NOW) == ""
