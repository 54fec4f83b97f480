import pytest

from bot.render.deal import card
from bot.render.grids import layout
from bot.render.markup import to_terminal
from bot.render.reply import Grid
from icm_core.deal.actions import CastVote, Counter
from icm_core.terms import Split, Terms
from tests.core.builders import after, restack
from tests.tables import ANN, HOST, offered


@pytest.mark.parametrize(
    ("terms", "chips"), [({"premium": "100"}, (36, 34, 30)), ({"keep": "250"}, (50, 50, 0))]
)
def test_a_term_that_no_longer_fits_lapses_and_the_card_says_so(terms, chips):
    deal = restack(offered(**terms), *chips)
    assert deal.offer.terms == Terms()
    assert "With the new stacks, this offer drops the" in to_terminal(card.render("CODE", deal))


def test_terms_that_a_returning_player_undoes_are_named():
    deal = restack(offered(), 60, 40, 0)
    deal = after(deal, Counter(HOST, deal.revision, Terms(tip=10_00, unit=5_00, split=Split.EVEN)))
    text = to_terminal(card.render("CODE", restack(deal, 50, 30, 20)))
    assert "this offer drops the tip, the rounding and the split." in text


def test_the_same_stacks_again_keep_every_term():
    deal = after(offered(), Counter(HOST, 1, Terms(listed=(400_00, 300_00, 300_00))))
    declined = after(deal, CastVote(ANN, 2, accepts=False))
    assert restack(declined, 50_000, 30_000, 20_000).offer.terms == deal.offer.terms


@pytest.mark.parametrize("payouts", ["500 300 200", "50000 30000 20000"])
def test_tables_fit_a_phone_in_one_piece_with_no_column_of_zeros(payouts):
    deal = offered(stacks="Alexander 50k, Christopher 30k, Christina 20k", payouts=payouts)
    for split in (Split.ICM, Split.CHIP, Split.EVEN):
        if split is not Split.ICM:
            deal = after(deal, Counter(HOST, deal.revision, Terms(split=split)))
        (grid,) = (block for block in card.render("CODE", deal).blocks if isinstance(block, Grid))
        lines = layout(grid, 26)
        assert len(lines) == 4
        assert lines[2].startswith("Christopher ")
        assert max(map(len, lines)) <= 26
        assert ("±ICM" in grid.columns) is (split is not Split.ICM)


def test_equal_bounties_take_one_line_and_unequal_ones_a_table():
    equal, unequal = (card.render("CODE", offered(bounties=b)) for b in ("20 each", "20 30 40"))
    assert "Each head is worth 20." in to_terminal(equal)
    assert "Head" not in to_terminal(equal)
    assert {"Head": ["20", "30", "40"]} in [getattr(b, "columns", None) for b in unequal.blocks]
