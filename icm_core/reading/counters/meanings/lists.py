"""What a list of amounts with no names means."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from icm_core.errors import Choice, DoubtError, InputError, pointing_at
from icm_core.reading.counters.heard import Clauses, Heard
from icm_core.reading.counters.meanings.amounts import total
from icm_core.reading.fields.stacks import read_entries
from icm_core.reading.text.figures import Amount


def listed(heard: Heard) -> Clauses:
    heard.seats("PAYER")  # Whoever is said to suggest them must be a player.
    return _in_seat_order(heard, heard.amounts("AMOUNTS"))


def packed(heard: Heard) -> Clauses:
    with pointing_at(heard.span):
        entries = read_entries(heard.text("PACKED_AMOUNTS"))
    amounts: list[Amount] = []
    for entry in entries:
        amounts += [replace(entry.amount, span=heard.span)] * entry.count
    return _in_seat_order(heard, amounts)


def _in_seat_order(heard: Heard, amounts: Sequence[Amount]) -> Clauses:
    table, seats = heard.table, range(len(heard.table))
    if len(amounts) != len(table):
        raise InputError(
            f"There are {len(table):,} players, but the amounts number {len(amounts):,}.",
            example=_with_names(heard, seats, amounts),
        )
    if _may_sum(heard, amounts) and any(
        table.chips[small] < table.chips[big] and amounts[small].value > amounts[big].value
        for small, big in permutations(seats, 2)
    ):
        by_stack = sorted(seats, key=lambda seat: -table.chips[seat])
        by_size = sorted(amounts, key=lambda amount: -amount.value)
        choices = [
            Choice("Most to the biggest stack", _with_names(heard, by_stack, by_size), heard.span),
            Choice("In the order of the seats", _with_names(heard, seats, amounts), heard.span),
        ]
        question = "In that order a smaller stack gets more than a bigger one. Who gets which?"
        raise DoubtError(question, heard.span, choices)
    return (total(heard, seat, amount) for seat, amount in enumerate(amounts))


def _may_sum(heard: Heard, amounts: Sequence[Amount]) -> bool:
    """A list that stands alone and cannot sum will be refused, so its order is not worth asking."""
    if heard.match.stretch != (0, len(heard.words)) or any(amount.unit for amount in amounts):
        return True
    dealt = heard.table.currency.decimal(sum(heard.figures.amounts))
    return sum(amount.value for amount in amounts) == dealt


def _with_names(heard: Heard, seats: Sequence[int], amounts: Sequence[Amount]) -> str:
    pairs = zip(seats, amounts, strict=False)
    return ", ".join(f"{heard.words.label(seat)} {amount.text}" for seat, amount in pairs)
