"""Write one server's balances, inside the caller's transaction."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy import Row, Select, delete, insert, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.game import redraws
from bot.storage.league.players import directory, keys_of
from bot.storage.schema import balances, deals, debt_seats, payments
from icm_core.deal.state import ERASED, Deal
from icm_core.league.debts import Balance, Party, net, parties, transfers, unheld
from icm_core.league.players import player_key
from icm_core.league.settlement import Transfer
from icm_core.money import Currency

_MOST_REDRAWN = 10  # An older card catches up when it is tapped.


@dataclass(frozen=True)
class Balances:
    connection: AsyncConnection
    server: int

    @classmethod
    async def locked(cls, database: Database, connection: AsyncConnection, server: int) -> Self:
        await database.take_turns(connection, -server)  # Negative, so no channel has this key.
        return cls(connection, server)

    async def follow(self, code: str, audience: int, before: Deal, after: Deal) -> None:
        """Take back a deal's old transfers, and add its new ones."""
        old = await self._seats(code)
        if before.results and not old:
            return  # Its first result was recorded before the bot kept debts.
        typed = (player_key(seat.name) for seat in after.playing)
        known = await directory(self.connection, self.server, typed)
        seats = dict(old)
        for seat, party in enumerate(parties(code, after, known)):
            if seat in old and after.playing[seat].holder in (before.playing[seat].holder, ERASED):
                continue
            seats[seat], where = party, {"code": code, "seat": seat}
            row = where | {"server_id": self.server, "player": party.key, "name": party.name}
            await self.connection.execute(delete(debt_seats).filter_by(**where))
            await self.connection.execute(insert(debt_seats), row)
        was, now = (
            [(who[each.payer], who[each.payee], each.amount) for each in transfers(deal)]
            for deal, who in ((before, old), (after, seats))
        )
        for sign, ours, theirs in ((-1, was, now), (1, now, was)):
            for payer, payee, amount in (each for each in ours if each not in theirs):
                await self._add(Balance(audience, _currency(after), payer, payee, sign * amount))

    async def owed(self, code: str, audience: int, deal: Deal) -> list[Transfer] | None:
        """Return what a deal's players owe each other in its channel, if it keeps debts."""
        if not (seats := await self._seats(code)):
            return None
        keys = await keys_of(self.connection, self.server, *(each.key for each in seats.values()))
        known = await directory(self.connection, self.server, keys)
        seat_of = {known.player(party.key): seat for seat, party in seats.items()}
        rows = await self.connection.execute(between(self.server, keys, keys))
        found = []
        for debt in net((balance_of(r) for r in rows if r.audience_id == audience), known):
            if debt.amount and any(part.currency == _currency(deal) for part in debt.parts):
                pair = seat_of[debt.payer.key], seat_of[debt.payee.key]
                payer, payee = pair if debt.amount > 0 else pair[::-1]
                found.append(Transfer(payer, payee, abs(debt.amount)))
        return sorted(found, key=lambda each: (-each.amount, each.payer, each.payee))

    async def add(self, change: Balance) -> None:
        """Change a balance, and have the latest cards that show it drawn again."""
        await self._add(change)
        payer, payee = (
            select(debt_seats.c.code).filter_by(server_id=self.server, player=party.key)
            for party in (change.payer, change.payee)
        )
        shared = select(deals.c.code).where(deals.c.code.in_(payer.intersect(payee)))
        shared = shared.filter_by(audience_id=change.audience).where(deals.c.agreed_at.is_not(None))
        latest = shared.order_by(deals.c.agreed_at.desc()).limit(_MOST_REDRAWN)
        for code in await self.connection.scalars(latest) if change.amount else ():
            await redraws.owe(self.connection, code)

    async def _seats(self, code: str) -> dict[int, Party]:
        found = await self.connection.execute(select(debt_seats).filter_by(code=code))
        return {row.seat: Party(row.player, row.name) for row in found}

    async def _add(self, change: Balance) -> None:
        """Add the change's `amount` and `sent` to the balance between its two keys."""
        pair = between(self.server, [change.payer.key], [change.payee.key])
        for old in map(balance_of, await self.connection.execute(pair)):
            if (old.audience, old.currency) == (change.audience, change.currency):
                await self.connection.execute(delete(balances).filter_by(id=old.id))
                same = old if old.payer.key == change.payer.key else old.turned()
                amount, sent = change.amount + same.amount, change.sent + same.sent
                change = replace(change, amount=amount, sent=sent)
        if change.amount or change.sent:
            row = columns_of(self.server, change) | {"sent": change.sent}
            await self.connection.execute(insert(balances), row)

    async def has_seated(self, keys: Collection[str]) -> bool:
        """Whether any of these can owe or be owed, now or after a correction."""
        seats = select(debt_seats.c.code).filter_by(server_id=self.server).limit(1)
        return bool(await self.connection.scalar(seats.where(debt_seats.c.player.in_(keys))))

    async def clear(self) -> None:
        for table in (balances, payments):
            await self.connection.execute(delete(table).filter_by(server_id=self.server))

    async def erase(self, key: str) -> None:
        """Replace a player with an anonymous key, so that the others' debts do not change."""
        stranger = f"erased:{secrets.token_hex(8)}"
        for table, column, name in (
            (debt_seats, "player", "name"),
            *((t, c, f"{c}_name") for t in (balances, payments) for c in ("payer", "payee")),
        ):
            theirs = update(table).filter_by(server_id=self.server)
            theirs = theirs.where(table.c[column].in_([key, unheld(key)]))
            await self.connection.execute(theirs.values({column: stranger, name: "Erased"}))


def _currency(deal: Deal) -> Currency:
    """Return the deal's currency without its number style, as balances store it."""
    return Currency(deal.opening.currency.code, deal.opening.currency.digits)


def between(server: int, one: Collection[str], other: Collection[str]) -> Select[Any]:
    """Select the balances, either way, between two players' keys."""
    here = select(balances).filter_by(server_id=server)
    ways = (
        here.where(balances.c.payer.in_(payers), balances.c.payee.in_(payees))
        for payers, payees in ((one, other), (other, one))
    )
    return select(union(*ways).subquery())


def balance_of(row: Row[Any]) -> Balance:
    payer, payee = Party(row.payer, row.payer_name), Party(row.payee, row.payee_name)
    currency, sent = Currency(row.currency, row.digits), getattr(row, "sent", 0)
    return Balance(row.audience_id, currency, payer, payee, row.amount, sent, row.id)


def columns_of(server: int, balance: Balance) -> dict[str, Any]:
    return {
        "server_id": server,
        "audience_id": balance.audience,
        "currency": balance.currency.code,
        "digits": balance.currency.digits,
        "payer": balance.payer.key,
        "payer_name": balance.payer.name,
        "payee": balance.payee.key,
        "payee_name": balance.payee.name,
        "amount": balance.amount,
    }
