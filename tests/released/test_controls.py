"""Each control of the first release still does its job, or says that it is out of date."""

import pytest

from tests.released.format_1 import (
    AGREED,
    DECLINED,
    EXPIRED,
    NO_DEAL,
    OPEN,
    SETTLED,
    column,
    exported,
    query,
    record,
    status,
)
from tests.released.old_messages import choose, press, send_form, shows

VIEWS = {
    "summary": ["383.93", "500"],
    "splits": ["383.93", "333.34"],
    "finish": ["33.9"],
    "places": ["250", "101.79"],
    "shares": ["38.4"],
    "working": ["101.79", "383.93"],
}
PROPOSALS = {
    "split:icm": ["383.93", "327.50"],
    "split:edge": ["340.11"],
    "split:chip": ["116.07"],
    "split:room": ["400", "320", "280"],
    "split:even": ["333.34"],
}


def typed(form):
    return "\n".join(form.boxes.values())


async def cy_accepts_by_proxy(club, seen=1):
    await send_form(club.host, f"proxied:{OPEN}:{seen}", seats=["2"], answer=["accept"])


async def test_view(old):
    for view, figures in VIEWS.items():
        assert shows(await choose(old.ann, "view:101", view), *figures), view


async def test_player(old):
    assert shows(await choose(old.ann, "player:101", "#2"), "Bob", "112.50", "327.50")


async def test_switch(old):
    assert shows(await press(old.ann, "switch:icm:101"), "383.93")
    bubble = await press(old.ann, "switch:bubble:101")
    assert shows(bubble, "Ann", "Bob", "Cy", "1.11")


async def test_propose(old):
    for count, (value, figures) in enumerate(PROPOSALS.items(), start=13):
        assert shows(await choose(old.ann, "propose:101", value), *figures), value
        assert query(old, "SELECT count(*) FROM deals") == [(count,)]


async def test_an_outdated_control_says_so_and_opens_no_deal(old):
    for answer in (
        await choose(old.ann, "propose:101", "premium:25%"),
        await choose(old.ann, "propose:101", "played-out"),
        await press(old.ann, "offer-icm:101"),
        await press(old.ann, "view:not a number"),
    ):
        assert shows(answer, "out of date", "/icm")
    assert query(old, "SELECT count(*) FROM deals") == [(12,)]


async def test_edit(old):
    for command in ("icm", "bubble"):
        assert "Ann 50k, Bob 30k, Cy 20k" in typed(await press(old.ann, f"edit:{command}:101"))


async def test_fix_gives_back_what_was_refused(old):
    assert "sideways" in typed(await press(old.ann, "fix:icm:104:view"))
    text = typed(await press(old.ann, "fix:icm:105:more"))
    assert all(part in text for part in ("Ivy 5k, Jo 3k", "sideways", "colour: blue"))
    assert "Ivy 5k" in typed(await press(old.ann, "fix:deal:103:stacks"))


async def test_supply(old):
    form = await press(old.ann, "supply:icm:106:payouts")
    assert shows(await old.ann.submit(form, payouts="500 300 200"), "Ann", "360")


@pytest.mark.parametrize("message", ["same", "new"])
async def test_submit(old, message):
    fields = {"stacks": "Una 6k, Vic 4k", "payouts": "70% 30%", "pool": "1000", "bounties": "11 13"}
    more = "keep: 100\nround: 1"
    answer = await send_form(old.ann, f"submit:icm:103:{message}", **fields, more=more)
    assert shows(answer, "Una", "Vic", "480", "420", "24")


async def test_submit_a_bubble(old):
    fields = {"stacks": "Una 6k, Vic 4k", "payouts": "70 30", "caller": "Vic", "shover": "Una"}
    assert shows(await send_form(old.ann, "submit:bubble:103:new", **fields, more=""), "46", "62")


async def test_submit_what_a_deal_lacked(old):
    card = await send_form(old.ann, "submit:deal:106:new", payouts="500 300 200")
    assert shows(card, "Ann", "360")
    assert query(old, "SELECT count(*) FROM deals") == [(13,)]


async def test_claim_and_accept(old):
    await choose(old.cy, f"claim:{OPEN}:1", "2")
    await press(old.bob, f"accept:{OPEN}:1")
    assert status(old, OPEN) == "open"
    await press(old.cy, f"accept:{OPEN}:1")
    assert await column(old, OPEN, "user_id") == [str(p.id) for p in (old.ann, old.bob, old.cy)]


async def test_decline(old):
    await press(old.bob, f"decline:{OPEN}:1")
    assert status(old, OPEN) == "declined"


async def test_withdraw(old):
    await press(old.ann, f"withdraw:{OPEN}:1")
    await press(old.bob, f"accept:{OPEN}:1")
    await cy_accepts_by_proxy(old)
    assert status(old, OPEN) == "open"
    await press(old.ann, f"accept:{OPEN}:1")
    assert status(old, OPEN) == "agreed"


