"""Copying a whole database: to a backup, or from SQLite to PostgreSQL."""

import hashlib
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import (
    URL,
    RowMapping,
    Table,
    TableClause,
    column,
    func,
    insert,
    inspect,
    select,
    table,
    text,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError, StartupError
from bot.storage.engine import upkeep
from bot.storage.engine.database import Database
from bot.storage.engine.diagnosis import plain_failures
from bot.storage.schema import metadata

_BATCH = 200


async def back_up(database: Database, target: Path) -> None:
    """Write a consistent copy of a SQLite database, while others may be writing to it."""
    if not database.file:
        raise SetupError("This backs up SQLite. For PostgreSQL, use pg_dump.")
    failed = f"Cannot copy {database.file} to {target}"
    try:
        _check_files(database.file, target)
        with TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder:
            unfinished = Path(folder, target.name)
            with plain_failures(failed):
                async with database.read() as connection:
                    if not await _is_the_bots(connection):
                        raise SetupError(f"{database.file} is not this bot's database.")
                    await connection.execute(text("VACUUM INTO :file"), {"file": str(unfinished)})
            _move_to_a_free_name(unfinished, target)
    except FileExistsError:
        raise SetupError(f"{target} exists already. Name a new file.") from None
    except OSError as error:
        raise StartupError(f"{failed}: {error.strerror}.") from None


async def copy_to_postgres(source: Path, target: Database) -> dict[str, int]:
    """Copy and verify every row in one transaction, and return how many each table has."""
    if target.is_sqlite:
        raise SetupError("Set database_url to the PostgreSQL database that is to be filled.")
    with plain_failures("Cannot finish the copy"):
        async with _migrated_snapshot(source) as old, target.write() as new:
            await upkeep.upgrade(target, new)
            for each in metadata.sorted_tables:
                await _hold_empty(new, each)
            counts = {each.name: await _copy(old, new, each) for each in metadata.sorted_tables}
            for each in metadata.sorted_tables:
                await _continue_ids(old, new, each)
    return counts


def _check_files(source: Path, target: Path) -> None:
    if not source.is_file():
        raise SetupError(f"There is no database at {source}.")
    if target.exists():
        raise FileExistsError


async def _is_the_bots(connection: AsyncConnection) -> bool:
    """Every version has had this table. Another program could well have one called deals."""
    return await connection.run_sync(lambda sync: inspect(sync).has_table("deal_keys"))


def _move_to_a_free_name(file: Path, target: Path) -> None:
    target.touch(exist_ok=False)  # A rename alone would replace a file that has appeared since.
    try:
        file.replace(target)
    except OSError:
        target.unlink()
        raise


@asynccontextmanager
async def _migrated_snapshot(source: Path) -> AsyncIterator[AsyncConnection]:
    """Migrate a temporary copy, so that the source stays as it is."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "snapshot.db")
        async with _opened(source) as original:
            await back_up(original, file)
        _check_closed(source)
        async with _opened(file) as snapshot:
            async with snapshot.write() as connection:
                await upkeep.upgrade(snapshot, connection)
            async with snapshot.read() as connection:
                yield connection


def _opened(file: Path) -> Database:
    return Database(URL.create("sqlite", database=str(file)))


def _check_closed(source: Path) -> None:
    if Path(f"{source.resolve()}-wal").exists():  # The last connection to close removes it.
        raise SetupError(f"{source} is in use. Stop the bot, or its next votes would be lost.")


async def _hold_empty(new: AsyncConnection, each: Table) -> None:
    await new.execute(text(f'LOCK TABLE "{each.name}"'))
    if await new.scalar(select(func.count()).select_from(each)):
        raise SetupError(f"The PostgreSQL database has rows in {each.name}. Name an empty one.")


async def _copy(old: AsyncConnection, new: AsyncConnection, each: Table) -> int:
    stored, sent, found = _as_stored(each), Counter[bytes](), Counter[bytes]()
    async for rows in _batches(old, stored):
        await new.execute(insert(stored), [dict(row) for row in rows])
        sent.update(_digests(rows))
    async for rows in _batches(new, stored):
        found.update(_digests(rows))
    if found != sent:
        raise StartupError(f"The rows of {each.name} read back changed, so nothing was copied.")
    return sent.total()


def _as_stored(each: Table) -> TableClause:
    """The table without its conversions, so that documents are copied letter for letter."""
    plain = (column(c.name, getattr(c.type, "impl_instance", c.type)) for c in each.columns)
    return table(each.name, *plain)


async def _batches(
    connection: AsyncConnection, stored: TableClause
) -> AsyncIterator[Sequence[RowMapping]]:
    async with connection.stream(select(stored)) as result:
        async for rows in result.mappings().partitions(_BATCH):
            yield rows


def _digests(rows: Iterable[RowMapping]) -> Iterable[bytes]:
    return (hashlib.sha256(repr(dict(row)).encode()).digest() for row in rows)


async def _continue_ids(old: AsyncConnection, new: AsyncConnection, each: Table) -> None:
    """Go on from the highest id ever given, since a stale click may still name a deleted row."""
    if (key := each.autoincrement_column) is None:
        return
    highest = await old.scalar(select(func.max(key))) or 0
    given = text("SELECT seq FROM sqlite_sequence WHERE name = :name")
    if highest := max(highest, await old.scalar(given, {"name": each.name}) or 0):
        restart = text("SELECT setval(pg_get_serial_sequence(:name, :key), :highest)")
        await new.execute(restart, {"name": each.name, "key": key.name, "highest": highest})
