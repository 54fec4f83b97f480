import pytest

from icm_core.deal.actions import Claim, Counter
from icm_core.deal.state import Status
from icm_core.table import Player
from icm_core.terms import Edge, NamedAmount, Premium, Split, Terms
from tests.core.builders import ANN, BOB, CY, accepting, after, offered, restack, table


def test_a_player_who_is_out_takes_the_lowest_prize_and_has_no_vote():
    deal = restack(offered(), 0, 75, 25)
    assert deal.offer.seats == (1, 2)
    assert deal.offer.figures.amounts == (450_00, 350_00)
    assert deal.table().players == (Player(75, "Bob", BOB), Player(25, "Cy", CY))
    assert deal.whole_table() == table((0, 75, 25))
    assert deal.table(deal.offers[0]) == table()
    assert after(deal, *accepting(BOB, CY, seen=2)).status is Status.AGREED


def test_earned_and_generous_follow_the_stacks_down_to_two_players():
    earned, generous = (offered(split=split) for split in (Split.EARNED, Split.GENEROUS))
    assert restack(earned, 0, 75, 25).offer.figures.amounts == (450_00, 350_00)
    assert restack(generous, 0, 75, 25).offer.figures.amounts == (455_00, 345_00)


def test_earned_lapses_when_a_tenth_player_comes_back():
    nine = offered(table((0, *range(1, 10))), split=Split.EARNED)
    assert restack(nine, *range(1, 11)).offer.terms.split is Split.ICM


def test_a_deal_can_open_with_a_player_already_out():
    deal = offered(table((75, 0, 25)))
    assert (deal.offer.seats, deal.offer.figures.amounts) == ((0, 2), (450_00, 350_00))


@pytest.mark.parametrize(("seats", "takers"), [(1, (0,)), (3, (0, 1))])
def test_there_are_never_more_satellite_seats_than_players(seats, takers):
    deal = restack(offered(table(prizes=(100_00,) * seats, tickets=seats)), 60, 40, 0)
    assert (deal.offer.table.tickets, deal.offer.figures.takers) == (len(takers), takers)


def edges(*seats):
    return {"split": Split.EDGE, "edges": tuple(Edge(seat, 0.2) for seat in seats)}


def premium(*share, **fields):
    return {"premium": Premium(*share, **fields)}


KEPT = {"left": (40_00,), "tip": 10_00, "unit": 5_00, "split": Split.ROOM}


@pytest.mark.parametrize(
    ("before", "chips", "left"),
    [
        pytest.param(KEPT, (60, 40, 0), KEPT, id="terms that fit stand"),
        pytest.param({"listed": (400_00, 320_00, 280_00)}, (40, 40, 20), {}, id="a list lapses"),
        pytest.param({"named": (NamedAmount(2, 300_00),)}, (40, 40, 20), {}, id="an ask lapses"),
        pytest.param({"left": (200_00,)}, (50, 50, 0), {"left": (200_00,)}, id="keep just fits"),
        pytest.param({"left": (200_01,)}, (50, 50, 0), {}, id="keep is too much"),
        pytest.param(edges(0, 2), (0, 60, 40), edges(1), id="an edge follows its player"),
        pytest.param(edges(0), (0, 60, 40), {}, id="the last edge goes out"),
        pytest.param(premium(0.25), (40, 40, 20), premium(0.25), id="a share stands"),
        pytest.param(premium(0.25), (30, 30, 30), {}, id="no gap"),
        # Heads up, 75 to 25 for 500 and 300: the chip chop is 600 and ICM is 450.
        pytest.param(premium(amount=100_00), (75, 25, 0), premium(amount=100_00), id="a sum fits"),
        pytest.param(premium(amount=100_00), (36, 34, 30), {}, id="a sum is over the gap"),
        pytest.param(
            premium(0.1, payer=2), (0, 60, 40), premium(0.1, payer=1), id="a payer moves up"
        ),
        pytest.param(premium(0.1, payer=1), (60, 0, 40), premium(0.1), id="a payer goes out"),
        pytest.param(premium(0.1, payer=2), (20, 30, 50), premium(0.1), id="a payer now leads"),
    ],
)
def test_what_new_stacks_do_to_the_terms(before, chips, left):
    assert restack(offered(**before), *chips).offer.terms == Terms(**left)


def test_a_save_stands_until_the_bubble_bursts():
    deal = offered(table(prizes=(500_00, 300_00)), save=40_00)
    assert restack(deal, 40, 40, 20).offer.terms.save == 40_00
    assert restack(deal, 60, 40, 0).offer.terms.save == 0


def test_an_ask_for_a_satellite_seat_follows_its_player():
    deal = offered(table(prizes=(100_00,), tickets=1), takers=(2,))
    assert restack(deal, 0, 60, 40).offer.figures.takers == (1,)
    assert restack(deal, 60, 40, 0).offer.terms.takers == ()


def test_new_stacks_keep_the_latest_terms():
    deal = after(
        offered(), Counter(BOB, 1, Terms(tip=10_00)), Counter(BOB, 2, Terms(left=(40_00,)))
    )
    assert restack(deal, 40, 40, 20).offer.terms == Terms(left=(40_00,))


def test_an_unclaimed_player_who_was_put_out_can_come_back_to_the_same_terms():
    deal = offered(table(prizes=(500_00, 300_00), holders=(ANN, BOB)), save=40_00)
    without = restack(deal, 70, 30, 0, by=ANN)
    without = after(without, Counter(ANN, 2, Terms(tip=10_00)), Claim(CY, 2))

    back = restack(without, 50, 30, 20, by=CY)

    assert (back.offer.terms, back.offer.figures) == (deal.offer.terms, deal.offer.figures)


def test_an_edge_stays_with_its_player_when_someone_who_was_never_in_joins():
    deal = offered(table((0, 60, 40)), **edges(2))
    assert restack(deal, 10, 50, 40).offer.terms == Terms(**edges(2))


def test_new_stacks_keep_the_latest_terms_while_someone_stays_out():
    deal = restack(offered(), 60, 40, 0)
    deal = after(deal, Counter(BOB, deal.revision, Terms(split=Split.EVEN)))
    assert restack(deal, 70, 30, 0).offer.figures.amounts == (400_00, 400_00)


def test_a_player_who_comes_back_gets_the_last_terms_that_they_had_a_say_in():
    deal = after(offered(), Counter(BOB, 1, Terms(split=Split.ROOM)))
    deal = restack(deal, 60, 40, 0)
    deal = after(deal, Counter(BOB, deal.revision, Terms(split=Split.EVEN)))
    assert restack(deal, 50, 30, 20).offer.figures.amounts == (400_00, 320_00, 280_00)
