"""Read a counter as the next offer of a deal. `shapes/` lists the wordings."""

from datetime import datetime
from typing import NamedTuple

from icm_core.deal import actions
from icm_core.deal.asks import last_ask
from icm_core.deal.clauses import AtLeast, Clause
from icm_core.deal.counters import revised
from icm_core.deal.negotiation import apply, require_say
from icm_core.deal.state import Deal, Status
from icm_core.errors import Choice, InputError, blame
from icm_core.reading.counters.reader import other_readings, read_clauses
from icm_core.reading.counters.refusals import with_working_repairs
from icm_core.reading.fields.players import seat_of

__all__ = ["Countered", "countered", "read_clauses", "with_clauses"]


class Countered(NamedTuple):
    deal: Deal
    clauses: tuple[Clause, ...]
    others: tuple[Choice, ...] = ()  # Other readings of the same words.


def countered(deal: Deal, text: str, by: int, now: datetime) -> Countered:
    """Return the deal as it would stand after this counter to its latest offer."""
    require_say(deal, by, deal.revision)
    table, offer = deal.table(), deal.offer
    speaker, last = seat_of(table.players, by), last_ask(deal)

    def read(text: str) -> Countered:
        with blame("counter", text):
            clauses = read_clauses(text, table, offer.figures, speaker, last)
        return with_clauses(deal, clauses, text, by, now)

    result = with_working_repairs(read, text, table)
    return result._replace(others=other_readings(read, text, table))


def with_clauses(
    deal: Deal, clauses: tuple[Clause, ...], text: str, by: int, now: datetime
) -> Countered:
    """Make a counter whose `text` has been read already, for this table and offer."""
    table, offer = deal.table(), deal.offer
    with blame("counter", text):
        terms = revised(table, offer.terms, offer.figures, clauses)
        floor = next((clause for clause in clauses if isinstance(clause, AtLeast)), None)
        if floor and terms == offer.terms and deal.status is Status.OPEN:
            has = table.currency.format(offer.figures.amounts[floor.seat])
            raise InputError(f"{table.name(floor.seat)} gets {has} as it stands, so nothing moves.")
        return Countered(apply(deal, actions.Counter(by, deal.revision, terms), now), clauses)
