from dataclasses import replace

import pytest

from icm_core.errors import DoubtError, InputError
from icm_core.league.house import House
from icm_core.league.nights import Night
from icm_core.reading.nights import NightOptions, read_night, with_file
from icm_core.reading.nights.writing import written
from tests.tables import NOW

SUMMARY = """\
PokerStars Tournament #123, No Limit Hold'em
Buy-In: $10.00/$1.00 USD
3 players
Total Prize Pool: $30.00 USD
Tournament started 2026/02/21 2:00:00 CET [2026/02/20 20:00:00 ET]
  1: river rat (Canada), $19.50 (65%)
  2: 007 (United Kingdom), $10.50 (35%)
  3: Kit, Jr (Germany),

You finished in 3rd place.
"""


def read(**options):
    typed = NightOptions(**{"order": "Ann, Bob, Cy", "payouts": "60 30", "buyin": "30"} | options)
    return read_night(typed, House(), {1: "Ann", 2: "Bob"}, 1, NOW)


def won(**options):
    return [each.won for each in read(**options).finishers]


def answers(**options):
    """What everyone won, after each choice under the question."""
    with pytest.raises(DoubtError) as asked:
        read(**options)
    doubt = asked.value
    return [won(**options | {doubt.option: c.applied_to(doubt.text)}) for c in doubt.choices]


@pytest.mark.parametrize(
    ("order", "payouts", "cents"),
    [
        ("Ann $40, Bob $50, Cy", "", [40_00, 50_00, 0]),
        ("Ann $30, Bob $60, Cy", "60 30", [30_00, 60_00, 0]),
        ("Ann $0, Bob $60, Cy", "", [0, 60_00, 0]),
        ("Ann 60, Bob, Cy", "60 30", [60_00, 30_00, 0]),
        ("Ann, Bob, Cy", "1st 40, 2nd 50", [40_00, 50_00, 0]),
        ("Ann, Bob, Cy", "$30 each", [30_00, 30_00, 30_00]),
        ("Ann, Bob (2 rebuys), Cy (rebuy)", "70% 30%", [126_00, 54_00, 0]),  # Of 6 x 30.
        ("Ann, Bob (rebuy), Cy", "6 players $30 each, 60/40", [126_00, 84_00, 0]),  # Of 7 x 30.
        ("Ann, Bob, Cy", "6 players $30 each, $20 added, 60/40", [120_00, 80_00, 0]),
        ("Ann +60, Bob -60 (rebuy), Cy +0", "", [90_00, 0, 30_00]),
        ("1. Ann, T2. Bob, T2. Cy", "60 25.01", [60_00, 12_51, 12_50]),
        ("1. Ann 2. Bob 2. Cy 3. Dee", "60 30 20 10", [60_00, 25_00, 25_00, 10_00]),
        ("Ann, Bob and Cy chopped", "$60 $20", [26_67, 26_67, 26_66]),
        ("Ann and Bob split $45.01, Cy 3rd", "", [22_51, 22_50, 0]),
        ("Ann, Bob = Cy", "1500 JPY 701 JPY", [1500, 351, 350]),
    ],
)
def test_what_each_player_won(order, payouts, cents):
    assert won(order=order, payouts=payouts) == cents


@pytest.mark.parametrize(
    ("options", "readings"),
    [
        ({"payouts": "70 30"}, [[63_00, 27_00, 0], [70_00, 30_00, 0]]),
        ({"payouts": "$40 $50"}, [[50_00, 40_00, 0], [40_00, 50_00, 0]]),
        ({"order": "Ann +30, Bob 0, Cy -30", "payouts": ""}, [[60_00, 30_00, 0], [60_00, 0, 0]]),
    ],
)
def test_doubtful_money_is_a_question(options, readings):
    assert answers(**options) == readings


def test_bare_numbers_that_total_a_pool_of_100_need_no_question():
    assert won(payouts="70 30", buyin="25", rebuys="Cy") == [70_00, 30_00, 0]


