"""Each site's own ways. The hands are invented, and their stacks were added up on paper."""

import json

import pytest

from icm_core.errors import DoubtError, InputError
from icm_core.reading.formats import with_file, with_paste
from icm_core.reading.options import Options
from icm_core.reading.request import Request
from icm_core.reading.seating import read_seating
from icm_core.reading.tables import read_table
from icm_core.table import Blinds
from tests.reading import samples
from tests.reading.test_formats import read, stacks

OPENING = """\
PokerStars Hand #31: Tournament #9, $3 Hold'em No Limit - Level V (100/200) - 2026/04/02 19:30:00 ET
Table '9 1' 6-max Seat #2 is the button
Seat 2: Kim (7000 in chips)
Seat 3: Lou (5000 in chips)
Seat 6: Max (1500 in chips)
Lou: posts small blind 100
Max: posts big blind 200
*** HOLE CARDS ***
Dealt to Kim [Qs Qd]
Kim: raises 400 to 600
Lou: folds
Max: folds
"""
RETURNED = "Uncalled bet (400) returned to Kim\n"
WON = "Kim collected 500 from pot\n"
SUMMARY = "*** SUMMARY ***\nSeat 2: Kim collected (500)\nSeat 3: Lou folded\nSeat 6: Max folded\n"
HAND = OPENING + RETURNED + WON + SUMMARY
AFTER = {"Kim": 7300, "Lou": 4900, "Max": 1300}

# Kim 7,000 - 20 - 600 + 1,460; Lou 5,000 - 20 - 600; Max 1,500 - 20 - 200.
ACR = """\
Game Hand #44 - Tournament #9 - Holdem(No Limit) - Level 5 (100.00/200.00)- 2026/04/02 19:30:00 UTC
Table '1' 6-max Seat #2 is the button
Seat 2: Kim (7000.00)
Seat 3: Lou (5000.00)
Seat 6: Max (1500.00)
Kim posts ante 20.00
Lou posts ante 20.00
Max posts ante 20.00
Lou posts the small blind 100.00
Max posts the big blind 200.00
*** HOLE CARDS ***
Kim raises 600.00 to 600.00
Lou calls 500.00
Max folds
*** FLOP *** [2c 7d Kh]
Main pot 1460.00
Lou checks
Kim bets 900.00
Lou folds
Uncalled bet (900.00) returned to Kim
*** SUMMARY ***
Total pot 1460.00
Seat 2: Kim did not show and won 1460.00
Seat 3: Lou (small blind) folded on the Flop
Seat 6: Max (big blind) folded on the Pre-Flop
"""
OLD_ACR = """\
Game started at: 2018/4/2 19:30:0
Game ID: 44 100/200 Nightly, Table 1 (Hold'em)
Seat 2 is the button
Seat 2: Kim (7000).
Seat 3: Lou (5000).
Seat 6: Max (1500).
Player Lou has small blind (100)
Player Max has big blind (200)
Player Kim raises (600)
Player Lou folds
Player Max folds
Uncalled bet (400) returned to Kim
------ Summary ------
Pot: 500. Rake 0
*Player Kim mucks (does not show cards). Bets: 200. Collects: 500. Wins: 300.
Player Lou does not show cards.Bets: 100. Collects: 0. Loses: 100.
Player Max does not show cards.Bets: 200. Collects: 0. Loses: 200.
Game ended at: 2018/4/2 19:30:40
"""

KIM, LOU, MAX = '"Kim @ k1"', '"Lou @ l2"', '"Max @ m3"'
DEALT = [
    f"-- starting hand #3 (No Limit Texas Hold'em) (dealer: {KIM}) --",
    f"Player stacks: #2 {KIM} (7000) | #3 {LOU} (5000) | #6 {MAX} (1500)",
    f"{LOU} posts a small blind of 100",
    f"{MAX} posts a big blind of 200",
]
STOLEN = [f"{KIM} raises to 600", f"Uncalled bet of 400 returned to {KIM}"]
TAKEN, ENDED = f"{KIM} collected 500 from pot", "-- ending hand #3 --"
SEVEN_DEUCE = [
    f"{LOU} paid 50 for the 7-2 bounty to {KIM}",
    f"{MAX} paid 50 for the 7-2 bounty to {KIM}",
    f"{KIM} collected 100 from the 7-2 bounty",
]


