"""Convert between a request and a game: its players, its table and its accounts."""

from dataclasses import dataclass, replace
from decimal import Decimal

from icm_core.deal.state import PaidBy
from icm_core.game.state import ChipCount, Payouts
from icm_core.notes import Topic
from icm_core.reading.fields.entries import Entry
from icm_core.reading.request import Request
from icm_core.reading.sheet import Sheet
from icm_core.reading.tables import read_players, read_with_payouts
from icm_core.reading.text.figures import Amount
from icm_core.table import Blinds, Player, Table

MOST_REMEMBERED = 100  # Players. A bigger table is priced, and then forgotten.
_LONGEST_STACKS = 4000
_IN_BIG_BLINDS = Blinds(0.5, 1)


@dataclass(frozen=True)
class Sighting:
    table: Table
    payouts: Payouts
    paid_by: PaidBy | None


def is_a_crowd(request: Request) -> bool:
    """Whether a request is too big to remember, as far as can be told without reading it."""
    too_long = len(request.options.stacks) > _LONGEST_STACKS
    return too_long or len(request.sheet.stacks) > MOST_REMEMBERED


def players_in(request: Request) -> tuple[Player, ...]:
    """Return the request's players, or none if the table is too big to remember."""
    players, _ = read_players(request)
    return players if len(players) <= MOST_REMEMBERED else ()


def sighting_of(request: Request, *, for_offer: bool) -> Sighting:
    table, payouts, notes = read_with_payouts(request, for_offer=for_offer)
    site_pays = any(note.topic is Topic.SITE_PAYS for note in notes)
    return Sighting(table, payouts, PaidBy.SITE if site_pays else None)


def with_table(request: Request, count: ChipCount) -> Request:
    """Fill in the stacks, the bounties and the blinds. Those who are out are left out."""
    table, sheet = count.table, request.sheet
    alive = [player for player in table.players if player.chips]
    unit = "bb" if table.blinds == _IN_BIG_BLINDS else ""
    stacks = tuple(Entry(Amount(Decimal(str(each.chips)), unit), each.name) for each in alive)
    bounties = tuple(Entry(Amount(table.currency.decimal(p.bounty)), p.name) for p in alive)
    blinds = sheet.blind or (None if unit else table.blinds)
    sheet = Sheet(sheet.notes, stacks, bounties if table.bounty_pool else (), sheet.payouts, blinds)
    request = with_accounts(replace(request, sheet=sheet), table)
    return request.linked(counted_by=count.by, counted_at=count.at, is_borrowed=True)


def with_accounts(request: Request, table: Table) -> Request:
    """Let a plain name stand for the person who was mentioned at this table under that name."""
    return request.linked(accounts={p.user_id: p.name for p in table.players if p.user_id})
