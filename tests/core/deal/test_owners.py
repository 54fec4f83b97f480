"""Who a typed name is, on a new card and on an agreed one."""

from dataclasses import replace

import pytest

from icm_core.deal.actions import CastVote, Claim, Reseat, VoteFor
from icm_core.deal.state import PaidBy, Result
from icm_core.errors import DealError, OutOfDateError
from icm_core.game.holders import Move, moved
from icm_core.game.seats import own_seat, seated
from icm_core.league.players import Directory
from icm_core.league.settlement import record_result
from tests.core.builders import (
    ANN,
    BOB,
    CY,
    HOST,
    LATER,
    NOW,
    accepted_by_all,
    after,
    offered,
    table,
    votes,
)

NOBODY_KNOWN = Directory()


def typed(*names):
    return offered(table(names=names or ("Mike", "Sue", "Tom"), holders=()))


def screen_names(**owners):
    return Directory({f"name:{name}": f"id:{owner}" for name, owner in owners.items()})


def holders(deal):
    return [seat.holder for seat in deal.seats]


def test_a_holder_keeps_their_name_on_the_next_card_but_not_their_vote():
    first = after(typed(), CastVote(ANN, 1, True, claiming=0), Claim(BOB, 1))
    second = seated(typed("sue", "Tom", "MIKE"), [first], screen_names(mike=CY))
    assert (holders(second), votes(second)) == ([BOB, None, ANN], "---")


def test_the_latest_card_that_has_the_name_decides():
    first = after(typed(), Claim(ANN, 0), Claim(BOB, 1), Claim(CY, 2))
    assert holders(seated(typed(), [first, typed("Mike", "X", "Y")], NOBODY_KNOWN)) == [
        None,
        BOB,
        CY,
    ]


def test_an_unnamed_seat_is_not_carried_over():
    first = after(offered(table(names=(), holders=())), Claim(ANN, 0))
    second = seated(offered(table(names=(), holders=())), [first], NOBODY_KNOWN)
    assert holders(second) == [None] * 3


@pytest.mark.parametrize(
    "moves", [[VoteFor(HOST, 1, (0,), True)], [Claim(HOST, 0), Reseat(HOST, 0, None)]]
)
def test_a_host_who_answered_for_a_name_or_left_it_is_not_seated_by_it(moves):
    first = after(typed(), *moves)
    assert own_seat(typed(), HOST, "mike") == 0
    assert own_seat(first, HOST, "mike") is None
    assert holders(seated(typed(), [first], screen_names(mike=HOST, sue=BOB))) == [None, BOB, None]


def test_someone_who_fits_two_seats_gets_neither():
    first = after(typed(), Claim(ANN, 0))
    assert holders(seated(typed(), [first], screen_names(sue=ANN))) == [None] * 3


def hosts_mistake():
    return accepted_by_all(after(typed(), Claim(HOST, 0), Claim(BOB, 1)))


def test_a_moved_seat_keeps_its_amount_and_who_gave_its_vote():
    wrong = hosts_mistake()
    right = moved(wrong, Move(CY, 1, 0, ANN, is_admin=True), LATER)
    assert (holders(right), right.offers) == ([ANN, BOB, None], wrong.offers)
    assert right.seats[0].vote.by == HOST
    with pytest.raises(OutOfDateError):
        moved(right, Move(CY, 1, 0, None, is_admin=True), LATER)


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (Move(HOST, 1, 1, None), "Only an admin"),
        (Move(HOST, 1, 0, ANN), "Only an admin"),
        (Move(ANN, 1, 2, ANN), "Only an admin"),
        (Move(CY, 1, 0, BOB, is_admin=True), "hold Sue's seat"),
    ],
)
def test_nobody_takes_or_hands_out_a_seats_money(move, refusal):
    with pytest.raises(DealError, match=refusal):
        moved(hosts_mistake(), move, LATER)


def test_a_debtor_cannot_give_up_their_seat_but_whoever_is_owed_can():
    site_paid = replace(hosts_mistake(), paid_by=PaidBy.SITE)
    deal = record_result(site_paid, Result((1, 0, 2), (), HOST, NOW))
    with pytest.raises(DealError, match="owes money"):
        moved(deal, Move(BOB, 1, 1, None), LATER)
    assert holders(moved(deal, Move(HOST, 1, 0, None), LATER)) == [None, BOB, None]
