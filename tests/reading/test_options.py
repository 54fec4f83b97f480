"""The short options, as they are said at a table."""

from dataclasses import astuple, replace

import pytest

from icm_core import InputError
from icm_core.errors import DoubtError
from icm_core.league.house import House
from icm_core.reading.fields.blinds import read_blinds
from icm_core.reading.fields.terms import read_minutes
from icm_core.reading.tables import read_request
from tests.tables import request


def read(house=None, **options):
    return read_request(replace(request(**options), house=house or House()))


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        *((text, (400, 800, 0, 0)) for text in ("800", "400/800", "400 800", "Blinds: 400 - 800")),
        ("1 500", (750, 1500, 0, 0)),
        ("1 000 2 000", (1000, 2000, 0, 0)),
        ("10k 20k no ante", (10_000, 20_000, 0, 0)),
        ("500/1000 ante 125", (500, 1000, 125, 0)),
        ("500/1,000 (125 ante)", (500, 1000, 125, 0)),
        ("500/1000/125", (500, 1000, 125, 0)),
        ("1000, ante 100", (500, 1000, 100, 0)),
        ("500/1000 bb ante 500", (500, 1000, 0, 500)),
        ("500/1000/1000", (500, 1000, 0, 1000)),
        ("500/1k with a 1k BB ante", (500, 1000, 0, 1000)),
        ("500 / 1000 BBA", (500, 1000, 0, 1000)),
    ],
)
def test_blinds(text, sizes):
    assert astuple(read_blinds(text)) == sizes


@pytest.mark.parametrize("text", ["800/400", "1/2/3/4", "0", "400/800 straddle", "/"])
def test_what_is_no_blind_level(text):
    with pytest.raises(InputError):
        read_blinds(text)


@pytest.mark.parametrize(
    ("options", "pool"),
    [
        ({"entries": "14", "buyin": "40+5"}, 560),
        ({"entries": "14 + 5 rebuys", "buyin": "$40 + $5"}, 760),
        ({"entries": "14 players, 5 re-entries and 3 add-ons at 10", "buyin": "40 each"}, 790),
        ({"entries": "ten", "buyin": "40", "rebuys": "5 rebuys for 20 each"}, 500),
        ({"entries": "10", "buyin": "40", "rebuys": "none"}, 400),
    ],
)
def test_a_pool_from_the_entries(options, pool):
    assert read(payouts="50% 30% 20%", **options).table.pool == pool * 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"entries": "14 + 5", "buyin": "40"}, "what each number is"),
        ({"entries": "14 + 5 rebuys", "buyin": "40", "rebuys": "2"}, "twice"),
        ({"entries": "14", "buyin": "20+20+4"}, "buy-in twice"),
        ({"round": "5"}, "Give the pool"),
    ],
)
def test_an_unclear_pool(options, cause):
    with pytest.raises(InputError, match=cause):
        read(payouts="50 30 20", **options)


@pytest.mark.parametrize(("buyin", "first"), [("$40", "$200"), ("¥1001", "¥5,005")])
def test_a_house_buyin_brings_its_currency(buyin, first):
    table = read(House(buyin=buyin), payouts="50% 30% 20%", entries="10").table
    assert table.currency.format(table.prizes[0]) == first


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("2 hours", 120), ("1.5h", 90), ("half an hour", 30), ("5m", 5), ("five minutes", 5)],
)
def test_minutes(text, minutes):
    assert read_minutes(text) == minutes


@pytest.mark.parametrize("text", ["$2h", "2% hours", "2bb h", "$20", "2€ hours"])
def test_money_is_no_length_of_time(text):
    with pytest.raises(InputError, match="whole number"):
        read_minutes(text)


@pytest.mark.parametrize("text", ["20s", "nearest $20", "twenties", "20's"])
def test_rounding_in_banknotes(text):
    assert read(round=text).terms.unit == 2000


def test_a_save_of_the_buyin():
    bubble = {"payouts": "600 400", "save": "buy-in"}
    assert read(**bubble, buyin="40").terms.save == 4000
    assert read(House(buyin="25"), **bubble).terms.save == 2500
    with pytest.raises(DoubtError) as caught:
        read(**bubble, buyin="40+5")
    assert [choice.text for choice in caught.value.choices] == ["40", "45"]
    with pytest.raises(InputError, match="give the sum"):
        read(**bubble)


def test_a_pool_inside_the_payouts():
    table = read(payouts="50/30/20 of €1000").table
    assert (table.prizes, table.currency.code) == ((50_000, 30_000, 20_000), "EUR")
    with pytest.raises(InputError, match="disagrees"):
        read(payouts="50/30/20 of 1000", pool="900")


@pytest.mark.parametrize(
    ("text", "small", "big"),
    [
        ("2/4k", 2e3, 4e3),
        ("1.5-3K ante 3k", 1500, 3e3),
        ("500/1k", 500, 1e3),
        ("1/2m", 1e6, 2e6),
        ("500k/1m", 5e5, 1e6),
    ],
)
def test_one_suffix_can_serve_both_blinds(text, small, big):
    assert astuple(read_blinds(text))[:2] == (small, big)


@pytest.mark.parametrize("text", ["2/4000", "2/4/4k", "2/4 ante 4k", "500/1m"])
def test_blinds_that_have_lost_their_thousands_are_refused(text):
    with pytest.raises(InputError, match="too far apart"):
        read_blinds(text)
