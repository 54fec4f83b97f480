"""Reading a server's agreed deals. Every query is held to the channels that its reader can see."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Table,
    exists,
    false,
    func,
    or_,
    select,
    true,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.game.deals import StoredDeal
from bot.storage.league import players
from bot.storage.places import Place
from bot.storage.schema import (
    balances,
    deal_keys,
    deals,
    finishes,
    metadata,
    nights,
    payments,
    standings,
)
from bot.storage.unreadable import or_none
from icm_core.deal.state import Deal, Status
from icm_core.league.players import Directory, player_key
from icm_core.league.standings import Standing, by_player, repeats

MAX_STANDINGS = 1000


@dataclass(frozen=True)
class Scope:
    """One server's channels. With no `audiences`, that is all of them.

    A negative audience is a deleted channel that everyone could read, and still can.
    """

    server: int
    audiences: frozenset[int] | None
    reader: int = 0  # Who also sees their own debts, and their own nights in deleted channels.
    channels: frozenset[int] = frozenset()  # All that the server still has.

    def __contains__(self, place: Place) -> bool:
        return self.sees(place.server, place.audience)

    def sees(self, server: int | None, audience: int) -> bool:
        is_open = self.audiences is None or audience in self.audiences or audience < 0
        return server == self.server and is_open

    def rows_of(self, table: FromClause) -> list[ColumnElement[bool]]:
        return [table.c.server_id == self.server, self._shows(table)]

    def _shows(self, table: FromClause) -> ColumnElement[bool]:
        if self.audiences is None:
            return true()
        audience = table.c.audience_id
        return audience.in_(self.audiences) | (audience < 0) | self._is_own(table)

    def _is_own(self, table: FromClause) -> ColumnElement[bool]:
        key = player_key(self.reader)
        if self.reader and table is nights:  # Never by a screen name, which anyone can add.
            own = finishes.alias()
            played = exists().where(own.c.code == nights.c.code, own.c.key == key)
            return nights.c.audience_id.not_in(self.channels) & played
        if self.reader and table in (balances, payments):
            keys = players.keys_as_query(self.server, key)
            return or_(table.c.payer.in_(keys), table.c.payee.in_(keys))
        return false()

    async def hides(self, database: Database, table: Table, *where: ColumnElement[bool]) -> bool:
        """Say whether the server has such rows out of sight. Never narrow it by what a reader
        typed: the answer would tell them who played, or when.
        """
        if self.audiences is None:
            return False
        audience = table.c.audience_id
        rows = select(audience).where(table.c.server_id == self.server, *where)
        first = rows.where(~self._is_own(table)).order_by(audience).limit(1)
        async with database.read() as connection:
            # Step from channel to channel along an index, rather than read every row.
            found = await connection.scalar(first.where(audience >= 0))
            while found in self.audiences:
                found = await connection.scalar(first.where(audience > found))
        return found is not None


class League:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def history(
        self,
        scope: Scope,
        *,
        period: tuple[datetime, datetime] | None = None,
        skip: int = 0,
        limit: int,
    ) -> list[StoredDeal | None]:
        """Return agreed deals, latest first, with None for each that cannot be read."""
        query, when = select(deals).where(*scope.rows_of(deals)), deals.c.agreed_at
        if period:
            query = query.where(when >= period[0], when < period[1])
        query = query.where(when.is_not(None)).order_by(when.desc()).offset(skip).limit(limit)
        async with self._database.read() as connection:
            return [or_none(StoredDeal.of, row) for row in await connection.execute(query)]

    async def keep_open(self, server: int, channel: int) -> None:
        """Leave a deleted channel's records open to everyone, as the channel was."""
        async with self._database.write() as connection:
            for table in metadata.sorted_tables:
                if "audience_id" in table.c:
                    its_rows = update(table).filter_by(server_id=server, audience_id=channel)
                    await connection.execute(its_rows.values(audience_id=-channel))

    async def hides_deals(self, scope: Scope) -> bool:
        return await scope.hides(self._database, deals, deals.c.status == Status.AGREED)

    async def hides_standings(self, scope: Scope) -> bool:
        return await scope.hides(self._database, standings)

    async def standings(self, scope: Scope) -> list[Standing]:
        """Return each player's totals in each currency, most money won first."""
        column = standings.c
        who = (column.player, column.currency, column.digits)
        sums = map(func.sum, (column.deals, column.amount, column.over_icm, column.played_for))
        query = select(*who, func.max(column.name), *sums).where(*scope.rows_of(standings))
        async with self._database.read() as connection:
            found = await connection.execute(query.group_by(*who))
            rows = [
                Standing(player, name, currency, digits, *map(int, totals))
                for player, currency, digits, name, *totals in found
            ]
            known = await players.directory(connection, scope.server, (row.player for row in rows))
            shared = await _shared_deals(connection, scope, {row.player for row in rows}, known)
        rows += (repeat for deal in shared for repeat in repeats(deal, known))
        return by_player(rows, known)[:MAX_STANDINGS]


async def _shared_deals(
    connection: AsyncConnection, scope: Scope, keys: set[str], known: Directory
) -> list[Deal]:
    """Return the deals in whose night one player finished under two of these keys."""
    keys_each = Counter(map(known.player, keys))
    if not (merged := [key for key in keys if keys_each[known.player(key)] > 1]):
        return []
    code, key = deal_keys.c.code, deal_keys.c.key
    seats = select(code, key).where(key.in_(merged), deal_keys.c.server_id == scope.server)
    seats = seats.join(finishes, (finishes.c.code == code) & (finishes.c.key == key))
    times = Counter((row.code, known.player(row.key)) for row in await connection.execute(seats))
    codes = {code for (code, _), count in times.items() if count > 1}
    rows = await connection.execute(select(deals).where(deals.c.code.in_(codes)))
    found = (or_none(StoredDeal.of, row) for row in rows)
    return [stored.deal for stored in found if stored and stored.place in scope]
