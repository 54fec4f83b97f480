"""Typed text with names and talk in it: what each word costs as a name, and what to pass over.

Nothing is a name merely by being left over. These costs are weighed against all other readings.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Self

from icm_core.names import unaccented
from icm_core.reading import languages
from icm_core.reading.matching import Filling
from icm_core.reading.text.figures import Figures
from icm_core.reading.text.words import Kind, tidy

_LONGEST_NAME = 6  # In tokens.
_LABEL = 9  # A name that costs this much is only a guess.
_MISTYPED = "“{}” may hold a mistyped number."
_LIKE_AN_AMOUNT = re.compile(r"(?i)\d[\d,.]*[^\W\d]{1,3}\d*k?|.*\d\d[km]")
_TITLES = ("title", "day", "month", "numbered")
_NEVER_IDLE = ("rest", "money_back", "going_out", "lost_to", "knocked_out", "chopped", "out")
_IDLE_MARKS = frozenset([*":=-~*_`|\t()[]\"'#@…", "->"])


class Prose(Figures):
    def __init__(
        self, text: str, *fields: str, names: bool = True, players: Collection[str] = ()
    ) -> None:
        """The `players` who are known to be in the game are names, whatever they look like."""
        super().__init__(text, languages.vocabulary("common", *fields), names=names)
        self._passing: dict[object, list[int]] = {}
        self._players: dict[str, list[languages.Wording]] = {}
        for name in map(tidy, players):
            if keys := tuple(Figures(name, self.vocabulary).keys):
                self._players.setdefault(keys[0], []).append(keys)

    def is_a(self, kind: str, at: int) -> bool:
        return bool(self.ends(kind, at))

    def is_unknown(self, at: int) -> bool:
        token = self[at]
        is_known = token.key in self.vocabulary.words and not self.is_a("name", at)
        is_known = is_known or (token.key == "x" and self[at + 1].kind is Kind.NUMBER)
        return token.kind is Kind.WORD and not is_known

    def is_capitalised(self, at: int) -> bool:
        text = self[at].text
        return self[at].kind is Kind.WORD and not text.islower() and not self._is_shouted

    def follows_a_sign(self, at: int) -> bool:
        """In `640 € 2`, the sign is the first number's."""
        return self[at - 1].kind is Kind.SIGN and (
            self.is_glued(at) or self[at - 2].kind is not Kind.NUMBER
        )

    def opens_a_clause(self, at: int) -> bool:
        return self.is_break(at - 1) or self[at - 1].kind is Kind.MARK

    def next_where(self, test: Callable[[Self, int], bool], at: int) -> int:
        """Return the first token from here that passes a test, or the end."""
        if test not in self._passing:
            self._passing[test] = [
                *(each for each in range(len(self)) if test(self, each)),
                len(self),
            ]
        passing = self._passing[test]
        return passing[bisect_left(passing, at)]

    @cached_property
    def is_only_names(self) -> bool:
        """With nothing else between them, spaces part the names."""
        return all(
            self.is_unknown(at) or self[at].kind is Kind.MENTION or self.key(at) in ("@", "me")
            for at in range(len(self))
        )

    @cached_property
    def colours(self) -> Counter[str]:
        return Counter(self.look_up("colours", at)[1] for at in range(len(self)))

    @cached_property
    def numbering(self) -> frozenset[int]:
        """The bare numbers that count 1, 2, 3 down a list, with a row after each."""
        found, wanted, has_row = list[int](), 1, True
        for at, token in enumerate(self.tokens):
            is_bare = token.text.isdecimal() and not self.follows_a_sign(at)
            if is_bare and has_row and token.text == str(wanted) and not self._has_a_suffix(at):
                is_range = self.key(at + 1) == "-" and self[at + 2].text.isdecimal()
                last = int(self[at + 2].text[:9]) if is_range else wanted
                wanted, has_row = (last if wanted < last < 2 * wanted + 9 else wanted) + 1, False
                found.append(at)
            else:
                has_row = has_row or token.kind is not Kind.MARK
        return frozenset(found if len(found) > 1 and has_row else ())

    def _has_a_suffix(self, at: int) -> bool:
        return self.is_glued(at + 1) and (
            self[at + 1].kind is not Kind.MARK or self.key(at + 1) == "%"
        )

    @cached_property
    def _is_shouted(self) -> bool:
        return self.text.isupper()

    @cached_property
    def capitalises_names(self) -> bool:
        strangers = (
            at for at in range(len(self)) if self.is_unknown(at) or self[at].kind is Kind.MENTION
        )
        return sum(self.is_capitalised(at) or self[at].kind is Kind.MENTION for at in strangers) > 1

    def names_at(self, at: int) -> Iterator[Filling]:
        at += self.key(at) == "@" and self.is_glued(at + 1)
        token = self[at]
        if token.kind is Kind.MENTION:
            yield Filling(at + 1, 0, token.text)
        elif token.kind is Kind.QUOTED:
            yield Filling(at + 1, 0, token.text[1:-1].replace('""', '"').replace("<@", "< @"))
        elif ends := [
            at + len(each) for each in self._players.get(token.key, ()) if self.says(at, each)
        ]:
            yield Filling(max(ends), 0, self.typed(at, max(ends)))
        elif ends := self.ends("me", at):
            if max(self.ends("filler", at), default=at) <= ends[0]:  # Not so in `I mean`.
                yield Filling(ends[0], 0, "me")
        elif token.kind is Kind.WORD or re.fullmatch(r"0+[1-9]\d*", token.text):
            yield from self._runs_of_words(at)

    def _runs_of_words(self, start: int) -> Iterator[Filling]:
        end, cost = self._first_word(start)
        doubt = _MISTYPED if _LIKE_AN_AMOUNT.fullmatch(self[start].text) else ""
        while end <= start + _LONGEST_NAME:
            is_marked = self.key(end) in (":", "=") and not self._cuts_digits(end)
            if not self._leads_on(start, end - 1):
                is_no_name = cost >= _LABEL and (end == start + 1 or not self.is_capitalised(start))
                asked = (
                    "“{}” does not look like a player." if is_no_name else doubt * (not is_marked)
                )
                yield Filling(end, cost, self.typed(start, end), asked)
            if not (step := self._next_word(start, end)):
                return
            has_digits = any(map(str.isdigit, self.typed(start, step.end)))
            if has_digits and step.cost:
                doubt = _MISTYPED
            end, cost = step.end, cost + step.cost

    def _cuts_digits(self, at: int) -> bool:
        return self[at - 1].text[-1].isdigit() and self.is_glued(at + 1)

    def _first_word(self, at: int) -> tuple[int, int]:
        if self.key(at) == "player" and (
            self[at + 1].text.isdecimal() or len(self.key(at + 1)) == 1
        ):
            return at + 2, 0
        if self.is_unknown(at) or self.is_a("epithet", at) or self[at].kind is Kind.NUMBER:
            is_odd = (
                self.capitalises_names and not self.is_capitalised(at) and self[at].text.isalpha()
            )
            is_a_word = self.key(at) in self.vocabulary.words and not self.is_capitalised(at)
            end = max(self.ends("name", at), default=at + 1)
            return end, 5 * is_odd + 2 * (is_a_word and not self.is_a("epithet", at))
        if self.key(at) == "x" and self.is_glued(at + 1):
            return at + 1, _LABEL + 3
        if len(self.key(at)) == 1 and self[at].text.isupper():
            return at + 1, 2
        if self.look_up("positions", at)[1]:
            return at + 1, 0 if self[at].text.isupper() else _LABEL
        may_be_a_name = (
            len(self.key(at)) < 5 and self.is_a("filler", at) and not self.is_a("weighty", at)
        )
        if self.is_capitalised(at):
            return at + 1, 3 if may_be_a_name or (
                self.is_unknown(at + 1) and self.is_capitalised(at + 1)
            ) else _LABEL
        return at + 1, 6 if may_be_a_name and not self.capitalises_names else _LABEL + 3

    def _leads_on(self, start: int, at: int) -> bool:
        """`Big` and `van` need another word after them."""
        is_leading = self.is_a("epithet" if at == start else "particle", at)
        return is_leading and not (self.is_capitalised(at) and self.is_a("name", at))

    def _next_word(self, start: int, at: int) -> Filling | None:
        token, was_capital = self[at], self.is_capitalised(at - 1)
        if self.look_up("positions", at - 1)[1] and not self.is_a("name", at - 1):
            return None
        if token.kind is Kind.NUMBER and token.text.isdecimal() and not self._has_a_suffix(at):
            is_sure = (
                self.key(at + 1) in (":", "=")
                and self.figures_at(at + 2)
                and not self.is_glued(at + 2)
            )
            return Filling(at + 1, 0 if is_sure else 4)
        if token.kind is Kind.QUOTED and self.is_unknown(at + 1):
            return Filling(at + 2, 1)
        if token.key == "(" and self.key(at + 2) == ")" and self.is_unknown(at + 1):
            return Filling(at + 3, 0 if self[at + 3].kind is Kind.NUMBER else 6)
        if token.kind is not Kind.WORD or token.key[0] == "'" or self[at - 1].kind is Kind.NUMBER:
            return None
        if self._leads_on(start, at - 1):
            is_alike = self.is_capitalised(at) or not self.capitalises_names
            return Filling(at + 1) if self.is_unknown(at) and is_alike else None
        if self.is_a("particle", at) and was_capital and self.is_capitalised(at + 1):
            return Filling(at + 1)
        if len(token.key) == 1 and token.text[0].isupper() and token.key != "i":
            return Filling(at + 1)  # An initial.
        if self.is_unknown(at):
            is_alike = self.is_capitalised(at) == was_capital
            is_a_word = token.key in self.vocabulary.words and not self.is_capitalised(at)
            return Filling(at + 1, ((2 if was_capital else 1) if is_alike else 5) + 4 * is_a_word)
        is_plain = not (self.is_a("weighty", at) or self.look_up("positions", at)[1])
        return Filling(at + 1, 4) if self.is_capitalised(at) and was_capital and is_plain else None

    def inside_a_shape(self, at: int) -> Iterator[Filling]:
        token = self[at]
        if any(self.is_a(kind, at) for kind in _NEVER_IDLE) and not self.is_a("filler", at):
            return
        if token.kind is Kind.MARK and not self.is_a("weighty", at) and not self.is_minus(at):
            is_emoji = unicodedata.category(token.key[0]) in ("So", "Sk", "Mn", "Cf")
            if token.key in _IDLE_MARKS or (is_emoji and not self.is_break(at)):
                yield Filling(at + 1, 4 * bool(self.look_up("places", at)[1]))
        for end in self.ends("filler", at):
            if end > at + 1 or not self._players.get(token.key):
                yield Filling(end, self._cost_of_filler(at) if end == at + 1 else 0)
        if (
            self.is_unknown(at)
            and not self.is_capitalised(at)
            and token.text.isalpha()
            and not self.is_only_names
        ):
            follows_a_figure = self[at - 1].kind is Kind.NUMBER
            if not (
                follows_a_figure
                or self.is_break(at - 1)
                or self.key(at - 1) in ":.)"
                or at == 0
                or token.key in self._players
            ):
                yield Filling(at + 1, 2 if self.capitalises_names else 3)

    def between_shapes(self, at: int) -> Iterator[Filling]:
        is_a_sum = self.key(at) == "=" or (self.key(at) == "+" and self.is_glued(at + 1))
        yield from (
            each._replace(cost=each.cost + 3 * is_a_sum) for each in self.inside_a_shape(at)
        )
        if self.is_break(at):
            ends = self.ends("and", at) + self.ends("then", at) or [at + 1]
            yield from (Filling(end, 2 * (self.key(at) == "+")) for end in ends)
        for kind in _TITLES:
            is_name = self.is_a("name", at) and self.is_capitalised(at)
            yield from (Filling(end, 4 if is_name else 0) for end in self.ends(kind, at))
        is_heading = at < self.next_where(_is_a_number, 0)
        for end in self.ends("heading", at) * is_heading + self.ends("players", at):
            yield Filling(end, 1 if is_heading else 2)
        is_stranger = self.is_unknown(at) and not self.is_capitalised(at) and self.capitalises_names
        if is_stranger and self.is_break(at - 1) and self[at + 1].kind is Kind.WORD:
            yield Filling(at + 1, 6)

    def _cost_of_filler(self, at: int) -> int:
        """A word of some language may be a name here, all the more if it stands alone in a list."""
        if self.is_a("me", at) or (self.is_a("name", at) and self.is_capitalised(at)):
            return 5
        if self.is_a("name", at) or self.is_a("epithet", at):
            return 2 if self.is_unknown(at + 1) or self.opens_a_clause(at) else 0
        is_alone = self.is_break(at - 1) and self.key(at + 1) in ",\n"
        if is_alone and len(self.key(at)) < 5 and not self.is_a("interjection", at):
            return 5 if self.is_capitalised(at) else 8 * bool(self.key(at + 1))
        follows_a_name = self.is_capitalised(at - 1) and self.is_unknown(at - 1)
        return 6 if self.is_capitalised(at) and follows_a_name and self[at].text.istitle() else 0


def _is_a_number(words: Prose, at: int) -> bool:
    return words[at].kind is Kind.NUMBER


def is_plain_name(name: str) -> bool:
    """Whether a name needs no quotes, in any field."""
    known = languages.vocabulary("common", "stacks", "pool", "payouts", "results").words
    return name.isalpha() and name.istitle() and unaccented(name) not in known
