import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.render import clauses
from icm_core import InputError
from icm_core.deal.clauses import Change
from icm_core.errors import DoubtError
from icm_core.money import NUMBER_STYLES, Currency
from icm_core.pricing.figures import SumError, price
from icm_core.reading import counters
from icm_core.reading.counters.grammar import SHAPES
from icm_core.reading.counters.meanings import MEANINGS
from icm_core.terms import Terms
from tests.core.builders import table
from tests.tables import CY, HOST, NOW, amounts, offered


def countered(*texts, **options):
    """Cy counters with each text in turn."""
    deal = offered(**options)
    for text in texts:
        deal = counters.countered(deal, text, CY, NOW).deal
    return deal


# ICM is 383.93 / 327.50 / 288.57. Ann and Bob hold 183.93 and 127.50 above the locked prize.
@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["I want 300"], [377.18, 322.82, 300]),
        (["300"], [377.18, 322.82, 300]),
        (["300 or no deal"], [377.18, 322.82, 300]),
        (["I'll do it for 300, sorry"], [377.18, 322.82, 300]),
        (["I'll give Bob 5 from my share, everyone else as is"], [383.93, 332.50, 283.57]),
        (["keep 100 on the table to play for"], [333.93, 297.50, 268.57]),
        (["id do 300"], [377.18, 322.82, 300]),
        (["make mine 300 and we have a deal"], [377.18, 322.82, 300]),
        (["not taking less than $300"], [377.18, 322.82, 300]),
        (["round me up to 300 and im in"], [377.18, 322.82, 300]),
        (["what if we do 380, 320, 300"], [380, 320, 300]),
        (["ill give Bob 5 of mine so we can go to bed"], [383.93, 332.50, 283.57]),
        (["Ann and Bob each throw me 10"], [373.93, 317.50, 308.57]),
        (["everyone takes 300, winner gets the last 100"], [300, 300, 300]),
        (["300 for me and the rest split evenly between you two"], [350, 350, 300]),
        (["cy gets 300"], [377.18, 322.82, 300]),
        (["give me 300 please"], [377.18, 322.82, 300]),
        (["Cy 300"], [377.18, 322.82, 300]),
        (["I want 300, Ann pays it"], [372.50, 327.50, 300]),
        (["I want 300", "Ann pays it"], [372.50, 327.50, 300]),
        (["I want 10 more from Bob"], [383.93, 317.50, 298.57]),
        (["leader gets 25% of the gap"], [412.94, 310.38, 276.68]),
        (["Leader gets 25% of the gap and I pay it"], [412.95, 327.50, 259.55]),
        (["leave 100"], [333.93, 297.50, 268.57]),
        (["leave 40 and round to fives"], [365, 315, 280]),
        (["round to fives", "leave 40 to play for"], [365, 315, 280]),
        (["room chop"], [400, 320, 280]),
        (["I want 300", "ICM"], [383.93, 327.50, 288.57]),
        (["390 320 290"], [390, 320, 290]),
        (["Cy 290, Ann 390, Bob 320"], [390, 320, 290]),
        (["390 320 290", "I want 300, Ann pays"], [380, 320, 300]),
        (["leave 100; 350/300/250"], [350, 300, 250]),
        (["chip chop, tip 10%"], [450, 270, 180]),
        *(
            ([text], [377.18, 322.82, 300])
            for text in (
                "I'll take 300",
                "ok, can I get 300?",
                "gimme 300 thanks",
                "300 for me 🙏",
                "I need at least 300 bucks",
            )
        ),
        *(
            ([text], [363.93, 327.50, 308.57])
            for text in (
                "I want 20 from Ann",
                "Ann gives me 20",
                "big stack pays 20 to Cy",
                "take 20 off Ann",
                "move 20 from Ann to Cy",
                "give Cy an extra 20, Ann pays",
                "Ann -20, me +20",
            )
        ),
        (["I get 10 more from Ann, Bob gets 5 more from Ann"], [368.93, 332.50, 298.57]),
        (["I get 10 more from Bob and Bob gets 5 more from Ann"], [378.93, 322.50, 298.57]),
        (["300 each and play for 100"], [300, 300, 300]),
        (["350 300 250, play for the rest"], [350, 300, 250]),
        (["350 300 250 leave 100"], [350, 300, 250]),
        (["save 100 for the winner"], [333.93, 297.50, 268.57]),
        *(
            ([text], [377.18, 322.82, 300])
            for text in ("make it 300", "can I have 300", "short stack gets 300", "I want 30%")
        ),
        (["300 for me, rest ICM"], [377.18, 322.82, 300]),
        (["I want 11.43 over ICM"], [377.18, 322.82, 300]),
        (["even", "I want 10% over ICM, rest ICM"], [366.88, 315.69, 317.43]),
        (["Ann 420, rest split evenly"], [420, 290, 290]),
        (["Ann gets 420", "split the rest evenly"], [420, 290, 290]),
        (["Ann 420, everyone else 290"], [420, 290, 290]),
        (["Ann 420, Bob 310, Cy the rest"], [420, 310, 270]),
        (["Bob and I split 580"], [420, 290, 290]),
        (["Bob and Cy 290 each"], [420, 290, 290]),
        (["400 300 x2"], [400, 300, 300]),
        (["390,320,290"], [390, 320, 290]),
        (["1. Ann 390 2. Bob 320 3. Cy 290"], [390, 320, 290]),
        (["Ann 39% Bob 32% Cy 29%"], [390, 320, 290]),
        (["100 each, rest by chips"], [450, 310, 240]),
        (["everyone gets 300, winner takes the rest"], [300, 300, 300]),
        (["350 300 250 and 100 to the winner"], [350, 300, 250]),
        (["halfway between even and room chop, round to 5s"], [370, 325, 305]),
        (["take 5 from everyone for me"], [378.93, 322.50, 298.57]),
        (["I want 5 from Ann and 5 from Bob"], [378.93, 322.50, 298.57]),
        (["Ann gives 5 to Bob and 10 to Cy"], [368.93, 332.50, 298.57]),
        # What a counter does not mention stands.
        (["chip chop, Ann gives me 20"], [480, 300, 220]),
        (["room chop, I want 10 more"], [393.75, 316.25, 290]),
        (["Ann gives me 10", "leave 100"], [323.93, 297.50, 278.57]),
        (["leave 50, 250 each, play for the rest"], [250, 250, 250]),
        (["round to 10, Bob gets 335", "Bob gives me 10"], [380, 325, 295]),
        (["I want 20 more from Bob", "I want 320, Ann pays it"], [372.50, 307.50, 320]),
        (["I want 40 more", "leader gets 10% of the gap"], [395.54, 320.65, 283.81]),
        (["I want 10 more and Bob wants 5 more"], [368.93, 332.50, 298.57]),
        (["Ann -20, Bob +5, Cy +15"], [363.93, 332.50, 303.57]),
        (["I want 300", "I want 300, Ann pays it"], [372.50, 327.50, 300]),
        (["I want 300", "I want 310, Ann pays it"], [367.18, 322.82, 310]),
        (["400 300 300", "I want 30 more"], [380, 290, 330]),
        (["402 319 279", "round to fives"], [400, 320, 280]),
        (["leader gets 25% of the gap", "Ann gets 5 more from Bob"], [417.94, 305.38, 276.68]),
        (["I want 300", "Bob gets 5 more from me"], [377.18, 327.82, 295]),
        (["I want 300", "Bob gets 330"], [370, 330, 300]),
        (["I want 300, Ann pays it", "I want 30 more"], [355.25, 314.75, 330]),
    ],
    ids=str,
)
def test_counters_as_people_say_them(texts, expected):
    assert amounts(countered(*texts)) == expected


