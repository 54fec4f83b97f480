"""Edits that fail, records that are damaged, and what a player is told about either."""

import asyncio
import re
import sqlite3
from contextlib import closing
from functools import partial
from unittest.mock import Mock

import aiohttp
import discord
import pytest

from bot.commands.deal import submissions
from bot.errors import DatabaseDownError
from bot.interactions.replying import network, progress
from bot.interactions.replying.responder import Responder
from icm_core.deal import actions
from icm_core.deal.negotiation import apply
from tests.chat.club import everything_stored
from tests.chat.test_nights import saved

DAMAGE = ["'{'", "'{}'", """replace({}, '"digits":2', '"digits":"two"')"""]


def connect(club):
    return closing(sqlite3.connect(club.storage.database.engine.url.database, isolation_level=None))


def sql(club, statement):
    with connect(club) as database:
        return database.execute(statement).fetchall()


def damage(club, table, code, how="'{'"):
    value = how.replace("({}", f"({table}")
    sql(club, f"UPDATE {table}s SET {table} = {value} WHERE code = '{code}'")


def edits(club):
    return sum(r.method == "PATCH" and "/channels/" in r.path for r in club.env.http_requests)


async def wait(club, seconds):
    for _ in range(seconds // 5):
        await club.env.advance_time(5)


async def test_a_card_that_was_drawn_is_left_alone(club):
    await club.agree()
    assert sql(club, "SELECT * FROM redraws") == []
    await wait(club, 60)
    assert edits(club) == 0


async def test_a_failed_edit_is_tried_less_and_less_often_until_it_works(club):
    card = await club.agree()
    club.env.inject_error("PATCH", "/channels/*", status=503, times=4)
    await club.host.void(card.code)

    await wait(club, 60)
    assert (edits(club), "Voided" in card.text) == (3, False)
    await club.restart()
    await wait(club, 120)

    assert "Voided" in card.text
    assert sql(club, "SELECT * FROM redraws") == []


@pytest.mark.parametrize("status", [403, 404])
async def test_a_card_that_is_out_of_reach_is_given_up_on(club, status):
    await club.open_deal(minutes=1)
    club.env.inject_error("PATCH", "/channels/*", status=status, times=None)
    await wait(club, 150)
    assert (edits(club), sql(club, "SELECT * FROM redraws")) == (1, [])


async def test_a_click_finds_a_card_whose_id_was_never_stored(club):
    card = await club.open_deal(minutes=1)
    sql(club, "UPDATE deals SET message_id = NULL")
    await club.ann.click(card, "Accept")
    await wait(club, 80)
    assert "Expired" in card.text


async def test_a_nights_message_catches_up(club):
    night = await saved(club)
    club.env.inject_error("PATCH", "/channels/*", status=503)
    await club.bob.click(await club.bob.slash("forget"), "Erase for good")
    assert "Bob" in night.text
    await wait(club, 30)
    assert "Bob" not in night.text


@pytest.mark.parametrize("error", [DatabaseDownError(), RuntimeError()])
async def test_a_recorded_vote_is_never_said_to_have_failed(club, monkeypatch, error):
    async def fail(*_):
        raise error

    card = await club.open_deal()
    monkeypatch.setattr("bot.commands.deal.notices.send", fail)
    club.expected_errors = isinstance(error, RuntimeError)

    told = await club.ann.click(card, "Accept")

    assert told.text.startswith("That is recorded")
    assert f"{club.ann} accepted" in card.text


async def test_a_vote_that_is_rolled_back_is_said_to_have_failed(club):
    card = await club.open_deal()
    sql(club, "CREATE TRIGGER no BEFORE INSERT ON redraws BEGIN SELECT RAISE(ABORT, 'no'); END")
    assert "nothing was recorded" in (await club.ann.click(card, "Accept")).text
    assert not (await club.storage.deals.get(card.code)).deal.accepted


@pytest.mark.parametrize("how", DAMAGE)
async def test_a_damaged_deal_stops_no_other_from_opening_or_expiring(club, how):
    broken = await club.open_deal(minutes=1)
    damage(club, "deal", broken.code, how)
    card = await club.open_deal(minutes=2)

    await wait(club, 140)

    assert "Expired" in card.text
    assert "damaged" in (await club.ann.click(broken, "Accept")).text
    await club.skip_days(400)
    assert sql(club, "SELECT code FROM deals") == []


async def test_lists_and_erasure_go_on_past_damaged_records_and_say_so(club):
    broken, sound = await club.agree(), await club.agree()
    for table in ("deal", "night"):
        damage(club, table, broken.code, DAMAGE[-1])
    sql(club, f"UPDATE requests SET request = '{club.bob.id}'")

    listed = (await club.ann.slash("league history")).text
    assert re.findall(r"`(\w{9})`", listed) == [sound.code]
    assert "left out 1 damaged deal" in listed
    assert "left out 1 damaged night" in listed
    exported = (await club.ann.slash("league export")).text
    assert exported.startswith("1 deal and 1 night")
    assert exported.count("left out 1 damaged") == 2
    assert "Dot" in (await saved(club, order=f"Dot, Eve, {club.bob}", rebuys="Dot 1")).text

    question = await club.bob.slash("forget")
    await club.bob.click(question, "Erase for good")
    assert question.text.startswith("Erased from 1 deal and 1 night.")
    assert "may still be in 1 damaged record" in question.text


async def test_a_loop_outlives_an_error(club, monkeypatch):
    card = await club.open_deal(minutes=1)
    with monkeypatch.context() as patch:
        patch.setattr(club.storage.deals, "overdue", None)
        await wait(club, 10)
    club.expected_errors = 1
    await wait(club, 70)
    assert "Expired" in card.text


@pytest.mark.parametrize("ending", ["last vote", "counter", "expiry", "withdrawal"])
async def test_a_secret_refusal_is_in_no_file_once_it_is_dropped(club, ending):
    card = await club.open_deal(secret=True, minutes=1)
    await club.bob.click(card, "Decline")
    assert '"accepts":false' in everything_stored(club)

    if ending == "last vote":
        await club.ann.click(card, "Accept")
        await club.cy.click(card, "Accept")
    elif ending == "counter":
        await club.ann.counter(card, "even")
    elif ending == "expiry":
        await wait(club, 80)
    else:
        await club.bob.click(await club.bob.more(card), "Withdraw my vote")

    assert '"accepts":' not in everything_stored(club)


async def test_a_scrub_that_a_reader_holds_up_is_tried_again(club):
    card = await club.open_deal(secret=True)
    await club.bob.click(card, "Decline")
    with connect(club) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM deals").fetchall()
        await club.ann.counter(card, "even")
    assert club.storage.database.needs_scrub
    await wait(club, 10)
    assert '"accepts":' not in everything_stored(club)


async def drop(*_, **__):
    raise aiohttp.ClientPayloadError


@pytest.fixture(params=["drop", "hang"])
def fault(request, monkeypatch):
    """Only a request that hangs runs out of time, however slow the machine."""
    deadlines = {}

    def deadline(**_):
        deadlines[asyncio.current_task()] = timeout = asyncio.timeout(None)
        return timeout

    async def hang(*_, **__):
        deadlines[asyncio.current_task()].reschedule(0)
        await asyncio.Event().wait()

    monkeypatch.setattr(network, "deadline", deadline)
    return drop if request.param == "drop" else hang


async def test_a_file_that_does_not_arrive_is_refused_plainly(club, monkeypatch, fault):
    monkeypatch.setattr(discord.Attachment, "read", fault)
    told = await club.ann.slash("icm", file=("stacks.txt", b"Ann 5k, Bob 3k"), payouts="500 300")
    assert "would not hand that file over" in told.text


async def test_a_name_that_does_not_arrive_is_refused_plainly(club, monkeypatch, fault):
    monkeypatch.setattr(discord.Guild, "fetch_member", fault)
    file = ("stacks.txt", f"{club.bob} 5k, {club.cy} 3k".encode())
    told = await club.ann.slash("deal", file=file, payouts="500 300")
    assert "asked for a player's name" in told.text
    assert "A form that works" not in told.text
    assert sql(club, "SELECT * FROM deals") == []

    monkeypatch.undo()
    assert "Accept" in (await club.ann.fill_in(told, "Fix")).controls


async def test_a_progress_edit_that_fails_holds_up_no_answer(monkeypatch, fault):
    began = asyncio.Event()

    async def edit(**_):
        began.set()
        await fault()

    monkeypatch.setattr(progress, "FIRST_AFTER", 0)
    responder = Mock(is_thinking=True, interaction=Mock(edit_original_response=edit))
    async with asyncio.timeout(60), progress.showing_progress(responder, "Working"):
        await began.wait()
    assert not any("_tick" in repr(task) for task in asyncio.all_tasks())


async def test_an_edit_that_timed_out_and_lands_late_is_drawn_over(club, monkeypatch):
    card, replace, late = await club.open_deal(), Responder.replace, []

    async def time_out(responder, *face):
        await responder.acknowledge()
        late.append(replace(responder, *face))
        raise TimeoutError

    with monkeypatch.context() as patch:
        patch.setattr(Responder, "replace", time_out)
        await club.ann.click(card, "Accept")
    await club.bob.click(card, "Decline")
    declined = card.text
    await late.pop()
    assert card.text != declined

    await wait(club, 30)
    assert card.text == declined


async def test_a_counter_is_previewed_again_if_the_seats_move_while_it_is_read(club, monkeypatch):
    card = await club.open_deal(club.host, stacks="Pat 50k, Sam 30k, Lou 20k")
    await club.bob.pick(await club.bob.more(card), "Claim your seat", "Sam")
    preview = await club.bob.fill_in(card, "Counter", counter="me +10")
    read_counter = submissions._read_counter

    async def read_while_bob_moves(context, deal, typed):
        monkeypatch.undo()
        for action in (actions.Leave(club.bob.id), actions.Claim(club.bob.id, 2)):
            await club.storage.deals.change(
                card.code, partial(apply, action=action, now=context.now)
            )
        return await read_counter(context, deal, typed)

    monkeypatch.setattr(submissions, "_read_counter", read_while_bob_moves)
    await club.bob.click(preview, "Offer this")
    assert len((await club.storage.deals.get(card.code)).deal.offers) == 1

    await club.bob.click(preview, "Offer this")
    offer = (await club.storage.deals.get(card.code)).deal.offer
    assert offer.figures.amounts[2] == 28857 + 1000  # Lou's ICM, and the ten.


async def test_a_damaged_preview_is_said_to_be_damaged(club):
    preview = await club.ann.fill_in(await club.open_deal(), "Counter", counter="even")
    sql(club, "UPDATE requests SET request = '{'")
    assert "damaged" in (await club.ann.click(preview, "Offer this")).text
