import pytest
from wcwidth import wcswidth

from bot import calculations
from bot.options import Command
from bot.render.markup import to_discord, to_terminal
from icm_core.reading.options import View
from tests.tables import request

LONG = ["Christopher 1.24m", "Christina 860k", "Bartholomew the Bold 455k", "Al 245k", "Jo 40k"]
SHORT = ["Ann 50k", "Bob 30k", "Cy 20k", "Dee 9k", "Ed 1k"]
LARGE = "$52,000.50 31000 18000 12000 10000"


def shown(command=Command.ICM, **options):
    return to_discord(calculations.reply(command, request(**options))).text


def rows(text):
    return [line.split() for line in text.splitlines()]


def table_lines(text):
    return [line for table in text.split("```")[1::2] for line in table.splitlines()]


@pytest.mark.parametrize(("players", "most_lines"), [(3, 16), (5, 21)])
@pytest.mark.parametrize("stacks", [SHORT, LONG])
@pytest.mark.parametrize(
    "options",
    [
        {"payouts": "500 300 200 100 50"},
        {"payouts": LARGE},
        {"payouts": "50% 30% 20%"},
        {"payouts": LARGE, "keep": "10%", "tip": "3%", "round": "5", "blind": "2k"},
        {"payouts": "500 300", "save": "40", "edge": "#2 +20%", "premium": "20"},
    ],
)
def test_the_summary_is_read_at_a_glance(players, most_lines, stacks, options):
    text = shown(stacks=", ".join(stacks[:players]), **options)
    if stacks is SHORT:  # Beside long names, big figures need a table each.
        assert len(text.splitlines()) <= most_lines
    assert max(map(wcswidth, table_lines(text))) <= 26


@pytest.mark.parametrize("view", [view for view in View if view is not View.PLAYOUT])
def test_columns_give_way_before_names_are_cut(view):
    text = shown(stacks=", ".join(LONG[:2]), payouts="$52,000.50 31000", view=view)
    assert "…" not in text
    assert max(map(wcswidth, table_lines(text))) <= 26


def test_the_chip_chop_stays_beside_icm_and_the_room_chop_gives_way():
    asked = request(stacks="Christopher 50k, Bob 30k, Cy 20k", payouts="50000 30000 20000")
    reply = calculations.reply(Command.ICM, asked)
    text = to_discord(reply).text
    assert ["Christop…", "38,392.86", "50,000"] in rows(text)
    assert "the rest by chips (see all splits)." in text
    assert ["Christopher", "38,392.86", "50,000", "40,000"] in rows(to_terminal(reply))


def test_the_sentence_uses_the_figures_as_rounded():
    text = shown(round="5")
    assert ["Ann", "385", "500", "400"] in rows(text)
    assert "A chip chop gives Ann 115 more." in text


def test_gains_and_losses_are_one_view_away():
    assert ["Cy", "-88.57", "-8.57", "+44.76"] in rows(shown(view="chops"))


@pytest.mark.parametrize("view", ["summary", "splits", "chops"])
def test_a_premium_is_headed_as_it_was_asked_for(view):
    assert "2.5%" in " ".join(table_lines(shown(premium="2.5%", view=view)))


def test_the_arithmetic_keeps_worth_beside_chance():
    text = shown(payouts="50000.50 30000 20000", view="working")
    assert ["1st", "50.0000%", "25,000.25"] in rows(text)
    assert "chance of 50,000.50" in text


def test_a_right_to_left_name_is_isolated_and_takes_no_more_room():
    lines = table_lines(shown(stacks="דני 50k, Bob 30k, Cy 20k"))[1:5]
    assert lines[1] == "\u2068דני\u2069  383.93   500   400"
    assert len(set(map(wcswidth, lines))) == 1


@pytest.mark.parametrize("view", View)
def test_no_view_drops_a_term_in_silence(view):
    terms = {"keep": "50", "save": "40", "tip": "10", "round": "5", "premium": "20%"}
    text = shown(payouts="500 300", edge="Bob +20%", bounties="10 10 10", view=view, **terms)
    for words in ("Left to play for: 50", "Save: 40", "Tip: 10", "Rounded to 5", "ounties"):
        assert words in text
    left_out = text.partition("This view leaves out")[2]
    assert "20%" in " ".join(table_lines(text)) or "the premium" in left_out
    assert "Bob +20%" in text or "the edge" in left_out


def test_bubble_factors_say_which_terms_they_leave_out():
    assert "leave out your terms: save 40, keep 50." in shown(Command.BUBBLE, keep="50", save="40")
    assert "Left out" not in shown(Command.BUBBLE)


def test_warnings_about_a_chop_wait_for_the_view_of_all_splits():
    warning = "The chip chop pays P1 more than first prize"
    assert warning not in shown(stacks="80 10 10")
    assert warning in shown(stacks="80 10 10", view=View.SPLITS)
