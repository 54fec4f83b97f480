import pytest

from icm_core.deal.erasure import erase
from icm_core.deal.state import Result, Void
from icm_core.league.settlement import record_result, void
from icm_core.league.standings import Standing, contributions
from icm_core.money import Currency
from icm_core.terms import Split
from tests.core.builders import ANN, BOB, HOST, NOW, agreed, offered, table


def players(deal):
    return [standing.player for standing in contributions(deal)]


def test_each_player_gets_their_amount_and_its_distance_from_icm():
    deal = agreed(table(holders=(ANN, BOB), currency=Currency("EUR")), split=Split.ROOM)
    assert contributions(deal) == [
        Standing("id:1", "", "EUR", 2, 1, 400_00, 400_00 - 383_93),
        Standing("id:2", "", "EUR", 2, 1, 320_00, 320_00 - 327_50),
        Standing("name:cy", "Cy", "EUR", 2, 1, 280_00, 280_00 - 288_57),
    ]


def test_only_an_agreed_deal_that_stands_counts():
    assert players(offered()) == []
    assert players(void(agreed(), Void(HOST, NOW, ""))) == []


def test_a_player_who_was_out_does_not_count():
    assert players(agreed(table((0, 60, 40)))) == ["id:2", "id:3"]


@pytest.mark.parametrize("chips", [(50, 30, 20), (50, 0, 20)])
def test_an_unnamed_seat_counts_only_if_someone_holds_it(chips):
    assert players(agreed(table(chips, names=(), holders=(ANN,)))) == ["id:1"]


def test_the_erased_do_not_count():
    assert players(erase(erase(agreed(table(holders=(ANN, BOB))), ANN), "Cy")) == ["id:2"]


def test_the_money_played_for_goes_to_the_latest_winner():
    deal = agreed(left=(100_00,))
    for winner in (0, 2):
        deal = record_result(deal, Result((winner,), (), ANN, NOW))
    assert [row.played_for for row in contributions(deal)] == [0, 0, 100_00]


def test_an_unclaimed_placeholder_is_nobody_in_any_seat():
    assert players(agreed(table(names=("me", "P1", "Cy"), holders=()))) == ["name:cy"]
