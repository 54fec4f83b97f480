"""Words that answer the last offer, part deals in words, and the talk around an offer."""

import pytest

from bot.render.clauses import read_as
from icm_core import InputError
from icm_core.errors import DoubtError
from icm_core.reading.counters import countered
from tests.tables import ANN, BOB, CY, NOW, amounts, offered

# ICM is 383.93 / 327.50 / 288.57, for 500 / 300 / 200.
CY_ASKS = (CY, "I want 310")
CY_ON_300 = [377.18, 322.82, 300]


def after(*turns, **options):
    deal = offered(**options)
    for by, text in turns:
        deal = countered(deal, text, by, NOW).deal
    return deal


def choices(*turns):
    with pytest.raises(DoubtError) as doubt:
        after(*turns)
    return {choice.label: choice.applied_to(turns[-1][1]) for choice in doubt.value.choices}


@pytest.mark.parametrize(
    ("text", "for_cy"),
    [
        ("shall we split the difference", 299.28),
        ("I'll meet you in the middle", 299.28),
        ("what about 295?", 295),
        ("too rich for me, call it 295", 295),
        ("310 is too steep, I can stretch to 295", 295),
        ("295", 295),
        ("Cy, I could do 295", 295),
        ("you can have 295", 295),
        ("I'll give you 295", 295),
    ],
)
def test_an_answer_is_about_the_amount_being_argued_over(text, for_cy):
    assert amounts(after(CY_ASKS, (ANN, text)))[2] == for_cy


def test_halfway_is_between_the_last_two_offers():
    deal = after(CY_ASKS, (ANN, "Cy gets 296"), (CY, "meet me half way"))
    assert amounts(deal)[2] == 303


def test_halfway_to_a_split_moves_everyone():
    deal = after((ANN, "400 320 280"), (ANN, "chip chop"), (CY, "split the difference"))
    assert amounts(deal) == [450, 310, 240]


def test_there_is_no_difference_before_anyone_asks():
    with pytest.raises(InputError, match="no difference"):
        after((ANN, "meet halfway"))


def test_an_amount_near_the_speakers_own_is_theirs():
    assert amounts(after(CY_ASKS, (ANN, "what about 380")))[0] == 380


def test_an_amount_that_could_be_either_players_is_asked_about():
    readings = choices((CY, "I want 330"), (BOB, "what about 315"))
    assert readings == {"Cy": "Cy gets 315", "Me": "I get 315"}


def test_what_a_player_would_settle_for_replaces_what_they_want():
    assert amounts(after((ANN, "Cy asks 320 but would accept 300"))) == CY_ON_300


def test_a_gift_as_big_as_a_whole_amount_is_asked_about():
    assert choices((CY, "Ann hands me 300")) == {"300 in all": "Cy gets 300, Ann pays it"}


def test_a_percent_for_the_leader_is_asked_about():
    readings = choices((CY, "chip leader takes 40%"))
    firsts = {label: amounts(after((CY, text)))[0] for label, text in readings.items()}
    assert firsts == {"Of the gap": 430.36, "Of the pool": 400}


@pytest.mark.parametrize(
    ("text", "now", "left"),
    [
        ("we each lock 150, then play on", [150] * 3, [550]),
        ("new payouts: 420 330 250", [0] * 3, [420, 330, 250]),
        ("420/330/250, then carry on", [0] * 3, [420, 330, 250]),
        ("1st 420, 2nd 330, 3rd 250", [0] * 3, [420, 330, 250]),
        ("move 60 from first to third and play on", [0] * 3, [440, 300, 260]),
        ("we all put in 10 for the winner", [373.93, 317.50, 278.57], [30]),
        # What is left to split is 200 for every place.
        ("set aside 300 for 1st, 100 for 2nd", [200] * 3, [300, 100]),
        ("play for 300/100", [200] * 3, [300, 100]),
        # And here it is 300 / 300 / 200. Ann comes last 9 times in 56, and Bob 13 in 40.
        ("deal 800 and play for the rest", [283.93, 267.50, 248.57], [200]),
    ],
)
def test_part_deals_in_words(text, now, left):
    deal = after((CY, text))
    assert amounts(deal) == now
    assert deal.offer.terms.left == tuple(100 * prize for prize in left)


@pytest.mark.parametrize(
    ("text", "expected", "tip"),
    [
        ("ten more for me, Ann and Bob split the cost", [378.93, 322.50, 298.57], 0),
        ("three hundred for me, leave Bob alone", [372.50, 327.50, 300], 0),
        ("three twenty for Bob, Cy takes the difference", [383.93, 320, 296.07], 0),
        ("Bob played well, he gets 5 of mine", [383.93, 332.50, 283.57], 0),
        ("I give each of you 4", [387.93, 331.50, 280.57], 0),
        ("top 2 get 360 each, me 280", [360, 360, 280], 0),
        ("chop it three ways", [333.34, 333.33, 333.33], 0),
        ("we tip 2 each", [381.93, 325.50, 286.57], 6),
        ("I'll tip 8 out of my share", [383.93, 327.50, 280.57], 8),
        ("round down to fives, rest to the dealer", [380, 325, 285], 10),
    ],
)
def test_who_pays_and_who_is_left_alone(text, expected, tip):
    deal = after((CY, text))
    assert (amounts(deal), deal.offer.terms.tip) == (expected, 100 * tip)


