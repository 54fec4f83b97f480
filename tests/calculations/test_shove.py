import json
import random

import pytest

from bot import calculations
from bot.options import Command
from bot.render.markup import to_terminal
from bot.render.pictures.drawing import png
from icm_core.errors import InputError
from icm_core.reading.options import Options
from icm_core.reading.request import Request
from icm_core.strategy.hands import HANDS
from icm_core.strategy.ranges import notation
from tests.test_cli import run

BUBBLE = {"stacks": "Ann 20k, Bob 10k, Cy 10k, Dee 10k", "payouts": "$650 $350", "blind": "1000"}


def reply(**options):
    return calculations.reply(Command.SHOVE, Request(Options(**BUBBLE | options)))


def text(**options):
    return to_terminal(reply(**options))


def hands_in(written):
    ranks = "23456789TJQKA"
    for part in written.split(", "):
        top, _, bottom = part.rstrip("+").partition("-")
        is_pair = top[0] == top[1]
        ceiling = 12 if is_pair else ranks.index(top[0]) - 1
        high = ceiling if part.endswith("+") else ranks.index(top[1])
        for rank in ranks[ranks.index((bottom or top)[1]) : high + 1]:
            yield rank * 2 if is_pair else top[0] + rank + top[2]


def test_notation_reads_back_as_the_same_hands():
    dice = random.Random(12)
    for size in range(1, 169):
        hands = dice.sample(HANDS, size)
        assert sorted(hands_in(notation(hands))) == sorted(hands)


def test_notation_is_as_short_as_players_write_it():
    assert notation(set(hands_in("22+, A2s+, KTo+"))) == "22+, A2s+, KTo+"
    assert (notation(HANDS), notation([])) == ("any two cards", "no hands")


def test_the_json_has_the_published_heads_up_ranges():
    flags = ["--stacks", "Ann 10bb, Bob 10bb", "--payouts", "650 350", "--button", "Bob"]
    answer = json.loads(run("shove", *flags, "--hand", "AA", "--json").stdout)
    shove, call = answer["spots"]
    assert answer["order"] == [1, 0]
    blinds = [answer[key] for key in ("small_blind", "big_blind", "ante", "big_blind_ante")]
    assert blinds == [0.5, 1, 0, 0]
    assert (answer["prizes"], answer["players"][0]["icm"]) == (["650.00", "350.00"], "500.00")
    assert (shove["player"], shove["all_in"], call["player"], call["all_in"]) == (1, [], 0, [1])
    assert shove["chip_ev"]["share"] == pytest.approx(0.583, abs=0.01)
    assert call["icm"]["share"] == pytest.approx(0.374, abs=0.01)
    assert (call["icm"]["hands"]["AKs"], call["icm"]["hands"]["72o"]) == (1, 0)
    assert answer["hand"].items() >= {"name": "AA", "player": 1, "frequency": 1}.items()


def test_the_verdict_is_in_money():
    # Ann is all-in by posting, and aces win 85.2% against any two cards. Bob calls 200 more
    # for a pot of 1,400, each chip is worth 10 cents, and so he gains 99.3.
    table = {"stacks": "Bob 9300, Ann 700", "payouts": "$1000", "blind": "1000"}
    assert "AA: shove. That is worth $99.2" in text(**table, hand="AA")


def test_the_bubble_tightens_a_call():
    shown = text(player="Dee", against="Ann", hand="A8o")
    assert "Dee (BB) · call or fold\nAnn is all-in.\nA8o: fold." in shown
    assert "For chips alone, it is a call." in shown
    assert "Under ICM, Dee calls tighter" in shown


@pytest.mark.parametrize(
    ("options", "heading"),
    [
        ({"stacks": "Ann 9k, Bob 9k", "against": "Ann"}, "Bob (BB) · call"),
        ({"button": "Bob", "against": "Cy"}, "Dee (BB) · call"),
    ],
)
def test_the_only_player_who_can_call_needs_no_naming(options, heading):
    assert heading in text(**options)


def test_only_deep_stacks_get_the_caveat():
    assert "At 100 big blinds" in text(blind="100")
    assert "Warning" not in text()


def test_bounties_are_noted():
    assert "$80 of bounties by chips, as plain knockouts" in text(
        bounties="20 each", knockout="plain"
    )


def test_a_player_who_is_all_in_by_posting_has_no_decision():
    assert "Cy has no decision" in text(stacks="Ann 9k, Bob 9k, Cy 400", player="Cy")
    assert "Nobody has a decision" in text(stacks="Ann 400, Bob 9k")


def test_the_chart_says_its_ranges_in_words():
    shown = reply(hand="AKs")
    assert notation(shown.chart.icm) in shown.chart.alt_text
    assert notation(shown.chart.chip_ev) in to_terminal(shown)
    assert png(shown.chart).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"stacks": "10k x10"}, "up to 9 players, and this has 10"),
        ({"blind": ""}, "blinds are needed"),
        ({"player": "Ann", "against": "Dee"}, "act as listed: Ann, Bob, Cy, Dee. Who has the b"),
        ({"player": "Cy", "against": "Dee", "button": "Bob"}, "Bob on the button, the order is"),
        ({"against": "Ann"}, "Who has to call. It could be any of Bob, Cy and Dee"),
        ({"against": "Ann", "stacks": "Ann 9k, 9k x8"}, "Who has to call"),
        ({"player": "Ann", "against": "Ann"}, "Ann is all-in already"),
        ({"against": "Ann, Bob, Cy"}, "one or two players"),
        ({"against": "Cy", "stacks": "Ann 9k, Bob 9k, Cy 0"}, "who have chips"),
        ({"against": "Ann and Bob", "stacks": "Ann 9k, Bob 9k"}, "nobody to call"),
        ({"against": "Ann and Zed"}, "no such player"),
    ],
)
def test_refusals(options, fault):
    with pytest.raises(InputError, match=fault):
        reply(**options)
