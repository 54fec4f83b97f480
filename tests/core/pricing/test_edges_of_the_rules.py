from icm_core.pricing.figures import price
from icm_core.pricing.pot import Pot
from icm_core.terms import Premium, Split, Terms
from tests.core.builders import table


def test_one_chip_is_still_in():
    assert Pot(table((50, 30, 1)), Terms()).locked == 200_00


def test_a_premium_stops_at_the_biggest_prize_when_keep_has_put_first_below_second():
    terms = Terms(left=(250_00,), premium=Premium(1.0))
    assert price(table(), terms).amounts[0] == 300_00


def test_pricing_takes_a_stacks_worth_from_its_model():
    def by_chips(chips, prizes):
        return chips / chips.sum() * sum(prizes)

    pot = Pot(table(), Terms(), by_chips)
    assert pot.rounded(pot.exact(Split.ICM)) == (500_00, 300_00, 200_00)
