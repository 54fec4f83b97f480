"""What a night's players paid in, who bought more chips how often, and who knocked out how many."""

import re
from collections.abc import Sequence
from dataclasses import replace

from icm_core.errors import WHOLE_TEXT, InputError, blame, pointing_at
from icm_core.league.house import House
from icm_core.league.nights import Costs, Finisher, Record
from icm_core.names import any_of, folded, unaccented
from icm_core.reading.fields.pool import read_buyin
from icm_core.reading.nights.options import NightOptions
from icm_core.reading.text.amounts import to_minor
from icm_core.reading.text.words import tidy

_TIMES = {"once": 1, "twice": 2}
_NOBODY = ("none", "no", "nobody", "no one")
_AT_A_PRICE = re.compile(r"(?i)(?:(?<!\S)(?:at|@)\s|(?<=\d)\s(?P<times>[x×])\s)(?=\D{0,3}\d)")
_EXAMPLE = "Ann 2, Bob 1"


def with_purchases(record: Record, typed: NightOptions, house: House) -> tuple[Record, int | None]:
    """Return the record with what was bought, and the part of its cost that went into the pool."""

    def price(text: str) -> list[int]:
        return [to_minor(amount, record.currency) for amount in read_buyin(text)]

    if not typed.buyin:
        if typed.rebuys or typed.addons or typed.fee not in ("", "0"):
            raise InputError("To count that, I need the buy-in.", option="buyin")
        return record, None
    with blame("buyin", typed.buyin):
        entry = price(typed.buyin)
    takings, costs, counts, unnamed = record.entries * entry[0], [], [], []
    for option, house_price in {"rebuys": house.rebuy_price, "addons": house.addon_price}.items():
        buyers, own_price = _split_price(text := getattr(typed, option), record.finishers)
        with blame(option, text):
            theirs, others = _counts(buyers, record, option)
            with pointing_at(None):
                parts = price(own_price or house_price or typed.buyin)
        takings += (sum(theirs) + others) * parts[0]
        costs.append(sum(parts) if any(theirs) or others else 0)
        counts.append(theirs)
        unnamed.append(others)
    bought = zip(record.finishers, *counts, strict=True)
    finishers = tuple(replace(who, rebuys=rebuys, addons=addons) for who, rebuys, addons in bought)
    return replace(record, finishers=finishers, costs=Costs(sum(entry), *costs, *unnamed)), takings


def with_extras(record: Record, was: Record) -> Record:
    """Keep the extra that a sheet said each player paid, unless their purchases changed."""
    extras = {(f.name, was.paid_in(replace(f, extra=0))): f.extra for f in was.finishers}
    finishers = (
        replace(each, extra=extras.get((each.name, record.paid_in(replace(each, extra=0))), 0))
        for each in record.finishers
    )
    return replace(record, finishers=tuple(finishers))


def with_knockouts(record: Record, text: str) -> Record:
    """Whoever is not named keeps the knockouts that they have."""
    counts, unnamed = _read_counts(text, record.finishers, record.by, halves=True)
    if unnamed:
        raise InputError("Say whose each number is.", WHOLE_TEXT)
    finishers = (
        replace(each, knockouts=counts.get(index, each.knockouts))
        for index, each in enumerate(record.finishers)
    )
    return replace(record, finishers=tuple(finishers))


def _counts(buyers: str, record: Record, option: str) -> tuple[list[int], int]:
    """Return each player's count, and the rest. A bare count is the whole night's total."""
    counts, unnamed = _read_counts(buyers, record.finishers, record.by)
    theirs, others = [int(counts.get(i, 0)) for i in range(len(record.finishers))], int(unnamed)
    beside_names = [getattr(each, option) for each in record.finishers]
    if theirs == beside_names or not any(beside_names):
        return theirs, others
    if any(theirs) or (buyers and others < sum(beside_names)):
        raise InputError("That disagrees with what stands beside the names.", WHOLE_TEXT)
    return beside_names, others - sum(beside_names) if buyers else 0


