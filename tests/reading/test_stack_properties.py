"""What holds for every list of stacks."""

import re
from decimal import Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from icm_core.errors import DoubtError, InputError
from icm_core.reading.fields.entries import Entry, clean_name
from icm_core.reading.fields.stacks import listing, read_stacks, split
from icm_core.reading.formats import with_paste
from icm_core.reading.tables import read_table
from icm_core.reading.text.figures import Amount
from icm_core.reading.text.words import tidy
from tests.tables import request

AWKWARD = """Ann Week Table Final Level Avg About Has On Btn Button Sb Seat Rank Player Name Chips
Stacks Payouts Blinds Total Canada Me My Ok So Thanks Each Both And Left Nan Usd Kr K X Bucks
12 3 50k (BTN) , : " ? players left has""".split()  # noqa: SIM905
names = (
    st.lists(st.sampled_from(AWKWARD), max_size=3).map(" ".join)
    | st.text(max_size=12).filter(lambda name: "<@" not in name)
).map(lambda name: clean_name(tidy(name)))
stacks = st.integers(1, 120) | st.integers(1, 10**9) | st.decimals("0.001", 5000, places=3)


@settings(max_examples=500, derandomize=True)
@given(
    st.lists(
        st.tuples(names, stacks), min_size=2, max_size=5, unique_by=lambda p: p[0].casefold() or p
    ),
    st.sampled_from(["", "bb"]),
)
@example([("Week", 1), ("", 1)], "")
def test_what_is_written_reads_back_the_same(players, unit):
    entries = [Entry(Amount(Decimal(stack), unit), name) for name, stack in players]
    assert read_stacks(split("\n".join(listing(entries)))[0]["stacks"]) == entries


def one_key_from(text):
    for at in range(len(text) + 1):
        yield text[:at] + text[at + 1 :]
        for key in "05 ,.-:ko":
            yield text[:at] + key + text[at:]
            yield text[:at] + key + text[at + 1 :]


@pytest.mark.parametrize(
    "valid",
    [
        "Ann 52k, Bob 30k, Cyd 21.5k",
        "Ann 52k Bob 30k Cyd 25k",
        "Ann 52,500, Bob 30,000, Cyd 21,750",
        "Ann 52500\nBob 30000\nCyd 21750",
        "Ann: 52,500, Bob: 30,000, Cyd: 21,750",
        "52k Ann, 30k Bob, 25k Cyd",
    ],
)
def test_one_changed_key_never_adds_a_player_or_hides_a_stack(valid):
    wrong = []
    for text in sorted(set(one_key_from(valid))):
        try:
            entries = read_stacks(text)
        except DoubtError as doubt:
            wrong += [text for choice in doubt.choices if asks_again(choice, text, doubt)]
        except InputError:
            continue
        else:
            # The key itself may be a digit that landed in a name.
            most_digits = max(len(re.findall(r"\d", entry.name)) for entry in entries)
            if sum(entry.count for entry in entries) != 3 or most_digits > 1:
                wrong.append(text)
    assert not wrong, "\n".join(map(repr, wrong))


def asks_again(choice, text, doubt):
    try:
        read_stacks(choice.applied_to(text))
    except InputError as error:
        return str(error) == str(doubt) and error.span == doubt.span
    return False


@pytest.mark.parametrize("between", [" ", ", "])
def test_three_thousand_players_on_one_line_before_their_payouts(between):
    line = between.join(f"Player{seat} {1000 + seat}" for seat in range(3000))
    table, _ = read_table(with_paste(request(stacks=f"{line}\npayouts: 70, 30", payouts="")))
    assert (len(table), table.chips[-1], table.prizes) == (3000, 3999, (7000, 3000))
