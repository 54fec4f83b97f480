"""Erasure finds a person in a saved request, even where its lists are compressed."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from sqlalchemy import select, text

from bot.storage.documents.request import RequestDocument
from bot.storage.erasure import erase_person
from bot.storage.schema import requests
from icm_core.reading.fields.entries import Entry
from icm_core.reading.options import Options
from icm_core.reading.packed import PackedEntries
from icm_core.reading.request import Request
from icm_core.reading.sheet import Sheet
from icm_core.reading.text.figures import Amount

SERVER, PERSON = 7, 123456789012345678


async def save(storage, key, last, column="stacks"):
    names = [*(f"Player {seat}" for seat in range(600)), last]
    packed = PackedEntries.if_long([Entry(Amount(Decimal(5)), name) for name in names])
    document = RequestDocument.of(Request(Options(), sheet=Sheet(**{column: packed})))
    assert last not in document.model_dump_json()
    await storage.requests.store(key, document, SERVER, 1, datetime.now(UTC))


async def keys(storage):
    async with storage.database.read() as connection:
        return set(await connection.scalars(select(requests.c.id)))


@pytest.mark.parametrize("column", ["stacks", "bounties"])
@pytest.mark.parametrize(
    ("who", "listed", "server"), [(PERSON, f"<@{PERSON}>", None), ("zoë", "Zoë", SERVER)]
)
async def test_only_the_requests_that_list_them_go(storage, who, listed, server, column):
    for key in range(25):
        await save(storage, key, listed if key in (3, 24) else "Zoëlle", column)
    await erase_person(storage, who, server)
    assert await keys(storage) == set(range(25)) - {3, 24}


@pytest.mark.parametrize("sound", ['"sheet":', "H4sI"])  # The second starts any gzip in base 64.
async def test_a_request_too_damaged_to_search_goes(storage, sound):
    await save(storage, 1, f"<@{PERSON}>")
    async with storage.database.write() as connection:
        damage = text("UPDATE requests SET request = replace(request, :sound, 'AAAA')")
        await connection.execute(damage, {"sound": sound})
    await erase_person(storage, PERSON, None)
    assert await keys(storage) == set()


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O'Neil", "O’Neil"),
        ("Bob Smith", "Bob \u00a0Smith"),
        ("Zoë", "Zoe\u0308"),
        ("Strauss", "Strauß"),
    ],
)
async def test_a_name_is_found_in_text_that_is_read_as_that_name(storage, name, typed):
    for key, stacks in enumerate(["Ann 5k, Cy 3k", f"Ann 5k, {typed} 3k"]):
        document = RequestDocument.of(Request(Options(stacks=stacks)))
        await storage.requests.store(key, document, SERVER, 1, datetime.now(UTC))
    await erase_person(storage, name, SERVER)
    assert await keys(storage) == {0}
