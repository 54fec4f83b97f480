"""What the bot sends where Discord or its clients have a rule of their own."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from aiohttp import web

from tests.process.running import until
from tests.process.stand_in import StandIn, _body

TABLE = {"stacks": "<@1> 50k, <@2> 30k, <@3> 20k", "payouts": "500 300 200"}
NEW_MESSAGE, DEFERRAL, EDIT = 4, 5, 7  # The types of a first response, by Discord's table.


class Watchful(StandIn):
    def __init__(self):
        super().__init__()
        self.first_responses = {}
        self.refuses_deletes = False

    async def _callback(self, request):
        self.first_responses[int(request.match_info["id"])] = await _body(request)
        return await super()._callback(request)

    async def _download(self, request):
        """A file is so slow to come that its command has to be deferred."""
        await until(lambda: list(self.interactions.values())[-1].acknowledged_at)
        return await super()._download(request)

    async def _delete(self, request):
        if self.refuses_deletes:
            raise web.HTTPNotFound
        return await super()._delete(request)


@pytest.fixture
async def discord():
    async with Watchful() as discord:
        yield discord


async def answered(sending):
    return await (await sending).answer()


async def edit_form(discord, reply):
    """On loopback, a first click can arrive before the bot has heard that its reply is out."""
    first = await answered(discord.click(1, reply, "Edit"))
    return first if first.form else await answered(discord.click(1, reply, "Edit"))


def notified(message):
    allowed = map(int, message["allowed_mentions"]["users"])
    return {user for user in allowed if f"<@{user}>" in (message["content"] or "")}


async def test_a_quick_deal_pings_its_players_in_the_card(host, discord):
    await host.serve()
    opened = await answered(discord.slash(1, "deal", **TABLE))
    await answered(discord.click(2, opened.original, "Accept"))

    assert discord.first_responses[opened.id]["type"] == NEW_MESSAGE
    assert notified(opened.original) >= {2, 3}
    assert not opened.replies


async def test_a_deferred_deal_pings_its_players_in_a_message_of_its_own(host, discord):
    await host.serve()
    opened = await discord.slash(1, "deal", file=TABLE["stacks"].encode(), payouts="500 300")
    await until(lambda: opened.replies)

    assert discord.first_responses[opened.id]["type"] == DEFERRAL
    assert "Accept" in str(opened.original["components"])
    assert [notified(reply) for reply in opened.replies] == [{2, 3}]


async def test_an_embed_has_no_small_print_and_its_ping_comes_apart(host, discord):
    await host.serve()
    letters = enumerate("abcdefghijklmnopqrstuv", 1)
    guests = [f"A_very_long_guest_name_{letter * 6} {n}k" for n, letter in letters]
    stacks = ", ".join([TABLE["stacks"], *guests])
    opened = await answered(discord.slash(1, "deal", stacks=stacks, payouts="9000 5000 2000"))

    assert opened.original["embeds"], opened.text
    (embed,) = opened.original["embeds"]
    assert "Deal `" in embed["description"]
    assert "-#" not in embed["description"]
    await until(lambda: opened.replies)
    assert [notified(reply) for reply in opened.replies] == [{2, 3}]


async def test_a_forms_id_changes_with_its_contents_and_still_leads_home(host, discord):
    await host.serve()
    card = (await answered(discord.slash(1, "deal", **TABLE))).original
    more = (await answered(discord.click(1, card, "More"))).original
    first, same = [await answered(discord.click(1, more, "New stacks")) for _ in range(2)]

    await answered(discord.submit(1, first, stacks="what?"))
    refilled = await answered(discord.click(1, more, "New stacks"))

    assert "what?" in str(refilled.form)
    assert first.form["custom_id"] == same.form["custom_id"] != refilled.form["custom_id"]


async def test_a_menu_is_redrawn_whatever_the_answer_to_its_pick(host, discord):
    await host.serve()
    reply = (await answered(discord.slash(1, "icm", **TABLE))).original
    menus = [row for row in reply["components"] if "options" in row["components"][0]]
    assert len(menus) >= 2
    lost = {"components": [menus[0]["components"][0] | {"custom_id": "view:1"}]}  # It is refused.

    for row in [*menus, menus[0] | lost]:
        picked = await discord.pick_first(2, reply | {"components": [row]})
        await until(lambda picked=picked: picked.replies)

        assert discord.first_responses[picked.id]["type"] == EDIT


async def test_a_pick_that_crosses_an_edit_leaves_the_buttons_true_to_the_figures(host, discord):
    await host.serve()
    old = {"stacks": "<@1> 70k, <@2> 20k, <@3> 10k"}
    reply = (await answered(discord.slash(1, "icm", **TABLE | old))).original
    before_the_edit = reply | {"components": reply["components"][::-1][1:]}  # A menu first.
    await answered(discord.submit(1, await edit_form(discord, reply), **TABLE))

    picked = await discord.pick_first(2, before_the_edit)
    await until(lambda: picked.replies)
    card = await answered(discord.click(1, reply, "Offer ICM and accept"))

    assert "383.93" in reply["content"]
    assert "383.93" in card.text


async def test_a_replys_buttons_work_before_its_game_is_written(host, discord, sqlite_url):
    await host.serve()
    with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"))) as another_writer:
        another_writer.execute("BEGIN IMMEDIATE")
        reply = (await answered(discord.slash(1, "icm", **TABLE))).original
        assert (await edit_form(discord, reply)).form


async def test_an_answered_question_is_deleted_by_its_own_click_or_else_emptied(host, discord):
    await host.serve()
    doubtful = {"stacks": "A 5k, B 3k", "payouts": "70 20", "pool": "500"}
    asked = await asyncio.gather(*(answered(discord.slash(n, "icm", **doubtful)) for n in (1, 2)))
    first, second = (each.original for each in asked)
    choice = first["components"][0]["components"][0]["label"]

    await discord.click(1, first, choice)
    await until(lambda: first["id"] not in discord.messages)

    discord.refuses_deletes = True
    await discord.click(2, second, choice)
    await until(lambda: not second["components"])
    assert second["content"] == "That is answered."
