"""/fair prices a ladder left to play for."""

from bot.calculations.fair import FairCalculation
from bot.render.markup import to_discord
from icm_core.reading.options import Options
from icm_core.reading.request import Request


def test_a_new_ladder_pays_nothing_now_and_is_worth_its_icm():
    options = Options(
        stacks="Ann 120k, Bob 80k, Cy 45k, Dee 25k",
        payouts="1000 600 400 200",
        offer="make it 900 600 450 250 and keep playing",
        player="Ann",
    )
    calculation = FairCalculation.read(Request(options))
    answer, text = calculation.json(), to_discord(calculation.reply()).text
    assert (answer["left"], answer["keep"]) == (["900.00", "600.00", "450.00", "250.00"], "2200.00")
    assert [each["offered"] for each in answer["players"]] == ["0.00"] * 4
    assert [each["worth"] for each in answer["players"]] == ["687.13", "608.87", "502.42", "401.58"]
    assert [each["icm"] for each in answer["players"]] == ["719.86", "619.64", "488.45", "372.05"]
    assert "32.73 under your fair share of 719.86" in text
    assert "reasonable if it were worth 708.86." in text  # ICM, less 0.5% of the 2,200.
    assert "With no deal you are sure of 200." in text