def test_a_named_amount_in_whole_units():
    table = {
        "stacks": "A 1.24m B 860k D 455k <@3> 245k",
        "payouts": "400 250 160 110",
        "round": "1",
    }
    assert amounts(countered("I want 180", **table)) == [286, 253, 201, 180]


def test_less_than_one_unit_can_be_left_for_the_others():
    deal = countered(
        "Ann gets 195", stacks="<@1> 90k, <@2> 6k, <@3> 4k", payouts="$200", round="10"
    )
    assert amounts(deal) == [195, 5, 0]


def test_me_is_never_taken_for_another_player_named_me():
    with pytest.raises(InputError, match="more than one player"):
        countered("give me 300", stacks="Me 50k, <@2> 30k, <@3> 20k")


def test_anyone_can_ask_for_a_satellite_seat():
    deal = countered("I want a seat", payouts="2 seats of 1100, 300")
    assert deal.offer.figures.takers == (0, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("I want 501", "more than first prize"),
        ("I want 450, Bob pays it", "takes Bob below the locked prize"),
        ("400 320 290", "10 more than the 1,000"),
        ("400 320", "3 players, but the amounts number 2"),
        ("give Bob 20", "only 20"),
        ("I want 180", "takes Cy below the locked prize of 200, by 20"),
        ("Bob gets 200, I get 200", "gives Ann more than first prize"),
        ("I want 300 from Ann", "could be 300 in all, or 300 more"),
        ("I want 280, Ann pays it", "nothing to pay"),
        ("I want 300, Ann pays, Bob pays", "Name one payer"),
        ("no premium", "as it stands"),
        ("I want " + "1" * 3990 + "x", "do not understand"),
        ("I get 25% of the gap", "Only the chip leader"),
        ("Ann pays it", "nothing to pay"),
        ("I want 300, I pay it", "cannot both"),
        ("Zed wants 300", "no such player"),
        ("I want 300 and a cut", "do not understand"),
        ("leave 1100", "100 more to play for than there is"),
        ("I want at least 280", "Cy gets 288.57 as it stands"),
        ("I don't want 300", "“don't”"),
        ("no 300", "“no”"),
        ("I want 300 👎", "“👎”"),
        ("I want 300 if Bob gets 320", "hang on “if”"),
        ("I want 300 tomorrow", "“tomorrow”"),
        ("I want 20 more than Bob", "“than Bob”"),
        ("I want 20 more, 10 from Ann and 5 from Bob", "two amounts"),
        ("leave 40, leave 50", "two ways"),
        ("Ann 400, 300", "whose 300"),
        ("1 " * 401, "up to 400 words"),
        ("icm", "as it stands"),
    ],
    ids=lambda text: text[:40],
)
def test_an_impossible_counter_gives_its_reason(text, cause):
    with pytest.raises(InputError, match=cause):
        countered(text)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("280 320 400", [[400, 320, 280], [280, 320, 400]]),
        ("leave 50, 250 300 400", [[400, 300, 250], [250, 300, 400]]),
        ("I want 10 from Ann and Bob", [[373.93, 317.50, 308.57], [378.93, 322.50, 298.57]]),
    ],
)
def test_each_reading_of_a_doubt_is_a_counter(text, readings):
    stacks = {"stacks": "Will 50k, <@2> 30k, <@3> 20k"} if "leave" in text else {}
    with pytest.raises(DoubtError) as doubt:
        countered(text, **stacks)
    rewritten = [choice.applied_to(text) for choice in doubt.value.choices]
    assert [amounts(countered(each, **stacks)) for each in rewritten] == readings


