"""Erase one person from every kind of record."""

import asyncio
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, Text, select, true, type_coerce
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import UnreadableError
from bot.storage import Storage
from bot.storage.deals import StoredDeal, person_key
from bot.storage.documents.request import PACKED_MARK, RequestDocument
from bot.storage.nights import StoredNight
from bot.storage.places import Place
from bot.storage.players import keys_under, spellings
from bot.storage.schema import deal_keys, players, requests
from icm_core.deal.erasure import erase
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
    return _together([await _erase_person(storage, each, server, names) for each in spellings(who)])


async def erase_typed(storage: Storage, name: str, opener: int) -> Erased:
    """Erase a typed name from the deals that a person opened outside any league."""
    return _together([await _erase_typed(storage, str(each), opener) for each in spellings(name)])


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
        aliases = await _aliases(connection, player_key(who), server)
    names = {*names, *(alias.name for alias in aliases if alias.name)}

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
    await storage.database.scrub()
    screen_names = [
        alias for alias in aliases if isinstance(who, int) and not account_of(alias.key)
    ]
    left = {alias.name for alias in screen_names if await _is_on_record(storage, alias)}
    return Erased(deals, nights, sorted(left), unreadable)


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
            if (await storage.deals.get(code)).deal.opener == opener:
                opened.append(code)
    changed = await _erase_from(storage, opened, name, (), unreadable)
    await storage.database.scrub()
    return Erased(changed, unreadable=unreadable)


async def _aliases(connection: AsyncConnection, key: str, server: int | None) -> list[Row[Any]]:
    """Return a key's own rows among the players, and those of the typed names under it."""
    leagues = select(players.c.server_id).filter_by(key=key)
    found: list[Row[Any]] = []
    for league in [server] if server else await connection.scalars(leagues):
        under = await keys_under(connection, league, key)
        keys = {key, *(each for each in under if not account_of(each))}
        rows = select(players).filter_by(server_id=league).where(players.c.key.in_(keys))
        found += await connection.execute(rows)
    return found


async def _is_on_record(storage: Storage, alias: Row[Any]) -> bool:
    seats = select(deal_keys.c.code).filter_by(key=alias.key, server_id=alias.server_id)
    async with storage.database.read() as connection:
        if await connection.scalar(seats.limit(1)):
            return True
    return bool(await storage.nights.listing(alias.name, alias.server_id))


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
                    await _forget_requests(storage, was.name, _near(before.place))
    return changed


@contextmanager
def _noting(code: str, unreadable: set[str]) -> Iterator[None]:
    try:
        yield
    except UnreadableError:
        unreadable.add(code)


def _near(place: Place) -> ColumnElement[bool]:
    """A typed name means one person only within one server, or one chat."""
    if place.server:
        return requests.c.server_id == place.server
    return requests.c.channel_id == place.channel


async def _forget_requests(storage: Storage, word: str, among: ColumnElement[bool]) -> None:
    """A saved request is only a convenience, so one that holds the word goes whole."""
    pattern = re.compile(rf"(?<!\w){re.escape(_as_read(word))}(?![^\W\d])")
    saved = select(requests.c.id, requests.c.request).where(among)

    def holders(rows: Iterable[tuple[int, RequestDocument]]) -> list[int]:
        return [key for key, request in rows if _may_hold(request, pattern)]

    # Unpacking a big file is slow, so it holds up neither the event loop nor other writers.
    found: list[int] = []
    async with storage.database.read() as connection:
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
    """A request keeps its text as typed, and a seat has the name that was read from it."""
    return clean_name(tidy(text)).casefold()
