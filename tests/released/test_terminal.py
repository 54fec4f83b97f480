"""The terminal's commands and flags, and what it prints for other programs."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from pytest import approx

from bot.cli import main

SHARED = (
    "--stacks --payouts --pool --blind --file --chips --bounties --entries --buyin --rebuys "
    "--addons --fee --json --chart"
)
FLAGS = {
    "": "--config --version",
    "serve": "--config",
    "check": "--config",
    "backup": "--config",
    "demo": "--port",
    "icm": f"{SHARED} --keep --round --premium --edge --view --player --save --tip "
    "--bounty-rule --bounty_rule --csv",
    "bubble": f"{SHARED} --caller --shover --posted --knockout",
}
TABLE = ["--stacks", "Ann 50k, Bob 30k, Cy 20k", "--payouts", "€500 300 200"]
EXTRAS = ["--edge", "Bob +20%", "--bounties", "40 20 40", "--bounty-rule", "by chips"]
SATELLITE = [*TABLE[:3], "2 seats of 1100, 300"]
ANN = {
    "name": "Ann",
    "icm": "383.93",
    "chip_chop": "500.00",
    "room_chop": "400.00",
    "even_chop": "333.34",
}


def run(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def printed(*arguments):
    return json.loads(run(*arguments, "--json"))


def first_row(*arguments):
    run("icm", *arguments, "--csv", "out.csv")
    return next(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))


def assert_has(found, **released):
    assert {key: found[key] for key in released} == released


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_still_taken(command):
    for flag in FLAGS[command].split():
        value = [] if flag in ("--json", "--version") else ["1"]
        run(*command.split(), flag, *value, "--help")


def test_backup_takes_its_target_as_an_argument(old_database):
    Path("settings.toml").write_text(f"database_url = '{old_database}'")
    run("backup", "--config", "settings.toml", "copy.db")
    assert Path("copy.db").stat().st_size


def test_refused_input_exits_with_two():
    assert CliRunner().invoke(main, ["icm", *TABLE[:3], "nonsense"]).exit_code == 2


def test_icm_json():
    answer = printed("icm", *TABLE)
    assert_has(answer, currency="EUR", pool="1000.00", prizes=["500.00", "300.00", "200.00"])
    assert_has(answer, keep="0.00", save="0.00", tip="0.00")
    finish = approx([0.5, 0.339286, 0.160714], abs=1e-6)
    assert_has(answer["players"][0], **ANN, chips=50_000, paid=1, finish=finish)
    assert all({"gap_share", "capped", "amounts"} <= each.keys() for each in answer["premiums"])
    (quarter,) = printed("icm", *TABLE, "--premium", "25%")["premiums"]
    assert_has(quarter, gap_share=0.25, capped=False, amounts=["412.94", "310.38", "276.68"])


def test_notes_are_printed_as_strings():
    notes = printed("icm", *TABLE[:2], "--payouts", "50% 30% 20%")["notes"]
    assert {type(note) for note in notes} == {str}


def test_icm_json_keys_that_appear_where_they_apply():
    ann, bob, _ = printed("icm", *TABLE, *EXTRAS)["players"]
    assert_has(ann, bounty="40.00", bounty_share="50.00")
    assert_has(bob, icm_with_edge="340.11")
    assert_has(printed("icm", *SATELLITE)["players"][0], cash="-128.57")


def test_icm_csv():
    assert_has(first_row(*TABLE), **ANN, seat="1", chips="50000", paid="1.0")
    assert first_row(*TABLE, "--premium", "25%")["premium_25%"] == "412.94"
    assert {"premium_earned", "premium_generous"} <= first_row(*TABLE).keys()
    assert {"icm_with_edge", "bounty", "bounty_share"} <= first_row(*TABLE, *EXTRAS).keys()
    assert first_row(*SATELLITE)["cash"] == "-128.57"


def test_bubble_json():
    answer = printed("bubble", "--stacks", "Ann 20, Bob 10, Cy 10, Dee 10", "--payouts", "65 35")
    assert_has(answer["players"][0], name="Ann", chips=20)
    assert answer["matrix"][0][0] is None
    assert answer["matrix"][3][0] == approx(1.38, abs=0.005)
    assert isinstance(answer["notes"], list)


def test_bubble_json_for_one_all_in():
    table = ["--stacks", "Ann 60, Bob 40", "--payouts", "70 30"]
    answer = printed("bubble", *table, "--caller", "Bob", "--shover", "Ann")
    assert_has(answer, caller="Bob", shover="Ann", equity_now="46.00", equity_fold="46.00")
    assert_has(answer, equity_win="62.00", equity_lose="30.00")
    reverse = answer["reverse"]
    assert_has(reverse, caller="Ann", shover="Bob", equity_now="54.00", equity_fold="54.00")
    assert_has(reverse, equity_win="70.00", equity_lose="38.00")
    for call in (answer, reverse):
        assert_has(call, chips_at_risk=40, bubble_factor=approx(1), risk_premium=approx(0))
        assert_has(call, chip_break_even=0.5, required_equity=approx(0.5))