def test_amounts_that_do_not_sum_are_carried_by_the_refusal():
    with pytest.raises(SumError) as refusal:
        countered("Cy 290, Ann 400, Bob 320")
    assert (refusal.value.amounts, refusal.value.total) == ((400_00, 320_00, 290_00), 1000_00)


def test_a_name_that_holds_the_word_leader_is_not_the_leader():
    with pytest.raises(InputError, match="Only the chip leader") as refusal:
        countered("RingLeader gets 25% of the gap", stacks="Ann 50k, RingLeader 30k, <@3> 20k")
    assert refusal.value.example.startswith("RingLeader gets")


def test_a_name_is_never_passed_over_as_filler():
    deal = countered("Will 10 more from Bob", stacks="Will 50k, <@2> 30k, <@3> 20k")
    assert amounts(deal) == [393.93, 317.50, 288.57]


@pytest.mark.parametrize("style", NUMBER_STYLES)
@pytest.mark.parametrize("code", ["", "USD", "SEK", "BRL", "PLN", "CHF", "KWD", "JPY"])
@pytest.mark.parametrize("amount", [12_345, 1_234_567, 2_000_000])
def test_an_amount_reads_back_as_it_is_printed(code, style, amount):
    currency = Currency(code, {"KWD": 3, "JPY": 0}.get(code, 2), style)
    at = table(prizes=(5_000_000, 3_000_000, 2_000_000), currency=currency)
    text = f"Cy gets {currency.format(amount)} more from Ann"
    assert counters.read_clauses(text, at, price(at, Terms()), None) == (Change(2, amount, 0),)


