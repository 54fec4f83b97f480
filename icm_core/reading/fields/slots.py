"""The slots, and the shapes of skippable text, that several fields share."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from icm_core.reading.fields import naming
from icm_core.reading.fields.prose import Prose
from icm_core.reading.matching import Filling
from icm_core.reading.text.words import Kind

Slot = Callable[[Prose, int], Iterator[Filling]]

_TIME = re.compile(r"(?i)(?:[01]?\d|2[0-3])[:h][0-5]\d(?::[0-5]\d)?(?![:\d])(?: ?[ap]m\b)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|[0-3]?\d([/.-])[0-3]?\d\1(?:20\d\d|[23]\d\b(?=,? \d\d?:))")
_DAY_AND_MONTH = re.compile(r"[0-3]?\d([/.])[0-3]?\d(?:\1\d\d\b|\.)?(?![\d/])")
_YEAR = re.compile(r"20[1-4]\d")
_COUNTED = ("players", "place", "title", "rebuys", "addons", "knockouts", "duration", "times")
_LONGEST_TITLE = 20
_LONGEST_GROUP = 25


def amount(words: Prose, at: int) -> Iterator[Filling]:
    """Read an amount, at a higher cost if the number may be a row's, a count or a time."""
    for end, cost, value in words.figures_at(at):
        counts_rows = at in words.numbering and (len(words.numbering) > 2 or end == at + 1)
        counts_things = value.is_bare and any(words.is_a(kind, end) for kind in _COUNTED)
        is_a_time = words.key(end) == ":" and bool(words.end_of(_TIME, at))
        yield Filling(end, cost + 3 * counts_rows + 4 * (counts_things or is_a_time), value)
        yield from _corrected(words, Filling(end, cost, value))


def _corrected(words: Prose, first: Filling) -> Iterator[Filling]:
    """Read `30k (actually 35k)` as one amount, and ask which."""
    doubt = "“{}” has two amounts. Which is right?"
    for start in words.ends("correction", first.end + (words.key(first.end) in ",(-")):
        for end, cost, value in words.figures_at(start + (words.key(start) in ",:")):
            end += words.key(end) == ")"
            yield Filling(end, first.cost + cost - 2, value, doubt)
            yield Filling(end, first.cost + cost - 1, first.value, doubt)


def money(words: Prose, at: int) -> Iterator[Filling]:
    return (filling for filling in amount(words, at) if filling.value.currencies)


def count(words: Prose, at: int) -> Iterator[Filling]:
    end, value = words.count_at(at)
    is_an_amount = (
        words.look_up("scales", end)[1]
        or words.key(end) == "%"
        or (words[end].kind is Kind.SIGN and words.is_glued(end))
    )
    if end > at and not words.follows_a_sign(at) and not is_an_amount:
        yield Filling(end, 3 * (at in words.numbering and words.opens_a_line(at)), value)


def repeat(words: Prose, at: int) -> Iterator[Filling]:
    """Read the `x3` of `10k x3`. In `2 x 1100`, the smaller number is the count."""
    for each in count(words, at + 1) if words.key(at) in ("x", "×", "*") else ():
        is_plainly_after = words.is_glued(at + 1) and not words.is_glued(at)
        is_bigger = words[at - 1].text.isdecimal() and each.value > int(words[at - 1].text[:12])
        if is_plainly_after or not is_bigger:
            yield each


def so_many(words: Prose, at: int) -> Iterator[Filling]:
    """Read the `3 x` of `3 x 10k`."""
    for each in count(words, at):
        if words.key(each.end) in ("x", "×", "*") and not any(repeat(words, each.end)):
            yield each._replace(end=each.end + 1)


def place(words: Prose, at: int) -> Iterator[Filling]:
    """Read `3rd`, `third`, `#3`, `3.`, `Place 3`, a medal, or a bare number down a list."""
    end, named = words.look_up("places", at)
    if named:
        yield Filling(end, 4 * (words.is_a("name", at) and words.is_capitalised(at)), int(named))
        if words[at].kind is Kind.MARK:  # A medal may come with its number.
            yield from (each for each in place(words, end) if each.value == int(named))
        return
    for start in [at + (words.key(at) == "#"), *words.ends("place", at)]:
        if not words[start].text.isdecimal() or len(words[start].text) > 6:
            continue
        end, number = start + 1, int(words[start].text)
        dotted = end + (words.key(end) == "." and words.is_glued(end))
        if words.is_glued(dotted) and words.look_up("ordinals", dotted)[1]:
            end = dotted + 1
        end += words.key(end) in (".", ")", "=") and words.is_glued(end)
        is_marked = start > at or end > start + 1 or start in words.numbering
        is_opening = words.is_break(at - 1) and (words.key(end) == ":" or words.opens_a_line(at))
        is_opening = is_opening and (at > 0 or number == 1)
        is_opening = is_opening or (
            number < 11 and words.is_capitalised(end) and not words.is_a("month", end)
        )
        is_opening = is_opening and not (
            words.is_glued(end + 1) and words[end + 1].kind is Kind.NUMBER
        )
        if number and (is_marked or (number < 100 and not words.look_up("scales", end)[1])):
            yield Filling(end, 0 if is_marked else 1 if is_opening else 4, number)


def names(words: Prose, at: int, comma: int = 0) -> Iterator[Filling]:
    """Read two or more, as in `Ann, Bob and Cy`. Each comma costs so much."""
    group, cost = list[str](), 0
    while len(group) < _LONGEST_GROUP and (
        found := [f for f in naming.name(words, at) if not f.doubt]
    ):
        if group:
            yield from (Filling(f.end, cost + f.cost, (*group, f.value)) for f in found)
        joined = [f for f in found if words.key(f.end) in (",", "/") or words.is_a("and", f.end)]
        if not joined:
            return
        at = (
            joined[0].end
            + 1
            + (words.key(joined[0].end) == "," and words.is_a("and", joined[0].end + 1))
        )
        cost += joined[0].cost + comma * (words.key(at - 1) == ",")
        group.append(joined[0].value)


