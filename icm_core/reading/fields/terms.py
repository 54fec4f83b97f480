"""The terms, one small reader each."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from icm_core.errors import WHOLE_TEXT, InputError, pointing_at
from icm_core.reading.fields.roster import Roster
from icm_core.reading.text.amounts import percent_of, read_amount, read_count, to_minor
from icm_core.reading.text.choices import choose
from icm_core.reading.text.words import tidy
from icm_core.table import Table
from icm_core.terms import MAX_MINUTES, Base, BountyRule, Edge, Premium, Share, Split, Terms

FOR_THE_WINNER = r"(?:to play for|for (?:the winner|first|1st))"
_NOTHING = ("0", "no", "none", "nothing", "off")
_UNIT_WORDS = {
    **dict.fromkeys(
        ["whole", "ones", "units", "dollar", "dollars", "euro", "euros", "pound", "pounds"], "1"
    ),
    "fives": "5",
    "tens": "10",
    "twenties": "20",
    "fifties": "50",
    "hundreds": "100",
}
_SPANS_OF_TIME = {"an hour": "60", "half an hour": "30", "a day": "1440"}
SPLITS = {
    "icm": Split.ICM,
    "edge": Split.EDGE,
    "premium": Split.EARNED,
    "leader premium": Split.EARNED,
    "earned": Split.EARNED,
    "generous": Split.GENEROUS,
    "chip": Split.CHIP,
    "chip chop": Split.CHIP,
    "room": Split.ROOM,
    "room chop": Split.ROOM,
    **dict.fromkeys(
        ["even", "even chop", "even split", "evenly", "equal", "split it evenly"], Split.EVEN
    ),
}
BOUNTY_RULES = {rule.value: rule for rule in BountyRule} | {
    "in play": BountyRule.IN_PLAY,
    "keep": BountyRule.KEEP,
    "keep our own": BountyRule.KEEP,
    "chips": BountyRule.BY_CHIPS,
}


def read_minutes(text: str) -> int:
    spelt = _SPANS_OF_TIME.get(text.casefold(), text)
    if hours := re.search(r"(?i)(?:h|hrs?|hours?)$", spelt):
        amount = read_amount(spelt[: hours.start()].strip())
        minutes = Decimal(0) if amount.unit or amount.currencies else amount.value * 60
    else:
        minutes = Decimal(
            read_count(re.sub(r"(?i) ?(?:m|mins?|minutes?)$", "", spelt), MAX_MINUTES)
        )
    if minutes % 1 or not 1 <= minutes <= MAX_MINUTES:
        message = f"An offer stands for a whole number of minutes, from 1 to {MAX_MINUTES:,}."
        raise InputError(message, WHOLE_TEXT)
    return int(minutes)


def with_keep(terms: Terms, text: str, table: Table) -> Terms:
    text = re.sub(rf"(?i) {FOR_THE_WINNER}$", "", text)
    if text.casefold() in _NOTHING:
        return replace(terms, keep=0, keep_share=None)
    base = re.search(
        r"of (?:the )?(?:(prize )?(pool)|(first|1st)( prize| place)?)$", text, re.IGNORECASE
    )
    amount = read_amount(text[: base.start()].rstrip() if base else text)
    if amount.unit != "%":
        if base:
            raise InputError("A share needs its percent sign.", amount.span)
        return replace(terms, keep=to_minor(amount, table.currency), keep_share=None)
    of, whole = (Base.POOL, table.pool) if base and base[2] else (Base.FIRST_PRIZE, table.prizes[0])
    return replace(terms, keep=percent_of(amount, whole), keep_share=Share(amount.value, of))


def with_save(terms: Terms, text: str, table: Table) -> Terms:
    save = 0 if text.casefold() in _NOTHING else to_minor(read_amount(text), table.currency)
    return replace(terms, save=save)


def with_tip(terms: Terms, text: str, table: Table) -> Terms:
    amount = read_amount("0" if text.casefold() in _NOTHING else text)
    if amount.unit != "%":
        return replace(terms, tip=to_minor(amount, table.currency), tip_share=None)
    share = Share(amount.value, Base.POOL)
    return replace(terms, tip=percent_of(amount, table.pool), tip_share=share)


def with_unit(terms: Terms, text: str, table: Table) -> Terms:
    text = re.sub(r"(?i)^(to )?(the )?(nearest )?(whole (?=\w))?", "", text)
    word = text.casefold()
    if word in (*_NOTHING, "cents"):
        return replace(terms, unit=1)
    if table.currency.is_percent:
        message = "Rounding is for money, and these payouts are percents. Give the pool as well."
        raise InputError(message, option="pool")
    text = _UNIT_WORDS.get(word) or re.sub(r"(?<=\d)['’]?s$", "", text)
    unit = to_minor(read_amount(text), table.currency)
    return replace(terms, unit=max(unit, 1))


def with_premium(terms: Terms, text: str, table: Table) -> Terms:
    text = "0" if text.casefold() in _NOTHING else text.replace("+", " ")
    amount = read_amount(re.sub(r"(?i)of (the )?gap$", "", text).rstrip())
    if not amount.value:
        return replace(terms, premium=None)
    if amount.unit == "%":
        if amount.value > 100:
            raise InputError("A premium is at most 100% of the gap.", amount.span)
        return replace(terms, premium=Premium(share=float(amount.value) / 100))
    if amount.value < 1 and not amount.currencies:
        message = f"That could be {amount.value:.0%} of the gap or a sum. Add % or a currency sign."
        raise InputError(message, amount.span)
    return replace(terms, premium=Premium(amount=to_minor(amount, table.currency)))


def with_edges(terms: Terms, text: str, table: Table, me: int | None = None) -> Terms:
    return replace(terms, edges=read_edges(text, table, me))


def is_unnamed_edge(text: str) -> bool:
    return bool(re.fullmatch(r"[+-]? ?[\d.,]+ ?%", tidy(text)))


def read_edges(text: str, table: Table, me: int | None) -> tuple[Edge, ...]:
    edges: dict[int, Edge] = {}
    text, position, roster = tidy(text), 0, Roster(table.players, me)
    for match in re.finditer(r"(?:([+-]) ?|(?<=[ :=]))(\d{1,4}(?:[.,]\d{1,4})?) ?%", text):
        name = text[position : match.start()].strip(" ,;:=/\n").removeprefix("and ")
        with pointing_at((position, match.end())):
            seat = roster.pick(name)
        gain = float(match[2].replace(",", ".")) / (-100 if match[1] == "-" else 100)
        if gain <= -1 or seat in edges:
            raise InputError("Give each player one edge, above -100%.", (position, match.end()))
        edges[seat], position = Edge(seat, gain), match.end()
    if text[position:].strip(" ,;.") or not edges:
        raise InputError("An edge is a player and a percent.", (position, len(text)))
    return tuple(edges.values())


def with_bounty_rule(terms: Terms, text: str, table: Table) -> Terms:
    if not table.bounty_pool:
        raise InputError("There are no bounties to apply a rule to.")
    return replace(terms, bounty_rule=choose(text, BOUNTY_RULES))


def readers(me: int | None) -> dict[str, Callable[[Terms, str, Table], Terms]]:
    """Return each term's option and its reader. `me` is the seat of whoever is speaking."""
    return {
        "keep": with_keep,
        "save": with_save,
        "tip": with_tip,
        "round": with_unit,
        "premium": with_premium,
        "edge": partial(with_edges, me=me),
        "bounty_rule": with_bounty_rule,
    }
