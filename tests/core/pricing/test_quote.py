import pytest
from pytest import approx

from icm_core.errors import InputError
from icm_core.pricing.pot import Pot
from icm_core.pricing.quote import Quote, bounty_shares, cash_beside_tickets, ticket_takers
from icm_core.terms import BountyRule, Edge, Premium, Split, Terms
from tests.core.builders import table


def quote(at=None, **terms):
    return Quote(Pot(at or table(), Terms(**terms)))


def test_every_split_of_the_running_example():
    assert quote().splits == {
        Split.ICM: (383_93, 327_50, 288_57),
        Split.CHIP: (500_00, 300_00, 200_00),
        Split.ROOM: (400_00, 320_00, 280_00),
        Split.EVEN: (333_34, 333_33, 333_33),
    }


def test_an_edge_stands_beside_plain_icm():
    splits = quote(edges=(Edge(1, 0.2),)).splits
    assert splits[Split.EDGE] == (376_74, 340_11, 283_15)
    assert splits[Split.CHIP] == (500_00, 300_00, 200_00)


def test_rounding_to_a_unit_and_a_tie_to_the_bigger_stack():
    assert quote(unit=5_00).icm == (385_00, 325_00, 290_00)
    assert quote(table((20, 50, 30))).splits[Split.EVEN] == (333_33, 333_34, 333_33)


def premiums(*at, **terms):
    return [premium.amounts for premium in quote(*at, **terms).premiums]


def test_premiums_are_suggested_unless_one_is_asked_for_or_there_is_no_gap():
    half = (441_97, 293_25, 264_78)
    assert [premium.name for premium in quote().premiums] == ["Earned", "Generous"]
    assert [premium.name for premium in quote(table((70, 30), (600, 400))).premiums] == ["Generous"]
    assert [premium.name for premium in quote(premium=Premium(0.5)).premiums] == ["50%"]
    assert premiums(premium=Premium(0.5)) == [half]
    assert premiums(table((5, 5, 5))) == []


def test_a_chop_past_first_prize_has_other_figures_when_capped():
    # The 200 over first prize is shared 2 to 1.
    lopsided = quote(table((70, 20, 10)))
    assert lopsided.splits[Split.CHIP] == (700_00, 200_00, 100_00)
    assert lopsided.capped_chops == {Split.CHIP: (500_00, 333_33, 166_67)}


def test_rounding_never_takes_a_premium_past_first_prize():
    at = table((90, 5, 5), (508_00, 292_00, 200_00))
    assert premiums(at, premium=Premium(0.5), unit=10_00) == [(500_00, 250_00, 250_00)]


def test_the_chances_of_each_place_and_of_being_paid():
    # Cy is second with chance 0.5 × 20/50 + 0.3 × 20/70 = 2/7.
    bubble = quote(table(prizes=(500_00, 1)))
    assert bubble.finish[2] == approx([0.2, 2 / 7, 0.8 - 2 / 7])
    assert bubble.chance_paid[2] == approx(0.2 + 2 / 7)


def test_chances_by_place_stop_at_25_players():
    assert len(quote(table((1,) * 25)).finish) == 25
    with pytest.raises(InputError, match="up to 25") as refusal:
        _ = quote(table((1,) * 26)).finish
    assert refusal.value.option == "view"


def test_what_a_save_costs_each_player():
    # 20 moves from first place to second, which the leader takes one time in four.
    assert quote(table((75, 25), (100_00,)), save=20_00).save_effect == (-10_00, 10_00)


@pytest.mark.parametrize(
    ("rule", "shares"),
    [
        (BountyRule.IN_PLAY, (0, 0, 0)),
        (BountyRule.KEEP, (10_00, 60_00, 30_00)),
        (BountyRule.BY_CHIPS, (50_00, 30_00, 20_00)),
    ],
)
def test_bounty_rules(rule, shares):
    assert bounty_shares(table(bounties=(10_00, 60_00, 30_00)), Terms(bounty_rule=rule)) == shares


def test_a_tied_cent_of_the_bounties_goes_to_the_bigger_stack():
    at = table((25, 75), (100_00,), bounties=(1, 1))
    assert bounty_shares(at, Terms(bounty_rule=BountyRule.BY_CHIPS)) == (0, 2)


@pytest.mark.parametrize(
    ("amounts", "asked", "takers"),
    [
        pytest.param((10, 70, 80), (), (1, 2), id="those owed most"),
        pytest.param((10, 70, 80), (0,), (0, 2), id="whoever asked comes first"),
        pytest.param((40, 40, 80), (), (1, 2), id="a tie goes to the bigger stack"),
    ],
)
def test_who_takes_the_satellite_seats(amounts, asked, takers):
    assert ticket_takers(table((20, 50, 30), (80, 80), tickets=2), amounts, asked) == takers


def test_a_seats_taker_pays_in_what_it_is_worth_above_their_due():
    at = table(prizes=(1100, 300), tickets=1)
    assert cash_beside_tickets(at, (700, 450, 250), (1,)) == (700, -650, 250)
