"""Discord waits three seconds for a form, and a database may be far away."""

import sys
from pathlib import Path

import aiosqlite
import asyncpg
from asyncpg.prepared_stmt import PreparedStatement
from discord import InteractionResponse

import bot
from bot.interactions.replying.refusing import FIX
from bot.interactions.replying.responder import Responder
from tests.chat.club import open_club

MOST_ROUND_TRIPS = 4
# Every way in which SQL reaches a driver. asyncpg's BEGIN, ROLLBACK and ping are among them.
_SENDING = {
    aiosqlite.Cursor: ["execute", "executemany"],
    aiosqlite.Connection: ["commit"],
    asyncpg.Connection: ["execute", "executemany", "fetchrow"],
    PreparedStatement: ["fetch", "cursor"],
}


class Forms:
    """Opens forms, and counts the round trips before each."""

    def __init__(self, club, monkeypatch):
        self.club, self.sent, self.before_form, self.places = club, [], None, set()
        for owner, names in _SENDING.items():
            for name in names:
                _spy(monkeypatch, owner, name, lambda *call: self.sent.append(call[1:2]))
        _spy(monkeypatch, InteractionResponse, "send_modal", self._note_form)
        _spy(monkeypatch, Responder, "show_form", self._note_place)

    async def open(self, interaction):
        self.club.storage.servers._houses.clear()  # As after a quiet minute.
        self.sent, self.before_form = [], None
        outcome = await interaction
        assert outcome.result.modal, outcome.text
        assert len(self.before_form) <= MOST_ROUND_TRIPS, self.before_form
        return outcome

    def _note_form(self, *_):
        self.before_form = list(self.sent)

    def _note_place(self, *_):
        caller = sys._getframe(2)
        self.places.add((Path(caller.f_code.co_filename), caller.f_lineno))


def _spy(monkeypatch, owner, name, note):
    real = getattr(owner, name)

    def noting(*arguments, **options):
        note(*arguments)
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, noting)


def places_that_show_forms():
    return {
        (path, number)
        for path in Path(bot.__file__).parent.rglob("*.py")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if "context.show_form(" in line
    }


async def test_every_form_opens_after_few_round_trips(database_url, monkeypatch):
    async with open_club(database_url) as club:
        forms = Forms(club, monkeypatch)
        for open_forms in (_of_nights, _of_calculations, _of_an_open_deal, _of_a_result):
            club.channel = club.guild.create_text_channel(open_forms.__name__)
            await open_forms(club, forms)
    assert forms.places == places_that_show_forms()


async def _of_calculations(club, forms):
    ann = club.ann
    await forms.open(ann.slash("payouts"))
    await forms.open(ann.click(await ann.slash("payouts", pool="lots"), FIX))
    await forms.open(ann.slash("deal"))
    await forms.open(ann.slash("icm", stacks="Ann 5k, Bob 3k"))
    blank = await forms.open(ann.slash("icm"))
    lacking = await ann.submit(blank, stacks="Ann 5k, Bob 3k")
    await forms.open(ann.click(lacking, next(iter(lacking.controls))))
    refused = await ann.slash("icm", stacks="Ann 5k, Bob -3k", payouts="70 30")
    await forms.open(ann.click(refused, FIX))
    reply = await ann.slash("icm", stacks="Ann 5k, Bob 3k", payouts="700 300")
    await forms.open(club.bob.click(reply, "Edit"))
    await forms.open(ann.slash("icm"))
    await forms.open(ann.slash("fair"))


async def _of_an_open_deal(club, forms):
    ann = club.ann
    card = await club.open_deal(stacks=f"{ann} 50k, Eve 30k, Flo 20k")
    for label in ("New stacks", "Seats", "Confirm for…"):
        await forms.open(ann.click(await ann.more(card), label))
    counter = await forms.open(ann.click(await ann.click(card, "Counter"), "Type my own"))
    refused = await ann.submit(counter, counter="Zed gets 400")
    await forms.open(ann.click(refused, FIX))
    card = await club.open_deal(club.bob, stacks=f"{club.bob} 5k, {club.cy} 3k", payouts="90 30")
    await club.bob.click(await club.bob.more(card), "Find a deal")
    await forms.open(club.bob.click(card, "My minimum"))


async def _of_a_result(club, forms):
    ann, stacks = club.ann, f"{club.ann} 50k, {club.bob} 30k, {club.cy} 20k"
    await club.dee.slash("icm", stacks=stacks, payouts="500 300 200")
    card = await club.agree(keep="60")
    result = await forms.open(ann.click(card, "Record the result"))
    await ann.submit(result, order="Ann, Bob, Cy")
    await forms.open(ann.click(card, "Correct the result"))
    await forms.open(club.host.click(card, "Wrong player?"))
    earlier = await forms.open(club.dee.click(card, "Add earlier finishers"))
    await forms.open(club.dee.click(await club.dee.submit(earlier), "Change it"))
    await forms.open(
        club.host.click(await club.host.slash("league history", deal=card.code), "Void")
    )


async def _of_nights(club, forms):
    ann = club.ann
    await forms.open(ann.slash("night"))
    await ann.slash("payouts", pool="900", paid="3")
    await forms.open(ann.slash("night"))
    club.channel = club.guild.create_text_channel("another")
    preview = await ann.slash("night", order="Gus, Hal, Ivy", payouts="60 40")
    for label in ("Change it", "Entries and pool", "Knockouts and weight"):
        await forms.open(ann.click(preview, label))
    night = await ann.click(preview, "Save")
    await forms.open(ann.click(night, "Correct"))
    await forms.open(ann.click(night, "Void"))
