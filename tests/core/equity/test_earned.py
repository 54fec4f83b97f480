from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icm_core import InputError
from icm_core.equity import earned, icm
from icm_core.equity.earned import network
from icm_core.table import Blinds

NINE = [30, 22, 18, 15, 12, 10, 8, 6, 4], [300, 200, 140, 100, 80, 60, 50, 40, 30]


# From plain play-outs that know nothing of the estimate. Each is good to 0.1% of the prizes.
@pytest.mark.parametrize(
    ("stacks", "prizes", "blind", "gains"),
    [
        ([50, 30, 20], [500, 300, 200], 2, [3.4, -1.7, -1.7]),
        ([70, 20, 10], [500, 300, 200], None, [5.6, -2.4, -3.2]),
        ([120, 60, 40, 20], [1000, 600, 400], 4, [47.3, -5.6, -14.5, -27.2]),
        ([20, 10, 10, 10], [650, 350], 1, [15.7, -5.2, -5.2, -5.2]),
        ([82, 61, 40, 27], [380, 230, 150], None, [14.8, 0, -4.8, -10]),
        (*NINE, None, [6.6, 2.1, -0.1, -1.1, -1.5, -2.1, -1.8, -1.4, -0.8]),
    ],
)
def test_it_agrees_with_play_outs(stacks, prizes, blind, gains):
    worth = earned.model(blind and Blinds(blind / 2, blind))(stacks, prizes)
    over_icm = np.subtract(worth, icm.equities(stacks, prizes))
    assert over_icm == pytest.approx(gains, abs=0.002 * sum(prizes))


def test_heads_up_it_is_icm():
    assert earned.equities([70, 0, 30], [600, 400, 100]) == pytest.approx([540, 100, 460])


def test_ten_players_are_refused():
    with pytest.raises(InputError, match="up to 9 players"):
        earned.equities([5] * 10, [70, 30])


def test_stacks_deeper_than_the_play_out_goes_are_all_alike():
    assert earned.equities(*NINE, Blinds(0.05, 0.1)) == pytest.approx(earned.equities(*NINE))


def test_the_weights_are_small():
    assert network.WEIGHTS.stat().st_size < 1_000_000


stack_lists = st.lists(
    st.integers(0, 6) | st.integers(1, 200) | st.integers(1, 10**12), min_size=3, max_size=9
).filter(lambda stacks: np.count_nonzero(stacks) > 1)
any_ladders = st.lists(st.sampled_from([100, 500]) | st.integers(1, 10**6), min_size=1, max_size=9)
ladders = any_ladders.map(lambda prizes: sorted(prizes, reverse=True))
levels = st.none() | st.builds(
    lambda big, ante, big_ante: Blinds(big / 2, big, ante * big, big_ante * big),
    st.floats(1e-3, 1e13),
    st.sampled_from([0, 0.1, 10]),
    st.sampled_from([0, 1]),
)
seeded = settings(max_examples=150, derandomize=True)


@seeded
@given(stack_lists, any_ladders, levels)
def test_it_sums_to_the_prizes_and_stays_among_them(stacks, prizes, blinds):
    worth, paid = earned.equities(stacks, prizes, blinds), (prizes + [0] * 9)[: len(stacks)]
    assert sum(worth) == pytest.approx(sum(paid), rel=1e-12)
    assert min(paid) - 1e-6 <= min(worth) <= max(worth) <= max(paid) + 1e-6


@seeded
@given(stack_lists, ladders, levels)
def test_it_keeps_the_order_of_the_stacks(stacks, prizes, blinds):
    ranked = sorted(zip(stacks, earned.equities(stacks, prizes, blinds), strict=True))
    for (smaller, less), (bigger, more) in combinations(ranked, 2):
        assert less == more if smaller == bigger else less <= more + 1e-6


@seeded
@given(stack_lists, any_ladders, levels, st.randoms(use_true_random=False))
def test_the_order_typed_changes_nothing(stacks, prizes, blinds, random):
    order = random.sample(range(len(stacks)), len(stacks))
    worth = np.array(earned.equities(stacks, prizes, blinds))
    shuffled = earned.equities([stacks[seat] for seat in order], prizes, blinds)
    assert shuffled == pytest.approx(worth[order], abs=1e-7 * max(prizes))
