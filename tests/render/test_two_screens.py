"""Every view of /icm on a phone, for nine long names and prizes of any size."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from wcwidth import wcswidth

from bot import calculations
from bot.calculations import playout
from bot.options import Command
from bot.render import phone
from bot.render.markup import to_discord, to_terminal
from bot.render.pictures.charts import DrawnTable
from bot.render.pictures.drawing import png
from icm_core.equity.icm import equities
from icm_core.reading.options import View
from icm_core.strategy.playout import PlayOut
from icm_core.table import Blinds
from tests.tables import request

NAMES = [
    "Christopher Walken",
    "Christina Aguilera",
    "Bartholomew the Bold",
    "Maximiliana",
    "xX_RiverRat_Xx",
    "Alexander Petrov",
    "Alexandra Petrova",
    "Wolfgang Amadeus Theophilus Chrysostomus",
    "Guinevere Smith",
]
CHIPS = [30, 22, 18, 15, 12, 10, 8, 6, 4]  # Of 125.
LADDER = [300, 200, 140, 100, 80, 60, 50, 40, 30]  # Of 1,000.
TERMS = {"keep": "10%", "tip": "3%", "edge": "#2 +20%", "bounties": "50 x9", "blind": "200k"}


@pytest.fixture(autouse=True)
def _quick_play_out(monkeypatch):
    def play_out(stacks, prizes, *_):
        worth, moved = equities(stacks, prizes), sum(prizes) / 150
        worth = (worth[0] + moved, worth[1] - moved, *worth[2:])
        return PlayOut(worth, (moved / 9,) * len(stacks), Blinds(1e5, 2e5), 400)

    monkeypatch.setattr(playout, "play_out", play_out)


def nine(scale, names=NAMES, *, played=False, **options):
    stacks = ", ".join(f"{name}: {chips}00k" for name, chips in zip(names, CHIPS, strict=True))
    payouts = " ".join(f"${prize * scale}" for prize in LADDER)
    asked = request(stacks=stacks, payouts=payouts, **options)
    if played:
        asked = replace(asked, played_out=playout.played_for(asked))
    return calculations.reply(Command.ICM, asked)


def text_tables(reply):
    return [table.strip("\n") for table in to_discord(reply).text.split("```")[1::2]]


def columns_on_show(reply):
    """Each column by its head, as read from the text beside a name, or else from the picture."""
    columns = dict(reply.chart.columns) if isinstance(reply.chart, DrawnTable) else {}
    for panel in "\n\n".join(text_tables(reply)).split("\n\n"):
        heads, *rows = [row.split() for row in panel.splitlines()] or [[]]
        if all(len(row) > len(heads) for row in rows):
            columns |= {
                head: [row[at] for row in rows] for at, head in enumerate(heads, -len(heads))
            }
    return columns


@pytest.mark.parametrize("options", [{}, TERMS, {"played": True}], ids=["plain", "terms", "played"])
@pytest.mark.parametrize("scale", [1, 10, 100, 10_000])
@pytest.mark.parametrize("view", View)
def test_no_view_runs_past_two_screens_or_loses_a_figure(view, scale, options):
    whole = nine(scale, view=view, **options)
    shown = phone.fitted(whole)

    assert phone.height(shown) <= 1280
    assert all(wcswidth(row) <= 26 for table in text_tables(shown) for row in table.splitlines())
    assert not to_discord(shown).files
    drawn = shown.chart.columns.values() if isinstance(shown.chart, DrawnTable) else ()
    on_show = {*to_discord(shown).text.split(), *(cell for cells in drawn for cell in cells)}
    figures = {word for table in text_tables(whole) for word in table.split() if word[-1].isdigit()}
    assert figures <= on_show


@pytest.mark.parametrize("has_pictures", [True, False])
@pytest.mark.parametrize("scale", [1, 10, 100, 1000, 1_000_000])
@pytest.mark.parametrize("view", [View.SUMMARY, View.SPLITS])
def test_the_chip_chop_is_a_column_beside_the_names(view, scale, has_pictures):
    whole = nine(scale, view=view)
    shown = phone.fitted(whole) if has_pictures else whole

    chop = [f"{chips * 8 * scale:,}" for chips in CHIPS]
    assert columns_on_show(shown)["Chip"] == chop
    assert " / ".join(chop[:2]) not in to_discord(shown).text
    assert chop[0] in to_terminal(whole).split()


@pytest.mark.parametrize("scale", [1, 100, 1000])
def test_the_summary_leads_with_icm_in_text(scale):
    assert text_tables(phone.fitted(nine(scale)))[0].split()[0] == "ICM"


def test_a_summary_that_fits_as_text_is_not_drawn():
    shown = phone.fitted(nine(10))
    assert not shown.chart
    assert [table.split("\n")[0].split() for table in text_tables(shown)] == [
        ["ICM", "Chip"],
        ["Earned", "Generous"],
    ]


@pytest.mark.parametrize("names", [NAMES, ["美玲", '"𝓐𝓷𝓷 🂡"', '"$x^{$"', "דני", *NAMES[4:]]])
@pytest.mark.filterwarnings("error::UserWarning")
def test_a_drawn_table_has_the_shape_that_was_allowed_for_and_says_its_figures(names):
    table = phone.fitted(nine(1000, names, view=View.SPLITS)).chart

    width, height = Image.open(BytesIO(png(table))).size
    assert height / width == pytest.approx(table.aspect, rel=0.01)
    assert table.alt_text.startswith("Table of ICM; Chip; Room; Even; Earned; Generous.")
    assert "Guinevere Smith: 62,872.12; 32,000; 53,360;" in table.alt_text
