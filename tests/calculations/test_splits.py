"""The worked figures of docs/maths.md. The default table is 50k, 30k, 20k for 500, 300, 200."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from icm_core import InputError
from icm_core.money import apportion
from icm_core.reading.counters import countered
from tests.tables import ANN, NOW, amounts, column, offered, quoted

BUBBLE = {"stacks": "62k 41.5k 28k 18.5k", "payouts": "300 180 120"}


@pytest.mark.parametrize(
    ("split", "options", "expected"),
    [
        ("room_chop", {}, "400.00 320.00 280.00"),
        ("even_chop", {}, "333.34 333.33 333.33"),
        ("even_chop", {"stacks": "20k 50k 30k"}, "333.33 333.34 333.33"),
        ("room_chop", {"stacks": "80 10 10"}, "520.00 240.00 240.00"),
        (
            "icm",
            {"stacks": "60k 58k 54k", "payouts": "100 60 40", "tip": "3%", "round": "10"},
            "70.00 64.00 60.00",
        ),
        ("icm", {"round": "1"}, "384.00 327.00 289.00"),
        ("icm", {"round": "5"}, "385.00 325.00 290.00"),
        ("icm", {"payouts": "¥500 300 200"}, "384 327 289"),
        ("icm", {"keep": "100"}, "333.93 297.50 268.57"),
        ("icm", {"keep": "20%"}, "333.93 297.50 268.57"),
        ("icm", {"keep": "10% of pool"}, "333.93 297.50 268.57"),
        ("icm_with_edge", {"edge": "Bob +20%"}, "376.74 340.11 283.15"),
        ("icm", BUBBLE | {"save": "40"}, "190.16 163.70 136.97 109.17"),
        ("chip_chop", {"tip": "10%"}, "450.00 270.00 180.00"),
        ("bounty_share", {"bounties": "10 60 30"}, "0.00 0.00 0.00"),
        (
            "bounty_share",
            {"bounties": "10 60 30", "bounty_rule": "keep your own"},
            "10.00 60.00 30.00",
        ),
        ("bounty_share", {"bounties": "10 60 30", "bounty_rule": "by chips"}, "50.00 30.00 20.00"),
        (
            "cash",
            {"stacks": "90k 60k 35k 15k", "payouts": "2 seats of 1100, 300", "round": "1"},
            "-195.00 -324.00 556.00 263.00",
        ),
    ],
)
def test_worked_figures(split, options, expected):
    assert column(split, **options) == expected


@pytest.mark.parametrize(
    ("stacks", "payouts", "blind", "earned", "generous"),
    [
        ("50k 30k 20k", "500 300 200", "2000", 387, 399),
        ("70k 20k 10k", "500 300 200", "", 441, 447),
        ("120k 60k 40k 20k", "1000 600 400", "4000", 794, 820),
        ("20k 10k 10k 10k", "650 350", "1000", 381, 384),
        ("82k 61k 40k 27k", "380 230 150", "", 265, 270),
        ("30k 22k 18k 15k 12k 10k 8k 6k 4k", "300 200 140 100 80 60 50 40 30", "", 174, 181),
    ],
)
def test_the_suggested_premiums_are_offered_as_quoted(stacks, payouts, blind, earned, generous):
    """The leader's figures are from whole play-outs, averaged over seatings."""
    table = {"stacks": stacks, "payouts": payouts, "blind": blind}
    quote = quoted(**table)
    splits = {p["name"]: list(map(float, p["amounts"])) for p in quote["premiums"]}
    assert list(splits) == ["Earned", "Generous"]
    leaders = [split[0] for split in splits.values()]
    assert leaders == approx([earned, generous], abs=0.0025 * float(quote["pool"]))
    assert amounts(offered(**table, split="premium")) == splits["Earned"]
    assert amounts(offered(**table, split="generous")) == splits["Generous"]


def test_split_premium_gives_way_to_a_typed_premium_and_past_nine_players_is_generous():
    assert amounts(offered(split="premium", premium="25%")) == [412.94, 310.38, 276.68]
    ten = {"stacks": "9k, 1k x9", "payouts": "$500 500"}
    assert amounts(offered(**ten, split="premium"))[0] == approx(394.12, abs=0.011)


def test_no_premium_takes_an_earned_offer_back_to_icm():
    deal = countered(offered(split="premium"), "no premium", ANN, NOW).deal
    assert amounts(deal) == [383.93, 327.5, 288.57]


