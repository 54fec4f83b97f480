"""Ready counters, and offering and accepting in one step. ICM is 383.93, 327.50 and 288.57."""

import pytest

from icm_core.deal import actions
from icm_core.deal.ready import Ready, ready_counters
from icm_core.deal.state import Status
from icm_core.errors import DealError, OutOfDateError
from icm_core.terms import NamedAmount, Split, Terms
from tests.core.builders import ANN, BOB, CY, DEE, HOST, LATER, NOW, accepting, after, offered

EVEN = Terms(split=Split.EVEN)


def amounts(deal, person):
    counters = ready_counters(deal, person, NOW)
    return {kind: each.offer.figures.amounts for kind, each in counters.items()}


def test_a_fair_share_is_only_for_those_who_have_less():
    chop = offered(split=Split.CHIP)
    assert amounts(chop, CY)[Ready.FAIR_SHARE] == (383_93, 327_50, 288_57)
    assert not {Ready.FAIR_SHARE, Ready.EARNED} & set(amounts(chop, ANN))


def test_from_icm_the_leader_can_ask_for_what_the_lead_earns():
    assert list(amounts(offered(), ANN)) == [Ready.EARNED, Ready.STEP, Ready.LEAVE]


def test_halfway_meets_the_last_ask():
    asked = after(offered(), actions.Counter(CY, 1, Terms(named=(NamedAmount(2, 320_57),))))
    assert amounts(asked, ANN)[Ready.HALFWAY][2] == 304_57


def test_a_step_and_the_money_left_are_round_sums():
    counters = amounts(offered(), CY)
    assert counters[Ready.STEP][2] == 298_57
    assert counters[Ready.LEAVE] == (333_93, 297_50, 268_57)  # 100 less, shared by chips.


def test_leaving_money_takes_a_share_from_an_ask_too():
    asked = offered(named=(NamedAmount(2, 320_00),))
    assert amounts(asked, ANN)[Ready.LEAVE][2] == 300_00  # Cy has a fifth of the chips.


def test_a_host_has_no_amount_to_raise():
    assert Ready.STEP not in amounts(offered(), HOST)


def test_only_a_closed_offer_can_be_made_again():
    assert Ready.AGAIN not in amounts(offered(), CY)
    declined = after(offered(), actions.CastVote(BOB, 1, accepts=False))
    assert amounts(declined, CY)[Ready.AGAIN] == (383_93, 327_50, 288_57)


def test_a_host_cannot_accept_their_own_counter():
    with pytest.raises(DealError, match="not one of the players"):
        after(offered(), actions.Counter(HOST, 1, EVEN, accepts=True))


def test_a_counter_does_not_accept_for_a_seat_that_was_given_since():
    moved = after(offered(), actions.Reseat(HOST, 0, DEE), actions.Reseat(HOST, 1, ANN))
    with pytest.raises(OutOfDateError):
        after(moved, actions.Counter(ANN, 1, EVEN, accepts=True))


def test_the_times_of_secret_votes_do_not_show_who_countered():
    countered = after(offered(secret=True), actions.Counter(CY, 1, EVEN, accepts=True))
    deal = after(countered, *accepting(ANN, BOB, seen=2), now=LATER)
    assert deal.status is Status.AGREED
    assert {seat.vote.at for seat in deal.seats} == {LATER}