def _split_price(text: str, finishers: Sequence[Finisher]) -> tuple[str, str]:
    """Part the buyers from any price. `Ann 2 x 5` has one, and `RiverRat88 x 5` does not."""
    names = tuple(unaccented(each.name) for each in finishers)
    for mark in _AT_A_PRICE.finditer(text):
        buyers = text[: mark.start()]
        if not (mark["times"] and unaccented(buyers).endswith(names)):
            return buyers.rstrip(), text[mark.end() :]
    return text, ""


def _read_counts(
    text: str, finishers: Sequence[Finisher], me: int, *, halves: bool = False
) -> tuple[dict[int, float], float]:
    """Read `Ann 2, Bob`, or `5`. Return the counts by position, and the count in nobody's name."""
    counts, unnamed, called = dict[int, float](), 0.0, _called(finishers, me)
    if folded(text) in _NOBODY and folded(text) not in called:
        return dict.fromkeys(range(len(finishers)), 0), unnamed
    names = any_of([*called, *(tidy(each.name) for each in finishers if each.name)])
    for tokens in _parts(tidy(text), names, called, halves):
        shape = "".join(token.lastgroup or "" for token in tokens)
        if re.fullmatch(r"(a?nw)+", shape):  # As in `2 Ann 1 Bob`.
            tokens.reverse()
        elif "wawn" in shape or not re.fullmatch(r"n|(a?wn?)*", shape):  # `Ann and Bob twice`.
            span = (tokens[0].start(), tokens[-1].end())
            raise InputError("I cannot tell whose each number is.", span, example=_EXAMPLE)
        if shape == "n":
            unnamed += _count(tokens[0])
        for token, after in zip(tokens, [*tokens[1:], None], strict=False):
            for index in called[folded(token["w"])] if token["w"] else ():
                counts[index] = counts.get(index, 0) + (
                    _count(after) if after and after["n"] else 1
                )
    return counts, unnamed


def _called(finishers: Sequence[Finisher], me: int) -> dict[str, list[int]]:
    """Return the players that each word means. A name that two of them share means neither."""
    called: dict[str, list[int]] = {}
    hurried: dict[str, list[int]] = {}
    for index, each in enumerate(finishers):
        hurried.setdefault(unaccented(tidy(each.name)), []).append(index)
        words = [folded(tidy(each.name))]
        words += [f"<@{each.person}>", f"<@!{each.person}>"] if each.person else []
        for word in {*words, *(["me"] if each.person == me else [])}:
            called.setdefault(word, []).append(index)
    everyone = {word: list(range(len(finishers))) for word in ("all", "everyone", "everybody")}
    return everyone | {word: found for word, found in (hurried | called).items() if len(found) == 1}


def _parts(
    text: str, names: str, called: dict[str, list[int]], halves: bool
) -> list[list[re.Match[str]]]:
    """Cut the text at its commas, into tokens: who (`w`), a number (`n`) or an and (`a`)."""
    fraction = r"(?:\.\d\d?)?" if halves else ""
    nouns = "kos?|knock-?outs?" if halves else "rebought|re-?buys?|add-?ons?"
    pattern = (
        rf"(?i)(?P<w>{names})(?:(?<=>)|(?!\w))|"
        rf"(?P<n>[x×+]?\d{{1,4}}{fraction}[x×]?|[x×] \d|once|twice)(?!\w)"
        rf"|(?P<comma>[,;\n])|(?P<a>and\b|&)|(?:{nouns}|times)\b|[:()@]"
        r"|(?P<unknown>[^\s,;]+)"
    )
    parts: list[list[re.Match[str]]] = [[]]
    for token in re.finditer(pattern, text):
        if token["unknown"] or (token["w"] and folded(token["w"]) not in called):
            message = "That is not a count, or the name of just one player in the order."
            raise InputError(message, token.span(), example=_EXAMPLE)
        if token["comma"]:
            parts.append([])
        elif token.lastgroup:
            parts[-1].append(token)
    return parts


def _count(token: re.Match[str]) -> float:
    said = token["n"].lower()
    return _TIMES.get(said) or float(said.strip("x×+ "))
