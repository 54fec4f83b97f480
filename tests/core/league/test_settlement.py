import pytest
from hypothesis import given
from hypothesis import strategies as st

from icm_core.deal.state import PaidBy, Result, Void
from icm_core.errors import DealError, InputError
from icm_core.league.settlement import (
    host_payments,
    record_result,
    site_transfers,
    square_up,
    void,
    with_paid_by,
)
from icm_core.terms import BountyRule, Split
from tests.core.builders import ANN, BOB, HOST, LATER, NOW, agreed, offered, table

BOUNTIES = table(bounties=(10_00, 20_00, 30_00))


def finished(deal, *order, collected=(), by=ANN, at=NOW):
    return record_result(deal, Result(order, collected, by, at))


def net(transfers, players):
    return [
        sum(t.amount * ((t.payee == seat) - (t.payer == seat)) for t in transfers) / 100
        for seat in range(players)
    ]


@pytest.mark.parametrize(
    ("results", "payments"),
    [
        pytest.param([], (333_93, 297_50, 268_57), id="not yet won"),
        pytest.param([(2,)], (333_93, 297_50, 368_57), id="the winner alone"),
        pytest.param([(1, 2, 0)], (333_93, 397_50, 268_57), id="the whole order"),
        pytest.param([(2,), (1,), (0, 2, 1)], (433_93, 297_50, 268_57), id="corrected"),
    ],
)
def test_the_host_pays_the_amounts_and_what_was_left_to_the_winner(results, payments):
    deal = agreed(left=(100_00,))
    for order in results:
        deal = finished(deal, *order)
    assert host_payments(deal) == payments
    assert [result.order for result in deal.results] == results


def test_the_host_pays_bounties_and_needs_only_the_winner():
    deal = finished(agreed(BOUNTIES, bounty_rule=BountyRule.KEEP, split=Split.ROOM), 1)
    assert host_payments(deal) == (410_00, 340_00, 310_00)


def test_those_who_take_satellite_seats_pay_the_host():
    at = table((90, 60, 35, 15), (1100_00, 1100_00, 300_00), tickets=2)
    assert host_payments(agreed(at, unit=1_00)) == (-195_00, -324_00, 556_00, 263_00)


def test_after_a_bust_the_order_counts_only_those_in_the_deal():
    # Bob and Cy have 75 and 25 chips for 400 and 300, and play for the other 100.
    deal = finished(agreed(table((0, 75, 25)), left=(100_00,)), 1, 0, by=BOB)
    assert host_payments(deal) == (375_00, 425_00)
    assert net(site_transfers(deal), 2) == [375 - 300, 425 - 500]


def test_squaring_up_follows_the_corrected_result():
    deal = agreed(split=Split.EVEN, left=(90_00,), tip=100_00)
    deal = finished(finished(finished(deal, 0, 1, 2), 2, 1, 0), 1, 2, 0)
    assert net(site_transfers(deal), 3) == [270 - 200, 270 + 90 + 100 - 500, 270 - 300]


def test_after_a_site_pays_by_place_the_players_square_up():
    deal = finished(agreed(split=Split.ROOM), 2, 1, 0)
    assert net(site_transfers(deal), 3) == [400 - 200, 320 - 300, 280 - 500]


def test_the_winner_is_left_holding_the_tip():
    deal = finished(agreed(split=Split.CHIP, tip=100_00), 0, 1, 2)
    assert net(site_transfers(deal), 3) == [450 + 100 - 500, 270 - 300, 180 - 200]


def test_a_save_is_paid_by_the_winner_where_the_site_pays_nothing():
    deal = finished(agreed(table(prizes=(600_00, 300_00)), save=90_00, split=Split.EVEN), 0, 1, 2)
    assert net(site_transfers(deal), 3) == [-300, 0, 300]


def test_bounties_in_the_deal_need_what_the_site_paid():
    deal = agreed(BOUNTIES, bounty_rule=BountyRule.KEEP, split=Split.CHIP)
    deal = with_paid_by(deal, HOST, PaidBy.SITE)
    with pytest.raises(InputError, match="of the 60 in bounties"):
        finished(deal, 0, 1, 2)
    assert net(site_transfers(finished(deal, 0, 1, 2, collected=(60_00, 0, 0))), 3) == [-50, 20, 30]


def test_no_player_can_lock_a_result_in():
    deal = finished(finished(finished(agreed(), 0), 1), 0)
    with pytest.raises(DealError, match="Someone else"):
        finished(deal, 2)
    assert record_result(deal, Result((2,), (), HOST, NOW)).results[-1].order == (2,)


def test_only_an_agreed_deal_has_a_result():
    with pytest.raises(DealError, match="not agreed"):
        finished(offered(), 0)


def test_the_opener_can_enter_ten_results():
    deal = agreed()
    for turn in range(10):
        deal = finished(deal, turn % 2, by=HOST)
    with pytest.raises(DealError, match="10 results"):
        finished(deal, 2, by=HOST)


def test_repeating_the_result_that_stands_adds_nothing():
    deal = finished(finished(finished(agreed(), 0), 1), 2)
    assert finished(deal, 2) == deal
    assert finished(deal, 2, by=BOB, at=LATER) == deal


def test_heads_up_the_whole_order_needs_the_bounties_too():
    deal = agreed(table((60, 40), (100_00,), bounties=(5_00, 5_00)), bounty_rule=BountyRule.KEEP)
    with pytest.raises(InputError, match=r"total 10\.01"):
        finished(deal, 0, 1, collected=(10_01, 0))


def test_only_an_agreed_deal_is_voided_and_then_nothing_more_is_recorded():
    mark = Void(HOST, NOW, "A test")
    with pytest.raises(DealError, match="not agreed"):
        void(offered(), mark)
    deal = void(agreed(), mark)
    assert deal.void == mark
    with pytest.raises(DealError, match="voided"):
        void(deal, mark)
    with pytest.raises(DealError, match="voided"):
        finished(deal, 0)


def test_balances_that_do_not_sum_to_zero_are_never_squared():
    with pytest.raises(ValueError, match="sum to zero"):
        square_up([30, -29])


@given(st.lists(st.integers(-(10**6), 10**6), min_size=1, max_size=24))
def test_one_transfer_fewer_than_the_players_is_enough(balances):
    owed = [*balances, -sum(balances)]
    transfers = square_up(owed)
    assert len(transfers) < len(owed)
    assert all(transfer.amount > 0 for transfer in transfers)
    assert net(transfers, len(owed)) == [balance / 100 for balance in owed]
