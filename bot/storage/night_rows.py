"""Write a night and its finishes, inside a transaction that someone else holds."""

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import UnreadableError
from bot.storage.documents.night import NightDocument
from bot.storage.schema import deals, finishes, nights
from bot.storage.unreadable import loaded
from icm_core.deal.state import Deal
from icm_core.league.nights import Night, following


async def follow(connection: AsyncConnection, code: str, deal: Deal) -> None:
    """Start an agreed deal's night, or keep it in step with the deal."""
    locked = select(nights.c.night).filter_by(code=code).with_for_update()
    if document := await connection.scalar(locked):
        try:
            await rewrite(connection, code, following(loaded(document.load, code), deal))
        except UnreadableError:  # The deal goes on, and the season drops what it cannot correct.
            await connection.execute(delete(finishes).filter_by(code=code))
        return
    place = select(deals.c.server_id, deals.c.audience_id, deals.c.channel_id).filter_by(code=code)
    await add(connection, code, following(None, deal), *(await connection.execute(place)).one())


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
    record, places = night.record, night.scored_places
    return [
        {
            "code": code,
            "position": position,
            "key": finisher.key,
            "name": finisher.name,
            "place": places[position],
            "is_placed": finisher.place is not None,
            "entries": record.entries,
            "currency": record.currency.code,
            "digits": record.currency.digits,
            "won": finisher.won,
            "paid_in": record.paid_in(finisher),
        }
        for position, finisher in enumerate(() if night.void else record.finishers)
    ]


async def _add_finishes(connection: AsyncConnection, code: str, night: Night) -> None:
    if rows := finish_rows(code, night):
        await connection.execute(insert(finishes), rows)
