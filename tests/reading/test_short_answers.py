"""Dates, finishing orders and house rules."""

from datetime import date
from zoneinfo import ZoneInfo

import pytest

from icm_core import InputError
from icm_core.errors import DoubtError
from icm_core.league.house import House
from icm_core.reading.fields.house import with_rules, with_structure
from icm_core.reading.fields.result import read_order
from icm_core.reading.text.dates import read_day, read_period
from tests.tables import offered

TODAY = date(2026, 3, 20)


@pytest.mark.parametrize(
    ("text", "first", "after"),
    [
        *(
            (day, "2026-03-14", "2026-03-15")
            for day in (
                "2026-03-14",
                "2026/3/14",
                "14.03.2026",
                "3/14/2026",
                "14th March",
                "MAR 14, 2026",
            )
        ),
        ("yesterday", "2026-03-19", "2026-03-20"),
        ("last friday", "2026-03-13", "2026-03-14"),  # Today is a Friday.
        ("Friday", "2026-03-20", "2026-03-21"),
        ("last sat", "2026-03-14", "2026-03-15"),
        ("last week", "2026-03-09", "2026-03-16"),
        ("this month", "2026-03-01", "2026-04-01"),
        ("last month", "2026-02-01", "2026-03-01"),
        ("last year", "2025-01-01", "2026-01-01"),
        ("Oct to Dec 2025", "2025-10-01", "2026-01-01"),
        ("March to June 2027", "2027-03-01", "2027-07-01"),
        ("Oct to Feb 2025", "2024-10-01", "2025-03-01"),
        ("Oct 2024 to Feb", "2024-10-01", "2025-03-01"),
        ("Jan to June", "2026-01-01", "2026-07-01"),
        ("Feb to yesterday", "2026-02-01", "2026-03-20"),
        ("18/12", "2025-12-18", "2025-12-19"),
        ("the 18th", "2026-03-18", "2026-03-19"),
        ("21st", "2026-02-21", "2026-02-22"),
        ("Fri 13th", "2026-03-13", "2026-03-14"),
        ("Thu 1 Jan 2026", "2026-01-01", "2026-01-02"),
        ("2nd of March", "2026-03-02", "2026-03-03"),
        ("2 days ago", "2026-03-18", "2026-03-19"),
        ("1st to 15th Feb", "2026-02-01", "2026-02-16"),
        ("jan-feb", "2026-01-01", "2026-03-01"),
        ("from march 1 until the end of may", "2026-03-01", "2026-06-01"),
        ("Feb to end of this month", "2026-02-01", "2026-04-01"),
        ("december", "2025-12-01", "2026-01-01"),
        ("2025", "2025-01-01", "2026-01-01"),
        ("2026-01 to 2026-02-10", "2026-01-01", "2026-02-11"),
    ],
)
def test_dates(text, first, after):
    assert [str(moment.date()) for moment in read_period(text, TODAY)] == [first, after]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2026", "either way round"),
        ("12/11", "either way round"),
        ("18/12/25", "year in full"),
        ("Fri 18th", "is a Wednesday"),
        ("2026-02-30", "not a date"),
        ("next friday", "not a date"),
        ("last march", "not a date"),
        ("2026 to 2025", "ends before"),
    ],
)
def test_doubtful_dates(text, cause):
    with pytest.raises(InputError, match=cause):
        read_period(text, TODAY)


def test_a_month_is_not_one_day():
    with pytest.raises(InputError, match="one day"):
        read_day("this month", TODAY)


def test_the_day_that_the_clocks_go_forward_has_23_hours():
    first, after = read_period("8 March", TODAY, ZoneInfo("America/New_York"))
    assert after.timestamp() - first.timestamp() == 23 * 3600


@pytest.mark.parametrize("zone", ["EST", "Etc/GMT+5", "+2", "Atlantis", "York"])
def test_a_time_zone_is_a_place(zone):
    with pytest.raises(InputError, match="big city"):
        with_rules(House(), {"time_zone": zone})


@pytest.mark.parametrize(
    "text",
    [
        "Cy, Ann, Bob",
        "cy ann bob",
        "1. Cy\n2. Ann\n3. Bob",
        "me, A, B",
        "3 1 2",
        "1st Cy 2nd Ann 3rd Bob",
        "3rd Bob, 2nd Ann, 1st Cy",
        "Ann 2nd Cy 1st Bob 3rd",
        "Cy > Ann > Bob",
        "Cy, Ann and Bob.",
        "1 Cy 2 Ann 3 Bob",
        "Cy, Ann",
        "Cy won, then Ann, then Bob",
        "Winner: Cy, Ann second, Bob last",
        "I beat Ann",
        "Ann lost to Cy",
        "Bob was out first, then Ann",
        "🥇 Cy 🥈 Ann 🥉 Bob",
    ],
)
def test_finishing_orders(text):
    assert read_order(text, offered().table(), 2) == (2, 0, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "or all 3"),
        ("Cy, Ann, cy", "twice"),
        ("2nd Bob", "from 1st down"),
        ("Cy, 3rd Ann, Bob", "or give none"),
    ],
)
def test_a_partial_order_is_not_completed_by_guessing(text, cause):
    with pytest.raises(InputError, match=cause):
        read_order(text, offered().table(), 2)


