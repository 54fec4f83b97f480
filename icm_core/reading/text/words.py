"""The lexer: cut typed text into numbers, words and marks, each with its place in the text."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple

from icm_core.errors import InputError, Span
from icm_core.names import unaccented
from icm_core.reading import languages
from icm_core.reading.languages import LETTER, WORD, Vocabulary, Wording
from icm_core.reading.text import currencies, digits
from icm_core.reading.text.budget import spend
from icm_core.table import MAX_PLAYERS, TOO_MANY_PLAYERS

# One character for one, so that positions in the text hold.
_TIDY = str.maketrans(
    dict.fromkeys("\u00a0\u2007\u2009\u200a\u200b\u200e\u200f\u202f\u2060\u3000\ufeff", " ")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("，、；", ";")
    | dict.fromkeys("’‘´", "'")
    | dict.fromkeys("“”„", '"')
    | {"\r": "\n", "：": ":", "％": "%", "￥": "¥"}
)
_MOST_TOKENS = 6 * MAX_PLAYERS  # Stop early on a big file that is no list of players.
_BREAKS = frozenset(["", *",;/.!?\n•·>→", "->"])
_LONGEST_CLAUSE = 12
_TOKEN = re.compile(
    rf"""
      (?P<mention> <@!?\d{{1,19}}> )
    | (?P<quoted> (?<![^\s,;(:/|]) " (?: [^"\n] | "" ){{1,200}} " (?!\w) )
    | (?P<sign> {currencies.SIGNS} )
    | (?P<head> (?: x | {currencies.COMMON_CODES} | rs | t ) (?= \d+ (?:[.,']\d+)* k? (?!\w) ) )?
      (?P<number> (?: (?<![\w.]) \. )? \d+ (?: [.,']\d+ )*+ (?: e[+-]?\d{{1,3}}\b )? )
      (?P<tail> {LETTER}* )
    | (?P<word> (?: (?-i: [A-Z] | [DJMS]rs? ) | (?: [^\W\d]\. )+ [^\W\d] ) \. (?!\w) | {WORD} )
    | (?P<mark> -> | ~~ | [^\s\ufe0f\u20e3] | [\n\t] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_TAIL = re.compile(r"(?i)([^\dx]*)(?:(x)(\d+)?(k)?)?")


class Kind(StrEnum):
    NUMBER = "number"
    WORD = "word"
    QUOTED = "quoted"
    MENTION = "mention"
    SIGN = "sign"  # Of a currency.
    MARK = "mark"
    NONE = ""  # Past either end.


class Token(NamedTuple):
    kind: Kind
    key: str  # As the vocabulary spells it.
    text: str
    span: Span


_NO_TOKEN = Token(Kind.NONE, "", "", (-1, -1))


def tidy(text: str) -> str:
    return text.replace("\r", "\n") if text.isascii() else text.translate(_TIDY)


class Words:
    """A text's tokens. `at` is always the index of one."""

    def __init__(self, text: str, vocabulary: Vocabulary, *, one_amount: bool = False) -> None:
        """Where there is only `one_amount`, a comma between digits parts no list."""
        spend(len(text))
        self.text, self.vocabulary, self.one_amount = tidy(text), vocabulary, one_amount
        self.tokens = list(_tokens(self.text, one_amount))
        self.keys = [token.key for token in self.tokens]

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else _NO_TOKEN

    def key(self, at: int) -> str:
        return self.keys[at] if 0 <= at < len(self.keys) else ""

    def span(self, start: int, end: int) -> Span:
        return self.tokens[start].span[0], self.tokens[end - 1].span[1]

    def typed(self, start: int, end: int) -> str:
        return self.text[slice(*self.span(start, end))]

    def is_glued(self, at: int) -> bool:
        """Whether a token follows the one before with no space between."""
        return 0 < at < len(self) and self.tokens[at - 1].span[1] == self.tokens[at].span[0]

    def says(self, at: int, wording: Wording) -> bool:
        return tuple(self.keys[at : at + len(wording)]) == wording

    def ends(self, kind: str, at: int) -> list[int]:
        """Return where each wording of this kind that starts here ends, the longest first."""
        wordings = self.vocabulary.kinds.get(kind, {}).get(self.key(at), ())
        return [at + len(each) for each in wordings if len(each) == 1 or self.says(at, each)]

    def is_break(self, at: int) -> bool:
        """Whether one clause ends here, or the text does."""
        return self.key(at) in _BREAKS or bool(self.ends("and", at) or self.ends("then", at))

    def clause(self, start: int, end: int) -> tuple[int, int]:
        """Widen some tokens to the breaks on either side, if those are near."""
        starts = (at for at in range(start, start - _LONGEST_CLAUSE, -1) if self.is_break(at - 1))
        ends = (at for at in range(end, end + _LONGEST_CLAUSE) if self.is_break(at))
        return next(starts, start), next(ends, end)

    def look_up(self, table: str, at: int) -> tuple[int, str]:
        """Return the end and the value of the longest wording here that is in a table."""
        for each, value in _by_first_word(table).get(self.key(at), ()):
            if self.says(at, each):
                return at + len(each), value
        return at, ""

    def end_of(self, pattern: re.Pattern[str], at: int) -> int | None:
        """Return the end of the tokens from here that match a pattern, if whole tokens do."""
        found = pattern.match(self.text, self[at].span[0]) if at < len(self) else None
        return self._by_end.get(found.end()) if found else None

    @cached_property
    def _by_end(self) -> dict[int, int]:
        return {token.span[1]: end for end, token in enumerate(self.tokens, 1)}


@cache
def _by_first_word(table: str) -> Mapping[str, list[tuple[Wording, str]]]:
    index: dict[str, list[tuple[Wording, str]]] = {}
    for each, value in sorted(languages.values(table).items(), key=lambda entry: -len(entry[0])):
        index.setdefault(each[0], []).append((each, value))
    return index


def _tokens(text: str, one_amount: bool) -> Iterator[Token]:
    matches = []
    for match in _TOKEN.finditer(text):
        matches.append(match)
        if len(matches) > _MOST_TOKENS:
            raise InputError(TOO_MANY_PLAYERS)
    has_company = one_amount or sum(match["number"] is not None for match in matches) > 1
    for match in matches:
        start = match.start()
        pieces = _pieces(match, has_company) if match["number"] else [(match.lastgroup, match[0])]
        for kind, piece in pieces:
            key = unaccented(piece.removesuffix(".") or piece)
            yield Token(Kind(kind or ""), key, piece, (start, start := start + len(piece)))


def _pieces(match: re.Match[str], has_company: bool) -> list[tuple[str | None, str]]:
    """Part digits from the letters on them, as in 50k or 3rd. Any others make a word: 8ball."""
    tail = _TAIL.fullmatch(match["tail"])
    if not tail or not _is_suffix(unaccented(tail[1])):
        return [(Kind.WORD, match[0])]
    has_unit = bool(tail[1]) or bool(currencies.AFTER.match(match.string, match.end()))
    has_unit = has_unit or match["number"].endswith(",00")
    try:
        first, *others = digits.split_commas(
            match["number"], has_company=has_company, has_unit=has_unit
        )
    except digits.TwoReadingsError as error:
        raise error.asked(match.span("number")) from None
    if len(others) > 3 * MAX_PLAYERS:
        raise InputError(TOO_MANY_PLAYERS)
    listed = [piece for number in others for piece in ((Kind.MARK, ","), (Kind.NUMBER, number))]
    after = zip((Kind.WORD, Kind.WORD, Kind.NUMBER, Kind.WORD), tail.groups(), strict=True)
    pieces = [(Kind.WORD, match["head"]), (Kind.NUMBER, first), *listed, *after]
    return [(kind, piece) for kind, piece in pieces if piece]


def _is_suffix(letters: str) -> bool:
    return not letters or letters in _suffixes() or currencies.is_common_code(letters)


@cache
def _suffixes() -> frozenset[str]:
    tables = map(languages.values, ("scales", "units", "currencies", "ordinals"))
    return frozenset(each[0] for table in tables for each in table) | {"am", "pm", "h", "ko", "kos"}