def test_the_preview_says_how_a_counter_was_read():
    result = counters.countered(offered(pool="$1000"), "gimme 10 from Ann, leave 40", CY, NOW)
    assert clauses.read_as(result.deal.table(), result.clauses).parts == (
        "Read as: ",
        "Cy gets $10 more from Ann; leave $40 to play for",
    )


CLAUSES = [
    "I want 300",
    "Bob wants 333.33",
    "Ann gets 5 less",
    "Ann pays it",
    "Bob pays",
    "leader gets 50%",
    "leave 41",
    "round to 5",
    "tip 3",
    "even",
    "chip chop",
    "390 320 290",
    "no premium",
]


def haggled(texts):
    """Return the counters that are taken, each on top of those taken before it."""
    taken = []
    for text in texts:
        try:
            countered(*taken, text)
        except InputError:
            continue
        taken.append(text)
    return taken


@settings(max_examples=250)
@given(
    st.lists(
        st.lists(st.sampled_from(CLAUSES) | st.text(max_size=8), max_size=3).map(", ".join),
        max_size=4,
    )
)
def test_any_haggling_sums_or_is_refused(texts):
    taken = haggled(["I want 310", *texts])
    assert taken[0] == "I want 310"
    offer = countered(*taken).offer
    assert sum(offer.figures.amounts) + offer.terms.keep + offer.terms.tip == 1000_00


@given(st.lists(st.sampled_from(CLAUSES), max_size=4))
def test_after_any_haggling_a_transfer_moves_only_its_two_players(texts):
    taken = haggled(texts)
    ann, bob, cy = countered(*taken).offer.figures.amounts
    assume(bob >= 203_00)  # Or he cannot pay and keep the locked prize.
    after = countered(*taken, "Bob gives me 3").offer.figures.amounts
    assert after == (ann, bob - 3_00, cy + 3_00)


def test_talk_that_may_matter_is_left_out_only_on_request():
    text = "Bob books my taxi, I want 300"
    with pytest.raises(DoubtError) as caught:
        countered(text)
    (choice,) = caught.value.choices
    assert choice.label == "Leave out “Bob books my taxi”"
    assert amounts(countered(choice.applied_to(text))) == [377.18, 322.82, 300]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("no way Ann gets 400", "“no”"),
        ("no way Ann 400, Bob 320, Cy 280", "“no”"),
        ("nah chip chop", "“nah”"),
        ("300 no thanks", "“no”"),
        ("chip chop? nah", "“nah”"),
        ("Ann gets 400? no way!", "“no”"),
        ("I want 300, if Bob agrees", "“if”"),
        ("chip chop is unfair", "“unfair”"),
        ("I want 10 less than Bob", "“than Bob” after “I want 10 less”"),
        ("leave 50 more", "“more” after “leave 50”"),
        ("chop it 4 ways evenly", "3 players"),
        ("I want 4th place money plus 50", "no prize for 4th"),
    ],
)
def test_no_button_changes_what_a_counter_means(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        countered(text)
    assert not isinstance(refusal.value, DoubtError)


def test_a_clause_is_left_out_whole():
    with pytest.raises(DoubtError) as caught:
        countered("chip chop is tempting, I want 300")
    assert [choice.label for choice in caught.value.choices] == [
        "Leave out “chip chop is tempting”"
    ]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["nah, I want 300"], [377.18, 322.82, 300]),
        (["lol no way! 300"], [377.18, 322.82, 300]),
        (["I give Bob 10", "I give Ann 10 instead"], [393.93, 327.50, 278.57]),
        (["I give Bob 10", "actually I give Ann 10"], [393.93, 327.50, 278.57]),
        (["I give Bob 10", "I give Ann 10", "I give Ann 5 instead"], [388.93, 337.50, 273.57]),
        (["I give Bob 10", "actually I give Bob 5"], [383.93, 332.50, 283.57]),
        (["I give Bob 10", "I'll just give Bob 5"], [383.93, 332.50, 283.57]),
        (["I give Bob 10", "I just give Bob another 5"], [383.93, 342.50, 273.57]),
        (["I want 20 more from Ann", "ok just 10 more"], [373.93, 327.50, 298.57]),
        (["I want 20 more from Ann", "I take just 5 less"], [368.93, 327.50, 303.57]),
        (["Ann gives Bob 10", "I just want 5 from Ann"], [368.93, 337.50, 293.57]),
        (["I have 20k, I should get 300"], [377.18, 322.82, 300]),
        (["I want 3rd place money plus 100"], [377.18, 322.82, 300]),
        (["I want second place money"], [377.18, 322.82, 300]),
    ],
    ids=str,
)
def test_counters_amid_haggling(texts, expected):
    assert amounts(countered(*texts)) == expected


