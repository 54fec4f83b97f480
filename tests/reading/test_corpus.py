"""Every wording in `corpus/`, under its reading. The lines are invented and model-labelled.

A heading that starts with `=` is the reading. With `?`, the lines are asked about, and that reading
is among the choices. With `!`, they are never read in silence, and any words are in the message.
"""

from pathlib import Path

import pytest

from icm_core.errors import DoubtError, InputError
from icm_core.reading.fields.finishers import read_result
from icm_core.reading.fields.payouts import read_ladder
from icm_core.reading.fields.stacks import read_stacks


def number(amount):
    return f"{amount.value.normalize():f}{amount.unit}"


def spaced(*parts):
    return " ".join(map(str, filter(None, parts)))


def stacks(text):
    return ", ".join(
        spaced(entry.name, number(entry.amount), entry.position and f"({entry.position})")
        for entry in read_stacks(text)
        for _ in range(entry.count)
    )


def payouts(text):
    ladder = read_ladder(text)
    prizes = (number(rung.amount) for rung in ladder.rungs for _ in range(rung.count))
    return spaced(*prizes, ladder.pool and f"of {number(ladder.pool)}")


def results(text):
    return ", ".join(
        spaced(
            each.place,
            each.name,
            each.won and "+" * (each.is_net and each.won.value > 0) + number(each.won),
            *(f"{count} {kind}" for kind, count in each.counts.items()),
        )
        for each in read_result(text).finishers
    )


def cases(mark):
    for read in (stacks, payouts, results):
        path = Path(__file__).with_name("corpus") / f"{read.__name__}.txt"
        for group in path.read_text(encoding="utf-8").split("\n\n"):
            heading, *lines = group.splitlines()
            for line in lines if heading[0] == mark else ():
                text = line[4:].replace("\\n", "\n").replace("\\t", "\t").replace("\\u00a0", "\xa0")
                yield pytest.param(read, text, heading[2:], id=f"{read.__name__}: {line[4:]}")


def answers(read, text):
    """Return where the choices lead. Each must lead somewhere."""
    try:
        return {read(text)}
    except DoubtError as doubt:
        choices = doubt.choices
    assert choices
    return {each for choice in choices for each in answers(read, choice.applied_to(text))}


@pytest.mark.parametrize(("read", "text", "reading"), list(cases("=")))
def test_it_is_read_at_once(read, text, reading):
    assert read(text) == reading


@pytest.mark.parametrize(("read", "text", "reading"), list(cases("?")))
def test_it_is_asked_about_and_a_choice_says_what_was_meant(read, text, reading):
    with pytest.raises(DoubtError):
        read(text)
    assert reading in answers(read, text)


@pytest.mark.parametrize(("read", "text", "cause"), list(cases("!")))
def test_it_is_never_read_in_silence(read, text, cause):
    with pytest.raises(InputError) as caught:
        read(text)
    assert cause in str(caught.value)
