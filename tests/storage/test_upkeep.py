import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event, text

from bot.errors import SetupError
from bot.storage import Storage, schema
from bot.storage.engine import upkeep
from bot.storage.engine.database import Database


async def test_the_migrations_build_the_schema(unmigrated):
    assert not await upkeep.is_current(unmigrated.database)
    await upkeep.migrate(unmigrated.database)

    assert await upkeep.is_current(unmigrated.database)
    async with unmigrated.database.read() as connection:
        drift = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
        )
    assert drift == []


async def test_a_newer_database_is_refused(storage):
    async with storage.database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer version"):
        await upkeep.migrate(storage.database)


async def test_a_refused_file_is_not_touched(sqlite_url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as newer:
        newer.executescript(
            "CREATE TABLE alembic_version (version_num);INSERT INTO alembic_version VALUES ('9999')"
        )
    before, database = (tmp_path / "bot.db").read_bytes(), Storage(sqlite_url).database

    with pytest.raises(SetupError, match="newer version"):
        await upkeep.migrate(database)
    await database.close()

    assert (tmp_path / "bot.db").read_bytes() == before


async def test_commands_sync_on_a_change_and_after_a_failure(storage):
    synced = []

    async def sync(digest, *, fails=False):
        async def call():
            if fails:
                raise RuntimeError
            synced.append(digest)

        await upkeep.sync_once(storage.database, 1, digest, call)

    for digest in "aab":
        await sync(digest)
    with pytest.raises(RuntimeError):
        await sync("c", fails=True)
    await sync("c")

    assert synced == ["a", "b", "c"]


async def test_a_start_waits_for_another_process_that_is_writing(sqlite_url, tmp_path):
    database, tries = Storage(sqlite_url).database, []
    with closing(sqlite3.connect(tmp_path / "bot.db", isolation_level=None)) as other:

        @event.listens_for(database.engine.sync_engine, "before_cursor_execute")
        def write_during_the_first_try(_connection, _cursor, statement, *_):
            if "journal_mode" in statement:
                other.execute("ROLLBACK" if tries else "BEGIN IMMEDIATE")
                tries.append(statement)

        await upkeep.migrate(database)
        await database.close()

        assert len(tries) == 2
        assert other.execute("SELECT count(*) FROM deals").fetchone() == (0,)
        assert other.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_sqlite_without_returning_is_refused_by_its_version(monkeypatch, sqlite_url):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    with pytest.raises(SetupError, match=r"has SQLite 3\.34\.1, and the bot needs 3\.35"):
        Database(sqlite_url)
