from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.options import COMMON_PAYOUTS
from icm_core.errors import DoubtError, InputError
from icm_core.league.house import House
from icm_core.money import Currency
from icm_core.reading.fields.payouts import Ladder, Rung, prizes_of, read_ladder
from icm_core.reading.sheet import Sheet
from icm_core.reading.tables import read_table
from icm_core.reading.text.figures import Amount
from icm_core.reading.writing import sheet_text
from tests.tables import request


def values(ladder):
    return [rung.amount.value for rung in ladder.rungs for _ in range(rung.count)]


def paid(text):
    ladder = read_ladder(text)
    pool = ladder.pool and int(ladder.pool.value * 100)
    return [prize / 100 for prize in prizes_of(ladder, Currency(""), pool)[0]]


@pytest.mark.parametrize(("name", "payouts"), COMMON_PAYOUTS.items())
def test_a_suggestion_sent_as_its_label(name, payouts):
    assert values(read_ladder(f"{name}: {payouts}")) == [
        int(share) for share in payouts.replace("%", "").split()
    ]


@pytest.mark.parametrize("text", ["pool 1000, 60% 40% $150", "60% 40% 20"])
def test_a_prize_past_the_whole_pool_is_not_taken_for_the_pool(text):
    with pytest.raises(InputError, match="pool"):
        paid(text)


def test_winner_takes_all():
    assert read_ladder("Winner takes all!") == read_ladder("100%")
    assert paid("winner takes all, pot 600") == [600]
    assert paid("14 x 40, winner takes all") == [560]


@pytest.mark.parametrize("text", ["4 x 20, winner takes all", "winner takes all 300 200"])
def test_winner_takes_all_never_pays_several(text):
    with pytest.raises(InputError, match="winner takes all"):
        read_ladder(text)


@pytest.mark.parametrize(
    "typed",
    [
        {"payouts": "14 x 40 + 3 rebuys, 50/30/20"},
        {"payouts": "50/30/20", "pool": "14 x 40 + 3 rebuys"},
    ],
)
def test_house_rules_apply_wherever_the_entries_are_typed(typed):
    asked = replace(request(**typed), house=House(fee="10%", rebuy_price="20"))
    table, _ = read_table(asked)
    assert table.prizes == (279_00, 167_40, 111_60)  # Of 560 + 60, less 62.


def test_bare_numbers_under_a_hundred_may_be_money_or_percents():
    with pytest.raises(DoubtError) as caught:
        paid("40/30/20 of 1000")
    percents, money = (read_ladder(choice.text) for choice in caught.value.choices)
    assert prizes_of(percents, Currency("$"), 100_000)[0] == [40_000, 30_000, 20_000]
    assert prizes_of(money, Currency("$"), 100_000)[0] == [4000, 3000, 2000]


@pytest.mark.parametrize(
    ("text", "cause", "meant"),
    [
        ("600 300 200 total 1000", "total 1,100, not 1000", [600, 300, 200]),
        ("1 $600\n2 $300\n4 $100", "Place 3 has no prize", [600, 300, 100]),
        ("2 of 500", "count or a share", [500, 500]),
    ],
)
def test_a_refusal_shows_a_form_that_works(text, cause, meant):
    with pytest.raises(InputError, match=cause) as caught:
        read_ladder(text)
    assert values(read_ladder(caught.value.example)) == meant


@seed(10)
@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(st.integers(1, 9) | st.integers(1, 10**9), st.integers(1, 1200)),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from([0, 2, 3]),
    st.sampled_from([("", ()), ("%", ()), ("", ("$",)), ("", ("€", "EUR")), ("", ("kr",))]),
)
def test_a_written_ladder_reads_back_the_same(steps, decimals, marks):
    rungs = tuple(
        Rung(Amount(Decimal(digits).scaleb(-decimals), *marks), count)
        for digits, count in sorted(steps, reverse=True)
    )
    assert read_ladder(sheet_text(Sheet(payouts=Ladder(rungs)))["payouts"]) == Ladder(rungs)


@pytest.mark.parametrize(
    "text",
    [
        "$1000 50/30/20",
        "1000, 50/30/20",
        "50/30/20 $1000",
        "payouts $1000 50/30/20",
        "500+300+200=1000",
        "$500 + $300 + $200 = $1,000",
        "1000 = 500+300+200",
        "500/300/200 = 1000",
        "50%+30%+20%=$1000",
    ],
)
def test_a_sum_beside_the_prizes_is_their_pool(text):
    assert paid(text) == [500, 300, 200]


@pytest.mark.parametrize("text", ["$150/50/30/20", "150 50 30 20"])
def test_lower_prizes_may_happen_to_total_100(text):
    assert paid(text) == [150, 50, 30, 20]


def test_a_total_that_is_wrong_is_refused():
    with pytest.raises(InputError, match="total 1,000, not 1100"):
        read_ladder("500+300+200=1100")


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("$1000 50 30 20", [[500, 300, 200], [1000, 50, 30, 20]]),
        ("500 300 200 dealer $50", [[500, 300, 200]]),
        ("500/300/200 $50 for the dealer", [[500, 300, 200]]),
        ("1st 500, 2nd 300, 3rd 200 Dealer tip 50", [[500, 300, 200]]),
    ],
)
def test_a_sum_that_may_be_no_prize_is_asked_about(text, readings):
    with pytest.raises(DoubtError) as doubt:
        read_ladder(text)
    assert [paid(choice.applied_to(text)) for choice in doubt.value.choices][
        : len(readings)
    ] == readings
