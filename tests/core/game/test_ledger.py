import pytest

from icm_core.deal.actions import Claim
from icm_core.errors import InputError
from icm_core.game import ledger
from tests.core.builders import ANN, after, agreed, offered, table


def test_a_claim_cannot_turn_a_card_for_what_was_left_into_one_for_the_whole_pool():
    rest = offered(table((60, 40), (100_00,), holders=()))
    cards = ledger.with_card({"MAIN": agreed(left=(100_00,))}, "REST", rest)
    assert cards["REST"].lineage.follows == "MAIN"

    with pytest.raises(InputError, match="whose each stack is"):
        ledger.changed(cards, "REST", lambda deal: after(deal, Claim(ANN, 1)))
