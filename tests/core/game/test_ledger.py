import pytest

from icm_core.deal.actions import Claim
from icm_core.deal.state import PaidBy, Result
from icm_core.errors import DealError, InputError
from icm_core.game import ledger
from icm_core.league.debts import transfers
from icm_core.league.settlement import record_result, with_paid_by
from icm_core.terms import BountyRule
from tests.core.builders import ANN, NOW, accepted_by_all, accepting, after, agreed, offered, table


def test_a_claim_cannot_turn_a_card_for_what_was_left_into_one_for_the_whole_pool():
    rest = offered(table((60, 40), (100_00,), holders=()))
    cards = ledger.with_card({"MAIN": agreed(left=(100_00,))}, "REST", rest)
    assert cards["REST"].lineage.follows == "MAIN"

    with pytest.raises(InputError, match="whose each stack is"):
        ledger.changed(cards, "REST", lambda deal: after(deal, Claim(ANN, 1)))


def redone(bounties):
    """The site paid Cy first prize and all 60 of the bounties. Then the table deals again."""
    old = with_paid_by(
        agreed(table(bounties=(20_00,) * 3), bounty_rule=BountyRule.KEEP), ANN, PaidBy.SITE
    )
    old = record_result(old, Result((2, 1, 0), (0, 0, 60_00), ANN, NOW))
    return ledger.with_card(
        {"OLD": old}, "NEW", offered(table(bounties=bounties), bounty_rule=BountyRule.KEEP)
    )


def test_debts_carry_to_a_deal_with_the_same_bounties():
    cards = ledger.changed(redone((20_00,) * 3), "NEW", accepted_by_all)
    assert not transfers(cards["OLD"])
    assert transfers(cards["NEW"]) == transfers(redone((20_00,) * 3)["OLD"]) != []


def test_nobody_can_accept_other_bounties_that_would_drop_the_debts():
    with pytest.raises(DealError, match="drop the debts of deal OLD"):
        ledger.changed(redone((30_00,) * 3), "NEW", lambda deal: after(deal, *accepting(ANN)))
