"""Turn users' text into what the charts' font can draw."""

import re
from functools import cache
from unicodedata import normalize

from matplotlib.font_manager import FontProperties, findfont, get_font

from bot.render.grids import RIGHT_TO_LEFT, shorten

_NUMBER = re.compile(r"(?:\d+ )?")


def labels(rows: list[str], width: int = 14) -> list[str]:
    """Cut the names that follow the rows' numbers, and keep them distinct without the numbers.

    >>> labels(["1 Christopher Walken", "2 Christopher Nolan", "3 美玲", "4 𝓐𝓷𝓷"])
    ['1 Christoph…en', '2 Christoph…an', '#3', '4 Ann']
    """
    names = [_NUMBER.sub("", row, count=1) for row in rows]
    numbers = [row.removesuffix(name) for row, name in zip(rows, names, strict=True)]
    cut = shorten(list(map(drawable, names)), width - max(map(len, numbers), default=0))
    return list(map(_label, numbers, cut))


def _label(number: str, name: str) -> str:
    if RIGHT_TO_LEFT.search(name):  # It would swap the figures on either side of it.
        return f"\N{LEFT-TO-RIGHT MARK}{number}{name}\N{LEFT-TO-RIGHT MARK}"
    return number + name if name else f"#{number.strip()}"


def drawable(text: str) -> str:
    """Styled letters become plain ones. What the font lacks, such as CJK, is left out."""
    plain = "".join(char if char == "…" else normalize("NFKC", char) for char in text)
    return " ".join("".join(char for char in plain if ord(char) in _glyphs()).split())


@cache
def _glyphs() -> frozenset[int]:
    fonts = (findfont(FontProperties(weight=each)) for each in ("normal", "bold"))
    regular, bold = (frozenset(get_font(font).get_charmap()) for font in fonts)
    return regular & bold
