"""The migration gives format-1 standings their players' names and the money played for."""

from bot.storage.league.league import Scope
from tests.released.format_1 import IDS
from tests.released.test_documents import storage

__all__ = ["storage"]


async def test_the_winner_is_credited_with_the_money_played_for(storage):
    rows = await storage.league.standings(Scope(IDS["guild"], None))
    won = [(row.name, row.won) for row in rows if row.currency == "EUR"]
    assert won == [("Ann", 365_00), ("Cy", 275_00 + 50_00), ("Bob", 300_00)]
