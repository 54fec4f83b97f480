"""Keep a reply within two screens of a phone, by drawing the tables that do not fit as text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil

from bot.render.grids import panels, shorten
from bot.render.markup import to_terminal
from bot.render.pictures.charts import DrawnTable
from bot.render.reply import Block, Grid, Reply, small

# In pixels, as measured in the simulated Discord on a screen 360 wide.
TWO_SCREENS = 2 * 640
_AUTHOR_AND_CONTROLS, _MENU = 320, 46
_PICTURE_WIDTH = 272
_LINE, _SMALL_LINE, _TABLE_EDGES = 22, 20, 20
_LETTERS, _SMALL_LETTERS = 30, 36  # To a line.

_DRAWN_WIDTHS = (52, 72, 112)  # In columns. A wider table is shorter, and in smaller type.
_DRAWN_NAME = 18


def fitted(reply: Reply) -> Reply:
    """Return the fullest form of the reply that fits, or else its shortest."""
    if not reply.keeps_to_two_screens:
        return reply
    for form in _ever_shorter(reply):
        if height(form) <= TWO_SCREENS:
            break
    return form


def height(reply: Reply) -> int:
    picture = ceil(_PICTURE_WIDTH * reply.chart.aspect) if reply.chart else 0
    controls = _AUTHOR_AND_CONTROLS + (_MENU if reply.menu.players else 0)
    return sum(map(_block_height, reply.blocks)) + controls + picture


def _ever_shorter(reply: Reply) -> Iterator[Reply]:
    """Yield shorter forms: drop the chart, then move the text's tables into a picture."""
    yield reply
    yield replace(reply, chart=None)

    grids = [block for block in reply.blocks if isinstance(block, Grid)]
    first, at = grids[0], reply.blocks.index(grids[0])
    columns = {head: cells for grid in grids for head, cells in grid.columns.items()}
    after = [block for block in reply.blocks[at:] if not isinstance(block, Grid)]

    def drawn(heads: Iterable[str], width: int, *in_text: Block) -> Reply:
        grid = Grid(first.names, {head: columns[head] for head in heads}, whole_names=True)
        names = shorten(grid.names, _DRAWN_NAME)
        table = DrawnTable(names, grid.columns, panels(grid, width), width)
        return replace(reply, blocks=[*reply.blocks[:at], *in_text, *after], chart=table)

    kept = panels(first)[0]
    if others := [head for head in columns if head not in kept]:
        start = replace(first, columns={head: columns[head] for head in kept})
        for heads in (columns, others):
            yield drawn(heads, _DRAWN_WIDTHS[0], start, small("The rest is in the picture."))
    for width in _DRAWN_WIDTHS:
        yield drawn(columns, width, small("The table is in the picture."))


def _block_height(block: Block) -> int:
    if isinstance(block, Grid):
        tables = panels(block) if block.names else []
        lines = sum(any(heads) + len(block.names) + 1 for heads in tables) - 1  # A gap between two.
        return _LINE * lines + _TABLE_EDGES
    line, letters = (_SMALL_LINE, _SMALL_LETTERS) if block.small else (_LINE, _LETTERS)
    return line * _wrapped_lines(to_terminal(Reply([block])), letters)


def _wrapped_lines(text: str, letters: int) -> int:
    whole_words, long_word = rf"\S.{{0,{letters - 1}}}(?![^ \n])", rf"\S{{1,{letters}}}"
    return len(re.findall(f"{whole_words}|{long_word}", text))
