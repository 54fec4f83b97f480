from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.render.notes import worded
from icm_core.errors import DoubtError, InputError
from icm_core.reading.formats import MAX_FILE_BYTES, with_file, with_paste
from icm_core.reading.formats.sites import hand_history
from icm_core.reading.options import Options
from icm_core.reading.request import Request
from icm_core.reading.tables import read_table
from tests.reading import samples

ROWS = {"Ann Lee": 50_000, "Bob": 30_000, "Cy": 20_000}
STACKS = {
    samples.POKERSTARS: {"Ann Lee": 10_850, "bob.7": 6250, "Seat (x)": 2900},
    samples.GGPOKER: {"Hero": 48_000, "40417789": 28_000, "9af0c2e1": 24_000},
    samples.POKER_NOW_LOG: {"Ann": 4300, "B @ b": 3800, "Cy": 1900},
    samples.POKER_NOW_LEDGER: {"Ann": 5000, "Bob": 3000},
    samples.HOLDEM_RESOURCES: {"P1": 50_000, "P2": 30_000, "P3": 15_000, "P4": 5000},
    samples.SPREADSHEET: ROWS,
}
FORMATS = ["PokerStars", "GGPoker", "log", "ledger", "HoldemResources", "spreadsheet"]


def read(text, **typed):
    request = with_file(
        Request(Options(**typed)), text if isinstance(text, bytes) else text.encode()
    )
    if not (request.options.payouts or request.sheet.payouts):
        request = request.changed(payouts="$500 300 200")
    table, notes = read_table(request)
    return table, [remark.text for remark in worded(notes, table.currency)]


def stacks(text, **typed):
    table, _ = read(text, **typed)
    return {table.name(seat): player.chips for seat, player in enumerate(table.players)}


@pytest.mark.parametrize("sample", STACKS, ids=FORMATS)
@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text, id="clean"),
        pytest.param(lambda text: "\ufeff" + text, id="BOM"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lambda text: text.replace("\n", "\r"), id="CR"),
        pytest.param(lambda text: "\n" + text.replace("\n", "\n\n"), id="empty rows"),
        pytest.param(lambda text: text.replace(" ", "\u00a0"), id="no-break spaces"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(str.rstrip, id="no last line end"),
    ],
)
def test_each_format_however_it_was_saved(sample, saved):
    assert stacks(saved(sample)) == STACKS[sample]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee,50000\nBob,30000\nCy,20000",
        "PLAYER;STACK\nAnn Lee;50.000\nBob;30.000\nCy;20.000",
        "chips\tname\n50k\tAnn Lee\n30k\tBob\n20k\tCy",
        'Name,Chips\nAnn Lee,"50,000"\nBob,"30,000"\nCy,"20,000"\nTotal,"100,000"',
        "Friday game,\n,\nName,Chip count\nAnn Lee,50000\n,\nBob,30000\nCy,20000\n,100000",
        "Seat,Player,Stack,Notes\n1,Ann Lee,50000,late\n2,Bob,30000,\n3,Cy,20000,\n4,Dee,0,out",
        "Friday game,2026-03-01\nAnn Lee,50000\nBob,30000\nCy,20000",
        "Joueur;Total chip count\nAnn Lee;50000\nBob;30000\nCy;20000\nDee;busted",
        "1\tAnn Lee\t50000\n2\tBob\t30000\n3\tCy\t20000",
        "| Name | Chips |\n|---|---|\n| Ann Lee | 50,000 |\n| Bob | 30,000 |\n| Cy | 20,000 |",
        "Ann Lee,Bob,Cy\n50000,30000,20000",
        "\tAnn Lee\tBob\tCy\nChips\t50,000\t30,000\t20,000",
        "sep=;\nName;Chips\nAnn Lee;50 000\nBob;30 000\nCy;20 000",
        "Seat 1: Ann Lee (50000 in chips)\nSeat 2: Bob (30,000 in chips)\n"
        "Seat 6: Cy (20000 in chips)",
    ],
)
def test_rows_as_people_keep_them(text):
    assert stacks(text) == ROWS
    pasted = with_paste(Request(Options(stacks=text, payouts="500")))
    assert read_table(pasted)[0].chips.tolist() == list(ROWS.values())


def test_a_spreadsheet_can_hold_bounties_and_prizes():
    table, _ = read("Name,Chips,Bounty,Prize\nAnn,5k,$12.50,70\nBob,3k,$5,25\n")
    assert ([p.bounty for p in table.players], table.prizes) == ([12_50, 5_00], (70_00, 25_00))


