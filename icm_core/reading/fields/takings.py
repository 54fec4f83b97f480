"""What went into a prize pool, as it is said: entries, the buy-in, rebuys, add-ons and a fee."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, partial
from typing import Any, NamedTuple, Self

from icm_core.errors import WHOLE_TEXT, InputError
from icm_core.reading import doubts
from icm_core.reading.fields import slots as shared
from icm_core.reading.fields.prose import Prose
from icm_core.reading.matching import Filling, Grammar, Match, covers
from icm_core.reading.text.figures import Amount

_WHO = "COUNT players|entries [players|entries]"
_NAMED_FEES = ("AMOUNT [EACH] fee +1", "fee AMOUNT [EACH] +1")
SHAPES = {
    "entries": [
        f"{_WHO} [GAP] at|each PRICE [each] [buyin]",
        f"{_WHO} [GAP] PRICE each|buyin [each|buyin]",
        f"PRICE each|buyin [GAP] {_WHO}",
        "we_are COUNT [GAP] at PRICE [each]",
        "COUNT x|×|* PRICE buyin|entries",
        "PRICE x|×|* COUNT players|entries",
        f"{_WHO} +2",
        "entries|players : COUNT +1",
    ],
    "buyin": ["buyin PRICE [each] +1", "PRICE buyin [each] +1"],
    "rebuys": ["COUNT rebuys [at] PRICE each", "COUNT rebuys at PRICE", "COUNT rebuys +1"],
    "addons": ["COUNT addons [at] PRICE each", "COUNT addons at PRICE", "COUNT addons +1"],
    "fee": ["less AMOUNT [EACH] [fee]", *_NAMED_FEES, "no fee"],
    "added": ["AMOUNT added"],
    "pool": ["POOL_IS [GAP] AMOUNT", "AMOUNT pool +2"],
    # Each has a count in it, but not one that can be added to the entries.
    "uncounted": [
        "AMOUNT worth_of|no rebuys|addons",
        "including COUNT rebuys|addons|players|entries",
        "COUNT rebuys|addons including",
        "less COUNT players|entries|rebuys|addons",
    ],
}
IDLE = ["no rebuys|addons", "plus +2", "COUNT handed"]
# What each option takes without a word to say what it is.
_BARE = {
    "pool": {
        "pool": ["AMOUNT +2"],
        "entries": ["COUNT x|×|*|@|at PRICE [each]", "SIGNED_PRICE x|×|* COUNT"],
        "rebuys": ["COUNT x|×|*|@ ONE_PRICE rebuys"],
        "addons": ["COUNT x|×|*|@ ONE_PRICE addons"],
        "fee": ["DEDUCTION [EACH] [fee]"],
    },
    "entries": {"entries": ["COUNT +2"]},
    "buyin": {"buyin": ["PRICE [each] +2"]},
    "rebuys": {"rebuys": ["COUNT +2", "COUNT at PRICE [each]"]},
    "addons": {"addons": ["COUNT +2", "COUNT at PRICE [each]"]},
    "fee": {"fee": ["AMOUNT [EACH] +2"]},
}
_ADDING_UP = ("rebuys", "addons", "fee", "added")  # So even an equal repeat is unclear.
_NOUNS = {"buyin": "buy-in", "addons": "add-ons", "added": "added money"}
_PERCENT_ON_TOP = re.compile(r"(?i)(?:\+|\bplus) ?[\d.,]{1,6} ?%")


class Price(NamedTuple):
    amount: Amount  # What goes into the pool.
    on_top: Amount | None = None  # The house's, as in 40+5.

    @property
    def parts(self) -> list[Amount]:
        return [part for part in self if part]

    @property
    def written(self) -> str:
        return "+".join(part.written for part in self.parts)


class Purchase(NamedTuple):
    times: int
    price: Price | None = None


class Fee(NamedTuple):
    amount: Amount
    is_for_each: bool = False


@dataclass(frozen=True)
class Takings:
    pool: Amount | None = None
    entries: int | None = None
    buyin: Price | None = None
    rebuys: Purchase | None = None
    addons: Purchase | None = None
    fee: Fee | None = None
    added: Amount | None = None

    def with_facts(self, **facts: Any) -> Self:
        facts = {name: value for name, value in facts.items() if value is not None}
        for name, value in facts.items():
            if getattr(self, name) not in (None, value):
                raise _given_twice(name)
        return replace(self, **facts)

    @property
    def written(self) -> str:
        """Text that the pool option reads as these facts."""
        price = self.buyin and self.buyin.written
        if self.entries is None:
            bought = [f"buy-in {price}"] if price else []
        else:
            bought = [f"{self.entries} x {price}" if price else f"{self.entries} entries"]
        for noun, each in {"rebuys": self.rebuys, "add-ons": self.addons}.items():
            if each:
                at = f" at {each.price.written}" if each.price else ""
                bought.append(f"{each.times} {noun}{at}")
        parts = [
            *bought,
            self.fee and f"less {self.fee.amount.written}{' each' * self.fee.is_for_each}",
            f"{self.added.written} added" if self.added else "",
            f"pool {self.pool.written}" if self.pool else "",
        ]
        return ", ".join(filter(None, parts))

    @property
    def pool_amount(self) -> Amount | None:
        """The pool that these facts come to by themselves, with no house rule."""
        if self.pool or not (self.entries and self.buyin):
            return self.pool
        bought = (each for each in (Purchase(self.entries), self.rebuys, self.addons) if each)
        total = sum(
            (times * (price or self.buyin).amount.value for times, price in bought), Decimal(0)
        )
        if fee := self.fee:
            share = total / 100 if fee.amount.unit else self.entries if fee.is_for_each else 1
            total -= fee.amount.value * share
        total += self.added.value if self.added else 0
        pool = replace(self.buyin.amount, value=max(total, Decimal(0)))
        return replace(pool, text=pool.written)


def read_takings(text: str, option: str) -> Takings:
    """Read one of the options that make up a pool. Any of them may say the others too.

    >>> read_takings("14 x 40 + 3 rebuys, less 10%", "pool").pool_amount.value
    Decimal('612.0')
    """
    return doubts.answerable(partial(_read, option), text)


def taken(said: Sequence[Match[str]]) -> Takings:
    facts = Takings()
    for match in said:
        if match.meaning in _ADDING_UP and getattr(facts, match.meaning):
            raise _given_twice(match.meaning)
        match match.meaning:
            case "uncounted":
                message = "Count the entries, the rebuys and the add-ons apart, each in full."
                raise InputError(message, WHOLE_TEXT, example="14 x 40 + 3 rebuys")
            case "entries" | "buyin":
                price = match["PRICE"] or match["SIGNED_PRICE"]
                if match["COUNT"] and price and facts.entries and facts.buyin:
                    raise _given_twice("entries")
                facts = facts.with_facts(entries=match["COUNT"], buyin=price)
            case "rebuys" | "addons":
                bought = Purchase(match["COUNT"], match["PRICE"] or match["ONE_PRICE"])
                facts = facts.with_facts(**{match.meaning: bought})
            case "fee":
                amount = match["AMOUNT"] or match["DEDUCTION"] or Amount(Decimal(0))
                facts = facts.with_facts(fee=Fee(amount, bool(match["EACH"])))
            case "pool" | "added":
                facts = facts.with_facts(**{match.meaning: match["AMOUNT"]})
    return facts


def check_fee(said: Sequence[Match[str]], facts: Takings) -> None:
    """In `14 x 40 (5 rake)`, a fee that is small beside the buy-in may be each entry's."""
    fee, is_named = facts.fee, any(each.shape in _NAMED_FEES for each in said)
    if not (is_named and fee and facts.entries and facts.buyin):
        return
    if not (fee.is_for_each or fee.amount.unit) and 0 < fee.amount.value < facts.buyin.amount.value:
        text = fee.amount.text
        message = f"Is the {text} for each entry? Write “less {text} each”, or else “less {text}”."
        raise InputError(message, fee.amount.span)