async def test_cancel(old):
    await press(old.host, f"cancel:{OPEN}:1")
    assert status(old, OPEN) == "cancelled"


async def test_the_buttons_that_open_a_form(old):
    panel = await press(old.bob, f"counter:{OPEN}:1")
    assert (await old.bob.click(panel, "Type my own")).boxes
    assert "Cy" in typed(await press(old.bob, f"stacks:{OPEN}:1"))
    assert "Bob" in str((await press(old.host, f"seats:{OPEN}:1")).result.modal)
    assert "Cy" in str((await press(old.host, f"proxy:{OPEN}:1")).result.modal)
    assert (await press(old.bob, f"result:{AGREED}:1")).result.modal


async def counter(member, custom_id, words):
    """Submit an old counter form, and see it through to a new offer."""
    await member.click(await send_form(member, custom_id, counter=words), "Offer this")


async def test_countered(old):
    await counter(old.bob, f"countered:{OPEN}:1", "room chop")
    assert shows(await record(old, OPEN), "400", "320", "280")


async def test_an_empty_counter_offers_the_stored_terms_again(old):
    for code, seen, figure in [
        (DECLINED, 4, "399.17"),
        (EXPIRED, 1, "333.34"),
        (NO_DEAL, 2, "403.93"),
    ]:
        await counter(old.bob, f"countered:{code}:{seen}", "")
        assert status(old, code) == "open"
        assert shows(await record(old, code), figure)


async def test_restacked(old):
    await send_form(old.bob, f"restacked:{OPEN}:1", stacks="Ann 75k, Bob 25k, Cy 0")
    await press(old.ann, f"accept:{OPEN}:2")
    await press(old.bob, f"accept:{OPEN}:1")
    assert status(old, OPEN) == "open"  # Bob's click was for the earlier offer.
    await press(old.bob, f"accept:{OPEN}:2")
    assert await column(old, OPEN, "amount") == ["450.00", "350.00"]


async def test_restacked_with_bounties(old):
    await old.open_deal(bounties="10 20 30")
    ((code,),) = query(old, "SELECT code FROM deals ORDER BY rowid DESC LIMIT 1")
    fields = {"stacks": "Ann 40k, Bob 40k, Cy 20k", "bounties": "Ann 17, Bob 19, Cy 24"}
    await send_form(old.bob, f"restacked:{code}:1", **fields)
    assert shows(await record(old, code), "17", "19", "24")


async def test_reseated(old):
    await send_form(old.host, f"reseated:{OPEN}", seat=["2"], holder=[old.dee.actor])
    for player in (old.bob, old.dee):
        await press(player, f"accept:{OPEN}:2")
    assert (await column(old, OPEN, "user_id"))[2] == str(old.dee.id)


async def test_proxied_accept_and_neither(old):
    await cy_accepts_by_proxy(old)
    await send_form(old.host, f"proxied:{OPEN}:1", seats=["2"], answer=["neither"])
    await press(old.bob, f"accept:{OPEN}:1")
    assert status(old, OPEN) == "open"
    await cy_accepts_by_proxy(old)
    assert await column(old, OPEN, "confirmed_by_opener") == [False, False, True]


async def test_proxied_decline(old):
    await send_form(old.host, f"proxied:{OPEN}:1", seats=["2"], answer=["decline"])
    assert status(old, OPEN) == "declined"


async def test_resulted(old):
    await send_form(old.bob, f"resulted:{AGREED}", order="Cy")
    assert await column(old, AGREED, "total") == ["350.00", "290.00", "360.00"]

    correction = {"order": "Ann, Bob, Cy", "collected": "37 23 0"}
    await send_form(old.bob, f"resulted:{SETTLED}", **correction)  # It waits for whoever is owed.
    assert await column(old, SETTLED, "total") == ["375.00", "320.00", "355.00"]
    await send_form(old.host, f"resulted:{SETTLED}", **correction)
    assert await column(old, SETTLED, "total") == ["425.00", "320.00", "305.00"]
    assert shows(await record(old, SETTLED), "102")  # Ann is paid 500 + 37, less the tip and 425.


async def test_page(old):
    first = await press(old.ann, "page:107:0")
    assert shows(first, "365", "971")
    assert not shows(first, "54")  # Cy had no part in that deal.
    assert shows(await press(old.ann, "page:107:9"), "365")  # No page is empty.


async def test_record(old):
    assert shows(await choose(old.ann, "record", SETTLED), "375", "320", "355")


async def test_forget_me(old):
    await press(old.bob, "forget-me")
    assert await column(old, SETTLED, "user_id") == [str(old.ann.id), None, None]
    assert "Bob" not in await column(old, SETTLED, "name")


async def test_forget(old):
    await press(old.host, "forget:108")
    first_offer = (await exported(old))[SETTLED]["offers"][0]["amounts"]
    assert "Dot" not in first_offer
    assert list(first_offer.values()) == ["345.00", "310.00", "210.00", "75.00"]


async def test_erase(old):
    await press(old.host, "erase")
    assert query(old, "SELECT code FROM deals") == []
