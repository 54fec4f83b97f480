"""Write what was read back out, for a person to edit in a form."""

import re
from collections.abc import Iterable
from dataclasses import astuple, replace
from decimal import Decimal
from itertools import chain, groupby
from math import inf

from icm_core.errors import InputError
from icm_core.game.state import Payouts
from icm_core.reading.fields.naming import as_typed
from icm_core.reading.fields.payouts import Ladder, Rung
from icm_core.reading.fields.pool import takings_of
from icm_core.reading.fields.roster import ME
from icm_core.reading.fields.stacks import listing, read_stacks
from icm_core.reading.options import Options, PoolOptions, Value
from icm_core.reading.request import Request
from icm_core.reading.sheet import Sheet
from icm_core.reading.text.digits import plain
from icm_core.reading.text.figures import Amount
from icm_core.table import Blinds, Table

_ME = re.compile(rf"(?i)(?<![^\s,;/|&])(?:{'|'.join(ME)})(?![^\s,;:=+-])")


def sheet_text(sheet: Sheet, longest: float = inf) -> dict[str, str]:
    """Return the text of each option that the sheet fills in. A list stops once past `longest`."""
    texts = {
        "stacks": _joined("\n", listing(sheet.stacks), longest),
        "bounties": _joined("\n", listing(sheet.bounties), longest),
        "payouts": _ladder(sheet.payouts, longest) if sheet.payouts else "",
        "blind": _blinds(sheet.blind) if sheet.blind else "",
    }
    return {option: text for option, text in texts.items() if text}


def request_text(request: Request, longest: float) -> dict[str, str]:
    """Return each option's text. The pool, stacks and bounties say their details themselves."""
    options = request.options
    typed = {name: option_text(value) for name, value in options.given().items()}
    texts = sheet_text(request.sheet, longest) | typed | {"pool": _pool(options)}
    if options.chips and "stacks" in texts:
        texts["stacks"] += f"\n{options.chips} in play"
    if options.bounty_rule:
        texts["bounties"] = f"{texts.get('bounties', '')}, {options.bounty_rule}".lstrip(", ")
    return texts


def _pool(options: Options) -> str:
    typed = {name: text for name in PoolOptions.model_fields if (text := getattr(options, name))}
    if typed.keys() <= {"pool"}:
        return options.pool
    try:
        return takings_of(options).written
    except InputError:  # It was refused, and is shown so that it can be put right.
        return ", ".join(f"{text} {name}" for name, text in typed.items())


def ladder_for(payouts: Payouts) -> Ladder:
    """Turn payouts into a ladder. Money gets a pool, so a total of 100 is not read as percents."""
    currency, prizes, tickets = payouts.currency, payouts.prizes, payouts.tickets

    def amount(minor: int) -> Amount:
        if currency.is_percent:
            return Amount(currency.decimal(minor), "%")
        return Amount(currency.decimal(minor), currencies=(currency.code,) if currency.code else ())

    seats = [Rung(amount(prizes[0]), tickets, is_ticket=True)] if tickets else []
    rungs = [Rung(amount(prize), len(list(run))) for prize, run in groupby(prizes[tickets:])]
    return Ladder([*seats, *rungs], None if currency.is_percent else amount(sum(prizes)))


def payouts_text(payouts: Payouts, longest: float = inf) -> str:
    return _ladder(ladder_for(payouts), longest)


def names_to_fill_in(table: Table) -> str:
    return "\n".join(f"{as_typed(p.name)}: " for p in table.players if p.name and p.chips)


def with_asker_named(request: Request) -> Request:
    """Write each `me` as the player that it stands for, so that others can edit the request."""
    options, name = request.options, f"<@{request.asker}>"
    try:
        spans = [e.name_span for e in read_stacks(options.stacks) if e.name.casefold() in ME]
    except InputError:
        spans = []
    stacks = options.stacks
    for start, end in sorted(filter(None, spans), reverse=True):
        stacks = stacks[:start] + name + stacks[end:]
    if name not in stacks:
        name = request.names.get(request.asker or 0, name)
    texts = {
        option: _ME.sub(lambda _: name, text)
        for option in ("caller", "shover", "player", "button", "against", "edge", "bounties")
        if isinstance(text := getattr(options, option), str)
    }
    if options.offer and options.player == "" and request.speaker is None:
        request = replace(request, speaker=request.asker)
    return request.changed(stacks=stacks, **texts)


def option_text(value: Value) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"#{value + 1}"
    return str(value or "")


def _blinds(blinds: Blinds) -> str:
    small, big, ante, big_blind_ante = (plain(Decimal(str(size))) for size in astuple(blinds))
    if blinds.big_blind_ante:
        return f"{small}/{big} bb ante {big_blind_ante}"
    if blinds.ante:
        return f"{small}/{big} ante {ante}"
    return big if blinds.small * 2 == blinds.big else f"{small}/{big}"


def _ladder(ladder: Ladder, longest: float = inf) -> str:
    pool = [f"pool {ladder.pool.written}"] if ladder.pool else []
    return _joined("; ", chain(map(_rung, ladder.rungs), pool), longest)


def _joined(mark: str, parts: Iterable[str], longest: float) -> str:
    kept, length = [], -len(mark)
    for part in parts:
        kept.append(part)
        if (length := length + len(mark) + len(part)) > longest:
            break
    return mark.join(kept)


def _rung(rung: Rung) -> str:
    if rung.is_ticket:
        return f"{rung.count} seats of {rung.amount.written}"
    return f"{rung.amount.written} x{rung.count}" if rung.count > 1 else rung.amount.written
