from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from bot import calculations
from bot.options import Command
from bot.render.deal import card
from bot.render.files.exports import attachable
from bot.render.grids import shorten
from bot.render.markup import to_discord
from bot.render.pictures.charts import Bars, HeatMap
from bot.render.pictures.drawing import png
from bot.render.reply import Bold, Reply, say, small
from icm_core.money import Currency
from icm_core.reading.options import View
from tests.tables import offered, request

NINE = {
    "stacks": "Christopher 1.24m, Christophe 860k, 美玲美玲美玲 455k, 245k x3, 90k, 40k, 12k",
    "payouts": "$12,000.50 7200 4800 3000 2000 1500",
}


def table_lines(reply):
    return [
        line for table in to_discord(reply).text.split("```")[1::2] for line in table.splitlines()
    ]


@pytest.mark.parametrize("view", View)
def test_every_view_fits_a_phone(view):
    reply = calculations.reply(Command.ICM, request(**NINE, view=view, blind="20k"))
    assert max(map(wcswidth, table_lines(reply))) <= 26


def test_bubble_factors_and_cards_fit_a_phone():
    replies = [
        calculations.reply(Command.BUBBLE, request(**NINE)),
        calculations.reply(Command.BUBBLE, request(**NINE, caller="2", shover="1")),
        card.render("CODE", offered(**NINE, bounties="50 x9")),
    ]
    assert max(wcswidth(line) for reply in replies for line in table_lines(reply)) <= 26


@given(st.lists(st.text("ab1 ", min_size=1, max_size=12).map(str.strip), unique=True, max_size=25))
def test_shortened_names_stay_distinct(names):
    short = shorten(names, 5)
    assert len(set(short)) == len(names)
    assert all(len(name) <= 5 for name in short)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("**a**", r"\*\*a\*\*"),
        ("`a`", r"\`a\`"),
        (":smile:", ":\u200bsmile:"),
        ("21:30:05", "21:30:05"),
        ("דני כהן 50", "\u2068דני כהן\u2069 50"),
        ("# a", r"\# a"),
        ("@here", "@\u200bhere"),
        ("<@&5>", "\\<@\u200b&5\\>"),
        ("[a](https://b.c)", "\\[a\\](https:\u200b//b.c)"),
    ],
)
def test_users_text_stays_text(name, written):
    assert to_discord(say(name)).text == written
    assert to_discord(say(Bold("x"), name)).text == "**x**" + written.replace(r"\#", "#")


@pytest.mark.parametrize(
    "chart",
    [
        Bars("Title", ["1 $x^{$", "2 美玲 🂡"], {"ICM": [500, -100]}, Currency("$")),
        HeatMap("Title", ["1 A", "2 B"], [[None, 1.2], [5000.0, None]], "Summary."),
        HeatMap("Title", ["1 A", "2 B"], [[None, None], [None, None]], "Summary."),
    ],
)
@pytest.mark.filterwarnings("error::UserWarning")
def test_charts_draw_any_name(chart):
    assert png(chart).startswith(b"\x89PNG")
    assert "Title" in chart.alt_text


def test_a_file_too_big_for_discord_is_zipped():
    big = b"1,Ann,5000\n" * 10**6
    files = attachable({"small.csv": b"1", "big.csv": big})
    assert files["small.csv"] == b"1"
    assert len(files["big.csv.zip"]) < 10 * 2**20 < len(big)
    assert ZipFile(BytesIO(files["big.csv.zip"])).read("big.csv") == big


def test_a_card_that_is_cut_keeps_its_code_whatever_notes_it_has():
    stacks = ", ".join(f"{'Long name ' * 6}{seat}: {1000 + seat}" for seat in range(25))
    message = to_discord(card.render("CODE", offered(stacks=stacks, payouts="1st-30th 100")))
    assert "whole.txt" in message.files
    assert "Deal `CODE`" in message.text


def test_a_bust_on_the_bubble_takes_no_prize_with_it():
    deal = offered(stacks="Ann 5k, Bob 3k, Cy 0", payouts="500 300")
    assert "Out, with no vote: Cy." in to_discord(card.render("CODE", deal)).text.splitlines()


def test_equity_by_place_adds_up_to_the_pool():
    asked = request(stacks="62k 41.5k 28k 18.5k", payouts="300 180 120", view="places")
    *_, grid, _ = calculations.reply(Command.ICM, asked).blocks
    assert sum(int(cell.replace(".", "")) for cell in grid.columns["ICM"]) == 600_00


def test_an_embed_sets_long_notes_apart_with_a_gap():
    note = "note " * 400
    message = to_discord(Reply([*say("Verdict").blocks, small(note), small("Foot")]))
    assert (message.needs_embed, message.text) == (True, f"Verdict\n\n{note}\nFoot")
