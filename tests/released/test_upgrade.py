"""Both released formats upgrade whole, on both databases, despite a kill or a damaged record."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, insert, select, text

from bot.storage import Storage, schema
from bot.storage.engine import upkeep
from tests.released import format_1, format_2
from tests.released.format_1 import restore

DUMPS = pytest.mark.parametrize("dump", [format_1.DUMP, format_2.DUMP], ids=["1", "2"])
KILLED_AT_THE_LAST_STEP = """
import asyncio, os, signal, sys
from sqlalchemy import event
from bot.storage import Storage
from bot.storage.engine import upkeep

database = Storage(sys.argv[1]).database

@event.listens_for(database.engine.sync_engine, "after_cursor_execute")
def kill(connection, cursor, statement, *_):
    if statement == "BEGIN IMMEDIATE":  # So that unfinished work reaches the file.
        connection.exec_driver_sql("PRAGMA cache_size = 1")
    if "SET version_num='0008'" in statement:
        os.kill(os.getpid(), signal.SIGKILL)

asyncio.run(upkeep.migrate(database))
"""


async def install(dump, url):
    """Put a dump in a database of either kind, with the tables of its own release."""
    if url.startswith("sqlite"):
        restore(url.removeprefix("sqlite:///"), dump)
        return
    async with Storage(url).database as database, database.write() as connection:
        await connection.run_sync(copy_rows, dump)


def copy_rows(connection, dump):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(dump)
        old.row_factory = sqlite3.Row
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "bot.storage:migrations")
        command.upgrade(config, old.execute("SELECT * FROM alembic_version").fetchone()[0])
        (tables := MetaData()).reflect(connection)
        for table in tables.sorted_tables:
            rows = list(map(dict, old.execute(f"SELECT * FROM {table.name}")))
            if rows and table.name != "alembic_version":
                connection.execute(insert(table), rows)


async def upgraded_rows(url):
    """Every row, less the code that a game is given at random."""
    async with Storage(url).database as database:
        await upkeep.migrate(database)
        async with database.read() as connection:
            return {
                name: sorted(map(repr, await connection.execute(select(*columns))))
                for name, table in schema.metadata.tables.items()
                if (columns := [c for c in table.c if c is not schema.games.c.code])
            }


async def expected_rows(dump):
    """The other tests here hold an undisturbed upgrade on SQLite to what each release showed."""
    await install(dump, "sqlite:///undisturbed.db")
    return await upgraded_rows("sqlite:///undisturbed.db")


@DUMPS
async def test_a_killed_upgrade_is_done_whole_at_the_next_start(dump, database_url):
    await install(dump, database_url)

    program = [sys.executable, "-c", KILLED_AT_THE_LAST_STEP, database_url]
    bot = await asyncio.create_subprocess_exec(*program, cwd=Path(__file__).parents[2])

    assert await bot.wait() == -signal.SIGKILL
    assert await upgraded_rows(database_url) == await expected_rows(dump)


@pytest.mark.parametrize(
    "damage",
    [
        "substr(deal, 1, 99)",
        "'[]'",
        """replace(deal, '"name":"Ann"', '"name":null')""",
        """replace(deal, '"order":[2', '"order":[7')""",
    ],
)
async def test_a_damaged_deal_in_format_1_costs_only_its_own_night(database_url, damage, caplog):
    code = format_1.SETTLED
    update = f"UPDATE deals SET deal = {damage} WHERE code = '{code}';"
    await install(format_1.DUMP + update, database_url)

    rows, whole = await upgraded_rows(database_url), await expected_rows(format_1.DUMP)

    assert len(rows["deals"]) == 12
    for table in ("nights", "finishes"):
        assert rows[table] == [row for row in whole[table] if code not in row] != whole[table]
    assert f"Record {code} cannot be read" in caplog.text


async def test_damaged_records_in_format_2_cost_no_season_or_balance(database_url):
    damage = (
        "UPDATE deals SET deal = '{'; UPDATE nights SET night = '{';"
        "UPDATE servers SET house = '{'; UPDATE requests SET request = '{';"
        "UPDATE posted_payouts SET payouts = '{';"
    )
    await install(format_2.DUMP + damage, database_url)

    rows, whole = await upgraded_rows(database_url), await expected_rows(format_2.DUMP)

    for each in (rows, whole):  # The last three columns are copied from the night's document.
        each["finishes"] = [row.rsplit(", ", 3)[0] for row in each["finishes"]]
    for table in ("finishes", "standings", "balances", "payments", "players"):
        assert rows[table] == whole[table] != []


@pytest.mark.parametrize(
    ("change", "open_game"),
    [
        ("", format_2.OPEN),
        (f"UPDATE deals SET agreed_at = 1 WHERE code = '{format_2.RIVAL}';", format_2.RIVAL),
    ],
)
async def test_linked_cards_join_the_game_that_has_their_night(database_url, change, open_game):
    await install(format_2.DUMP + change, database_url)
    async with Storage(database_url).database as database:
        await upkeep.migrate(database)
        async with database.read() as connection:
            games = dict((await connection.execute(text("SELECT code, game FROM deals"))).all())

    assert games == {code: code for code in format_2.SHOWN["cards"]} | {
        format_2.PASSED_OVER: format_2.PREFERRED,
        format_2.OPEN: open_game,
        format_2.RIVAL: open_game,
    }
