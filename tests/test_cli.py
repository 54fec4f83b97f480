import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.reading.samples import SPREADSHEET

TABLE = ["--stacks", "Ann 50k, Bob 30k, Cy 20k", "--payouts", "500 300 200"]


def run(*arguments, **details):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **details)


def test_the_version_is_the_newest_in_the_changelog():
    changelog = (Path(__file__).parents[1] / "CHANGELOG.md").read_text("utf-8")
    newest = re.search(r"^## (\S+)", changelog, re.MULTILINE)[1]
    assert run("--version").stdout == f"icm-bot, version {newest}\n"


def test_icm_prints_the_summary():
    assert "A chip chop gives Ann 116.07 more." in run("icm", *TABLE).stdout


def test_the_icm_json_keeps_its_shape():
    answer = json.loads(run("icm", *TABLE, "--json").stdout)
    assert answer["players"][1].items() >= {
        "name": "Bob",
        "chips": 30_000,
        "icm": "327.50",
        "chip_chop": "300.00",
        "room_chop": "320.00",
        "even_chop": "333.33",
    }.items()  # fmt: skip
    assert answer["players"][1]["finish"] == pytest.approx([0.3, 0.375, 0.325])
    assert (answer["pool"], answer["notes"], len(answer["premiums"])) == ("1000.00", [], 2)


def test_the_bubble_json_keeps_its_shape():
    answer = json.loads(run("bubble", *TABLE, "--caller", "Cy", "--shover", "1", "--json").stdout)
    assert (answer["equity_now"], answer["equity_lose"]) == ("288.57", "200.00")
    assert answer["matrix"][2][0] == pytest.approx(answer["bubble_factor"])
    assert answer["matrix"][0][0] is None
    assert {"required_equity", "risk_premium", "equity_win"} <= answer.keys()


def test_a_refusal_exits_2_on_standard_error():
    result = run("icm", "--stacks", "Ann 50k, Bob", "--payouts", "5", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Bob has no stack" in result.stderr


def test_a_file_can_come_from_standard_input():
    assert "383.93" in run("icm", "--file", "-", *TABLE[2:], input=SPREADSHEET).stdout


@pytest.mark.parametrize("command", ["icm", "bubble"])
def test_a_chart_is_written(command, tmp_path):
    run(command, *TABLE, "--chart", "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_everyone_can_be_written_as_csv(tmp_path):
    run("icm", *TABLE, "--csv", "all.csv")
    assert "2,Bob,30000,327.50,300.00" in (tmp_path / "all.csv").read_text("utf-8")


def test_a_calculation_loads_none_of_the_slow_libraries():
    call = f"bot.cli.main({['icm', *TABLE]}, standalone_mode=False)"
    script = f"import sys, bot.cli; {call}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True
    ).stdout.split()
    assert not {b"discord", b"sqlalchemy", b"matplotlib", b"babel"} & set(loaded)


@pytest.mark.parametrize(
    ("command", "phrases"),
    [
        ("bubble --caller me --shover Bob", ["You call Bob's all-in", "You need", "Bob calls you"]),
        ("bubble --caller Bob --shover me", ["Bob calls your all-in"]),
        ("shove --blind 2000 --player Bob --against me", ["You are all-in"]),
        ("shove --blind 2000 --player me", ["You (BTN)"]),
        ("shove --blind 2000 --player me --against Bob", ["You act before Bob", "so you are the"]),
        ("fair --offer 200/450/350 --player me", ["Don't take it. 200 is"]),
    ],
)
def test_a_player_named_me_is_called_you(command, phrases):
    table = ["--stacks", "me 9k, Bob 40k, Cy 22k", "--payouts", "500 300 200"]
    output = run(*command.split(), *table).output
    assert [phrase for phrase in phrases if phrase not in output] == []
