"""Sealed minimums, at 50k, 30k and 20k for 500, 300 and 200 unless a test says otherwise."""

import random
from datetime import timedelta

import pytest

from icm_core.deal import actions
from icm_core.deal.negotiation import lapse
from icm_core.deal.sealed import with_minimum, with_round, without_dead_round
from icm_core.deal.state import Finding, Status
from icm_core.errors import DealError, InputError
from icm_core.terms import NamedAmount, Premium, Split, Terms
from tests.core.builders import (
    ANN,
    BOB,
    CY,
    DEE,
    HOST,
    NOW,
    OUTSIDER,
    accepting,
    after,
    offered,
    restack,
    table,
    votes,
)

ICM = (383_93, 327_50, 288_57)
UNMET = (400_00, 325_00, 280_00)


def sealed(deal, *minimums):
    deal = with_round(deal, HOST, deal.revision, NOW)
    for seat, amount in zip(deal.playing, minimums, strict=False):
        deal = with_minimum(deal, seat.holder, deal.revision, amount, NOW)
    return deal


def countered(deal, **terms):
    return after(deal, actions.Counter(ANN, deal.revision, Terms(**terms)))


@pytest.mark.parametrize(
    ("minimums", "amounts", "finding"),
    [
        ((380_00, 300_00, 280_00), ICM, Finding.MET),
        ((400_00, 300_00, 280_00), (400_00, 318_02, 281_98), Finding.RAISED),
        ((400_00, 300_00, 285_00), (400_00, 315_00, 285_00), Finding.RAISED),
        ((400_00, 320_00, 280_00), (400_00, 320_00, 280_00), Finding.RAISED),
        ((400_00, 320_00, 280_01), ICM, Finding.UNMET),
        (UNMET, ICM, Finding.UNMET),
        ((500_00, 400_00, 0), ICM, Finding.UNMET),  # Cy would be under the locked prize.
    ],
)
def test_the_worked_figures(minimums, amounts, finding):
    deal = sealed(after(offered(), *accepting(ANN, BOB)), *minimums)

    assert (deal.offer.figures.amounts, deal.offers[0].finding) == (amounts, finding)
    assert (deal.status, deal.round) == (Status.OPEN, None)
    assert votes(deal) == ("---" if finding is Finding.RAISED else "yy-")


def test_the_offer_does_not_say_who_was_raised_or_who_answered_last():
    asked = offered(premium=Premium(0.1, payer=1), named=(NamedAmount(2, 290_00),))
    offer = sealed(asked, 420_00, 0, 0).offer
    assert (offer.by, offer.terms) == (None, Terms(listed=offer.figures.amounts))


@pytest.mark.parametrize(
    ("minimums", "amounts", "unit"),
    [
        # From 385 / 325 / 290, the 20 is paid as 125 : 90, which is 11.63 and 8.37.
        ((401_00, 0, 0), (405_00, 315_00, 280_00), 5_00),
        ((401_00, 0, 281_00), (405_00, 310_00, 285_00), 5_00),
        ((401_00, 316_00, 283_00), (401_00, 316_00, 283_00), 1),
    ],
)
def test_the_rounding_is_kept_unless_it_would_cost_the_deal(minimums, amounts, unit):
    offer = sealed(offered(unit=5_00), *minimums).offer
    assert (offer.figures.amounts, offer.terms.unit) == (amounts, unit)


def test_a_part_deal_keeps_what_is_left():
    four = table((120, 80, 45, 25), (1000_00, 600_00, 400_00, 200_00))
    deal = sealed(offered(four, listed=(300_00,) * 4, left=(1000_00,)), 360_00, 0, 0, 0)
    assert deal.offer.figures.amounts == (360_00, 280_00, 280_00, 280_00)
    assert deal.offer.terms.left == (1000_00,)


