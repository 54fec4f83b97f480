"""Every shape in a result, under its meaning. `matching.py` explains the notation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from icm_core.reading.fields import naming, takings
from icm_core.reading.fields import slots as shared
from icm_core.reading.fields.payouts.sections import prizes_at
from icm_core.reading.fields.prose import Prose
from icm_core.reading.matching import Filling, Grammar, Match
from icm_core.reading.text.words import Kind

LAST = -1  # As a place.
COUNTS = ("rebuys", "addons", "knockouts")
_FRACTION = re.compile(r"\d\d?\.\d\d?")

SHAPES = {
    "placed": [
        "PLACE [tied] [GAP] NAME [COUNTRY] [AGAIN]",
        "PLACE [GAP] NAMES +2",
        "PLACE [tied] [GAP] NAMES tied",
        "PLACE tied [GAP] GROUP",
        "tied PLACE [GAP] GROUP",
        "NAME [won] PLACE_AFTER",
        "WHO [out] tied|each PLACE_AFTER",
        "WHO PLACE_AFTER tied",
        "NAMES PLACE_AFTER +2",
        "NAME WON",
        "WON NAME +3",
    ],
    "listed": ["WHO +2", "MONEY WHO +3", "AMOUNT to|for NAME +1"],
    "level": ["WHO tied +3", "tied GROUP +2", "NAME = OTHER"],
    "its place": ["[tied] PLACE_AFTER +7", "FOR_PLACE PLACE_AFTER +1", "WON +7"],
    "chopped": [
        "GROUP chopped [PLACE_AFTER] [AND_NEXT]",
        "chopped GROUP +1",
        "NAME chopped with OTHER",
    ],
    "beat": ["beat WHO [HEADS_UP]", "HEADS_UP beat WHO"],
    "lost": ["NAME lost_to OTHER [HEADS_UP]", "NAME lost HEADS_UP OTHER", "NAME SECOND_TO OTHER"],
    "out": [
        "WHO out [PLACE_AFTER]",
        "out PLACE_AFTER NAME +1",
        "WHO out first_out",
        "WHO first_out",
        "out WHO PLACE_AFTER +2",
    ],
    "next out": ["PLACE_AFTER out WHO +1", "WHO PLACE_AFTER out", "first_out [out] WHO"],
    "knocked out": [
        "OTHER knocked_out WHO [PLACE_AFTER]",
        "WHO out [PLACE_AFTER] by OTHER [PLACE_AFTER]",
    ],
    "going out": ["going_out :", "going_out +2"],
    "going down": ["going_down"],
    "also played": ["also_played"],
    "after": ["NAME after OTHER"],
    "absent": ["WHO ABSENT", "ABSENT WHO"],
    "won": ["[won] [each] WINNINGS [each]"],
    "bought": [
        "[each] HOW_MANY [times] BOUGHT [each]",
        "[each] BOUGHT [each] +6",
        "BOUGHT [times] HOW_MANY [times] [each]",
    ],
    "likewise": ["TIMES", "REPEAT +2", "COUNT times +2"],
    "bought by": [
        "[a] [HOW_MANY] BOUGHT at WHO",
        "BOUGHT WHO HOW_MANY times",
        "HOW_MANY BOUGHT : WHO +9",
    ],
    "all bought": ["everyone [a] [HOW_MANY] BOUGHT"],
    "counts": ["BOUGHT : +3"],
    "payouts": ["payouts_label [GAP] PRIZES +1"],
    "date": ["DATE"],
    **{meaning: takings.SHAPES[meaning] for meaning in ("entries", "buyin", "fee", "pool")},
    "rebuys": ["COUNT rebuys total", "COUNT rebuys at PRICE +1"],
    "": [
        *shared.IDLE,
        *takings.IDLE,
        "no knockouts",
        "AMOUNT points",
        "chopped +2",
        "heads_up +4",
    ],
}


def _who(words: Prose, at: int, comma: int = 4) -> Iterator[Filling]:
    """Read one player or several."""
    for each in naming.name(words, at):
        is_spaced_list = " " in each.value and words.is_only_names and words[at].kind is Kind.WORD
        yield each._replace(
            value=(each.value,), cost=each.cost + 4 * is_spaced_list * each.value.count(" ")
        )
    yield from shared.names(words, at, comma)


def _place(words: Prose, at: int) -> Iterator[Filling]:
    is_a_heading = words.is_break(at - 2) and at + 1 in words.ends(
        "going_out", at - 1
    )  # `Out first:`
    yield from (
        each._replace(cost=each.cost + 3 * is_a_heading) for each in shared.place(words, at)
    )
    yield from (
        Filling(end, 0, LAST) for end in words.ends("last", at) if not words.is_a("numbered", end)
    )
    if words.key(at) == "t" and words[at + 1].text.isdecimal():
        yield from (each._replace(cost=0) for each in shared.place(words, at + 1))


def _place_after(words: Prose, at: int) -> Iterator[Filling]:
    """After a name, a place needs a word or an ending, or else it could be money."""
    for each in _place(words, at):
        tokens = words.tokens[at : each.end]
        if tokens[0].kind is not Kind.NUMBER or any(token.kind is Kind.WORD for token in tokens):
            yield each
        elif tokens[-1].key == "." and (words.is_a("place", each.end) or words.is_break(each.end)):
            yield each._replace(cost=2)


def _for_place(words: Prose, at: int) -> Iterator[Filling]:
    """Read the `for` in `Bob got $70 for 3rd`."""
    if words.key(at) in ("for", "in") and words[at - 1].kind in (Kind.NUMBER, Kind.SIGN):
        yield Filling(at + 1)


def _again(words: Prose, at: int) -> Iterator[Filling]:
    """Read a medal after a name that has its place already."""
    if (
        words[at].kind is Kind.MARK
        and words.look_up("places", at)[1]
        and words.key(at + 1) in "\n,(-"
    ):
        yield Filling(at + 1)


def _and_next(words: Prose, at: int) -> Iterator[Filling]:
    """Read the end of `1st and 2nd`."""
    if words.is_a("and", at) or words.key(at) in ("/", "-"):
        yield from (
            Filling(each.end)
            for each in _place_after(words, at + 1)
            if not words.is_unknown(each.end)
        )


def _won(words: Prose, at: int) -> Iterator[Filling]:
    """`Ann won $50` says nothing of first place. `Ji Won` may be a name."""
    for end in () if words.is_a("nearly", at - 1) else words.ends("won", at):
        if not words.figures_at(end) or words.is_break(end):
            is_a_name = (
                words.is_capitalised(at) and not words.opens_a_clause(at) and words.is_a("name", at)
            )
            yield Filling(
                end + (words[end].kind is Kind.MARK and words.look_up("places", end)[1] == "1"),
                6 * is_a_name,
                1,
            )


def _winnings(words: Prose, at: int) -> Iterator[Filling]:
    """With a sign before it, an amount is a profit or a loss."""
    yield from _up_or_down(words, at)
    is_spent = any(
        at in words.ends("spent", start)
        and words.is_unknown(start - 1)
        and not words.look_up("ordinals", start - 1)[1]
        for start in range(max(at - 3, 0), at)
    )
    has_plus = words.key(at) == "+" and words.is_glued(at + 1)
    for each in shared.amount(words, at + has_plus):
        if not each.value.unit:
            is_net = has_plus or each.value.value < 0
            follows_a_plus = words.key(at - 1) == "+" and words.is_glued(at)
            leads_a_name = words.is_break(at - 1) and words.is_unknown(each.end)
            cost = each.cost + 2 * each.value.is_bare + 3 * follows_a_plus + 4 * leads_a_name
            doubt = each.doubt or "Is “{}” what that player won?" * is_spent
            yield Filling(each.end, cost, (each.value, is_net), doubt)
    if words.key(at - 1) == "(":
        yield from (Filling(end, 0, None) for end, _, amount in words.figures_at(at) if amount.unit)


def _up_or_down(words: Prose, at: int) -> Iterator[Filling]:
    """Read `Bob is down 20`, and not `took it down $100` or `runner up $60`."""
    phrases = (words.ends(kind, at - back) for kind in ("won", "filler") for back in (1, 2))
    ends_a_phrase = (
        any(at + 1 in ends for ends in phrases) or words.look_up("places", at - 1)[0] > at
    )
    is_a_fee = words.is_a("less", at) and not words.is_unknown(at - 1)
    for kind, sign in () if ends_a_phrase or is_a_fee else (("up", 1), ("down", -1)):
        for start in words.ends(kind, at):
            for end, cost, net in words.figures_at(start):
                yield Filling(end, cost - 2, (replace(net, value=sign * abs(net.value)), True))


def _absent(words: Prose, at: int) -> Iterator[Filling]:
    doubt = "“{}” may name someone who did not play."
    return (Filling(end, doubt=doubt) for end in words.ends("absent", at))


def _times(words: Prose, at: int) -> Iterator[Filling]:
    end, times = words.look_up("times", at)
    if times:
        yield Filling(end, 0, int(times))


def _how_many(words: Prose, at: int) -> Iterator[Filling]:
    yield from _times(words, at)
    is_a_fraction = _FRACTION.fullmatch(words[at].text) and not words.follows_a_sign(at)
    if is_a_fraction and words.is_a("knockouts", at + 1):  # Two players may share a knockout.
        doubt = "“{}” may be money, not a count." * words.key(at + 1).startswith("bount")
        yield Filling(at + 1, 0, float(words[at].text), doubt)
    for each in shared.count(words, at):
        is_round = each.value >= 10 and each.value % 5 == 0
        is_of_bounties = any(words.is_a("bounty", each.end + ahead) for ahead in (0, 1))
        if each.value < 100:
            yield each._replace(
                doubt="“{}” may be money, not a count." * (is_round and is_of_bounties)
            )


def _bought(words: Prose, at: int) -> Iterator[Filling]:
    for kind in COUNTS:
        yield from (Filling(end, 0, kind) for end in words.ends(kind, at)[:1])


def _said(kind: str, words: Prose, at: int) -> Iterator[Filling]:
    return (Filling(end, 0, True) for end in words.ends(kind, at))


def _prizes(words: Prose, at: int) -> Iterator[Filling]:
    opens_a_clause = any(words.is_break(at - back) for back in (2, 3))
    return prizes_at(words, at) if opens_a_clause else iter(())


def _running_on(words: Prose, at: int) -> int:
    """Return the extra cost of starting a name in mid-clause, if breaks separate the players."""
    is_mid_clause = words[at - 1].kind is Kind.WORD and not words.is_break(at - 1)
    return 2 * (words.has_breaks and is_mid_clause and words.is_unknown(at))


def _layout(match: Match[str]) -> frozenset[tuple[str, int]] | None:
    if match.meaning not in ("placed", "listed"):
        return None
    traits = {
        ("numbered", 2): "PLACE" in match.slots,
        ("with a country", 4): "COUNTRY" in match.slots,
        ("with money first", 4): "MONEY" in match.slots,
    }
    return frozenset(trait for trait, has_it in traits.items() if has_it)


GRAMMAR = Grammar(
    SHAPES,
    shared.SLOTS
    | takings.SLOTS
    | {
        "WHO": _who,
        "GROUP": partial(_who, comma=0),
        "OTHER": naming.name,
        "PLACE": _place,
        "PLACE_AFTER": _place_after,
        "FOR_PLACE": _for_place,
        "AGAIN": _again,
        "AND_NEXT": _and_next,
        "NAMES": partial(shared.names, comma=4),
        "WON": _won,
        "ABSENT": _absent,
        "WINNINGS": _winnings,
        "HOW_MANY": _how_many,
        "TIMES": _times,
        "BOUGHT": _bought,
        "HEADS_UP": partial(_said, "heads_up"),
        "SECOND_TO": partial(_said, "second_to"),
        "PRIZES": _prizes,
    },
    Prose.inside_a_shape,
    Prose.between_shapes,
    _running_on,
    _layout,
)
