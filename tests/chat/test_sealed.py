"""Find a deal, as players use it."""

import logging
import re

import pytest

from tests.chat.club import everything_stored

SECRETS = ("311.17", "31117", "263.41", "26341")


async def start(club, **options):
    card = await club.open_deal(**options)
    await club.ann.click(await club.ann.more(card), "Find a deal")
    return card


async def give(player, card, minimum):
    return await player.fill_in(card, "My minimum", minimum=minimum)


async def two_answers(club, **options):
    card = await start(club, **options)
    await give(club.bob, card, "311.17")
    await give(club.cy, card, "$263.41")
    assert "31117" in everything_stored(club)
    return card


def leaks(club, caplog):
    sent = "".join(str(request.json) for request in club.env.http_requests)
    logged = "".join(r.getMessage() for r in caplog.records if r.name.startswith("bot"))
    # Ids and times hold any digits, but never just these.
    text = sent + logged + everything_stored(club)
    return [secret for secret in SECRETS if re.search(rf"(?<![\d.]){secret}(?!\d)", text)]


@pytest.mark.parametrize("secret", [False, True])
async def test_a_round_survives_a_restart_and_makes_an_offer_to_accept(club, caplog, secret):
    caplog.set_level(logging.DEBUG, "bot")
    card = await two_answers(club, secret=secret)
    assert ("Waiting for Ann." in card.text) != secret
    await club.restart()

    await give(club.ann, card, "400")

    assert card.text.startswith("**Offer 2")
    assert all(amount in card.text for amount in ("400.00", "318.02", "281.98", "meets them all"))
    assert "My minimum" not in card.controls
    assert not leaks(club, caplog)
    for player in (club.ann, club.bob, club.cy):
        assert "Agreed" not in card.text
        await player.click(card, "Accept")
    assert "Agreed" in card.text
    export = await club.ann.slash("league export")
    assert export.files
    assert not leaks(club, caplog)


async def test_minimums_that_cannot_be_met_leave_the_offer_and_get_no_second_round(club, caplog):
    card = await two_answers(club)
    second_form = await club.ann.click(card, "My minimum")
    await give(club.ann, card, "450")

    assert card.text.startswith("**Offer 1")
    assert "cannot all be met" in card.text
    assert "is over" in (await club.ann.submit(second_form, minimum="420")).text
    assert "one round" in (await club.ann.click(await club.ann.more(card), "Find a deal")).text
    assert not leaks(club, caplog)


@pytest.mark.parametrize("ending", ["counter", "decline", "expiry", "forget"])
async def test_an_unfinished_round_leaves_nothing_behind(club, caplog, ending):
    card = await two_answers(club)
    match ending:
        case "counter":
            await club.ann.counter(card, "even")
        case "decline":
            await club.ann.click(card, "Decline")
        case "expiry":
            await club.env.advance_time(11 * 60)
        case "forget":
            question = await club.bob.slash("forget")
            await club.bob.click(question, next(iter(question.controls)))
    assert "My minimum" not in card.controls
    assert not leaks(club, caplog)


async def test_a_changed_minimum_is_gone_from_the_files(club, caplog):
    card = await two_answers(club)
    await give(club.bob, card, "300")
    assert leaks(club, caplog) == ["26341"]


@pytest.mark.parametrize("typed", ["311.17 or so", "-311.17", "311.17%", "311.17 XYZ", "31117"])
async def test_a_refusal_neither_repeats_nor_stores_the_text(club, caplog, typed):
    card = await start(club)
    refusal = await give(club.bob, card, typed)
    assert refusal.private
    assert "Waiting for Ann, Bob, Cy." in card.text
    assert not leaks(club, caplog)


async def test_the_form_is_honest_and_only_for_players(club):
    card = await start(club)
    assert "the table may guess it" in str((await club.bob.click(card, "My minimum")).result.modal)
    assert "holds a seat" in (await club.dee.click(card, "My minimum")).text


async def test_in_a_secret_vote_an_answer_does_not_touch_the_card(club):
    card = await start(club, secret=True)
    before = len(club.env.http_requests)
    receipt = await give(club.bob, card, "300")
    await club.env.advance_time(60)
    assert receipt.private
    assert not [r for r in club.env.http_requests[before:] if r.method == "PATCH"]


@pytest.mark.parametrize(("minimum", "news"), [("400", "New offer"), ("490", "stays as it was")])
async def test_everyone_is_pinged_when_a_round_ends(club, minimum, news):
    card = await two_answers(club)
    await give(club.ann, card, minimum)
    call = club.channel.last_message.content.splitlines()[0]
    assert news in call
    assert all(str(player) in call for player in (club.ann, club.bob, club.cy))
