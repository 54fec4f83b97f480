"""Expected figures are worked by hand from the finishing orders of three players."""

import pytest

from bot import calculations
from bot.options import Command
from bot.render.markup import to_terminal
from icm_core.errors import DoubtError, InputError, MissingInputError
from tests.tables import amounts, offered, request

SHORT = {"stacks": "Ann 55k, Bob 33k, Cy 12k", "player": "Cy"}
CY_LAST = 0.55 * 33 / 45 + 0.33 * 55 / 67


def appraised(offer, **options):
    return calculations.read(Command.FAIR, request(offer=offer, **options))


def said(offer, **options):
    return to_terminal(appraised(offer, **options).reply())


@pytest.mark.parametrize(
    "offer", ["400/350/250", "Ann says 400/350/250, is that fair?", "me 250, Ann 400, Bob 350"]
)
def test_the_short_stack_is_told_what_playing_on_pays(offer):
    assert appraised(offer, **SHORT).json()["players"][2] == {
        "name": "Cy",
        "icm": "256.58",
        "offered": "250.00",
        "fair_share": "256.58",
        "worth": "250.00",
        "chance_more": pytest.approx(1 - CY_LAST),
        "chance_less": pytest.approx(CY_LAST),
    }


def test_an_offer_under_icm_gets_a_counter():
    text = said("400/350/250", **SHORT)
    assert "250 is 6.58 under your fair share of 256.58" in text
    assert "With no deal you are sure of 200." in text
    assert "more than with this deal 33% of the time, and less 67% of the time." in text
    assert "You could ask for 257" in text


def test_a_prize_equal_to_the_offer_is_neither_more_nor_less():
    cy = appraised("400/300/300").json()["players"][2]
    assert cy["chance_more"] == pytest.approx(0.2)
    assert cy["chance_less"] == pytest.approx(0.5 * 30 / 50 + 0.3 * 50 / 70)


def test_icm_rounded_up_is_worth_taking():
    assert "Take it. Cy, 290 is 1.43 over" in said("icm", round="5", player="Cy")


def test_an_offer_under_the_locked_prize_is_called_out():
    text = said("chip chop", **SHORT)
    assert "more than with this deal every time." in text
    assert "less than the locked prize" in text


def test_icm_in_the_json_is_of_the_money_dealt_now():
    figures = appraised("300 each, play for the rest").json()
    assert figures["keep"] == "100.00"
    # ICM of 400, 300 and 200: Ann's 383.93 less half of the 100.
    assert [player["icm"] for player in figures["players"]] == ["333.93", "297.50", "268.57"]


def test_an_offer_that_does_not_add_up_says_by_how_much():
    with pytest.raises(InputError, match="200 more than the 1,000"):
        appraised("400 400 400")
    with pytest.raises(DoubtError, match="100 less than the 1,000") as doubt:
        appraised("300 each")
    assert doubt.value.choices[0].text == "300 each, play for the rest"


def test_i_needs_a_player():
    with pytest.raises(MissingInputError) as missing:
        appraised("I want 20 more")
    assert missing.value.option == "player"
    assert appraised("I want 20 more", player="Cy").json()["players"][2]["offered"] == "308.57"


@pytest.mark.parametrize(
    ("offer", "expected"),
    [("400 350 250", [400, 350, 250]), ("Ann gives Cy 10", [373.93, 327.5, 298.57])],
)
def test_a_deal_opens_on_the_offer_as_it_was_appraised(offer, expected):
    assert amounts(offered(offer=offer)) == expected


def test_a_deal_does_not_drop_an_offer_that_pays_a_busted_player():
    with pytest.raises(InputError, match="no chips"):
        offered(stacks="Ann 50k, Bob 30k, Cy 0", offer="450 350 200")


def verdict(offer, player, **options):
    return appraised(offer, player=player, **options).json()["verdict"]


HEADS_UP = {"stacks": "Ann 70k, Bob 30k", "payouts": "600 400"}  # ICM 540, and Generous 546.


@pytest.mark.parametrize(
    ("anns", "for_ann", "for_bob"),
    [
        (534.99, "refuse", "take"),
        (535, "reasonable", "take"),
        (540, "reasonable", "take"),
        (540.01, "reasonable", "reasonable"),
        (545.99, "reasonable", "reasonable"),
        (546, "take", "reasonable"),
        (551, "take", "reasonable"),
        (551.01, "take", "refuse"),
    ],
)
def test_the_verdict_changes_at_the_top_of_the_range_and_half_a_percent_under_it(
    anns, for_ann, for_bob
):
    offer = f"Ann {anns}, Bob the rest"
    assert [verdict(offer, name, **HEADS_UP) for name in ("Ann", "Bob")] == [for_ann, for_bob]


def test_each_verdict_has_its_own_words():
    assert "Take it. Bob, 460 is your fair share." in said("icm", player="Bob", **HEADS_UP)
    close, far = (said(offer, player="Bob", **HEADS_UP) for offer in ("545 455", "600 400"))
    assert "Reasonable. Bob, 455 is 5 under your fair share of 460." in close
    assert "You could ask for 460." in close
    assert "Don't take it. Bob, 400 is 60 under your fair share of 460." in far
    assert "Anything from 449 is reasonable here. You could ask for 460." in far


