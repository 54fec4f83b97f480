from decimal import Decimal

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.options import COMMON_PAYOUTS
from icm_core.errors import DoubtError, InputError
from icm_core.money import Currency
from icm_core.reading.fields.payouts import Ladder, Rung, prizes_of, read_ladder
from icm_core.reading.sheet import Sheet
from icm_core.reading.text.figures import Amount
from icm_core.reading.writing import sheet_text


def values(ladder):
    return [rung.amount.value for rung in ladder.rungs for _ in range(rung.count)]


def paid(text):
    ladder = read_ladder(text)
    pool = ladder.pool and int(ladder.pool.value * 100)
    return [prize / 100 for prize in prizes_of(ladder, Currency(""), pool)[0]]


TABLES = [
    "1 640 €\n2 410 €\n3 150 €",
    "1 640 SEK\n2 410 SEK\n3 150 SEK",
    "1 640\n2 410\n3 150",
    "1 $640\n2 $410\n3 $150",
    "1 - $640\n2 - $410\n3 - $150",
    "1 - 640\n2 - 410\n3 - 150",
    "1\n$640\n2\n$410\n3\n$150",
    "#1 640\n#2 410\n#3 150",
    "1. $640\n2. $410\n3. $150",
    "Place\tPrize\n1\t$640\n2\t$410\n3\t$150\nTotal\t$1,200",
    "Place 1: 640\nPlace 2: 410\nPlace 3: 150",
    "Place Winner Country Prize (USD)\n1 Kim Roy Fiji $640\n2 Lou de Wet Peru $410\n3 Max Oz $150",
    "1st Kim Roy USA 640\n2nd Lou Pak GER 410\n3rd Max Oz CAN 150",
    "1 kim99 $640\n2 8ball $410\n3 max_oz $150",
    "1st: Kim ($640)\n2nd: Lou ($410)\n3rd: Max ($150)",
    "1st $640 - Kim\n2nd $410 - Lou\n3rd $150",
    "Sunday Deepstack payouts\n1st: $640\n2nd: $410\n3rd: $150",
    "Week 12 payouts (14 players)\n1st: $640\n2nd: $410\n3rd: $150",
    "**Payouts**\n- 1st: **$640**\n- 2nd: **$410**\n- 3rd: **$150**",
    "| Place | Prize |\n|---|---|\n| 1 | $640 |\n| 2 | $410 |\n| 3 | $150 |",
    "Prize pool: $1,200\n1st 53.3% $640\n2nd 34.2% $410\n3rd 12.5% $150",
    "Place Total\n1 $640\n2 $410\n3 $150",
    "🥇 $640\n🥈 $410\n🥉 $150",
    "🥇 1st: 640\n🥈 2nd: 410\n🥉 3rd: 150",
]
SPOKEN = [
    "640 for first, 410 for second and 150 for third",
    "640 to the winner, 410 to the runner-up, third gets 150",
    "winner gets 640, runner-up 410, 3rd place takes 150",
    "First gets 640. Second gets 410. Third gets 150.",
    "$640 1st $410 2nd $150 3rd",
    "640 (1st), 410 (2nd), 150 (3rd)",
    "1st/2nd/3rd 640/410/150",
    "1st-640 2nd-410 3rd-150",
    "🥇640🥈410🥉150",
    "top three get 640 410 150",
    "3 places paid: 640, 410, 150",
    "Friday: 640 410 150",
    "640 410 150 total 1200",
    "640/410/150 (1200 total)",
    "pool 1200: 640 410 150",
    "53% ($640), 34% ($410), 13% ($150)",
    "prizes of $640, $410 and $150",
    "1st prize of 640, 2nd 410, 3rd 150",
    "640 paid to first, 410 to second, 150 to third",
    "1;640\n2;410\n3;150",
    "3 $150\n2 $410\n1 $640",
]


@pytest.mark.parametrize("text", [*TABLES, *(" ".join(table.split()) for table in TABLES), *SPOKEN])
def test_printed_and_spoken_payouts(text):
    assert values(read_ladder(text)) == [640, 410, 150]


