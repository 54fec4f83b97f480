"""Erase one person from every kind of record."""

import asyncio
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Table, Text, delete, select, true, type_coerce

from bot.errors import UnreadableError
from bot.storage import Storage
from bot.storage.documents.request import PACKED_MARK, RequestDocument
from bot.storage.game.deal_rows import person_key
from bot.storage.game.deals import StoredDeal
from bot.storage.game.games import StoredGame
from bot.storage.game.nights import StoredNight
from bot.storage.league.aliases import Alias, aliases_of
from bot.storage.league.players import spellings
from bot.storage.places import Place
from bot.storage.schema import deal_keys, games, requests
from bot.storage.unreadable import or_none
from icm_core.deal.erasure import erase
from icm_core.game import erasure as game_erasure
from icm_core.league.nights import without
from icm_core.league.players import account_of, player_key
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.text.words import tidy

_BATCH = 20  # Of requests, each of which may hold a whole file.


@dataclass(frozen=True)
class Erased:
    """What changed, and which of their screen names are still on seats that they did not hold."""

    deals: Sequence[StoredDeal]
    nights: Sequence[StoredNight] = ()
    names_left: Sequence[str] = ()
    unreadable: Collection[str] = ()  # The codes of damaged records, which are left as they were.


async def erase_person(
    storage: Storage, who: int | str, server: int | None, names: Collection[str] = ()
) -> Erased:
    """Erase an id or a typed name, in one server or everywhere."""
    parts = [await _erase_person(storage, each, server, names) for each in spellings(who)]
    await storage.database.scrub()
    return _together(parts)


async def erase_typed(storage: Storage, name: str, opener: int) -> Erased:
    """Erase a typed name from the games and deals that a person began outside any league."""
    await _erase_from_games(storage, name, games.c.server_id.is_(None) & _holds(opener))
    parts = [await _erase_typed(storage, str(each), opener) for each in spellings(name)]
    await storage.database.scrub()
    return _together(parts)


def _together(parts: Sequence[Erased]) -> Erased:
    """A record that changed twice is given once, as it last stood."""
    return Erased(
        list({deal.code: deal for part in parts for deal in part.deals}.values()),
        list({night.code: night for part in parts for night in part.nights}.values()),
        [name for part in parts for name in part.names_left],
        {code for part in parts for code in part.unreadable},
    )


async def _erase_person(
    storage: Storage, who: int | str, server: int | None, names: Collection[str]
) -> Erased:
    key = person_key(who) if isinstance(who, int) else player_key(who)
    here = {"server_id": server} if server else {}
    async with storage.database.read() as connection:
        codes = await connection.scalars(select(deal_keys.c.code).filter_by(key=key, **here))
        aliases = await aliases_of(connection, who, server)
    names = {*names, *(alias.name for alias in aliases if alias.name)}
    screen_names = [each for each in aliases if isinstance(who, int) and not account_of(each.key)]
    # These go first, while the records that tie them to the person are still there.
    parts = [
        await _erase_person(storage, spelling, alias.server, ())
        for alias in screen_names
        if alias.is_proven
        for spelling in spellings(alias.name)
    ]

    their_games = games.c.server_id == server if server else true()
    if isinstance(who, int):
        async with storage.database.write() as connection:
            await connection.execute(delete(games).where(their_games, games.c.owner_id == who))
        their_games &= _holds(who)
    await _erase_from_games(storage, who, their_games, names)

    among = requests.c.server_id == server if server else true()
    if isinstance(who, int):  # Let the database narrow what may be every server's requests.
        text = type_coerce(requests.c.request, Text)
        among &= text.contains(str(who)) | text.contains(PACKED_MARK)
    await _forget_requests(storage, str(who), among)

    unreadable, nights = set[str](), []
    for code in await storage.nights.listing(who, server):
        with _noting(code, unreadable):
            night, has_changed = await storage.nights.change(code, lambda n: without(n, who, names))
            nights += [night] if has_changed else []
    deals = await _erase_from(storage, codes, who, names, unreadable)
    await storage.debts.erase(who, server)
    await storage.player_changes.erase(who, server)
    left = {alias.name for alias in screen_names if await _is_on_record(storage, alias)}
    return _together([*parts, Erased(deals, nights, sorted(left), unreadable)])


