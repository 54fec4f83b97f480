"""Turn phrases about players' own amounts into clauses, with names or as a bare list."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from icm_core.deal import clauses as said
from icm_core.errors import Choice, DoubtError, InputError, pointing_at
from icm_core.money import apportion
from icm_core.reading.counters.phrase import Clauses, Phrase
from icm_core.reading.fields.stacks import read_entries
from icm_core.reading.text.amounts import percent_of, to_minor
from icm_core.reading.text.figures import Amount

_ROUGHLY = 0.1  # How far off a stack may be, since people round it in talk.


def gets(phrase: Phrase) -> Clauses:
    if len(seats := phrase.who) > 1 and not phrase.says_each:
        names, amount = " and ".join(map(phrase.words.label, seats)), phrase.amount.text
        each, shared = f"{names} get {amount} each", f"{names} split {amount}"
        readings = {f"{amount} each": each, f"{amount} between them": shared}
        raise phrase.doubt(f"Is that {amount} each, or between them?", readings)
    return (total(phrase, seat, phrase.amount) for seat in seats)


def share(phrase: Phrase) -> Clauses:
    is_everything = not phrase.match["WHO"]
    if is_everything and phrase.money != sum(phrase.figures.amounts):
        raise InputError(f"Say who splits the {phrase.amount.text}.")
    seats = list(range(len(phrase.table))) if is_everything else phrase.who
    parts = apportion(phrase.money, [1] * len(seats), priority=phrase.table.chips[seats])
    return map(said.Gets, seats, parts)


def a_prize(phrase: Phrase) -> Clauses:
    """What a place pays, and perhaps a sum on top."""
    word, prizes = phrase.text("PLACE"), phrase.table.prizes
    place = phrase.match["PLACE"]
    if place > len(prizes) or not prizes[place - 1]:
        raise InputError(f"There is no prize for {word} place here.")
    is_for_all = phrase.match.meaning == "all_get_a_prize"
    seats = range(len(phrase.table)) if is_for_all else phrase.who
    if len(seats) > 1 and not is_for_all:
        raise InputError("Say for each player how much they get.")
    on_top = phrase.money if phrase.match["AMOUNT"] else 0
    yield from (said.Gets(seat, int(prizes[place - 1]) + on_top) for seat in seats)


def stack(phrase: Phrase) -> Clauses:
    """Check a stack that is mentioned in an offer, and ask if it differs from the deal's."""
    seats, (amount,) = phrase.seats("WHO"), phrase.amounts("STACK")
    if not phrase.match["WHO"] and phrase.speaker is not None:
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
    """Whether `chips` is roughly what the players hold, either each or together."""
    together, *each = (math.isclose(chips, has, rel_tol=_ROUGHLY) for has in (sum(held), *held))
    return together or all(each)


def change(phrase: Phrase, sign: int) -> Clauses:
    """Read so much more or less. A percent is of the player's amount in the standing offer."""
    amount, has = phrase.amount, phrase.figures.amounts
    for seat in phrase.who:
        size = percent_of(amount, has[seat]) if amount.unit == "%" else phrase.money
        yield said.Change(seat, sign * size)


def over_icm(phrase: Phrase, sign: int) -> Clauses:
    if phrase.amount.unit == "%":
        return (said.OverIcm(seat, percent=sign * phrase.amount.value) for seat in phrase.who)
    return (said.OverIcm(seat, sign * phrase.money) for seat in phrase.who)


def total(phrase: Phrase, seat: int, amount: Amount) -> said.Clause:
    if amount.unit == "%":
        percent_of(amount, 0)  # Refuses more than 100%.
        return said.GetsPercent(seat, amount.value)
    return said.Gets(seat, to_minor(amount, phrase.table.currency))


def packed(phrase: Phrase) -> Clauses:
    with pointing_at(phrase.span):
        entries = read_entries(phrase.text("PACKED_AMOUNTS"))
    amounts = [replace(e.amount, span=phrase.span) for e in entries for _ in range(e.count)]
    return in_seat_order(phrase, amounts)


def listed(phrase: Phrase) -> Clauses:
    """Read a bare list as the players' amounts, or as prizes if they all have one already."""
    amounts, table = phrase.amounts("AMOUNTS"), phrase.table
    if sum(isinstance(clause, said.Gets) for clause in phrase.earlier) == len(table):
        return [said.Keep(tuple(to_minor(each, table.currency) for each in amounts))]
    if amounts[-1].unit == "%" and sum(amount.value for amount in amounts) == 100:
        amounts = [replace(amount, unit="%") for amount in amounts]
    return in_seat_order(phrase, amounts)


def rounded_down(phrase: Phrase) -> Clauses:
    return _down_to(phrase, phrase.unit)


def _down_to(phrase: Phrase, unit: int) -> Clauses:
    return (said.Gets(seat, has - has % unit) for seat, has in enumerate(phrase.figures.amounts))


def no_cents(phrase: Phrase) -> Clauses:
    """Read `no cents`, unless another phrase of the counter says how to round."""
    others = {match.meaning for match in (*phrase.before, *phrase.after)}
    if others & {"unit", "rounded_down"}:
        return []
    unit = phrase.term("round", "1").unit
    return _down_to(phrase, unit) if "rest_as_a_tip" in others else [said.Round(unit)]


def rest_as_a_tip(phrase: Phrase) -> Clauses:
    given = [clause.amount for clause in phrase.earlier if isinstance(clause, said.Gets)]
    if len(given) != len(phrase.table) or len(given) != len(phrase.earlier):
        raise InputError("Say how much the tip is.", example="tip 10")
    yield said.Tip(max(phrase.table.pool - sum(given), 0))


def in_seat_order(phrase: Phrase, amounts: Sequence[Amount]) -> Clauses:
    table, seats = phrase.table, range(len(phrase.table))
    if len(amounts) != len(table):
        raise InputError(
            f"There are {len(table):,} players, but the amounts number {len(amounts):,}.",
            example=_with_names(phrase, seats, amounts),
        )
    if _may_sum(phrase, amounts) and any(
        table.chips[small] < table.chips[big] and amounts[small].value > amounts[big].value
        for small, big in permutations(seats, 2)
    ):
        by_stack = sorted(seats, key=lambda seat: -table.chips[seat])
        by_size = sorted(amounts, key=lambda amount: -amount.value)
        readings = {
            "Most to the biggest stack": _with_names(phrase, by_stack, by_size),
            "In the order of the seats": _with_names(phrase, seats, amounts),
        }
        question = "In that order a smaller stack gets more than a bigger one. Who gets which?"
        raise phrase.doubt(question, readings)
    return (total(phrase, seat, amount) for seat, amount in enumerate(amounts))


def _may_sum(phrase: Phrase, amounts: Sequence[Amount]) -> bool:
    """Whether the list could add up. If it cannot, there is no point in asking its order."""
    is_alone = (phrase.match.start, phrase.match.end) == (0, len(phrase.words))
    if not is_alone or any(amount.unit for amount in amounts):
        return True
    dealt = phrase.table.currency.decimal(sum(phrase.figures.amounts))
    return sum(amount.value for amount in amounts) == dealt


def _with_names(phrase: Phrase, seats: Sequence[int], amounts: Sequence[Amount]) -> str:
    pairs = zip(seats, amounts, strict=False)
    return ", ".join(f"{phrase.words.label(seat)} {amount.text}" for seat, amount in pairs)
