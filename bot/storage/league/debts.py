"""Reading and marking debts. A page costs the same however many nights lie behind it.

Part of a debt could point the wrong way, so a reader is shown all of it or none.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Row, Select, Table, insert, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.league import players
from bot.storage.league.balances import Balances, balance_of, between, columns_of
from bot.storage.league.league import Scope
from bot.storage.schema import balances, debt_seats, payments
from icm_core.deal.state import ERASED
from icm_core.errors import DealError, OutOfDateError
from icm_core.league.debts import Balance, Debt, Mark, Marker, Payment, changes, net
from icm_core.league.players import Directory, player_key

_CHANGED = "That debt has been marked or changed since you saw it, so this click did nothing."
_NOT_YOURS = "The payer marks a debt sent, and only its receiver or an admin can mark it paid."


class Debts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self, scope: Scope, person: int = 0, before: int = 0, *, limit: int
    ) -> tuple[list[Debt], int]:
        """Return open debts, latest first, and the `before` of the next page if there is one."""
        async with self._database.read() as connection:
            query = await _latest(connection, balances, scope, person, before)
            rows = (await connection.execute(query.limit(limit + 1))).all()
            found = await _debts_at(connection, scope, rows[:limit])
        return found, rows[limit - 1].id if rows[limit:] else 0

    async def every(self, scope: Scope) -> list[Debt]:
        async with self._database.read() as connection:
            rows = await connection.execute(select(balances).filter_by(server_id=scope.server))
            return await _netted(connection, scope, rows.all())

    async def get(self, scope: Scope, id: int, awaited: int) -> Debt:
        """Return a debt only if it still is as someone saw it."""
        async with self._database.read() as connection:
            return await _as_seen(connection, scope, id, awaited)

    async def mark(
        self, scope: Scope, id: int, awaited: int, mark: Mark, by: Marker, at: datetime
    ) -> Debt:
        """Return the debt as it was. A payment takes its id."""
        async with self._locked(scope.server) as owed:
            debt = await _as_seen(owed.connection, scope, id, awaited)
            if mark not in by.marks(debt):
                raise DealError(_NOT_YOURS)
            for change in changes(debt, mark):
                await owed.add(change)
                if change.amount:
                    row = columns_of(scope.server, replace(change, amount=-change.amount))
                    marked = {"payment": debt.id, "marked_by": by.person, "marked_at": at}
                    await owed.connection.execute(insert(payments), row | marked)
        return debt

    async def payments(
        self,
        scope: Scope,
        person: int = 0,
        before: int = 0,
        *,
        period: tuple[datetime, datetime] | None = None,
        limit: int,
    ) -> tuple[list[Payment], int]:
        """Return payments, latest first, and the `before` of the next page if there is one."""
        async with self._database.read() as connection:
            query = await _latest(connection, payments, scope, person, before)
            if period:
                when = payments.c.marked_at
                query = query.where(when >= period[0], when < period[1])
            rows = (await connection.execute(query.limit(limit + 1))).all()
            ids = {row.payment for row in rows[:limit]}
            parts = select(payments).where(payments.c.payment.in_(ids))
            whole = (await connection.execute(parts.order_by(payments.c.id.desc()))).all()
            found = await _payments(connection, scope, whole)
        return found, whole[-1].id if rows[limit:] else 0

    async def undo(self, scope: Scope, id: int, by: Marker, at: datetime) -> Payment:
        """Put a payment back on the balances. It stays in the log."""
        async with self._locked(scope.server) as owed:
            standing = (
                payments.c.server_id == scope.server,
                payments.c.payment == id,
                payments.c.undone_at.is_(None),
            )
            rows = (await owed.connection.execute(select(payments).where(*standing))).all()
            if not rows:
                raise DealError("That payment has already been undone.")
            if not (found := await _payments(owed.connection, scope, rows)):
                raise DealError("That payment also covers a channel that you cannot read.")
            (payment,) = found
            if not by.receives(payment.cleared):
                raise DealError("Only its receiver or an admin can undo a payment.")
            for row in rows:
                await owed.add(balance_of(row))
            await owed.connection.execute(update(payments).where(*standing).values(undone_at=at))
        return payment

    async def hides(self, scope: Scope, *, or_payments: bool = False) -> bool:
        return await scope.hides(self._database, balances) or (
            or_payments and await scope.hides(self._database, payments)
        )

    async def follows(self, code: str) -> bool:
        """Whether a deal's transfers count as debts."""
        async with self._database.read() as connection:
            return bool(await connection.scalar(select(debt_seats.c.code).filter_by(code=code)))

    async def erase(self, who: int | str, server: int | None) -> None:
        key, column = player_key(who), debt_seats.c.server_id
        async with self._database.read() as connection:
            found = await connection.scalars(select(column).filter_by(player=key).distinct())
        for each in [server] if server else found:
            async with self._locked(each) as owed:
                await owed.erase(key)
        if isinstance(who, int):
            marks = update(payments).filter_by(marked_by=who).values(marked_by=ERASED)
            async with self._database.write() as connection:
                await connection.execute(marks.filter_by(server_id=server) if server else marks)

    @asynccontextmanager
    async def _locked(self, server: int) -> AsyncIterator[Balances]:
        async with self._database.write() as connection:
            yield await Balances.locked(self._database, connection, server)


