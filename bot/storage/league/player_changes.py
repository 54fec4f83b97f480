"""Merge and separate players' keys, log each change, and erase both."""

from collections.abc import Mapping
from dataclasses import asdict

from sqlalchemy import delete, exists, insert, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.league.balances import Balances
from bot.storage.league.league import Scope
from bot.storage.league.players import accounts_called, directory, keys_of, keys_under, store_names
from bot.storage.schema import balances, debt_seats, payments, player_changes, players
from icm_core.deal.state import ERASED
from icm_core.errors import IcmError
from icm_core.league.debts import unheld
from icm_core.league.players import Change, account_of, player_key, require_allowed
from icm_core.names import unaccented

_SETTLED = "Money may be owed under that name from a deal, so only an admin can add or remove it."


class PlayerChanges:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def make(
        self,
        change: Change,
        server: int,
        audience: int,
        names: Mapping[int | str, str],
        *,
        is_admin: bool,
    ) -> None:
        """`names` has a name for each of the change's two keys."""
        async with self._database.write() as connection:
            await self._database.take_turns(connection, server)
            owed = await Balances.locked(self._database, connection, server)
            await store_names(self._database, connection, server, names)
            known = await directory(connection, server, [change.key, change.player])
            keys = await keys_of(connection, server, change.player)
            require_allowed(change, known, keys, is_admin=is_admin)
            moved = await keys_under(connection, server, change.key)
            if change.attaches and not is_admin:
                await _refuse_anothers_name(connection, server, known.label(change.key), keys)
                await _leave_seats_behind(connection, server, moved)
            elif not is_admin and await owed.has_seated(moved):
                raise IcmError(_SETTLED)
            link = update(players).filter_by(server_id=server, key=change.key)
            await connection.execute(
                link.values(attached_to=change.player if change.attaches else None)
            )
            where = {"server_id": server, "audience_id": audience}
            await connection.execute(insert(player_changes), asdict(change) | where)

    async def of(self, scope: Scope, keys: set[str]) -> tuple[list[Change], bool]:
        """Return the changes to these keys, latest first, and whether any others are hidden."""
        column = player_changes.c
        theirs = select(column.key, column.player, column.attaches, column.by, column.at).where(
            column.key.in_(keys) | column.player.in_(keys)
        )
        async with self._database.read() as connection:
            visible = theirs.where(*scope.rows_of(player_changes)).order_by(column.id.desc())
            changes = [Change(*row) for row in await connection.execute(visible)]
            every = await connection.execute(theirs.where(column.server_id == scope.server))
            return changes, len(every.all()) > len(changes)

    async def erase(self, who: int | str, server: int | None) -> None:
        """Erase a key, in one server or everywhere. An account's screen names go with it."""
        key = player_key(who)
        async with self._database.write() as connection:
            here = {"server_id": server} if server else {}
            known_in = select(players.c.server_id).filter_by(key=key, **here)
            for league in sorted(await connection.scalars(known_in)):
                await self._database.take_turns(connection, league)
                await _erase(connection, league, key)
            if isinstance(who, int):
                made = update(player_changes).filter_by(by=who, **here)
                await connection.execute(made.values(by=ERASED))


async def _refuse_anothers_name(
    connection: AsyncConnection, server: int, name: str, own: set[str]
) -> None:
    if await accounts_called(connection, server, name, unaccented) - own:
        raise IcmError(f"Another member goes by {name} here, so only an admin can attach it.")


async def _leave_seats_behind(connection: AsyncConnection, server: int, keys: set[str]) -> None:
    """Refuse a name that has debts, and keep its past seats apart from whoever takes it."""
    for table in (balances, payments):
        theirs = table.c.payer.in_(keys) | table.c.payee.in_(keys)
        if await connection.scalar(select(exists().where(table.c.server_id == server, theirs))):
            raise IcmError(_SETTLED)
    for key in keys:
        seats = update(debt_seats).filter_by(server_id=server, player=key)
        await connection.execute(seats.values(player=unheld(key)))


async def _erase(connection: AsyncConnection, server: int, key: str) -> None:
    ours, changes = players.c.server_id == server, player_changes.c
    gone, found = set[str](), {key}
    while found:
        gone |= found
        attached = ours & players.c.attached_to.in_(found)
        parted = update(players).where(attached).values(attached_to=None).returning(players.c.key)
        found = {
            k for k in await connection.scalars(parted) if account_of(key) and not account_of(k)
        }
    theirs = changes.key.in_(gone) | changes.player.in_(gone)
    await connection.execute(delete(player_changes).where(changes.server_id == server, theirs))
    # A screen name is stored only for the changes that speak of it.
    spoken_of = union(
        *(select(column).filter_by(server_id=server) for column in (changes.key, changes.player))
    )
    unused = players.c.key.startswith(player_key("")) & players.c.key.not_in(spoken_of)
    await connection.execute(delete(players).where(ours, players.c.key.in_(gone) | unused))
