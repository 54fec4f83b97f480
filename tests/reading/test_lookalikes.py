"""Lists, rows and results that parse, but perhaps not as they were meant."""

import pytest

from icm_core.errors import DoubtError, InputError
from icm_core.reading.fields.result import read_order
from icm_core.reading.fields.stacks import read_stacks
from tests.reading.test_formats import stacks
from tests.reading.test_short_answers import offered
from tests.reading.test_uploads import readings

ANN, BOB = ("Ann", 50_000), ("Bob", 30_000)


def choices(text, reader):
    with pytest.raises(DoubtError) as caught:
        reader(text)
    return {choice.label: reader(choice.applied_to(text)) for choice in caught.value.choices}


@pytest.mark.parametrize(
    ("heading", "alive", "out"),
    [
        *[("Status", "in", "out"), ("Status", "", "Busted"), ("Notes", "late", "out in 3rd")],
        *[("Eliminated", "no", "yes"), ("Out?", "0", "1"), ("Active", "TRUE", "FALSE")],
        *[("Busted", "☐", "☑"), ("Out", "0.00", "1.00"), ("Active", "✓", "✗")],
    ],
)
def test_a_row_that_is_marked_as_out(heading, alive, out):
    rows = f"Name,Chips,{heading}\nAnn,50000,{alive}\nBob,30000,{alive}\nCy,{{}},{out}\n"
    left = dict([ANN, BOB])
    assert readings(rows.format(9000).encode()) == [left, left | {"Cy": 9000}]
    assert stacks(rows.format(0).encode()) == stacks(rows.format("").encode()) == left


def test_a_second_column_of_stacks_is_asked_about():
    data = b"Name,Stack,End of day\nAnn,50000,21000\nBob,30000,59000\n"
    assert readings(data) == [dict([ANN, BOB]), {"Ann": 21_000, "Bob": 59_000}]


@pytest.mark.parametrize(
    ("heading", "ann", "bob"),
    [("Hands", 120, 95), ("Start", 40_000, 40_000), ("Status", "in", "sitting out")],
)
def test_other_columns_take_no_tap(heading, ann, bob):
    data = f"Name,Stack,{heading}\nAnn,50000,{ann}\nBob,30000,{bob}\n".encode()
    assert stacks(data) == dict([ANN, BOB])


def order_at(players):
    table = offered(stacks=", ".join(["Ann 50k", "Bob 30k", "Cy 20k"][:players])).table()
    return lambda text: read_order(text, table, None)


@pytest.mark.parametrize("text", ["Ann = Bob", "Ann and Bob", "Ann & Bob", "Ann/Bob"])
def test_a_pair_has_no_winner(text):
    assert choices(text, order_at(2)) == {"Ann above Bob": (0, 1), "Bob above Ann": (1, 0)}
    assert list(choices(text, order_at(3)).values()) == [(0, 1, 2), (1, 0, 2)]


@pytest.mark.parametrize("text", ["Cy, Ann = Bob", "Cy beat Ann and Bob"])
def test_a_pair_below_the_winner_has_no_order(text):
    assert list(choices(text, order_at(3)).values()) == [(2, 0, 1), (2, 1, 0)]


@pytest.mark.parametrize(
    "text", ["Cy 3rd, Bob 2nd", "Bob 2nd and Cy last", "Ann won, Cy 3rd", "Ann, Bob and Cy"]
)
def test_an_order_with_one_reading(text):
    assert order_at(3)(text) == (0, 1, 2)


@pytest.mark.parametrize("text", ["Cy 3rd, Bob 3rd", "Cy 4th, Bob 2nd", "Cy 3rd, Cy 2nd"])
def test_places_that_do_not_fit_name_no_winner(text):
    with pytest.raises(InputError):
        order_at(3)(text)


def test_bare_percents_may_come_before_their_pool():
    table = offered(stacks="50k 30k 20k", payouts="50/30/20 = $1000").table()
    assert list(table.prizes) == [500_00, 300_00, 200_00]


@pytest.mark.parametrize("payouts", ["50/30/20 = 110", "50+30+20 = 1000", "$50/$30/$20 = $1000"])
def test_a_wrong_total_is_no_pool(payouts):
    with pytest.raises(InputError, match="The prizes total 100"):
        offered(stacks="50k 30k 20k", payouts=payouts).table()


def test_a_scale_in_another_script_is_not_mended_away():
    with pytest.raises(InputError) as caught:
        read_stacks("田中 35万、佐藤 20万")
    assert "35" not in [choice.label for choice in getattr(caught.value, "choices", ())]
