"""Read typed or pasted payouts into a ladder."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import partial

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError
from icm_core.reading import doubts
from icm_core.reading.fields import takings
from icm_core.reading.fields.payouts import sums
from icm_core.reading.fields.payouts.ladder import Ladder, Rung, ladder_of, written
from icm_core.reading.fields.payouts.shapes import GRAMMAR, places
from icm_core.reading.fields.prose import Prose
from icm_core.reading.matching import Match, covers
from icm_core.reading.text.budget import spend
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_PLAYERS

_PRIZES = ("prize", "alike", "shared", "seats", "rest", "money back")
_PLAIN_PRIZE = re.compile(
    r"(?P<sign>[$€£]?)(?P<digits>[1-9]\d{1,11})(?P<unit>%?)(?: ?/ ?|[,;]? |$)"
)
_REST = Amount(Decimal(-1))  # Until the pool is known.


def read_ladder(text: str, buyin: str = "") -> Ladder:
    """Read the payouts. The `buyin` is for a place that gets its money back.

    >>> [(int(rung.amount.value), rung.count) for rung in read_ladder("1st 500, 2nd-3rd 250").rungs]
    [(500, 1), (250, 2)]
    """
    return doubts.answerable(partial(_read, buyin), text)


def rung_at(place: str, prize: Amount) -> Rung:
    """Read the place of a prize that stands apart from it, as in `2nd-3rd` or `4`."""
    words = Prose(f"{place}:" if place.isdecimal() else place, "payouts")
    for end, _, (first, last), _ in places(words, 0):
        if all(words.key(at) == ":" or words.is_a("filler", at) for at in range(end, len(words))):
            return Rung(prize, last - first + 1, first)
    if found := re.fullmatch(r"(\d{1,6})(?: ?- ?(\d{1,6}))?", place):
        return Rung(prize, max(int(found[2] or found[1]) - int(found[1]) + 1, 1), int(found[1]))
    raise InputError(f"“{place[:30]}” is not a place that I can read.")


def _read(buyin: str, text: str) -> Ladder:
    if rungs := _plain(text):
        return sums.with_lone_sum(ladder_of(rungs), text, takings.Takings())
    words = Prose(text, "pool", "payouts")
    found = covers(words, GRAMMAR)
    return doubts.settled(words, found, partial(_written, words), partial(_ladder, words, buyin))


def _with_shared_price(facts: takings.Takings, buyin: str) -> takings.Takings:
    """In `8 entries and 4 rebuys at 10`, both cost 10, unless another buy-in is known."""
    if facts.buyin or not (facts.entries and facts.rebuys and (price := facts.rebuys.price)):
        return facts
    known = takings.read_takings(buyin, "buyin").buyin if buyin else None
    if known and known.amount.value != price.amount.value:
        message = f"Is {price.written} the buy-in too? Give the entries their own price."
        example = "8 entries at 40, 4 rebuys at 10 each, 60% 40%"
        raise InputError(message, WHOLE_TEXT, example=example)
    return replace(facts, buyin=price)


def _ladder(words: Prose, buyin: str, said: list[Match[str]]) -> Ladder:
    facts = _with_shared_price(takings.taken(said), buyin)
    if buyin and not facts.buyin and any(match.meaning == "money back" for match in said):
        facts = replace(facts, buyin=takings.read_takings(buyin, "buyin").buyin)
    paid = next((match for match in said if match.meaning == "places paid"), None)
    rungs = [_rung(words, match, facts, paid) for match in said if match.meaning in _PRIZES]
    pays_one = any(words.is_a("all_to_one", at) for at in range(len(words)))
    if pays_one and all(rung.count > 1 for rung in rungs):  # `14 x 40` is then the entries.
        rungs.append(Rung(Amount(Decimal(100), "%", text="100%")))
    if not rungs:
        raise InputError("There are no prizes here.", WHOLE_TEXT, example="500 / 300 / 200")
    ladder = sums.with_pool(ladder_of(rungs), words, said, facts)
    if pays_one and sum(rung.count for rung in ladder.rungs if not rung.place) > 1:
        message = "The winner takes all, so give just the pool."
        raise InputError(message, WHOLE_TEXT, example="winner takes all, pot 80")
    if paid:
        _check_places_paid(words, ladder, paid)
    elif alike := next((match for match in said if match.meaning == "alike"), None):
        if len(rungs) > 1:
            raise InputError("How many places get that?", words.span(alike.start, alike.end))
        return replace(ladder, is_for_each=True)
    ladder = _with_the_rest(ladder, facts)
    takings.check_fee(said, ladder.takings)
    if facts.fee and facts.fee.amount.value and not ladder.takings.entries:
        raise _fee_doubt(ladder, facts.fee)
    return ladder


def _fee_doubt(ladder: Ladder, fee: takings.Fee) -> DoubtError:
    """Ask whether a fee has already been taken off the prizes."""
    choices = [Choice("It is already off", written(ladder.rungs, ladder.pool))]
    if (pool := ladder.pool) and not fee.is_for_each:
        left = pool.value - fee.amount.value * (pool.value / 100 if fee.amount.unit else 1)
        net = replace(pool, value=left)
        choices.append(Choice("Take it off", written(ladder.rungs, replace(net, text=net.written))))
    return DoubtError(f"Is the {fee.amount.text} already off the prizes?", fee.amount.span, choices)


def _plain(text: str) -> list[Rung]:
    """The usual payouts need no search: falling numbers, written alike."""
    spend(len(text))
    rungs, at = list[Rung](), 0
    while at < len(text):
        if not (row := _PLAIN_PRIZE.match(text, at)):
            return []
        at, span = row.end(), (row.start(), row.end("unit"))
        marks = (row["sign"],) if row["sign"] else ()
        rungs.append(
            Rung(Amount(Decimal(row["digits"]), row["unit"], marks, text[slice(*span)], span))
        )
    values = [rung.amount.value for rung in rungs]
    return rungs if values == sorted(values, reverse=True) else []


def _written(words: Prose, match: Match[str]) -> str:
    if match.meaning == "no prize":
        return ""
    if match.meaning != "prize":
        return words.typed(match.start, match.end)
    rung = _rung(words, match, takings.Takings(), None)
    amount = replace(rung.amount, text=rung.amount.written)
    if rung.place:
        return written([replace(rung, amount=amount)])
    return amount.text + (f" x{rung.count}" if rung.count > 1 else "")


def _rung(words: Prose, match: Match[str], facts: takings.Takings, paid: Match[str] | None) -> Rung:
    amount, span = match["AMOUNT"] or match["LONE"], words.span(match.start, match.end)
    first, last = match["PLACES"] or match["PLACES_AFTER"] or (None, None)
    count = (
        last - first + 1
        if first
        else next((match[s] for s in ("REPEAT", "SO_MANY", "COUNT") if s in match.slots), 1)
    )
    if not 1 <= count <= MAX_PLAYERS:
        raise InputError(f"A run of prizes is from 1 to the limit of {MAX_PLAYERS:,} places.", span)
    match match.meaning:
        case "rest":
            return Rung(replace(_REST, span=span), count, first)
        case "money back":
            if not facts.buyin:
                raise InputError("I do not know the buy-in, so give the sum.", span)
            amount = facts.buyin.amount
        case "shared":
            amount = replace(amount, value=amount.value / count)
        case "alike":
            count = (paid["COUNT"] or paid["FEW"]) if paid else 1
    if amount.value < 0:
        raise InputError("An amount cannot be negative.", amount.span)
    return Rung(amount, count, first, is_ticket=match.meaning == "seats")


def _check_places_paid(words: Prose, ladder: Ladder, paid: Match[str]) -> None:
    span, listed = words.span(paid.start, paid.end), sum(rung.count for rung in ladder.rungs)
    if listed != (count := paid["COUNT"] or paid["FEW"] or 0):
        choices = [doubts.rewriting(words.text, span, f"{listed:,} paid", "")]
        if listed == 1:
            each = written([replace(ladder.rungs[0], count=count)], ladder.pool)
            choices.insert(0, Choice(f"{ladder.rungs[0].amount.text} each", each))
        message = f"That says {count:,} are paid, but the prizes number {listed:,}."
        raise DoubtError(message, span, choices)


def _with_the_rest(ladder: Ladder, facts: takings.Takings) -> Ladder:
    if not (rest := [rung for rung in ladder.rungs if rung.amount == _REST]):
        return ladder
    others = [rung for rung in ladder.rungs if rung.amount != _REST]
    pool, span = ladder.pool or facts.pool_amount, rest[0].amount.span
    if not pool and all(rung.amount.unit == "%" for rung in others):
        pool = Amount(Decimal(100), "%")
    if not pool or len(rest) > 1:
        raise InputError(
            "For one place to get the rest, I need the pool.",
            span,
            example="pool 500, 2nd 150, 1st the rest",
        )
    paid = sum(
        rung.count * rung.amount.value * (pool.value / 100 if rung.amount.unit else 1)
        for rung in others
    )
    if paid >= pool.value:
        raise InputError("The other prizes leave nothing of the pool.", span)
    left = replace(pool, value=(pool.value - paid) / rest[0].count, text="", span=span)
    rungs = [replace(rung, amount=left) if rung in rest else rung for rung in ladder.rungs]
    return replace(ladder, rungs=tuple(rungs), pool=None if pool.unit else pool)