@pytest.mark.parametrize(
    ("rebuys", "unnamed", "pool"), [("Bob 2", 0, 150), ("3", 1, 180), ("at 10", 0, 110)]
)
def test_a_rebuy_that_is_said_twice_counts_once(rebuys, unnamed, pool):
    record = read(order="Ann, Bob (2 rebuys), Cy", payouts="100%", rebuys=rebuys)
    assert [each.rebuys for each in record.finishers] == [0, 2, 0]
    assert (record.costs.unnamed_rebuys, record.paid_out) == (unnamed, pool * 100)


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"order": "Ann"}, "at least two"),
        ({"order": "Ann, Bob, ann"}, "twice"),
        ({"order": "Ann $70, Bob, Cy"}, "won \\$100, but the payouts come to \\$90"),
        ({"order": "Ann, Bob $60, Cy", "payouts": ""}, "what Ann won"),
        ({"order": "Ann $0, Bob $0", "payouts": ""}, "payouts are needed"),
        ({"order": "Ann +60, Bob +30, Cy", "payouts": ""}, "60 more than was paid in"),
        ({"order": "Ann +60, Bob -60", "payouts": ""}, "rebuys missing"),
        ({"order": "Ann +30, Bob -30", "payouts": "", "buyin": ""}, "need the buy-in"),
        ({"order": "Ann $60, Bob €30", "payouts": ""}, "curren"),
        ({"order": "Ann 60, Bob 30, Cy", "payouts": "", "pool": "80"}, "less than the 90"),
        ({"order": "Ann 60, Bob 30, Cy", "payouts": "", "fee": "10"}, "leaves 80"),
        ({"order": "Winner: Ann\nAlso played: Bob, Cy"}, "Place 2 is paid"),
        ({"order": "Ann, Bob (2 rebuys), Cy", "rebuys": "Cy"}, "disagrees"),
        ({"order": "Ann, Bob (2 rebuys), Cy", "rebuys": "1"}, "disagrees"),
        ({"order": SUMMARY.replace("2026/", "2027/")}, "not come yet"),
        ({"rebuys": "2 Ann Bob"}, "whose each number"),
        ({"fee": "10"}, "leaves 80"),
        ({"rebuys": "Ann and Bob twice"}, "whose each number"),
        ({"rebuys": "Annie"}, "just one player"),
        ({"order": "1. Ann 3. Bob"}, "must run from 1"),
        ({"order": "<@7>, Ann"}, "cannot find"),
        ({"payouts": "40 30 10 5"}, "pays 4 places"),
        ({"payouts": "65% 35%", "buyin": ""}, "need the buy-in"),
        ({"rebuys": "Ann 1 at €5", "buyin": "$30"}, "curren"),
        ({"entries": "2"}, "fewer than"),
        ({"date": "2026-03-02"}, "not come yet"),
        ({"order": SUMMARY.replace("(Germany),", "(Germany), still playing")}, "before"),
    ],
)
def test_refusals(options, refusal):
    with pytest.raises(InputError, match=refusal):
        read(**options)


@pytest.mark.parametrize("text", [SUMMARY, " ".join(SUMMARY.splitlines())])
def test_a_summary_gives_everything(text):
    record = read(order=text, payouts="", buyin="")
    found = [(each.name, each.won, record.paid_in(each)) for each in record.finishers]
    assert found == [("river rat", 1950, 1100), ("007", 1050, 1100), ("Kit, Jr", 0, 1100)]
    assert (record.currency.code, record.played_at.timestamp()) == ("USD", 1771635600)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_as_its_text_does(encoding):
    for text in (SUMMARY, "1. Zoë $60\n2. Bob $30\n"):
        typed = with_file(NightOptions(), text.replace("\n", "\r\n").encode(encoding))
        assert read(**typed.model_dump()) == read(order=text, payouts="", buyin="")


@pytest.mark.parametrize(
    ("data", "refusal"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\r\n", "not text"),
        (b"PokerStars Hand #1\nSeat 1: Ann (500 in chips)", "hand history"),
        (b"Ann, " * 7000, "up to 30,000"),
    ],
    ids=range(4),
)
def test_a_file_that_holds_no_night(data, refusal):
    with pytest.raises(InputError, match=refusal):
        with_file(NightOptions(), data)


