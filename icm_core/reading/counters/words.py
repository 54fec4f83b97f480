"""The tokens of an offer, with ways to find the players and amounts among them."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches

from icm_core.deal.asks import LastAsk
from icm_core.errors import InputError, pointing_at
from icm_core.names import in_quotes, unaccented
from icm_core.reading import languages
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.fields.roster import ME, Roster
from icm_core.reading.languages import vocabulary
from icm_core.reading.text.amounts import two_readings
from icm_core.reading.text.digits import THREE_DECIMALS
from icm_core.reading.text.figures import Amount, Figure, Figures
from icm_core.reading.text.words import Kind, Words, tidy
from icm_core.table import Table

MAX_WORDS = 400
_MYSELF = ("i", "mine", "myself")
_OFTEN_MISSPELT = ("everyone", "everybody", "dealer", "winner", "evenly", "equally", "difference")
_BREAKS = frozenset(["", *",;.!?/|&:\n()"])
_BEFORE_A_TIGHT_STOP = re.compile(r"\b(\w+)\.(?=([^\W\d]\w*))")


def _with_stops_as_breaks(text: str, table: Table) -> str:
    """The full stop in `icm.leave 40` ends a clause, unless it is in a name, as in Mr.Big."""
    names = unaccented(" ".join(each.name for each in table.players if "." in each.name))
    return _BEFORE_A_TIGHT_STOP.sub(
        lambda found: found[1] + ("." if unaccented(found[0] + found[2]) in names else ";"), text
    )


class OfferWords(Figures):
    def __init__(
        self, text: str, table: Table, known: frozenset[str], last_ask: LastAsk | None
    ) -> None:
        """A word that is not `known` to any shape may be the start of a name."""
        text = _with_stops_as_breaks(text, table)
        super().__init__(text, vocabulary("offers", "offer_talk"), one_amount=True)
        if sum(not self.is_glued(at) or self.is_break(at) for at in range(len(self))) > MAX_WORDS:
            raise InputError(f"A counter can be up to {MAX_WORDS} words long.")
        self.table, self.known, self.last_ask = table, known, last_ask
        self._names = set[tuple[str, ...]]()
        for seat in range(len(table)):
            with suppress(InputError):  # Such a name can still be given in quotes.
                name = Words(table.name(seat), self.vocabulary, one_amount=True)
                self._names.update([tuple(self._keys_of(name))] if len(name) else [])
        self.keys = self._keys_of(self)

    def _keys_of(self, words: Words) -> list[str]:
        keys = list(words.keys)
        for at, token in enumerate(words.tokens):
            follows_a_gap = not words.is_glued(at) or words.key(at - 1) in "\n,;:"
            is_minus = follows_a_gap and words.is_glued(at + 1)
            is_minus = is_minus or ("+" in words.keys and words[at + 1].kind is Kind.NUMBER)
            if token.key == "=" or (token.key == "-" and not is_minus):
                keys[at] = ":"
            elif token.key in self.known and not token.text.isascii():
                keys[at] = token.text.casefold()  # Mé is not me.
            elif words is self and token.kind is Kind.WORD:
                keys[at] = self._spelt_out(token.key)
        return keys

    def _spelt_out(self, key: str) -> str:
        """Mend a short form, a pet name or a slip of one letter. A name stays as it is."""
        if any(key in name for name in self._names):
            return key
        if short := languages.values("offer_short_forms").get((key,)):
            return short
        if pet := next((n[0] for n in self._names if key in (f"{n[0]}s", f"{n[0]}y")), None):
            return key if key in self.known else pet
        if key in self.known or key in self.vocabulary.pieces or len(key) < 4:
            return key
        swaps = (key[:at] + key[at + 1] + key[at] + key[at + 2 :] for at in range(1, len(key) - 1))
        slips = get_close_matches(key, _OFTEN_MISSPELT, cutoff=0.87)
        return next((each for each in (*swaps, *slips) if each in self.known), key)

    def holds(self, kind: str, start: int, end: int) -> bool:
        return any(self.ends(kind, at) for at in range(start, end))

    def is_break(self, at: int) -> bool:
        return self.key(at) in _BREAKS or bool(self.ends("joint", at))

    def clause_at(self, at: int) -> range:
        """Return the tokens between the breaks on either side."""
        start = next(each for each in range(at - 1, -2, -1) if self.is_break(each))
        return range(start + 1, next(filter(self.is_break, range(at, at + len(self) + 1))))

    def is_filler(self, at: int) -> bool:
        return self.after_filler(at) > at

    def is_name(self, at: int) -> bool:
        return any(self.says(at, name) for name in self._names)

    def is_soft(self, at: int) -> bool:
        return self.key(at) == "\t" or bool(self.ends("soft", at))

    def after_filler(self, at: int) -> int:
        """Return the end of a break or an idle word here, or else `at`."""
        is_emoji = unicodedata.category(self.keys[at][0]) in ("So", "Sk", "Mn", "Cf")
        end = max(self.ends("filler", at), default=at + (is_emoji or self.is_soft(at)))
        if self.is_break(at):
            return at + 1
        return at if self.ends("negation", at) or self.is_name(at) else end

    def is_strange(self, at: int) -> bool:
        """Whether a word is of no use to any shape, unless it is the start of a name."""
        is_on_a_number = any(
            self.is_glued(joint) and self[other].kind is Kind.NUMBER
            for joint, other in ((at, at - 1), (at + 1, at + 1))
        )
        is_word = self.key(at)[:1].isalpha() and not is_on_a_number
        return is_word and self.key(at) not in self.known and not self.is_name(at)

    def player_ends(self, at: int) -> list[int]:
        """Return where a player who is named here may end, the longest first."""
        key, following = self.key(at), self.key(at + 1)
        ends = {at + len(name) for name in self._names if self.says(at, name)}
        ends.update(self.ends("biggest_stack", at), self.ends("shortest_stack", at))
        if end := self._ranked(at)[0]:
            ends.add(end)
        if self._is_a_pronoun(at):
            ends.add(at + 1)
        is_seat_number = (
            key.isdecimal()
            and len(key) < 3
            and (following in ("gets", "wants", "pays", "gives") or self.key(at - 1) == "from")
        )
        is_marked = self[at].kind in (Kind.MENTION, Kind.QUOTED)
        if key in ME or key in _MYSELF or is_marked or is_seat_number or self.is_strange(at):
            ends.add(at + 1)
        is_tagged = key in ("#", "@") and self.is_glued(at + 1) and following[0].isalnum()
        if is_tagged or (key in ("seat", "player") and following.isdecimal()):
            ends.add(at + 2)
        return sorted(ends, reverse=True)

    def seats(self, ranges: Iterable[tuple[int, int]], speaker: int | None) -> list[int]:
        return [
            seat
            for start, end in ranges
            for seat in self._group(start, end) or [self.seat(start, end, speaker)]
        ]

    def _ranked(self, at: int) -> tuple[int, int]:
        """Return the end and the size of a group such as `top two`. Or 0 and 0."""
        if self.is_name(at):
            return 0, 0
        if self.key(at) in ("top", "bottom"):
            end, count = self.count_at(at + 1)
            end += self.key(end) == "stacks"
        else:
            start, count = self.count_at(at)
            end = max([*self.ends("big_stacks", start), *self.ends("short_stacks", start), 0])
            count = (count or 2 * (len(self.table) == 4)) * bool(end)  # Half of four is plain.
        return (end, count) if 1 < count < len(self.table) else (0, 0)

    def _group(self, start: int, end: int) -> list[int]:
        stop, count = self._ranked(start)
        if stop != end:
            return []
        chips = self.table.chips
        is_top = self.key(start) == "top" or self.holds("big_stacks", start, end)
        order = sorted(range(len(chips)), key=chips.__getitem__, reverse=is_top)
        if chips[order[count - 1]] == chips[order[count]]:
            raise InputError("Two of those stacks are level, so name the players.")
        return order[:count]

    def _named_before(self, at: int) -> list[int]:
        """Return where the players that `he` or `she` could be are named."""
        return [start for start in range(at) if self.is_name(start) and self.key(at) != "you"]

    def _is_a_pronoun(self, at: int) -> bool:
        is_one = self.ends("pronoun", at) and not self.ends("others", at)
        return bool(is_one and (self.last_ask or self._named_before(at)))

    def _meant_by(self, at: int, speaker: int | None) -> int:
        """A pronoun is the one player named before it, or else whoever made the last offer."""
        named = {self.seat(s, self.player_ends(s)[0], speaker) for s in self._named_before(at)}
        if not named and self.last_ask and self.last_ask.maker is not None:
            named = {self.last_ask.maker}
        if len(named) != 1 or speaker in named:
            raise InputError("I cannot tell who that is, so name the player.")
        return named.pop()

    def seat(self, start: int, end: int, speaker: int | None) -> int:
        name, table = " ".join(self.typed(start, end).split()), self.table
        with pointing_at(self.span(start, end)):
            if self[start].kind is Kind.QUOTED:
                name = name[1:-1].replace('""', '"')
                exact = [seat for seat in range(len(table)) if tidy(table.name(seat)) == name]
                return exact[0] if len(exact) == 1 else Roster(table.players).pick(name)
            if self.keys[start] != self[start].key and self.is_name(start):
                name = " ".join(self.keys[start:end])
            if tuple(self.keys[start:end]) not in self._names:
                name = "me" if self.keys[start] in _MYSELF else name
                if end == start + 1 and self._is_a_pronoun(start):
                    return self._meant_by(start, speaker)
                if end in self.ends("biggest_stack", start):
                    return self._holder_of(table.chips.max())
                if end in self.ends("shortest_stack", start):
                    return self._holder_of(table.chips[table.chips > 0].min())
            roster = Roster(table.players, speaker)
            with suppress(InputError):  # The lexer takes the full stop in `I pay B.` for B's.
                return roster.pick(name)
            return roster.pick(name.removesuffix("."))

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

    @property
    def pool(self) -> Decimal:
        return self.table.currency.decimal(self.table.pool)

    def amounts_at(self, at: int) -> dict[int, Amount]:
        """Return each amount that begins here, by its end. The longest is first."""
        found = {}
        for end, _, amount in reversed(self.figures_at(at)):
            numbers = sum(token.kind is Kind.NUMBER for token in self.tokens[at:end])
            is_a_list = numbers > 1 and amount.value > self.pool
            if not is_a_list and not amount.value.is_signed():
                found[end] = amount
        return found

    def figures_at(self, at: int) -> list[Figure]:
        """`One eighty five` is 185, and a small number in words is money in `ten more`."""
        middle, count = self.count_at(at)
        if (
            count >= 5
            and self[at].kind is Kind.WORD
            and self.key(middle) in ("more", "less", "bucks")
        ):
            amount = Amount(Decimal(count), "", (), str(count), self.span(at, middle))
            return [Figure(middle, 0, amount)]
        if 0 < count < 10 and self[at].kind is self[middle].kind is Kind.WORD:
            for end, cost, rest in super().figures_at(middle)[::-1]:
                if 10 <= rest.value < 100:
                    value, span = 100 * count + rest.value, self.span(at, end)
                    return [
                        Figure(end, cost, replace(rest, value=value, text=str(value), span=span))
                    ]
        return super().figures_at(at)

    def amount(self, start: int, end: int) -> Amount:
        readings = {each.value: each for stop, _, each in self.figures_at(start) if stop == end}
        if len(readings) > 1:
            raise two_readings(list(readings.values()))
        return readings.popitem()[1]

    def _scale(self, at: int) -> int:
        return 0 if self.is_name(at) and not self.is_glued(at) else super()._scale(at)

    def _currency(self, at: int, *, is_before: bool) -> tuple[int, str]:
        """Read a currency, but never a name or an everyday word such as BOB, ALL or `bucks`."""
        is_known = len(self.key(at)) == 3 and self.key(at) in self.known
        if is_known or self.is_soft(at) or self.is_name(at):
            return at, ""
        return super()._currency(at, is_before=is_before)

    def _values(self, number: str, scale: int, unit: str, marks: tuple[str, ...]) -> list[Decimal]:
        """Return a number's values. With three decimals, the table's style decides `1.250`."""
        currency = self.table.currency
        if currency.digits == 3 and (three := THREE_DECIMALS.fullmatch(number)):
            is_decimal = three[1] == currency.styled(".")
            number = f"{number}0" if is_decimal else number.replace(three[1], "")
        return super()._values(number, scale, unit, marks)
