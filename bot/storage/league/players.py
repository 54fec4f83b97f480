"""A league's players: their display names and screen names, and which belong together."""

from collections.abc import Callable, Iterable, Mapping

from sqlalchemy import Select, Text, cast, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.schema import players, servers
from icm_core.league.players import Directory, account_of, player_key
from icm_core.names import folded
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.text.words import tidy

_MOST_KEYS_IN_A_QUERY = 1000


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def directory(self, server: int, keys: Iterable[str]) -> Directory:
        async with self._database.read() as connection:
            return await directory(connection, server, keys)

    async def keys_of(self, server: int, key: str) -> set[str]:
        """Return all the keys of the player who has this one."""
        async with self._database.read() as connection:
            return await keys_of(connection, server, key)

    async def accounts_called(self, server: int, name: str) -> set[str]:
        async with self._database.read() as connection:
            return await accounts_called(connection, server, name)

    async def note_names(self, server: int, names: Mapping[int, str]) -> None:
        """Store what these accounts are called today."""
        known = (await self.directory(server, map(player_key, names))).names
        if new := {who: name for who, name in names.items() if known.get(player_key(who)) != name}:
            async with self._database.write() as connection:
                await store_names(self._database, connection, server, new)


def spellings(who: int | str) -> list[int | str]:
    """Return a name with straight and with curly apostrophes, since either may be stored."""
    if isinstance(who, int):
        return [who]
    return list(dict.fromkeys([who, tidy(who), who.replace("'", "’")]))


async def directory(connection: AsyncConnection, server: int, keys: Iterable[str]) -> Directory:
    attached_to, names, wanted = dict[str, str](), dict[str, str](), set(keys)
    while wanted:
        query = select(players).filter_by(server_id=server)
        if len(wanted) <= _MOST_KEYS_IN_A_QUERY:
            query = query.where(players.c.key.in_(wanted))
        rows = (await connection.execute(query)).all()
        names |= {row.key: row.name for row in rows}
        attached_to |= {row.key: row.attached_to for row in rows if row.attached_to}
        wanted = {row.attached_to for row in rows if row.attached_to} - names.keys()
    return Directory(attached_to, names)


async def keys_of(connection: AsyncConnection, server: int, *some: str) -> set[str]:
    known = await directory(connection, server, some)
    return await keys_under(connection, server, *map(known.player, some))


async def keys_under(connection: AsyncConnection, server: int, *some: str) -> set[str]:
    """Return these keys, and all that are attached to them at any remove."""
    keys, found = set[str](), set(some)
    while found:
        keys |= found
        attached = select(players.c.key).filter_by(server_id=server)
        found = set(await connection.scalars(attached.where(players.c.attached_to.in_(found))))
    return keys


def keys_as_query(server: int, key: str) -> Select[tuple[str]]:
    """Select what `keys_under` returns, for use inside another query."""
    found = select(cast(key, Text).label("key")).cte(recursive=True, nesting=True)
    attached = select(players.c.key).filter_by(server_id=server)
    return select(found.union(attached.where(players.c.attached_to == found.c.key)).c.key)


async def accounts_called(
    connection: AsyncConnection, server: int, name: str, form: Callable[[str], str] = folded
) -> set[str]:
    """Return the keys of the accounts that have this display name, compared in this `form`."""
    # Compared here, since a database may know the letter case of ASCII alone.
    named = select(players.c.key, players.c.name).filter_by(server_id=server)
    wanted, rows = form(clean_name(name)), await connection.execute(named)
    return {key for key, shown in rows if account_of(key) and form(clean_name(shown)) == wanted}


async def store_names(
    database: Database,
    connection: AsyncConnection,
    server: int,
    names: Mapping[int, str] | Mapping[int | str, str],
) -> None:
    await connection.execute(database.insert(servers).values(id=server).on_conflict_do_nothing())
    add = database.insert(players).values(server_id=server)
    upsert = add.on_conflict_do_update(
        index_elements=list(players.primary_key), set_={"name": add.excluded.name}
    )
    # In one order, so that two writers cannot deadlock.
    for key, name in sorted((player_key(who), name) for who, name in names.items()):
        await connection.execute(upsert, {"key": key, "name": name})
