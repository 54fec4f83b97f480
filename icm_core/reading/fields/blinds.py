"""The blinds and any ante, as a clock or a lobby shows them."""

import re
from contextlib import suppress

from icm_core.errors import WHOLE_TEXT, InputError, pointing_at
from icm_core.reading.text.amounts import read_amount, to_chips
from icm_core.reading.text.words import tidy
from icm_core.table import Blinds

_LONGEST = 100
_EXAMPLE = "500/1000 ante 125"
_SCALES = {"k": 1_000, "m": 1_000_000}
_MOST_TIMES = 10  # No real level has a blind or an ante this far out of step.
_TITLE = re.compile(r"^(?:level \d+ ?[:,-]? ?)?(?:(?:big )?blinds?(?: are| is| at)? ?:? ?)?")
_FILLER = re.compile(r"[()+&]|, |\b(?:with|and|an?|of|chips|no antes?)\b")
_ANTE = r"(?P<kind>bba|(?:bb|big blind) ante|antes?)"
_ANTE_THEN_SIZE = re.compile(rf"(?P<blinds>.+?) {_ANTE}(?: ?:? ?(?P<size>\d.*))?")
_SIZE_THEN_ANTE = re.compile(rf"(?P<blinds>.+[/-].+)[ /](?P<size>[1-9]\S*) {_ANTE}")


def read_blinds(text: str) -> Blinds:
    """Read the big blind alone, or both blinds, with or without an ante.

    >>> read_blinds("Level 9: 400 800 (bb ante)")
    Blinds(small=400.0, big=800.0, ante=0, big_blind_ante=800.0)
    """
    if len(text) > _LONGEST:
        raise InputError("That is too long for the blinds.", WHOLE_TEXT, example=_EXAMPLE)
    text = " ".join(_FILLER.sub(" ", _TITLE.sub("", tidy(text).casefold())).split())
    ante = _SIZE_THEN_ANTE.fullmatch(text) or _ANTE_THEN_SIZE.fullmatch(text)
    with pointing_at(WHOLE_TEXT):
        sizes = _sizes(ante["blinds"] if ante else text)
        if ante and ante["size"]:
            sizes.append(_chips(ante["size"]))
    small, big, *antes = sizes
    if not big:
        raise InputError("The big blind cannot be zero.", WHOLE_TEXT)
    if small > big or len(antes) > 1:
        message = "Give the small blind, the big blind and any ante, in that order."
        raise InputError(message, WHOLE_TEXT, example=_EXAMPLE)
    size = antes[0] if antes else big if ante else 0
    if 0 < small * _MOST_TIMES < big or size > big * _MOST_TIMES:
        message = "Those sizes are too far apart for one level. Write each in full."
        raise InputError(message, WHOLE_TEXT, example=_EXAMPLE)
    if size == big or (ante and not ante["kind"].startswith("ante")):
        return Blinds(small, big, big_blind_ante=size)
    return Blinds(small, big, ante=size)


def _sizes(text: str) -> list[float]:
    """Read the blinds and any ante. `500 1000` is two blinds if the second is up to triple."""
    if len(parts := re.split(r" ?[/-] ?", text)) > 1:
        small, big, *antes = map(_chips, parts)
        scale = _SCALES.get(parts[1][-1], 1)  # The k is for both blinds in 2/4k, but not in 500/1k.
        is_shared = parts[0][-1].isdigit() and small * scale <= big
        return [small * scale if is_shared else small, big, *antes]
    for space in re.finditer(r" (?=[1-9])", text):
        with suppress(InputError):
            small, big = _chips(text[: space.start()]), _chips(text[space.end() :])
            if small <= big <= 3 * small:
                return [small, big]
    big = _chips(text)
    return [big / 2, big]


def _chips(text: str) -> float:
    return to_chips(read_amount(text), None)