def test_instead_is_refused_where_it_could_replace_either_of_two_asks():
    with pytest.raises(InputError, match="which earlier ask"):
        countered("Bob gives Ann 5", "I give Bob 10", "I give Ann 10 instead")


@pytest.mark.parametrize(
    "text", ["chop it 4 ways evenly", "split it evenly four ways", "4-way even chop"]
)
def test_an_even_chop_may_count_its_ways(text):
    assert amounts(countered(text, stacks="A 50k, B 30k, <@3> 20k, D 10k")) == [250] * 4


# ICM is 383.93 / 327.50 / 288.57, and the second gift stays as it was made.
@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("Bob gives Ann 5", [388.93, 337.50, 273.57]),
        ("Bob gives me 5", [383.93, 337.50, 278.57]),
        ("Ann gives me 5", [378.93, 342.50, 278.57]),
    ],
)
def test_a_gift_can_be_replaced_after_its_receiver_makes_one(second, expected):
    assert amounts(countered("I give Bob 10", second, "I give Bob 15 instead")) == expected


@pytest.mark.parametrize(
    "said", ["I have 21k", "Ann has 50,000 chips", "Ann and Bob have 80k", "I have 10bb"]
)
def test_a_stack_that_is_about_right_is_passed_over(said):
    assert amounts(countered(f"{said}, I want 300")) == [377.18, 322.82, 300]


@pytest.mark.parametrize(
    "text",
    [
        "I have 45k, I want 300",
        "I have 90% in chips, I want 300",
        "I have 45k and want 300",
        "I want 300, Ann has 20k",
        "Ann and Bob have 5k, I want 300",
    ],
)
def test_a_stack_that_the_deal_does_not_have_is_asked_about(text):
    with pytest.raises(DoubtError, match="priced with") as caught:
        countered(text)
    (choice,) = caught.value.choices
    assert amounts(countered(choice.applied_to(text))) == [377.18, 322.82, 300]


@pytest.mark.parametrize("text", ["jose nunez gets 400", "JOSE gets 400", "give jos 400"])
def test_a_name_may_be_typed_without_its_accents(text):
    assert amounts(countered(text, stacks="José Núñez 50k, Bob 30k, <@3> 20k"))[0] == 400


@pytest.mark.parametrize("other", ["Jose", "Josef"])
def test_the_start_of_a_name_with_its_accents_is_not_another_name_without_them(other):
    deal = countered("José gets 400", stacks=f"José Luis 50k, {other} 30k, <@3> 20k")
    assert amounts(deal)[0] == 400


def test_a_name_as_it_is_spelt_wins_over_one_without_its_accents():
    assert amounts(countered("zoe gets 340", stacks="Zoë 50k, Zoe 30k, <@3> 20k"))[1] == 340
    with pytest.raises(InputError, match="more than one player"):
        countered("zoe gets 340", stacks="Zoë 50k, Zoé 30k, <@3> 20k")


def test_a_stack_in_big_blinds_is_checked_where_the_blind_is_known():
    assert amounts(countered("I have 10bb, I want 300", blind="2000"))[2] == 300
    with pytest.raises(DoubtError, match="priced with"):
        countered("I have 30bb, I want 300", blind="2000")


@pytest.mark.parametrize(
    "text",
    [
        "Bob has 30k and wants 340",
        "Bob has 30k so should get 340",
        "Bob has 30k, so at least 340",
        "Bob gives Ann 5 and gets 340",
        "Bob has 30k so I think should get 340",
        "Bob has 30k, nothing under 340",
        "Bob has 30k, 340 minimum",
        "Bob gives Ann 5 and won't go under 340",
        "Bob has 30k, round to fives, should get 340",
    ],
)
def test_an_ask_that_runs_on_from_another_player_is_not_taken_for_the_speakers(text):
    with pytest.raises(DoubtError, match="Who is") as caught:
        countered(text)
    his, mine = (amounts(countered(choice.applied_to(text))) for choice in caught.value.choices)
    assert (his[1], mine[2]) == (340, 340)


