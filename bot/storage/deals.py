"""Deals: each change is made under a lock on its row, and committed before it is returned."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Row, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import DatabaseDownError
from bot.storage import duplicates, night_rows, redraws
from bot.storage.database import Database
from bot.storage.documents.deal import DealDocument
from bot.storage.ledger import Ledger
from bot.storage.places import Place, new_code
from bot.storage.players import store_names
from bot.storage.schema import deal_keys, deals, standings
from bot.storage.unreadable import loaded
from icm_core.deal.erasure import people
from icm_core.deal.state import Deal, Status
from icm_core.errors import DealError
from icm_core.league.players import player_key
from icm_core.league.standings import contributions

_TOTALS = ("deals", "amount", "over_icm", "played_for")
_GONE = "That deal is no longer stored."


@dataclass(frozen=True)
class StoredDeal:
    code: str
    place: Place
    deal: Deal
    game: str
    redraw: int | None = field(default=None, compare=False)  # Owed by the change that made this.

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        return cls(row.code, Place.of(row), loaded(row.deal.load, row.code), row.game)


class Deals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, deal: Deal, place: Place) -> StoredDeal:
        code = new_code()
        async with self._database.write() as connection:
            await self._database.take_turns(connection, place.audience)
            first = await duplicates.first_for_table(connection, deal, place.audience)
            deal = replace(deal, same_game_as=first)
            stored = StoredDeal(code, place, deal, code, await redraws.owe(connection, code))
            if place.server:
                mentioned = {seat.named_after: seat.name for seat in deal.seats if seat.named_after}
                await store_names(self._database, connection, place.server, mentioned)
            where = {"server_id": place.server, "audience_id": place.audience}
            row = {
                "code": code,
                "game": code,
                "channel_id": place.channel,
                **where,
                **_columns(deal),
            }
            await connection.execute(insert(deals), row)
            await self._index(connection, None, stored)
        return stored

    async def get(self, code: str) -> StoredDeal:
        async with self._database.read() as connection:
            row = (await connection.execute(select(deals).where(deals.c.code == code))).first()
        if row is None:
            raise DealError(_GONE)
        return StoredDeal.of(row)

    async def change(
        self, code: str, step: Callable[[Deal], Deal]
    ) -> tuple[StoredDeal, StoredDeal]:
        """Apply `step` to the deal as it stands. Return the deal before and after."""
        async with self._database.write() as connection:
            locked = select(deals).where(deals.c.code == code).with_for_update()
            if (row := (await connection.execute(locked)).first()) is None:
                raise DealError(_GONE)
            before = StoredDeal.of(row)
            after = replace(before, deal=step(before.deal))
            if len(after.deal.accepted) > len(before.deal.accepted):
                await self._database.take_turns(connection, after.place.audience)
                await duplicates.refuse_if_agreed(connection, code, after.deal)
            if after != before:
                changed = update(deals).where(deals.c.code == code)
                await connection.execute(changed, _columns(after.deal))
                await self._index(connection, before.deal, after)
                if after.place.server and after.deal.results:
                    ledger = await Ledger.locked(self._database, connection, after.place.server)
                    await ledger.follow(code, after.place.audience, before.deal, after.deal)
                if not _is_secret_vote(before.deal, after.deal):
                    after = replace(after, redraw=await redraws.owe(connection, code))
        if _drops_secret_votes(before.deal, after.deal):
            with suppress(DatabaseDownError):  # The change stands, and the scrub is tried again.
                await self._database.scrub()
        return before, after

    async def set_message(self, code: str, message: int) -> None:
        async with self._database.write() as connection:
            card = update(deals).where(deals.c.code == code).values(message_id=message)
            await connection.execute(card)

    async def overdue(self, now: datetime, limit: int, but: Collection[str] = ()) -> list[str]:
        late = select(deals.c.code).where(deals.c.status == Status.OPEN, deals.c.deadline <= now)
        late = late.where(deals.c.code.not_in(but))
        async with self._database.read() as connection:
            return list(await connection.scalars(late.order_by(deals.c.deadline).limit(limit)))

    async def purge(self, dead_since: datetime) -> None:
        """Delete the deals that were never agreed."""
        dead = deals.c.status.in_([status for status in Status if status is not Status.AGREED])
        async with self._database.write() as connection:
            await connection.execute(delete(deals).where(dead, deals.c.deadline < dead_since))

    async def _index(
        self, connection: AsyncConnection, before: Deal | None, stored: StoredDeal
    ) -> None:
        """Bring the search keys and the standings into line with a changed deal."""
        after, keys = stored.deal, keys_of(stored.deal)
        if not before or (keys_of(before), before.agreed_at) != (keys, after.agreed_at):
            await connection.execute(delete(deal_keys).where(deal_keys.c.code == stored.code))
            row = {"code": stored.code, "server_id": stored.place.server}
            rows = [row | {"key": key, "agreed_at": after.agreed_at} for key in keys]
            await connection.execute(insert(deal_keys), rows)
        if stored.place.server:
            await self._count(connection, before, after, stored.place)
            if after.status is Status.AGREED:
                await night_rows.follow(connection, stored.code, after)

    async def _count(
        self, connection: AsyncConnection, before: Deal | None, after: Deal, place: Place
    ) -> None:
        was, now = contributions(before) if before else [], contributions(after)
        where = {"server_id": place.server, "audience_id": place.audience}
        changes: list[dict[str, Any]] = [
            asdict(standing) | where | {total: sign * getattr(standing, total) for total in _TOTALS}
            for sign, ours, theirs in ((-1, was, now), (1, now, was))
            for standing in ours
            if standing not in theirs
        ]
        add = self._database.insert(standings)
        sums = {total: standings.c[total] + add.excluded[total] for total in _TOTALS}
        # In one order, so that two deals among the same players cannot deadlock.
        for change in sorted(changes, key=lambda change: change["player"]):
            newer_name = {"name": add.excluded.name} if change["deals"] > 0 else {}
            upsert = add.on_conflict_do_update(
                index_elements=list(standings.primary_key), set_=sums | newer_name
            )
            await connection.execute(upsert, change)
        if was:
            here = [standings.c[column] == value for column, value in where.items()]
            await connection.execute(delete(standings).where(*here, standings.c.deals == 0))


def person_key(person: int) -> str:
    return f"person:{person}"


def keys_of(deal: Deal) -> set[str]:
    players = {player_key(who) for seat in deal.seats for who in (seat.holder, seat.name) if who}
    return players | set(map(person_key, people(deal))) | duplicates.game_keys(deal)


def _is_secret_vote(before: Deal, after: Deal) -> bool:
    """Even an edit that changed nothing would show the table that someone had voted."""
    was, now = ([replace(seat, vote=None) for seat in deal.seats] for deal in (before, after))
    return after.secret and was == now and replace(before, seats=after.seats) == after


def _drops_secret_votes(before: Deal, after: Deal) -> bool:
    seats = zip(before.seats, after.seats, strict=True)
    return before.secret and any(was.vote and was.vote != now.vote for was, now in seats)


def _columns(deal: Deal) -> dict[str, Any]:
    return {
        "deal": DealDocument.of(deal),
        "status": deal.status,
        "deadline": deal.deadline,
        "agreed_at": deal.agreed_at,
    }
