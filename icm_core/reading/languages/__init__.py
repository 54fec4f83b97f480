"""The words that the reader knows: a file for each language, all loaded together.

A file has a table for each field, and `common` for them all. In a table, each kind of word lists
its wordings, parted by `|` or line ends. Letter case and accents do not count.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from icm_core.names import unaccented

Wording = tuple[str, ...]  # The keys of its words.

# A word keeps its inner marks, as in buy-in or O'Neil. The endings of I've and Ann's stand alone.
ENDING = r"'(?:s|m|ve|re|ll|d)\b"
LETTER = r"[\w\u0300-\u036f\u0900-\u0eff]"
WORD = rf"{ENDING}|{LETTER}+(?:(?!{ENDING})[$.'-](?=[^\W\d]){LETTER}+)*"
_VALUES = ("counts", "times", "banknotes", "scales", "units", "currencies", "places", "positions")
_PIECE = re.compile(rf"{WORD}|\S")


@dataclass(frozen=True)
class Vocabulary:
    """One field's words, in every language."""

    kinds: Mapping[str, Mapping[str, list[Wording]]]  # By kind and first word, longest first.
    words: frozenset[str]  # Those that mean something by themselves.
    pieces: frozenset[str]  # Those, and the ones that are only part of a wording.


@lru_cache(4096)
def wording(text: str) -> Wording:
    return tuple(map(unaccented, _PIECE.findall(text)))


@cache
def vocabulary(*fields: str) -> Vocabulary:
    kinds: dict[str, dict[str, list[Wording]]] = defaultdict(dict)
    words = {each[0] for table in _VALUES for each in values(table) if len(each) == 1}
    for kind, each in sorted({*_entries(*fields)}, key=lambda entry: (-len(entry[1]), entry)):
        kinds[kind].setdefault(each[0], []).append(each)
        words.update(each if len(each) == 1 else ())
    pieces = {word for _, each in _entries(*fields, *_VALUES, "ordinals") for word in each}
    return Vocabulary(dict(kinds), frozenset(words), frozenset(pieces))


@cache
def values(table: str) -> dict[Wording, str]:
    """Return what each wording in a table stands for, such as a number or a currency."""
    return {each: value for value, each in _entries(table)}


@cache
def meanings(table: str, word: str) -> dict[str, str]:
    """Return what one word stands for in each language that has it."""
    return {
        language: value
        for language, tables in _files().items()
        for value, text in tables.get(table, {}).items()
        if (word,) in _wordings(text)
    }


def names() -> list[str]:
    return list(_files())


@cache
def words_of(language: str) -> frozenset[str]:
    texts = (text for table in _files()[language].values() for text in table.values())
    return frozenset(word for text in texts for each in _wordings(text) for word in each)


def _entries(*tables: str) -> Iterator[tuple[str, Wording]]:
    for file in _files().values():
        for table in tables:
            for kind, text in file.get(table, {}).items():
                yield from ((kind, each) for each in _wordings(text))


@cache
def _wordings(text: str) -> list[Wording]:
    return [each for part in re.split(r"[|\n]", text) if (each := wording(part))]


@cache
def _files() -> dict[str, dict[str, Any]]:
    paths = sorted(Path(__file__).parent.glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}
