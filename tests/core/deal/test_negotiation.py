from datetime import timedelta

import pytest

from icm_core.deal import actions
from icm_core.deal.negotiation import apply, lapse, open_deal
from icm_core.deal.state import Status
from icm_core.errors import DealError, InputError, OutOfDateError
from icm_core.terms import BountyRule, Split, Terms
from tests.core.builders import (
    ANN,
    BOB,
    CY,
    HOST,
    LATER,
    NOW,
    accepting,
    after,
    offered,
    restack,
    table,
    votes,
)

EVEN = Terms(split=Split.EVEN)


def test_a_click_on_an_older_offer_never_accepts_a_newer():
    deal = after(offered(), actions.Counter(BOB, 1, EVEN))
    with pytest.raises(OutOfDateError):
        after(deal, *accepting(ANN, seen=1))


def test_coming_back_to_the_same_terms_does_not_bring_back_consent():
    deal = after(
        offered(),
        *accepting(ANN, BOB),
        actions.Counter(CY, 1, EVEN),
        actions.Counter(CY, 2, Terms()),
    )
    assert after(deal, *accepting(CY, seen=3)).status is Status.OPEN


def test_answers_given_together_are_counted_together():
    deal = offered(table(holders=(ANN,)), secret=True)
    moves = [actions.VoteFor(HOST, 1, (2,), False), actions.VoteFor(HOST, 1, (1, 2), True)]
    assert after(deal, *accepting(ANN), *moves).status is Status.AGREED


def test_nothing_changes_once_agreed():
    deal = after(offered(), *accepting(ANN, BOB, CY))
    for move in (actions.Withdraw(ANN), actions.Cancel(HOST), actions.Counter(BOB, 1, EVEN)):
        with pytest.raises(DealError, match="already agreed"):
            after(deal, move)
    assert lapse(deal, NOW + timedelta(days=1)) == deal


def test_the_deadline_is_the_first_moment_too_late():
    deal = open_deal(table(), Terms(), HOST, NOW, minutes=5)
    assert apply(deal, *accepting(ANN), NOW + timedelta(seconds=299)).playing[0].vote
    with pytest.raises(OutOfDateError, match="expired"):
        apply(deal, *accepting(ANN), NOW + timedelta(seconds=300))


def test_a_failed_secret_vote_leaves_one_trace_however_it_failed():
    deal = offered(secret=True)
    refused = after(deal, actions.CastVote(ANN, 1, accepts=False), *accepting(BOB, CY))
    timed_out = lapse(after(deal, *accepting(ANN)), deal.deadline)
    assert refused == timed_out


def test_a_secret_refusal_can_be_changed_until_all_have_voted():
    deal = after(offered(secret=True), actions.CastVote(ANN, 1, accepts=False), *accepting(BOB))
    assert votes(after(deal, actions.Withdraw(ANN))) == "-y-"
    assert after(deal, *accepting(ANN, CY)).status is Status.AGREED


@pytest.mark.parametrize(("secret", "makers"), [(False, [HOST, BOB, CY]), (True, [None] * 3)])
def test_a_secret_vote_does_not_record_who_made_an_offer(secret, makers):
    deal = restack(after(offered(secret=secret), actions.Counter(BOB, 1, EVEN)), 4, 4, 2, by=CY)
    assert [offer.by for offer in deal.offers] == makers


def test_by_default_the_vote_is_open_and_each_offer_stands_ten_minutes():
    deal = open_deal(table(), Terms(), HOST, NOW)
    assert (deal.secret, deal.deadline) == (False, NOW + timedelta(minutes=10))
    deal = after(deal, actions.Counter(BOB, 1, EVEN), now=LATER)
    assert (deal.offer.at, deal.deadline) == (LATER, LATER + timedelta(minutes=10))


def test_a_deal_seats_up_to_25():
    assert len(offered(table((1,) * 25)).seats) == 25
    with pytest.raises(InputError, match="up to 25") as refusal:
        offered(table((1,) * 26))
    assert refusal.value.option == "stacks"


def test_a_deal_can_be_changed_100_times():
    deal = offered()
    for turn in range(99):
        deal = after(deal, actions.Reseat(HOST, 0, 100 + turn))
    for move in (actions.Reseat(HOST, 0, ANN), actions.Counter(BOB, 100, EVEN)):
        with pytest.raises(DealError, match="100 times"):
            after(deal, move)
    assert votes(after(deal, *accepting(BOB, seen=100))) == "-y-"


@pytest.mark.parametrize(
    "move",
    [
        actions.Counter(BOB, 1, Terms()),
        actions.Counter(BOB, 1, Terms(listed=(383_93, 327_50, 288_57))),
        actions.Restack(BOB, 1, table()),
    ],
    ids=["same terms", "same amounts", "same stacks"],
)
def test_the_same_offer_cannot_wipe_the_votes_but_can_reopen_a_deal(move):
    with pytest.raises(InputError, match="stand"):
        after(offered(), move)
    assert after(offered(), actions.CastVote(ANN, 1, False), move).status is Status.OPEN


@pytest.mark.parametrize(
    ("at", "before", "countered"),
    [
        (table(bounties=(1, 2, 3)), {}, {"bounty_rule": BountyRule.KEEP}),
        (table(prizes=(100_00,), tickets=1), {}, {"takers": (2,)}),
        (table(prizes=(100_00,)), {"left": (10_00,)}, {"tip": 10_00}),
    ],
    ids=["bounties", "satellite seat", "keep to tip"],
)
def test_the_same_amounts_are_a_new_offer_if_other_money_moves(at, before, countered):
    deal = after(offered(at, **before), actions.Counter(BOB, 1, Terms(**countered)))
    first, second = deal.offers
    assert first.figures.amounts == second.figures.amounts
