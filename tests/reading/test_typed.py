import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import calculations
from bot.options import OPTIONS, Command, flags_of
from bot.render import refusal
from bot.render.markup import to_discord
from icm_core import InputError
from icm_core.reading.formats import with_paste
from icm_core.reading.offers import read_offer
from icm_core.reading.options import Options
from icm_core.reading.tables import read_table
from tests.tables import NOW, request


def table(**options):
    return read_table(with_paste(request(**options)))[0]


@pytest.mark.parametrize(
    "stacks",
    [
        "64000 41500 9000",
        "64000,41500,9000",
        "64,000 41,500 9,000",
        "64,000, 41,500, 9,000",
        "64.000; 41.500; 9.000",
        "64 000, 41 500, 9 000",
        "64\u00a0000 / 41\u00a0500 / 9\u00a0000",
        "64'000 41'500 9'000",
        "64k|41.5k|9K",
        "64k; 41,5k; 9k",
        "0.064m, 41.5 thousand and 9k",
        "64k-41.5k-9k",
        "1\t64000\n2\t41500\n3\t9000",
        "64 grand vs ~41.5k vs 9к",
    ],
)
def test_bare_stacks(stacks):
    assert table(stacks=stacks).chips.tolist() == [64_000, 41_500, 9000]


@pytest.mark.parametrize(
    "stacks",
    [
        "Kim 64k Lou 41.5k Max 9k",
        "Kim: 64,000, Lou: 41,500, Max: 9,000",
        "Kim 64,0k\nLou 41,5k\nMax 9,0k",
        "Kim:64,000\nLou:41,500\nMax:9,000",
        "Kim 64,000 (32 BB)\nLou 41,500 (21 BB)\nMax 9,000 (4 BB)",
        "64,000 Kim\n41,500 Lou\n9,000 Max",
        "Name,Chips Kim,64000 Lou,41500 Max,9000",
        "Kim\t64000 Lou\t41500 Max\t9000",
        "Kim-64k Lou-41.5k Max-9k",
        "Kim=64K; Lou=41.5K; Max=9K",
        "64k Kim, 41.5k Lou, 9k Max",
        "1. Kim – 64,000 2. Lou – 41,500 3. Max – 9,000",
        "1) Kim 64000\n2) Lou 41500\n\n3) Max 9000\n",
        "- Kim 64k\n- Lou 41.5k\n- Max 9k",
        "Kim 64 000, Lou 41 500, Max 9 000",
        "Kim 64,000 (32 BB), Lou 41,500 (20.75 BB), Max 9,000 (4.5bb)",
        "Kim has 64k, Lou has 41.5k and Max has 9k",
        "Kim (64k) Lou (41.5k) Max (9k)",
        "Kim, 64k, Lou, 41.5k, Max, 9k",
        "Kim 64k, Lou 41.5k, Max 9k, total 114.5k",
        "Final table:\nKim 64k\nLou 41.5k\nMax 9k",
        "```\nKim 64k\nLou 41.5k\nMax 9k\n```",
    ],
)
def test_named_stacks(stacks):
    read = [(player.name, player.chips) for player in table(stacks=stacks).players]
    assert read == [("Kim", 64_000), ("Lou", 41_500), ("Max", 9000)]


@pytest.mark.parametrize(
    ("stacks", "names"),
    [
        ("Lou Anne 5k, t.j. 3k, Mo (dealer) 2k", ["Lou Anne", "t.j.", "Mo (dealer)"]),
        ("Area 51: 5k, A$AP: 3k, 2pair22: 2k", ["Area 51", "A$AP", "2pair22"]),
        ("SB 5k BB 3k BTN 2k", ["SB", "BB", "BTN"]),
        ('"Pot": 5k, Lou is at 3k, "Total": 2k', ["Pot", "Lou", "Total"]),
        ("<@1> 52,500\n<@2> 31,200", ["Ann", "Bob"]),
        ("5k Player A\n3k Player B\n2k Player C", ["Player A", "Player B", "Player C"]),
        ("007,5000\nLou,3000\nMax,2000", ["007", "Lou", "Max"]),
        ("Søren 5k, Юля 3k, 美玲 2k", ["Søren", "Юля", "美玲"]),
        ("Player 1 5k Player 2 3k", ["Player 1", "Player 2"]),
        ("<@1> 5k <@!2>3k", ["Ann", "Bob"]),
        ('"a, b": 5k, "7": 3k', ["a, b", "7"]),
    ],
)
def test_names(stacks, names):
    assert [player.name for player in table(stacks=stacks).players] == names


