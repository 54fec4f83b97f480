"""What stands beside a list of stacks. `corpus/stacks.txt` has the wordings of the list itself."""

import pytest

from icm_core.errors import DoubtError
from icm_core.reading.fields.stacks import listing, read_stacks, split
from icm_core.reading.text.amounts import read_amount


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        *[("US$40", "USD"), ("C$40", "CAD"), ("R$ 40", "R$"), ("40 zł", "zł"), ("kr. 40", "kr")],
        *[("40 bucks", "$"), ("40 quid", "£"), ("40 Euros", "€"), ("40 Kč", "CZK")],
        *[("Rs. 40", "INR"), ("RON 40", "RON"), ("40 USDT", "$"), ("40 czk", "czk")],
    ],
)
def test_currency_labels(text, currency):
    amount = read_amount(text)
    assert (amount.value, amount.currencies) == (40, (currency,))


def test_a_currency_with_three_decimals_is_asked_about():
    with pytest.raises(DoubtError, match=r"12500 or 12\.5"):
        read_amount("12.500 KWD")


def test_the_blind_ends_where_the_stacks_begin():
    parts, _ = split("blinds 500/1000 ante 100, Kim 64k, Lou 8bb payouts: 70 30")
    assert parts == {"blind": "500/1000 ante 100", "stacks": "Kim 64k, Lou 8bb", "payouts": "70 30"}


def test_a_position_is_written_so_that_it_reads_back():
    entries = read_stacks(
        "\n".join(listing(read_stacks('Kim (BTN) 640, "L 7": 90 (SB), Max 12 (BB)')))
    )
    assert [(e.name, e.position) for e in entries] == [("Kim", "BTN"), ("L 7", "SB"), ("Max", "BB")]
