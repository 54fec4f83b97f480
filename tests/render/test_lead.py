"""The sentence on what a lead earns."""

import re
from decimal import Decimal

import pytest

from bot import calculations
from bot.options import Command
from bot.render.markup import to_discord, to_terminal
from icm_core.equity import earned
from icm_core.equity.icm import equities
from icm_core.reading.options import View
from tests.tables import request

BUBBLE = {"stacks": "Ann 120k, Bob 60k, Cy 40k, Dee 20k", "payouts": "$1,000 600 400"}


def reply(**options):
    return calculations.reply(Command.ICM, request(**options))


def shown(**options):
    return to_discord(reply(**options)).text


def figures(text, name):
    rows = (row.split() for table in text.split("```")[1::2] for row in table.splitlines())
    return [Decimal(cell.replace(",", "")) for row in rows if row[:1] == [name] for cell in row[1:]]


@pytest.mark.parametrize("rounding", [{}, {"round": "5"}])
def test_the_sentence_gives_the_difference_between_the_tables(rounding):
    text = shown(**BUBBLE, **rounding)
    icm, chip, won, generous = figures(text, "Ann")

    about = int(re.search(r"\*\*Ann's lead earns about \$(\d+) of that\*\*", text)[1])
    assert abs(about - (won - icm)) <= Decimal("0.5")
    assert icm < won < generous < chip


def test_the_lead_earns_what_whole_play_outs_find():
    about = re.search(r"lead earns about \$(\d+)", shown(**BUBBLE, blind="4000"))[1]
    assert int(about) == pytest.approx(47.3, abs=0.0025 * 2000)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (BUBBLE, "of that**, by pressure on the bubble."),
        (BUBBLE | {"save": "100"}, "by pressure at the pay jumps."),
        ({"stacks": "Ann 70k, Bob 20k, Cy 10k"}, "by pressure at the pay jumps."),
        ({"stacks": "Ann 70k, Bob 20k, Cy 10k, Dee 0"}, "by pressure at the pay jumps."),
        ({"stacks": "Ann 40k, 10k x5"}, "as the bubble nears."),
        ({"stacks": "Ann 60k, 20k x3", "payouts": "2 seats of 500"}, "in the fight for a seat."),
        ({"stacks": "Ann 70k, Bob 30k", "payouts": "600 400"}, "nothing over ICM**, as heads-up"),
        ({"stacks": "Ann 70k, Bob 30k, Cy 0"}, "nothing over ICM**, as heads-up"),
        ({"payouts": "100 100 100"}, "nothing over ICM**, as every place pays the same."),
        ({"stacks": "Ann 40k, Bob 40k, 10k x2"}, "**The shared lead earns Ann and Bob about"),
        ({"stacks": "Ann 40k, 10k x9"}, "**Past 9 players, there is no figure"),
        ({"round": "100"}, "nothing over ICM**, after rounding."),
        ({"premium": "25%"}, "**A premium of 25% of that** gives Ann 29.01 more."),
    ],
)
def test_the_reason_is_true_of_the_table(options, said):
    assert said in shown(**options)


@pytest.mark.parametrize(
    ("moved", "payouts", "said"),
    [
        (-300, "500 300 200", "earns about 3 less than ICM**, so it is no case for a premium."),
        (0, "500 300 200", "earns nothing over ICM** here."),
        (0, "1000", "earns nothing over ICM**, as only first place is left to play for."),
        (300, "1000", "earns about 3 over ICM**, once the blinds are counted."),
    ],
)
def test_a_lead_with_no_pressure_claims_none(monkeypatch, moved, payouts, said):
    def model(stacks, prizes):
        first, second, third = equities(stacks, prizes)
        return [first + moved, second - moved, third]

    monkeypatch.setattr(earned, "model", lambda blinds: model)
    assert said in shown(payouts=payouts)


@pytest.mark.parametrize("stacks", ["10k x4", "10k x3, 0"])
def test_equal_stacks_get_no_premium(stacks):
    text = shown(stacks=stacks)
    assert "nobody has a claim to more" in text
    assert not re.search("lead|Earned|Generous", text)


def test_heads_up_only_generous_is_shown_and_offered():
    answer = reply(stacks="Ann 70k, Bob 30k", payouts="600 400")
    assert figures(to_discord(answer).text, "Ann") == [540, 700, 540, 546]
    assert "Earned" not in to_discord(answer).text
    assert list(answer.menu.offers.values())[-2:] == ["Even chop", "Generous"]


def test_the_views_the_chart_and_the_menu_agree():
    summary = reply(**BUBBLE)
    icm, _, *premiums = figures(to_discord(summary).text, "Bob")

    assert figures(shown(**BUBBLE, view="splits"), "Bob")[-2:] == premiums
    assert figures(shown(**BUBBLE, view="chops"), "Bob")[-2:] == [each - icm for each in premiums]
    bars = [summary.chart.series[name][1] for name in ("Earned", "Generous")]
    assert bars == [100 * each for each in premiums]
    assert list(summary.menu.offers.values())[-2:] == ["Earned", "Generous"]


def test_a_capped_chop_is_on_show_under_the_name_that_offers_it():
    answer = reply(stacks="Ann 70k, Bob 20k, Cy 10k", view="splits")
    assert "Capped chip chop" in answer.menu.offers.values()
    assert "Chip cap" in to_discord(answer).text
    assert {700, 500} <= set(figures(to_discord(answer).text, "Ann"))


@pytest.mark.parametrize("options", [{}, {"premium": "25%"}])
@pytest.mark.parametrize("view", [View.SUMMARY, View.COMPARE, View.WORKING])
def test_the_terminal_says_you_for_me(view, options):
    text = to_terminal(reply(stacks="me 50k, Bob 30k, Cy 20k", view=view, **options))
    assert not re.search(r"\bme('s| [a-z])", text)
    assert re.search(r"\b[Yy]our?\b", text)
