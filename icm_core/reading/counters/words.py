"""Cut a counter into words, and find the players and amounts among them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from icm_core.errors import InputError, Span, pointing_at
from icm_core.names import in_quotes, unaccented
from icm_core.reading.counters import vocabulary
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.fields.players import pick
from icm_core.reading.fields.roster import ME
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.effort import spend
from icm_core.reading.text.figures import Amount
from icm_core.reading.text.words import tidy
from icm_core.table import Table

MAX_WORDS = 400
_LONGEST_AMOUNT = 6  # In words: `R $ 1 234 567,50`.
_WORD = re.compile(
    r"""
      <@!?\d+>                              # A mention
    | " (?: [^"\n] | "" ){1,130} "          # A quoted name
    | (?: [#@] | (?<![\w.]) \. (?=\d) )? \w+
      (?: (?<=\d) [.,'] \d\w* | ' (?! ll\b | d\b ) \w+ )*   # 1,000.50 and don't are one word each
    | ' \w+ | \S | \n
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    key: str  # As phrases spell it.
    span: Span


def cut(text: str) -> list[Word]:
    words = []
    for match in _WORD.finditer(text):
        key, (start, end) = match[0].casefold(), match.span()
        is_minus = not text[start - 1 : start].strip(" \n,;:") and text[end : end + 1].strip()
        if key == "=" or (key == "-" and not is_minus):
            key = ":"
        elif key in vocabulary.SPEAKER:
            key = "i"
        words.append(Word(key, match.span()))
    return words


class Words:
    """A counter's words. Each `…_at` method yields where such a thing, begun there, would end."""

    def __init__(self, text: str, table: Table, known: frozenset[str]) -> None:
        spend(len(text))
        self.text, self.table, self.known = tidy(text), table, known
        self.words = cut(self.text)
        if len(self.words) > MAX_WORDS:
            raise InputError(f"A counter can be up to {MAX_WORDS} words long.")
        self.keys = [word.key for word in self.words]
        names = [tidy(table.name(seat)) for seat in range(len(table))]
        # Without its accents a name may be a word of the grammar, as `Mé` would be.
        names += [bare for name in names if (bare := unaccented(name)) not in known]
        self._names = {tuple(word.key for word in cut(name)) for name in names}
        self._amounts: dict[int, list[tuple[int, Amount]]] = {}
        self._players: dict[int, list[int]] = {}

    def __len__(self) -> int:
        return len(self.words)

    def key(self, at: int) -> str:
        return self.keys[at] if 0 <= at < len(self) else ""

    def span(self, start: int, end: int) -> Span:
        return self.words[start].span[0], self.words[end - 1].span[1]

    def typed(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]

    def says(self, at: int, wording: tuple[str, ...]) -> bool:
        return tuple(self.keys[at : at + len(wording)]) == wording

    def is_name(self, at: int) -> bool:
        return any(self.says(at, name) for name in self._names)

    def is_filler(self, at: int) -> bool:
        key = self.keys[at]
        is_emoji = unicodedata.category(key[0]) in ("So", "Sk", "Mn", "Cf")
        is_idle = is_emoji or key in vocabulary.FILLER or key in vocabulary.SOFT
        return is_idle and key not in vocabulary.NEGATIONS and not self.is_name(at)

    def is_strange(self, at: int) -> bool:
        """Whether a word is of no use to any phrase, unless it is the start of a name."""
        key = self.key(at).removeprefix("@")
        is_word = key[:1].isalpha() and not re.fullmatch(r"x\d+", key)  # `x3` is a repeat.
        return is_word and key not in self.known and not self.is_name(at)

    def player_at(self, at: int) -> Iterator[int]:
        if at not in self._players:
            self._players[at] = sorted(self._player_ends(at), reverse=True)
        return iter(self._players[at])

    def _player_ends(self, at: int) -> set[int]:
        key, following = self.key(at), self.key(at + 1)
        roles = (tuple(role.split()) for role in (*vocabulary.LEADER, *vocabulary.SHORTEST))
        ends = {at + len(name) for name in (*self._names, *roles) if self.says(at, name)}
        is_seat_number = (
            key.isdecimal()
            and len(key) < 3
            and (following in ("gets", "wants", "pays", "gives") or self.key(at - 1) == "from")
        )
        is_marked = len(key) > 1 and key[0] in '<#@"'
        if key in ME or is_marked or is_seat_number or self.is_strange(at):
            ends.add(at + 1)
        if key in ("seat", "player") and following.isdecimal():
            ends.add(at + 2)
        return ends

    def seat(self, start: int, end: int, speaker: int | None) -> int:
        name, table = " ".join(self.typed(start, end).split()), self.table
        with pointing_at(self.span(start, end)):
            if name.startswith('"'):
                name = name[1:-1].replace('""', '"')
                exact = [seat for seat in range(len(table)) if tidy(table.name(seat)) == name]
                return exact[0] if len(exact) == 1 else pick(table.players, name)
            if tuple(self.keys[start:end]) not in self._names:
                name = "me" if self.keys[start] == "i" else name
                if name.casefold() in vocabulary.LEADER:
                    return self._holder_of(table.chips.max())
                if name.casefold() in vocabulary.SHORTEST:
                    return self._holder_of(table.chips[table.chips > 0].min())
            return pick(table.players, name, speaker)

    def _holder_of(self, chips: float) -> int:
        seats = [seat for seat, player in enumerate(self.table.players) if player.chips == chips]
        if len(seats) > 1:
            names = " or ".join(map(self.table.name, seats[:4]))
            raise InputError(f"That could be more than one player: {names}.")
        return seats[0]

    def label(self, seat: int) -> str:
        """Write a player so that they are read back, whatever their name."""
        name = clean_name(self.table.name(seat))
        is_plain = name.isalnum() and name[0].isalpha() and name.casefold() not in self.known
        return name if is_plain else in_quotes(name)

    def amounts_at(self, at: int) -> list[tuple[int, Amount]]:
        """Return each amount that begins here, with its end. The longest is first."""
        if at not in self._amounts:
            found, numbers = [], 0
            for end in range(at + 1, min(at + _LONGEST_AMOUNT, len(self)) + 1):
                if not self._may_be_in_an_amount(end - 1):
                    break
                numbers += any(map(str.isdigit, self.keys[end - 1]))
                if numbers and (amount := self._amount(at, end, is_spaced=numbers > 1)):
                    found.append((end, amount))
            self._amounts[at] = found[::-1]
        return self._amounts[at]

    def _may_be_in_an_amount(self, at: int) -> bool:
        key = self.keys[at]
        is_mark = key == "%" or unicodedata.category(key[0]) == "Sc"
        return is_mark or key.lstrip(".")[:1].isdigit() or self.is_strange(at)

    def _amount(self, start: int, end: int, *, is_spaced: bool) -> Amount | None:
        currency, text = self.table.currency, self.typed(start, end)
        if currency.digits == 3:  # Here three digits after the decimal mark are not thousands.
            mark, thousands = re.escape(currency.styled(".")), re.escape(currency.styled(","))
            text = re.sub(rf"(?<=\d){thousands}(?=\d{{3}}\b)", "", text)
            text = re.sub(
                rf"(?<![\d.,'])(?<!\d )(\d+){mark}(\d{{3}})(?![\d.,])", r"\1.\g<2>0", text
            )
        try:
            amount = read_amount(text)
        except InputError:
            return None
        if is_spaced and amount.value > currency.decimal(self.table.pool):
            return None  # Those spaces part a list.
        return replace(amount, text=text, span=self.span(start, end))
