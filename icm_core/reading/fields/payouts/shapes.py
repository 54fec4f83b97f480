"""Every shape in the payouts, under its meaning. `matching.py` explains the notation."""

from collections.abc import Iterator

from icm_core.reading.fields import naming, takings
from icm_core.reading.fields import slots as shared
from icm_core.reading.fields.prose import Prose
from icm_core.reading.matching import Filling, Grammar, Match
from icm_core.reading.text.words import Kind

SHAPES = {
    "prize": [
        "PLACES [GAP] [WINNER] [COUNTRY] [SHARE] [each] AMOUNT"
        " [SHARE] [each] [back] [WINNER_AFTER]",
        "[SHARE_FIRST] AMOUNT [each] PLACES_AFTER",
        "[SHARE_FIRST] LONE [REPEAT] [SHARE_AFTER]",
        "SO_MANY AMOUNT",
        "next COUNT [players] [each] AMOUNT [each]",
        "top COUNT [players] each AMOUNT",
        "top COUNT [players] AMOUNT each",
        "COUNT place|players at|get AMOUNT [each]",
        "PLACES money_back AMOUNT",
        "bubble|loser AMOUNT [back] +1",
    ],
    "alike": ["AMOUNT each +3"],
    "shared": ["PLACES split AMOUNT", "PLACES AMOUNT between_them"],
    "seats": [
        "COUNT seats [of|at] AMOUNT [each]",
        "SO_MANY AMOUNT seats",
        "top COUNT [each] AMOUNT seats [each]",
    ],
    "rest": ["PLACES rest", "rest PLACES_AFTER"],
    "money back": ["PLACES money_back", "money_back PLACES_AFTER"],
    "places paid": [
        "top COUNT [paid] +2",
        "COUNT place|players paid [:]",
        "paid [top] COUNT place",
        "COUNT place +2",
        "COUNT get_paid|are_paid",
        "only COUNT paid",
        "FEW paid +2",
    ],
    "no prize": ["NO_PRIZE AMOUNT", "AMOUNT NO_PRIZE +1"],
    "of": ["OF AMOUNT [pool]", "AMOUNT SPLIT_AS +1", "AMOUNT BEFORE_FIRST +3"],
    "total": ["total AMOUNT", "AMOUNT total +1", "SUM_SIGN AMOUNT"],
    **takings.SHAPES,
    "": [
        *shared.IDLE,
        *takings.IDLE,
        "DATE",
        "all_to_one",
        "split +3",
        "PLACES_IN_TURN +1",
        "PLACES nothing",
        "nothing PLACES",
    ],
}


def places(words: Prose, at: int) -> Iterator[Filling]:
    """Read one place or a run of them, as the first and the last."""
    yield from (Filling(end, 3, (1, 1)) for end in words.ends("first", at))
    for first in () if words.is_a("all_to_one", at) else shared.place(words, at):
        yield first._replace(value=(first.value, first.value))
        joint = first.end + words.is_a("place", first.end)
        for start in (
            words.ends("to", joint)
            + words.ends("and", joint)
            + [joint + 1] * (words.key(joint) == "/")
        ):
            for last in shared.place(words, start + words.is_a("filler", start)):
                is_next = last.value == first.value + 1
                if is_next or (last.value > first.value and words.is_a("to", joint)):
                    is_dash = words.key(joint) == "-" and last.value > 2 * first.value + 9
                    yield Filling(
                        last.end,
                        first.cost * (first.cost < 2) + last.cost * is_dash,
                        (first.value, last.value),
                    )
            if (
                words.is_a("to", joint)
                and first.cost == 0
                and words[start].text.isdecimal()
                and words[start].text[2:]
            ):
                yield Filling(
                    start + 1, 6, (first.value, max(int(words[start].text[:9]), first.value))
                )


def _places_after(words: Prose, at: int) -> Iterator[Filling]:
    """After its prize, a place needs a word or an ending."""
    for each in places(words, at):
        if (
            any(token.kind is Kind.WORD for token in words.tokens[at : each.end])
            or words[at].kind is Kind.MARK
        ):
            yield each


def _places_in_turn(words: Prose, at: int) -> Iterator[Filling]:
    """Read `1st/2nd/3rd`, which the prizes then follow."""
    for number in range(1, 10):
        if not (
            found := [
                each for each in shared.place(words, at) if each.value == number and not each.cost
            ]
        ):
            return
        if number > 1:
            yield Filling(found[0].end)
        at = found[0].end + words.is_break(found[0].end)


def _winner(words: Prose, at: int) -> Iterator[Filling]:
    names = (
        () if words.is_a("filler", at) and not words.is_a("name", at) else naming.name(words, at)
    )
    return (Filling(each.end, each.cost + 1, None, each.doubt) for each in names)