def log(*entries):
    quoted = (entry.replace('"', '""') for entry in entries)
    rows = [f'"{entry}",2026-04-02T19:30:00Z,{1000 + n}\n' for n, entry in enumerate(quoted)]
    return "entry,at,order\n" + "".join(reversed(rows))


def warnings(text):
    return [note for note in read(text)[1] if note.startswith("Warning")]


def question(text):
    """Return what is asked, and the stacks that its one button stands for."""
    with pytest.raises(DoubtError) as doubt:
        read(text)
    (choice,) = doubt.value.choices
    return str(doubt.value), {entry.name: entry.amount.value for entry in choice.sheet.stacks}


def in_turn(text):
    """Return the players as they will act, with the big blind last."""
    request = with_file(Request(Options(payouts="$60 $40")), text.encode())
    table, _ = read_table(request)
    return " ".join(map(table.name, read_seating(request, table).acting_order))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(OPENING + WON + SUMMARY, AFTER, id="no Uncalled line"),
        pytest.param(HAND.replace("PokerStars", "PokerBros"), AFTER, id="PokerBros"),
        pytest.param(
            HAND.replace(WON, WON + "Max re-buys and receives 3000 chips for $3.00\n"),
            AFTER | {"Max": 4300},
            id="re-buy",
        ),
        pytest.param(
            HAND.replace(WON, "Lou takes the add-on and receives 2000 chips for $3.00\n" + WON),
            AFTER | {"Lou": 6900},
            id="add-on",
        ),
        pytest.param(ACR, {"Kim": 7840, "Lou": 4380, "Max": 1280}, id="ACR"),
        pytest.param(OLD_ACR, AFTER, id="old ACR"),
        pytest.param(
            log(
                *DEALT,
                f"{KIM} posts a missing small blind of 100",
                *STOLEN,
                f"{KIM} collected 600 from pot",
                ENDED,
            ),
            AFTER,
            id="dead small blind",
        ),
        pytest.param(
            log(*DEALT, *STOLEN, TAKEN, *SEVEN_DEUCE, ENDED),
            {"Kim": 7400, "Lou": 4850, "Max": 1250},
            id="7-2 bounty in the hand",
        ),
        pytest.param(
            log(*DEALT, *STOLEN, TAKEN, ENDED, *SEVEN_DEUCE),
            {"Kim": 7400, "Lou": 4850, "Max": 1250},
            id="7-2 bounty after the hand",
        ),
    ],
)
def test_the_stacks_after_a_hand(text, expected):
    assert stacks(text) == expected
    assert warnings(text) == []


def test_a_log_taken_mid_hand_is_asked_about_once_someone_has_bet():
    before = {"Kim": 7000, "Lou": 5000, "Max": 1500}
    asked, meant = question(log(*DEALT, STOLEN[0]))
    assert "had not ended" in asked
    assert meant == stacks(log(*DEALT)) == before


def test_the_terminals_way_through_a_question_gives_what_its_button_does():
    text = log(*DEALT, STOLEN[0])
    with pytest.raises(DoubtError) as doubt:
        read(text)
    table, _ = read(text, stacks=doubt.value.choices[0].text.partition(": ")[2])
    assert (table.chips.tolist(), table.blind) == ([7000, 5000, 1500], 200)


def test_the_answer_about_a_pasted_hand_takes_the_place_of_the_paste():
    with pytest.raises(DoubtError) as doubt:
        with_paste(Request(Options(stacks=HAND + "Max is granted 750")))
    assert (doubt.value.option, doubt.value.text) == ("stacks", "")


def test_a_player_who_waits_for_the_button_is_asked_for():
    waits = "Seat 4: Noor will be allowed to play after the button\nSeat 6: Max (1"
    with pytest.raises(InputError, match="no stack for Noor"):
        read(ACR.replace("Seat 6: Max (1", waits))


def converted(text):
    return text.replace("$3 Hold'em No Limit", "No Limit Hold'em")


