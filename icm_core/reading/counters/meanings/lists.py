"""What a list of amounts with no names means."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from icm_core.errors import Choice, DoubtError, InputError, pointing_at
from icm_core.reading.counters.meanings.amounts import total
from icm_core.reading.counters.phrase import Clauses, Phrase
from icm_core.reading.fields.stacks import read_entries
from icm_core.reading.text.figures import Amount


def listed(phrase: Phrase) -> Clauses:
    phrase.seats("PAYER")  # Whoever is said to suggest them must be a player.
    return _in_seat_order(phrase, phrase.amounts("AMOUNTS"))


def packed(phrase: Phrase) -> Clauses:
    with pointing_at(phrase.span):
        entries = read_entries(phrase.text("PACKED_AMOUNTS"))
    amounts: list[Amount] = []
    for entry in entries:
        amounts += [replace(entry.amount, span=phrase.span)] * entry.count
    return _in_seat_order(phrase, amounts)


def _in_seat_order(phrase: Phrase, amounts: Sequence[Amount]) -> Clauses:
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
        choices = [
            Choice(
                "Most to the biggest stack", _with_names(phrase, by_stack, by_size), phrase.span
            ),
            Choice("In the order of the seats", _with_names(phrase, seats, amounts), phrase.span),
        ]
        question = "In that order a smaller stack gets more than a bigger one. Who gets which?"
        raise DoubtError(question, phrase.span, choices)
    return (total(phrase, seat, amount) for seat, amount in enumerate(amounts))


def _may_sum(phrase: Phrase, amounts: Sequence[Amount]) -> bool:
    """A list that stands alone and cannot sum will be refused, so its order is not worth asking."""
    if len(phrase.keys) < len(phrase.words) or any(amount.unit for amount in amounts):
        return True
    dealt = phrase.table.currency.decimal(sum(phrase.figures.amounts))
    return sum(amount.value for amount in amounts) == dealt


def _with_names(phrase: Phrase, seats: Sequence[int], amounts: Sequence[Amount]) -> str:
    pairs = zip(seats, amounts, strict=False)
    return ", ".join(f"{phrase.words.label(seat)} {amount.text}" for seat, amount in pairs)
