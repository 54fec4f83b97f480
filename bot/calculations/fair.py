"""The calculation behind /fair."""

from dataclasses import dataclass
from typing import Any, Self

from bot.calculations.limits import LIGHT_MATRIX
from bot.render.calculate import fair
from bot.render.clauses import read_as
from bot.render.files import exports
from bot.render.notes import note_texts, worded
from bot.render.reply import Reply, small
from icm_core.deal.clauses import Clause
from icm_core.errors import (
    WHOLE_TEXT,
    InputError,
    MissingInputError,
    UnknownSpeakerError,
    blame,
    pointing_at,
)
from icm_core.notes import Note
from icm_core.pricing.fairness import Appraisal
from icm_core.pricing.figures import price
from icm_core.reading.fields.terms import is_unnamed_edge, read_edges
from icm_core.reading.offers import as_offered, ask_who_said_it
from icm_core.reading.request import Request
from icm_core.reading.tables import left_out, read_request
from icm_core.table import FINAL_TABLE, Table
from icm_core.terms import Edge


@dataclass(frozen=True)
class FairCalculation:
    offer: Appraisal
    player: int | None
    clauses: tuple[Clause, ...]
    notes: tuple[Note, ...]

    @classmethod
    def read(cls, request: Request) -> Self:
        reading = read_request(request.changed(premium="", edge=""), for_offer=True)
        table = reading.table
        if len(table) > FINAL_TABLE:
            raise InputError(f"An offer is for up to {FINAL_TABLE} players.", option="stacks")
        if not request.options.offer:
            raise MissingInputError("The offer is needed.", option="offer")
        ask_who_said_it(request, table, reading.terms)
        try:
            terms, clauses = as_offered(request, table, reading.terms)
        except UnknownSpeakerError:
            if request.speaker is not None:
                raise
            raise MissingInputError("Which player are you?", option="player") from None
        player = request.advised_seat(table.players)
        edges = _edges(request.options.edge, table, player)
        offer = Appraisal(table, terms, price(table, terms).amounts, edges)
        return cls(offer, player, clauses, (*reading.notes, *left_out(request, "premium")))

    @property
    def table(self) -> Table:
        return self.offer.table

    @property
    def is_heavy(self) -> bool:
        return len(self.offer.table) > LIGHT_MATRIX

    def reply(self) -> Reply:
        table = self.offer.table
        how_read = small(*read_as(table, self.clauses).parts)
        return fair.render(self.offer, self.player, [how_read], worded(self.notes, table.currency))

    def json(self) -> dict[str, Any]:
        notes = note_texts(self.notes, self.table.currency)
        return exports.appraisal_json(self.offer, self.player, notes)


def _edges(text: str, table: Table, player: int | None) -> tuple[Edge, ...]:
    """Read the `edge` option. An edge with no name belongs to the player being advised."""
    if not text:
        return ()
    with blame("edge", text):
        if not is_unnamed_edge(text):
            return read_edges(text, table, player)
        if player is None:
            raise MissingInputError("Which player are you?", option="player")
        with pointing_at(WHOLE_TEXT):
            return read_edges(f"me {text}", table, player)
