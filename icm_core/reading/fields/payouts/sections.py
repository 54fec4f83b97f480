"""Find where payouts end, when they stand among stacks or a night's results."""

from collections.abc import Iterator

from icm_core.reading.fields import slots
from icm_core.reading.fields.prose import Prose
from icm_core.reading.languages import vocabulary
from icm_core.reading.matching import Filling
from icm_core.reading.text.words import Kind

_MOST_ENDS = 4
_LONGEST_UNLABELLED = 120  # In tokens.


def prizes_at(words: Prose, at: int, most: int = 10**6) -> Iterator[Filling]:
    """Yield runs of payouts from here, ending at a break before any word that is not theirs."""
    if words[at].kind is Kind.MARK and not words.look_up("places", at)[1]:
        return
    stop = min(words.next_where(_is_foreign, at), at + most)
    ends = (end for end in range(stop, at, -1) if _may_end(words, end, stop))
    for count, end in zip(range(_MOST_ENDS), ends, strict=False):
        numbers = sum(token.kind is Kind.NUMBER for token in words.tokens[at : min(end, at + 20)])
        if numbers > 1 or words.key(at - 1) == ":" or "all" in words.keys[at : min(end, at + 20)]:
            yield Filling(end, 2 * count, words.typed(at, end))


def unlabelled_prizes_at(words: Prose, at: int) -> Iterator[Filling]:
    """Yield payouts that have no label, if they open with first place or hold money."""
    if not at or not words.is_break(at - 1) or words[at - 2].kind is Kind.SIGN:
        return
    opens = any(
        each.value == 1 and not words[each.end - 1].text.isdecimal()
        for each in slots.place(words, at)
    )
    for each in prizes_at(words, at, _LONGEST_UNLABELLED):
        has_money = any(
            t.kind is Kind.SIGN or t.key in ("%", "euro", "euros", "reais")
            for t in words.tokens[at : each.end]
        )
        is_a_list = words.is_a("aside", at) and words.keys[at : each.end].count("/") > 0
        if opens or has_money or is_a_list:
            yield each


def _may_end(words: Prose, end: int, stop: int) -> bool:
    is_closed = end == stop or words.is_break(end) or words.key(end) == "("
    return is_closed and not words.is_break(end - 1) and words.key(end - 1) not in ("(", ":")


def _is_foreign(words: Prose, at: int) -> bool:
    token = words[at]
    if token.kind is not Kind.WORD:
        return token.kind in (Kind.MENTION, Kind.QUOTED)
    is_name = words.is_a("me", at) or (words.is_a("name", at) and words.is_capitalised(at))
    is_label = any(
        words.is_a(f"{kind}_label", at) for kind in ("stacks", "blinds", "bounties", "offer")
    )
    is_suffix = words.is_glued(at) and words[at - 1].kind is Kind.NUMBER
    is_known = token.key in vocabulary("common", "pool", "payouts").pieces
    return not is_suffix and (
        is_name or is_label or not (is_known or (len(token.text) == 3 and token.text.isupper()))
    )
