"""A sum that stands beside the prizes: their pool, or their total."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from icm_core.errors import Choice, DoubtError, InputError
from icm_core.reading.fields.payouts.ladder import Ladder, Rung, written
from icm_core.reading.fields.prose import Prose
from icm_core.reading.fields.takings import Price, Takings
from icm_core.reading.matching import Match
from icm_core.reading.text.figures import Amount

_FAR_ABOVE = 5  # First prize is seldom this many times second.


def with_pool(ladder: Ladder, words: Prose, said: Sequence[Match[str]], facts: Takings) -> Ladder:
    ladder = replace(ladder, takings=facts)
    _ask_if_numbered(ladder)
    sums = [match["AMOUNT"] for match in said if match.meaning in ("of", "pool")]
    for total in (match["AMOUNT"] for match in said if match.meaning == "total"):
        sums += _as_pool(total, ladder, words.text)
    if len({each.value for each in sums}) > 1:
        raise InputError("That gives two different pools.", sums[-1].span)
    if (
        sums
        and len(ladder.rungs) == 1
        and ladder.rungs[0].amount.is_bare
        and ladder.total < 100
        and not facts.pool
    ):
        count, each = ladder.total, sums[0].text
        raise InputError(f"That {count} could be a count or a share.", example=f"{each} x{count}")
    if not sums:
        are_shares = ladder.has_percent_sign or ladder.is_percent
        if are_shares and (pool := facts.pool_amount):
            return replace(ladder, pool=pool)
        return with_lone_sum(ladder, words.text, facts)
    if (
        facts.pool
        and ladder.total == facts.pool.value
        and not ladder.is_percent
        and len(ladder.rungs) > 1
    ):
        _ask_if_first_prize(ladder, facts.pool, words)
    return replace(ladder, pool=sums[0])


def _as_pool(total: Amount, ladder: Ladder, text: str) -> list[Amount]:
    """Take a stated total as the pool, as in `50/30/20 = $1000`, or check it as a sum."""
    if total.unit or (total.is_bare and total.value == ladder.total == 100):
        if ladder.total != total.value:
            raise InputError(f"The percents total {ladder.total:f}, not {total.text}.", total.span)
        return []
    is_far_above = total.value >= _FAR_ABOVE * 50 and "+" not in text
    has_rest = any(rung.amount.value < 0 for rung in ladder.rungs)
    if (
        has_rest
        or ladder.has_percent_sign
        or ladder.total == total.value
        or (ladder.is_percent and is_far_above)
    ):
        return [total]
    message = f"The prizes total {ladder.total:,f}, not {total.text}."
    raise InputError(message, total.span, example=written(ladder.rungs[:9]))


def _ask_if_first_prize(ladder: Ladder, pool: Amount, words: Prose) -> None:
    """Ask whether the 500 in `Prize pool: 500 300 200` is the pool or first prize."""
    first = ladder.rungs[0].amount
    if pool.span and first.span and re.fullmatch("[ /]+", words.text[pool.span[1] : first.span[0]]):
        choices = [
            Choice("First prize", written([Rung(pool), *ladder.rungs])),
            Choice("The whole pool", written(ladder.rungs, pool)),
        ]
        raise DoubtError(f"Is {pool.text} the whole pool, or first prize?", pool.span, choices)


def _ask_if_numbered(ladder: Ladder) -> None:
    """Ask whether `1,640` and `2,410` are thousands, or places with their prizes."""
    rows = [
        re.fullmatch(rf"{place},(\d{{3}})", rung.amount.text)
        for place, rung in enumerate(ladder.rungs, 1)
    ]
    if len(rows) > 1 and all(rows):
        choices = [
            Choice("Places and prizes", "; ".join(row[1] for row in rows if row)),
            Choice("Thousands", "; ".join(rung.amount.written for rung in ladder.rungs)),
        ]
        raise DoubtError("Are those thousands, or places and their prizes?", None, choices)


def with_lone_sum(ladder: Ladder, text: str, facts: Takings) -> Ladder:
    """Percents that total 100 leave nothing for another prize, so a sum beside them is the pool."""
    rungs = ladder.rungs
    for lone, others in ((rungs[0], rungs[1:]), (rungs[-1], rungs[:-1])):
        pool = replace(lone.amount, value=lone.amount.value * lone.count)
        shares = replace(ladder, rungs=tuple(others), pool=pool)
        if (
            lone.place
            or lone.is_ticket
            or pool.unit
            or not (others[1:] or any(rung.amount.unit for rung in others))
        ):
            continue
        is_equation = lone is rungs[0] and text[_end(lone) :].lstrip()[:1] == "="
        if is_equation and shares.total == pool.value:
            return shares
        are_marked = all(rung.amount.unit == "%" for rung in others)
        # A small number is more likely a percent that lost its sign.
        is_a_sum = pool.currencies or pool.value > 100
        if shares.is_percent and shares.total == 100 and is_a_sum:
            if facts.entries and lone.count == 1:
                raise _pool_or_buyin(lone.amount, facts, others)
            if lone.count > 1:  # As in `14 x $25`, which any rebuys then add to.
                facts = facts.with_facts(entries=lone.count, buyin=Price(lone.amount))
                return replace(shares, pool=facts.pool_amount, takings=facts)
            if are_marked or _is_set_apart(lone, shares, ladder, text):
                return shares
    return ladder


def _pool_or_buyin(amount: Amount, facts: Takings, shares: Sequence[Rung]) -> DoubtError:
    bought = replace(facts, buyin=Price(amount))  # Not their total, so that house rules apply.
    choices = [
        Choice("The buy-in", f"{written(shares)}; {bought.written}"),
        Choice("The whole pool", written(shares, amount)),
    ]
    return DoubtError(f"Is {amount.text} the buy-in, or the whole pool?", amount.span, choices)


def _is_set_apart(lone: Rung, shares: Ladder, ladder: Ladder, text: str) -> bool:
    """Whether the layout shows a sum to be the pool, as in `$1000 50/30/20`."""
    if len(shares.rungs) < 2 or any(rung.place for rung in shares.rungs):
        return False
    gaps = [
        text[_end(a) : (b.amount.span or (0, 0))[0]].strip(" ") for a, b in pairwise(ladder.rungs)
    ]
    beside = gaps.pop(0 if lone is ladder.rungs[0] else -1)
    is_apart = len(set(gaps)) == 1 and beside not in gaps
    if is_apart and (gaps[0] in ("/", "-") or beside == ":"):
        return True
    is_far_above = lone.amount.value >= _FAR_ABOVE * max(rung.amount.value for rung in shares.rungs)
    if is_far_above and (is_apart or lone.amount.currencies):
        by_size = sorted(ladder.rungs, key=lambda rung: -rung.amount.value)
        choices = [
            Choice("The whole pool", written(shares.rungs, lone.amount)),
            Choice("First prize", written(by_size)),
        ]
        question = f"Is {lone.amount.text} the whole pool, or first prize?"
        raise DoubtError(question, lone.amount.span, choices)
    return False


def _end(rung: Rung) -> int:
    return (rung.amount.span or (0, 0))[1]
