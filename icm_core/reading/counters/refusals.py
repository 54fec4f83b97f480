"""Explain why an offer is refused, with buttons and an example that are checked to work."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise, takewhile
from typing import TypeVar

from icm_core.errors import Choice, DoubtError, InputError, blame
from icm_core.names import in_quotes
from icm_core.pricing.figures import SumError
from icm_core.reading.counters.chatter import asides_and_offers, has_money
from icm_core.reading.counters.grammar import TALK
from icm_core.reading.counters.part_deals import WHOLE_TABLE_ONLY
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.doubts import answerable
from icm_core.reading.matching import Match
from icm_core.table import Table

_MOST_ASIDES = 3

_Read = TypeVar("_Read")


def with_working_repairs(read: Callable[[str], _Read], text: str, table: Table) -> _Read:
    """Read an offer. A refusal keeps only the choices, or the example, that `read` accepts."""
    try:
        return answerable(partial(_or_played_for, read, table), text)
    except InputError as error:
        has_choices = isinstance(error, DoubtError) and error.choices
        if error.option in ("counter", "offer") and not has_choices:
            name = table.name(int(table.chips.argmin()))
            named = (f"{each} gets 20 more" for each in (name, in_quotes(name)))
            examples = filter(None, [error.example, "I want 20 more", *named, "chip chop", "even"])
            error.example = next((each for each in examples if works(read, each)), "ICM")
        raise


def _or_played_for(read: Callable[[str], _Read], table: Table, text: str) -> _Read:
    """Read the text, and if its amounts fall short, ask what should happen to the rest."""
    try:
        return read(text)
    except SumError as error:
        if not error.amounts or (left := error.total - sum(error.amounts)) <= 0:
            raise
        other = f"the other {table.currency.format(left)}"
        choices = [Choice(f"Play for {other}", f"{text}, play for the rest")]
        if len(set(error.amounts)) == 1:
            choices.append(Choice(f"Split {other} by chips", f"{text}, rest by chips"))
        with blame(error.option, text):
            raise DoubtError(str(error), choices=choices) from None


def works(read: Callable[[str], object], text: str) -> bool:
    with suppress(InputError):
        read(text)
        return True
    return False


def not_understood(words: OfferWords, matches: list[Match[str]]) -> InputError:
    """Build the refusal for unread words, offering to drop them if they may be small talk."""
    strays = [match.start for match in matches if not match.meaning]
    if any(words.ends("side_deal", at) and not words.is_name(at) for at in range(len(words))):
        return InputError(WHOLE_TABLE_ONLY)
    refusal = _refusal(words, list(takewhile(lambda match: match.meaning, matches)), strays)
    asides, offers = asides_and_offers(words, matches)
    if not offers or len(asides) > _MOST_ASIDES:
        return refusal
    for aside in asides:
        is_apart = aside.stop <= offers[0].start and words.is_break(aside.stop)
        denies = not is_apart and words.holds("negation", aside.start, aside.stop)
        if (
            denies
            or words.holds("condition", aside.start, aside.stop)
            or has_money(words, aside, matches)
        ):
            return refusal
    spans = [words.span(aside.start, aside.stop) for aside in asides]
    shown = ", ".join(words.text[start:end] for start, end in spans)
    kept = "".join(words.text[a[1] : b[0]] for a, b in pairwise(spans))
    choice = Choice(f"Leave out “{shown}”", kept, (spans[0][0], spans[-1][1]))
    return DoubtError(str(refusal), refusal.span, [choice])


def _refusal(words: OfferWords, before: list[Match[str]], strays: list[int]) -> InputError:
    example = _example(words, before)
    for at in strays:
        word, span = words.typed(at, at + 1), words.span(at, at + 1)
        if words.ends("condition", at):
            message = f"An offer cannot hang on “{word}”. Say one thing that all can accept."
            return InputError(message, span, example=example)
        if words.ends("negation", at):
            message = f"I cannot price “{word}”. Say what each player does get."
            return InputError(message, span)  # An example might offer the very thing denied.

    strange = next(filter(words.is_strange, strays), None)
    if strange is None:
        start = strays[0]
        end = next(filter(words.is_break, range(start + 1, len(words) + 1)))
    else:
        start, end = strange, strange + 1
    unknown = f"I do not understand “{words.typed(start, end)[:40]}”"
    if strange is None and before and before[-1].end == start:
        known = words.typed(before[-1].start, start)[-40:]
        message = f"{unknown} after “{known}”. Say the amount in full."
    else:
        message = f"{unknown}: it is not a player here, or a wording that I know."
    return InputError(message, words.span(start, end), example=example)


def _example(words: OfferWords, matches: list[Match[str]]) -> str:
    """Offer the phrases that were whole, or an ask for an amount that stands alone."""
    return ", ".join(
        "I want " * (match.meaning == "alone") + words.typed(match.start, end)
        for match in matches
        if match.meaning not in TALK
        if words.is_break(end := match.end)
        or any(words.ends(kind, end) for kind in ("condition", "negation"))
    )
