"""Turn a doubt into a question, with a choice for each reading that leads to an answer."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, TypeVar

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError, Span
from icm_core.reading.matching import WITHIN, Cover, Match
from icm_core.reading.text.words import Words

LEAVE_OUT = "Leave it out"

_NEARLY_AS_CHEAP = 1
_MOST_CHOICES = 4
_NUMBER = r"\d[\d,.]{0,20}"
# Slips of a finger, and what each may have been meant as.
_REPAIRS = {
    r"(?i)\b(\d{1,4})([km])(\d\d?)k?\b": [r"\1.\3\2"],
    r"(?i)\b(\d{1,3})k(\d{3})\b": [r"\1,\2"],
    rf"(?i)\b({_NUMBER})[ijlo]\b": [r"\1k"],
    rf"\b([^\W\d]{{2,}})({_NUMBER}[km]?)\b": [r"\1 \2"],
    rf"\b({_NUMBER}[km]?)(?!(?:st|nd|rd|th)\b)([^\W\d]{{2,}})\b": [r"\1, \2", r"\1 \2"],
    rf"\b({_NUMBER})(k?) ?(?:-|or|to) ?({_NUMBER})\2\b": [r"\1\2", r"\3\2"],
    rf"\b({_NUMBER}) ?(?:-|or|to) ?({_NUMBER})k\b": [r"\1k", r"\2k"],
    r"\b[^\W\d](\d{1,3},\d{3})\b": [r" \1"],
    r"\b(\d{1,3},\d{3})\d\b": [r"\1"],
    r"\b(\d{1,3})[ ,](\d{1,2}k|\d{4})\b": [r"\1\2"],
}
_WITH_LOOKALIKES = re.compile(r"\b\d[\d,.]*[oO][\d,.oO]*k?\b")

_Read = TypeVar("_Read")
Writer = Callable[[Match[Any]], str]  # Text that has just this match's reading.


def answerable(read: Callable[[str], _Read], text: str) -> _Read:
    """Read the text. If that raises a question, keep only the choices that get somewhere."""
    try:
        return read(text)
    except DoubtError as doubt:
        kept, results = [], list[object]()
        for choice in doubt.choices[: 2 * _MOST_CHOICES]:
            with suppress(InputError):
                if (result := _outcome(read, choice, text)) not in results:
                    kept.append(choice)
                    results.append(result)
        doubt.choices = tuple(kept[:_MOST_CHOICES])
        raise


def _outcome(read: Callable[[str], object], choice: Choice, text: str) -> object:
    """Return what a choice leads to. A question about another part of the text will do."""
    meant = choice.applied_to(text)
    try:
        return read(meant)
    except DoubtError as doubt:
        start, end = doubt.span or WHOLE_TEXT
        written = choice.span[0], choice.span[0] + len(choice.text.strip(", "))
        if not doubt.choices or (
            choice.text.strip(", ") and start < written[1] and written[0] < end
        ):
            raise
        return meant


def settled(
    words: Words,
    covers: Sequence[Cover[Any]],
    write: Writer,
    build: Callable[[list[Match[Any]]], _Read],
) -> _Read:
    """Build what the best cover says, unless it holds a guess or another is nearly as cheap."""
    best, *others = covers
    said = _said(best)
    near = (other for other in others if other.cost <= best.cost + WITHIN)
    rivals = [(other, part) for other in near if (part := _difference(said, _said(other)))]
    if guess := next(filter(_is_a_guess, best.matches), None):
        start, end = _extent(guess, said)
        rivals = [(other, part) for other, part in rivals if part[0] < end and start < part[1]]
        raise _about_a_guess(words, guess, (start, end), best, rivals, write)
    result = build(said)
    for other, part in rivals:
        if other.cost <= best.cost + _NEARLY_AS_CHEAP and _differs(build, _said(other), result):
            choices = _choices(words, [best, other], part, write)
            readings = " or ".join(choice.label for choice in choices).replace(LEAVE_OUT, "talk")
            message = f"“{_shown(words, part)}” could be {readings}."
            raise DoubtError(message, words.span(*part), choices)
    return result


def _is_a_guess(match: Match[Any]) -> bool:
    return match.meaning is None or bool(match.doubt)


def _differs(
    build: Callable[[list[Match[Any]]], _Read], said: list[Match[Any]], result: _Read
) -> bool:
    """Whether another cover gives a different, valid result without guessing."""
    try:
        return not any(map(_is_a_guess, said)) and build(said) != result
    except InputError:
        return False


def repairs(text: str, span: Span) -> Iterator[Choice]:
    """Offer what a mistyped amount in this part of the text may have been."""
    for found in _WITH_LOOKALIKES.finditer(text, *span):
        yield Choice(mended := re.sub("[oO]", "0", found[0]), mended, found.span())
    for pattern, templates in _REPAIRS.items():
        if slip := re.compile(pattern).search(text, *span):
            for each in templates:  # The same slip may be made in every row.
                yield Choice(slip.expand(each), slip.re.sub(each, text[slice(*span)]), span)


def rewriting(text: str, span: Span, label: str, written: str) -> Choice:
    """Return a choice that puts text in place of a span, parted from what is on either side."""
    before, after = text[: span[0]].rstrip(" ")[-1:], text[span[1] :].lstrip(" ")[:1]
    opening = "" if before in ",;:\n" else ", "
    closing = "" if after in ",;\n" or (opening and not written) else ","
    return Choice(label, f"{opening}{written}{closing}", span)


def _said(cover: Cover[Any]) -> list[Match[Any]]:
    return [match for match in cover.matches if match.sense]


def _difference(one: list[Match[Any]], other: list[Match[Any]]) -> Span | None:
    """Return the tokens from the first match that the two do not share to the last."""
    for step in (1, -1):
        pairs = zip(one[::step], other[::step], strict=False)
        shared = len(list(takewhile(lambda pair: pair[0].sense == pair[1].sense, pairs)))
        one, other = (matches[::step][shared:][::step] for matches in (one, other))
    apart = one + other
    return (min(m.start for m in apart), max(m.end for m in apart)) if apart else None


def _extent(guess: Match[Any], said: list[Match[Any]]) -> Span:
    """Return the span of a guess and of any that directly follow it, to ask about them once."""
    end = guess.end
    for match in said:
        if match.start == end and _is_a_guess(match):
            end = match.end
    return guess.start, end


def _about_a_guess(
    words: Words,
    guess: Match[Any],
    part: Span,
    best: Cover[Any],
    rivals: list[tuple[Cover[Any], Span]],
    write: Writer,
) -> DoubtError:
    span, clause = words.span(*part), words.clause(*part)
    choices = [*repairs(words.text, words.span(*clause)), *_choices(words, [best], part, write)]
    for other, difference in rivals:
        choices += _choices(words, [other], difference, write)
    choices.append(rewriting(words.text, span, LEAVE_OUT, ""))
    if clause != part and len(words.keys[slice(*clause)]) < len(words):
        label = f"Leave out “{_shown(words, clause)}”"
        choices.append(rewriting(words.text, words.span(*clause), label, ""))
    question = guess.doubt or "I do not understand “{}”."
    return DoubtError(question.replace("{}", _shown(words, part)), span, choices)


def _choices(words: Words, covers: list[Cover[Any]], part: Span, write: Writer) -> list[Choice]:
    start, end = part
    for match in (match for cover in covers for match in cover.matches):
        if match.start < part[1] and part[0] < match.end:
            start, end = min(start, match.start), max(end, match.end)
    texts = []
    for cover in covers:
        inside = [match for match in _said(cover) if start <= match.start < end]
        if all(match.meaning for match in inside):
            texts.append("; ".join(filter(None, map(write, inside))))
    return [
        rewriting(words.text, words.span(start, end), _label(text), text)
        for text in dict.fromkeys(texts)
    ]


def _label(written: str) -> str:
    return written.replace('"', "").replace("; ", " / ")[:70] or LEAVE_OUT


def _shown(words: Words, part: Span) -> str:
    return " ".join(words.typed(*part)[:60].split())