@pytest.mark.parametrize(
    ("rebuys", "counts"),
    [
        ("ann x2 cy", [2, 0, 1]),
        ("Ann twice, Cy once", [2, 0, 1]),
        ("2 ann 1 cy", [2, 0, 1]),
        ("me (2) and <@2>", [2, 1, 0]),
        ("everyone 1, Bob rebought", [1, 2, 1]),
        ("Ann x 2, Cy +1", [2, 0, 1]),
        ("none", [0, 0, 0]),
    ],
)
def test_ways_to_give_rebuys(rebuys, counts):
    record = read(order="<@1> <@2> Cy", rebuys=rebuys)
    assert [each.rebuys for each in record.finishers] == counts


@pytest.mark.parametrize("name", ["RiverRat88", "Rock 111"])
@pytest.mark.parametrize("order", ["Ann, {}, Cy", "1. Ann 2. {} 3. Cy"])
@pytest.mark.parametrize(("rebuys", "price"), [("{} x 2", 30_00), ("{} 2 x 5", 5_00)])
def test_a_names_digits_are_neither_a_prize_nor_a_count(name, order, rebuys, price):
    record = read(order=order.format(f'"{name}"'), rebuys=rebuys.format(name))
    assert (record.finishers[1].name, record.finishers[1].rebuys) == (name, 2)
    assert record.costs.rebuy == price


def test_a_weekdays_night_is_that_day():
    assert read(date="last Wednesday night") == read(date="last wednesday")


def test_a_name_in_quotes_is_taken_as_it_stands():
    record = read(order='"Rock 111", "Out 4 Blood", Dave "Ace" Lee')
    assert [each.name for each in record.finishers] == ["Rock 111", "Out 4 Blood", 'Dave "Ace" Lee']


def test_fees_are_paid_in_but_not_won():
    record = read(
        payouts="100%", buyin="40+5", rebuys="Ann 2, Cy, 1 at 20", addons="everyone at 10"
    )
    assert [record.paid_in(each) for each in record.finishers] == [9500, 5500, 7500]
    assert record.finishers[0].won == (3 * 40 + 4 * 20 + 3 * 10) * 100


@pytest.mark.parametrize(
    "options",
    [
        {"payouts": "$60 $40", "order": "<@2>, Mary Ann, 007", "entries": "9"},
        {"payouts": "70% 30%", "pool": "100", "rebuys": "Ann 2, 3 at 12.50", "addons": "Cy"},
        {"order": '"Rock 111", "Kit, Jr", "2nd Best"', "rebuys": "Rock 111 2, Kit, Jr"},
        {"order": '"Rock 111", "Agent 47", Cy'},
        {"payouts": "1500 JPY", "buyin": ""},
        {"payouts": "70% 30%", "buyin": "25", "rebuys": "Cy", "addons": "none"},
        {"order": "1. Ann, T2. Bob, T2. Cy", "payouts": "90"},
        {"order": "1. <@1>, T2. Bob, T2. Cy, 4. Dee", "payouts": "€60 €25.01"},
        {"order": "Ann and Bob chopped for 50 each, Cy 3rd", "payouts": ""},
        {"order": "Ann $0, Bob $60 (2 KOs), Cy (rebuy)", "payouts": ""},
        {"order": "Winner: Ann (3 KOs)\nAlso played: Bob (rebuy), Cy", "payouts": "9", "buyin": ""},
        {"order": "Winner: Ann $50\nAlso played: Bob $10, Cy", "payouts": ""},
    ],
)
def test_a_form_that_is_sent_back_unchanged_changes_nothing(options):
    record = read(**options)
    night = Night((record,))
    again = read_night(written("CODE", night), House(), {}, 1, NOW, night)
    assert replace(again, at=record.at) == record


def test_a_phones_apostrophe_makes_no_second_player():
    with pytest.raises(InputError, match="twice"):
        read(order="O'Neil, Bob, O’Neil")


@pytest.mark.parametrize("typed", ["O’Neil", "O'Neil"])
def test_either_apostrophe_names_a_buyer(typed):
    night = read(order="Ann, O’Neil, Bob", rebuys=f"{typed} 2")
    assert night == read(order="Ann, O'Neil, Bob", rebuys="O'Neil 2")
    assert [finisher.rebuys for finisher in night.finishers] == [0, 2, 0]


