from dataclasses import replace
from decimal import Decimal

import pytest

from bot import calculations
from bot.calculations import playout
from bot.options import Command
from bot.render.markup import to_discord
from icm_core.reading.offers import read_offer
from icm_core.strategy.playout import PlayOut
from icm_core.table import Blinds
from tests.tables import HOST, NOW, amounts, request


@pytest.fixture(scope="module")
def played():
    asked = request(view="playout", blind="10k")
    return replace(asked, played_out=playout.played_for(asked))


def test_the_json_has_amounts_that_sum_with_their_margins_and_the_blind(played):
    figures = calculations.read(Command.ICM, played).json()["playout"]
    assert sum(map(Decimal, figures["amounts"])) == 1000
    assert [0 < Decimal(margin) <= 2 for margin in figures["margins"]] == [True] * 3
    assert figures["blind"] == 10_000


@pytest.mark.parametrize(
    ("change", "holds"),
    [
        ({"stacks": "Ann 20k, Bob 30k, Cy 50k"}, False),
        ({"payouts": "600 300 100"}, False),
        ({"keep": "50"}, False),
        ({"blind": "5k"}, False),
        ({"button": "Bob"}, False),
        ({"round": "5"}, True),
    ],
)
def test_it_is_offered_as_earned_only_for_its_own_table(played, change, holds):
    deal = read_offer(played.changed(split="premium", **change), HOST, NOW)
    assert deal.offer.figures.is_played_out is holds


def test_it_follows_prizes_that_keep_their_proportions(played):
    shown = calculations.read(Command.ICM, played).json()["playout"]["amounts"]
    deal = read_offer(played.changed(split="premium", payouts="5000 3000 2000"), HOST, NOW)
    assert amounts(deal) == pytest.approx([10 * float(amount) for amount in shown], abs=0.1)


@pytest.mark.parametrize(
    ("stacks", "payouts", "worth", "share"),
    [
        ("5k 3k 2k", "500 300 200", (380, 330, 290), 0),
        ("5k 3k 2k", "1000", (510, 295, 195), 0),
        ("5k 5k 5k", "500 300 200", (340, 330, 330), 0),
        # ICM is 356.67 each, against 400 by chips.
        ("4k 4k 2k", "500 300 200", (363, 359, 278), 0.1),
    ],
)
def test_whatever_it_finds_is_earned(monkeypatch, stacks, payouts, worth, share):
    result = PlayOut(tuple(100.0 * w for w in worth), (20.0,) * 3, Blinds(100, 200), 400)
    monkeypatch.setattr(playout, "play_out", lambda *_: result)
    answer = calculations.read(Command.ICM, request(stacks=stacks, payouts=payouts, view="playout"))
    earned = answer.json()["premiums"][0]
    assert (earned["name"], earned["gap_share"]) == ("Earned", pytest.approx(share))
    assert earned["amounts"] == answer.json()["playout"]["amounts"] == [f"{w}.00" for w in worth]
    assert str(worth[0]) in to_discord(answer.reply()).text
