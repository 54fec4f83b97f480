import numpy as np
import pytest

from icm_core import InputError, equities, played_out
from icm_core.equity.earned import network
from icm_core.strategy.hand_batch import results
from icm_core.strategy.playout import play_out
from icm_core.table import Blinds

STACKS, PRIZES = [50_000, 30_000, 20_000], [500, 300, 200]


# From an independent trial, with its own margin.
@pytest.mark.parametrize(
    ("stacks", "prizes", "blind", "gains", "margin"),
    [
        (STACKS, PRIZES, 2000, [3.4, -3.2, -0.2], 0.2),
        ([20_000, 10_000, 10_000, 10_000], [650, 350], 1000, [14.4, -7.9, -4.2, -2.2], 1.2),
    ],
)
def test_it_agrees_with_reference_figures(stacks, prizes, blind, gains, margin):
    worth, margins = np.transpose(played_out(stacks, prizes, blind))
    assert worth - equities(stacks, prizes) == pytest.approx(gains, abs=margin + max(margins))
    assert sum(worth) == pytest.approx(sum(prizes))
    assert max(margins) < 0.002 * sum(prizes)


def test_a_wrong_estimate_widens_the_margin_and_moves_nothing(monkeypatch):
    right = np.transpose(played_out(STACKS, PRIZES, 2000))
    backwards = dict(network.trained()) | {"out": -2 * network.trained()["out"]}
    monkeypatch.setattr(network, "trained", lambda: backwards)
    worth, margins = np.transpose(played_out(STACKS, PRIZES, 2000))
    assert max(right[1]) < max(margins) < 2.5  # The estimate alone is now out by 10.
    assert worth - equities(STACKS, PRIZES) == pytest.approx([3.4, -3.2, -0.2], abs=2.5)


def test_the_same_input_gives_the_same_figures():
    assert played_out(STACKS, PRIZES, 5000) == played_out(STACKS, PRIZES, 5000)


def test_the_blinds_fall_on_those_after_the_button():
    worth = [worth for worth, _ in played_out([3, 3, 3], [100], 1, button=1)]
    assert worth[1] > max(worth[0], worth[2])
    turned = [worth for worth, _ in played_out([3, 3, 3], [100], 1, button=2)]
    assert turned == pytest.approx(np.roll(worth, 1))


def test_deep_stacks_are_played_at_twenty_big_blinds():
    assert play_out([70, 30, 20], PRIZES, Blinds(0.1, 0.2, 0.05)).blinds == Blinds(1, 2, 0.5)


def test_a_player_who_is_out_keeps_the_last_place():
    assert played_out([5, 0, 3, 2], [50, 30, 15, 5], 1)[1] == (5, 0)


def test_equal_prizes_leave_nothing_to_play_for():
    assert played_out([5, 3, 2], [100, 100, 100]) == [pytest.approx((100, 0))] * 3


@pytest.mark.parametrize("players", [2, 10])
def test_too_few_or_too_many_players_are_refused(players):
    with pytest.raises(InputError, match="3 to 9"):
        played_out([10] * players, PRIZES)


def test_everyone_who_is_all_in_by_posting_gets_cards():
    """Three equal stacks with any two cards are worth the same, wherever they sit."""
    worth = [worth for worth, _ in played_out([5, 5, 5], PRIZES, 20, ante=10, button=0)]
    assert worth == pytest.approx([1000 / 3] * 3)


def test_the_big_blind_plays_for_nothing_against_two_who_posted_all():
    """Each of the three random hands is the best one time in three."""
    chances, stacks, _ = results(np.array([[1.0, 1, 100]]), np.array([PRIZES]), Blinds(1, 2, 1))
    assert chances[stacks[..., 2] == 102].sum() == pytest.approx(1 / 3)


@pytest.mark.parametrize("prizes", [[1000], [500, 500]])
def test_sampling_never_takes_a_worth_outside_the_prizes(prizes):
    worth = [worth for worth, _ in played_out([1, 10**12, 10**12], prizes, 1000)]
    assert 0 <= min(worth) <= max(worth) <= prizes[0]
    assert sum(worth) == pytest.approx(1000, abs=1e-9)
