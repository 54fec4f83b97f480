"""What the phrases about players' own amounts mean."""

import math

from icm_core.deal import clauses as said
from icm_core.errors import Choice, DoubtError, InputError
from icm_core.money import apportion
from icm_core.reading.counters.meanings import terms
from icm_core.reading.counters.phrase import Clauses, Phrase
from icm_core.reading.text.amounts import percent_of, to_minor
from icm_core.reading.text.figures import Amount
from icm_core.reading.text.words import Kind
from icm_core.terms import Split

_ROUGHLY = 0.1  # How far off a stack may be, since people round it in talk.


def gets(phrase: Phrase) -> Clauses:
    if len(seats := phrase.who) > 1 and not phrase.says_each:
        names, amount = " and ".join(map(phrase.words.label, seats)), phrase.amount.text
        choices = [
            Choice(f"{amount} each", f"{names} get {amount} each", phrase.span),
            Choice(f"{amount} between them", f"{names} split {amount}", phrase.span),
        ]
        raise DoubtError(f"Is that {amount} each, or between them?", phrase.span, choices)
    return (total(phrase, seat, phrase.amount) for seat in seats)


def alone(phrase: Phrase) -> Clauses:
    """An amount with no name is the speaker's, if it is all that they ask."""
    numbers = sum(token.kind is Kind.NUMBER for token in phrase.words.tokens)
    if phrase.earlier or numbers > 1 or phrase.amount.unit or phrase.speaker is None:
        amount = phrase.amount.text
        raise InputError(f"I cannot tell whose {amount} that is.", example=f"I want {amount}")
    return gets(phrase)


def leader_gets(phrase: Phrase) -> Clauses:
    """A percent for the leader is a premium: that much of the gap."""
    if phrase.amount.unit == "%":
        yield from terms.premium(phrase)
    else:
        yield said.Gets(phrase.seats("LEADER")[0], phrase.money)


def share(phrase: Phrase) -> Clauses:
    seats = phrase.who
    parts = apportion(phrase.money, [1] * len(seats), priority=phrase.table.chips[seats])
    return map(said.Gets, seats, parts)


def all_get(phrase: Phrase) -> Clauses:
    return (total(phrase, seat, phrase.amount) for seat in range(len(phrase.table)))


def others_get(phrase: Phrase) -> Clauses:
    yield said.OthersGet(phrase.money)


def at_least(phrase: Phrase) -> Clauses:
    return (said.AtLeast(seat, phrase.money) for seat in phrase.who)


def a_prize(phrase: Phrase) -> Clauses:
    """What a place pays, and perhaps a sum on top."""
    word, prizes = phrase.text("PLACE"), phrase.table.prizes
    place = phrase.match["PLACE"]
    if place > len(prizes) or not prizes[place - 1]:
        raise InputError(f"There is no prize for {word} place here.")
    if len(phrase.who) > 1:
        raise InputError("Say for each player how much they get.")
    on_top = phrase.money if phrase.has("AMOUNT") else 0
    yield said.Gets(phrase.who[0], int(prizes[place - 1]) + on_top)


def stack(phrase: Phrase) -> Clauses:
    """A player's chips are only an argument, but other chips than the deal's may be news."""
    seats, (amount,) = phrase.seats("WHO"), phrase.amounts("STACK")
    if not phrase.has("WHO") and phrase.speaker is not None:
        seats = [phrase.speaker]
    held = [phrase.table.players[seat].chips for seat in seats]
    unit = {"": 1, "%": phrase.table.chips.sum() / 100, "bb": phrase.table.blind}[amount.unit]
    if seats and unit and not _is_about(float(amount.value) * unit, held):
        names = " and ".join(map(phrase.table.name, seats))
        chips = " and ".join(map(phrase.table.write_chips, held))
        message = (
            f"This is priced with {names} on {chips}, not {amount.text}. "
            "If the stacks have changed, give the new ones first."
        )
        # The phrase stays, since the next one may be about the same player.
        span = phrase.words.span(phrase.match.slots["STACK"].start, phrase.match.end)
        kept = f"{sum(held):.2f}".removesuffix(".00")
        raise DoubtError(message, phrase.span, [Choice("Keep the stacks", f"{kept} chips", span)])
    yield from ()


def _is_about(chips: float, held: list[float]) -> bool:
    """Several players may be said to have so many each, or between them."""
    together, *each = (math.isclose(chips, has, rel_tol=_ROUGHLY) for has in (sum(held), *held))
    return together or all(each)


def more(phrase: Phrase) -> Clauses:
    return (said.Change(seat, _change(phrase, seat)) for seat in phrase.who)


def less(phrase: Phrase) -> Clauses:
    return (said.Change(seat, -_change(phrase, seat)) for seat in phrase.who)


def over_icm(phrase: Phrase, sign: int = 1) -> Clauses:
    if phrase.amount.unit == "%":
        return (said.OverIcm(seat, percent=sign * phrase.amount.value) for seat in phrase.who)
    return (said.OverIcm(seat, sign * phrase.money) for seat in phrase.who)


def under_icm(phrase: Phrase) -> Clauses:
    return over_icm(phrase, -1)


def rest_by_a_split(phrase: Phrase) -> Clauses:
    if (split := phrase.match["SPLIT"]) not in (Split.ICM, Split.CHIP, Split.EVEN):
        raise InputError("The rest can go by ICM, by chips or evenly.", example="rest by chips")
    yield said.Rest(split)


def rest_to_players(phrase: Phrase) -> Clauses:
    yield said.Rest(Split.EVEN, tuple(phrase.who))


def total(phrase: Phrase, seat: int, amount: Amount) -> said.Clause:
    if amount.unit == "%":
        percent_of(amount, 0)  # Refuses more than 100%.
        return said.GetsPercent(seat, amount.value)
    return said.Gets(seat, to_minor(amount, phrase.table.currency))


def _change(phrase: Phrase, seat: int) -> int:
    is_percent = phrase.amount.unit == "%"
    return percent_of(phrase.amount, phrase.figures.amounts[seat]) if is_percent else phrase.money