@pytest.mark.parametrize(
    ("text", "prizes"),
    [
        ("1 $900\n2-3 $300\n4 - 5 $50", [900, 300, 300, 50, 50]),
        ("1 $900 2-3 $300 4-5 $50", [900, 300, 300, 50, 50]),
        ("1st 900, 2nd and 3rd 300 each, next 2 get 50", [900, 300, 300, 50, 50]),
        ("first 900, second through fourth 100", [900, 100, 100, 100]),
        ("900 for 1st, 300 each for 2nd-3rd", [900, 300, 300]),
        ("top 2 get 400 each, third 100", [400, 400, 100]),
        ("1 5 000 €\n2 3 000 €\n3 2 000 €", [5000, 3000, 2000]),
        ("1 5 000 € 2 3 000 € 3 2 000 €", [5000, 3000, 2000]),
        ("3 200 €\n2 300 €\n1 500 €", [3200, 2300, 1500]),
        ("1 500 €\n900 €\n600 €", [1500, 900, 600]),
        ("1 000 €\n2 000 €\n3 000 €", [1000, 2000, 3000]),
        ("1 x $500, 2 x $250", [500, 250, 250]),
        ("1 $500", [500]),
        ("500, 2 places at 250", [500, 250, 250]),
        ("500, next 2 places 250", [500, 250, 250]),
        ("first 3 get 100 each", [100, 100, 100]),
        ("1st 500, 300, 200", [500, 300, 200]),
    ],
)
def test_ranges_and_thousands(text, prizes):
    assert values(read_ladder(text)) == prizes


@pytest.mark.parametrize(("name", "payouts"), COMMON_PAYOUTS.items())
def test_a_suggestion_sent_as_its_label(name, payouts):
    assert values(read_ladder(f"{name}: {payouts}")) == [
        int(share) for share in payouts.replace("%", "").split()
    ]


@pytest.mark.parametrize(
    "text",
    [
        "60/25/15 of $2000",
        "60% 25% 15% of a 2k pot",
        "Prize pool $2,000: 60% 25% 15%",
        "2000 pot 60/25/15",
        "$2,000 prize pool, 1st 60%, 2nd 25%, 3rd 15%",
        "$2000: 60% 25% 15%",
        "60% of 2000, 25% of 2000, 15% of 2000",
        "2000 split 60/25/15",
        "pot is 2 000 €, top 3 paid 60/25/15",
        "60% 25% 15% (pool 2000)",
        "1st 60% 2nd 25% 3rd 15% total 100% pool 2000",
    ],
)
def test_a_pool_inside_the_payouts(text):
    ladder = read_ladder(text)
    assert (values(ladder), ladder.pool.value) == ([60, 25, 15], 2000)


@pytest.mark.parametrize("text", ["pool 1000, 60% 40% $150", "60% 40% 20"])
def test_a_prize_past_the_whole_pool_is_not_taken_for_the_pool(text):
    with pytest.raises(InputError, match="pool"):
        paid(text)


def test_winner_takes_all():
    assert read_ladder("Winner takes all!") == read_ladder("100%")
    assert paid("winner takes all, pot 600") == [600]


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1 640 €\n2 410 €", [[640, 410], [1640, 2410]]),
        ("Prize pool: 500 300 200", [[500, 300, 200], [300, 200]]),
        ("600 250 150 bubble 50", [[600, 250, 150, 50], [600, 250, 150]]),
        ("1st 600, 2nd 250, bounty 50", [[600, 250, 50], [600, 250]]),
        ("1st 600, 2nd-3rd split 400", [[600, 200, 200], [600, 400, 400]]),
        ("1 Kim 90 $600\n2 Lou 70 $400", [[90, 70], [600, 400]]),
        ("1st Kim $600, 2nd Area 51 $40", [[600, 51], [600, 40]]),
        ("$1000 payouts 1st 600 2nd 400", [[600, 400], [600, 400]]),
        ("Friday 100 freezeout\n60\n30", [[100, 60, 30], [60, 30]]),
        ("1,640\n2,410\n3,150", [[640, 410, 150], [1640, 2410, 3150]]),
        ("Sat 20: 60% 40%", [[60, 40], [60, 40]]),
        ("20.250 JOD; 9.750 JOD", [[20.25, 9.75], [20250, 9750]]),
        ("top 3 get 200", [[200, 200, 200], [200]]),
        ("Top 4: 50% 30% 20%", [[50, 30, 20]]),
        ("Kim 600, Lou 400", [[600, 400]]),
        ("1st 600, 2nd 300 + 50", [[600, 300], [600, 50], [600, 350]]),
    ],
)
def test_a_doubt_offers_readings_that_raise_none(text, readings):
    with pytest.raises(DoubtError) as caught:
        read_ladder(text)
    assert [values(read_ladder(c.applied_to(text))) for c in caught.value.choices] == readings


