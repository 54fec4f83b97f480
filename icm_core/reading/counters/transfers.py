"""Turn phrases in which one player pays another into clauses."""

from dataclasses import replace
from itertools import takewhile

from icm_core.deal import clauses as said
from icm_core.errors import InputError, UnknownSpeakerError
from icm_core.money import apportion
from icm_core.reading.counters.amounts import gets
from icm_core.reading.counters.phrase import Clauses, Phrase

_NEARLY_ALL = 0.75


def transfer(phrase: Phrase) -> Clauses:
    """In `Bob gets 10 from Ann and 5 from Cy`, the second sum is Bob's too."""
    (payer,), last = phrase.seats("PAYER"), phrase.earlier[-1] if phrase.earlier else None
    names_nobody = not phrase.match["WHO"] and not phrase.match.shape.startswith("gimme")
    if names_nobody and _is_handed_on(phrase):
        yield said.Change(payer, -phrase.money)
        return
    if names_nobody and isinstance(last, said.Change | said.Gets):
        seats = [last.seat]
        if not phrase.opens_with_an_amount and phrase.last_named() != seats:
            phrase.ask_if_about_another()
    elif names_nobody and payer == phrase.speaker:
        phrase.ask_if_about_another()
        yield said.Change(payer, -phrase.money)  # `Take 10 off me` names nobody to get it.
        return
    else:
        seats = phrase.who
    if len(seats) > 1 and not phrase.says_each:
        example = f"{phrase.typed} each"
        raise InputError("That could be for each of them, or between them.", example=example)
    is_increase = any(
        phrase.words.holds(kind, phrase.match.start, phrase.match.end) for kind in ("more", "extra")
    )
    has = phrase.figures.amounts[seats[0]]
    if len(seats) == 1 and not is_increase and phrase.money > _NEARLY_ALL * has > 0:
        yield _as_a_total(phrase, seats[0], payer)
    else:
        yield from (said.Change(seat, phrase.money, payer) for seat in seats)


def _is_handed_on(phrase: Phrase) -> bool:
    """In `10 off Ann, 6 to Bob and 4 to Cy`, none of it is for the speaker."""
    gifts = takewhile(lambda each: each.meaning == "to_a_player", phrase.after)
    sums = [phrase.words.amount(*gift["AMOUNT"][0]).value for gift in gifts]
    is_handed_on = bool(sums) and sums[0] <= phrase.amount.value
    if is_handed_on and sum(sums) != phrase.amount.value:
        raise InputError(f"Say where all of the {phrase.amount.text} goes.")
    return is_handed_on


def _as_a_total(phrase: Phrase, seat: int, payer: int) -> said.Gets:
    """Read a very large gift as the receiver's total, or ask whether that is meant."""
    last, amount = phrase.words.last_ask, phrase.amount.text
    if last and (last.seat, payer) == (seat, phrase.speaker):
        low, high = sorted((last.before[seat], last.asked[seat]))
        if low <= phrase.money <= high:
            return said.Gets(seat, phrase.money)
    name, payer_name = phrase.words.label(seat), phrase.words.label(payer)
    pays = f", {payer_name} pays it" * (phrase.money > phrase.figures.amounts[seat])
    readings = {
        f"{amount} in all": f"{name} gets {amount}{pays}",
        f"{amount} more": f"{name} gets {amount} more from {payer_name}",
    }
    raise phrase.doubt(f"That could be {amount} in all, or {amount} more.", readings)


def own_gift(phrase: Phrase) -> Clauses:
    if phrase.speaker is None:
        raise UnknownSpeakerError
    return (said.Change(seat, phrase.money, phrase.speaker) for seat in phrase.who)


def smaller_transfer(phrase: Phrase) -> Clauses:
    return (replace(c, instead=True) for c in transfer(phrase) if isinstance(c, said.Change))


def to_a_player(phrase: Phrase) -> Clauses:
    """After `Ann gives 10 to Bob`, the words `and 5 to Cy` are Ann's gift too."""
    last = phrase.earlier[-1] if phrase.earlier else None
    is_small = not phrase.amount.unit and phrase.money < phrase.figures.amounts[phrase.who[0]] / 2
    if isinstance(last, said.Change) and last.payer is not None and is_small:
        return (said.Change(seat, phrase.money, last.payer) for seat in phrase.who)
    if isinstance(last, said.Change) and last.amount < 0 and is_small:
        return (said.Change(seat, phrase.money, last.seat) for seat in phrase.who)
    if is_small and any(match.meaning in ("pays", "shared_cost") for match in phrase.after):
        return (said.Change(seat, phrase.money) for seat in phrase.who)
    return gets(phrase)


def from_each(phrase: Phrase) -> Clauses:
    seats = phrase.who
    payers = phrase.seats("PAYERS") or [s for s in range(len(phrase.table)) if s not in seats]
    return (said.Change(seat, phrase.money, payer) for seat in seats for payer in payers)


def shared_cost(phrase: Phrase) -> Clauses:
    """Several players pay equally for the one thing that the counter asks."""
    has, payers = phrase.figures.amounts, phrase.seats("PAYERS")
    match phrase.earlier:
        case [said.Gets()] if phrase.words.ends("split", phrase.match.start):
            raise InputError("That could split the cost or the rest. Say which.")
        case [said.Gets(seat, amount)]:
            cost = amount - has[seat]
        case [said.Change(seat, cost, None)]:
            pass
        case _:
            raise InputError("Say first who gets how much.")
    payers = payers or [other for other in range(len(has)) if other != seat]
    if cost <= 0 or seat in payers:
        raise InputError("Say who gets how much more, and from whom.")
    parts = dict(zip(payers, apportion(cost, [1] * len(payers)), strict=True))
    return (said.Gets(s, has[s] - parts.get(s, 0)) for s in range(len(has)) if s != seat)


def to_each(phrase: Phrase) -> Clauses:
    payers = phrase.seats("PAYER") or phrase.who
    others = (seat for seat in range(len(phrase.table)) if seat not in payers)
    return (said.Change(seat, phrase.money, payers[0]) for seat in others)


def from_several(phrase: Phrase) -> Clauses:
    name, amount = phrase.words.label(phrase.who[0]), phrase.amount.text
    payers = [phrase.words.label(seat) for seat in phrase.seats("PAYERS")]
    if len(phrase.who) > 1:
        raise InputError("Say for each player how much more they get, and from whom.")
    parts = map(phrase.table.currency.format, apportion(phrase.money, [1] * len(payers)))
    shared = ", ".join(
        f"{name} gets {part} more from {payer}" for part, payer in zip(parts, payers, strict=True)
    )
    each = f"{name} gets {amount} each from {' and '.join(payers)}"
    readings = {f"{amount} from each": each, f"{amount} between them": shared}
    raise phrase.doubt(f"Is that {amount} from each, or between them?", readings)
