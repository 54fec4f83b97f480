"""Typed text that mixes names and small talk, and the cost of skipping each of its words."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import Self

from icm_core.reading import languages
from icm_core.reading.matching import Filling
from icm_core.reading.text.figures import Figures
from icm_core.reading.text.words import Kind, Words

TITLES = ("title", "day", "month", "numbered")

_NEVER_IDLE = ("rest", "money_back", "going_out", "lost_to", "knocked_out", "chopped", "out", "won")
_IDLE_MARKS = frozenset([*":=-~*_`|\t()[]\"'#@…", "->"])
_SHORT = 4  # A word of so few letters may well be a name too.


class Prose(Figures):
    def __init__(
        self, text: str, *fields: str, players: Collection[str] = (), **options: bool
    ) -> None:
        """The `players` who are known to be in the game are names, whatever they look like."""
        super().__init__(text, languages.vocabulary("common", *fields), **options)
        self._passing: dict[object, list[int]] = {}
        self.names_at: dict[int, tuple[Filling, ...]] = {}
        self.players: dict[str, list[languages.Wording]] = {}
        for name in players:
            if keys := tuple(Words(name, self.vocabulary).keys):
                self.players.setdefault(keys[0], []).append(keys)

    def is_a(self, kind: str, at: int) -> bool:
        return bool(self.ends(kind, at))

    def is_also_a_name(self, at: int) -> bool:
        return self.is_a("name", at) or self.key(at) in self._foreign_filler

    def is_unknown(self, at: int) -> bool:
        """Whether a word has no meaning of its own, or is a name as well."""
        is_known = self.key(at) in self.vocabulary.words and not self.is_also_a_name(at)
        is_times = self.key(at) == "x" and self[at + 1].kind is Kind.NUMBER
        return self[at].kind is Kind.WORD and not (is_known or is_times)

    def is_capitalised(self, at: int) -> bool:
        return self[at].kind is Kind.WORD and not (self[at].text.islower() or self._is_shouted)

    def follows_a_sign(self, at: int) -> bool:
        """Whether the sign before this number is its own. In `640 € 2`, it is the 640's."""
        is_free = self.is_glued(at) or self[at - 2].kind is not Kind.NUMBER
        return self[at - 1].kind is Kind.SIGN and is_free

    def has_a_suffix(self, at: int) -> bool:
        is_plain_mark = self[at + 1].kind is Kind.MARK and self.key(at + 1) != "%"
        return self.is_glued(at + 1) and not is_plain_mark

    def opens_a_line(self, at: int) -> bool:
        return self.key(at - 1) in ("", "\n")

    def opens_a_clause(self, at: int) -> bool:
        return self.is_break(at - 1) or self[at - 1].kind is Kind.MARK

    def next_where(self, test: Callable[[Self, int], bool], at: int) -> int:
        """Return the first token from here that passes a test, or the end."""
        if test not in self._passing:
            self._passing[test] = [each for each in range(len(self)) if test(self, each)]
            self._passing[test].append(len(self))
        return self._passing[test][bisect_left(self._passing[test], at)]

    @cached_property
    def first_number(self) -> int:
        return next((at for at, t in enumerate(self.tokens) if t.kind is Kind.NUMBER), len(self))

    @cached_property
    def _foreign_filler(self) -> frozenset[str]:
        """Filler words of a language that the text is not in, such as `uma`. They may be names."""
        said = set(self.keys) - languages.words_of("en")
        by_language = [said & languages.words_of(each) for each in languages.names()]
        in_company = {word for words in by_language if len(words) > 1 for word in words}
        filler = self.vocabulary.kinds["filler"].keys()
        return frozenset(word for word in said & filler - in_company if 2 < len(word) <= _SHORT)

    @cached_property
    def _is_shouted(self) -> bool:
        return self.text.isupper()

    @cached_property
    def _likely_names(self) -> list[int]:
        everywhere = range(len(self))
        return [at for at in everywhere if self.is_unknown(at) or self[at].kind is Kind.MENTION]

    @cached_property
    def capitalises_names(self) -> bool:
        return sum(not self[at].text.islower() for at in self._likely_names) > 1 > self._is_shouted

    @cached_property
    def is_only_names(self) -> bool:
        """With nothing else between them, spaces part the names."""
        return len(self._likely_names) + self.keys.count("@") + self.keys.count("me") == len(self)

    def colour_at(self, at: int) -> str:
        """Return a chip colour, if it is repeated or one of several. Else it is a Mr Green."""
        colour = self.look_up("colours", at)[1]
        return colour if colour and (self._colours[colour] > 1 or len(self._colours) > 3) else ""

    @cached_property
    def _colours(self) -> Counter[str]:
        return Counter(self.look_up("colours", at)[1] for at in range(len(self)))

    @cached_property
    def numbering(self) -> frozenset[int]:
        """The bare numbers that count 1, 2, 3 down a list, with a row after each."""
        found, wanted, has_row = list[int](), 1, True
        for at, token in enumerate(self.tokens):
            is_next = has_row and token.text == str(wanted)
            if is_next and not (self.follows_a_sign(at) or self.has_a_suffix(at)):
                is_range = self.key(at + 1) == "-" and self[at + 2].text.isdecimal()
                last = int(self[at + 2].text[:9]) if is_range else wanted
                wanted, has_row = (last if wanted < last < 2 * wanted + 9 else wanted) + 1, False
                found.append(at)
            else:
                has_row = has_row or token.kind is not Kind.MARK
        return frozenset(found if len(found) > 1 and has_row else ())

    def inside_a_shape(self, at: int) -> Iterator[Filling]:
        token = self[at]
        if token.kind is Kind.MARK and not self.is_a("weighty", at) and not self.is_minus(at):
            is_emoji = unicodedata.category(token.key[0]) in ("So", "Sk", "Mn", "Cf")
            if token.key in _IDLE_MARKS or (is_emoji and not self.is_break(at)):
                yield Filling(at + 1, 4 * bool(self.look_up("places", at)[1]))
        for end in self.ends("filler", at):
            if end > at + 1 or token.key not in self.players:
                yield Filling(end, self._cost_of_filler(at) if end == at + 1 else 0)
        # A word in mid-clause may be a verb that I lack. After a number, it may be a scale.
        is_mid_clause = not (self.is_break(at - 1) or self.key(at - 1) in ":)")
        if is_mid_clause and self[at - 1].kind is not Kind.NUMBER and self._may_be_talk(at):
            yield Filling(at + 1, 2 if self.capitalises_names else 3)

    def between_shapes(self, at: int) -> Iterator[Filling]:
        for end, cost, *_ in self.inside_a_shape(at):
            yield Filling(end, cost + 3 * (self.key(at) == "="))
        if self.is_break(at):
            ends = self.ends("and", at) + self.ends("then", at) or [at + 1]
            is_initial = len(self.key(at)) == 1 and self.is_capitalised(at)
            yield from (Filling(end, 2 * (self.key(at) == "+") + 6 * is_initial) for end in ends)
        is_name = self.is_a("name", at) and self.is_capitalised(at)
        yield from (Filling(end, 4 * is_name) for kind in TITLES for end in self.ends(kind, at))
        is_heading = at < self.first_number
        for end in self.ends("heading", at) * is_heading + self.ends("players", at):
            yield Filling(end, 1 if is_heading else 2)
        opens_a_remark = self.capitalises_names and self[at + 1].kind is Kind.WORD
        if (opens_a_remark or (is_heading and not self.has_names)) and self._may_be_talk(at):
            yield Filling(at + 1, 6)

    def _may_be_talk(self, at: int) -> bool:
        is_plain = self[at].text.isalpha() and self.is_unknown(at) and not self.is_capitalised(at)
        if not is_plain or self.key(at) in self.players or self.is_only_names:
            return False
        return not any(self.is_a(kind, at) for kind in _NEVER_IDLE)

    def _cost_of_filler(self, at: int) -> int:
        """Return the cost of skipping a filler word, which is higher where it may be a name."""
        is_name, is_capitalised = self.is_also_a_name(at), self.is_capitalised(at)
        if self.is_a("me", at) or (is_name and is_capitalised):
            return 5
        is_alone = self.is_break(at - 1) and self.key(at + 1) in ",\n"
        if (
            is_alone
            and (is_name or len(self.key(at)) <= _SHORT)
            and not self.is_a("interjection", at)
        ):
            return (
                5
                if is_capitalised and self.key(at)[1:]
                else 8 * (is_name or bool(self.key(at + 1)))
            )
        if is_name or self.is_a("epithet", at):
            return 2 if self.is_unknown(at + 1) or self.opens_a_clause(at) else 0
        follows_a_name = self.is_capitalised(at - 1) and self.is_unknown(at - 1)
        return 6 if follows_a_name and self[at].text.istitle() else 0