@pytest.mark.parametrize(
    ("options", "chips"),
    [
        ({"stacks": "400 250 125"}, [400, 250, 125]),
        ({"stacks": "400,250,125"}, [400, 250, 125]),
        ({"stacks": "2,500k; 3.1 million"}, [2_500_000, 3_100_000]),
        ({"stacks": "9k 4k x2"}, [9000, 4000, 4000]),
        ({"stacks": "30k 8 bigs", "blind": "500 1000 ante 100"}, [30_000, 8000]),
        ({"stacks": "22.5bb 8bb"}, [22.5, 8]),
        ({"stacks": "30k 8bb", "blind": "500/1000"}, [30_000, 8000]),
    ],
)
def test_units_and_repeats(options, chips):
    assert table(**options).chips.tolist() == chips


@pytest.mark.parametrize(
    ("options", "prizes"),
    [
        ({"payouts": "600,250,150"}, [600, 250, 150]),
        ({"payouts": "£600 / £250 / £150"}, [600, 250, 150]),
        ({"payouts": "600$ 250$ 150$"}, [600, 250, 150]),
        ({"payouts": "1st: €600 2nd: €250 3rd: €150"}, [600, 250, 150]),
        ({"payouts": "3rd 150, 1st 600, 2nd 250"}, [600, 250, 150]),
        ({"payouts": "250 for 2nd, 600 for 1st, 150 for third"}, [600, 250, 150]),
        ({"payouts": "1st 600 (60%), 2-3 200 (20%)"}, [600, 200, 200]),
        ({"payouts": "winner takes all 600"}, [600]),
        ({"payouts": "60:40", "pool": "500"}, [300, 200]),
        ({"payouts": "150 250 600"}, [600, 250, 150]),
        ({"payouts": "first 600, 2nd to 3rd place $200"}, [600, 200, 200]),
        ({"payouts": "900 x2, 50"}, [900, 900, 50]),
        ({"payouts": "$2,400.75 $800.50"}, [2400.75, 800.50]),
        ({"payouts": "412,50 €; 99,05 €"}, [412.50, 99.05]),
        ({"payouts": "€81.36 EUR, €20 EUR"}, [81.36, 20]),
        ({"payouts": "60% / 25% / 15%", "pool": "$2,000"}, [1200, 500, 300]),
        ({"payouts": "60/25/15", "pool": "2000"}, [1200, 500, 300]),
        ({"payouts": "45% 25% 15% 10% 5%", "pool": "2000"}, [900, 500, 300]),
        ({"payouts": "60% 30% $50", "pool": "1000"}, [600, 300, 50]),
        ({"payouts": "50 30 20", "entries": "10", "buyin": "22", "fee": "2 each"}, [100, 60, 40]),
    ],
)
def test_payouts(options, prizes):
    assert [prize / 100 for prize in table(**options).prizes] == prizes


