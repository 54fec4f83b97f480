from datetime import UTC, date, datetime

import pytest

from icm_core.errors import InputError
from icm_core.league.house import House
from icm_core.league.nights import Costs, Finisher, Night, Record
from icm_core.league.points import plain
from icm_core.league.seasons import Finish, Season, score
from icm_core.money import Currency
from icm_core.reading.fields.points import read_scheme
from icm_core.reading.nights import read_night
from icm_core.reading.nights.writing import written

BY_SIZE = "12: 31, 23, 18, 15, 13, 11, 9, 7, 5; 4: 18, 15, 10, 7; +1 per knockout"
PUB = (
    "125 100 75 50 40 30 20 10, + entries if place <= 8 else max(entries, 10) if place <= 16 else 0"
)


def points(text, entries=12):
    """The buy-in is 20, and second rebought. The top three won money, and made knockouts."""
    tops = {1: (13000, 2000, 2000, 3), 2: (7800, 4000, 2000, 2), 3: (5200, 2000, 2000, 1)}
    night = [
        Finish("n", "k", "", place, True, entries, "$", 2, *tops.get(place, (0, 2000, 2000, 0)))
        for place in range(1, entries + 1)
    ]
    scored, faults = score(read_scheme(text), night)
    return faults.get("n") or list(map(plain, scored))


@pytest.mark.parametrize(
    ("text", "top_three_and_last"),
    [
        ("11 7 5 4 3, +1 for playing, +1 per knockout", [15, 10, 7, 1]),
        ("11,7,5,4,3 +1 for playing +1 a KO", [15, 10, 7, 1]),
        (BY_SIZE, [34, 25, 19, 0]),
        ("8.5 - place / 2", [8, 7.5, 7, 2.5]),
        ("max(17 - 2 * place, 11 - place) + max(entries - 10, 0)", [17, 15, 13, 1]),
        (PUB, [137, 112, 87, 12]),
        ("sqrt(entries * buyin^2 / spent) / (place + 1)", [7.75, 3.65, 3.87, 1.19]),
        ("√(Entries × buy-in² ÷ spent) ÷ (place + 1)", [7.75, 3.65, 3.87, 1.19]),
        ("50 * won", [6500, 3900, 2600, 0]),
        ("outlasted", [12, 11, 10, 1]),
        ("Top-five", [10, 7, 5, 1]),
        ("square root", [35, 24, 20, 10]),
        ("top five, +0.5 per knockout", [11.5, 8, 5.5, 1]),
        ("round(place / 2) + floor(log10(entries))", [2, 2, 3, 7]),
    ],
)
def test_real_leagues_schemes_give_their_figures(text, top_three_and_last):
    scored = points(text)
    assert [*scored[:3], scored[-1]] == top_three_and_last


def test_other_field_sizes():
    assert points(BY_SIZE, 4) == [21, 17, 11, 7]
    assert points(BY_SIZE, 7) == "no table is for 7 entries"
    assert points("2-3: 5; 4+: 9 4", 4) == [9, 4, 0, 0]
    assert points(PUB, 9)[-2:] == [19, 10]
    assert points(PUB, 17)[-2:] == [17, 0]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("10 * sqrt(tables / place)", "tables"),
        ("place² × log(entries)", "log"),
        ("place + sqrt", "sqrt"),
        ("place + sqrt(1, 2)", "sqrt(1, 2)"),
        ("place + round(won, digits=2)", "digits=2"),
        ("2place", "2place"),
        ("place * / 2", "/"),
        ("2 * (place + 1", "("),
        ("place.real + 1", "place.real"),
        ("place << 99", "place << 99"),
        ("place * 'a'", "'"),
        ("10-7", "10-7"),
        ("2 points each", "points"),
        ("11 7 five", "five"),
        ("1,000 500", "1,000"),
        ("11 7, +1 per rebuy", "rebuy"),
        ("4-8: 5 3; 8+: 9 5", "8+:"),
        ("4: 5 3; 8:", "8:"),
        ("place" + " + 1" * 60, "place" + " + 1" * 60),
    ],
)
def test_a_bad_scheme_is_refused_with_the_place_at_fault(text, fault):
    with pytest.raises(InputError) as refusal:
        read_scheme(text)
    assert text[slice(*refusal.value.span)] == fault


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1 + spent / won", "“spent / won” divides by zero"),
        ("place + 9^9^9", "“9 ** 9 ** 9” is too big"),
        ("log10(won)", "“log10(won)” has no value"),
        ("(0 - place)^0.5", "“(0 - place) ** 0.5” has no value"),
        ("place * 10^20", "the points are past a trillion"),
    ],
)
def test_a_night_that_cannot_be_scored_says_why(text, why):
    assert points(text) == why


def test_a_correction_keeps_what_a_sheet_said_was_paid_unless_it_says_more():
    now = datetime(2026, 3, 1, tzinfo=UTC)
    players = tuple(
        Finisher(name.lower(), name, place, won, extra=1000)
        for place, (name, won) in enumerate([("Ann", 6000), ("Bob", 0)], 1)
    )
    was = Night((Record(1, now, now, Currency("$"), 2, players, Costs(2000, 0, 0)),))
    typed = written("code", was).model_copy(update={"rebuys": "Bob 1 at 10"})
    record = read_night(typed, House(), {}, 1, now, was)
    assert list(map(record.paid_in, record.finishers)) == [3000, 3000]


def test_a_huge_tie_is_scored_only_while_its_players_figures_are_few():
    def tie(kinds):
        night = [
            Finish("n", "k", "", 1, True, 500, "", 0, 0, None, None, n % kinds) for n in range(500)
        ]
        scored, faults = score(read_scheme("500, +1 per knockout"), night)
        return faults.get("n") or scored[:3]

    assert tie(3) == [1, 2, 3]
    assert tie(500) == "more than 10 players tie with different figures"


def test_a_missed_night_is_kept_where_it_beats_a_loss():
    season = Season("", date(2026, 1, 1), date(2026, 6, 1), drop=1)
    assert season.total([50, -20, -40], held=4) == 30