def test_a_sum_can_come_off_the_last_ask():
    assert amounts(after(CY_ASKS, (ANN, "shave 10 off that"))) == CY_ON_300


def test_playing_for_the_rest_of_a_split_gets_a_wording_that_works():
    with pytest.raises(InputError) as refusal:
        after((CY, "icm, then we play for the rest"))
    assert after((CY, refusal.value.example)).offer.terms.left


def test_amounts_that_use_the_whole_pool_leave_nothing_to_play_for():
    assert after((ANN, "leave 100"), (CY, "400 320 280")).offer.terms.left == ()


def test_a_paid_bubble_is_a_new_ladder_if_play_goes_on():
    deal = after((CY, "bubble gets 40, play on"), payouts="700 300")
    assert (amounts(deal), deal.offer.terms.left) == ([0] * 3, (660_00, 300_00, 40_00))


@pytest.mark.parametrize(
    "text", ["swap 5% with Bob?", "Ann and I do a 30 saver", "Bob and me save 20", "last longer"]
)
def test_a_deal_between_two_players_is_refused(text):
    with pytest.raises(InputError, match="whole table"):
        after((CY, text))


def test_amounts_that_fall_short_may_leave_the_rest_to_play_for():
    deal = after((CY, choices((CY, "350 300 250"))["Play for the other 100"]))
    assert (amounts(deal), deal.offer.terms.left) == ([350, 300, 250], (100_00,))


@pytest.mark.parametrize(
    ("text", "now", "left"),
    [("keep 10% for the winner", None, (100_00,)), ("by chips", [400, 320, 280], ())],
)
def test_the_preview_has_the_other_reading(text, now, left):
    (other,) = countered(offered(), text, CY, NOW).others
    deal = after((CY, other.applied_to(text)))
    assert deal.offer.terms.left == left
    assert now is None or amounts(deal) == now


@pytest.mark.parametrize(
    "text",
    [
        "my taxi is outside, I want 300, it is raining",
        "no, I want 300",
        "300 for me because Ann has been running hot",
        "it's 3am and I have work at 7, gimme 300",
        "been a long night i want 300",
        "I'm in if I get 300",
        "ICM is a joke. I need 300",
        "Ann has twice my chips, so I'd take 300",
    ],
)
def test_talk_around_an_offer_does_not_stop_it(text):
    assert amounts(after((CY, text))) == CY_ON_300


@pytest.mark.parametrize(
    "text",
    [
        "I want 300, Ann picks up the slack",
        "even split, I'll never agree",
        "they take 300",
        "short stacks get 300",
        "20 off Ann, 10 to Bob",
        "I want a " + "very " * 60 + "modest 300",
        "honestly Zed should take 300 mate",
        "290 is peanuts",
        "why would anyone use ICM",
        "ICM is for accountants",
        "I didn't exactly say I want 300",
        "leave a cheeky 50 more",
        "I want 300 because Bob owes me 20",
        "I want 300, assuming a chip count",
        "I don't think I want 300",
        "even split? you must be joking",
        "even split, I would never sign up to that",
        "deal if I win I get 300",
        "Bob, what about 330",
        "I want 300, I'll sort out the shortfall",
        "I want 300, and likewise for the lot of you",
        "like hell Ann gets 400",
        "I get 300, split evenly between the others",
    ],
)
def test_words_that_could_move_money_are_never_passed_over(text):
    with pytest.raises(InputError):
        after((CY, text))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("I want a modest 300 and a pony", "Cy gets 300; passed over “modest”, “pony”"),
        ("Ann kindly gives Bob 10", "Bob gets 10 more from Ann; passed over “kindly”"),
        ("Bob surely merits 330", "Bob gets 330; passed over “surely merits”"),
        ("my taxi is outside, I want 300", "Cy gets 300; passed over “my taxi is outside”"),
        ("tip our lovely dealer 20", "tip 20; passed over “our lovely”"),
        ("ok guys, I want 300 please", "Cy gets 300"),
    ],
)
def test_the_preview_names_the_words_that_were_passed_over(text, reading):
    result = countered(offered(), text, CY, NOW)
    assert read_as(result.deal.table(), result.clauses).parts == ("Read as: ", reading)


def test_gifts_that_spell_out_an_ask_do_not_add_to_it():
    deal = after((CY, "I want 20 more, 10 from Ann and 10 from Bob"))
    assert amounts(deal) == [373.93, 317.50, 308.57]


def test_a_role_word_may_lack_a_letter():
    assert amounts(after((CY, "everybdy gets 300, play for the rest"))) == [300, 300, 300]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ditch the pennies", [384, 327, 289]),
        ("ditch the pennies, rest to the dealer", [383, 327, 288]),
        ("two short stacks get 300 each", [400, 300, 300]),
        ("I drop 10, 6 to Ann and 4 to Bob", [389.93, 331.50, 278.57]),
        ("10 off Ann, 6 to Bob and 4 to me", [373.93, 333.50, 292.57]),
        ("8 for Bob, Ann pays", [375.93, 335.50, 288.57]),
    ],
)
def test_one_phrase_may_depend_on_another(text, expected):
    assert amounts(after((CY, text))) == expected


def test_more_than_that_is_never_guessed_between_two_amounts():
    assert amounts(after(CY_ASKS, (CY, "I need 5 more than that")))[2] == 315
    with pytest.raises(InputError, match="either amount"):
        after(CY_ASKS, (BOB, "I need 5 more than that"))