async def _erase_typed(storage: Storage, name: str, opener: int) -> Erased:
    codes = select(deal_keys.c.code).filter_by(server_id=None)
    theirs = codes.filter_by(key=person_key(opener)).intersect(
        codes.filter_by(key=player_key(name))
    )
    async with storage.database.read() as connection:
        found = await connection.scalars(theirs)
    unreadable, opened = set[str](), []
    for code in found:
        with _noting(code, unreadable):
            if (await storage.deals.deal(code)).opener == opener:
                opened.append(code)
    changed = await _erase_from(storage, opened, name, (), unreadable)
    return Erased(changed, unreadable=unreadable)


async def _is_on_record(storage: Storage, alias: Alias) -> bool:
    seats = select(deal_keys.c.code).filter_by(key=alias.key, server_id=alias.server)
    async with storage.database.read() as connection:
        if await connection.scalar(seats.limit(1)):
            return True
    return bool(await storage.nights.listing(alias.name, alias.server))


async def _erase_from_games(
    storage: Storage, who: int | str, among: ColumnElement[bool], names: Collection[str] = ()
) -> None:
    """Erase a person from these games. A damaged game is deleted; its deals and night stay."""
    if isinstance(who, str):  # No other game has names.
        among &= games.c.has_table
    async with storage.database.read() as connection:
        rows = await connection.execute(select(games).where(among))
    for row in rows:
        if not (stored := or_none(StoredGame.of, row)):
            async with storage.database.write() as connection:
                await connection.execute(delete(games).filter_by(code=row.code))
        elif game_erasure.without(stored.game, who, names) != stored.game:
            await storage.games.change(row.code, lambda g: game_erasure.without(g, who, names))


def _holds(word: int | str) -> ColumnElement[bool]:
    return type_coerce(games.c.game, Text).contains(str(word))


async def _erase_from(
    storage: Storage,
    codes: Iterable[str],
    who: int | str,
    names: Collection[str],
    unreadable: set[str],
) -> list[StoredDeal]:
    changed, searched = [], set[tuple[str, int]]()
    for code in codes:
        with _noting(code, unreadable):
            before, after = await storage.deals.change(code, lambda deal: erase(deal, who, names))
            if after != before:
                changed.append(after)
            for was, now in zip(before.deal.seats, after.deal.seats, strict=True):
                search = (was.name, before.place.server or before.place.channel)
                if was.name != now.name and search not in searched:
                    searched.add(search)
                    await _forget_requests(
                        storage, was.name, _in_same_place(requests, before.place)
                    )
                    await _erase_from_games(storage, was.name, _in_same_place(games, before.place))
    return changed


@contextmanager
def _noting(code: str, unreadable: set[str]) -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        unreadable.add(code)


def _in_same_place(table: Table, place: Place) -> ColumnElement[bool]:
    """Match the same server, or else the same chat: a typed name is unique only within one."""
    if place.server:
        return table.c.server_id == place.server
    return table.c.channel_id == place.channel


async def _forget_requests(storage: Storage, word: str, among: ColumnElement[bool]) -> None:
    """Delete each saved request that holds the word. Only a reply's buttons need one."""
    pattern = re.compile(rf"(?<!\w){re.escape(_as_read(word))}(?![^\W\d])")
    saved = select(requests.c.id, requests.c.request).where(among)

    def holders(rows: Iterable[tuple[int, RequestDocument]]) -> list[int]:
        return [key for key, request in rows if _may_hold(request, pattern)]

    # Unpacking a big file is slow, so it holds up neither the event loop nor other writers.
    found: list[int] = []
    async with storage.database.read(in_transaction=True) as connection:
        result = await connection.stream(saved.execution_options(yield_per=_BATCH))
        async for rows in result.partitions(_BATCH):
            found += await asyncio.to_thread(holders, rows)
    await storage.requests.drop(*found)


def _may_hold(request: RequestDocument, pattern: re.Pattern[str]) -> bool:
    try:
        return any(pattern.search(_as_read(text)) for text in request.words())
    except Exception:  # It is damaged, so it cannot be searched, and is of no use to anyone.
        return True


def _as_read(text: str) -> str:
    """Clean text as a seat's name is cleaned, so that the two can be compared."""
    return clean_name(tidy(text)).casefold()
