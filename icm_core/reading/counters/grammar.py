"""Match an offer to `shapes/`. Its players and amounts are kept as token ranges."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from icm_core.deal.asks import LastAsk
from icm_core.reading import languages
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.fields.roster import ME
from icm_core.reading.matching import Filling, Grammar, Match, covers
from icm_core.reading.text.budget import spend
from icm_core.table import Table

_FILES = (Path(__file__).parent / "shapes" / name for name in ("table.toml", "players.toml"))
SHAPES = tomllib.loads("".join(file.read_text(encoding="utf-8") for file in _FILES))
TALK = ("talk", "stack")  # The meanings that move no money.

_TOKEN_COST = 40  # At each token, for having more shapes than a field has.

Fillings = Iterator[Filling]
Slot = Callable[[OfferWords, int], Iterable[Filling]]
Ranges = tuple[tuple[int, int], ...]


def matched(
    text: str, table: Table, last_ask: LastAsk | None = None
) -> tuple[OfferWords, list[Match[str]]]:
    """Return an offer's words, and the phrases and stray tokens that best account for them."""
    words = OfferWords(text, table, _known_words(), last_ask)
    spend(_TOKEN_COST * len(words))
    return words, covers(words, GRAMMAR)[0].matches


@cache
def _known_words() -> frozenset[str]:
    parts = (part for shapes in SHAPES.values() for shape in shapes for part in shape.split())
    written = " ".join(part.replace("_", " ") for part in parts if not part.isupper())
    tables = ("offers", "offer_splits", "round_units")
    listed = (each for table in tables for each in languages.values(table))
    return frozenset([*ME, "ways", *languages.wording(written)]).union(*listed)


def _ranges(at: int, ends: Iterable[int]) -> Fillings:
    return (Filling(end, value=((at, end),)) for end in ends)


def _listed(table: str, words: OfferWords, at: int) -> Fillings:
    """A wording from one of the languages' tables of values."""
    listed = languages.values(table).items()
    return (Filling(at + len(each), value=value) for each, value in listed if words.says(at, each))


def _players(words: OfferWords, at: int) -> Fillings:
    """One player, or several with a last `and`, as in `Ann, Bob and me`."""
    group: Ranges = ()
    yield from _ranges(at, words.player_ends(at))
    while (end := max(words.player_ends(at), default=0)) and len(group) < len(words.table):
        group += ((at, end),)
        if len(group) > 1 and words.key(at - 1) != ",":
            yield Filling(end, value=group)
        is_new_clause = words.says(end - 1, ("me", "and", "i"))
        if is_new_clause or words.key(end) not in (",", "and", "&", "+"):
            return
        at = end + 1 + words.says(end, (",", "and"))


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


def _prizes(words: OfferWords, at: int) -> Fillings:
    """Two or more, as in `300 for first and 100 for second`, `1st 300, 2nd 100` or `300/100`."""
    start = at
    listed: Ranges = ()
    while prize := _prize(words, at, len(listed) + 1):
        listed += (prize[0],)
        if len(listed) > 1:
            yield Filling(prize[1], value=listed)
        at = prize[1]
        while words.key(at) in (*",;/\n", "and", "&", "the"):
            at += 1
    if any(start in words.ends("leave", before) for before in range(start - 4, start)):
        bare = _amounts(words, start)
        yield from (each for each in bare if not {*",;\n"} & {*words.keys[start : each.end]})


def _prize(words: OfferWords, at: int, place: int) -> tuple[tuple[int, int], int] | None:
    """Return the amount that this place is given here, and where its words end."""

    def after_place(at: int) -> int:
        at += words.key(at) == "the"
        end = next((each.end for each in _place(words, at) if each.value == place), 0)
        return end and end + (words.key(end) in ("place", "prize"))

    if start := after_place(at):
        start = max(words.ends("get", start), default=start + (words.key(start) == ":"))
        end = max(words.amounts_at(start), default=0)
        return ((start, end), end) if end else None
    if end := max(words.amounts_at(at), default=0):
        stop = after_place(max(words.ends("for", end), default=end))
        return ((at, end), stop) if stop else None
    return None


def _clock(words: OfferWords, at: int) -> Fillings:
    """A time of day, which is never money after `at` or `until`."""
    if end := words.end_of(re.compile(r"(?i)(?:1[0-2]|\d)(?::\d\d)?(?: ?[ap]m)?(?![\d%])"), at):
        yield Filling(end)


