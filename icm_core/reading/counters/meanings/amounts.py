"""What the phrases about players' own amounts mean."""

import math

from icm_core.deal import clauses as said
from icm_core.errors import Choice, DoubtError, InputError
from icm_core.money import apportion
from icm_core.reading.counters.heard import Clauses, Heard
from icm_core.reading.counters.meanings import terms
from icm_core.reading.counters.vocabulary import SPLITS
from icm_core.reading.text.amounts import percent_of, to_minor
from icm_core.reading.text.figures import Amount
from icm_core.reading.text.number_words import PLACES
from icm_core.terms import Split

_ROUGHLY = 0.1  # How far off a stack may be, since people round it in talk.


def gets(heard: Heard) -> Clauses:
    if len(seats := heard.who) > 1 and not heard.says_each:
        names, amount = " and ".join(map(heard.words.label, seats)), heard.amount.text
        choices = [
            Choice(f"{amount} each", f"{names} get {amount} each", heard.span),
            Choice(f"{amount} between them", f"{names} split {amount}", heard.span),
        ]
        raise DoubtError(f"Is that {amount} each, or between them?", heard.span, choices)
    return (total(heard, seat, heard.amount) for seat in seats)


def alone(heard: Heard) -> Clauses:
    """An amount with no name is the speaker's, if it is all that they ask."""
    numbers = sum(any(map(str.isdigit, key)) for key in heard.words.keys)
    if heard.earlier or numbers > 1 or heard.amount.unit or heard.speaker is None:
        amount = heard.amount.text
        raise InputError(f"I cannot tell whose {amount} that is.", example=f"I want {amount}")
    return gets(heard)


def leader_gets(heard: Heard) -> Clauses:
    """A percent for the leader is a premium: that much of the gap."""
    if heard.amount.unit == "%":
        yield from terms.premium(heard)
    else:
        yield said.Gets(heard.seats("LEADER")[0], heard.money)


def share(heard: Heard) -> Clauses:
    seats = heard.who
    parts = apportion(heard.money, [1] * len(seats), priority=heard.table.chips[seats])
    return map(said.Gets, seats, parts)


def all_get(heard: Heard) -> Clauses:
    return (total(heard, seat, heard.amount) for seat in range(len(heard.table)))


def others_get(heard: Heard) -> Clauses:
    yield said.OthersGet(heard.money)


def at_least(heard: Heard) -> Clauses:
    return (said.AtLeast(seat, heard.money) for seat in heard.who)


def a_prize(heard: Heard) -> Clauses:
    """What a place pays, and perhaps a sum on top."""
    word, prizes = heard.text("PLACE"), heard.table.prizes
    place = PLACES.index(word) + 1 if word in PLACES else int(word[:-2])
    if place > len(prizes) or not prizes[place - 1]:
        raise InputError(f"There is no prize for {word} place here.")
    if len(heard.who) > 1:
        raise InputError("Say for each player how much they get.")
    on_top = heard.money if heard.has("AMOUNT") else 0
    yield said.Gets(heard.who[0], int(prizes[place - 1]) + on_top)


def stack(heard: Heard) -> Clauses:
    """A player's chips are only an argument, but other chips than the deal's may be news."""
    seats, (amount,) = heard.seats("WHO"), heard.amounts("STACK")
    if not heard.has("WHO") and heard.speaker is not None:
        seats = [heard.speaker]
    held = [heard.table.players[seat].chips for seat in seats]
    unit = {"": 1, "%": heard.table.chips.sum() / 100, "bb": heard.table.blind}[amount.unit]
    if seats and unit and not _is_about(float(amount.value) * unit, held):
        names = " and ".join(map(heard.table.name, seats))
        chips = " and ".join(map(heard.table.write_chips, held))
        message = (
            f"This is priced with {names} on {chips}, not {amount.text}. "
            "If the stacks have changed, give the new ones first."
        )
        # The phrase stays, since the next one may be about the same player.
        span = heard.words.span(heard.match.slots["STACK"][0][0], heard.match.stretch[1])
        kept = f"{sum(held):.2f}".removesuffix(".00")
        raise DoubtError(message, heard.span, [Choice("Keep the stacks", f"{kept} chips", span)])
    yield from ()


def _is_about(chips: float, held: list[float]) -> bool:
    """Several players may be said to have so many each, or between them."""
    together, *each = (math.isclose(chips, has, rel_tol=_ROUGHLY) for has in (sum(held), *held))
    return together or all(each)


def more(heard: Heard) -> Clauses:
    return (said.Change(seat, _change(heard, seat)) for seat in heard.who)


def less(heard: Heard) -> Clauses:
    return (said.Change(seat, -_change(heard, seat)) for seat in heard.who)


def over_icm(heard: Heard, sign: int = 1) -> Clauses:
    if heard.amount.unit == "%":
        return (said.OverIcm(seat, percent=sign * heard.amount.value) for seat in heard.who)
    return (said.OverIcm(seat, sign * heard.money) for seat in heard.who)


def under_icm(heard: Heard) -> Clauses:
    return over_icm(heard, -1)


def rest_by_a_split(heard: Heard) -> Clauses:
    if (split := SPLITS[heard.text("SPLIT")]) not in (Split.ICM, Split.CHIP, Split.EVEN):
        raise InputError("The rest can go by ICM, by chips or evenly.", example="rest by chips")
    yield said.Rest(split)


def rest_to_players(heard: Heard) -> Clauses:
    yield said.Rest(Split.EVEN, tuple(heard.who))


def total(heard: Heard, seat: int, amount: Amount) -> said.Clause:
    if amount.unit == "%":
        percent_of(amount, 0)  # Refuses more than 100%.
        return said.GetsPercent(seat, amount.value)
    return said.Gets(seat, to_minor(amount, heard.table.currency))


def _change(heard: Heard, seat: int) -> int:
    is_percent = heard.amount.unit == "%"
    return percent_of(heard.amount, heard.figures.amounts[seat]) if is_percent else heard.money
