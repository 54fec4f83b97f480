import json

import pytest

from tests.test_cli import run

RESULT = "1. Cy (2 KOs)\nT2. Ann (rebuy)\nT2. Bob\n4. Dee"
NIGHT = ["night", "--payouts", "50% 30% 20%", "--buyin", "$20", "--points", "top five"]


def test_the_json_lists_the_finishers_winner_first():
    finishers = json.loads(run(*NIGHT, "--file", "-", "--json", input=RESULT).stdout)["finishers"]
    keys = ("name", "place", "won", "rebuys", "knockouts", "points")
    assert [tuple(each[key] for key in keys) for each in finishers] == [
        ("Cy", 1, "50.00", 0, 2, 10),
        ("Ann", 2, "25.00", 1, 0, 6),
        ("Bob", 2, "25.00", 0, 0, 6),
        ("Dee", 4, "0.00", 0, 0, 3),
    ]


def test_the_night_is_printed_with_its_points():
    rows = map(str.split, run(*NIGHT, "--order", RESULT).stdout.splitlines())
    assert ["T2", "Ann", "25", "-15", "6"] in rows


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ([], "at least two"),
        (["--order", "Cy, Ann", "--payouts", "$50 $70"], "The winner took least"),
        (["--order", "Cy, Ann", "--payouts", "$50", "--points", "most"], "Choose one of"),
        (["--order", "Cy, Ann", "--file", "-"], "not both"),
    ],
)
def test_a_refusal_or_a_question_exits_2(flags, reason):
    result = run("night", *flags, input=RESULT)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr
