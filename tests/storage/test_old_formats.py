"""What an earlier release stored must open, whole, in this one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot import answers
from bot.options import Command
from bot.render import card
from bot.render.markup import to_terminal
from bot.storage import Storage, upkeep
from bot.storage.league import Scope
from icm_core.actions import Answer
from icm_core.negotiation import apply
from icm_core.record import Deal, Status
from tests.tables import BOB, CY, NOW

DUMP = (Path(__file__).parent / "format-1.sql").read_text("utf-8")


@pytest.fixture
async def old(sqlite_url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db")) as connection:
        connection.executescript(DUMP)
    storage = Storage(sqlite_url)
    await upkeep.migrate(storage.database)
    yield storage
    await storage.database.close()


def holds(new, old):
    """Whether `new` has all that `old` had. It may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


async def test_no_field_of_a_deal_is_lost(old):
    with closing(sqlite3.connect(":memory:")) as original:
        original.executescript(DUMP)
        rows = original.execute("SELECT code, deal FROM deals").fetchall()
    assert len(rows) == 3
    for code, text in rows:
        deal = (await old.deals.get(code)).deal
        assert holds(TypeAdapter(Deal).dump_python(deal, mode="json"), json.loads(text))


async def test_a_record_and_its_standings_read_as_they_were_agreed(old):
    stored = await old.deals.get("AAAAAAAAA")
    record = to_terminal(card.render(stored.code, stored.deal))
    assert "Cy wins the €50 left to play for." in record
    standings = await old.league.standings(Scope(5, None))
    assert {row.name: row.amount for row in standings} == {
        "Ann": 365_00,
        "Bob": 300_00,
        "Cy": 275_00,
    }


async def test_a_vote_in_progress_can_be_finished(old):
    for player in (BOB, CY):
        accept = Answer(player, 1, accepts=True)
        _, stored = await old.deals.change("SSSSSSSSS", lambda d, move=accept: apply(d, move, NOW))
    assert stored.deal.status is Status.AGREED


async def test_rules_and_saved_requests_still_work(old):
    request = await old.requests.get(11)
    assert request.house == await old.servers.house(5)
    assert (request.house.addon_price, request.house.admin_role) == ("15", 4)
    assert "2 players · €94 to split" in to_terminal(answers.reply(Command.ICM, request))
