"""The points race, and users' names in every chart."""

from datetime import date
from io import BytesIO
from itertools import pairwise

import pytest
from matplotlib.image import imread
from matplotlib.text import Annotation

from bot.render.league import season as page
from bot.render.pictures import drawing
from bot.render.pictures.charts import Bars, DrawnTable, HandGrid, HeatMap, Race
from bot.render.pictures.lettering import labels
from icm_core.league.players import Directory
from icm_core.league.seasons import Finish, Season, tally
from icm_core.money import Currency

ODD = ["1 $x^{$", "2 美玲 🎲", "3 𝓐𝓷𝓷 𝗕𝗼𝗯", "4 राहुल"]


def race_of(nights, **rules):
    """Each night is its players in order, who score 1, and 1 for each player outlasted."""
    finishes = [
        Finish(str(night), name, name, place, True, len(order), "", 0, 0, None)
        for night, order in enumerate(nights)
        for place, name in enumerate(order, 1)
    ]
    season = Season("Spring", date(2026, 1, 1), date(2026, 6, 1), **rules)
    totals = tally(season, finishes, str)
    return page.render(season, totals, Directory(), "", hides=False, shared=False).chart


def test_the_race_follows_each_total_night_by_night():
    nights = [["Ann", "Bob", "Cy"], ["Bob", "Cy"], ["Bob", "Cy", "Ann"]]
    every, best = race_of(nights), race_of(nights, best=1)
    assert every.leaders == [[2, 4, 7], [3, 3, 4], [1, 2, 4]]
    assert best.leaders == [[2, 2, 3], [3, 3, 3], [1, 1, 2]]
    assert "1 Bob: 7. 2 Ann: 4. 3 Cy: 4." in every.alt_text


@pytest.mark.parametrize(("players", "nights"), [(2, 1), (2, 500), (200, 1), (200, 20)])
def test_labels_stay_apart_and_inside_the_picture(players, nights):
    figure = drawing._figure(race_of([[f"Player {n}" for n in range(players)]] * nights))
    figure.draw_without_rendering()

    texts = [each for each in figure.findobj(Annotation) if each.get_text()]
    boxes = [super(Annotation, each).get_window_extent() for each in texts]
    assert len(boxes) == min(players, 8)
    assert all(lower.y1 <= upper.y0 for lower, upper in pairwise(boxes))
    assert all(figure.bbox.contains(box.x1, box.y1) for box in boxes)


@pytest.mark.parametrize(
    "chart",
    [
        Bars("春 𝗦𝗽𝗿𝗶𝗻𝗴", ODD, {name: [5, 4, 3, 2] for name in ODD}, Currency("円")),
        HeatMap("春", ODD, [[1.0] * 4] * 4, ""),
        HandGrid("美玲 𝗕𝗼𝗯 $x^{$", ("AA",), frozenset(), frozenset(), "", ""),
        DrawnTable(ODD, {"美玲 𝗕": ["1円"] * 4}, [["美玲 𝗕"]], 52),
        Race("春 $x^{$", ODD, ["0"] * 4, [[0]] * 4, []),
    ],
)
@pytest.mark.filterwarnings("error::UserWarning")  # Which is how a missing letter shows.
def test_no_text_is_drawn_as_boxes_or_read_as_mathematics(chart):
    assert drawing.png(chart).startswith(b"\x89PNG")


def test_long_names_are_not_cut_alike():
    names = ["Alexander Petrov", "Alexander Petrova", "Alexander Ivanov", "Alexander Sidorov"]
    cut = labels([f"{row} {name}" for row, name in enumerate(names, 1)])
    assert len({label.partition(" ")[2] for label in cut}) == 4
    assert max(map(len, cut)) <= 14


def test_a_title_of_wide_letters_stays_inside_the_picture():
    chart = Race(f"Points race · {'W' * 30}", ["1 Ann"], ["1"], [[1]], [])
    pixels = imread(BytesIO(drawing.png(chart)))
    assert pixels[:, [0, 1, 2, -3, -2, -1]].min() == 1  # The edges are white.
