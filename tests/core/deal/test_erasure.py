from dataclasses import replace

import pytest

from icm_core.deal.actions import Claim, Counter, Reseat, VoteFor
from icm_core.deal.erasure import erase, people
from icm_core.deal.state import ERASED, Correction, Result, Status, Void, Vote
from icm_core.league.settlement import record_result, void
from icm_core.notes import Topic, remark
from icm_core.terms import Terms
from tests.core import builders as build
from tests.core.builders import ANN, BOB, CY, HOST, NOW, OUTSIDER, after, offered, table, votes

SOMEONE = 987_654_321


def names(deal):
    return [seat.name for seat in deal.seats]


def in_a_seat(deal, **fields):
    return replace(deal, seats=(replace(deal.seats[0], **fields), *deal.seats[1:]))


PLACES = {
    "opener": lambda deal, who: replace(deal, opener=who),
    "holder": lambda deal, who: in_a_seat(deal, holder=who),
    "mention": lambda deal, who: in_a_seat(deal, named_after=who),
    "vote": lambda deal, who: in_a_seat(deal, vote=Vote(True, 1, who, NOW)),
    "offer": lambda deal, who: replace(deal, offers=(replace(deal.offer, by=who),)),
    "unseated": lambda deal, who: replace(deal, corrections=(Correction(0, who, ANN, NOW),)),
    "seated": lambda deal, who: replace(deal, corrections=(Correction(0, ANN, who, NOW),)),
    "result": lambda deal, who: replace(deal, results=(Result((0,), (), who, NOW),)),
    "void": lambda deal, who: replace(deal, void=Void(who, NOW, "")),
}


@pytest.mark.parametrize("place", PLACES)
def test_an_id_is_found_and_erased_wherever_it_is(place):
    deal = PLACES[place](build.agreed(), SOMEONE)
    assert people(deal) == {ANN, BOB, CY, HOST, SOMEONE}
    erased = erase(deal, SOMEONE)
    assert str(SOMEONE) not in repr(erased)
    assert people(erased) == {ANN, BOB, CY, HOST}
    assert (erased.status, votes(erased)) == (Status.AGREED, "yyy")
    assert erased.offer.figures == deal.offer.figures


def test_no_trace_is_left_of_a_player_who_did_everything():
    deal = offered(table(holders=(SOMEONE, BOB, CY)), by=SOMEONE)
    deal = build.accepted_by_all(after(deal, Counter(SOMEONE, 1, Terms(left=(40_00,)))))
    deal = void(record_result(deal, Result((0,), (), SOMEONE, NOW)), Void(BOB, NOW, "Ann left"))
    erased = erase(deal, SOMEONE)
    assert names(erased) == ["Erased 1", "Bob", "Cy"]
    assert "Ann" not in repr(erased)
    assert str(SOMEONE) not in repr(erased)
    assert erased.seats[1:] == deal.seats[1:]
    assert erased.void.by == BOB


@pytest.mark.parametrize(
    ("reason", "left"),
    [
        ("wrong stacks", "wrong stacks"),
        ("Bob cannot count", "Bob cannot count"),
        ("ANN's stack was wrong", ""),
        ("ask smith", ""),
        (f"<@{SOMEONE}> left", ""),
    ],
)
def test_a_voids_reason_goes_only_if_it_names_them(reason, left):
    deal = void(build.agreed(table(holders=(SOMEONE, BOB, CY))), Void(HOST, NOW, reason))
    assert erase(deal, SOMEONE, ["Jo Smith"]).void.reason == left


def test_a_mention_in_the_reason_for_voiding_anothers_deal_is_erased():
    deal = void(build.agreed(), Void(HOST, NOW, f"<@{SOMEONE}> was missing"))
    assert erase(deal, SOMEONE).void.reason == ""


def test_only_the_notes_that_name_them_go():
    pool = remark(Topic.PLACE_PAID, last=4, paid=100_00)
    deal = replace(build.agreed(), notes=(pool, remark(Topic.SKIPPED_TITLE, title="ann5k")))
    assert erase(deal, ANN).notes == (pool,)


def test_an_erased_openers_unfinished_deal_is_cancelled():
    assert erase(offered(), HOST).status is Status.CANCELLED


@pytest.mark.parametrize(("known_as", "left"), [("cy", "Erased 3"), ("Dee", "Cy")])
def test_a_seat_that_they_were_moved_from_loses_its_name_if_that_is_theirs(known_as, left):
    deal = after(offered(table(holders=(ANN, BOB))), Claim(SOMEONE, 2), Reseat(HOST, 2, None))
    assert names(erase(deal, SOMEONE, [known_as])) == ["Ann", "Bob", left]


def test_an_erased_id_is_nobodys():
    assert ERASED == 0  # It is stored, and no Discord id is 0.


@pytest.mark.parametrize(
    ("moves", "who", "left"),
    [
        pytest.param([], "cY", ["Ann", "Bob", "Erased 3"], id="typed name"),
        pytest.param([Claim(CY, 2)], CY, ["Ann", "Bob", "Erased 3"], id="claimed"),
        pytest.param([Reseat(HOST, 0, None)], ANN, ["Erased 1", "Bob", "Cy"], id="unseated"),
    ],
)
def test_erasing_a_player_cancels_an_unfinished_deal(moves, who, left):
    erased = erase(after(offered(table(holders=(ANN, BOB))), *build.accepting(BOB), *moves), who)
    assert (names(erased), erased.status, votes(erased)) == (left, Status.CANCELLED, "---")
    assert [seat.named_after == ERASED for seat in erased.seats] == ["Erased" in n for n in left]


def test_erasing_someone_with_no_seat_or_vote_leaves_the_vote_running():
    deal = offered(table(holders=(ANN, BOB)))
    deal = after(deal, Reseat(HOST, 2, CY), Reseat(HOST, 2, None), VoteFor(HOST, 3, (2,), True))
    erased = erase(deal, CY)
    assert (erased.status, erased.seats) == (Status.OPEN, deal.seats)


@pytest.mark.parametrize("who", [OUTSIDER, "Zed", "Ann"], ids=["id", "name", "a held seat's name"])
def test_erasing_a_stranger_changes_nothing(who):
    deal = void(build.agreed(table(holders=(ANN, BOB))), Void(HOST, NOW, "A test"))
    assert erase(deal, who) == deal