def _winner_after(words: Prose, at: int) -> Iterator[Filling]:
    return _winner(words, at) if words.key(at - 1) in ("-", "(", "to") else iter(())


def _lone(words: Prose, at: int) -> Iterator[Filling]:
    """Read a prize with no place. In brackets, or added to a placed one, it may be a remark."""
    is_added = words.key(at - 1) == "+" and any(
        words.look_up("ordinals", each)[1] for each in range(at - 9, at)
    )
    for each in shared.amount(words, at):
        is_aside = is_added or (
            words.key(at - 1) == "(" and words.key(each.end) == ")" and each.value.is_bare
        )
        is_a_place = (
            each.value.is_bare
            and each.value.value < 100
            and words.opens_a_line(at)
            and any(shared.money(words, each.end + (words.key(each.end) == ":")))
        )
        is_unlikely = is_a_place or any(_of(words, at - 1)) or words.is_a("paid", each.end)
        doubt = each.doubt or "Is “{}” a prize of its own?" * is_aside
        yield each._replace(cost=each.cost + 6 * is_unlikely, doubt=doubt)


def _of(words: Prose, at: int) -> Iterator[Filling]:
    """Read the `of` in `50/30/20 of 1000`, and not that in `prizes of 500`."""
    if (
        any(words[at - back].kind is Kind.NUMBER for back in (1, 2))
        and not words.look_up("ordinals", at - 1)[1]
    ):
        yield from map(Filling, words.ends("of", at))


def _split_as(words: Prose, at: int) -> Iterator[Filling]:
    """A sum is split into what follows. In `50/30/20 split`, nothing does."""
    if words.key(at - 2) != "/":
        yield from (Filling(end) for end in words.ends("split", at) if end < len(words))


def _before_first(words: Prose, at: int) -> Iterator[Filling]:
    """A sum that comes before first place's share is the pool."""
    if words.is_break(at) or words.key(at) == ":":
        for each in shared.place(words, at + 1):
            if each.value == 1 and any(_share(words, each.end + (words.key(each.end) == ":"))):
                yield Filling(at + 1)


def _share(words: Prose, at: int) -> Iterator[Filling]:
    """Read a percent that only says again what a sum says."""
    return (Filling(end, 1) for end, _, amount in words.figures_at(at) if amount.unit == "%")


def _share_first(words: Prose, at: int) -> Iterator[Filling]:
    return (Filling(each.end) for each in _share(words, at) if words.key(each.end) in ("(", "="))


def _share_after(words: Prose, at: int) -> Iterator[Filling]:
    return (Filling(each.end) for each in _share(words, at) if words.key(at - 1) == "(")


def _few(words: Prose, at: int) -> Iterator[Filling]:
    return (each for each in shared.count(words, at) if each.value < 10)


def _no_prize(words: Prose, at: int) -> Iterator[Filling]:
    doubt = "“{}” does not look like a prize for a place."
    return (Filling(end, 0, None, doubt) for end in words.ends("no_prize", at))


def _sum_sign(words: Prose, at: int) -> Iterator[Filling]:
    if words.key(at) == "=" and words.keys.count("=") == 1 and at > 2:
        yield Filling(at + 1)


def _layout(match: Match[str]) -> frozenset[tuple[str, int]] | None:
    if match.meaning != "prize" or match["COUNT"] or match["SO_MANY"]:
        return None
    amount = match["AMOUNT"] or match["LONE"]
    traits = {
        ("placed", 4): "PLACES" in match.slots or "PLACES_AFTER" in match.slots,
        ("placed after", 2): "PLACES_AFTER" in match.slots,
        ("in percents", 2): amount.unit,
        ("with a currency", 1): amount.currencies,
    }
    return frozenset(trait for trait, has_it in traits.items() if has_it)


GRAMMAR = Grammar(
    SHAPES,
    shared.SLOTS
    | takings.SLOTS
    | {
        "PLACES": places,
        "PLACES_AFTER": _places_after,
        "PLACES_IN_TURN": _places_in_turn,
        "WINNER": _winner,
        "WINNER_AFTER": _winner_after,
        "LONE": _lone,
        "OF": _of,
        "SPLIT_AS": _split_as,
        "BEFORE_FIRST": _before_first,
        "SHARE": _share,
        "SHARE_FIRST": _share_first,
        "SHARE_AFTER": _share_after,
        "FEW": _few,
        "NO_PRIZE": _no_prize,
        "SUM_SIGN": _sum_sign,
    },
    Prose.inside_a_shape,
    Prose.between_shapes,
    layout=_layout,
)