def test_a_reply_and_a_card_round_icm_alike_near_first_prize():
    # The leader's ICM is 506.9, and the nearest ten is more than first prize.
    table = {"stacks": "990k 5k 5k", "payouts": "509 291 200", "round": "10"}
    assert column("icm", **table) == "500.00 250.00 250.00"
    assert amounts(offered(**table)) == [500, 250, 250]


def test_a_premium_can_be_a_sum():
    (premium,) = quoted(premium="20")["premiums"]
    assert premium["amounts"][0] == "403.93"
    assert premium["gap_share"] == approx(20 / 116.07, abs=1e-4)


def test_a_premium_stops_at_first_prize_or_the_mean_of_tied_places():
    assert quoted(stacks="90 5 5", premium="50%")["premiums"][0]["amounts"] == [
        "500.00",
        "250.00",
        "250.00",
    ]
    assert quoted(stacks="49 49 2", premium="90%")["premiums"][0]["amounts"] == [
        "400.00",
        "400.00",
        "200.00",
    ]


def test_equal_stacks_have_no_gap():
    assert quoted(stacks="5k x3")["premiums"] == []


def test_an_offer_of_a_chop_is_capped_at_first_prize():
    assert amounts(offered(stacks="80 10 10", split="room chop")) == [500, 250, 250]


@pytest.mark.parametrize(
    ("options", "remark"),
    [
        ({"stacks": "80 10 10"}, "The room chop pays P1 more than first prize (500)."),
        ({"stacks": "80 10 10"}, "The chip chop pays P2 and P3 less than the locked prize (200)."),
        ({"payouts": "500 300 200 100"}, "Place 4 is already paid (100) and left out."),
        ({"payouts": "40% 25% 15%"}, "top of a longer ladder"),
        ({"payouts": "503 300 200", "round": "5"}, "the odd 3 goes to Bob."),
        ({"keep": "250"}, "first prize (250) is below second"),
        ({"blind": "5000"}, "6.7 big blinds: shallow"),
        ({"blind": "500"}, "room for skill"),
    ],
)
def test_remarks(options, remark):
    assert remark in " ".join(quoted(**options)["notes"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"keep": "301"}, "below the locked prize of 200"),
        ({"save": "40"}, "no bubble to save"),
        ({"tip": "1000"}, "leaves no prizes"),
        ({"premium": "117"}, "more than the whole gap of 116.07"),
        ({"round": "500"}, "too coarse"),
        ({"payouts": "2 seats of 1100", "keep": "10"}, "cannot be cut"),
    ],
)
def test_terms_that_cannot_be_met(options, cause):
    with pytest.raises(InputError, match=cause):
        quoted(**options)


def test_terms_work_in_the_largest_field():
    answer = quoted(
        stacks="Me 80k, 35k x99999",
        payouts="1st 50000, 2nd-15000th 150",
        keep="10%",
        tip="1%",
        premium="25%",
    )
    expected = Decimal(50_000 + 14_999 * 150) * Decimal("0.99") - 5000
    assert sum(Decimal(player["icm"]) for player in answer["players"]) == expected
    assert sum(map(Decimal, answer["premiums"][0]["amounts"])) == expected


@given(
    st.lists(st.integers(1, 10**7), min_size=2, max_size=12),
    st.lists(st.integers(200_00, 10**8), min_size=1, max_size=12),
    st.sampled_from(["0.01", "1", "5"]),
    st.sampled_from([0, 3, 7]),
)
def test_every_split_sums_to_the_cent(chips, cents, unit, tip):
    prizes = sorted(cents, reverse=True)[: len(chips)]
    answer = quoted(
        stacks=" / ".join(f"{count} chips" for count in chips),
        payouts=" / ".join(f"${Decimal(prize) / 100:.2f}" for prize in prizes),
        round=unit,
        tip=str(tip),
    )
    names = ("icm", "chip_chop", "room_chop", "even_chop")
    splits = [[player[name] for player in answer["players"]] for name in names]
    for split in splits + [premium["amounts"] for premium in answer["premiums"]]:
        assert sum(map(Decimal, split)) == Decimal(sum(prizes)) / 100 - tip
        assert min(map(Decimal, split)) >= 0


@given(st.integers(0, 10**12), st.lists(st.integers(1, 10**9), min_size=1, max_size=20))
def test_rounding_moves_nobody_by_a_whole_unit(total, weights):
    shares = apportion(total, weights)
    assert sum(shares) == total
    for share, weight in zip(shares, weights, strict=True):
        assert abs(share * sum(weights) - total * weight) < sum(weights)


def test_float_noise_does_not_break_a_tie():
    assert apportion(100, [1 + 1e-15, 1, 1], priority=[1, 2, 1]) == (33, 34, 33)
