from itertools import permutations

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from pytest import approx

from icm_core.errors import InputError
from icm_core.pricing.pot import Pot
from icm_core.pricing.premiums import gap, premium_split, suggested
from icm_core.table import PlayedWorth
from icm_core.terms import Premium, Split, Terms
from tests.core.builders import table


def pot(*chips):
    return Pot(table(chips), Terms())


def test_the_gap_is_the_leaders_chop_less_their_icm():
    assert gap(pot(20, 50, 30)) == approx(116_07, abs=0.5)
    assert gap(pot(5, 5, 5)) == 0


@pytest.mark.parametrize(("lead", "cents"), [(1, 0), (2, 0.6)])
def test_under_half_a_cent_is_no_gap(lead, cents):
    # Heads up, the gap is second prize times the lead as a share of all chips.
    assert gap(Pot(table((50 + lead / 2, 50 - lead / 2), (70, 30)), Terms())) == approx(cents)


@pytest.mark.parametrize(
    ("chips", "premium", "amounts", "share", "capped"),
    [
        ((50, 30, 20), Premium(0.25), [412_94, 310_38, 276_68], 0.25, False),
        ((20, 50, 30), Premium(0.25), [276_68, 412_94, 310_38], 0.25, False),
        # Bob and Cy hold 127.50 and 88.57 above the locked prize.
        ((50, 30, 20), Premium(amount=20_00), [403_93, 315_70, 280_37], 20 / 116.07, False),
        ((50, 30, 20), Premium(amount=116_07), [500_00, 259_01, 240_99], 1, False),
        ((90, 5, 5), Premium(0.5), [500_00, 250_00, 250_00], 0.5, True),
        # ICM is 356.67 twice and 286.67, and the chip chop 400 twice.
        ((40, 40, 20), Premium(0.5), [378_33, 378_33, 243_33], 0.5, False),
        ((49, 49, 2), Premium(0.9), [400_00, 400_00, 200_00], 0.9, True),
        # ICM is 450 and 350, and the chip chop 600 and 200. The third player is already paid.
        ((75, 25, 0), Premium(0.1), [465_00, 335_00, 200_00], 0.1, False),
    ],
)
def test_a_premium(chips, premium, amounts, share, capped):
    split = premium_split(pot(*chips), premium)
    assert split.exact == approx(amounts, abs=0.7)
    assert (split.gap_share, split.capped) == (approx(share, abs=1e-4), capped)


@pytest.mark.parametrize(
    ("chips", "premium", "cause"),
    [
        ((5, 5, 5), Premium(0.25), "no gap"),
        ((50, 30, 20), Premium(amount=116_08), "more than the whole gap of 116.07"),
    ],
)
def test_a_premium_must_fit_the_gap(chips, premium, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        premium_split(pot(*chips), premium)
    assert refusal.value.option == "premium"


PRIZES = (500_00, 300_00, 200_00)


def played(chips, worth, **terms):
    at = table(chips, played=PlayedWorth(tuple(filter(None, chips)), PRIZES, worth))
    return Pot(at, Terms(**terms))


def amounts(pot):
    return {split.value: each.amounts for split, each in suggested(pot).items()}


def test_generous_adds_a_tenth_of_the_gap_to_earned():
    # A tenth of 116.07, from Bob and Cy in the ratio 125 to 87.
    assert amounts(played((50, 30, 20), (388_00, 325_00, 287_00))) == {
        "earned": (388_00, 325_00, 287_00),
        "generous": (399_61, 318_15, 282_24),
    }


def test_generous_counts_the_chip_chop_only_up_to_first_prize():
    # ICM is 435.28, so the tenth is of 64.72.
    assert amounts(played((70, 20, 10), (441_00, 303_00, 256_00)))["generous"][0] == 447_47


def test_generous_stops_at_first_prize():
    generous = premium_split(played((70, 20, 10), (498_00, 251_00, 251_00)), Split.GENEROUS)
    assert (generous.amounts, generous.capped) == ((500_00, 250_00, 250_00), True)


def test_heads_up_earned_is_icm():
    assert amounts(Pot(table((70, 30), (600_00, 400_00)), Terms())) == {
        "earned": (540_00, 460_00),
        "generous": (546_00, 454_00),
    }


def test_past_nine_players_generous_builds_on_icm():
    # With two equal prizes, ICM is 500 × (1/2 + 1/2 × 9/17) = 382.35, and first prize is 500.
    big = Pot(table((9, *[1] * 9), (500_00, 500_00)), Terms())
    ((name, split),) = amounts(big).items()
    assert (name, split[0]) == ("generous", approx(394_12, abs=1))
    with pytest.raises(InputError, match="up to 9 players"):
        premium_split(big, Split.EARNED)


def test_a_play_out_holds_only_for_its_own_stacks_and_prizes():
    worth = (420_00, 300_00, 280_00)
    assert amounts(played((50, 0, 30, 20), worth))["earned"] == (420_00, 0, 300_00, 280_00)
    assert played((50, 30, 20), worth, unit=5_00).is_played_out
    assert not played((50, 30, 20), worth, left=(10_00,)).is_played_out


@settings(max_examples=250, derandomize=True, deadline=None)
@given(
    chips=st.lists(st.integers(1, 200) | st.integers(40, 45), min_size=2, max_size=10),
    prizes=st.lists(st.integers(20, 600), min_size=1, max_size=10),
    keep=st.sampled_from([0, 20]),
    unit=st.sampled_from([1, 1_00, 5_00, 20_00]),
    share=st.sampled_from([0.02, 0.25, 1]),
)
@example([172, 43, 10, 184, 44, 42, 15, 43], [460, 260], 20, 5_00, 0.25)
def test_no_premium_is_rounded_the_wrong_way_or_out_of_order(chips, prizes, keep, unit, share):
    ladder = tuple(100 * prize for prize in sorted(prizes, reverse=True)[: len(chips)])
    try:
        pot = Pot(table(chips, ladder), Terms(left=(100 * keep,) if keep else (), unit=unit))
    except InputError:
        assume(False)
    assume(gap(pot) and pot.prizes[0] == pot.first)
    icm, asked = pot.worth_to_the_unit, premium_split(pot, Premium(share))

    for seat, stack in enumerate(chips):
        gain = asked.amounts[seat] - icm[seat]
        assert gain >= 0 if stack == max(chips) else gain <= 0
    for split in (asked, *suggested(pot).values()):
        assert sum(split.amounts) == sum(ladder) - 100 * keep
        assert sum(amount % unit > 0 for amount in split.amounts) <= 1
        for amount, had, move in zip(split.amounts, icm, split.exact - pot.worth, strict=True):
            assert (amount - had) * move > -0.01
            assert min(had, pot.locked) <= amount <= max(had, pot.first)
        for one, other in permutations(range(len(chips)), 2):
            assert chips[one] <= chips[other] or split.amounts[one] >= split.amounts[other]
