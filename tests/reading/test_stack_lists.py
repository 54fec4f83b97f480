"""Lists of stacks as people say them, paste them and mistype them."""

import pytest

from icm_core.errors import DoubtError, InputError
from icm_core.reading.fields.stacks import read_stacks
from icm_core.reading.formats import message
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.writing import listing

TABLE = [("Kim", 64_000), ("Lou", 41_500), ("Max", 9000)]
KIM, LOU, MAX = TABLE


def read(text):
    entries = read_stacks(message.split(text)[0]["stacks"])
    return [(entry.name, entry.amount.value) for entry in entries for _ in range(entry.count)]


@pytest.mark.parametrize(
    "text",
    [
        "Final table: Kim 64k, Lou 41.5k, Max 9k",
        "Week 12: Kim 64k, Lou 41.5k, Max 9k",
        "25/12/2026\nKim 64k\nLou 41.5k\nMax 9k",
        "payouts 500 300\nKim 64k\nLou 41.5k\nMax 9k",
        "Kim 64k (chip leader), Lou's stack is 41.5k, Max 9k deal?",
        "Kim leads with 64k, followed by Lou with 41.5k and Max is short with 9k lol",
        "Kim 64k, Lou 41.5k und Max 9k",
        "Friday night\nKim 64k\nLou 41.5k\nMax 9k",
        "3 players left\nKim 64k\nLou 41.5k\nMax 9k",
        "Kim 64k, Lou 41.5k, Max 9k, 3 players left",
        "ok so we're down to three players: Kim 64k Lou 41.5k Max 9k",
        "blinds 500/1000\nKim 64k\nLou 41.5k\nMax 9k",
        "Kim 64k Lou 41.5k Max 9k (blinds 500/1000, ante 100)",
        "Level 12, Kim 64k, Lou 41.5k, Max 9k, avg 38k",
        "Kim 64k\nLou 41.5k\nMax 9k\nTotal chips: 114,500",
        "stacks are Kim 64k, Lou 41.5k, Max 9k. what's a fair chop?",
        "Kim has 64k, Lou's on 41.5k and Max has got about 9k",
        "Kim is sitting on 64,000 chips. Lou has 41,500 in chips. Max is down to 9,000.",
        "Kim roughly 64k, Lou 41.5k or so, Max has only 9k left, thanks",
        "64k for Kim, 41.5k for Lou and about 9k for Max",
        "Seat 2 Kim 64k, Seat 5 Lou 41.5k, Seat 9 Max 9k",
        "Seat 1: Kim - 64,000 (32 bb) Seat 4: Lou - 41,500 (21 bb) Seat 6: Max - 9,000 (5 bb)",
        "Seat 1 - Kim (Chile), 64,000\nSeat 2 - Lou (Japan), 41,500\nSeat 3 - Max (UK), 9,000",
        "1 Kim 64,000 2 Lou 41,500 3 Max 9,000",
        "3 Kim 64000 5 Lou 41500 8 Max 9000",
        "Kim 64,000 (32) Lou 41,500 (21) Max 9,000 (5)",
        "Kim 64,000 (56%), Lou 41,500 (36.2%), Max 9,000 (8%)",
        "Kim 64,000 (32 big blinds), Lou 41,500(21bb), Max 9,000 (5 BBs)",
        "Rank Player Country Chip Count Big Blinds 1 Kim United States 64,000 32 "
        "2 Lou Brazil 41,500 21 3 Max New Zealand 9,000 5",
    ],
)
def test_filler_takes_no_extra_tap(text):
    assert read(text) == TABLE


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("Kim has 64k and I have about 9k", [KIM, ("me", 9000)]),
        ("I'm on 9k, Kim 64k", [("me", 9000), KIM]),
        ("Kim 64k, my stack is 9k", [KIM, ("me", 9000)]),
        ("Kim 64k, My 9k", [KIM, ("My", 9000)]),
        ("Kim 64k, Lou and Max 9k each", [KIM, ("Lou", 9000), MAX]),
        ("Al, Lou and Max both have 9k, Kim 64k", [("Al", 9000), ("Lou", 9000), MAX, KIM]),
        ("Kim 64k, Lou and Max have 9,000 each", [KIM, ("Lou", 9000), MAX]),
        ("Kim 64k, two players with 9k each", [KIM, ("", 9000), ("", 9000)]),
        ("So Yeon 5k, Jay Like 3k", [("So Yeon", 5000), ("Jay Like", 3000)]),
        ("Night Owl 45, Kim 30", [("Night Owl", 45), ("Kim", 30)]),
        ("UTG 20 BB CO 15 BB", [("UTG", 20), ("CO", 15)]),
        ("30k 8bb 40k 10bb", [("", 30_000), ("", 8), ("", 40_000), ("", 10)]),
        ("H 5k, I 3k", [("H", 5000), ("I", 3000)]),
        ("Kim 64k, <@7>'m on 9k, <@8> stack is 3k", [KIM, ("<@7>", 9000), ("<@8>", 3000)]),
        ("Kim (32bb), Lou (21bb)", [("Kim", 32), ("Lou", 21)]),
        ("BB King 5k, Michael Jordan 3k", [("BB King", 5000), ("Michael Jordan", 3000)]),
        ("Kim 64k\nLou 41.5k\nAce Table 50bb", [KIM, LOU, ("Ace Table", 50)]),
    ],
)
def test_who_is_meant(text, table):
    assert read(text) == table