@pytest.mark.parametrize("sample", [samples.POKERSTARS, samples.GGPOKER], ids=FORMATS[:2])
def test_each_hand_ends_where_the_next_begins(sample):
    first, second = sorted(hand_history.split_hands(sample), key=lambda hand: hand.time)
    after = hand_history.replayed(first).stacks
    assert after == {seat.name: seat.chips.value for seat in second.seats.values()}


@pytest.mark.parametrize(
    "text",
    [
        "Place,Prize\n1.0,500\n2.0,150\n3.0,150\n,800",
        "Place;Prize\n2nd-3rd;150\n1st;500\nPool;800",
        "Name,Chips,Prize\nAnn,5k,150\nBob,3k,500\nCy,2k,150\n,,800",
    ],
)
def test_a_total_is_never_a_prize(text):
    assert read(text, stacks="5 3 2")[0].prizes == (500_00, 150_00, 150_00)


@pytest.mark.parametrize("top", ["Ann,n/a", "Ann,", "Ann"])
def test_a_first_player_with_no_stack_is_asked_about_by_name(top):
    with pytest.raises(DoubtError, match=f"“{top[:3]}.*has no stack") as doubt:
        read(f"{top}\nBob,30000\nCy,20000")
    (title,) = doubt.value.choices
    assert [entry.name for entry in title.sheet.stacks] == ["Bob", "Cy"]


@pytest.mark.parametrize(
    "text",
    [
        "1. Ann, 50k\n2. Bob, 30k",
        "Ann 50,000\nBob 30,000",
        "Ann, 50k (BTN)\nBob, 30k",
        "Ann has, 50k\nBob has, 30k",
        "Ann; 50k\nBob; 30k\nblinds 500/1000",
    ],
)
def test_a_typed_list_is_not_taken_for_rows(text):
    pasted = with_paste(Request(Options(stacks=text, payouts="500")))
    found = {player.name: player.chips for player in read_table(pasted)[0].players}
    assert found == stacks(text) == {"Ann": 50_000, "Bob": 30_000}


def test_a_comma_in_a_ranked_stack_parts_no_columns():
    assert stacks("1 700,000\n2 400,000\n3 100,000") == {"P1": 7e5, "P2": 4e5, "P3": 1e5}


def test_a_player_who_has_stood_up_still_has_chips():
    away = '"The player ""Dee @ d4"" stand up with the stack of 700.",x,177239879900000\n'
    assert stacks(samples.POKER_NOW_LOG + away)["Dee"] == 700


def test_a_hand_gives_its_blind_and_the_bounties_after_a_knockout():
    table, notes = read(samples.POKERSTARS)
    assert (table.blind, [p.bounty for p in table.players]) == (400, [25_00, 10_00, 15_50])
    assert "hand #1002 (2026-03-01 21:06), the latest of 2" in notes[0]
    assert "This is the last table." in notes


def test_a_hand_that_proves_other_tables_is_refused_until_the_stacks_are_typed():
    hand = samples.POKERSTARS.replace("in 4th place", "in 19th place")
    with pytest.raises(DoubtError, match=r"18 players are left and only 3.*10850") as refusal:
        read(hand)
    assert refusal.value.choices == ()
    table, _ = read(hand, stacks="9k x18")
    assert (len(table), table.blind) == (18, 400)


def test_sparse_prizes_repeat_the_one_before():
    assert read(samples.HOLDEM_RESOURCES)[0].prizes == (617_50, 617_50, 467_00, 100_00)
    table, _ = read('{"structures": [{"prizes": {"1": 90, "2": 30}}]}', stacks="5k 3k")
    assert table.prizes == (90_00, 30_00)


def test_typed_options_override_the_file():
    table, _ = read(samples.HOLDEM_RESOURCES, payouts="$70 30", blind="100")
    assert (table.prizes, table.blind) == ((70_00, 30_00), 100)
    assert stacks(samples.POKERSTARS, stacks="Kim 5, Lou 3") == {"Kim": 5, "Lou": 3}


