import pytest

from tests.reading.samples import POKERSTARS

TABLE = {"stacks": "Ann 20k, Bob 10k, Cy 10k, Dee 10k", "payouts": "$650 $350", "blind": "1000"}


async def test_it_opens_in_private_on_the_askers_spot(club):
    reply = await club.cy.slash("shove", **TABLE)
    assert reply.private
    assert "Cy (SB) · shove or fold" in reply.text
    assert "Many sites forbid such aids during play" in reply.text


async def test_the_menus_reach_an_overcall_at_a_full_table(club):
    reply = await club.ann.slash("shove", **TABLE | {"stacks": "10k x9"})
    assert "P1 (UTG)" in reply.text
    await club.ann.pick(reply, "Another player", "BB")
    assert "P8 is all-in" in reply.text
    await club.ann.pick(reply, "Who is all-in?", "P2 is")
    await club.ann.pick(reply, "Who is all-in?", "P2 and P5")
    assert "P9 (BB) · call or fold**\nP2 and P5 are all-in" in reply.text


async def test_it_asks_for_the_blinds_and_the_suits(club):
    form = await club.ann.slash("shove", stacks=TABLE["stacks"], payouts="65 35", hand="A♠K♠")
    assert "**AKs: shove.**" in (await club.ann.submit(form, blind="500/1000")).text
    doubt = await club.ann.slash("shove", **TABLE, hand="AK")
    assert "**AKo: shove.**" in (await club.ann.click(doubt, "Offsuit")).text


async def test_an_edit_keeps_a_hand_historys_blinds_and_button(club):
    form = await club.ann.slash("shove")
    reply = await club.ann.submit(form, stacks=POKERSTARS, payouts="$60 $40")
    await club.ann.fill_in(reply, "Edit", hand="22")
    assert "Seat (x) (BTN)" in reply.text
    assert "**22: " in reply.text
    assert "Blinds: 200/400, ante 50" in reply.text


async def test_bubble_leads_to_the_callers_range_in_private(club):
    bubble = await club.ann.slash("bubble", **TABLE, caller="Bob", shover="Dee")
    ranges = await club.ann.click(bubble, "Hands that call")
    assert ranges.private
    assert "Bob (BB) · call or fold**\nDee is all-in" in ranges.text
    assert "Bob calls Dee's all-in" in bubble.text


@pytest.mark.parametrize(
    ("options", "seat"),
    [
        ({"posted": "1000"}, "BB"),
        ({"posted": "1bb"}, "BB"),
        ({"posted": "500"}, "SB"),
        ({"posted": "1100", "blind": "500/1000 ante 100"}, "BB"),
        ({"posted": "600", "blind": "500/1000 ante 100"}, "SB"),
        ({"posted": "100", "blind": "500/1000 ante 100"}, "BTN"),
        ({"posted": "1000", "stacks": "Ann 20k, Bob 10k"}, "BB"),
        ({"posted": "1000", "stacks": "Ann 20k, Bob 10k, Cy 10k"}, "BB"),
        ({"posted": "1000", "stacks": "Ann 20k, Bob 10k (BTN), Cy 10k, Dee 10k"}, "BTN"),
    ],
)
async def test_the_caller_sits_in_the_blind_that_they_posted(club, options, seat):
    bubble = await club.ann.slash("bubble", **TABLE | options, caller="Bob", shover="Ann")
    ranges = await club.ann.click(bubble, "Hands that call")
    assert f"Bob ({seat}) · call or fold**\nAnn is all-in" in ranges.text


async def test_a_caller_who_is_known_to_act_first_is_promised_no_calling_range(club):
    stacks = "Ann 20k, Bob 10k (BTN), Cy 10k, Dee 10k"
    bubble = await club.ann.slash(
        "bubble", **TABLE | {"stacks": stacks}, caller="Bob", shover="Dee"
    )
    assert "Bob (BTN) · shove or fold" in (await club.ann.click(bubble, "Shove or fold")).text


async def test_someone_with_no_seat_is_asked_who_has_to_call(club):
    doubt = await club.host.slash("shove", **TABLE, against="Ann")
    assert list(doubt.controls) == ["Bob", "Cy", "Dee", "Fix"]
    assert "player" in (await club.host.click(doubt, "Fix")).boxes
    assert "Cy (SB) · call or fold" in (await club.host.click(doubt, "Cy")).text


async def test_a_call_out_of_turn_asks_for_the_button(club):
    table = TABLE | {"stacks": "me 9k, Maria 40k, Jonas 22k", "against": "Maria"}
    doubt = await club.ann.slash("shove", **table)
    assert doubt.text.startswith("**button**: Ann acts before Maria")

    fixed = await club.ann.fill_in(doubt, "Fix", button="Jonas")
    assert "With Jonas on the button, the order is: Jonas, Ann, Maria" in fixed.text
    doubt = await club.ann.slash("shove", **table)  # The first has had its one answer.
    tapped = await club.ann.click(doubt, "Maria, so Ann is the big blind")
    assert "Ann (BB) · call or fold**\nMaria is all-in" in tapped.text
    assert "button" in (await club.ann.click(fixed, "Fix")).boxes


async def test_bubble_has_no_link_without_blinds(club):
    bubble = await club.ann.slash("bubble", stacks=TABLE["stacks"], payouts="65 35")
    assert list(bubble.controls) == ["Edit", "ICM"]


async def test_a_house_rule_turns_it_off(club):
    earlier = await club.ann.slash("bubble", **TABLE)
    assert "`/shove` is turned off" in (await club.host.slash("league rules", shove=False)).text
    assert "turns /shove off" in (await club.ann.slash("shove", **TABLE)).text
    assert "turns /shove off" in (await club.ann.click(earlier, "Shove or fold")).text
    assert list((await club.ann.slash("bubble", **TABLE)).controls) == ["Edit", "ICM"]
    await club.host.slash("league rules", shove=True)
    assert "shove or fold" in (await club.ann.slash("shove", **TABLE)).text


async def test_a_house_rule_stops_the_menus_of_an_earlier_reply(club):
    earlier = await club.dee.slash("shove", **TABLE)
    await club.host.slash("league rules", shove=False)
    for menu, label in [("Another player", "SB"), ("Who is all-in?", "Ann is")]:
        assert "turns /shove off" in (await club.dee.pick(earlier, menu, label)).text


async def test_a_player_named_by_position_is_named_once_in_the_menu(club):
    reply = await club.ann.slash("shove", **TABLE | {"stacks": "BTN 12k, SB 8k, BB 20k"})
    labels = [option["label"] for option in reply.controls["Another player"]["options"]]
    assert labels == ["BTN", "SB", "BB"]


@pytest.mark.parametrize(("payouts", "is_flat"), [("100 100 100", True), ("100 100", False)])
async def test_equal_prizes_for_all_leave_nothing_at_stake(club, payouts, is_flat):
    table = {"stacks": "Ann 10k, Bob 8k, Cy 6k", "payouts": payouts, "blind": "1000"}
    reply = await club.ann.slash("shove", **table, player="Cy", against="Ann")
    assert ("Nothing is at stake" in reply.text) == is_flat
    assert ("calls tighter" in reply.text) != is_flat
