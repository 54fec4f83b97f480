"""Deals and requests that the second release wrote open whole, and their controls still work.

All are for Ann 50k, Bob 30k and Cy 20k, and $500, $300 and $200, but for the capped chop.
"""

import json
from pathlib import Path

import pytest

from bot.render.deal.offer import describe
from bot.storage.documents.deal import DealDocument
from bot.storage.documents.request import RequestDocument
from icm_core.pricing.fairness import Appraisal
from icm_core.reading.counters import countered
from icm_core.reading.offers import read_offer
from icm_core.terms import Split
from tests.core.builders import ANN, HOST, NOW
from tests.released.old_messages import choose, press, shows
from tests.released.test_documents import as_document, deal_in_format_2, lost

STORED = json.loads((Path(__file__).parent / "format-2.json").read_text("utf-8"))
PLAYED_OUT = (386_21, 325_33, 288_46)


def deal(name):
    return DealDocument.model_validate(STORED["deals"][name]).load()


def request(name):
    return RequestDocument.model_validate(STORED["requests"][name])


@pytest.mark.parametrize("name", STORED["deals"])
def test_no_field_of_a_deal_is_lost(name):
    document = deal_in_format_2(deal(name)) | {"format": 2, "same_game_as": None}
    for offer, old in zip(document["offers"], STORED["deals"][name]["offers"], strict=True):
        terms, played = offer["terms"], offer["table"]["played"]
        terms["played_out"] = played["worth"] if old["terms"]["played_out"] else []
        if terms["split"] == "earned":
            terms |= {"split": "icm", "listed": terms["listed"] or offer["figures"]["suggested"]}
    assert lost(document, STORED["deals"][name]) == []


@pytest.mark.parametrize("name", STORED["deals"])
def test_a_deal_is_stored_again_as_it_was_opened(name):
    again = DealDocument.of(deal(name)).model_dump_json()
    assert json.loads(again)["format"] == 3
    assert DealDocument.model_validate_json(again).load() == deal(name)


@pytest.mark.parametrize("name", STORED["requests"])
def test_no_field_of_a_request_is_lost(name):
    document, old = as_document(request(name)) | {"format": 2}, STORED["requests"][name]
    document["house"]["format"], document["posted_payouts"] = 2, ""
    if played := document["played_out"]:
        offer = read_offer(request(name).load().changed(split="premium"), HOST, NOW).offer
        basis = " ".join(map(str, [*played["chips"], *played["prizes"], offer.terms.unit]))
        played |= {"amounts": list(offer.figures.amounts), "basis": basis}
    if document["proposal"] == "earned":
        document["proposal"] = played
    assert lost(document, old) == []


def test_a_request_keeps_the_posted_payouts_that_it_used():
    old = {"format": 2, "options": {"stacks": "5k 3k"}, "posted_payouts": "70 $; 30 $; pool 100 $"}
    assert RequestDocument.model_validate(old).load().options.payouts == old["posted_payouts"]


def test_a_played_out_split_is_the_deals_earned():
    played, gift = deal("played out"), deal("played out, then a gift")
    assert describe(played, played.offer) == "Earned (what each stack won when played out)"
    assert describe(gift, gift.offer) == "Earned, with $10 from Ann to Cy"
    appraisal = Appraisal(played.table(), played.offer.terms, played.offer.figures.amounts)
    assert appraisal.ranges[Split.EARNED] == PLAYED_OUT
    after = countered(played, "Bob gets 1 more from Ann", ANN, NOW).deal
    assert after.offer.figures.amounts == (385_21, 326_33, 288_46)


async def test_a_stored_play_out_can_still_be_offered(club):
    stored = request("played out")
    await club.storage.requests.store(201, stored, club.guild.id, club.channel.id, NOW)
    for card in (
        await choose(club.ann, "propose:201", "split:earned"),
        await press(club.ann, "offer-split:201:earned"),
    ):
        assert shows(card, "386.21", "325.33", "288.46")
    assert shows(await choose(club.ann, "propose:201", "share:0.5"), "441.97")