@pytest.mark.parametrize(
    ("option", "text", "cause", "at_fault"),
    [
        ("stacks", "64k", "at least two players", "64k"),
        ("stacks", "64k -9k 5k", "negative", "-9k"),
        ("stacks", "0 0", "Nobody has any chips", None),
        ("stacks", "Kim 64k, Lou 9k, Max", "Max has no stack", "Max"),
        ("stacks", "Kim 64k, KIM 9k", "appears twice", "KIM"),
        ("stacks", "64k 9bb", "big blinds are mixed", "9bb"),
        ("stacks", "inf nan 3", "at least two players", "inf nan 3"),
        ("stacks", "2e400 3k", "limit on a stack", "2e400"),
        ("stacks", "3k x77777777", "limit of 100,000 players", "3k x77777777"),
        ("stacks", "1,240m 3m", "could be 1240000 or 1240000000", "1,240m"),
        ("stacks", "12.5 7.125", "could be 7125 or 7.125", "7.125"),
        ("stacks", "Kim 64k Lou41k Max 9k", "mistyped number", "Lou41k Max 9k"),
        ("stacks", "Kim 64k Lou 4Ok Max 9k", "mistyped number", "Lou 4Ok Max 9k"),
        ("stacks", "Kim 64k $20\nLou 9k $35", "money, not a stack", "$20"),
        ("stacks", "Kim 1m 200k, Lou 9k, Max 5k", "has no name", "200k"),
        ("stacks", "Kim Lou Max 64k 41k 9k", "beside its own stack", "Kim Lou Max 64k 41k 9k"),
        ("payouts", "1,000,600,400", "could be 1000600400 or 1000 / 600 / 400", "1,000,600,400"),
        ("entries", "$100", "do not understand", "$100"),
        ("payouts", "600 25 150", "Place 3 pays more than place 2", "150"),
        ("payouts", "70% 40%", "total 110", None),
        ("payouts", "60% $250 150", "mixed", None),
        ("payouts", "£600 €250", "two currencies", "€250"),
        ("payouts", "1st 600, 3rd 150", "Place 2 has no prize", "150"),
        ("payouts", "600.125 3.50", "could be", "600.125"),
        ("bounties", "10 20", "3 players, but the bounties number 2", None),
        ("bounties", "Ann 10, Bob 20", "Cy is missing", None),
        ("chips", "98k", "2,000 more", None),
    ],
)
def test_a_refusal_names_its_cause_and_points_at_it(option, text, cause, at_fault):
    with pytest.raises(InputError, match=cause) as caught:
        table(**{option: text})
    error = caught.value
    assert (error.span and error.text[slice(*error.span)]) == at_fault


@pytest.mark.parametrize("option", [name for name, option in OPTIONS.items() if option.example])
def test_the_form_that_a_refusal_suggests_works(option):
    needs = {
        "caller": {"shover": "Bob"},
        "shover": {"caller": "Ann"},
        "posted": {"caller": "Ann", "shover": "Bob"},
        "save": {"payouts": "500 300"},
        "pool": {"payouts": "50% 30% 20%"},
        "bounty_rule": {"bounties": "1 2 3"},
        **{option: {"blind": "2000"} for option in ("button", "against", "hand")},
    }.get(option, {})
    if option in ("entries", "buyin", "rebuys", "addons", "fee"):
        needs = {"payouts": "50% 30% 20%", "entries": "9", "buyin": "20"}
    asked, command = (
        request(**needs | {option: OPTIONS[option].example}),
        next(command for command in Command if option in flags_of(command)),
    )
    assert (
        read_offer(asked, 1, NOW) if command is Command.DEAL else calculations.reply(command, asked)
    )


PIECES = [*'  \n\t015.,;/:-xkm%$€()"+', "50", "000", "1e9", "bb", "Ann", "1st", "seats of", "<@1>"]
near_misses = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@settings(max_examples=1500)
@given(
    st.sampled_from(Command),
    st.dictionaries(
        st.sampled_from(["stacks", "payouts"] * 6 + list(Options.model_fields)),
        st.text() | near_misses,
        min_size=1,
        max_size=2,
    ),
)
def test_any_text_gives_an_answer_or_a_known_error(command, options):
    try:
        asked = with_paste(request(**options))
        if command is Command.DEAL:
            assert sum(read_offer(asked, 1, NOW).offer.figures.amounts) > 0
            return
        reply = calculations.reply(command, asked)
    except InputError as error:
        reply = refusal.render(error)
    assert 0 < len(to_discord(reply).text) <= 4096
