"""A pool that is written as its entries comes to the right sum, or is refused."""

from dataclasses import replace

import pytest

from bot.render.notes import note_texts
from icm_core.errors import DoubtError, InputError
from icm_core.league.house import House
from icm_core.reading.tables import read_table
from tests.tables import request

HOUSE = House(fee="10%", rebuy_price="20")


def pool(house=None, **typed):
    asked = request(**{"payouts": "50% 30% 20%"} | typed)
    return read_table(replace(asked, house=house or House()))[0].pool / 100


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("14 x 40 + 5", 560),
        ("14 x 40 + 5 with 3 rebuys", 680),
        ("14 x 40 + 5 less 10%", 504),
        ("14 players at 40 + 5 plus 3 rebuys", 680),
        ("14 players at 40 + 5 for the dealer", 560),
        ("buy-in 40 + 5 for 14 players", 560),
        ("$40 + $5 x 14", 560),
        ("14 x (40) - 10%", 504),
        ("14 x 40, 60 rake", 500),
        ("14 x (40+5)", 560),
        ("(14 x 40) - 60", 500),
        ("14 players, 14 x 40", 560),
    ],
)
def test_a_fee_is_on_top_or_comes_off(text, total):
    assert pool(pool=text) == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("14 x 40 + 120 in rebuys", "Count the entries"),
        ("17 entries at 40, of which 3 rebuys", "Count the entries"),
        ("17 x 40 (3 rebuys included)", "Count the entries"),
        ("14 x 40, less 2 players", "Count the entries"),
        ("14 x 40 + 2 late entries", "entries twice"),
        ("14 x 40, less 30 for food, less 30 for the dealer", "fee twice"),
        ("14 x 40 + 50 added + 50 added", "added money twice"),
        ("14 x 40 + 30 from last week", "A pool of 30 disagrees"),
        ("14 x $40 ($5 rake)", "for each entry"),
        ("14 x (40-5)", "A pool of 5 disagrees"),
    ],
)
def test_no_number_loses_the_words_that_say_what_it_is(text, cause):
    with pytest.raises(InputError, match=cause):
        pool(pool=text)


@pytest.mark.parametrize(
    ("payouts", "total"),
    [
        ("14 x 40 + 3 rebuys, less 10%, 50/30/20", 558),  # 560 + 60, less 62.
        ("14 x 40, less 10%, winner takes all", 504),
        ("14 x 40, no fee, 50/30/20", 560),
        ("500 300 200, no rake", 1000),
    ],
)
def test_a_fee_among_the_payouts_replaces_the_houses_and_comes_off_once(payouts, total):
    assert pool(HOUSE, payouts=payouts) == total


def test_a_small_fee_among_the_payouts_is_not_taken_for_one_sum():
    with pytest.raises(InputError, match="for each entry"):
        pool(payouts="14 x $40 ($5 rake), 50/30/20")


def test_a_fee_on_top_among_the_payouts_is_no_count_of_rebuys():
    with pytest.raises(InputError):
        pool(payouts="14 x 40+5 no rebuys, less 10%, 50% 30% 20%")


def test_house_rules_still_apply_after_a_question_about_the_buy_in():
    typed = "14 players $40 50% 30% 20%"
    with pytest.raises(DoubtError) as asked:
        pool(HOUSE, payouts=typed)
    (buyin,) = (choice for choice in asked.value.choices if choice.label == "The buy-in")
    assert pool(HOUSE, payouts=buyin.applied_to(typed)) == 504


def test_the_note_shows_every_part_of_the_sum():
    table, notes = read_table(request(payouts="60% 40%", pool="14 x 40, less 60, 100 added"))
    said = "Pool: 14 entries at 40, less a 60 fee, plus 100 added = 600."
    assert said in note_texts(notes, table.currency)