@pytest.mark.parametrize(
    "text",
    [
        "Kim 64k (BTN), Lou 41.5k (SB), Max 9k (BB)",
        "Kim (BTN) 64k Lou (SB) 41.5k Max (BB) 9k",
        "Kim (btn): 64k, Lou (sb): 41.5k, Max (bb): 9k",
        "BTN Kim 64k SB Lou 41.5k BB Max 9k",
        "BTN: Kim 64k\nSB: Lou 41.5k\nBB: Max 9k",
        "Kim BTN 64k, Lou SB 41.5k, Max BB 9k",
        "Kim 64000 BTN Lou 41500 SB Max 9000 BB",
        "Kim has 64k on the button, Lou 41.5k in the small blind, Max in the big blind with 9k",
    ],
)
def test_positions_beside_names(text):
    assert read(text) == TABLE
    assert [entry.position for entry in read_stacks(text)] == ["BTN", "SB", "BB"]


@pytest.mark.parametrize(
    ("text", "label", "table"),
    [
        ("Week 12\nKim 64k\nLou 41.5k", "It is a title", [KIM, LOU]),
        ("Week 12\nKim 64k\nLou 41.5k", "It is a player", [("Week", 12), KIM, LOU]),
        ("Game 7 Kim 64k Lou 41.5k", "It is a title", [KIM, LOU]),
        ("Spieltag 3\nKim 64k\nLou 41.5k", "It is a title", [KIM, LOU]),
        ("Dec 12 Kim 64k Lou 41.5k", "It is a title", [KIM, LOU]),
        ("Event #12: $1,500 NLH\nKim 64k\nLou 41.5k", "It is a title", [KIM, LOU]),
        ("Kim 60 to 64k, Lou 41.5k", "64k", [KIM, LOU]),
        ("Kim 64k or 65k, Lou 41.5k", "64k", [KIM, LOU]),
        ("Kim 64k, Lou 41.5k, Max?", "Leave it out", [KIM, LOU]),
        ("Bei Hans\nKim 64k\nLou 41.5k", "It is a title", [KIM, LOU]),
        ("Kim 64k, Lou 41.5k, 3 players left", "Leave out that remark", [KIM, LOU]),
        ("Kim 64k, Lou 41.5k, total 100k", "Leave out the total", [KIM, LOU]),
        ("Kim 64k Lou 41.5k playing for 760", "Leave it out", [KIM, LOU]),
        ("Kim 64k, Lou 41.5k, Lou offers me 250", "Leave it out", [KIM, LOU]),
        ("Kim 64k, Ante 9k", "It is a player", [KIM, ("Ante", 9000)]),
        ("Kim 64,000, Lou 41,5000", "41500", [KIM, LOU]),
        ("Kim 6 4k, Lou 41.5k", "64k", [KIM, LOU]),
        ("Kim 6 4k, Lou 41.5k", "Kim 6 has 4k", [("Kim 6", 4000), LOU]),
        ("Kim 64l, Lou 41.5k", "64k", [KIM, LOU]),
        ("Kim 64OOO Lou 41500", "64000", [KIM, LOU]),
        ("Kim 60-64k, Lou 41.5k", "64k", [KIM, LOU]),
        ("Kim 64-70k, Lou 41.5k", "64k", [KIM, LOU]),
        ("Kim64k, Lou 41.5k", "Kim 64k", [KIM, LOU]),
        ("Kim 64kLou 41.5k", "64k, Lou", [KIM, LOU]),
        ("Kim Lou Max 64k 41.5k 9k", "In that order", TABLE),
        ("Kim 64k, 5k, Lou 41.5k", "It is another player", [KIM, ("", 5000), LOU]),
        ("Kim 64.000k, Lou 41.5k", "64000", [KIM, LOU]),
        ("Kim 7.125, Lou 2.5", "7.125", [("Kim", 7.125), ("Lou", 2.5)]),
        ("5k 3 0k", "30k", [("", 5000), ("", 30_000)]),
    ],
)
def test_a_doubt_offers_what_was_meant(text, label, table):
    with pytest.raises(DoubtError) as caught:
        read(text)
    rewritten = {choice.label: choice.applied_to(text) for choice in caught.value.choices}
    assert read(rewritten[label]) == table
    for other in rewritten.values():
        assert read(other)


