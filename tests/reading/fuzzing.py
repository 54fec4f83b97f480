"""Every reader with samples of what it takes, and seeded ways to spoil them."""

import random
import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from bot import calculations
from bot.options import Command
from icm_core.league.house import House
from icm_core.reading.counters import countered
from icm_core.reading.fields.house import with_rules, with_structure
from icm_core.reading.fields.players import read_new_stacks
from icm_core.reading.fields.result import read_collected, read_order
from icm_core.reading.fields.seasons import read_season
from icm_core.reading.formats import with_file, with_paste
from icm_core.reading.nights import NightOptions, read_night
from icm_core.reading.offers import read_offer
from icm_core.reading.options import Options, PayoutsOptions
from icm_core.reading.prize_plan import read_prize_plan
from icm_core.reading.request import Request
from icm_core.reading.tables import read_request
from icm_core.reading.text.dates import read_period
from tests.reading import samples

NOW = datetime(2026, 3, 1, tzinfo=UTC)
TABLE = {"stacks": "Ann 50k, Bob 30k, Cy 20k", "payouts": "500 300 200", "blind": "1000"}
POOL = {"entries": "10", "buyin": "200"}
NIGHT = {"order": "Ann, Bob, Cy", "payouts": "50% 30% 20%", "buyin": "20"}
DEAL = read_offer(Request(Options(**TABLE | {"stacks": "<@1> 50k, Bob 30k, Cy 20k"})), 1, NOW)

# In a unit, § becomes the number of the repeat and ¶ a word that no other repeat has.
PIECES = [
    *" \n\t,;.:/|-+=&()\"'%$#@*x01a",
    *(" ", " ", "\n", ", ", "§", "¶", "¶ §00", "§k", "000", " and ", " x99999", "<@§>", "§th "),
]


class Reader(NamedTuple):
    read: Callable[[str], object]
    samples: list[str]
    longest: int = 6000  # Discord's limit on an option.
    may_leave_loop: bool = True


def _option(command, name, text, **others):
    request = with_paste(Request(Options(**TABLE | others | {name: text}), asker=1))
    if command is Command.DEAL:
        return read_offer(request, 1, NOW)
    return calculations.read(command, request)


def _night(name, text):
    return read_night(NightOptions(**NIGHT | {name: text}), House(), {}, 1, NOW)


def _suggested_prizes(name, text):
    return read_prize_plan(PayoutsOptions(**POOL | {name: text}), House()).ladder_plan.prizes(0)


def _file(text):
    return read_request(with_file(Request(Options(payouts="500 300")), text.encode()))


def _readers(prefix, read, longest=6000, **fields):
    return {
        f"{prefix} {name}": Reader(partial(read, name), texts.split(" ¦ "), longest)
        for name, texts in fields.items()
    }


_COUNTERS = (
    "#1 400, Bob 350, Cy 250 ¦ I want 20 more from Bob ¦ chip chop, and play for 100"
    " ¦ 400 / 350 / 250 ¦ Bob and Cy each give me 10, round to 5"
)
_FILES = {
    "PokerStars": samples.POKERSTARS,
    "GGPoker": samples.GGPOKER,
    "Poker Now log": samples.POKER_NOW_LOG,
    "Poker Now ledger": samples.POKER_NOW_LEDGER,
    "HoldemResources": samples.HOLDEM_RESOURCES,
    "spreadsheet": samples.SPREADSHEET + " ¦ Name,Chips,Bounty\nAnn,500,5\nBob,300,5\n",
    "seat lines": "Seat 1: Ann (5000 in chips)\nSeat 2: Bob (3000 in chips)\n",
    "list": "Ann 50k\nBob 30k\nbounties: ann 5\nbob 5\npayouts: 1st 500\n2nd 300\nblind: 1/2",
}
READERS = {
    **_readers(
        "/icm",
        partial(_option, Command.ICM),
        stacks="50k 30k 20k x2 ¦ 1. Ann (BTN) - 50,000\n2. Bob (SB) - 30,000 (30 bb)\ntotal 80k"
        " ¦ 3 players left: Ann has 50k, Bob and Cy are on 25k each ¦ " + samples.SPREADSHEET,
        payouts="50/30/20 of $1000 ¦ 1st $500, 2nd-3rd $250 (25%) ¦ 2 seats of 1100, 300 x2"
        " ¦ Place Prize\n1 Ann $500\n2 Bob $300\nTotal $800 ¦ 500 for first and 300 for second",
        bounties="Ann 20, Bob 35, Cy 10 ¦ 20 each ¦ 5 x3",
        blind="400/800 bb ante 800",
        chips="100k",
        pool="$1,000",
        keep="10% of the pool",
        round="to the nearest 5",
        save="none",
        tip="3%",
        premium="25% of the gap",
        edge="Bob +20%, Ann -5%",
        player="seat 2",
        button="Ann",
    ),
    **_readers(
        "/icm",
        partial(_option, Command.ICM, **POOL),
        entries="14, 5 rebuys and 3 add-ons at 10",
        buyin="400+5 each",
        rebuys="5 x 20",
        fee="2 per entry",
    ),
    **_readers("/bubble", partial(_option, Command.BUBBLE, caller="1", shover="2"), posted="300"),
    **_readers("/shove", partial(_option, Command.SHOVE), hand="ak suited", against="Ann and Bob"),
    **_readers("/fair", partial(_option, Command.FAIR, player="Ann"), offer=_COUNTERS),
    **_readers("/deal", partial(_option, Command.DEAL), minutes="2 hours", split="room chop"),
    **_readers("/payouts", _suggested_prizes, 4000, entries="14 + 5 rebuys", paid="top 3"),
    **_readers(
        "/night",
        _night,
        4000,
        order="1st Ann, 2nd Bob, 3rd Cy ¦ Ann, Bob and Cy ¦ 1. Ann Lee\n2. Bob\n3. Cy",
        payouts="1st 30, 2nd-3rd 15",
        rebuys="Ann 2, Bob x1 at 10",
        date="last friday ¦ 1 March 2026",
    ),
    **_readers(
        "/league",
        lambda name, text: with_rules(House(), {name: text}),
        40,
        currency="EUR",
        time_zone="new york",
    ),
    "/league structure": Reader(
        lambda text: with_structure(House(), "Usual", text, default=None),
        ["50% 25% x2"],
        500,
        may_leave_loop=False,
    ),
    "/league season": Reader(
        lambda text: read_season(text, (), NOW.date()), ["2026"], 100, may_leave_loop=False
    ),
    "/league date": Reader(
        lambda text: read_period(text, NOW.date()), ["May to June 2025"], 100, may_leave_loop=False
    ),
    "card counter": Reader(
        lambda text: countered(DEAL, text, 1, NOW), _COUNTERS.split(" ¦ "), 4000
    ),
    "card stacks": Reader(
        partial(read_new_stacks, DEAL.table()),
        ["#1 6k, Bob 4k, Cy out"],
        4000,
        may_leave_loop=False,
    ),
    "card order": Reader(
        lambda text: read_order(text, DEAL.table(), 0),
        ["Cy 3rd, Bob 2nd"],
        4000,
        may_leave_loop=False,
    ),
    "card collected": Reader(
        lambda text: read_collected(text, DEAL.table()), ["5 10 0"], 4000, may_leave_loop=False
    ),
    **_readers("file", lambda _, text: _file(text), 8 * 2**20, **_FILES),
}


