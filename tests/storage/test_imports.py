import asyncio
from datetime import UTC, datetime

from bot.storage.league.league import Scope
from bot.storage.places import Place
from icm_core.league.nights import Finisher, Night, Record
from icm_core.money import Currency

AT = datetime(2025, 3, 7, 20, tzinfo=UTC)
NIGHT = Night((Record(1, AT, AT, Currency(), 1, (Finisher("id:7", "Ann", 1, 100),)),))


def add(storage, import_id):
    new = [(f"N{import_id}", NIGHT, None)]
    return storage.imports.add(import_id, new, {7: "Ann"}, Place(1, 5, 5), held=0)


async def test_of_imports_that_race_only_one_is_saved(storage):
    assert sum(await asyncio.gather(*(add(storage, n) for n in range(1, 5)))) == 1
    assert (await storage.imports.held(Scope(1, None))).count == 1


async def test_an_import_is_undone_only_where_it_is_seen(storage):
    await add(storage, 9)
    assert await storage.imports.undo(9, Scope(2, None)) == 0
    assert await storage.imports.undo(9, Scope(1, frozenset([6]))) == 0
    assert await storage.imports.latest(Scope(1, frozenset([5])), 5) == [(9, 1, AT, AT)]
    assert await storage.imports.undo(9, Scope(1, frozenset([5]))) == 1
    assert (
        await storage.nights.finishes(Scope(1, None), (AT, datetime.max.replace(tzinfo=UTC))) == []
    )