def test_a_second_column_that_is_not_big_blinds_is_asked_about():
    with pytest.raises(DoubtError, match="two numbers"):
        read("Kim 64k 5, Lou 41.5k 20")


def test_each_needs_to_know_how_many():
    with pytest.raises(InputError, match="How many players"):
        read("Kim 64k, Lou Max 9k each")


def test_a_refusal_shows_a_form_with_the_players_own_words():
    with pytest.raises(InputError) as caught:
        read("Kim 64k, Lou 9k x3")
    assert caught.value.example == "Lou 9k, 9k x2"


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        *[("US$40", "USD"), ("C$40", "CAD"), ("R$ 40", "R$"), ("40 zł", "zł"), ("kr. 40", "kr")],
        *[("40 bucks", "$"), ("40 quid", "£"), ("40 Euros", "€"), ("40 Kč", "CZK")],
        *[("Rs. 40", "INR"), ("RON 40", "RON"), ("40 USDT", "$"), ("40 czk", "czk")],
    ],
)
def test_currency_labels(text, currency):
    amount = read_amount(text)
    assert (amount.value, amount.currencies) == (40, (currency,))


def test_a_currency_with_three_decimals_is_asked_about():
    with pytest.raises(DoubtError, match=r"12500 or 12\.500"):
        read_amount("12.500 KWD")


def test_the_blind_ends_where_the_stacks_begin():
    parts, _ = message.split("blinds 500/1000 ante 100, Kim 64k, Lou 8bb payouts: 70 30")
    assert parts == {"blind": "500/1000 ante 100", "stacks": "Kim 64k, Lou 8bb", "payouts": "70 30"}


def test_a_position_is_written_so_that_it_reads_back():
    entries = read_stacks(listing(read_stacks('Kim (BTN) 64k, "L 7": 90 (SB), Max 12 (BB)')))
    assert [(e.name, e.position) for e in entries] == [("Kim", "BTN"), ("L 7", "SB"), ("Max", "BB")]