class Stretch(NamedTuple):
    """A sample with one unit repeated somewhere in it."""

    before: str
    unit: str
    after: str

    def text(self, length):
        units, size = [], 0
        while size < length:
            number = str(len(units) + 1)
            word = "Z" + number.translate(str.maketrans("0123456789", "bcdfghjlnp"))
            units.append(self.unit.replace("§", number).replace("¶", word))
            size += len(units[-1])
        return self.before + "".join(units) + self.after


def stretched(reader: Reader, chance: random.Random) -> Stretch:
    """The unit is a few stray pieces, or a run of the sample's own words or lines."""
    words = re.findall(r"\w+|\W", chance.choice(reader.samples))
    start = chance.randrange(len(words) + 1)
    if chance.random() < 0.5:
        unit = "".join(chance.choices(PIECES, k=chance.choice([1, 1, 2, 3])))
    else:
        unit = "".join(words[start : start + chance.randint(1, 8)]) or " "
        if chance.random() < 0.3:
            unit = "".join(words[start:]).partition("\n")[0] + "\n"
        if chance.random() < 0.5:
            unit = re.sub(r"\d+", "§", re.sub(r"(?i)Ann|Bob|Cy", "¶", unit))
    after = chance.choice(["".join(words[start:])] * 2 + ["z"])
    return Stretch("".join(words[:start]), unit, after)


def _csv(players):
    rows = "".join(f"Player {n}a,{5000 + n},5,{players - n}\n" for n in range(players))
    return "players.csv", f"Name,Chips,Bounty,Prize\n{rows}".encode()


def _in_other_case(players):
    stacks = "\n".join(f"Z{n}z: 5k" for n in range(players))
    return "list.txt", f"{stacks}\nbounties: {stacks.lower()}".encode()


_PRIZES = {"payouts": "500 300 200"}
# Commands whose cost is in a number of players, not in their length.
HEAVY = {
    "a repeat with named bounties": (
        "icm",
        lambda n: (
            _PRIZES
            | {"stacks": f"5k x{n}", "bounties": ", ".join(f"p{n} 5" for n in range(1, 650))}
        ),
    ),
    "a run of prizes": ("icm", lambda n: {"stacks": "5k 3k", "payouts": f"1st-{n}th 5"}),
    "a deal for a crowd": ("deal", lambda n: _PRIZES | {"stacks": f"9k, 5k x{n - 1}"}),
    "a suggested ladder": ("payouts", lambda n: {"entries": f"{n}", "buyin": "20", "paid": f"{n}"}),
    "a spreadsheet": ("icm", lambda n: {"file": _csv(n)}),
    "names in another case": ("icm", lambda n: _PRIZES | {"file": _in_other_case(n // 2)}),
    "blank lines": ("icm", lambda n: _PRIZES | {"file": ("a.txt", b"a" + b"\n" * 80 * n + b"a")}),
}
