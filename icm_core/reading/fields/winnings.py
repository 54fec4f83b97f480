"""A night's finishers, and what each won: as said beside their name, or by their place."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby

from icm_core.errors import Choice, DoubtError, InputError
from icm_core.league.nights import MAX_FINISHERS, NOBODY, Finisher, Record
from icm_core.league.players import is_placeholder, player_key
from icm_core.money import apportion
from icm_core.reading.fields.entries import clean_name, mentioned
from icm_core.reading.fields.finishers import Placed
from icm_core.reading.text.amounts import to_minor


def finishers_of(
    told: Sequence[Placed], names: Mapping[int, str], me: int | None, first: int
) -> list[Finisher]:
    """Two who tie for second are followed by fourth, even if that was written as third."""
    if len(told) > MAX_FINISHERS:
        raise InputError(f"A night takes up to {MAX_FINISHERS} players.")
    finishers: list[Finisher] = []
    last = first - 1
    for said, group in groupby(told, lambda each: each.place):
        place = first + len(finishers)
        if said and said not in (place, last + 1):
            raise InputError(f"The places must run from {first}, and {place} is missing.")
        last = said or last
        finishers += [_finisher(each, said and place, names, me) for each in group]
    return finishers


def _finisher(
    told: Placed, place: int | None, names: Mapping[int, str], me: int | None
) -> Finisher:
    name, key = told.name, NOBODY if is_placeholder(told.name) else player_key(told.name)
    if person := mentioned(name) or (me if name == "me" else None):
        name, key = clean_name(names.get(person, "")), player_key(person)
    if not name:
        raise InputError("I cannot find the person who is mentioned there.", told.span)
    return Finisher(key, name, place, 0, **told.counts)


def with_winnings(record: Record, told: Sequence[Placed], prizes: Sequence[int]) -> Record:
    """`told` are the last of the finishers. Those who tie share the prizes for their places."""
    won, place = list[int](), len(record.finishers) - len(told)
    kept, listed = record.finishers[:place], record.finishers[place:]
    for _, group in groupby(zip(told, listed, strict=True), lambda pair: pair[1].place):
        pairs = list(group)
        by_place = apportion(sum(prizes[place : place + len(pairs)]), [1] * len(pairs))
        if any(by_place) and not pairs[0][1].place:
            raise InputError(f"Place {place + 1} is paid, so say who took it.", pairs[0][0].span)
        for index, ((said, finisher), prize) in enumerate(zip(pairs, by_place, strict=True)):
            _ask_if_a_prize(said, record.currency.decimal(prize))
            won.append(_as_said(record, said, finisher, index) if said.won else prize)
        place += len(pairs)
    paid = sum(prizes[len(kept) :])
    if prizes and sum(won) != paid:
        money = record.currency.format
        raise InputError(
            f"With the sums beside the names, the players won {money(sum(won))}, but the payouts "
            f"come to {money(paid)}. Leave out one or the other."
        )
    paid_out = (replace(finisher, won=amount) for finisher, amount in zip(listed, won, strict=True))
    return replace(record, finishers=(*kept, *paid_out))


def _as_said(record: Record, said: Placed, finisher: Finisher, index: int) -> int:
    assert said.won
    amount = to_minor(said.won, record.currency)
    if not said.is_net:
        return apportion(amount, [1] * said.shared_by)[index % said.shared_by]
    if (paid_in := record.paid_in(finisher)) is None:
        raise InputError("To turn a profit into winnings, I need the buy-in.", option="buyin")
    if amount + paid_in < 0:
        raise InputError(
            f"That is more than {said.name} paid in. Are rebuys missing?", said.won.span
        )
    return amount + paid_in


def _ask_if_a_prize(said: Placed, prize: Decimal) -> None:
    """`Ann 60` may be a name, but hardly when 60 is what Ann won."""
    found = re.fullmatch(r"(.+) (\d+)", said.name)
    is_quoted = said.span[1] - said.span[0] > len(said.name) + 1
    if found and prize and Decimal(found[2]) == prize and not is_quoted:
        choices = [
            Choice(f"{found[1]} won {found[2]}", f'"{found[1]}"', said.span),
            Choice("It is all one name", f'"{said.name}"', said.span),
        ]
        raise DoubtError(f"Is “{said.name}” a name, or a name and a prize?", said.span, choices)
