import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import calculate_icm
from pytest import approx

import icm_core
from benchmarks import quadrature
from icm_core import InputError, equities, finish_chances
from icm_core.equity.icm import race, real_race, recursion, short_race

stacks = st.lists(st.integers(1, 10**9), min_size=2, max_size=30)
ladders = st.lists(st.integers(1, 10**6), min_size=1, max_size=30).map(lambda p: sorted(p)[::-1])


def within_promise(expected, pool):
    return approx(expected, rel=1e-9, abs=1e-12 * pool)


def lognormal(players, sigma=1.0):
    return np.random.default_rng(players).lognormal(10, sigma, players).tolist()


def falling(paid):
    return [1000 / place for place in range(1, paid + 1)]


def test_the_public_library_never_shrinks():
    names = {"InputError", "bubble_factors", "equities", "finish_chances", "icm_split"}
    assert names <= set(icm_core.__all__)


@given(st.lists(st.integers(1, 10**6), min_size=2, max_size=6), ladders)
def test_it_agrees_with_pokerkit(chips, prizes):
    prizes = prizes[: len(chips)]
    assert equities(chips, prizes) == approx(calculate_icm(prizes, chips), rel=1e-9)


@given(stacks, ladders)
def test_equities_sum_to_the_prizes_and_follow_the_stacks(chips, prizes):
    result, pool = equities(chips, prizes), sum(prizes[: len(chips)])
    assert sum(result) == approx(pool, rel=1e-10)
    by_stack = [equity for _, equity in sorted(zip(chips, result, strict=True))]
    assert min(np.diff(by_stack)) >= -1e-11 * pool


@given(stacks, ladders, st.randoms(use_true_random=False), st.floats(1e-6, 1e6))
def test_neither_order_nor_scale_matters(chips, prizes, random, scale):
    order = random.sample(range(len(chips)), len(chips))
    result = equities(chips, prizes)
    moved = equities([chips[seat] * scale for seat in order], prizes)
    assert moved == within_promise([result[seat] for seat in order], sum(prizes))


@pytest.mark.parametrize("players", [2, 3, 10, 11, 14, 15])
@pytest.mark.parametrize("sigma", [0.1, 1, 5])
def test_the_methods_agree_where_they_meet(players, sigma):
    shares = np.array(lognormal(players, sigma))
    shares /= shares.sum()
    prizes = np.array(falling(players))
    expected = approx(recursion.equities(shares, prizes), rel=1e-10)
    assert race.equities(shares, prizes) == expected
    assert short_race.equities(shares, prizes) == expected
    assert real_race.equities(shares, prizes) == expected
    assert recursion.batch_equities(shares[:, None], prizes)[:, 0] == expected


@pytest.mark.parametrize(
    ("players", "paid"),
    [(11, 1), (20, 3), (60, 2), (12, 12), (15, 6), (15, 15), (40, 6), (100, 100), (250, 40)],
)
@pytest.mark.parametrize("sigma", [0, 1, 9])
@pytest.mark.parametrize("ladder", [falling, lambda paid: [0] * (paid - 1) + [1]])
def test_small_fields_agree_with_plain_quadrature(players, paid, sigma, ladder):
    chips, prizes = lognormal(players, sigma), ladder(paid)
    expected = quadrature.equities(chips, prizes)
    assert equities(chips, prizes) == within_promise(expected, sum(prizes))


@pytest.mark.parametrize("players", [3, 12, 300])
def test_the_widest_spread_and_a_pool_of_nothing(players):
    chips = [1e30] * (players - 1) + [1]
    assert equities(chips, falling(players))[-1] == approx(1000 / players, rel=1e-9)
    assert equities(chips, [0]) == [0] * players


@pytest.mark.parametrize(
    ("chips", "prizes"),
    [
        pytest.param(lognormal(23), falling(23), id="a real 23-way chop"),
        pytest.param(lognormal(1000), falling(150), id="a money bubble"),
        pytest.param(np.geomspace(1, 1e9, 300).tolist(), falling(60), id="stacks from 1 to 1e9"),
        pytest.param([1e12, *lognormal(400)], falling(50), id="one giant"),
        pytest.param(
            [stack * 1e6 ** (seat % 2) for seat, stack in enumerate(lognormal(300, 0.2))],
            falling(200),
            id="two clusters a millionfold apart",
        ),
        pytest.param(lognormal(1200), [100] * 1000, id="1,000 equal seats among 1,200"),
        pytest.param(lognormal(200), falling(200), id="everyone paid"),
        pytest.param(lognormal(150), [0] * 70 + [1], id="one prize in the middle"),
        pytest.param(lognormal(150), [1, 0] * 40, id="prizes that alternate"),
        pytest.param([80, 120] + [35] * 140, [5000, 3000] + [800] * 7 + [150] * 126, id="a crowd"),
    ],
)
def test_hard_shapes_agree_with_plain_quadrature(chips, prizes):
    assert equities(chips, prizes) == within_promise(
        quadrature.equities(chips, prizes), sum(prizes)
    )


def test_the_quadrature_agrees_with_pokerkit():
    chips, prizes = lognormal(7, 2), falling(5)
    assert quadrature.equities(chips, prizes) == approx(calculate_icm(prizes, chips), rel=1e-11)


def test_winner_takes_all_pays_the_chip_share():
    chips = np.array(lognormal(100_000, 2))
    assert np.allclose(equities(chips, [1]), chips / chips.sum(), rtol=1e-9, atol=0)


def test_equal_stacks_share_equally():
    result = equities([5] * 50_000, falling(7000))
    assert np.allclose(result, math.fsum(falling(7000)) / 50_000, rtol=1e-9, atol=0)


def test_one_stack_among_a_million_equal_ones_matches_the_closed_form():
    others, mine, prizes = 999_999, 37.0, falling(20_000)
    expected, still_in = 0.0, 1.0
    for placed, prize in enumerate(prizes):
        chance = mine / (mine + others - placed)
        expected += still_in * chance * prize
        still_in *= 1 - chance
    assert equities([mine] + [1] * others, prizes)[0] == approx(expected, rel=1e-9)


def test_a_ladder_that_falls_evenly_matches_the_sum_of_pairwise_odds():
    chips = np.array(lognormal(3000))
    beaten = (chips[:, None] / (chips[:, None] + chips)).sum(axis=1) - 0.5
    assert np.allclose(equities(chips, range(2999, -1, -1)), beaten, rtol=1e-9, atol=0)


def test_empty_stacks_share_the_lowest_places_in_any_field():
    chips, prizes = lognormal(40), falling(42)
    expected = [*quadrature.equities(chips, prizes[:40]), *[sum(prizes[40:]) / 3] * 3]
    assert equities([*chips, 0, 0, 0], prizes) == approx(expected, rel=1e-9)


def test_finish_chances_of_twenty_five():
    chips = [1000 + 37 * seat for seat in range(25)]
    chances, total = np.array(finish_chances(chips)), sum(chips)
    second = sum(Fraction(s, total) * Fraction(chips[0], total - s) for s in chips[1:])
    assert chances[0, :2] == approx([chips[0] / total, float(second)], rel=1e-9)
    assert [*chances.sum(axis=0), *chances.sum(axis=1)] == approx([1] * 50)


@pytest.mark.parametrize(
    ("chips", "prizes"),
    [
        ([], [1]),
        ([0, 0], [1]),
        ([5, -1], [1]),
        ([5, math.nan], [1]),
        ([5, 5], [math.inf]),
        (range(1_000_001), [1]),
    ],
)
def test_what_is_not_a_table_is_refused(chips, prizes):
    with pytest.raises(InputError):
        equities(chips, prizes)
