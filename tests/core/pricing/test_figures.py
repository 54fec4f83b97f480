import pytest

from icm_core.errors import InputError
from icm_core.money import Currency
from icm_core.pricing.figures import Figures, price
from icm_core.terms import BountyRule, Edge, Premium, Split, Terms
from tests.core.builders import table


def test_an_offer_stores_plain_icm_to_the_cent_beside_its_amounts():
    terms = Terms(left=(100_00,), unit=5_00, bounty_rule=BountyRule.KEEP)
    assert price(table(bounties=(1_00, 2_00, 3_00)), terms) == Figures(
        amounts=(335_00, 295_00, 270_00),
        icm=(333_93, 297_50, 268_57),
        bounties=(1_00, 2_00, 3_00),
        takers=(),
        first=400_00,
        locked=200_00,
        capped=False,
        worth=(385_00, 325_00, 290_00),
        whole_icm=(383_93, 327_50, 288_57),
    )


@pytest.mark.parametrize(
    ("chips", "terms", "amounts", "capped"),
    [
        ((50, 30, 20), {}, (383_93, 327_50, 288_57), False),
        ((50, 30, 20), {"split": Split.CHIP}, (500_00, 300_00, 200_00), False),
        ((80, 10, 10), {"split": Split.ROOM}, (500_00, 250_00, 250_00), True),
        ((70, 20, 10), {"split": Split.CHIP}, (500_00, 333_33, 166_67), True),
        ((50_001, 29_999, 20_000), {"split": Split.CHIP}, (500_00, 300_00, 200_00), True),
        # First prize is 350. What Ann cannot take puts Bob over it too.
        ((60, 33, 7), {"split": Split.CHIP, "left": (150_00,)}, (350_00, 350_00, 150_00), True),
        (
            (50, 30, 20),
            {"split": Split.EDGE, "edges": (Edge(1, 0.2),)},
            (376_74, 340_11, 283_15),
            False,
        ),
        ((50, 30, 20), {"premium": Premium(0.25)}, (412_94, 310_38, 276_68), False),
        ((50, 30, 20), {"premium": Premium(0.25, payer=2)}, (412_95, 327_50, 259_55), False),
        ((90, 5, 5), {"premium": Premium(0.5)}, (500_00, 250_00, 250_00), True),
        ((50, 30, 20), {"listed": (390_00, 320_00, 290_00)}, (390_00, 320_00, 290_00), False),
    ],
)
def test_an_offers_amounts(chips, terms, amounts, capped):
    figures = price(table(chips), Terms(**terms))
    assert (figures.amounts, figures.capped) == (amounts, capped)


def test_a_chop_of_equal_prizes_pays_them():
    assert price(table(prizes=(100_00,) * 3), Terms(split=Split.CHIP)).amounts == (100_00,) * 3


@pytest.mark.parametrize(("last", "cause"), [(280_01, "0.01 more"), (275_00, "is 5 less")])
def test_a_list_that_does_not_sum_is_refused_with_the_difference(last, cause):
    with pytest.raises(InputError, match=f"{cause} than the 1,000"):
        price(table(), Terms(listed=(400_00, 320_00, last)))


def test_an_offer_needs_money():
    with pytest.raises(InputError, match="need a pool") as refusal:
        price(table(prizes=(65_00, 35_00), currency=Currency("%")), Terms())
    assert refusal.value.option == "pool"
