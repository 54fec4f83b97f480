"""The signs and codes that people write beside an amount. The languages have the words."""

import re

from icm_core.money import SYMBOLS

THREE_DECIMALS = ("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND")
COMMON_CODES = "usd|eur|gbp|cad|aud|nzd|chf|jpy|cny|inr|sek|nok|dkk|pln|brl|kr|zł"

_OTHER_CODES = "AED ARS BGN CLP CZK HKD HUF IDR ILS KRW MXN MYR NGN SGD THB TWD UAH VND ZAR"
_MEANINGS = {
    "us$": "USD", "c$": "CAD", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "nz$": "NZD",
    "hk$": "HKD", "s$": "SGD", "mx$": "MXN", "nt$": "TWD", "₦": "NGN", "฿": "THB", "₸": "KZT",
    "円": "JPY", "元": "CNY",
}  # fmt: skip
_ALL_SIGNS = sorted({sign for sign in SYMBOLS.values() if not sign.isalpha()} | set(_MEANINGS))
# With letters on both sides, as in A$AP, it is part of a name.
SIGNS = rf"(?:{'|'.join(map(re.escape, _ALL_SIGNS))})(?![^\W\d])"
AFTER = re.compile(rf"(?i) ?(?:{SIGNS}|(?:{COMMON_CODES}|euros?)\b)")


def meaning(sign: str) -> str:
    return _MEANINGS.get(sign.casefold(), sign)


def is_common_code(word: str) -> bool:
    return word.casefold() in COMMON_CODES.split("|")


def is_code(word: str, *, among_names: bool) -> bool:
    """Whether a word is a currency code. Among names, rare ones such as BOB are players."""
    if is_common_code(word) or (word if among_names else word.upper()) in _OTHER_CODES.split():
        return True
    if among_names or not (len(word) == 3 and word.isascii() and word.isupper()):
        return False
    from babel.numbers import is_currency  # Slow to load, and seldom needed.

    return is_currency(word)