@pytest.mark.parametrize("sample", list(STACKS)[:3], ids=FORMATS[:3])
def test_no_hole_cards_are_kept(sample):
    kept = repr(with_file(Request(), sample.encode()))
    assert "Qs" not in kept
    assert "Q♠" not in kept


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            samples.POKERSTARS.replace("calls 650", "calls 850"),
            "hand #1002 do not add up: 200 more",
        ),
        (samples.POKERSTARS.rpartition("*** SHOW DOWN")[0], "cut off"),
        (samples.POKERSTARS.replace("#77", "#78", 1), "2 tournaments"),
        (samples.POKERSTARS.replace("Tournament #77, ", ""), "cash game"),
        (samples.POKERSTARS.rpartition("#2 is the button")[2], "part of a hand|cut off"),
        (samples.POKER_NOW_LOG.replace("collected 1500", "collected 1400"), "do not add up"),
        (samples.POKER_NOW_LEDGER.replace(",,2000,,", ",2026-03-02,2000,0,"), "has ended"),
        (samples.HOLDEM_RESOURCES[:60], "cut off or broken"),
        ('{"hello": 1}', "no HoldemResources prizes or stacks"),
        ("PokerStars Tournament #77, No Limit Hold'em\nBuy-In: $10\n9 players", "holds no stacks"),
        ('{"tournament_finishes_and_winnings": []}', "tournament summary"),
        ("PokerStars Mano 5\nAsiento 1: Kim (900 en fichas)\n*** FLOP ***", "in Spanish"),
        ("PokerStars Mano 5\nPosto 1: Kim (900 in chips)\n*** FLOP ***", "another language"),
        (samples.SPREADSHEET + "Total,99000", "total of 99,000"),
        (samples.SPREADSHEET.replace("30000", "30,000"), "Line 3 has too many cells"),
        (samples.SPREADSHEET.replace("30000", "lots"), "line 3, “lots” is not a stack"),
        (samples.GGPOKER.replace("Poker Hand", "oker Hand", 1), "first line of one hand"),
        (samples.SPREADSHEET + "Average,33333", "not look like a player"),
        ("Name,Chips,Bounty\nAnn,5k,\nBob,3k,10", "line 2, there is no bounty"),
        ("Name,Chips", "no rows"),
        ("Ann,50k?\nBob,30k\nCy,20k", "line 1, “50k\\?” is not a stack"),
        ("Name;Chips\nAnn;12.5\nBob;7.125", "could be 7125 or 7.125"),
        ("Name,Chips,Notes\nAnn,50000\nBob,30,000", "Line 3 has too many cells"),
        ('Name,Chips\nAnn,"50,000"\nCy,"20,0', "cut off inside its quotes"),
        ("Place,Prize\n1,500\n2,300\nTotal,900", "prizes add up to 800"),
        (samples.POKER_NOW_LEDGER.rpartition("00,1000")[0], "Line 4 is cut off"),
        ("a\n" * 400_000, "past the limit"),
        ("Ann;5000;20\nBob;3000;10", "Which column is the chips"),
        (b"\x89PNG\r\n", "a picture"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04", "damaged workbook"),
        ("Name,Rebuys\nAnn,2\nBob,1", "No heading on line 1 means chips"),
        (b"", "empty"),
        (b" " * (MAX_FILE_BYTES + 1), "up to 8 MiB"),
    ],
    ids=lambda value: value if len(value) < 45 and isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_trusted_is_refused_by_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("sample", list(STACKS)[:3], ids=FORMATS[:3])
def test_a_site_file_cut_anywhere_never_gives_a_wrong_table(sample):
    earlier_hand = {"Ann Lee": 9450, "bob.7": 6700, "Seat (x)": 2950, "Dee": 900}
    tables = []
    for end in [*range(20, len(sample), 7), len(sample)]:
        with suppress(InputError):
            tables.append(stacks(sample[:end]))
    assert STACKS[sample] in tables
    assert all(table in (STACKS[sample], earlier_hand) for table in tables)


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(list(STACKS))).encode()
    start = draw(st.integers(0, len(data)))
    junk = draw(
        st.binary(max_size=4) | st.text('0123456789,.;:"()\n -#e', max_size=6).map(str.encode)
    )
    return data[:start] + junk + data[start + draw(st.integers(0, 40)) :]


@settings(max_examples=1000)
@given(st.binary() | damaged_files())
@example(samples.SPREADSHEET.encode())
def test_any_bytes_give_a_table_or_a_known_error(data):
    try:
        table = stacks(data)
    except InputError:
        assert data not in [sample.encode() for sample in STACKS]
    else:
        assert len(table) >= 2


def test_poker_now_namesakes_are_told_apart_whichever_apostrophe_they_use():
    ledger = samples.POKER_NOW_LEDGER.replace("Ann", "O’Neil").replace("Bob", "O'Neil")
    assert stacks(ledger) == {"O'Neil 1": 5000, "O'Neil 2": 3000}