def test_random_rounds_meet_every_minimum_and_sum_to_the_cent():
    rng, findings = random.Random(20), set()
    for _ in range(600):
        size = rng.randint(2, 7)
        prizes = sorted((rng.randint(100_00, 900_00) for _ in range(size)), reverse=True)
        left = rng.choice([(), ((prizes[0] - prizes[-1]) // 2 + 1,)])
        chips = [rng.randint(1, 99) for _ in prizes]
        deal = offered(
            table(chips, tuple(prizes), names=(), holders=range(1, 8)),
            left=left,
            unit=rng.choice([1, 1, 1_00, 5_00, 20_00]),
            split=rng.choice([Split.ICM, Split.CHIP, Split.EVEN]),
        )
        was = deal.offer.figures
        asked = (rng.choice([0, had, had + rng.randint(-60_00, 40_00)]) for had in was.amounts)
        minimums = [min(max(amount, 0), was.first) for amount in asked]
        floors = [
            max(m, min(had, was.locked)) for m, had in zip(minimums, was.amounts, strict=True)
        ]

        deal = sealed(deal, *minimums)

        amounts, unit = deal.offer.figures.amounts, deal.offer.terms.unit
        findings.add(finding := deal.offers[0].finding)
        assert sum(amounts) + sum(left) == sum(prizes)
        assert (finding is Finding.UNMET) == (sum(floors) > sum(amounts))
        if finding is not Finding.UNMET:
            for now, had, floor in zip(amounts, was.amounts, floors, strict=True):
                assert floor <= now <= max(had, floor + (unit - 1) * (floor > had))
    assert findings == set(Finding)


def test_a_minimum_can_be_changed_only_until_the_last_answer():
    deal = with_minimum(sealed(offered(), 450_00, 300_00), ANN, 1, 400_00, NOW)
    assert with_round(deal, BOB, 1, NOW) == deal
    assert with_minimum(deal, CY, 1, 285_00, NOW).offer.figures.amounts[0] == 400_00
    with pytest.raises(DealError, match="over"):
        with_minimum(sealed(offered(), *UNMET), ANN, 1, 390_00, NOW)


@pytest.mark.parametrize(
    "dodge",
    [
        lambda deal: deal,
        lambda deal: countered(deal, named=(NamedAmount(0, 383_94),)),
        lambda deal: countered(countered(deal, split=Split.EVEN)),
        lambda deal: countered(after(deal, actions.CastVote(ANN, 1, accepts=False))),
        lambda deal: restack(deal, 100, 60, 40),
        lambda deal: after(deal, actions.Reseat(HOST, 2, DEE)),
    ],
)
def test_the_same_amounts_get_one_round(dodge):
    with pytest.raises(DealError, match="one round"):
        sealed(dodge(sealed(offered(), *UNMET)))


def test_another_offer_gets_a_round_that_starts_empty():
    assert sealed(countered(sealed(offered(), *UNMET), split=Split.EVEN)).round.minimums == {}


@pytest.mark.parametrize(
    "end",
    [
        lambda deal: countered(deal, split=Split.EVEN),
        lambda deal: restack(deal, 40, 40, 20),
        lambda deal: after(deal, actions.Reseat(HOST, 1, DEE)),
        lambda deal: after(deal, actions.Leave(CY)),
        lambda deal: after(deal, actions.CastVote(BOB, 1, accepts=False)),
        lambda deal: after(deal, *accepting(ANN, BOB, CY)),
        lambda deal: after(deal, actions.Cancel(HOST)),
        lambda deal: lapse(deal, NOW + timedelta(minutes=10)),
    ],
)
def test_a_round_ends_with_its_offer_or_its_seats(end):
    deal = sealed(after(offered(table(holders=(ANN, BOB))), actions.Claim(CY, 2)), 400_00)
    assert without_dead_round(after(deal, *accepting(ANN))).minimums == {ANN: 400_00}
    assert without_dead_round(end(deal)).round is None


def test_a_secret_round_waits_for_a_free_seat_and_forgets_whoever_leaves_it():
    deal = sealed(offered(table(holders=(ANN, BOB)), secret=True), 400_00)
    assert without_dead_round(deal) == deal
    deal = with_minimum(after(deal, actions.Claim(CY, 2)), CY, 1, 280_00, NOW)
    assert without_dead_round(after(deal, actions.Leave(CY))).round is None


def test_refusals():
    with pytest.raises(DealError, match="Free: Cy"):
        sealed(offered(table(holders=(ANN, BOB))))
    with pytest.raises(DealError, match="not one of the players"):
        with_round(offered(), OUTSIDER, 1, NOW)
    with pytest.raises(DealError, match="holds a seat"):
        with_minimum(sealed(offered()), HOST, 1, 0, NOW)
    with pytest.raises(InputError, match="at most 500"):
        sealed(offered(), 500_01)
    with pytest.raises(DealError, match="pays nothing now"):
        sealed(offered(listed=(0, 0, 0), left=(450_00, 330_00, 220_00)))