async def _latest(
    connection: AsyncConnection, table: Table, scope: Scope, person: int, before: int
) -> Select[Any]:
    query = select(table).where(*scope.rows_of(table)).order_by(table.c.id.desc())
    if before:
        query = query.where(table.c.id < before)
    if not person:
        return query
    keys = await players.keys_of(connection, scope.server, player_key(person))
    ids = select(table.c.id).filter_by(server_id=scope.server)
    theirs = union(ids.where(table.c.payer.in_(keys)), ids.where(table.c.payee.in_(keys)))
    return query.where(table.c.id.in_(theirs))


async def _as_seen(connection: AsyncConnection, scope: Scope, id: int, awaited: int) -> Debt:
    query = select(balances).filter_by(id=id).where(*scope.rows_of(balances))
    for debt in await _debts_at(connection, scope, (await connection.execute(query)).all()):
        if debt.awaited == awaited:
            return debt
    raise OutOfDateError(_CHANGED)


async def _debts_at(
    connection: AsyncConnection, scope: Scope, latest: Sequence[Row[Any]]
) -> list[Debt]:
    """Return the open debts whose latest balance is one of these."""
    payers = await players.keys_of(connection, scope.server, *(row.payer for row in latest))
    payees = await players.keys_of(connection, scope.server, *(row.payee for row in latest))
    rows = await connection.execute(between(scope.server, payers, payees))
    debts = await _netted(connection, scope, rows.all())
    return [debt for debt in debts if debt.id in {row.id for row in latest}]


async def _netted(
    connection: AsyncConnection, scope: Scope, rows: Sequence[Row[Any]]
) -> list[Debt]:
    found = list(map(balance_of, rows))
    own = await _own_keys(connection, scope)
    debts = net(found, await _directory(connection, scope, found))
    return [debt for debt in debts if _is_visible(debt, scope, own)]


async def _own_keys(connection: AsyncConnection, scope: Scope) -> set[str]:
    return await players.keys_under(connection, scope.server, player_key(scope.reader))


def _is_visible(debt: Debt, scope: Scope, own: set[str]) -> bool:
    return all(
        scope.sees(scope.server, part.audience) or own & {part.payer.key, part.payee.key}
        for part in debt.parts
    )


async def _payments(
    connection: AsyncConnection, scope: Scope, rows: Sequence[Row[Any]]
) -> list[Payment]:
    known = await _directory(connection, scope, list(map(balance_of, rows)))
    own = await _own_keys(connection, scope)
    grouped: dict[int, list[Row[Any]]] = {}
    for row in rows:
        grouped.setdefault(row.payment, []).append(row)
    found = []
    for id, (first, *rest) in grouped.items():
        cleared = Debt.of(list(map(balance_of, (first, *rest))), known)
        found.append(Payment(id, cleared, first.marked_by, first.marked_at, bool(first.undone_at)))
    return [payment for payment in found if _is_visible(payment.cleared, scope, own)]


async def _directory(connection: AsyncConnection, scope: Scope, found: list[Balance]) -> Directory:
    keys = {party.key for balance in found for party in (balance.payer, balance.payee)}
    return await players.directory(connection, scope.server, keys)
