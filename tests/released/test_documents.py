"""No stored field is lost. Only this and `test_format_2.py` know the bot's insides."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, date

import asyncpg
import pytest
from pydantic import TypeAdapter

from bot.render.notes import worded
from bot.storage import Storage
from bot.storage.engine import upkeep
from bot.storage.league.league import Scope
from icm_core.league.nights import following
from icm_core.league.seasons import Season, tally
from icm_core.money import Currency
from icm_core.reading.writing import option_text
from tests.released.format_1 import DUMP, IDS, SETTLED, VOID

# Parents come before the tables that refer to them.
TABLES = ["alembic_version", "deals", "deal_keys", "requests", "servers", "standings"]


def rows(query):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(DUMP)
        return database.execute(query).fetchall()


async def copy_to_postgres(url):
    """The dump's own definitions are those of migration 0001, and suit both databases."""
    definitions = rows("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name != 'deals'")
    connection = await asyncpg.connect(url)
    for (definition,) in definitions:
        await connection.execute(definition)
    for table in TABLES:
        await connection.copy_records_to_table(table, records=rows(f"SELECT * FROM {table}"))
    await connection.close()


@pytest.fixture
async def storage(database_url, request):
    if database_url.startswith("sqlite"):
        request.getfixturevalue("old_database")
    else:
        await copy_to_postgres(database_url)
    storage = Storage(database_url)
    await upkeep.migrate(storage.database)
    yield storage
    await storage.database.close()


def as_document(loaded):
    return TypeAdapter(type(loaded)).dump_python(loaded, mode="json")


def sentences(notes):
    return [remark.text for remark in worded(notes, Currency())]


def deal_in_format_2(deal):
    document = as_document(deal)
    for table in (document["opening"], *(offer["table"] for offer in document["offers"])):
        table["blind"] = table["blinds"] and table["blinds"]["big"]
    for terms in (offer["terms"] for offer in document["offers"]):
        terms["keep"] = sum(terms["left"])
    return document


def deal_in_format_1(deal):
    document = deal_in_format_2(deal) | {"notes": sentences(deal.notes)}
    bases = {"first prize": "first prize", "pool": "the pool left"}
    for terms in (offer["terms"] for offer in document["offers"]):
        share, terms["asks"] = terms["keep_share"], terms["named"]
        terms["keep_basis"] = f"{share['percent']}% of {bases[share['of']]}" if share else ""
    return document


def house_in_format_1(house):
    return as_document(house) | {"secret": "yes" if house.secret else ""}


def request_in_format_1(stored):
    """What could not be read has joined the form's box of other options."""
    options = {name: option_text(value) for name, value in stored.options.items()}
    more, _, view = stored.unread.partition("view: ")
    options = {"more": more.strip(), "view": view} | options
    return as_document(stored) | {
        "options": options,
        "house": house_in_format_1(stored.house),
        "source": sentences(stored.sheet.load().notes),
    }


def lost(new, old, path=""):
    """List where `new` lacks what `old` had. It may have gained keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [p for key in old for p in lost(new.get(key, ...), old[key], f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(new) == len(old):
        return [p for i, item in enumerate(old) for p in lost(new[i], item, f"{path}[{i}]")]
    return [] if new == old else [path]


async def test_no_field_of_a_deal_is_lost(storage):
    deals = rows("SELECT code, deal FROM deals")
    assert len(deals) == 12
    for code, text in deals:
        deal = (await storage.deals.get(code)).deal
        assert lost(deal_in_format_1(deal), json.loads(text), code) == []


async def test_no_field_of_a_request_or_a_house_is_lost(storage):
    requests = rows("SELECT id, request FROM requests")
    assert len(requests) == 9
    for key, text in requests:
        assert (
            lost(request_in_format_1(await storage.requests.get(key)), json.loads(text), key) == []
        )
    ((house,),) = rows("SELECT house FROM servers")
    assert (
        lost(house_in_format_1(await storage.servers.house(IDS["guild"])), json.loads(house)) == []
    )


async def test_each_agreed_deal_has_the_night_that_it_would_start_today(storage):
    scope = Scope(IDS["guild"], None)
    nights = {each.code: each.night for each in await storage.nights.latest(scope, None, limit=99)}
    deals = await storage.league.history(scope, limit=99)
    assert nights == {each.code: following(None, each.deal) for each in deals}

    year = Season("2026", date(2026, 1, 1), date(2026, 12, 31))
    finishes = await storage.nights.finishes(scope, year.period(UTC))
    assert {each.night for each in finishes} == nights.keys() - {VOID}
    settled = {(each.name, each.place, each.won) for each in finishes if each.night == SETTLED}
    assert settled == {("Cy", 1, 35500), ("Ann", 2, 37500), ("Bob", 3, 32000)}
    table = tally(year, finishes, str)
    assert (table.nights, table.without_buyins) == (4, 4)
