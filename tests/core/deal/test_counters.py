"""ICM is 383.93 / 327.50 / 288.57, and the seats are Ann's, Bob's and Cy's."""

import random
from decimal import Decimal

import pytest

from icm_core.deal.clauses import AtLeast, Change, Gets, Keep, LeaderPremium, Pays, PlayForRest
from icm_core.deal.counters import revised
from icm_core.errors import InputError
from icm_core.pricing.figures import price
from icm_core.terms import Base, NamedAmount, Premium, Share, Terms
from tests.core.builders import offered, restack, table

ANN, BOB, CY = range(3)
FROM_ANN = [Change(CY, 20_00, ANN)]


def haggled(*counters):
    at, terms = table(), Terms()
    for clauses in counters:
        terms = revised(at, terms, price(at, terms), clauses)
    return terms, price(at, terms).amounts


def each(amount):
    return [Gets(seat, amount) for seat in range(3)]


@pytest.mark.parametrize(
    "revision",
    [
        [Change(CY, 10_00, ANN, instead=True)],
        [Change(CY, 10_00, instead=True)],
        [Change(CY, -10_00)],
        [Gets(CY, 298_57)],
        [Gets(CY, 298_57), Pays(ANN)],
    ],
    ids=str,
)
def test_a_refund_goes_back_to_whoever_paid(revision):
    terms, amounts = haggled(FROM_ANN, revision)
    assert amounts == (373_93, 327_50, 298_57)
    assert [(ask.seat, ask.payer) for ask in terms.named] == [(CY, ANN)]


def test_a_cut_past_the_refund_is_shared_by_the_table():
    # Ann gets her 20 back. The other 8.57 is shared 183.93 to 127.50.
    assert haggled(FROM_ANN, [Gets(CY, 280_00)])[1] == (388_99, 331_01, 280_00)


def test_a_premium_is_refunded_to_its_payer():
    premium = [LeaderPremium(Premium(amount=20_00)), Pays(CY)]
    terms, amounts = haggled(premium, [Change(ANN, -5_00)])
    assert (terms.premium, amounts) == (Premium(amount=15_00, payer=CY), (398_93, 327_50, 273_57))


def test_at_least_never_lowers():
    assert haggled([AtLeast(CY, 280_00)]) == (Terms(), (383_93, 327_50, 288_57))


def test_at_least_holds_against_the_rest_of_the_counter():
    assert haggled([AtLeast(CY, 288_00), Gets(BOB, 340_00)])[1] == (372_00, 340_00, 288_00)


@pytest.mark.parametrize("revision", [[*each(320_00), PlayForRest()], [Keep((40_00,))]])
def test_the_money_left_to_play_for_can_come_down(revision):
    terms, amounts = haggled([*each(300_00), PlayForRest()], revision)
    assert (terms.keep, amounts) == (40_00, (320_00,) * 3)


def test_an_ask_that_no_longer_holds_is_dropped():
    terms, amounts = haggled([Gets(CY, 300_00)], [Gets(BOB, 340_00)], [Gets(ANN, 390_00)])
    assert amounts == (390_00, 340_00, 270_00)
    assert terms.named == (NamedAmount(BOB, 340_00), NamedAmount(ANN, 390_00))


def test_a_percent_tip_follows_the_pool_after_a_bust():
    deal = offered(tip=30_00, tip_share=Share(Decimal(3), Base.POOL))
    assert restack(deal, 60, 40, 0).offer.terms.tip == 24_00


def test_a_tip_that_is_a_sum_stays_after_a_bust():
    assert restack(offered(tip=30_00), 60, 40, 0).offer.terms.tip == 30_00


def test_no_payer_gains_and_every_total_shown_is_paid():
    rng, taken = random.Random(7), 0
    for _ in range(200):
        count = rng.randint(3, 6)
        chips = [rng.randint(5, 90) for _ in range(count)]
        at = table(chips, (500_00, 300_00, 200_00, 100_00, 63_00)[:count])
        terms = Terms(unit=rng.choice([1, 1_00, 5_00, 10_00]))
        for _ in range(5):
            before = price(at, terms)
            seats, sign = rng.sample(range(count), rng.randint(1, 2)), rng.choice([1, 1, -1])
            free = [seat for seat in range(count) if seat not in seats]
            payer = rng.choice([None, None, rng.choice(free)]) if sign > 0 else None
            changes = {seat: sign * rng.choice([1, 2_00, 7_50, 15_00]) for seat in seats}
            try:
                clauses = [Change(seat, change, payer) for seat, change in changes.items()]
                terms = revised(at, terms, before, clauses)
            except InputError:
                continue
            after, taken = price(at, terms).amounts, taken + 1
            moves = [now - was for now, was in zip(after, before.amounts, strict=True)]
            assert sum(moves) == 0
            assert all(moves[seat] == change for seat, change in changes.items())
            assert all(moves[seat] * sign <= 0 for seat in free)
            assert all(after[ask.seat] == ask.amount for ask in terms.named if not ask.is_change)
    assert taken > 800