def bust(loser):
    """Five are dealt in, with Ada on the button. Eve calls an all-in, and wins."""
    seats = "".join(
        f"Seat {seat}: {name} ({1000 if name == loser else 9000} in chips)\n"
        for seat, name in enumerate(["Ada", "Ben", "Cal", "Dov", "Eve"], 2)
    )
    pot = 2300 - {"Ben": 100, "Cal": 200}.get(loser, 0)
    return (
        f"{OPENING.partition('Seat 2: Kim')[0]}{seats}"
        "Ben: posts small blind 100\nCal: posts big blind 200\n"
        f"{loser}: raises 800 to 1000 and is all-in\nEve: calls 1000\n"
        f"Eve collected {pot} from pot\n*** SUMMARY ***\n"
    )


def logged_bust(loser, names):
    """The second and third post the blinds, and the loser's stack goes to the last who is left."""
    ids = {name: f'"{name} @ x"' for name in names}
    seats = (
        f"#{n} {ids[name]} ({900 if name == loser else 5000})" for n, name in enumerate(ids, 1)
    )
    winner = next(name for name in reversed(names) if name != loser)
    blinds = {names[1]: 100, names[2]: 200}
    pot = 1800 + sum(chips for name, chips in blinds.items() if name not in (loser, winner))
    return log(
        "-- starting hand #3 (No Limit Texas Hold'em) (dead button) --",
        f"Player stacks: {' | '.join(seats)}",
        f"{ids[names[1]]} posts a small blind of 100",
        f"{ids[names[2]]} posts a big blind of 200",
        f"{ids[loser]} raises to 900 and go all in",
        f"{ids[winner]} calls 900",
        f"{ids[winner]} collected {pot} from pot",
        ENDED,
    )


FIVE = ["Ada", "Ben", "Cal", "Dov", "Eve"]
OUT_OF_HAND = "Seat 3: Noor (800 in chips) out of hand (moved from another table)\nSeat 4: Lou (5"


@pytest.mark.parametrize(
    ("text", "order"),
    [
        pytest.param(bust("Ben"), "Ada Cal Dov Eve", id="moving, small blind out"),
        pytest.param(converted(bust("Ben")), "Eve Ada Cal Dov", id="PPPoker, small blind out"),
        pytest.param(converted(bust("Cal")), "Eve Ada Ben Dov", id="PPPoker, big blind out"),
        pytest.param(logged_bust("Ben", FIVE), "Eve Ada Cal Dov", id="log, small blind out"),
        pytest.param(logged_bust("Cal", FIVE), "Eve Ada Ben Dov", id="log, big blind out"),
        pytest.param(logged_bust("Dov", FIVE), "Ada Ben Cal Eve", id="log, next big blind out"),
        pytest.param(logged_bust("Ada", FIVE[:3]), "Ben Cal", id="heads-up, button out"),
        pytest.param(logged_bust("Ben", FIVE[:3]), "Cal Ada", id="heads-up, small blind out"),
        pytest.param(logged_bust("Cal", FIVE[:3]), "Ben Ada", id="heads-up, big blind out"),
        pytest.param(HAND.replace("Seat 3: Lou (5", OUT_OF_HAND), "Noor Lou Max Kim", id="moved"),
    ],
)
def test_each_sites_order_of_play_after_a_hand(text, order):
    assert in_turn(text) == order


@pytest.mark.parametrize("loser", FIVE[:4])
def test_the_small_blind_is_dead_only_where_a_busted_big_blind_would_have_posted_it(loser):
    def is_dead(text):
        return any("small blind is dead" in note for note in read(text)[1])

    assert is_dead(logged_bust(loser, FIVE)) == is_dead(converted(bust(loser))) == (loser == "Cal")
    assert not is_dead(bust(loser))


def test_a_converted_all_in_that_loses_is_out_whatever_the_sums_leave():
    text = bust("Dov").replace("Dov (1000", "Dov (1300")
    assert stacks(text)["Dov"] == 300
    assert stacks(converted(text)) == {"Ada": 9000, "Ben": 8900, "Cal": 8800, "Eve": 10_300}
    won = converted(bust("Dov").replace("Eve collected", "Dov collected"))
    assert stacks(won)["Dov"] == 2300