def _given_twice(name: str) -> InputError:
    message = f"That gives the {_NOUNS.get(name, name)} twice. Say what each number is."
    return InputError(message, WHOLE_TEXT)


def _read(option: str, text: str) -> Takings:
    if on_top := _PERCENT_ON_TOP.search(text):
        message = "Write a fee on top as a sum, as in 40+4. One out of the pool starts with less."
        raise InputError(message, on_top.span())
    words = Prose(text, "pool", one_amount=True)
    facts = doubts.settled(
        words, covers(words, _grammar(option)), partial(_written, words), _checked
    )
    sums = (facts.pool, facts.added, facts.fee and facts.fee.amount)
    if facts == Takings() or any(each and each.value < 0 for each in sums):
        raise InputError("A number, of zero or more, is needed here.", WHOLE_TEXT)
    return facts


def _checked(said: Sequence[Match[str]]) -> Takings:
    check_fee(said, facts := taken(said))
    return facts


def _written(words: Prose, match: Match[str]) -> str:
    amount: Amount | None = match["AMOUNT"] or (match["PRICE"] and match["PRICE"].amount)
    typed = words.typed(match.start, match.end)
    return typed.replace(amount.text, amount.written) if amount else typed


@cache
def _grammar(option: str) -> Grammar[Prose, str]:
    shapes = {meaning: [*each, *_BARE[option].get(meaning, ())] for meaning, each in SHAPES.items()}
    return Grammar(
        shapes | {"": IDLE}, shared.SLOTS | SLOTS, Prose.inside_a_shape, Prose.between_shapes
    )


