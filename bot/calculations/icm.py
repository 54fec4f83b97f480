"""The calculation behind /icm."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from bot.calculations import playout
from bot.calculations.limits import LIGHT_FIELD, LIGHT_MATRIX
from bot.render.calculate import icm
from bot.render.calculate.icm_views import views_for
from bot.render.files import exports
from bot.render.notes import note_texts
from bot.render.reply import Reply
from icm_core.errors import InputError
from icm_core.pricing.compare import compare
from icm_core.pricing.played_out import PlayedOut
from icm_core.pricing.pot import Pot
from icm_core.pricing.quote import Quote
from icm_core.reading.options import View
from icm_core.reading.request import Request
from icm_core.reading.seating import read_seating
from icm_core.reading.tables import Reading, read_request
from icm_core.table import FINAL_TABLE, Table


@dataclass(frozen=True)
class IcmCalculation:
    request: Request
    reading: Reading
    view: View
    player: int

    @classmethod
    def read(cls, request: Request) -> Self:
        reading = read_request(request)
        table = reading.table
        player = request.seat_named("player", table.players)
        view = request.options.view or (View.SUMMARY if player is None else View.WORKING)
        if view is View.PLAYOUT:
            playout.check_size(table)
        if view not in views_for(table):
            raise InputError(f"That view is for up to {FINAL_TABLE} players.", option="view")
        if view is View.PLAYOUT or request.options.button:
            read_seating(request, table)  # To refuse a wrong position before any wait.
        player = table.leaders[0] if player is None else player
        return cls(request, reading, view, player)

    @property
    def table(self) -> Table:
        return self.reading.table

    @property
    def played_out(self) -> PlayedOut | None:
        """The play-out that is stored with the request, if there is one."""
        return self.reading.played_out

    @property
    def is_heavy(self) -> bool:
        many_sums = self.view in (View.COMPARE, View.FINISH, View.PLACES, View.WORKING)
        return len(self.reading.table) > (LIGHT_MATRIX if many_sums else LIGHT_FIELD)

    def reply(self) -> Reply:
        return icm.render(self._quote, self.view, self.player, self.reading.notes)

    def json(self) -> dict[str, Any]:
        notes = note_texts(self.reading.notes, self.table.currency)
        figures = exports.quote_json(self._quote, [*notes, *icm.remarks(self._quote)])
        if self.view is View.COMPARE:
            figures |= exports.comparison_json(compare(self._quote.pot))
        if played_out := self._quote.played_out:
            figures |= exports.played_out_json(self._quote, played_out)
        return figures

    def csv(self) -> bytes:
        return exports.quote_csv(self._quote)

    @cached_property
    def _quote(self) -> Quote:
        reading = self.reading
        if self.view is View.PLAYOUT and not reading.played_out:
            played_out = playout.played_for(self.request)
            reading = read_request(replace(self.request, played_out=played_out))
        return Quote(Pot(reading.table, reading.terms), reading.played_out)
