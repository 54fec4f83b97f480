"""Who played a night, and in which places."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from icm_core.errors import InputError
from icm_core.league.nights import MAX_FINISHERS, NOBODY, Finisher
from icm_core.league.players import is_placeholder, player_key
from icm_core.names import folded
from icm_core.reading.fields.entries import clean_name, mentioned
from icm_core.reading.fields.finishers import Placed


def finishers_of(
    dealt: Sequence[Finisher], told: Sequence[Placed], names: Mapping[int, str], me: int
) -> tuple[Finisher, ...]:
    """Two who tie for second are followed by fourth, even if that was written as third."""
    if len(told) > MAX_FINISHERS:
        raise InputError(f"A night takes up to {MAX_FINISHERS} players.")
    finishers, last = [replace(each, rebuys=0, addons=0) for each in dealt], len(dealt)
    for said, group in groupby(told, lambda each: each.place):
        place = len(finishers) + 1
        if said and said not in (place, last + 1):
            raise InputError(f"The places must run from {len(dealt) + 1}, and {place} is missing.")
        last = said or last
        finishers += [_finisher(each, said and place, names, me) for each in group]
    if len(finishers) < 2:
        raise InputError("A night needs at least two players, winner first.")
    keys, in_deal = Counter(each.key for each in finishers), {folded(each.name) for each in dealt}
    for each in finishers[len(dealt) :]:
        if not each.person and folded(each.name) in in_deal:
            raise InputError(f"{each.name} was in the deal. List only those who were out by then.")
        if each.key and keys[each.key] > 1:
            raise InputError(f"{each.name} appears twice.")
    return tuple(finishers)


def _finisher(told: Placed, place: int | None, names: Mapping[int, str], me: int) -> Finisher:
    name, key = told.name, NOBODY if is_placeholder(told.name) else player_key(told.name)
    if person := mentioned(name) or (me if name == "me" else None):
        name, key = clean_name(names.get(person, "")), player_key(person)
    if not name:
        raise InputError("I cannot find the person who is mentioned there.", told.span)
    return Finisher(key, name, place, 0, **told.counts)
