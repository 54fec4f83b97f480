import pytest

from icm_core.deal.actions import CastVote, Claim, Reseat, VoteFor, Withdraw
from icm_core.deal.state import Correction, Status, Vote
from icm_core.errors import DealError, OutOfDateError
from tests.core.builders import (
    ANN,
    BOB,
    CY,
    HOST,
    LATER,
    NOW,
    OUTSIDER,
    accepting,
    after,
    offered,
    restack,
    table,
    votes,
)


def cy_unclaimed():
    return offered(table(holders=(ANN, BOB)))


def holders(deal):
    return [seat.holder for seat in deal.seats]


def test_a_claim_takes_a_free_seat_and_spoils_nobodys_click():
    deal = after(cy_unclaimed(), Claim(CY, 2))
    assert holders(deal) == [ANN, BOB, CY]
    assert after(deal, *accepting(ANN, BOB, CY)).status is Status.AGREED


@pytest.mark.parametrize("seat", [0, 2], ids=["mentioned", "claimed"])
def test_a_claim_never_takes_a_held_seat(seat):
    with pytest.raises(DealError, match="seat is taken"):
        after(cy_unclaimed(), Claim(CY, 2), Claim(OUTSIDER, seat))


def test_one_seat_a_person():
    with pytest.raises(DealError, match="already hold Ann's seat"):
        after(cy_unclaimed(), Claim(ANN, 2))


@pytest.mark.parametrize("move", [Claim(ANN, 0), Reseat(HOST, 0, ANN)])
def test_taking_the_seat_that_you_hold_changes_nothing(move):
    deal = after(offered(), *accepting(ANN))
    assert after(deal, move) == deal


def test_the_openers_answer_does_not_bind_someone_who_then_claims_the_seat():
    deal = after(cy_unclaimed(), VoteFor(HOST, 1, (2,), True), Claim(CY, 2), *accepting(ANN, BOB))
    assert (deal.status, votes(deal)) == (Status.OPEN, "yy-")


def test_a_reseat_is_recorded_and_clears_only_that_seat():
    deal = after(after(offered(), *accepting(ANN, BOB)), Reseat(HOST, 1, OUTSIDER), now=LATER)
    assert (holders(deal), votes(deal)) == ([ANN, OUTSIDER, CY], "y--")
    assert deal.corrections == (Correction(1, BOB, OUTSIDER, LATER),)


def test_moving_a_holder_empties_their_old_seat_and_clears_both():
    deal = after(offered(), *accepting(ANN, BOB), Reseat(HOST, 1, ANN))
    assert (holders(deal), votes(deal)) == ([None, ANN, CY], "---")
    assert deal.corrections == (Correction(0, ANN, None, NOW), Correction(1, BOB, ANN, NOW))


def test_emptying_a_seat_leaves_other_empty_seats_alone():
    deal = after(cy_unclaimed(), VoteFor(HOST, 1, (2,), True), Reseat(HOST, 0, None))
    assert (holders(deal), votes(deal)) == ([None, BOB, None], "--y")


def test_a_click_from_before_a_reseat_counts_only_for_seats_that_did_not_change():
    deal = after(offered(), Reseat(HOST, 2, ANN))
    with pytest.raises(OutOfDateError, match="card has just changed"):
        after(deal, *accepting(ANN, seen=1))
    assert votes(after(deal, *accepting(BOB, seen=1))) == "-y-"
    deal = after(deal, *accepting(ANN, seen=deal.revision))
    assert votes(deal) == "--y"
    assert votes(after(deal, Withdraw(ANN))) == "---"


def test_the_openers_click_from_before_a_reseat_does_not_count_either():
    deal = after(cy_unclaimed(), Claim(CY, 2), Reseat(HOST, 2, None))
    with pytest.raises(OutOfDateError, match="card has just changed"):
        after(deal, VoteFor(HOST, 1, (2,), True))
    assert votes(after(deal, VoteFor(HOST, 2, (2,), True))) == "--y"


@pytest.mark.parametrize("seats", [(2,), (2, 1), (1, 2)])
def test_the_opener_cannot_answer_for_a_claimed_seat(seats):
    deal = after(offered(table(holders=(ANN,))), Claim(CY, 2))
    with pytest.raises(DealError, match="Only the person who holds Cy's seat"):
        after(deal, VoteFor(HOST, 1, seats, True))


def test_the_opener_can_never_answer_for_a_mentioned_player():
    deal = after(offered(secret=True), CastVote(BOB, 1, False), Reseat(HOST, 1, None))
    with pytest.raises(DealError, match="Only the person who holds Bob's seat"):
        after(deal, VoteFor(HOST, deal.revision, (1,), accepts=True))


def test_the_opener_cannot_answer_for_a_player_who_is_out():
    with pytest.raises(OutOfDateError, match="no longer in this deal"):
        after(restack(cy_unclaimed(), 70, 30, 0), VoteFor(HOST, 2, (2,), True))


def test_a_vote_records_who_gave_it_for_which_offer_and_when_they_first_did():
    moves = [CastVote(ANN, 2, True), VoteFor(HOST, 2, (2,), True)]
    deal = after(after(restack(cy_unclaimed(), 40, 40, 20), *moves), *moves, now=LATER)
    assert [seat.vote for seat in deal.seats] == [
        Vote(True, 2, ANN, NOW),
        None,
        Vote(True, 2, HOST, NOW),
    ]
    assert after(deal, CastVote(BOB, 2, True), now=LATER).agreed_at == LATER


def test_an_outsider_is_told_to_claim_only_if_a_seat_is_free():
    with pytest.raises(DealError, match="claim yours"):
        after(cy_unclaimed(), *accepting(OUTSIDER))
    with pytest.raises(DealError, match="not one of the players"):
        after(offered(), *accepting(OUTSIDER))