def _price(words: Prose, at: int) -> Iterator[Filling]:
    for end, cost, amount in words.figures_at(at):
        if amount.unit or amount.value < 0:
            continue
        yield Filling(end, cost, Price(amount))
        for after, _, fee in words.figures_at(end + 1) if words.key(end) == "+" else ():
            if 0 <= fee.value <= amount.value and not fee.unit and _is_on_top(words, end, after):
                for last in (after, *words.ends("fee", after)):
                    yield Filling(last, cost, Price(amount, fee))


def _is_on_top(words: Prose, plus: int, end: int) -> bool:
    """In `40 + 2 late entries` and `40 + 30 from last week`, the words claim the second number."""
    if (words.is_glued(plus) and words.is_glued(plus + 1)) or words.is_a("buyin", end):
        return True
    noun = end + words.is_a("filler", end)
    counts = any(words.is_a(kind, at) for kind in ("players", "entries") for at in (end, noun))
    return not (counts or words.is_a("worth_of", end))


def _one_price(words: Prose, at: int) -> Iterator[Filling]:
    """In `14 x 40 + 3 rebuys`, the 3 is no fee on top of a rebuy."""
    return (price for price in _price(words, at) if not price.value.on_top)


def _signed_price(words: Prose, at: int) -> Iterator[Filling]:
    """Only its currency sign shows that the first number in `$40 x 14` is no count."""
    return (price for price in _price(words, at) if price.value.amount.currencies)


def _deduction(words: Prose, at: int) -> Iterator[Filling]:
    """Read `- 10%`, or `-10%`. In `14 x (40 - 5)`, the 5 does not come off the whole."""
    opened = (n for n in range(max(at - 4, 0), at) if words.key(n) == "(")
    if words.key(at - 1) != ")" and any(words.is_a("at", n - 1) for n in opened):
        return
    if words.key(at) == "-":
        yield from (Filling(*figure) for figure in words.figures_at(at + 1))
    for end, cost, amount in words.figures_at(at):
        if amount.value < 0 < at:
            yield Filling(end, cost, replace(amount, value=-amount.value))


def _each(words: Prose, at: int) -> Iterator[Filling]:
    return (Filling(end, 0, True) for end in words.ends("each", at))


def _pool_is(words: Prose, at: int) -> Iterator[Filling]:
    """In `2000 pot 60/40`, the pool is the number that opens the text."""
    is_after_it = any(
        at - 3 < figure.end <= at and not words.is_break(figure.end)
        for figure in words.figures_at(0)
    )
    return (Filling(end, 4 * is_after_it) for end in words.ends("pool", at))


SLOTS: dict[str, shared.Slot] = {
    "POOL_IS": _pool_is,
    "PRICE": _price,
    "ONE_PRICE": _one_price,
    "SIGNED_PRICE": _signed_price,
    "DEDUCTION": _deduction,
    "EACH": _each,
}
