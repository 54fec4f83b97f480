"""Lay tables out for a phone."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from bot.render.reply import Grid

PHONE = 26
ORDINARY_NAME = 12
_SHORT_NAME = 8
_NARROWEST_NAME = 5
_WIDEST_NAME = 20

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
RIGHT_TO_LEFT = re.compile(f"{_LETTER}(?:[ .'-]*{_LETTER})*")


def layout(grid: Grid, width: int = PHONE) -> list[str]:
    """Return the lines. Columns that do not fit beside the names go in another table below."""
    if not grid.names:
        return []
    numbers, longest = _numbers(grid), max(map(_width, grid.names))
    room, groups = width - len(numbers[0]), panels(grid, width)
    widths = column_widths(grid.columns)

    fullest = max(sum(widths[head] for head in panel) for panel in groups)
    name_width = min(longest, _WIDEST_NAME, max(room - fullest, _NARROWEST_NAME))
    names = shorten(grid.names, name_width)
    labels = [
        number + _padded(name, name_width) for number, name in zip(numbers, names, strict=True)
    ]
    lines: list[str] = []
    for panel in groups:
        spare = room - name_width - sum(widths[head] for head in panel)
        gap = " " if spare >= len(panel) else ""
        rows = zip(*([head, *grid.columns[head]] for head in panel), strict=True)
        if lines:
            lines.append("")
        for label, row in zip([" " * (len(numbers[0]) + name_width), *labels], rows, strict=True):
            cells = (gap + cell.rjust(widths[head]) for head, cell in zip(panel, row, strict=True))
            lines += filter(None, [(label + "".join(cells)).rstrip()])
    return lines


def panels(grid: Grid, width: int = PHONE) -> list[list[str]]:
    """Return the heads of the columns in each of the tables that a grid is laid out as."""
    room = _for_figures(grid, width)
    widths = _columns_that_stay(grid, room)
    groups: list[list[str]] = [[]]
    for head in widths:
        if groups[-1] and sum(widths[h] for h in [*groups[-1], head]) > room:
            groups.append([])
        groups[-1].append(head)
    return groups


def left_out(grid: Grid, width: int = PHONE) -> list[str]:
    """Return the spare columns that there is no room for."""
    staying = _columns_that_stay(grid, _for_figures(grid, width))
    return [head for head in grid.spare if head in grid.columns and head not in staying]


def isolated(text: str) -> str:
    """Stop right-to-left text from turning round the figures beside it."""
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def shorten(names: Sequence[str], width: int) -> list[str]:
    """Cut names to `width` columns, keeping them distinct.

    >>> shorten(["Alexander", "Alexandra", "Bartholomew", "Cy"], 6)
    ['Ale…er', 'Ale…ra', 'Barth…', 'Cy']
    """
    short = [name if _width(name) <= width else _head(name, width - 1) + "…" for name in names]
    if short == names:
        return short
    for attempt in (_keeping_the_end, _keeping_the_row):
        counts = Counter(name.casefold() for name in short)
        short = [
            attempt(name, row, width) if counts[cut.casefold()] > 1 and cut != name else cut
            for row, (name, cut) in enumerate(zip(names, short, strict=True))
        ]
    return short


def _numbers(grid: Grid) -> list[str]:
    digits = len(str(max(grid.seats, default=0) + 1))
    return [f"{seat + 1:>{digits}} " for seat in grid.seats] or [""] * len(grid.names)


def column_widths(columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    return {head: max(map(len, [head, *cells])) + 1 for head, cells in columns.items()}


def _columns_that_stay(grid: Grid, room: int) -> dict[str, int]:
    """Return each column's width, once spare ones have given way."""
    widths = column_widths(grid.columns)
    for head in grid.spare:
        if sum(widths.values()) > room:
            widths.pop(head, None)
    return widths


def _for_figures(grid: Grid, width: int) -> int:
    """Return the room that is left beside the names, once they are cut as far as they may be."""
    narrowest = ORDINARY_NAME if grid.whole_names else _NARROWEST_NAME
    room, longest = width - len(_numbers(grid)[0]), max(map(_width, grid.names))
    usual = room - min(longest, narrowest)
    needed = sum(
        size for head, size in column_widths(grid.columns).items() if head not in grid.spare
    )
    return needed if grid.together and usual < needed <= room - _SHORT_NAME else usual


def _keeping_the_end(name: str, row: int, width: int) -> str:
    tail = _head(name[::-1], 2)[::-1].strip()
    return f"{_head(name, width - 1 - _width(tail))}…{tail}"


def _keeping_the_row(name: str, row: int, width: int) -> str:
    tail = f"#{row + 1}"
    return _head(name, width - len(tail)) + tail


def _head(text: str, width: int) -> str:
    while text and _width(text) > width:
        text = text[:-1]
    return text.rstrip()


def _padded(text: str, width: int) -> str:
    shown = isolated(text) if RIGHT_TO_LEFT.search(text) else text
    return shown + " " * (width - _width(text))


def _width(text: str) -> int:
    if text.isascii() or text.replace("…", ".").isascii():
        return len(text)
    from wcwidth import wcswidth  # Slow to load, and seldom needed.

    return max(wcswidth(text), 0)
