"""Migrations, and other work on the database as a whole."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, delete, func, insert, inspect, select, text
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import DatabaseDownError, SetupError
from bot.storage.engine.database import Database, cause_of
from bot.storage.engine.diagnosis import check_access, plain_failures
from bot.storage.schema import synced_commands

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")

_MIGRATIONS = Path(__file__).parents[1] / "migrations"
_MIGRATION_LOCK = 0x1C3B07  # Any number will do, so long as every process uses the same one.
_LONGEST_WAIT, _PAUSE = 600, 0.1  # Seconds. Another process may be migrating a big database.
_LOCKED = "database is locked"  # SQLite's own words.


async def migrate(database: Database) -> None:
    """Bring the schema up to date in one transaction."""
    if database.file:
        check_access(database.file)
    await _patiently(partial(_migrate, database))
    if database.is_sqlite:  # Not before, since a database that is refused stays untouched.
        await _patiently(partial(_keep_a_write_ahead_log, database))
    database.is_migrated = True


async def upgrade(database: Database, connection: AsyncConnection) -> None:
    """Migrate within the caller's transaction. This fails if another process is migrating."""
    await _claim_turn(database, connection)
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

    async def attempt() -> bool:
        async with database.write() as connection:
            await _claim_turn(database, connection)
            if await connection.scalar(select(synced_commands.c.digest).where(mine)) == digest:
                return False
            await sync()
            await connection.execute(delete(synced_commands).where(mine))
            await connection.execute(
                insert(synced_commands).values(application_id=application, digest=digest)
            )
        return True

    return await _patiently(attempt)


async def _migrate(database: Database) -> None:
    async with database.write() as connection:
        await upgrade(database, connection)


async def _keep_a_write_ahead_log(database: Database) -> None:
    async with database.read() as connection:
        await connection.exec_driver_sql("PRAGMA journal_mode = WAL")


async def _claim_turn(database: Database, connection: AsyncConnection) -> None:
    """Take PostgreSQL's lock or fail at once, since waiting would exceed the query timeout."""
    claim = select(func.pg_try_advisory_xact_lock(_MIGRATION_LOCK))
    if not (database.is_sqlite or await connection.scalar(claim)):
        raise SQLAlchemyError(_LOCKED)


async def _patiently(attempt: Callable[[], Awaitable[_Result]]) -> _Result:
    """Try a step of starting up again and again, while another process is in the way."""
    give_up_at, has_waited = time.monotonic() + _LONGEST_WAIT, False
    with plain_failures():
        while True:
            try:
                return await attempt()
            except DatabaseDownError as error:
                if _LOCKED not in cause_of(error) or time.monotonic() > give_up_at:
                    raise
            if not has_waited:
                log.info("Waiting for another process to finish with the database")
            has_waited = True
            await asyncio.sleep(_PAUSE)


def _is_current(connection: Connection) -> bool:
    """Compare revisions without loading Alembic. A migration's file is named for its revision."""
    known = {file.name.partition("_")[0] for file in _MIGRATIONS.glob("versions/[0-9]*.py")}
    if not inspect(connection).has_table("alembic_version"):
        return False
    found = set(connection.scalars(text("SELECT version_num FROM alembic_version")))
    if not found <= known:
        raise SetupError(
            "The database was written by a newer version of the bot, and has not been touched. "
            "Upgrade the bot."
        )
    return found == {max(known)}


def _upgrade(connection: Connection) -> None:
    if not _is_current(connection):
        from alembic import command  # It takes 8 MB, and few starts need it.
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