def test_bare_numbers_under_a_hundred_may_be_money_or_percents():
    with pytest.raises(DoubtError) as caught:
        paid("40/30/20 of 1000")
    percents, money = (read_ladder(choice.text) for choice in caught.value.choices)
    assert prizes_of(percents, Currency("$"), 100_000)[0] == [40_000, 30_000, 20_000]
    assert prizes_of(money, Currency("$"), 100_000)[0] == [4000, 3000, 2000]


@pytest.mark.parametrize(
    ("text", "cause", "meant"),
    [
        ("600 300 200 total 1000", "total 1,100, which is more", [600, 300, 200]),
        ("1 $600\n2 $300\n4 $100", "Place 3 has no prize", [600, 300, 100]),
        ("1st 600, 2nd 300, 3rd", "needs one prize", [600, 300]),
        ("2 of 500", "count or a share", [500, 500]),
    ],
)
def test_a_refusal_shows_a_form_that_works(text, cause, meant):
    with pytest.raises(InputError, match=cause) as caught:
        read_ladder(text)
    assert values(read_ladder(caught.value.example)) == meant


@pytest.mark.parametrize(
    "text",
    [
        "1st 5 hundred, 2nd 3 hundred",
        "1st 600, 2nd 3OO, 3rd 100",
        "1st 600 + ticket, 2nd 300",
        "1st 600, 2nd half of 500",
        "6OO\n300\n100",
        "600 300 (2)",
        "1st 5 Hundo, 2nd 3",
        "Day 60, 40",
        "1st 600, 2nd and 4th 100",
        "winner takes all but the bounties",
    ],
)
def test_what_may_move_money_is_never_skipped(text):
    with pytest.raises(InputError):
        read_ladder(text)


@seed(10)
@settings(max_examples=200)
@given(
    st.lists(
        st.tuples(st.integers(1, 9) | st.integers(1, 10**9), st.integers(1, 1200)),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from([0, 2, 3]),
    st.sampled_from([("", ()), ("%", ()), ("", ("$",)), ("", ("€", "EUR")), ("", ("kr",))]),
)
def test_a_written_ladder_reads_back_the_same(steps, decimals, marks):
    rungs = tuple(
        Rung(Amount(Decimal(digits).scaleb(-decimals), *marks), count)
        for digits, count in sorted(steps, reverse=True)
    )
    assert read_ladder(sheet_text(Sheet(payouts=Ladder(rungs)))["payouts"]) == Ladder(rungs)


@pytest.mark.parametrize(
    "text",
    [
        "$1000 50/30/20",
        "1000, 50/30/20",
        "50/30/20 $1000",
        "payouts $1000 50/30/20",
        "500+300+200=1000",
        "$500 + $300 + $200 = $1,000",
        "1000 = 500+300+200",
        "500/300/200 = 1000",
        "50%+30%+20%=$1000",
    ],
)
def test_a_sum_beside_the_prizes_is_their_pool(text):
    assert paid(text) == [500, 300, 200]


@pytest.mark.parametrize("text", ["$150/50/30/20", "150 50 30 20"])
def test_lower_prizes_may_happen_to_total_100(text):
    assert paid(text) == [150, 50, 30, 20]


def test_a_total_that_is_wrong_is_refused():
    with pytest.raises(InputError, match="total 1,000, not 1100"):
        read_ladder("500+300+200=1100")


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("$1000 50 30 20", [[500, 300, 200], [1000, 50, 30, 20]]),
        ("500 300 200 dealer $50", [[500, 300, 200]]),
        ("500/300/200 $50 for the dealer", [[500, 300, 200]]),
        ("1st 500, 2nd 300, 3rd 200 Dealer tip 50", [[500, 300, 200]]),
    ],
)
def test_a_sum_that_may_be_no_prize_is_asked_about(text, readings):
    with pytest.raises(DoubtError) as doubt:
        read_ladder(text)
    assert [paid(choice.applied_to(text)) for choice in doubt.value.choices] == readings