@pytest.mark.parametrize(
    ("ante", "blinds"),
    [("REGULAR", Blinds(30, 60, 5)), ("BB_ANTE", Blinds(30, 60, 0, 5)), ("OFF", Blinds(30, 60))],
)
def test_holdem_resources_blinds(ante, blinds):
    hand = {"stacks": [90_000, 80_000, 70_000], "blinds": [6000, 3000, 500], "anteType": ante}
    text = json.dumps({"handdata": hand, "eqmodel": {"otherstacks": [650]}})
    assert read(text)[0].blinds == blinds
    assert in_turn(text).endswith("P1 P2 P3")


def test_a_missing_uncalled_line_does_not_excuse_any_other_gap():
    with pytest.raises(InputError, match="do not add up"):
        read(OPENING + WON.replace("500", "450") + SUMMARY)


@pytest.mark.parametrize(
    "text",
    [
        HAND.replace(WON, WON + "Max is granted 750 [Qs Qd]\n"),
        HAND + "Max is granted 750\n",
        ACR.replace("Max folds", "Max folds\nMax is granted 750"),
        log(*DEALT, *STOLEN, TAKEN, ENDED, f"{MAX} is granted 750"),
    ],
    ids=["in play", "in the summary", "ACR", "Poker Now"],
)
def test_an_unknown_line_that_may_move_chips_is_quoted_without_cards_or_ids(text):
    asked, _ = question(text)
    assert "is granted 750" in asked
    assert "Qs" not in asked
    assert "m3" not in asked


def test_a_stack_that_the_admin_changes_is_taken_after_a_hand_and_doubted_within_one():
    changed = f"The admin updated the player {MAX} stack from 1300 to 4000."
    assert stacks(log(*DEALT, *STOLEN, TAKEN, ENDED, changed)) == AFTER | {"Max": 4000}
    assert "1300 to 4000" in question(log(*DEALT, *STOLEN, changed, TAKEN, ENDED))[0]


def test_chat_and_idle_lines_raise_no_warning():
    idle = 'Lou said, "send me 500"\nrail99 is connected\nKim99 is connected\nMax has timed out\n'
    assert warnings(HAND.replace(WON, idle + WON)) == []


@pytest.mark.parametrize(
    ("text", "holder"),
    [
        (HAND, "Lou"),
        (ACR, "Lou"),
        (log(*DEALT, *STOLEN, TAKEN, ENDED), "Lou"),
        (log(*DEALT), "Kim"),
        (OPENING.partition("\n")[2].partition("Lou: posts")[0], "Kim"),
        (samples.POKERSTARS, "Seat (x)"),
    ],
    ids=["PokerStars", "ACR", "log", "open log", "seat lines", "past an empty seat"],
)
def test_the_button_is_where_it_stands_for_these_stacks(text, holder):
    entries = with_file(Request(), text.encode()).sheet.stacks
    assert {entry.name: entry.position for entry in entries if entry.position} == {holder: "BTN"}


@pytest.mark.parametrize(
    ("heads", "structure", "bounties"),
    [
        ([12.5, 40], {"chips": 1}, [12_50, 40_00, 9_00, 9_00]),
        ([], {"bounty": 5}, [5_00] * 4),
    ],
    ids=["progressive", "plain"],
)
def test_holdem_resources_with_other_tables(heads, structure, bounties):
    model = {
        "otherstacks": [6000, 250.5],
        "otheravgbounty": 9,
        "structure": {"prizes": {"1": 90, "3": 20}, **structure},
    }
    hand = {"stacks": [900_000, 410_000], "bounties": heads}
    table, _ = read(json.dumps({"handdata": hand, "eqmodel": model}))
    assert table.chips.tolist() == [9000, 4100, 6000, 250.5]
    assert [player.bounty for player in table.players] == bounties
    assert table.prizes == (90_00, 90_00, 20_00)


@pytest.mark.parametrize(
    ("header", "site"),
    [("Winamax Poker - HandId: #551-2", "Winamax"), ("Tiny Room game #55123", "another site")],
)
def test_another_sites_hand_is_called_what_it_is(header, site):
    text = f"{header}\nSeat 1: Kim (7000)\nSeat 2: Lou (5000)\nKim posts blind 100\nKim folds\n"
    with pytest.raises(InputError, match=f"a hand from {site},.*Type the stacks"):
        read(text)