def _places(words: OfferWords, at: int) -> Fillings:
    """The `four spots` of `pay four spots`. The prizes that follow say how many."""
    end, count = words.count_at(at)
    if count and words.key(end) in ("places", "spots", "ways", "deep"):
        yield Filling(end + 1)


def _doing(words: OfferWords, at: int) -> Fillings:
    """The `hosting` of `for hosting`."""
    if words.key(at).endswith("ing") and words.is_strange(at):
        yield Filling(at + 1)


def _amount(words: OfferWords, at: int) -> Fillings:
    return _ranges(at, words.amounts_at(at))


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


def _unit(words: OfferWords, at: int) -> Fillings:
    yield from _ranges(at, words.amounts_at(at))
    yield from (Filling(each.end) for each in _listed("round_units", words, at))
    if end := words.end_of(re.compile(r"(?i)\d+'?s"), at):
        yield Filling(end)


def _opening_no(words: OfferWords, at: int) -> Fillings:
    start, ends = 0, words.ends("refusal", at)
    while ends and start < at and words.after_filler(start) > start:
        start = words.after_filler(start)
    for end in ends if start == at else ():
        is_parted = words.is_break(end) or (end == at + 1 and words.ends("opener", end))
        if words.key(end) and is_parted:
            yield Filling(end)


def _stack(words: OfferWords, at: int) -> Fillings:
    """An amount that cannot be money: it is in chips or big blinds, or is more than the pool."""
    for end, amount in words.amounts_at(at).items():
        is_chips = words.key(end) == "chips" or words.says(end, ("in", "chips"))
        if not amount.currencies and (is_chips or amount.unit == "bb" or amount.value > words.pool):
            yield Filling(end, value=((at, end),))


def _ways(words: OfferWords, at: int) -> Fillings:
    """`4 ways` or `four-way`."""
    end = words.end_of(
        re.compile(r"(?i)\w{1,9}(?: ?- ?| (?:equal |even )?)(?:ways?|piles|parts|shares)"), at
    )
    count = words.key(at).partition("-")[0]
    if end and (count := languages.values("counts").get((count,), count)).isdecimal():
        yield Filling(end, value=int(count))


def _place(words: OfferWords, at: int) -> Fillings:
    end, place = words.look_up("places", at)
    if place:
        yield Filling(end, value=int(place))
    elif words.end_of(re.compile(r"(?i)[1-9]\d{0,3}(?:st|nd|rd|th)"), at):
        yield Filling(at + 2, value=int(words.key(at)))


def _cost_to_start(words: OfferWords, at: int) -> int:
    """The fewest phrases win. One that runs on from the last, with no break, is less likely."""
    return 2 + (at > 0 and words.after_filler(at - 1) < at)


_SLOTS: dict[str, Slot] = {
    "WHO": _players,
    "SAYER": lambda words, at: _ranges(at, () if at else words.player_ends(at)),
    "PAYER": lambda words, at: _ranges(at, words.player_ends(at)),
    "PAYERS": _players,
    "LEADER": lambda words, at: _ranges(at, words.ends("biggest_stack", at)),
    "AMOUNT": _amount,
    "WANTED": _amount,  # An amount that is named only to be given up.
    "LEFT": _amount,
    "PRIZES": _prizes,
    "DOING": _doing,
    "PLACES": _places,
    "CLOCK": _clock,
    "OTHER_PLACE": _place,
    "AMOUNTS": _amounts,
    "PACKED_AMOUNTS": _packed_amounts,
    "SPLIT": partial(_listed, "offer_splits"),
    "OTHER_SPLIT": partial(_listed, "offer_splits"),
    "RULE": partial(_listed, "bounty_rules"),
    "BASE": lambda words, at: _ranges(at, words.ends("base", at)),
    "UNIT": _unit,
    "OPENING_NO": _opening_no,
    "STACK": _stack,
    "WAYS": _ways,
    "PLACE": _place,
}
GRAMMAR: Grammar[OfferWords, str] = Grammar(
    SHAPES,
    _SLOTS,
    inside=lambda words, at: [Filling(at + 1)] if words.is_soft(at) else [],
    between=lambda words, at: [Filling(end)] if (end := words.after_filler(at)) > at else [],
    running_on=_cost_to_start,
)