def country(words: Prose, at: int) -> Iterator[Filling]:
    if words.is_capitalised(at) and words[at].text.isalpha():
        is_code = len(words[at].text) == 3 and words[at].text.isupper() and words.is_unknown(at)
        ends = words.ends("country", at) + ([at + 1] if is_code else [])
        ends += [
            end
            for end in range(at + 1, at + 5)
            if end <= len(words) and words.typed(at, end) in countries()
        ]
        yield from map(Filling, ends)


@cache
def countries() -> frozenset[str]:
    from babel import Locale  # Its data is slow to load.

    return frozenset(Locale("en").territories.values())


def gap(words: Prose, at: int) -> Iterator[Filling]:
    """Read a break inside a row, as in `Ann, 50k`."""
    if words.key(at) in (",", ";", "\n"):
        yield Filling(at + 1, 1 if words.key(at) == "\n" else 2)


def time(words: Prose, at: int) -> Iterator[Filling]:
    if words[at].kind in (Kind.NUMBER, Kind.WORD) and (end := words.end_of(_TIME, at)):
        yield Filling(end)


def date(words: Prose, at: int) -> Iterator[Filling]:
    """Read a date in digits or with its month's name. `14/3` counts only after a title's word."""
    follows_a_title = any(words.is_a(kind, at - 1) for kind in ("day", "title", "numbered"))
    pattern = _DAY_AND_MONTH if follows_a_title and not words.end_of(_DATE, at) else _DATE
    ends = [end] if words[at].kind is Kind.NUMBER and (end := words.end_of(pattern, at)) else []
    for day in _days(words, at) if at not in words.numbering else ():
        ends += words.ends("month", day + (words.key(day) in ("of", "de")))
    for month in words.ends("month", at):
        ends += _days(words, month) + [month + 1] * bool(_YEAR.fullmatch(words.key(month)))
    for end in ends:
        year = end + (words.key(end) in (",", "de"))
        end = year + 1 if _YEAR.fullmatch(words.key(year)) else end
        is_name = words.is_a("name", at) or (
            words.is_a("name", end - 1) and "." in words.keys[at:end]
        )
        yield Filling(end, 4 * is_name, words.typed(at, end))


def _days(words: Prose, at: int) -> list[int]:
    if not (words[at].text.isdecimal() and len(words[at].text) < 3 and int(words[at].text) < 32):
        return []
    has_ending = words.key(at + 1) == "." or words.look_up("ordinals", at + 1)[1]
    if words.is_glued(at + 1) and has_ending:
        return [at + 2]
    return [] if words.look_up("scales", at + 1)[1] else [at + 1]


def title(words: Prose, at: int) -> Iterator[Filling]:
    """Read words on the first line that have a title's word among them, or a colon after them."""
    if not words.is_break(at - 1) or at > _LONGEST_TITLE or "\n" in words.keys[:at]:
        return
    strangers, is_title = 0, False
    for end in range(at, at + _LONGEST_TITLE):
        is_closed = words.key(end) == ":" and words[end + 1].kind not in (Kind.NUMBER, Kind.SIGN)
        if end > at and (words.is_break(end) or is_closed):
            if (is_title or is_closed) and end < len(words) - 1:
                may_be_a_player = strangers > 0 and words.key(end) in (",", ".")
                is_plain = any(words.is_a("title", each) for each in range(at, end))
                cost = 3 * max(strangers - 3, 0) + 3 * (may_be_a_player or not is_title)
                doubt = "Is “{}” a title, or a player?" * (may_be_a_player and not is_plain)
                yield Filling(end, cost, doubt=doubt)
            return
        if not _may_be_in_a_title(words, end):
            return
        strangers += words.is_unknown(end)
        is_name = words.is_a("name", end) and words.is_capitalised(end) and end == at
        kinds = ("title", "day", "numbered", "month")
        if not (is_name or words.is_a("no", end)):
            is_title |= any(words.is_a(kind, end) for kind in kinds)


def _may_be_in_a_title(words: Prose, at: int) -> bool:
    if words[at].kind is Kind.NUMBER:
        is_buyin = words.is_a("title", at + 1) and at > 0
        is_numbered = words.key(at - 1) in ("#", "final") or words.is_a("numbered", at - 1)
        is_year = _YEAR.fullmatch(words.key(at)) and words.is_a("title", at - 1)
        return bool(is_buyin or is_numbered or is_year)
    is_news = any(words.is_a(kind, at) for kind in ("won", "going_out", "chopped", "absent"))
    return not (
        is_news or words.look_up("places", at)[1] or words[at].kind in (Kind.MENTION, Kind.QUOTED)
    )


SLOTS: dict[str, Slot] = {
    "AMOUNT": amount,
    "MONEY": money,
    "COUNT": count,
    "REPEAT": repeat,
    "SO_MANY": so_many,
    "PLACE": place,
    "NAME": naming.name,
    "NAMES": names,
    "COUNTRY": country,
    "GAP": gap,
    "TIME": time,
    "DATE": date,
    "TITLE": title,
}
# What stands around a list, and says nothing of the players or the money.
IDLE = [
    "TITLE",
    "TIME +2",
    "numbered COUNT +1",
    "COUNT duration",
    "at_home NAME ['s] +1",
    "NAME 's title|numbered|home|place|house|day",
]
