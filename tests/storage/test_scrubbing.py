import random

import pytest
from sqlalchemy import text

from bot.storage.engine.database import Database
from bot.storage.engine.upkeep import migrate


@pytest.fixture
async def database(sqlite_url):
    async with Database(sqlite_url) as database:
        await migrate(database)
        yield database


async def add_and_erase(database):
    """Rows that grow make SQLite move their neighbours between pages, which leaves copies."""
    shuffler, keys = random.Random(1), range(500)
    add = text("INSERT INTO players (server_id, key, name) VALUES (1, :key, '')")
    rename = text("UPDATE players SET name = :name WHERE server_id = 1 AND key = :key")
    async with database.write() as connection:
        await connection.execute(add, [{"key": key} for key in keys])
        for key_order in [shuffler.sample(keys, len(keys)) for _ in range(3)]:
            rows = [{"key": k, "name": "Zoltan".ljust(shuffler.randrange(999))} for k in key_order]
            await connection.execute(rename, rows)
        await connection.execute(
            text("UPDATE players SET name = replace(name, 'Zoltan', 'Erased')")
        )


def copies_left(database):
    return sum(file.read_bytes().count(b"Zoltan") for file in database.file.parent.glob("bot.db*"))


async def test_a_scrub_leaves_no_deleted_name_in_the_files(database):
    await database.scrub()
    assert not database.needs_scrub
    await add_and_erase(database)
    await database.scrub()
    assert (copies_left(database), database.needs_scrub) == (0, False)


async def test_a_big_file_is_rebuilt_only_after_a_rest(database, monkeypatch):
    monkeypatch.setattr("bot.storage.engine.database._BIG_FILE", 0)
    await database.scrub()
    await add_and_erase(database)

    await database.scrub()
    assert copies_left(database)
    assert database.needs_scrub

    database._next_rebuild -= 24 * 3600
    await database.scrub()
    assert (copies_left(database), database.needs_scrub) == (0, False)
