from dataclasses import replace

import pytest

from bot.storage.documents.deal import DealDocument
from bot.storage.documents.request import RequestDocument
from icm_core.league.house import House
from icm_core.reading.formats import with_file
from icm_core.terms import NamedAmount, Premium, Split
from tests.reading import samples
from tests.tables import agreed, request


def stored_and_loaded(kind, working):
    return kind.model_validate_json(kind.of(working).model_dump_json()).load()


def test_a_deal_comes_back_as_it_was():
    deal = agreed(keep="10% of pool", tip="1%", premium="20", entries="50", buyin="20")
    assert stored_and_loaded(DealDocument, deal) == deal


@pytest.mark.parametrize(
    "proposal", [None, Split.ROOM, Premium(0.25), Premium(amount=500), NamedAmount(2, 289_00)]
)
@pytest.mark.parametrize("sample", [samples.POKERSTARS, samples.HOLDEM_RESOURCES])
def test_a_request_comes_back_as_it_was(proposal, sample):
    asked = with_file(request(stacks="", view="finish", secret="no"), sample.encode())
    asked = replace(asked.changed(player=2), proposal=proposal, house=House(secret=True), asker=7)
    assert stored_and_loaded(RequestDocument, asked) == asked


def test_a_deal_keeps_its_antes_and_what_earned_came_to():
    deal = agreed(split="premium", blind="500/1000 ante 125", offer="Ann gives Cy 5")
    assert (deal.opening.blinds.ante, len(deal.offer.figures.suggested)) == (125, 3)
    assert stored_and_loaded(DealDocument, deal) == deal


def test_a_deal_that_todays_rules_would_refuse_still_opens():
    deal = agreed()
    lone = replace(deal.opening, players=deal.opening.players[:1], prizes=())
    assert stored_and_loaded(DealDocument, replace(deal, opening=lone)).opening == lone