@pytest.mark.parametrize(
    "text",
    [
        *("Ann got beat, Bob took it", "Ann was beat", "Ann, Bob took it"),
        *("Ann ❌ Bob ✅", "~~Ann~~ Bob", "Ann. Winner: Bob"),
    ],
)
def test_ann_is_never_taken_for_the_winner_just_by_coming_first(text):
    with pytest.raises(InputError):
        read_order(text, offered().table(), None)


def test_a_typed_winner_is_not_put_after_the_picks():
    table = offered(stacks="A 6k, B 5k, C 4k, D 3k, E 2k, F 1k").table()
    with pytest.raises(InputError, match="disagree"):
        read_order("E won", table, None, picks=[0, 1, 2, 3])


@pytest.mark.parametrize(
    "text",
    ["Bob", "Winner: Bob", "bob won!", "1st place Bob", "Bob took it down", "the winner is Bob"],
)
def test_the_winner_alone(text):
    assert read_order(text, offered().table(), None) == (1,)


@pytest.mark.parametrize(
    ("text", "readings"),
    [("Ann, Bob won", [(1,)]), ("Cy, Ann, Bob wins", [(1,), (1, 0, 2), (1, 2, 0)])],
)
def test_a_winner_named_last_is_asked_about(text, readings):
    table = offered().table()
    with pytest.raises(DoubtError, match="Bob won") as caught:
        read_order(text, table, None)
    assert [read_order(c.applied_to(text), table, None) for c in caught.value.choices] == readings


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("Hans Strauß", typed) for typed in ("Hans Strauß", "HANS STRAUSS")),
        ("Hans Strauss", "Hans Strauß"),
        *(("Ali İnan", typed) for typed in ("ali İnan", "ali inan")),
        ("José Núñez", "jose nunez"),
    ],
)
def test_an_order_takes_a_name_in_any_case_and_without_its_accents(name, typed):
    table = offered(stacks=f"Bob 5k, {name} 3k, Cy 2k").table()
    assert read_order(f"{typed}, Cy, Bob", table, None) == (1, 2, 0)


def test_a_player_who_was_out_may_be_listed_last_only():
    table = offered(stacks="Ann 5k, Bob 3k").table()
    assert read_order("Bob, Ann, Cy", table, None, out=["Cy"]) == (1, 0)
    with pytest.raises(InputError, match="already out"):
        read_order("Cy, Bob, Ann", table, None, out=["Cy"])


def test_typed_names_carry_on_from_the_picks():
    table = offered(stacks="A 5k, B 4k, C 3k, D 2k, E 1k").table()
    assert read_order("A, B", table, None, picks=[4, 3, None]) == (4, 3, 0, 1, 2)
    with pytest.raises(InputError, match="leaving none out"):
        read_order("", table, None, picks=[None, 3])
    with pytest.raises(InputError, match="disagree"):
        read_order("A", offered(stacks="A 5k, B 4k, C 3k").table(), None, picks=[1, None])


@pytest.mark.parametrize(
    ("mark", "code"), [("€", "EUR"), ("sek", "SEK"), ("huf", "HUF"), ("$", "$")]
)
def test_a_house_currency(mark, code):
    assert with_rules(House(), {"currency": mark}).currency == code


def test_the_first_structure_is_the_default_until_it_is_removed():
    house = with_structure(House(), "Friday", "60% 40%", default=None)
    house = with_structure(house, "Turbo", "100%", default=None)
    assert house.default_structure == "Friday"

    house = with_structure(house, "FRIDAY", "none", default=None)
    assert (house.structures, house.default_structure) == ({"Turbo": "100%"}, "")


def test_either_apostrophe_names_a_payout_structure():
    house = with_structure(House(), "Ann’s game", "60% 40%", default=None)
    house = with_structure(house, "ann's game", "70% 30%", default=None)
    assert house.structures == {"Ann’s game": "70% 30%"}


def test_structures_that_differ_only_by_their_apostrophe_can_each_be_named():
    house = House(structures={"Ann’s": "60% 40%", "Ann's": "70% 30%"})
    assert [house.structure_named(name) for name in ("ann’s", "ann's")] == ["Ann’s", "Ann's"]
