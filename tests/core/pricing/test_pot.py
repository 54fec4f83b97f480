import numpy as np
import pytest
from pytest import approx

from icm_core.errors import InputError
from icm_core.money import Currency
from icm_core.pricing.pot import Pot
from icm_core.terms import Split, Terms
from tests.core.builders import table

BUBBLE = table((62, 41.5, 28, 18.5), (300_00, 180_00, 120_00))
ONE_PRIZE = table(prizes=(100_00,))
SATELLITE = table(prizes=(100_00, 100_00), tickets=2)


@pytest.mark.parametrize(
    ("at", "terms", "prizes", "locked"),
    [
        (table(), {}, [500_00, 300_00, 200_00], 200_00),
        (table(), {"left": (100_00,)}, [400_00, 300_00, 200_00], 200_00),
        (table(), {"left": (300_00,)}, [200_00, 300_00, 200_00], 200_00),
        (table(), {"tip": 100_00}, [450_00, 270_00, 180_00], 180_00),
        (table(), {"tip": 100_00, "left": (50_00,)}, [400_00, 270_00, 180_00], 180_00),
        (table((60, 0, 40)), {}, [500_00, 300_00, 200_00], 300_00),
        (BUBBLE, {}, [300_00, 180_00, 120_00, 0], 0),
        (BUBBLE, {"save": 40_00}, [260_00, 180_00, 120_00, 40_00], 40_00),
        (BUBBLE, {"save": 120_00}, [180_00, 180_00, 120_00, 120_00], 120_00),
        (ONE_PRIZE, {"save": 50_00}, [50_00, 50_00, 0], 0),
    ],
)
def test_the_prizes_after_the_terms(at, terms, prizes, locked):
    pot = Pot(at, Terms(**terms))
    assert (pot.prizes, pot.locked) == (prizes, locked)
    assert (pot.total, pot.first) == (sum(prizes), max(prizes))


@pytest.mark.parametrize(
    ("at", "terms", "cause"),
    [
        (table(), {"left": (300_01,)}, "locked prize of 200. The most that can be left is 300"),
        (table((60, 0, 40)), {"left": (200_01,)}, "locked prize of 300"),
        (ONE_PRIZE, {"left": (100_00,)}, "nothing to split"),
        (table(), {"tip": 1000_00}, "leaves no prizes"),
        (table(), {"save": 40_00}, "no bubble to save"),
        (BUBBLE, {"save": 120_01}, "more than the place above"),
        (ONE_PRIZE, {"save": 50_01}, "more than the place above"),
        (table(), {"unit": 333_34}, "too coarse"),
        (table(prizes=(5,)), {"unit": 2}, "too coarse"),
        (SATELLITE, {"left": (1,)}, "cannot be cut"),
        (SATELLITE, {"save": 1}, "cannot be cut"),
        (SATELLITE, {"tip": 1}, "cannot be cut"),
    ],
)
def test_a_term_that_cannot_be_met_is_refused_and_named(at, terms, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        Pot(at, Terms(**terms))
    (term,) = terms
    assert refusal.value.option == {"unit": "round", "left": "keep"}.get(term, term)


def test_a_unit_each_is_not_too_coarse_and_the_minor_unit_never_is():
    assert Pot(table(prizes=(30_00,)), Terms(unit=10_00)).total == 30_00
    assert Pot(table(prizes=(2,)), Terms()).worth_to_the_cent == (1, 1, 0)


@pytest.mark.parametrize(
    ("split", "shares"),
    [
        (Split.ICM, [450, 150, 350, 150]),
        (Split.CHIP, [600, 150, 200, 150]),
        (Split.ROOM, [450, 150, 350, 150]),
        (Split.EVEN, [400, 150, 400, 150]),
    ],
)
def test_players_with_no_chips_share_the_lowest_places(split, shares):
    assert Pot(table((75, 0, 25, 0), (500, 300, 200, 100)), Terms()).exact(split) == approx(shares)


@pytest.mark.parametrize(
    ("shares", "left"),
    [
        pytest.param([450, 300, 250], [450, 280, 240], id="by what is held above locked"),
        pytest.param([510, 300, 190], [510, 270, 190], id="nothing from under it"),
        pytest.param([600, 200, 200], [600, 185, 185], id="equally if nobody is above"),
    ],
)
def test_who_pays_a_charge(shares, left):
    pot, before = Pot(table(prizes=(500, 300, 200)), Terms()), np.array(shares, dtype=float)
    assert pot.charge(before, 30, [1, 2]) == approx(left)
    assert before.tolist() == shares


@pytest.mark.parametrize(("unit", "each"), [(1, 33_33), (1_00, 33_00)])
def test_equal_stacks_get_equal_percents(unit, each):
    pot = Pot(table((5, 5, 5), (50_00, 30_00, 20_00), currency=Currency("%")), Terms(unit=unit))
    assert pot.rounded(pot.worth) == (each,) * 3
