"""What fills the slots of a list of stacks."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial

from icm_core.reading.fields import naming
from icm_core.reading.fields import slots as shared
from icm_core.reading.fields.payouts.sections import prizes_at, unlabelled_prizes_at
from icm_core.reading.fields.prose import Prose
from icm_core.reading.fields.slots import Slot
from icm_core.reading.fields.stacks import blind_slots
from icm_core.reading.matching import Filling
from icm_core.reading.text.figures import Amount
from icm_core.reading.text.words import Kind

_LABELS = ("stacks_label", "payouts_label", "blinds_label", "bounties_label", "offer_label")
_MOST_TERMS = 12
_LONGEST_RECALL = 30  # In tokens.
NO_STACK = "{} has no stack. If that is a player, add theirs."

Pile = tuple[int, str, Decimal | None]


def _stack(words: Prose, at: int) -> Iterator[Filling]:
    """Read an amount, or a sum such as `38k + 12k` or `4 x 5000 + 3 x 1000`."""
    if words.is_a("change", at - 1):
        doubt = "Is “{}” a whole stack, or only what it went up or down by?"
        yield from (each._replace(doubt=doubt) for each in shared.amount(words, at))
        return
    yield from shared.amount(words, at)
    if not (term := _term(words, at)):
        return
    total, terms = term.value, 1
    is_times = words.key(at + 1) in ("x", "×") and "+" in words.keys
    if (is_times and not words.opens_a_clause(at)) or words.is_a("piles", at + 1):
        yield term._replace(
            value=replace(total, text=words.typed(at, term.end), span=words.span(at, term.end))
        )
    while terms < _MOST_TERMS and (signs := words.ends("plus", term.end)):
        if not (term := _term(words, signs[0])) or term.value.unit != total.unit:
            return
        terms, span = terms + 1, words.span(at, term.end)
        total = replace(
            total, value=total.value + term.value.value, text=words.typed(at, term.end), span=span
        )
        said = words.figures_at(term.end + 1) if words.key(term.end) == "=" else []
        end = next((figure.end for figure in said if figure.amount == total), term.end)
        yield Filling(end, 0, total)


def _term(words: Prose, at: int) -> Filling | None:
    end, count = words.count_at(at)
    after = words.ends("piles", end) + [end + 1] * (words.key(end) in ("x", "×", "*"))
    is_product = end > at and bool(after)
    amounts = shared.amount(words, after[0] if is_product else at)
    term = max(amounts, key=lambda each: each.end, default=None)
    return term and term._replace(
        value=replace(term.value, value=term.value.value * (count if is_product else 1))
    )


def _colour(words: Prose, at: int) -> Iterator[Filling]:
    if colour := words.colour_at(at):
        yield Filling(at + 1, 0, colour)


def _chips(words: Prose, at: int) -> Iterator[Filling]:
    """Read `40 black, 20 green (25 each) and a red`, as each count, colour and any worth."""
    piles: tuple[Pile, ...] = ()
    while len(piles) < _MOST_TERMS:
        end, count = (at + 1, 1) if words.is_a("a", at) else words.count_at(at)
        end += words.key(end) == "x" or words.is_a("chips", end)
        if end == at or not (colour := next(_colour(words, end), None)):
            return
        at, worth = colour.end + words.is_a("chips", colour.end), None
        if words.key(at) in ("(", "at", "@") and (figures := words.figures_at(at + 1)):
            at, worth = (
                max(words.ends("each", figures[-1].end) or [figures[-1].end]),
                figures[-1].amount.value,
            )
            at += words.key(at) == ")"
        piles += ((count, colour.value, worth),)
        is_cut_short = words.is_a("and", at) and words.count_at(at + 1)[1] > 0
        yield Filling(at, 3 * is_cut_short, piles)
        at += words.key(at) == ","
        at += words.is_a("and", at)


def _rank(words: Prose, at: int) -> Iterator[Filling]:
    return (Filling(each.end, each.cost) for each in shared.place(words, at))


def _seat(words: Prose, at: int) -> Iterator[Filling]:
    for end in words.ends("seat", at):
        end += words.key(end) == "#"
        if words[end].text.isdecimal() and len(words[end].text) < 3:
            yield Filling(end + 1 + (words.key(end + 1) in (",", ".")))


def _position(words: Prose, at: int, *, is_after: bool = False) -> Iterator[Filling]:
    end, position = words.look_up("positions", at)
    is_a_word = position in ("CO", "MP") and not words[at].text.isupper() and len(words.key(at)) < 3
    if position and not (is_a_word and words.key(at - 1) != "("):
        may_be_a_unit = is_after and position == "BB" and words.key(at - 1) != "("
        may_end_a_row = not is_after and bool(words.figures_at(at - 1) or words.figures_at(at - 2))
        yield Filling(
            end, 2 * may_be_a_unit + (may_end_a_row and not words.opens_a_clause(at)), position
        )


def _depth(words: Prose, at: int) -> Iterator[Filling]:
    """Read a stack said again, in big blinds or as a share. A bare one is checked afterwards."""
    start = at + (words.key(at) in (",", "/") and not words.is_glued(at + 1))
    for end, _, amount in words.figures_at(start):
        is_bracketed = words.key(at - 1) == "(" and words.key(end) == ")"
        follows_a_stack = len(words.key(at - 1)) > 3 or words[at - 1].kind is not Kind.NUMBER
        if amount.unit or (is_bracketed and amount.is_bare):
            yield Filling(end, 2 * (start > at))
        elif amount.is_bare and amount.value < 1000 and follows_a_stack and start == at:
            yield Filling(end, 2, amount.value)


def _bracketed(words: Prose, at: int) -> Iterator[Filling]:
    return _depth(words, at) if words.key(at - 1) == "(" else iter(())


def _sent(words: Prose, at: int) -> Iterator[Filling]:
    """Read when a chat message was sent, as in `Today at 11:42 PM`."""
    for start in (*words.ends("day", at), *(each.end for each in shared.date(words, at)), at):
        while (
            start > at
            and start < at + 9
            and (words.key(start) == "," or words.is_a("filler", start))
        ):
            start += 1
        for each in shared.time(words, start):
            end = each.end + (words.key(each.end) in ("]", "uhr"))
            yield Filling(end + (words.key(end) == "\n"))


def _lone_name(words: Prose, at: int) -> Iterator[Filling]:
    """Someone may be named before their stack is given, as in `just me and Cy left`."""
    is_me = words.is_a("me", at)
    if words.is_unknown(at) or words[at].kind is not Kind.WORD or is_me:
        for each in naming.name(words, at):
            near = range(each.end, each.end + _LONGEST_RECALL)
            comes_again = any(
                words.is_a("me", i) if is_me else words.key(i) == words.key(at) for i in near
            )
            yield each._replace(doubt=each.doubt or NO_STACK * (not comes_again))


def _names_then_stacks(words: Prose, at: int) -> Iterator[Filling]:
    """Read `Ann, Bob, Cy: 50k 30k 20k`. With no commas, the words may all be one name."""
    groups = [(each.end, each.cost, each.value, "") for each in shared.names(words, at)]
    end = next(end for end in range(at, at + 10) if end == at + 9 or not words.is_unknown(end))
    if end > at + 2 and words.is_break(at - 1):
        spaced = tuple(words[each].text for each in range(at, end))
        groups.append((end, 0, spaced, "Put each name beside its own stack."))
    for end, cost, names, doubt in groups:
        stacks: list[Amount] = []
        while len(stacks) < len(names) and end < at + 8 * len(names) + 8:
            if figures := words.figures_at(end):
                end, _, stack = min(figures, key=lambda figure: (figure.cost, -figure.end))
                stacks.append(stack)
            elif words.is_break(end) or words.key(end) in ":=-" or words.is_a("filler", end):
                end += 1
            else:
                break
        if len(stacks) == len(names):
            yield Filling(end, cost, tuple(zip(names, stacks, strict=True)), doubt)


def _few(words: Prose, at: int) -> Iterator[Filling]:
    is_alone = words.is_break(at + 1) or words.key(at + 1) in ":-" or words[at].kind is Kind.WORD
    return (each for each in shared.count(words, at) if is_alone and 1 < each.value < 11)


def _sum_sign(words: Prose, at: int) -> Iterator[Filling]:
    if words.key(at) == "=" and not words.is_unknown(at - 1):
        yield Filling(at + 1)


def _offer_label(words: Prose, at: int) -> Iterator[Filling]:
    for end in words.ends("offer_label", at):
        if words.key(end) == ":" or "/" in words.keys[end : end + 3]:
            yield Filling(end)


def _bounties_label(words: Prose, at: int) -> Iterator[Filling]:
    """In `Ann 50k (2 bounties)`, no list of bounties follows."""
    is_counted = words.count_at(at - 1)[1] in range(1, 10) and words.key(at + 1) != ":"
    is_counted |= words.key(at + 1) in (",", ";", ")")
    return map(Filling, () if is_counted else words.ends("bounties_label", at))


def _each_unsaid(words: Prose, at: int) -> Iterator[Filling]:
    yield Filling(at, doubt="“{}” gives one stack for several players. Is it what each has?")


def _is_a_label(words: Prose, at: int) -> bool:
    return words.is_break(at - 1) and any(words.is_a(label, at) for label in _LABELS)


def _section(words: Prose, at: int) -> Iterator[Filling]:
    """Read all that comes before the next label."""
    if words.key(at) != ":" and (end := words.next_where(_is_a_label, at)) > at:
        yield Filling(end, 0, words.typed(at, end).strip(" \n,;."))


SLOTS: dict[str, Slot] = blind_slots.SLOTS | {
    "STACK": _stack,
    "COLOUR": _colour,
    "CHIPS": _chips,
    "RANK": _rank,
    "SEAT": _seat,
    "POSITION": _position,
    "POSITION_AFTER": partial(_position, is_after=True),
    "DEPTH": _depth,
    "BRACKETED": _bracketed,
    "SENT": _sent,
    "LONE_NAME": _lone_name,
    "NAMES_THEN_STACKS": _names_then_stacks,
    "FEW": _few,
    "SUM_SIGN": _sum_sign,
    "PRIZES": prizes_at,
    "UNLABELLED_PRIZES": unlabelled_prizes_at,
    "OFFER_LABEL": _offer_label,
    "BOUNTIES_LABEL": _bounties_label,
    "EACH_UNSAID": _each_unsaid,
    "SECTION": _section,
}