def test_a_big_premium_is_refused_for_whoever_pays_too_much_of_it():
    assert [verdict("420 320 260", name) for name in ("Ann", "Bob", "Cy")] == [
        "take",
        "reasonable",
        "refuse",
    ]
    assert "Cy should not take this." in said("420 320 260")
    assert appraised("420 320 260").json()["verdict"] is None


@pytest.mark.parametrize("split", ["icm", "earned", "generous"])
@pytest.mark.parametrize("terms", [{}, {"round": "20"}, {"keep": "150"}, {"tip": "5%"}])
def test_no_split_that_the_bot_suggests_is_refused(split, terms):
    verdicts = [verdict(split, name, **terms) for name in ("Ann", "Bob", "Cy")]
    assert "refuse" not in verdicts
    assert split != "generous" or "round" in terms or verdicts[0] == "take"


def test_coarse_rounding_does_not_make_a_low_offer_one_to_take():
    assert verdict("icm", "Bob", round="100") == "reasonable"  # 300, for an ICM of 327.50.


def test_less_than_the_locked_prize_is_never_reasonable():
    assert verdict("Ann 450, Bob 351, Cy 199", "Cy", stacks="Ann 70k, Bob 30k, Cy 0.1k") == "refuse"


def test_worth_and_odds_count_the_money_left_to_play_for():
    table = {"stacks": "Ann 120k, Bob 80k, Cy 45k, Dee 25k", "payouts": "1000 600 400 200"}
    answer = appraised("400 each, play for the rest", player="Ann", **table)
    figures, text = answer.json(), to_terminal(answer.reply())
    assert (figures["verdict"], figures["keep"], figures["left"]) == (
        "refuse",
        "600.00",
        ["600.00"],
    )
    # She has 4 in 9 of the chips. Only second place pays her more with no deal.
    ann, second = figures["players"][0], 80 * 120 / 190 + 45 * 120 / 225 + 25 * 120 / 245
    assert (ann["offered"], ann["worth"], ann["fair_share"]) == ("400.00", "666.67", "719.86")
    assert ann["chance_more"] == pytest.approx(second / 270)
    assert "worth 666.67 to you, which is 53.19 under your fair share of 719.86" in text
    assert "Place for place, you would take home more than with this deal 32% of the time" in text


@pytest.mark.parametrize("edge", ["Bob +20%", "+20%", "20%", "me +20%"])
def test_an_edge_moves_the_range_and_not_the_offer(edge):
    assert verdict("Bob 337", "Bob") == "take"
    figures = appraised("Bob 337", player="Bob", edge=edge).json()
    assert figures["players"][1]["fair_share"] == "340.11"
    assert figures["verdict"] == "reasonable"
    assert appraised("icm", player="Bob", edge=edge).json()["players"][1]["offered"] == "327.50"


def test_a_big_edge_turns_down_icm():
    assert verdict("icm", "Bob", edge="+50%") == "refuse"


def test_an_edge_with_no_name_needs_a_player():
    with pytest.raises(MissingInputError) as missing:
        appraised("icm", edge="+20%")
    assert missing.value.option == "player"


def offered_to_each(offer):
    return [float(each["offered"]) for each in appraised(offer, player="Cy").json()["players"]]


@pytest.mark.parametrize(
    ("offer", "readings"),
    [
        ("I take 450, Bob gets 310 and you get 240", {"Ann": [450, 310, 240]}),
        (
            "I take 420 and you two split the rest",
            {"Ann": [420, 290, 290], "Bob": [290, 420, 290], "Cy (me)": [290, 290, 420]},
        ),
        ("I give you 10", {"Ann": [373.93, 327.5, 298.57], "Bob": [383.93, 317.5, 298.57]}),
    ],
)
def test_an_offer_that_holds_you_asks_who_said_it(offer, readings):
    with pytest.raises(DoubtError, match="Who said") as doubt:
        appraised(offer, player="Cy")
    assert {c.label: offered_to_each(c.applied_to(offer)) for c in doubt.value.choices} == readings


@pytest.mark.parametrize("offer", ["I want 420", "420", "make it 420", "420 for me, rest ICM"])
def test_an_ask_that_passes_a_bigger_stack_asks_who_said_it(offer):
    with pytest.raises(DoubtError, match="Who said") as doubt:
        appraised(offer, player="Cy")
    assert [choice.label for choice in doubt.value.choices] == ["Ann", "Bob", "Cy (me)"]
    for seat, choice in enumerate(doubt.value.choices):
        assert offered_to_each(choice.applied_to(offer))[seat] == 420


@pytest.mark.parametrize(
    ("offer", "mine"),
    [
        ("Cy gets 420", 420),
        ("I want 300, what do you think", 300),
        ("Ann 400, Bob 250, me 350", 350),
    ],
)
def test_nobody_is_asked_who_said_what_only_one_player_can_have(offer, mine):
    assert offered_to_each(offer)[2] == mine


def test_the_example_under_a_refused_offer_suits_the_table():
    with pytest.raises(InputError) as refusal:
        appraised("blah", payouts="900 500 100")
    assert appraised(refusal.value.example, payouts="900 500 100").clauses