def test_an_ask_in_the_third_person_needs_a_name():
    with pytest.raises(InputError, match="Name the player"):
        countered("gets 300")


@pytest.mark.parametrize(
    "text",
    [
        "Ann has 50k, gimme 300",
        "Ann has 50k, make it 300",
        "I have 20k and want 300",
        "want 300",
        "they offered me 300",
        "2nd place money",
    ],
)
def test_an_ask_that_is_plainly_the_speakers_needs_no_name(text):
    assert amounts(countered(text)) == [377.18, 322.82, 300]


def test_a_new_thought_with_no_name_is_the_speakers():
    assert amounts(countered("Ann gets 380, want 300")) == [380, 320, 300]


def test_one_amount_with_a_thousands_comma_is_not_a_list():
    assert amounts(countered("3,000", payouts="5000 3000 2000"))[2] == 3000


def test_a_list_of_two_is_not_one_amount_with_a_decimal_comma():
    assert amounts(countered("60,40", stacks="Ann 50k, <@3> 30k", payouts="65 35")) == [60, 40]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bob gives Ann 5 and gets 10 from me", [388.93, 332.50, 278.57]),
        ("Bob has 30k and wants 10 from me", [383.93, 337.50, 278.57]),
    ],
)
def test_a_gift_that_runs_on_from_another_player_is_asked_about(text, expected):
    with pytest.raises(DoubtError, match="Who is") as caught:
        countered(text)
    assert amounts(countered(caught.value.choices[0].applied_to(text))) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I take 450, Bob gets 310 and you get 240",
        "Ann says they take 450 and we split the rest",
        "I want 300, Bob reckons he is owed fifty",
        "I want 300, Bob can hang on to half",
        "I want 300, somebody else pays",
        "Bob is owed 340ish, round to fives",
    ],
)
def test_no_button_leaves_out_words_that_hold_money(text):
    with pytest.raises(InputError, match="do not understand") as refusal:
        countered(text)
    assert not getattr(refusal.value, "choices", ())


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("I want 600, Bob books my taxi", []),  # More than first prize.
        ("Bob and Cy get 580", ["580 between them"]),
        ("I want 300 from Ann", ["300 in all"]),
        ("I want 300, Bob books my taxi", ["Leave out “Bob books my taxi”"]),
    ],
)
def test_every_button_leads_to_an_answer(text, labels):
    with pytest.raises(DoubtError) as doubt:
        countered(text)
    assert [choice.label for choice in doubt.value.choices] == labels
    for choice in doubt.value.choices:
        assert sum(amounts(countered(choice.applied_to(text)))) == pytest.approx(1000)


@pytest.mark.parametrize("by", [CY, HOST])
@pytest.mark.parametrize("payouts", ["500 300 200", "5 3 2"])
@pytest.mark.parametrize("text", ["blah", "600", "I want 900 if Bob agrees", "400 320", "I don't"])
def test_a_refusals_example_works_for_whoever_is_shown_it(text, payouts, by):
    deal = offered(payouts=payouts)
    with pytest.raises(InputError) as refusal:
        counters.countered(deal, text, by, NOW)
    after = counters.countered(deal, refusal.value.example, by, NOW).deal
    assert amounts(after) != amounts(deal)


def test_an_offer_may_be_given_in_another_players_words():
    assert amounts(countered("Ann says: I give Bob 10")) == [373.93, 337.50, 288.57]


@pytest.mark.parametrize(
    "text", ["icm.leave 40", "I want 10 more.Ann pays", "Bob gets 10 more from Ann.leave 40.tip 3%"]
)
def test_a_full_stop_with_no_space_ends_a_clause(text):
    assert amounts(countered(text)) == amounts(countered(text.replace(".", ", ")))


@pytest.mark.parametrize("typed", ["Mr.Big", "mr.b"])
def test_a_full_stop_in_a_name_ends_nothing(typed):
    deal = countered(f"I want 10 more from {typed}.icm", stacks="Mr.Big 50k, Bob 30k, <@3> 20k")
    assert amounts(deal) == [373.93, 327.50, 298.57]


def test_each_meaning_has_shapes_and_clauses():
    assert SHAPES.keys() == MEANINGS.keys()
