"""The payouts last posted in each channel. They name nobody, and are read only in that channel."""

from datetime import datetime

from sqlalchemy import delete, select, update

from bot.storage.database import Database
from bot.storage.places import Place
from bot.storage.schema import posted_payouts


class PostedPayouts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def post(self, place: Place, key: int, payouts: str, until: datetime) -> None:
        row = {"request_id": key, "payouts": payouts, "lapses_at": until}
        insert = self._database.insert(posted_payouts).values(
            channel_id=place.channel, server_id=place.server, audience_id=place.audience, **row
        )
        async with self._database.write() as connection:
            await connection.execute(
                insert.on_conflict_do_update(index_elements=["channel_id"], set_=row)
            )

    async def revise(self, channel: int, key: int, payouts: str, now: datetime) -> datetime | None:
        """Return when they lapse, or None if they have lapsed or been replaced already."""
        standing = update(posted_payouts).filter_by(channel_id=channel, request_id=key)
        revised = standing.where(posted_payouts.c.lapses_at > now).values(payouts=payouts)
        async with self._database.write() as connection:
            until: datetime | None = await connection.scalar(
                revised.returning(posted_payouts.c.lapses_at)
            )
        return until

    async def standing(self, channel: int, now: datetime) -> str:
        here = select(posted_payouts.c.payouts).filter_by(channel_id=channel)
        async with self._database.read() as connection:
            return await connection.scalar(here.where(posted_payouts.c.lapses_at > now)) or ""

    async def purge(self, now: datetime) -> None:
        async with self._database.write() as connection:
            await connection.execute(
                delete(posted_payouts).where(posted_payouts.c.lapses_at <= now)
            )
