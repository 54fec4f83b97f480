"""How names are compared and quoted. A phone or a spreadsheet curls an apostrophe unasked."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")  # On Latin letters, once taken apart.
_STROKED = str.maketrans("ıøłđ", "iold")


def straightened(text: str) -> str:
    """One character for one, so that positions in the text hold."""
    return text.replace("’", "'")


@lru_cache(maxsize=256)  # One command compares the same few names hundreds of times.
def folded(name: str) -> str:
    """Return the form in which names are compared.

    >>> folded("O’NEIL") == folded("o'Neil")
    True
    """
    return straightened(name).casefold()


def unaccented(name: str) -> str:
    """Return a name as it is typed in a hurry. This finds a name, but never makes two names one.

    >>> unaccented("JOSÉ"), unaccented("İrem Işık"), unaccented("Йоко")
    ('jose', 'irem isik', 'йоко')
    """
    if name.isascii():
        return name.lower()
    apart = unicodedata.normalize("NFD", folded(name).translate(_STROKED))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", apart))


def any_of(names: Collection[str]) -> str:
    """Return a pattern for the names in straightened text, to be matched ignoring case.

    >>> [bool(re.fullmatch(any_of(["Rüss"]), text, re.IGNORECASE)) for text in ("RUSS", "rüß")]
    [True, True]
    """
    spellings = {spell(name) for name in names for spell in (straightened, folded, unaccented)}
    longest_first = sorted(spellings, key=len, reverse=True)
    return "|".join(map(re.escape, longest_first)).replace("ss", "(?:ss|ß)")


def in_quotes(name: str) -> str:
    """Write a name so that a reader takes it whole, whatever it holds."""
    return '"' + re.sub('["“”„]', '""', name) + '"'
