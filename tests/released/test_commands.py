"""The commands as Discord is told of them."""

import pytest

TEXT, INTEGER, FLAG, ROLE, FILE = 3, 4, 5, 8, 11
SLASH, MESSAGE_MENU = 1, 3


def texts(names):
    return dict.fromkeys(names.split(), TEXT)


TABLE = texts("stacks payouts pool blind bounties")
TABLE |= {"file": FILE}
TERMS = texts("keep round premium edge save tip")
OPTIONS = {
    "icm": TABLE | TERMS | texts("view player") | {"private": FLAG},
    "bubble": TABLE | texts("caller shover posted knockout") | {"private": FLAG},
    "deal": TABLE | TERMS | {"split": TEXT, "minutes": INTEGER, "secret": FLAG},
    "help": {},
    "forget": {},
    "Price this table": {},
    "league rules": texts("currency style round keep minutes buyin rebuy_price addon_price fee")
    | {"secret": FLAG, "admin_role": ROLE},
    "league payouts": texts("name payouts") | {"default": FLAG},
    "league history": texts("player date deal"),
    "league season": texts("name") | {"share": FLAG},
    "league export": texts("date"),
    "league forget": texts("player"),
    "league erase": {},
}
REQUIRED = {("league payouts", "name"), ("league forget", "player")}
CHOICES = {
    ("icm", "view"): {"summary", "splits", "finish", "places", "shares", "working"},
    ("bubble", "knockout"): {"progressive", "plain"},
    ("deal", "split"): {"icm", "chip chop", "room chop", "even", "premium"},
    ("league rules", "style"): {"1,234.56", "1.234,56", "1 234,56", "1'234.56"},
}


@pytest.fixture
def commands(club):
    (sync,) = (r for r in club.env.http_requests if r.path.endswith("/commands"))
    found = {command["name"]: command for command in sync.json}
    return found | {f"league {sub['name']}": sub for sub in found["league"]["options"]}


@pytest.fixture
def options(commands):
    return {
        (name, option["name"]): option
        for name, command in commands.items()
        for option in command.get("options", [])
    }


async def test_every_command_is_still_of_its_kind(commands):
    released = dict.fromkeys(OPTIONS, SLASH) | {"Price this table": MESSAGE_MENU}
    assert {name: commands[name]["type"] for name in released} == released


async def test_there_are_ten_league_commands(commands):
    names = "rules payouts history season owed player export import forget erase"
    assert sorted(each["name"] for each in commands["league"]["options"]) == sorted(names.split())


async def test_the_table_commands_are_short(commands):
    most = {"icm": 16, "deal": 16, "fair": 14, "shove": 12, "bubble": 11}
    assert {name: len(commands[name]["options"]) for name in most} == most


async def test_every_option_keeps_its_type(options):
    released = {(c, name): kind for c, named in OPTIONS.items() for name, kind in named.items()}
    assert {key: options[key]["type"] for key in released} == released


async def test_no_option_has_become_required(options):
    required = {key for key, option in options.items() if option.get("required")}
    assert {key for key in required if key[0] in OPTIONS} <= REQUIRED


async def test_every_choice_is_still_offered(options):
    for key, released in CHOICES.items():
        assert released <= {choice["value"] for choice in options[key]["choices"]}, key


async def test_no_free_text_has_become_a_choice(options):
    released = {(command, name) for command, named in OPTIONS.items() for name in named}
    assert {key for key in released if options[key].get("choices")} <= CHOICES.keys()
