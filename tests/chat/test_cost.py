"""Heavy input leaves the event loop, however short it is."""

import pytest

from tests.reading.fuzzing import HEAVY


@pytest.mark.parametrize(
    ("case", "players", "answer"),
    [
        ("a repeat with named bounties", 700, "P650 is missing from the bounties"),
        ("a run of prizes", 5000, "5,000"),
        ("a deal for a crowd", 700, "25 players"),
        ("a suggested ladder", 1500, "pays the top 1,500"),
    ],
)
async def test_a_short_command_for_many_players_goes_to_a_worker(club, case, players, answer):
    command, options = HEAVY[case]
    reply = await club.ann.slash(command, **options(players))
    assert club.deferrals == 1
    assert answer in reply.text


async def test_an_edit_keeps_a_file_too_big_for_the_form(club):
    command, options = HEAVY["a spreadsheet"]
    reply = await club.ann.slash(command, **options(400))
    assert "stacks" not in (await club.ann.click(reply, "Edit")).boxes

    await club.ann.fill_in(reply, "Edit", payouts="500 300")

    assert "400 stacks" in reply.text
    assert "Fair shares of 800" in reply.text


async def test_a_long_counter_is_read_in_a_worker_and_offered_as_previewed(club):
    card = await club.open_deal()
    await club.bob.counter(card, "Bob gets 345" + ", please" * 60)
    assert club.deferrals >= 2
    assert "345" in card.text


async def test_a_cards_long_forms_are_read_in_a_worker(club):
    card = await club.open_deal()
    stacks = "Ann 40k, Bob 45k, Cy 15k" + ", please" * 200
    await club.ann.fill_in(await club.ann.more(card), "New stacks", stacks=stacks)
    assert club.deferrals == 1
    assert "Bob 45,000" in card.text
