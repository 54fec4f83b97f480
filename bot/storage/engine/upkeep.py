"""Migrations, and other work on the database as a whole."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, select, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError
from bot.storage.engine.database import Database, cause_of
from bot.storage.engine.diagnosis import check_access, plain_failures
from bot.storage.schema import synced_commands

_MIGRATIONS = Path(__file__).parents[1] / "migrations"
_MIGRATION_LOCK = 0x1C3B07  # Any number will do, so long as every process uses the same one.
_TRIES, _PAUSE = 80, 0.1


async def migrate(database: Database) -> None:
    """Bring the schema up to date in one transaction."""
    if database.file:
        check_access(database.file)
    with plain_failures():
        async with database.write() as connection:
            await upgrade(database, connection)
        if database.is_sqlite:  # Not before, since a database that is refused stays untouched.
            await _keep_a_write_ahead_log(database)
    database.is_migrated = True


async def upgrade(database: Database, connection: AsyncConnection) -> None:
    """Migrate within the caller's transaction. Processes that start together take turns."""
    await database.take_turns(connection, _MIGRATION_LOCK)
    await connection.run_sync(_upgrade)


async def is_current(database: Database) -> bool:
    """Whether there is nothing to migrate. This changes nothing."""
    if database.file:
        check_access(database.file)
        if not database.file.exists():
            return False
    with plain_failures():
        async with database.read() as connection:
            return await connection.run_sync(_is_current)


async def sync_once(
    database: Database, application: int, digest: str, sync: Callable[[], Awaitable[object]]
) -> bool:
    """Call `sync` unless these commands are known to be synced. Others wait for the outcome."""
    mine = synced_commands.c.application_id == application
    with plain_failures():
        async with database.write() as connection:
            first = database.insert(synced_commands).values(application_id=application, digest="")
            await connection.execute(first.on_conflict_do_nothing())
            known = select(synced_commands.c.digest).where(mine).with_for_update()
            if await connection.scalar(known) == digest:
                return False
            await sync()
            await connection.execute(update(synced_commands).where(mine).values(digest=digest))
    return True


async def _keep_a_write_ahead_log(database: Database) -> None:
    """For this one statement, SQLite fails at once rather than wait for another writer."""
    async with database.read() as connection:
        for tries_left in reversed(range(_TRIES)):
            try:
                await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            except OperationalError as error:
                if not (tries_left and "locked" in cause_of(error)):
                    raise
                await asyncio.sleep(_PAUSE)
            else:
                return


def _is_current(connection: Connection) -> bool:
    scripts = ScriptDirectory(_MIGRATIONS)
    found = set(MigrationContext.configure(connection).get_current_heads())
    if not found <= {script.revision for script in scripts.walk_revisions()}:
        raise SetupError(
            "The database was written by a newer version of the bot, and has not been touched. "
            "Upgrade the bot."
        )
    return found == set(scripts.get_heads())


def _upgrade(connection: Connection) -> None:
    if not _is_current(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
