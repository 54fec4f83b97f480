"""Connections and transactions, alike on SQLite and PostgreSQL."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Self

from sqlalchemy import URL, BigInteger, Table, cast, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import DatabaseDownError, SetupError
from bot.storage.engine import postgres_url

log = logging.getLogger(__name__)

_PATIENCE = 8  # Seconds to wait for a connection, a lock or a query.
# Every writer waits while SQLite's file is rebuilt, so a big one is rebuilt only once a day.
_BIG_FILE, _REST_OF_A_BIG_FILE = 50_000_000, 24 * 3600
_OLDEST_SQLITE = (3, 35)  # The first with RETURNING and DROP COLUMN.
_OLDEST_CONNECTION = 200  # Seconds. Some networks drop an idle one, unannounced, after 240.
_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_UNCONFIRMED = (
    "The database stopped answering at the last moment, so that may or may not have been "
    "recorded. Do it again to be sure."
)


class Database:
    def __init__(self, url: str | URL) -> None:
        url = _parsed(url)
        self.engine = _engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        # PostgreSQL's statements each see the latest anyway, so BEGIN and ROLLBACK only cost time.
        outside_transactions = {} if self.is_sqlite else {"isolation_level": "AUTOCOMMIT"}
        self._reader = self.engine.execution_options(**outside_transactions)
        self.file = Path(str(url.database)) if self.is_sqlite else None
        self.caveat = postgres_url.caveat(url)
        self.is_migrated = False
        self.needs_scrub = False  # A long read, such as a backup, can hold a scrub up.
        self._next_rebuild = 0.0
        # SQLite has one writer at a time, and would make the others poll for their turn.
        self._one_writer = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.engine.dispose()

    @asynccontextmanager
    async def read(self, *, in_transaction: bool = False) -> AsyncIterator[AsyncConnection]:
        """Rows can be streamed only `in_transaction`."""
        try:
            connection = await (self.engine if in_transaction else self._reader).connect()
        except Exception as error:  # Drivers raise their own classes while connecting.
            raise self._down(error) from error
        try:
            yield connection
        except (SQLAlchemyError, OSError) as error:
            raise self._down(error) from error
        finally:
            await connection.close()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """Run one transaction. A row read `with_for_update` cannot change until it ends."""
        async with AsyncExitStack() as stack:
            if self.is_sqlite:
                try:
                    async with asyncio.timeout(_PATIENCE):
                        await stack.enter_async_context(self._one_writer)
                except TimeoutError as error:
                    raise self._down(error) from error
            connection = await stack.enter_async_context(self.read(in_transaction=True))
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            try:
                await connection.commit()
            except (SQLAlchemyError, OSError) as error:
                raise self._down(error, _UNCONFIRMED) from error

    async def take_turns(self, connection: AsyncConnection, key: int) -> None:
        """Wait for any other transaction that gave this key. SQLite's writers all take turns."""
        if not self.is_sqlite:
            await connection.execute(select(func.pg_advisory_xact_lock(cast(key, BigInteger))))

    async def scrub(self) -> None:
        """Clear SQLite's files of deleted data. If that must wait, `needs_scrub` says so.

        Copies linger in the write-ahead log, and in the unused parts of pages that are in use.
        """
        if not self.file:
            return
        with suppress(DatabaseDownError):
            async with self._one_writer:
                self.needs_scrub = True
                async with self.read() as connection:
                    # Empty the log first, since VACUUM writes the whole database to it.
                    if await _empty_log(connection) and time.monotonic() >= self._next_rebuild:
                        if self.file.stat().st_size > _BIG_FILE:
                            self._next_rebuild = time.monotonic() + _REST_OF_A_BIG_FILE
                        await connection.exec_driver_sql("VACUUM")
                        self.needs_scrub = not await _empty_log(connection)

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """Start an insert that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def _down(self, error: Exception, *message: str) -> DatabaseDownError:
        if self.is_migrated:  # Before that, the failure is reported as the reason for not starting.
            log.warning("The database failed: %s", cause_of(error))
        return DatabaseDownError(*message)


def cause_of(error: BaseException) -> str:
    """Return the driver's own words for a failure, without the statement or its values."""
    cause = error.__cause__ if isinstance(error, DatabaseDownError) else error
    cause = cause.orig if isinstance(cause, DBAPIError) else cause
    return str(cause).partition("\n")[0] or type(cause).__name__


async def _empty_log(connection: AsyncConnection) -> bool:
    """Every writer waits behind this, so it gives up soon if a reader is in the way."""
    # A connection whose copy of the schema is out of date would find the tables locked.
    await connection.exec_driver_sql("SELECT count(*) FROM sqlite_master")
    await connection.exec_driver_sql("PRAGMA busy_timeout = 250")
    try:
        return not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).scalar()
    finally:
        await connection.exec_driver_sql(f"PRAGMA busy_timeout = {_PATIENCE * 1000}")


def _parsed(text: str | URL) -> URL:
    try:
        url = make_url(text)
        return url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise SetupError("database_url must be a sqlite:/// or postgresql:// URL.") from None


def _engine(url: URL) -> AsyncEngine:
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise SetupError("database_url must name a file, or a restart would lose every deal.")
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise SetupError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or later."
                " Use a newer Python or system, or PostgreSQL."
            )
        engine = create_async_engine(
            url, hide_parameters=True, pool_timeout=_PATIENCE, connect_args={"timeout": _PATIENCE}
        )
        event.listen(engine.sync_engine, "connect", _set_up_sqlite)
        return engine
    address, arguments = postgres_url.for_asyncpg(url)
    try:
        engine = create_async_engine(
            address,
            hide_parameters=True,
            pool_timeout=_PATIENCE,
            pool_recycle=_OLDEST_CONNECTION,
            connect_args={"timeout": _PATIENCE, "command_timeout": _PATIENCE} | arguments,
        )
    except ModuleNotFoundError:
        raise SetupError('PostgreSQL needs its extra: run pip install ".[postgres]".') from None
    event.listen(engine.sync_engine, "checkout", _refuse_if_closed)
    return engine


def _refuse_if_closed(connection: DBAPIConnection, *_: object) -> None:
    """The driver hears when a server closes a connection, so no ping is needed to find out."""
    if connection.driver_connection.is_closed():
        raise DisconnectionError  # The pool then opens another.


def _set_up_sqlite(connection: DBAPIConnection, _: object) -> None:
    cursor = connection.cursor()
    for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
