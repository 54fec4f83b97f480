"""PokerStars tournament summaries. Each is invented, and its sums were done on paper."""

from datetime import UTC, datetime

import pytest

from icm_core.errors import InputError
from icm_core.league.house import House
from icm_core.reading.nights import NightOptions, read_night

TARGET = "Target Tournament #9 Buy-In: $30.00/3.00 USD\n"
QUALIFIED = "Kim (Peru), (qualified for the target tournament)"


def night(buyin, *rows, head=""):
    """Return each finisher's name, winnings and outlay, in cents."""
    places = "".join(f"  {place}: {row}\n" for place, row in enumerate(rows, 1))
    text = f"PokerStars Tournament #5, No Limit Hold'em\nBuy-In: {buyin}\n{head}{places}"
    record = read_night(NightOptions(order=text), House(), {}, 1, datetime(2026, 5, 1, tzinfo=UTC))
    return [(each.name, each.won, record.paid_in(each)) for each in record.finishers]


def test_a_buyin_of_three_parts_costs_their_sum():
    found = night("$6.00/$3.00/$1.00 USD", "Kim (Peru), $12.00 (100%)", "Lou (Mali),")
    assert found == [("Kim", 12_00, 10_00), ("Lou", 0, 10_00)]


@pytest.mark.parametrize("players", ["2 players\n", "4 players\n"])
def test_a_second_entry_keeps_the_best_place_and_costs_again(players):
    rows = ["Kim 7 [3] (Peru), $40.00", "Lou (Mali),", "Kim 7 [2] (Peru),", "Kim 7 (Peru),"]
    found = night("$10.00/$1.00 USD", *rows, head=players)
    assert found == [("Kim 7", 40_00, 33_00), ("Lou", 0, 11_00)]


def test_a_ticket_is_worth_its_targets_buyin_and_fee():
    found = night("$18.00/$2.00 USD", QUALIFIED, "Lou (Mali), $3.00", head=TARGET)
    assert found == [("Kim", 33_00, 20_00), ("Lou", 3_00, 20_00)]


def test_a_ticket_of_unknown_worth_is_refused():
    with pytest.raises(InputError, match="what its tickets are worth"):
        night("$18.00/$2.00 USD", QUALIFIED, "Lou (Mali), $3.00")


def test_rupees_and_brackets_within_brackets():
    found = night(
        "₹900.00/₹100.00 INR", "K (x) (Cocos (Keeling) Islands), ₹1,800.00", "Lou (Mali),"
    )
    assert found == [("K (x)", 1800_00, 1000_00), ("Lou", 0, 1000_00)]
