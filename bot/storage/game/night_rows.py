"""Write a night and its finishes, inside the caller's transaction."""

from hashlib import blake2b

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.documents.game import NightDocument
from bot.storage.engine.database import Database
from bot.storage.schema import finishes, nights
from bot.storage.unreadable import loaded
from icm_core.league.nights import Night
from icm_core.league.seasons import Finish


async def lock_game(database: Database, connection: AsyncConnection, code: str) -> None:
    """Wait for any other change to a game's deals or night. Take this before any other lock."""
    digest = blake2b(code.encode(), digest_size=8).digest()
    await database.take_turns(connection, int.from_bytes(digest, "big", signed=True))


async def to_change(connection: AsyncConnection, code: str) -> Night | None:
    """Return a game's night, if it has one. A damaged one raises `UnreadableError`."""
    locked = select(nights.c.night).filter_by(code=code).with_for_update()
    document = await connection.scalar(locked)
    return loaded(document.load, code) if document else None


async def add(
    connection: AsyncConnection, code: str, night: Night, server: int, audience: int, channel: int
) -> None:
    place = {"server_id": server, "audience_id": audience, "channel_id": channel}
    await connection.execute(insert(nights), {"code": code, **place, **columns(night)})
    await _add_finishes(connection, code, night)


async def rewrite(connection: AsyncConnection, code: str, night: Night) -> None:
    await connection.execute(update(nights).filter_by(code=code).values(columns(night)))
    await connection.execute(delete(finishes).filter_by(code=code))
    await _add_finishes(connection, code, night)


def columns(night: Night) -> dict[str, object]:
    return {"played_at": night.record.played_at, "night": NightDocument.of(night)}


def finish_rows(code: str, night: Night) -> list[dict[str, object]]:
    return [
        dict(zip(("code", *Finish._fields[1:]), finish, strict=True), position=position)
        for position, finish in enumerate(() if night.void else night.finishes(code))
    ]


async def _add_finishes(connection: AsyncConnection, code: str, night: Night) -> None:
    if rows := finish_rows(code, night):
        await connection.execute(insert(finishes), rows)
