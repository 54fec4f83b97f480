"""The calculation behind /bubble."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bot.calculations.callers import for_the_call, read_posted
from bot.calculations.limits import LIGHT_BUBBLE_MATRIX, LIGHT_FIELD
from bot.calculations.shove import can_solve
from bot.render.calculate import bubble as bubble_page
from bot.render.files import exports
from bot.render.notes import note_texts
from bot.render.reply import Menu, Reply
from icm_core.errors import InputError
from icm_core.notes import Note
from icm_core.reading.request import Request
from icm_core.reading.tables import left_out, read_table
from icm_core.strategy import bubble
from icm_core.table import FINAL_TABLE, Table
from icm_core.terms import Knockout


@dataclass(frozen=True)
class BubbleCalculation:
    table: Table
    notes: tuple[Note, ...]
    pair: tuple[int, int] | None
    posted: float
    knockout: Knockout
    link: str  # The label of the button that leads to /shove, if there is one.

    @classmethod
    def read(cls, request: Request) -> Self:
        options = request.options
        table, notes = read_table(request)
        notes += left_out(request, "save", "tip", "keep", "round", "premium", "edge")
        caller = request.seat_named("caller", table.players)
        shover = request.seat_named("shover", table.players)
        posted = read_posted(request, table)
        knockout = options.knockout or Knockout.PROGRESSIVE
        link = _link(request) if can_solve(table, request.house) else ""
        if caller is not None and shover is not None:
            return cls(table, tuple(notes), (caller, shover), posted, knockout, link)
        if caller is not None or shover is not None or posted:
            missing = "caller" if caller is None else "shover"
            raise InputError("Name both the caller and the shover.", option=missing)
        bubble.check_matrix_size(table)
        return cls(table, tuple(notes), None, 0, knockout, link)

    @property
    def is_heavy(self) -> bool:
        return len(self.table) > (LIGHT_FIELD if self.pair else LIGHT_BUBBLE_MATRIX)

    def reply(self) -> Reply:
        return replace(self._page(), menu=Menu(ranges=self.link))

    def _page(self) -> Reply:
        if calls := self._calls():
            return bubble_page.pair(self.table, *calls, self.knockout, self.notes)
        factors = bubble.matrix(self.table, self.knockout)
        return bubble_page.matrix(self.table, factors, self.knockout, self.notes)

    def json(self) -> dict[str, Any]:
        small = len(self.table) <= FINAL_TABLE
        factors = bubble.matrix(self.table, self.knockout) if small else None
        notes = note_texts(self.notes, self.table.currency)
        return exports.bubble_json(self.table, factors, self._calls(), notes)

    def _calls(self) -> tuple[bubble.Call, bubble.Call] | None:
        if not self.pair:
            return None
        caller, shover = self.pair
        return (
            bubble.call(self.table, caller, shover, self.posted, self.knockout),
            bubble.call(self.table, shover, caller, 0, self.knockout),
        )


def _link(request: Request) -> str:
    try:
        is_a_call = bool(for_the_call(request).options.against)
    except InputError:  # Bubble factors need no seats, so wrong positions wait for /shove.
        is_a_call = False
    return "Hands that call" if is_a_call else "Shove or fold"
