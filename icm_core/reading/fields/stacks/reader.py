"""Read a list of stacks from its cheapest cover, and write one so that it reads back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice

from icm_core.errors import DoubtError, InputError
from icm_core.names import folded
from icm_core.notes import Note, Topic, remark
from icm_core.reading import doubts
from icm_core.reading.fields import naming
from icm_core.reading.fields.entries import Entry, checked_name, mentioned
from icm_core.reading.fields.prose import Prose
from icm_core.reading.fields.stacks import slips
from icm_core.reading.fields.stacks.shapes import GRAMMAR, SECTIONS
from icm_core.reading.fields.stacks.slots import NO_STACK, Pile
from icm_core.reading.matching import Cover, Match, covers
from icm_core.reading.text.budget import spend
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_PLAYERS, TOO_MANY_PLAYERS

_MOST_COMPARED = 1000  # More rows than a form has room for.
_LEAST_TOTAL = 100  # A smaller one is of players.
_FIGURE = r"[1-9]\d{0,2}(?:,\d{3}){1,4}(?=, |\s|$)|[1-9]\d{0,5}(?:\.\d\d?)?k|[1-9]\d{2,14}"
_PLAIN_ROW = re.compile(rf"(?:(?P<name>[^\W\d_]\w*|<@!?\d+>):? )?(?P<figure>{_FIGURE})(?:,? |\n|$)")


def read_stacks(text: str) -> list[Entry]:
    """Read a typed list of stacks. Each word and number is used, is filler, or is asked about.

    >>> [(e.name, int(e.amount.value)) for e in read_stacks("Bob's on 30k and I have about 20k")]
    [('Bob', 30000), ('me', 20000)]
    """
    return doubts.answerable(partial(_read, are_stacks=True), text)


def read_entries(text: str) -> list[Entry]:
    """Read a list of other amounts, such as bounties, that is laid out as stacks are."""
    return doubts.answerable(partial(_read, are_stacks=False), text)


def split(text: str) -> tuple[dict[str, str], tuple[Note, ...]]:
    """Cut a message into the options that it holds, and say if it has a title."""
    if _plain(text):
        return {"stacks": text}, ()
    try:
        words, (best, *_) = _searched(text)
    except InputError:  # Reading the stacks will report it.
        return {"stacks": text}, ()
    matches = best.matches
    parts, stacks = dict[str, str](), text
    for match in reversed(matches):
        if match.meaning in SECTIONS and "BIG_BLIND" not in match.slots:
            if match.meaning in parts:
                return {"stacks": text}, ()
            parts[match.meaning] = _section(match)
            start, end = words.span(match.start, match.end)
            stacks = "\n".join([stacks[:start].rstrip(" \n,;("), stacks[end:].lstrip(" \n,;.)")])
    first = next((words[match.start].span[0] for match in matches if match.sense), 0)
    title = " ".join(text[:first].rpartition("\n")[0].split())[:40]
    notes = (remark(Topic.SKIPPED_TITLE, title=title),) if title else ()
    return {"stacks": stacks.strip()} | parts, notes


def total_of_big_blinds(text: str, *, knows_blind: bool) -> Amount | None:
    """Return any total that is given beside stacks in big blinds, if it can be checked."""
    if not text or _plain(text):
        return None
    _, (best, *_) = _searched(text)
    matches = best.matches
    total: Amount | None = next((m["AMOUNT"] for m in matches if m.meaning == "total"), None)
    if not total or not any(m["STACK"] and m["STACK"].unit == "bb" for m in matches):
        return None
    is_of_chips = not total.unit and total.value >= _LEAST_TOTAL
    return total if total.unit == "bb" or (is_of_chips and knows_blind) else None


def listing(entries: Sequence[Entry]) -> Iterator[str]:
    """Write names and amounts, a line each, so that they read back exactly."""
    top = list(islice(entries, _MOST_COMPARED))
    has_names, odd = any(entry.name for entry in top), slips.odd_stacks(top)
    for index, entry in enumerate(entries):
        yield _line(entry, has_names, " chips" if index in odd else "")


def _line(entry: Entry, has_names: bool = False, assurance: str = "") -> str:
    name = f"{naming.as_typed(entry.name)}: " if entry.name else ""
    repeat = f" x{entry.count}" if entry.count > 1 or (has_names and not entry.name) else ""
    position = f" ({entry.position})" if entry.position else ""
    return f"{name}{entry.amount.written}{assurance}{repeat}{position}"


def _read(text: str, *, are_stacks: bool) -> list[Entry]:
    if not (entries := list(_plain(text))):
        words, found = _searched(text)
        entries = doubts.settled(words, found, partial(_written, words), partial(_entries, words))
    if sum(entry.count for entry in entries) > MAX_PLAYERS:
        raise InputError(TOO_MANY_PLAYERS)
    if are_stacks:
        slips.ask_about(entries, text)
        return _as_chips(entries)
    return entries


# One command looks at its stacks and its bounties several times, so the last two are kept.
@lru_cache(maxsize=2)
def _searched(text: str) -> tuple[Prose, Sequence[Cover[str]]]:
    words = Prose(text, "stacks", names=True)
    return words, covers(words, GRAMMAR)


@lru_cache(maxsize=2)
def _plain(text: str) -> Sequence[Entry]:
    """The usual list needs no search: every row is `Ann 50k`, or every row is `50k`."""
    spend(len(text))
    entries, at = list[Entry](), 0
    while at < len(text):
        if not (row := _PLAIN_ROW.match(text, at)):
            return []
        name, figure, at = row["name"] or "", row["figure"], row.end()
        if not _is_sure(name) or (entries and bool(name) != bool(entries[0].name)):
            return []
        value = Decimal(figure.replace(",", "").removesuffix("k")) * (1000 if "k" in figure else 1)
        span = row.span("name") if name else None
        amount = Amount(value, "", (), figure, row.span("figure"))
        entries.append(Entry(amount, checked_name(name, span), span))
    return entries if len(entries) > 1 else []


def _is_sure(name: str) -> bool:
    """A screen name may have capitals inside it, and digits at its end: `PokerKing88`."""
    word = re.sub(r"(?<=\D)\d+[a-jln-z]?$", "", name)
    if word[:2].istitle():
        word = word.capitalize()
    return not name or bool(mentioned(name)) or naming.is_plain(word)


def _section(match: Match[str]) -> str:
    return next(
        slot.value for slot in reversed(match.slots.values()) if isinstance(slot.value, str)
    )


def _written(words: Prose, match: Match[str]) -> str:
    if match.meaning in SECTIONS:
        return f"{'blinds' if match.meaning == 'blind' else match.meaning}: {_section(match)}"
    if match.meaning in ("player", "alike", "in turn"):
        return "; ".join(map(_line, _players(words, match)))
    return "" if match.meaning == "no stack" else words.typed(match.start, match.end)


def _entries(words: Prose, said: list[Match[str]]) -> list[Entry]:
    colours = {
        match["COLOUR"]: match["AMOUNT"].value for match in said if match.meaning == "colour"
    }
    piles = (pile for match in said for pile in match["CHIPS"] or ())
    colours |= {colour: worth for _, colour, worth in piles if worth}
    entries = [entry for match in said for entry in _players(words, match, colours)]
    slips.check_depths(words, said)
    totals = [match for match in said if match.meaning in ("total", "rest") and match["AMOUNT"]]
    if rest := [match for match in said if match.meaning == "rest"]:
        entries = _with_the_rest(words, entries, rest, totals)
    has_units = any(entry.amount.unit for entry in entries)
    if (
        totals
        and all(entry.amount.unit == "%" for entry in entries)
        and not totals[0]["AMOUNT"].unit
    ):
        entries = _as_chips(entries, totals[0]["AMOUNT"].value / 100)
    for match in said:
        span = words.span(match.start, match.end)
        if match.meaning == "total" and not has_units:
            counted = sum(entry.amount.value * entry.count for entry in entries)
            if counted != (total := match["AMOUNT"].value) >= _LEAST_TOTAL:
                gap = f"{abs(counted - total):,f} {'more' if counted > total else 'fewer'}"
                message = f"The total is wrong: these add up to {counted:,f}, which is {gap}."
                raise DoubtError(
                    message, span, [doubts.rewriting(words.text, span, "Leave out the total", "")]
                )
        elif match.meaning == "no stack":
            if folded(match["LONE_NAME"]) not in {folded(entry.name) for entry in entries}:
                raise InputError(NO_STACK.format(match["LONE_NAME"]), span)
        elif match.meaning == "head count":
            heads, listed = (
                match["COUNT"] or match["FEW"],
                sum(e.count for e in entries if e.amount.value),
            )
            if heads != listed:
                message = f"That says {heads:,} players, but I read {listed:,}."
                raise DoubtError(
                    message, span, [doubts.rewriting(words.text, span, "Leave out that remark", "")]
                )
    return entries


def _players(
    words: Prose, match: Match[str], colours: dict[str, Decimal] | None = None
) -> list[Entry]:
    slot = match.slots.get("NAME") or match.slots.get("NAMES")
    span = words.span(slot.start, slot.end) if slot else None
    whole = words.span(match.start, match.end)
    position = match["POSITION"] or match["POSITION_AFTER"] or ""
    match match.meaning:
        case "player" | "alike":
            pairs = [(name, match["STACK"]) for name in match["NAMES"] or [match["NAME"] or ""]]
        case "in turn":
            pairs = match["NAMES_THEN_STACKS"]
        case "by colour":
            pairs = [(match["NAME"], _counted(match["CHIPS"], colours or {}, whole))]
        case "rest" | "out":
            pairs = [(match["NAME"], Amount(Decimal(0), text=match.meaning, span=whole))]
        case _:
            return []
    if negative := next((stack for _, stack in pairs if stack.value < 0), None):
        raise InputError("An amount cannot be negative.", negative.span)
    count = _count(match, whole)
    return [Entry(stack, checked_name(name, span), span, count, position) for name, stack in pairs]


def _count(match: Match[str], span: tuple[int, int]) -> int:
    count: int = next(
        (match[slot] for slot in ("REPEAT", "SO_MANY", "COUNT") if slot in match.slots), 1
    )
    if not 1 <= count <= MAX_PLAYERS:
        raise InputError(f"A repeat runs from 1 to the limit of {MAX_PLAYERS:,} players.", span)
    return count


def _counted(piles: tuple[Pile, ...], colours: dict[str, Decimal], span: tuple[int, int]) -> Amount:
    if missing := [colour for _, colour, _ in piles if colour not in colours]:
        raise InputError(f"What is a {missing[0]} chip worth?", span, example=f"{missing[0]} 100")
    value = sum((count * colours[colour] for count, colour, _ in piles), Decimal(0))
    return Amount(value, text=f"{value:f} chips", span=span)


def _with_the_rest(
    words: Prose, entries: list[Entry], rest: list[Match[str]], totals: list[Match[str]]
) -> list[Entry]:
    span = words.span(rest[0].start, rest[0].end)
    unit = next((entry.amount.unit for entry in entries if entry.amount.unit), "")
    if len(rest) > 1 or not (totals or unit == "%"):
        message = "For one player to have the rest, I need the total in play."
        raise InputError(message, span, example="Ann 50k, Bob the rest, 80k in play")
    total = Decimal(100) if unit == "%" else totals[0]["AMOUNT"].value
    if (left := total - sum(entry.amount.value * entry.count for entry in entries)) <= 0:
        raise InputError("The other stacks leave nothing of the total.", span)
    amount = Amount(left, unit, text=f"{left:f} chips", span=span)
    return [replace(each, amount=amount) if each.amount.span == span else each for each in entries]


def _as_chips(entries: list[Entry], one_percent: Decimal = Decimal(1)) -> list[Entry]:
    """Shares of the chips will do as stacks, if they are all of them."""
    playing = [entry for entry in entries if entry.amount.value]
    if not playing or any(entry.amount.unit != "%" for entry in playing):
        return entries
    total = sum((entry.amount.value * entry.count for entry in entries), Decimal(0))
    if abs(total - 100) > len(entries) / 2:
        raise InputError(f"Those shares of the chips total {total:f}%, not 100%.")
    chips = [replace(e.amount, value=e.amount.value * one_percent, unit="") for e in entries]
    return [replace(entry, amount=amount) for entry, amount in zip(entries, chips, strict=True)]
