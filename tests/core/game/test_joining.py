from datetime import UTC, datetime, timedelta

import pytest

from icm_core.game.joining import Fit, best_fit, contradicts, fit_of, with_count, with_payouts
from icm_core.game.state import ChipCount, Game, Payouts
from icm_core.league.nights import Costs
from icm_core.money import Currency
from icm_core.table import Player, Table

NOW = datetime(2026, 3, 1, 20, tzinfo=UTC)
DOLLARS = Currency("$")
WHOLE = Payouts((500, 300, 200, 100), DOLLARS, entries=11, costs=Costs(100, 100, 100))


def players(names):
    return tuple(Player(10, name) for name in names.split())


def counted(seated, game=None, minutes=0):
    count = ChipCount(Table(seated, (1,)), 1, NOW + timedelta(minutes=minutes))
    return with_count(game or Game(1, NOW), count)


def names(game):
    return " ".join(player.name for player in game.players)


@pytest.mark.parametrize(
    ("table", "fit"),
    [("Ann Bob Cy", Fit.SAME), ("CY ann", Fit.SAME), ("Ann Eve", Fit.UNSURE), ("Di Eve", Fit.NEW)],
)
def test_the_players_say_which_game_it_is(table, fit):
    assert fit_of(counted(players("Ann Bob Cy")), players(table)) is fit


def test_an_account_counts_for_more_than_a_name():
    game = counted((Player(1, "Sam", 1), Player(1, "Jo", 2)))
    assert fit_of(game, (Player(1, "Sammy", 1), Player(1, "Jo"))) is Fit.SAME
    assert fit_of(game, (Player(1, "Sam", 3), Player(1, "Jo", 4))) is Fit.NEW


def test_without_names_the_chips_in_play_say():
    game = counted((Player(50), Player(30), Player(20)))
    assert fit_of(game, (Player(60), Player(40))) is Fit.SAME
    assert fit_of(game, (Player(600), Player(400))) is Fit.NEW


def test_an_older_game_that_fits_beats_a_newer_one_that_may():
    games = [counted(players("Ann Di")), counted(players("Ann Bob"))]
    assert best_fit(games, players("Ann Bob")) == (1, Fit.SAME)


def test_those_who_are_out_are_kept_in_the_order_that_they_finished():
    game = counted(players("Ann Bob Cy Di"))
    game = counted(players("Bob Cy"), counted(players("Bob Cy Di"), game))
    assert names(game) == "Bob Cy Di Ann"


def test_a_corrected_name_is_not_another_player():
    assert names(counted(players("Ann Bob Cy"), counted(players("Ann Bbo Cy")))) == "Ann Bob Cy"


def test_older_stacks_do_not_replace_newer():
    game = counted(players("Ann Bob"), minutes=5)
    assert counted(players("Ann Bob Cy"), game) == game


def test_the_top_of_the_ladder_keeps_the_rest_and_the_entries():
    top = Payouts((500, 300, 200), Currency())
    assert with_payouts(Game(1, NOW, WHOLE), top, players=3).payouts == WHOLE


@pytest.mark.parametrize(
    "given", [Payouts((500, 300), DOLLARS), Payouts((500, 300, 200), Currency("EUR"))]
)
def test_a_ladder_that_pays_one_of_the_players_differently_contradicts_it(given):
    assert contradicts(WHOLE, given, players=3)
