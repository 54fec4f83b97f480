"""The terms, one small reader each."""

import re
from dataclasses import replace
from decimal import Decimal

from icm_core.errors import WHOLE_TEXT, InputError, pointing_at
from icm_core.money import Currency
from icm_core.reading import languages
from icm_core.reading.fields.roster import Roster
from icm_core.reading.options import choose
from icm_core.reading.text.amounts import percent_of, read_amount, read_count, to_minor
from icm_core.reading.text.figures import Amount
from icm_core.reading.text.words import tidy
from icm_core.table import Table
from icm_core.terms import (
    MAX_MINUTES,
    Base,
    BountyRule,
    Edge,
    Premium,
    Share,
    Split,
    Terms,
    paid_places,
)

_NOTHING = ("0", "no", "none", "nothing", "off")
_SPANS_OF_TIME = {"an hour": "60", "half an hour": "30", "a day": "1440"}

TERM_OPTIONS = ("keep", "save", "tip", "round", "premium", "edge", "bounty_rule")


def with_term(terms: Terms, option: str, text: str, table: Table, me: int | None = None) -> Terms:
    """Read one of the `TERM_OPTIONS`. `me` is the seat of whoever is speaking."""
    if option != "edge" and text.casefold() in _NOTHING:
        text = "0"
    match option:
        case "keep":
            return _with_keep(terms, text, table)
        case "save":
            return replace(terms, save=to_minor(read_amount(text), table.currency))
        case "tip":
            return _with_tip(terms, read_amount(text), table)
        case "round":
            return replace(terms, unit=read_unit(text, table.currency))
        case "premium":
            return replace(terms, premium=_read_premium(text, table.currency))
        case "edge":
            return replace(terms, edges=read_edges(text, table, me))
    if not table.bounty_pool:
        raise InputError("There are no bounties to apply a rule to.")
    return replace(terms, bounty_rule=BountyRule(choose(text, _wordings("bounty_rules"))))


def read_split(text: str) -> Split:
    premiums = dict.fromkeys(["premium", "leader premium"], Split.EARNED.value)
    return Split(choose(text, {"icm": Split.ICM.value} | premiums | _wordings("offer_splits")))


def _wordings(table: str) -> dict[str, str]:
    return {" ".join(wording): value for wording, value in languages.values(table).items()}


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


def _with_keep(terms: Terms, text: str, table: Table) -> Terms:
    text = re.sub(r"(?i) (?:to play for|for (?:the winner|first|1st))$", "", text)
    base = re.search(r"(?i)of (?:the )?(?:(prize )?(pool)|(first|1st)( prize| place)?)$", text)
    text = text[: base.start()].rstrip() if base else text
    amount = read_amount("0" if text.casefold() in _NOTHING else text)
    if amount.unit != "%":
        if base:
            raise InputError("A share needs its percent sign.", amount.span)
        return replace(terms, left=paid_places([to_minor(amount, table.currency)]), keep_share=None)
    of, whole = (Base.POOL, table.pool) if base and base[2] else (Base.FIRST_PRIZE, table.prizes[0])
    left = paid_places([percent_of(amount, whole)])
    return replace(terms, left=left, keep_share=Share(amount.value, of))


def _with_tip(terms: Terms, amount: Amount, table: Table) -> Terms:
    if amount.unit != "%":
        return replace(terms, tip=to_minor(amount, table.currency), tip_share=None)
    share = Share(amount.value, Base.POOL)
    return replace(terms, tip=percent_of(amount, table.pool), tip_share=share)


def read_unit(text: str, currency: Currency) -> int:
    text = re.sub(r"(?i)^(to )?(the )?(nearest )?(whole (?=\w))?", "", text)
    named = _wordings("round_units").get(text.casefold())
    if "0" in (text, named):
        return 1
    if currency.is_percent:
        message = "Rounding is for money, and these payouts are percents. Give the pool as well."
        raise InputError(message, option="pool")
    return max(to_minor(read_amount(named or re.sub(r"(?<=\d)['’]?s$", "", text)), currency), 1)


def _read_premium(text: str, currency: Currency) -> Premium | None:
    amount = read_amount(re.sub(r"(?i)of (the )?gap$", "", text.replace("+", " ")).rstrip())
    if not amount.value:
        return None
    if amount.unit == "%":
        if amount.value > 100:
            raise InputError("A premium is at most 100% of the gap.", amount.span)
        return Premium(share=float(amount.value) / 100)
    if amount.value < 1 and not amount.currencies:
        message = f"That could be {amount.value:.0%} of the gap or a sum. Add % or a currency sign."
        raise InputError(message, amount.span)
    return Premium(amount=to_minor(amount, currency))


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
