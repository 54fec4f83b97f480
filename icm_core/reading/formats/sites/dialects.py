"""How each site words a hand. A new wording is one line here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from icm_core.reading.formats.sites.replay import Replay
from icm_core.reading.formats.sites.seat_lines import MONEY, NUMBER, SEAT, SHORT_SEAT

Moves = Mapping[str, Callable[[Replay, str, Decimal], None]]

_NAME = r"(?P<name>.+?)"
_CHIPS = rf"(?P<chips>{NUMBER})"
_BET = rf"{_CHIPS}(?: and is all-in)?"


@dataclass(frozen=True)
class Dialect:
    header: re.Pattern[str]
    summary: re.Pattern[str]
    seat: re.Pattern[str]
    moves: Moves
    summary_moves: Moves
    names_tournament: bool = True
    has_dead_button: bool = False  # The big blind moves on by one player, and not the button.


def _line_start(wording: str) -> re.Pattern[str]:
    return re.compile(rf"(?im)^[ \t\ufeff]{{0,9}}{wording}")


_RETURNED = {rf"Uncalled bet \({_CHIPS}\) returned to {_NAME}": Replay.take_back}
_PURCHASE = r"(?:re-?buys|adds[ -]on|(?:takes|buys) (?:the|an) add-?on)"
_BOUGHT = {rf"{_NAME}:? {_PURCHASE} and receives {_CHIPS} chips.*": Replay.buy}
_COLLECTED = rf"{_NAME} collected {_CHIPS} from (?:main |side )?pot(?:-\d+)?"

POKERSTARS = Dialect(
    header=_line_start(
        r"(?P<site>PokerStars|PokerBros|Poker) (?:Home Game |Zoom )?(?:Hand|Game) "
        r"#(?P<id>\w{1,30}):(?P<rest>.*)"
    ),
    summary=_line_start(r"\*\*\* SUMMARY"),
    seat=SEAT,
    moves={
        rf"{_NAME}: posts (?:the )?ante {_BET}": Replay.ante,
        rf"{_NAME}: posts big blind {_BET}": Replay.big_blind,
        rf"{_NAME}: (?:posts small blind|brings in for|bets) {_BET}": Replay.add,
        rf"{_NAME}: calls {_BET}": Replay.call,
        rf"{_NAME}: (?:raises {NUMBER} to|completes it to) {_BET}": Replay.raise_to,
        _COLLECTED: Replay.collect,
        **_RETURNED,
        **_BOUGHT,
    },
    summary_moves=_BOUGHT,
)

# As converters write it: a PokerStars hand with no buy-in.
_NO_BUYIN = r"(?P<site>PokerStars) Hand #(?P<id>\w{1,30}):(?P<rest> Tournament #\d+, \w+ Limit.*)"
PPPOKER = replace(POKERSTARS, header=_line_start(_NO_BUYIN), has_dead_button=True)

# ACR prints a collected line only at a showdown, so winnings come from the summary.
ACR = Dialect(
    header=_line_start(r"(?P<site>Game) Hand #(?P<id>\d{1,30}) -(?P<rest>.*)"),
    summary=POKERSTARS.summary,
    seat=SHORT_SEAT,
    moves={
        rf"{_NAME} posts ante {_BET}": Replay.ante,
        rf"{_NAME} posts dead {_BET}": Replay.dead,
        rf"{_NAME} posts the big blind {_BET}": Replay.big_blind,
        rf"{_NAME} (?:posts the small blind|posts|bets) {_BET}": Replay.add,
        rf"{_NAME} calls {_BET}": Replay.call,
        rf"{_NAME} raises {NUMBER} to {_BET}": Replay.raise_to,
        _COLLECTED: Replay.ignore,
        **_RETURNED,
    },
    summary_moves={
        rf"Seat \d+: {_NAME} (?:\([a-z ]+\) )*(?:did not show|showed \[.*\]) "
        rf"and won {_CHIPS}(?: .*)?": Replay.collect
    },
    has_dead_button=True,
)

# Until 2019. Here a raise gives the chips added, not the total.
OLD_ACR = Dialect(
    header=_line_start(
        r"(?P<site>Game) started at:(?P<rest>.{1,40}\n\s{0,9}Game ID: (?P<id>\d{1,30}).*)"
    ),
    summary=_line_start(r"-{3,9} Summary"),
    seat=SHORT_SEAT,
    moves={
        rf"Player {_NAME} (?:posts )?ante \({_CHIPS}\)": Replay.ante,
        rf"Player {_NAME} has big blind \({_CHIPS}\)": Replay.big_blind,
        rf"Player {_NAME} (?:has small blind|straddle|posts) \({_CHIPS}\)": Replay.add,
        rf"Player {_NAME} (?:bets|raises|allin) \({_CHIPS}\)": Replay.add,
        rf"Player {_NAME} calls \({_CHIPS}\)": Replay.call,
        **_RETURNED,
    },
    summary_moves={
        rf"\*?Player {_NAME} (?:shows|mucks|does).*Collects: {_CHIPS}\. .*": Replay.collect
    },
    names_tournament=False,
    has_dead_button=True,
)

DIALECTS = (PPPOKER, POKERSTARS, ACR, OLD_ACR)
SITES = {"pokerstars": "PokerStars", "pokerbros": "PokerBros", "poker": "GGPoker", "game": "ACR"}

STREET = re.compile(r"\*\*\* (?:FLOP|TURN|RIVER|\w+ (?:STREET|DRAW))", re.IGNORECASE)
NEW_BOUNTY = re.compile(rf"(?i)(.+?) wins {MONEY} for .+ bounty increases by {MONEY} to ({MONEY})")
SHOVED = re.compile(r"(.+): raises .+ and is all-in", re.IGNORECASE)
SITS_OUT_A_HAND = re.compile(r"Seat \d+: (.+) \(\d.*\) out of hand.*", re.IGNORECASE)
WAITS = re.compile(r"Seat \d+: (.+) will be allowed to play after the button", re.IGNORECASE)
FINISHED = re.compile(r"(.+) finished the tournament in (\d{1,7})\w\w place.*", re.IGNORECASE)

# Lines that hold a figure, but move no chips.
HARMLESS = re.compile(
    r"(?i)^(?:\*\*\* |Table '|Dealt to |Board|(?:Total|Main|Side) pot|Pot: |Game ended)"
    r"|^Seat #?\d+ is the button"
    r"| (?:shows|mucks|discards|received card|stands pat)\b"
    r"| (?:finished|wins) the tournament| wins (?:an? |the ).*(?:ticket|entry|seat)"
    r"| for (?:eliminating|splitting the elimination)"
    r"| (?:joins the table at seat|will be allowed to play|seconds)\b"
)
