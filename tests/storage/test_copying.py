import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event, insert, select, text

from bot.errors import SetupError, StartupError
from bot.storage import schema
from bot.storage.engine import copying, upkeep
from bot.storage.engine.database import Database
from tests.released import format_2
from tests.released.format_1 import restore


@pytest.fixture
def source(tmp_path):
    restore(tmp_path / "bot.db")
    return tmp_path / "bot.db"


@pytest.fixture
async def sqlite(source, sqlite_url):
    async with Database(sqlite_url) as database:
        yield database


@pytest.fixture
async def postgres(postgres_url):
    async with Database(postgres_url) as database:
        yield database


def change(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def names(folder):
    return sorted(file.name for file in folder.iterdir())


async def rows(database):
    async with database.read() as connection:
        return {
            name: sorted(map(repr, await connection.execute(select(each))))
            for name, each in schema.metadata.tables.items()
        }


async def scalar(database, query):
    async with database.write() as connection:
        return await connection.scalar(text(query))


async def test_format_1_is_copied_whole_and_left_as_it_was(source, sqlite, postgres):
    before = source.read_bytes()

    counts = await copying.copy_to_postgres(source, postgres)

    assert source.read_bytes() == before
    assert (counts["deals"], counts["nights"]) == (12, 5)
    assert await upkeep.is_current(postgres)
    await upkeep.migrate(sqlite)
    assert await rows(postgres) == await rows(sqlite)


async def test_no_id_is_given_twice_and_an_unreadable_record_is_kept(source, sqlite, postgres):
    await upkeep.migrate(sqlite)
    await sqlite.close()
    change(
        source,
        """
        WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 450)
        INSERT INTO player_changes SELECT id, 1, 1, 'a', 'b', id % 2, 1, 0 FROM n;
        DELETE FROM sqlite_sequence WHERE name = 'balances';
        INSERT INTO sqlite_sequence VALUES ('balances', 5000000000);
        UPDATE requests SET request = '{torn' WHERE id = 101;
        INSERT INTO redraws VALUES (1 << 62, 'OWED', 0, NULL);
        """,
    )

    await copying.copy_to_postgres(source, postgres)

    assert await scalar(postgres, "SELECT count(*) FROM player_changes WHERE attaches") == 225
    assert await scalar(postgres, "SELECT nextval('player_changes_id_seq')") == 451
    assert await scalar(postgres, "SELECT nextval('balances_id_seq')") == 5_000_000_001
    assert await scalar(postgres, "SELECT request FROM requests WHERE id = 101") == "{torn"
    assert await scalar(postgres, "SELECT id FROM redraws WHERE code = 'OWED'") == 2**62


async def test_a_row_that_is_refused_leaves_not_even_a_table(source, postgres):
    change(source, "UPDATE standings SET digits = 1 << 40")
    with pytest.raises(StartupError, match="Cannot finish the copy"):
        await copying.copy_to_postgres(source, postgres)
    assert await scalar(postgres, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == 0


async def test_a_row_that_arrives_changed_undoes_the_copy(source, postgres):
    await upkeep.migrate(postgres)
    async with postgres.write() as connection:
        await connection.exec_driver_sql(
            "CREATE FUNCTION skim() RETURNS trigger LANGUAGE plpgsql "
            "AS 'BEGIN NEW.amount = NEW.amount - 1; RETURN NEW; END'"
        )
        await connection.exec_driver_sql(
            "CREATE TRIGGER skim BEFORE INSERT ON standings FOR EACH ROW EXECUTE FUNCTION skim()"
        )
    with pytest.raises(StartupError, match="standings read back changed"):
        await copying.copy_to_postgres(source, postgres)
    assert not any((await rows(postgres)).values())


async def test_a_database_with_rows_is_not_copied_into(source, postgres):
    await upkeep.migrate(postgres)
    async with postgres.write() as connection:
        await connection.execute(insert(schema.servers).values(id=1))
    with pytest.raises(SetupError, match="has rows in servers"):
        await copying.copy_to_postgres(source, postgres)


async def test_a_source_in_use_or_of_another_program_is_refused(source, sqlite, postgres, tmp_path):
    await upkeep.migrate(sqlite)
    await rows(sqlite)
    with pytest.raises(SetupError, match="is in use"):
        await copying.copy_to_postgres(source, postgres)

    change(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    with pytest.raises(SetupError, match="not this bot's database"):
        await copying.copy_to_postgres(tmp_path / "other.db", postgres)


@pytest.mark.parametrize("script", ["", "CREATE TABLE recipes (name)", "CREATE TABLE deals (id)"])
async def test_an_empty_file_or_another_programs_is_not_backed_up(script, sqlite_url, tmp_path):
    change(tmp_path / "bot.db", script)
    async with Database(sqlite_url) as database:
        with pytest.raises(SetupError, match="not this bot's database"):
            await copying.back_up(database, tmp_path / "copy.db")
    assert names(tmp_path) == ["bot.db"]


async def test_a_backup_that_fails_part_way_leaves_no_file(source, sqlite, tmp_path):
    with source.open("r+b") as file:
        file.seek(-4096, 2)
        file.write(b"\xff" * 4096)
    with pytest.raises(StartupError, match=r"Cannot copy .* malformed"):
        await copying.back_up(sqlite, tmp_path / "copy.db")
    assert names(tmp_path) == ["bot.db"]


async def test_a_backup_never_replaces_a_file_even_one_that_appears_meanwhile(sqlite, tmp_path):
    target = tmp_path / "copy.db"
    event.listen(sqlite.engine.sync_engine, "connect", lambda *_: target.write_text("mine"))
    for _ in range(2):
        with pytest.raises(SetupError, match="exists already"):
            await copying.back_up(sqlite, target)
    assert (target.read_text(), names(tmp_path)) == ("mine", ["bot.db", "copy.db"])


async def test_format_2_is_copied_with_its_games_and_debts(source, sqlite, postgres):
    restore(source, format_2.DUMP)
    await upkeep.migrate(sqlite)
    await sqlite.close()

    counts = await copying.copy_to_postgres(source, postgres)

    assert [counts[name] for name in ("games", "deals", "balances", "payments")] == [1, 10, 3, 1]
    assert await rows(postgres) == await rows(sqlite)
