"""What can fill each slot of an offer's shapes. Players and amounts are kept as token ranges."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from icm_core.reading import languages
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.fields.terms import BOUNTY_RULES
from icm_core.reading.matching import Filling
from icm_core.terms import Split

Fillings = Iterator[Filling]
Ranges = tuple[tuple[int, int], ...]


def _player(words: OfferWords, at: int) -> Fillings:
    return (Filling(end, value=((at, end),)) for end in words.player_ends(at))


def _players(words: OfferWords, at: int) -> Fillings:
    """One player, or several with a last `and`, as in `Ann, Bob and me`."""
    group: Ranges = ()
    yield from _player(words, at)
    while (end := max(words.player_ends(at), default=0)) and len(group) < len(words.table):
        group += ((at, end),)
        if len(group) > 1 and words.key(at - 1) != ",":
            yield Filling(end, value=group)
        if words.key(end) not in (",", "and", "&", "+"):
            return
        at = end + 1 + words.says(end, (",", "and"))


def _worded(kind: str, words: OfferWords, at: int) -> Fillings:
    return (Filling(end, value=((at, end),)) for end in words.ends(kind, at))


def _amount(words: OfferWords, at: int) -> Fillings:
    return (Filling(end, value=((at, end),)) for end in words.amounts_at(at))


def _amounts(words: OfferWords, at: int) -> Fillings:
    """Two or more, parted by spaces or breaks."""
    listed: Ranges = ()
    while (end := max(words.amounts_at(at), default=0)) and len(listed) < 2 * len(words.table):
        listed += ((at, end),)
        if len(listed) > 1:
            yield Filling(end, value=listed)
        at = end
        while words.key(at) in (*",;/|:\n\t", "and"):
            at += 1


def _packed_amounts(words: OfferWords, at: int) -> Fillings:
    """A list with no spaces, `390,320,290`, or with a repeat, `400 300 x2`."""
    key = words.key(at)
    has_thousands = re.fullmatch(r"\d{1,3}(,\d{3}){1,4}", key)
    is_one_amount = has_thousands and int(key.replace(",", "")) <= words.pool
    if re.fullmatch(r"\d[\d.]*(,\d[\d.]*)+", key) and not is_one_amount:
        yield Filling(at + 1)
    for end in range(at + 1, at + 4 * len(words.table)):
        if not re.fullmatch(r"[\d.,x×*k$€£]+", words.key(end - 1)):
            return
        if words.key(end - 1) != "," and re.search(r"\d ?[x×*] ?\d", words.typed(at, end)):
            yield Filling(end)


def _split(words: OfferWords, at: int) -> Fillings:
    splits = languages.values("offer_splits").items()
    return (Filling(at + len(each), value=Split(s)) for each, s in splits if words.says(at, each))


def _bounty_rule(words: OfferWords, at: int) -> Fillings:
    rules = map(languages.wording, BOUNTY_RULES)
    return (Filling(at + len(rule)) for rule in rules if words.says(at, rule))


def _unit(words: OfferWords, at: int) -> Fillings:
    yield from _amount(words, at)
    yield from map(Filling, words.ends("round_unit", at))
    if end := words.end_of(re.compile(r"(?i)\d+'?s"), at):
        yield Filling(end)


def _opening_no(words: OfferWords, at: int) -> Fillings:
    start, ends = 0, words.ends("refusal", at)
    while ends and start < at and words.after_filler(start) > start:
        start = words.after_filler(start)
    return (Filling(end) for end in ends if start == at and words.key(end) and words.is_break(end))


def _stack(words: OfferWords, at: int) -> Fillings:
    """An amount that cannot be money: it is in chips or big blinds, or is more than the pool."""
    for end, amount in words.amounts_at(at).items():
        is_chips = words.key(end) == "chips" or words.says(end, ("in", "chips"))
        if not amount.currencies and (is_chips or amount.unit == "bb" or amount.value > words.pool):
            yield Filling(end, value=((at, end),))


def _ways(words: OfferWords, at: int) -> Fillings:
    """`4 ways` or `four-way`."""
    end = words.end_of(re.compile(r"(?i)\w{1,9}(?: ?- ?| )ways?"), at)
    count = words.key(at).partition("-")[0]
    if end and (count := languages.values("counts").get((count,), count)).isdecimal():
        yield Filling(end, value=int(count))


def _place(words: OfferWords, at: int) -> Fillings:
    end, place = words.look_up("places", at)
    if place:
        yield Filling(end, value=int(place))
    elif words.end_of(re.compile(r"(?i)[1-9]\d{0,3}(?:st|nd|rd|th)"), at):
        yield Filling(at + 2, value=int(words.key(at)))


SLOTS: dict[str, Callable[[OfferWords, int], Iterable[Filling]]] = {
    "WHO": _players,
    "SAYER": lambda words, at: () if at else _player(words, at),
    "PAYER": _player,
    "PAYERS": _players,
    "LEADER": partial(_worded, "biggest_stack"),
    "AMOUNT": _amount,
    "OLD_AMOUNT": _amount,
    "AMOUNTS": _amounts,
    "PACKED_AMOUNTS": _packed_amounts,
    "SPLIT": _split,
    "OTHER_SPLIT": _split,
    "RULE": _bounty_rule,
    "BASE": partial(_worded, "base"),
    "UNIT": _unit,
    "OPENING_NO": _opening_no,
    "STACK": _stack,
    "WAYS": _ways,
    "PLACE": _place,
}
