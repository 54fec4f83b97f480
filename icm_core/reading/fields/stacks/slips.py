"""Ask about likely typing slips in a list of stacks that could otherwise be read."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from icm_core.errors import Choice, DoubtError
from icm_core.names import folded, in_quotes
from icm_core.reading.doubts import LEAVE_OUT, repairs, rewriting
from icm_core.reading.fields.entries import Entry
from icm_core.reading.fields.prose import Prose
from icm_core.reading.matching import Match

_ASSURED = re.compile(r"(?i) ?(?:chips\b|[x×*] ?\d)")  # Such a figure is meant as it stands.
_TINY = 100
_FAR_APART = 100  # Times.


def ask_about(entries: Sequence[Entry], text: str) -> None:
    unsure = [e for e in entries if e.amount.span and not _is_assured(e, text) and e.count == 1]
    for check in (_money, _nameless, _repeated_names, _remarks, _odd_sizes, _total):
        for doubt in check(entries, unsure, text):
            raise doubt


def odd_stacks(entries: Sequence[Entry]) -> set[int]:
    """Return the rows that would be asked about, if they were written as plain numbers."""
    is_deep = any(entry.amount.value >= 1000 for entry in entries)
    small = {row for row, e in enumerate(entries) if e.amount.value < _TINY and not e.amount.unit}
    return (small if is_deep else set()) | ({len(entries) - 1} if _is_the_total(entries) else set())


def check_depths(words: Prose, said: Sequence[Match[str]]) -> None:
    """A bare second number is the stack in big blinds only if one blind fits every row."""
    rows = [match for match in said if match["DEPTH"] is not None]
    if not rows:
        return
    least = max(match["STACK"].value / (match["DEPTH"] + 1) for match in rows)
    most = min(match["STACK"].value / max(match["DEPTH"] - 1, Decimal("0.01")) for match in rows)
    if len(rows) == 1 or least > most:
        stack, depth = rows[0].slots["STACK"], rows[0].slots["DEPTH"]
        span, second = words.span(stack.start, depth.end), words.span(depth.start, depth.end)
        choices = [
            Choice(stack.value.text, "", second),
            Choice("Two players", f", {depth.value} x1", second),
        ]
        question = f"“{words.text[slice(*span)]}” is two numbers. What is the stack?"
        raise DoubtError(question, span, [*repairs(words.text, span), *choices])


def _is_assured(entry: Entry, text: str) -> bool:
    return entry.amount.text.endswith("chips") or bool(_ASSURED.match(text, _span(entry)[1]))


def _span(entry: Entry) -> tuple[int, int]:
    return entry.amount.span or (0, 0)


def _money(entries: Sequence[Entry], unsure: list[Entry], text: str) -> Iterator[DoubtError]:
    if (money := [e for e in entries if e.amount.currencies]) and len(money) < len(entries):
        message = "That is money, not a stack. Prizes and bounties have options of their own."
        yield DoubtError(
            message, money[0].amount.span, [rewriting(text, money[0].span, LEAVE_OUT, "")]
        )


def _nameless(entries: Sequence[Entry], unsure: list[Entry], text: str) -> Iterator[DoubtError]:
    """Ask about a stack with no name among named ones, since it may be a prize."""
    are_named = sum(bool(entry.name) for entry in entries) > 1
    are_named = are_named and all(entry.count == 1 for entry in entries)
    in_doubt = set(map(id, unsure))
    for before, entry in zip([None, *entries], entries, strict=False):
        is_cut = before is not None and _is_cut_from(before, entry, text)
        if not entry.name and (are_named or is_cut) and id(entry) in in_doubt:
            choices = [
                *repairs(text, (_span(before or entry)[0], _span(entry)[1])),
                rewriting(text, entry.span, "It is another player", f"{entry.amount.written} x1"),
                rewriting(text, entry.span, LEAVE_OUT, ""),
            ]
            yield DoubtError(
                f"{entry.amount.text} has no name. Is it a stack?", entry.span, choices
            )


def _is_cut_from(before: Entry, entry: Entry, text: str) -> bool:
    """Whether two entries may be one number with a stray space in it, as in `32 5000`."""
    is_short = before.amount.is_bare and 0 < before.amount.value < _TINY <= entry.amount.value / 10
    gap = text[_span(before)[1] : _span(entry)[0]]
    return is_short and len(gap) == 1 and gap != "\n"


def _repeated_names(
    entries: Sequence[Entry], unsure: list[Entry], text: str
) -> Iterator[DoubtError]:
    """Ask whether a repeated name is a correction or a second player."""
    first: dict[str, Entry] = {}
    for entry in entries:
        if entry.name and (was := first.setdefault(folded(entry.name), entry)) is not entry:
            start, end = _span(was)
            corrected = entry.amount.text + text[end : entry.span[0]]
            other = f"{in_quotes(f'{entry.name} 2')}: {entry.amount.text}"
            choices = [
                Choice(f"{was.name} has {entry.amount.text}", corrected, (start, entry.span[1])),
                rewriting(text, entry.span, "They are two players", other),
            ]
            yield DoubtError("That name appears twice.", entry.name_span, choices)


def _remarks(entries: Sequence[Entry], unsure: list[Entry], text: str) -> Iterator[DoubtError]:
    """Ask whether lower-case words among capitalised names are a player or a remark."""
    if sum(entry.name[:1].isupper() for entry in entries) < 2:
        return
    for entry in entries:
        if entry.name.islower() and " " in entry.name and text[entry.span[0]] != '"':
            player = f"{in_quotes(entry.name)}: {entry.amount.text}"
            choices = [
                rewriting(text, entry.span, LEAVE_OUT, ""),
                rewriting(text, entry.span, "It is a player", player),
            ]
            yield DoubtError(f"Is “{entry.name}” a player?", entry.span, choices)


def _odd_sizes(entries: Sequence[Entry], unsure: list[Entry], text: str) -> Iterator[DoubtError]:
    """Ask about a stack that would fit the others if it were 1,000 times bigger or smaller."""
    sizes = sorted(e.amount.value for e in entries if e.amount.value and not e.amount.unit)
    if len(sizes) < 2 or sizes[-1] < 20 * sizes[0]:
        return
    are_scaled = any(entry.amount.text[-1:] in "kKmM" for entry in entries)
    full = [size for size in sizes if size >= 1000]
    for entry in unsure if full else ():
        value, has_scale = entry.amount.value, entry.amount.text[-1:].isalpha()
        if (
            has_scale
            and value == sizes[-1] > _FAR_APART * sizes[-2]
            and value >= 10**6
            and "000" in entry.amount.text
        ):
            yield _resized(entry, [value / 1000])
        is_small = value < (1000 if are_scaled else _TINY) and 20 * value < full[0]
        if value and is_small and not (has_scale or entry.amount.unit):
            fits = [
                value * scale
                for scale in (10**3, 10**6)
                if full[0] / 50 <= value * scale <= 10 * full[-1]
            ]
            if fits or value < _TINY:
                yield _resized(entry, fits or [value * 1000])


def _resized(entry: Entry, likelier: list[Decimal]) -> DoubtError:
    values = [*likelier, entry.amount.value]
    labels = [f"{value.normalize():,f}" for value in values]
    choices = [
        Choice(label, f"{value.normalize():f} chips", _span(entry))
        for label, value in zip(labels, values, strict=True)
    ]
    whose = f"{entry.name}'s stack" if entry.name and not entry.user_id else "that stack"
    return DoubtError(f"Is {whose} {' or '.join(labels)}?", entry.amount.span, choices)


def _total(entries: Sequence[Entry], unsure: list[Entry], text: str) -> Iterator[DoubtError]:
    if _is_the_total(entries) and unsure[-1:] == [last := entries[-1]]:
        choices = [
            rewriting(text, last.span, "It is the total", ""),
            Choice("It is a player", f"{last.amount.text} chips", _span(last)),
        ]
        yield DoubtError(
            "The last stack equals all the others. Is it their total?", last.span, choices
        )


def _is_the_total(entries: Sequence[Entry]) -> bool:
    if len(entries) < 4 or entries[-1].name:
        return False
    return entries[-1].amount.value == sum(e.amount.value * e.count for e in entries[:-1])
