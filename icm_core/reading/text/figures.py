"""Every way to read an amount that starts at a token: its digits, scale, unit and currency."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from icm_core.errors import Span
from icm_core.reading import languages
from icm_core.reading.languages import Vocabulary
from icm_core.reading.text import currencies, digits
from icm_core.reading.text.scales import likely_scales
from icm_core.reading.text.words import Kind, Words

_UNLIKELY = 3
_MOST_GROUPS = 6


@dataclass(frozen=True, slots=True)
class Amount:
    """A number and what it counts. One that was typed also knows its text and its place in it."""

    value: Decimal
    unit: str = ""  # "%" or "bb"
    currencies: tuple[str, ...] = ()
    text: str = field(default="", compare=False)
    span: Span | None = field(default=None, compare=False)

    @property
    def is_bare(self) -> bool:
        return self.text.isdecimal()

    @property
    def written(self) -> str:
        """Text that has this one reading."""
        return " ".join([digits.plain(self.value) + self.unit, *self.currencies])


class Figure(NamedTuple):
    end: int
    cost: int
    amount: Amount


class Figures(Words):
    """A text's tokens, and the amounts among them."""

    def __init__(
        self, text: str, vocabulary: Vocabulary, *, one_amount: bool = False, names: bool = False
    ) -> None:
        """Where there are `names`, fewer words are taken for currencies."""
        super().__init__(text, vocabulary, one_amount=one_amount)
        self.has_names = names
        self._figures: dict[int, list[Figure]] = {}
        self._settled_scales: dict[str, set[int]] = {}

    def figures_at(self, at: int) -> list[Figure]:
        if at not in self._figures:
            self._figures[at] = list(self._read(at))
        return self._figures[at]

    def is_minus(self, at: int) -> bool:
        follows_a_gap = not self.is_glued(at) or self.key(at - 1) in ",;:(\n\t"
        is_on_a_number = self.is_glued(at + 1) and self[at + 1].kind in (Kind.NUMBER, Kind.SIGN)
        return self.key(at) == "-" and follows_a_gap and is_on_a_number

    def count_at(self, at: int) -> tuple[int, int]:
        """Return the end and the value of a whole number in digits or words. Or `at`, and 0."""
        if self[at].text.isdecimal() and len(self[at].text) < 10:
            return at + 1, int(self[at].text)
        if self[at].kind is Kind.NUMBER and digits.is_grouped(self[at].text, ","):
            return at + 1, int(self[at].text.replace(",", "").partition(".")[0][:12])
        tens, _, ones = self.key(at).partition("-")
        if all(parts := [languages.values("counts").get((word,), "") for word in (tens, ones)]):
            return at + 1, sum(map(int, parts))
        end, count = self.look_up("counts", at)
        return end, int(count or 0)

    def _read(self, at: int) -> Iterator[Figure]:
        start = at + self.is_minus(at)
        first, before = self._currency(start, is_before=True)
        if before and self.key(first) in (".", "-") and self.is_glued(first):
            first += 1
        sign = -1 if "-" in (self.key(at), self.key(first - 1) if first > at else "") else 1
        is_torn_off = before and not self.is_glued(first) and self[at - 1].kind is Kind.NUMBER
        for after_digits, cost, number in self._numbers(first):
            for after_scale, scale in self._scales(after_digits, number):
                for end, unit, after in self._marks(after_scale, scale):
                    marks, span = (*filter(None, [before]), *after), self.span(at, end)
                    for value in self._values(number, scale, unit, marks):
                        amount = Amount(sign * value, unit, marks, self.text[slice(*span)], span)
                        if not self._runs_into_more(end):
                            yield Figure(end, cost + _UNLIKELY * bool(is_torn_off), amount)

    def _runs_into_more(self, end: int) -> bool:
        is_word = self[end].kind is Kind.WORD and self.key(end) != "x" and self.key(end)[0] != "'"
        return self.is_glued(end) and (is_word or self.key(end) in "%°")

    def _numbers(self, at: int) -> Iterator[tuple[int, int, str]]:
        """Yield each way to read a number here. A space may end it, or mark its thousands."""
        if self[at].kind is not Kind.NUMBER:
            yield from self._in_words(at)
            return
        number = self[at].text
        if len(number) > 1 and number[0] == "0" and number[1].isdigit():
            return
        for end in range(at + 1, at + _MOST_GROUPS):
            could_go_on = self._is_spaced(end) and digits.is_grouped(
                longer := f"{number} {self[end].text}", " "
            )
            is_short = len(number) < 3 and (self._groups_by_spaces or self.has_breaks)
            yield end, self._cost_of_spaces(number) + _UNLIKELY * (could_go_on and is_short), number
            if not could_go_on or ("," in self[end].text[-4:-3] and not self.one_amount):
                return
            number = longer

    def _is_spaced(self, at: int) -> bool:
        return self[at].kind is Kind.NUMBER and self[at].span[0] == self[at - 1].span[1] + 1

    def _cost_of_spaces(self, number: str) -> int:
        head, *groups = number.split(" ")
        if not groups or self.one_amount or groups[-1][0] == "0":
            return 0
        if len(groups) > 1 and (len(head) == 3 or groups[-2] == "000"):
            return _UNLIKELY
        if self._groups_by_spaces:
            return 0
        return _UNLIKELY if len(head) == 3 else 1 if len(self) == 2 or self.has_breaks else 2

    @cached_property
    def has_breaks(self) -> bool:
        return not {*",;/\n"}.isdisjoint(self.keys)

    @cached_property
    def _groups_by_spaces(self) -> bool:
        """Whether some number is surely written so: `45 000`, or several such as `12 500`."""
        pairs = [
            (self[at - 1].text, self[at].text)
            for at in range(1, len(self))
            if self._is_spaced(at) and digits.is_grouped(self.typed(at - 1, at + 1), " ")
        ]
        return any(group[0] == "0" for _, group in pairs) or sum(len(h) < 3 for h, _ in pairs) > 1

    def _in_words(self, at: int) -> Iterator[tuple[int, int, str]]:
        """Read `fifty`, `a grand` or `two hundred and fifty`. A small word alone is no amount."""
        if (note := self.look_up("banknotes", at))[1]:
            yield note[0], 0, note[1]
        total = part = 0
        end = at + bool(self.ends("a", at) and self.look_up("scales", at + 1)[1])
        while end < at + 2 * _MOST_GROUPS and self[end].kind is Kind.WORD:
            joined = end + bool((total or part) and self.ends("and", end))
            after, count = self.count_at(joined)
            if count and self[joined].kind is Kind.WORD and part % (10 if count < 10 else 100) == 0:
                part += count
            elif (scale := self._scale(end) and min(self._likely_scales(end))) and (
                end > at or len(self.key(end)) > 2
            ):
                after, part = end + 1, (part or 1) * scale
                total, part = (total + part, 0) if scale > 100 else (total, part)
            else:
                break
            end = after
        if total + part >= 15:
            yield end, 1, str(total + part)

    def _scale(self, at: int) -> int:
        return int(self.look_up("scales", at)[1] or 0)

    def _scales(self, at: int, number: str) -> Iterator[tuple[int, int]]:
        """Yield the scales after a number. In `64000 K Smith`, the K is an initial and not one."""
        is_initial = not self.is_glued(at) and self[at].text in ("K", "M", "K.", "M.")
        if not self._scale(at) or (is_initial and len(number) > 3 and number[-3:].isdigit()):
            yield at, 1
            return
        if is_initial:
            yield at, 1
        yield from ((at + 1, scale) for scale in self._likely_scales(at))

    def _likely_scales(self, at: int) -> set[int]:
        word = self.key(at)
        if word not in self._settled_scales:
            self._settled_scales[word] = likely_scales(self, word, are_stacks=self.has_names)
        return self._settled_scales[word]

    def _marks(self, at: int, scale: int) -> Iterator[tuple[int, str, tuple[str, ...]]]:
        """Yield the unit or currency after a number. One that stands apart may be the next's."""
        if self.key(at) in (".", ",") and self.key(at + 1) == "-" and self.is_glued(at + 1):
            at += 2  # Whole money, as in 320.-
        end, unit = self.look_up("units", at)
        if unit and scale == 1:
            yield end, unit, ()
        if (unit == "%" and scale == 1) or self.key(at) == "%":
            return
        marks: tuple[str, ...] = ()
        while len(marks) < 2 and (found := self._currency(at, is_before=False))[1]:
            if self[at].kind is Kind.SIGN and not self.is_glued(at) and self._leads_a_number(at):
                yield at, "", marks
                if self.is_glued(at + 1):
                    return
            elif self[at].kind is Kind.WORD and self._leads_a_number(at):
                yield at, "", marks
            at, marks = found[0], (*marks, found[1])
        yield at, "", marks

    def _leads_a_number(self, at: int) -> bool:
        return self[at + 1].kind is Kind.NUMBER

    def _currency(self, at: int, *, is_before: bool) -> tuple[int, str]:
        token = self[at]
        if token.kind is Kind.SIGN:
            return at + 1, currencies.meaning(token.text)
        if token.kind is not Kind.WORD:
            return at, ""
        if token.key == "e" and self.is_glued(at) and self.count_at(at - 1)[1] >= 20:
            return at + 1, "€"  # In French, a smaller number with that ending is a place.
        if is_before and self[at + 1].kind is not Kind.NUMBER and self.key(at + 1) != ".":
            return at, ""
        if currencies.is_code(token.text, among_names=self.has_names):
            return at + 1, token.text
        end, code = self.look_up("currencies", at)
        is_abbreviation = len(token.text) < 4 and not self.has_names
        is_name = self.has_names and token.text.istitle() and self.ends("name", at)
        return (end, code) if (is_abbreviation or not is_before) and not is_name else (at, "")

    def _values(self, number: str, scale: int, unit: str, marks: tuple[str, ...]) -> list[Decimal]:
        number, _, exponent = number.lower().partition("e")
        values = digits.values_of(number, scale=scale, fractional=bool(unit or exponent))
        if (
            scale == 1
            and not (unit or exponent)
            and (three := digits.THREE_DECIMALS.fullmatch(number))
        ):
            is_dinars = three[1] == "." and set(marks) & set(currencies.THREE_DECIMALS)
            if is_dinars or three[1] in self._decimal_marks:
                values.append(values[0] / 1000)
        return [value.scaleb(int(exponent or 0)) for value in values]

    @cached_property
    def _decimal_marks(self) -> set[str]:
        return digits.decimal_marks(
            token.text
            for at, token in enumerate(self.tokens)
            if token.kind is Kind.NUMBER
            and not (self._scale(at + 1) or self.look_up("units", at + 1)[1])
            and self.key(at + 1) not in (".", ")")
        )