@pytest.mark.parametrize(
    ("name", "typed"), [("Strauß", "Strauß"), ("Strauß", "STRAUSS"), ("İrem", "İREM")]
)
def test_a_buyer_is_named_in_any_letter_case(name, typed):
    night = read(order=f"Ann, {name}, Bob", rebuys=f"{typed} 2")
    assert [finisher.rebuys for finisher in night.finishers] == [0, 2, 0]


@pytest.mark.parametrize(
    "order", ["Ann 60, Bob, Cy", "Ann  60, Bob, Cy", "1. Ann 2. O’Neil 30 3. Cy"]
)
def test_a_prize_does_not_become_part_of_a_name(order):
    record = read(order=order)
    assert [(each.name[-1].isdecimal(), each.won) for each in record.finishers] == [
        (False, 60_00),
        (False, 30_00),
        (False, 0),
    ]


def test_a_number_that_is_not_its_places_prize_may_be_part_of_a_name():
    house = House(structures={"Usual": "60 30"}, default_structure="Usual")

    def winner(order):
        first = read_night(NightOptions(order=order), house, {}, 1, NOW).finishers[0]
        return first.name, first.won

    with pytest.raises(DoubtError) as asked:
        winner("Route 66, Bob, Cy")
    meant = [winner(choice.applied_to(asked.value.text)) for choice in asked.value.choices]
    assert meant == [("Route 66", 60_00)]


@pytest.mark.parametrize(
    ("order", "rebuys", "counts"),
    [
        ("Zoë, María, Strauss", "zoe once, maria x2, Strauß 3", [1, 2, 3]),
        ("Zoë, Zoe, Cy", "zoe 2", [0, 2, 0]),
        ("田中、佐藤、鈴木", "佐藤 2、鈴木", [0, 2, 1]),
    ],
)
def test_buyers_as_a_phone_types_them(order, rebuys, counts):
    assert [each.rebuys for each in read(order=order, rebuys=rebuys).finishers] == counts


def test_a_buyer_without_accents_who_could_be_either_of_two_is_refused():
    with pytest.raises(InputError, match="just one player"):
        read(order="Zoë, Zoé, Cy", rebuys="zoe 2")


@pytest.mark.parametrize("rebuys", ["Ann 2 for Bob", "2 for Ann, Bob, Cy"])
def test_a_rebuy_for_someone_is_not_guessed_at(rebuys):
    with pytest.raises(InputError):
        read(rebuys=rebuys)


def test_a_pool_may_be_written_as_its_entries():
    record = read(payouts="50% 30% 20%", buyin="", pool="14 x 40 + 3 rebuys, less 10%")
    assert record.entries == 14
    assert [each.won for each in record.finishers] == [306_00, 183_60, 122_40]  # Of 612.


@pytest.mark.parametrize(
    ("pool", "cause"),
    [
        ("14 x 40", "“30” under buyin"),
        ("14 x 30 + 50 added", "added money"),
        ("14 x 30 + 100", "A pool of 100 disagrees"),
        ("14 x (30-5)", "A pool of 5 disagrees"),
    ],
)
def test_no_part_of_a_written_pool_is_dropped(pool, cause):
    with pytest.raises(InputError, match=cause):
        read(payouts="50% 30% 20%", pool=pool)


def test_a_written_pool_may_repeat_the_other_options():
    typed = {"buyin": "$40", "rebuys": "3 at 40", "pool": "14 x 40 + 3 rebuys"}
    assert read(payouts="50% 30% 20%", **typed).paid_out == 680_00


def test_a_spaced_fee_on_top_is_no_count_of_rebuys():
    order = "14 players at 40 + 5 no rebuys. 1. Ann 2. Bob 3. Cy"
    assert read(order=order, payouts="50% 30% 20%", buyin="").paid_out == 560_00


def test_no_rake_needs_no_buy_in():
    assert read(payouts="500 300 200, no rake", buyin="").paid_out == 1000_00
