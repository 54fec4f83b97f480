"""A simulated server with the real bot in it. No other test file imports simcord."""

import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import discord
import simcord

from bot.config import Config
from bot.interactions.replying.responder import SEE_ABOVE
from bot.runtime.client import make_client


@asynccontextmanager
async def open_club(database_url, **settings):
    config = Config(
        **{"database_url": database_url, "charts": False, "requests_per_minute": 999} | settings
    )
    env = simcord.Env(make_client(config), settle_timeout=60)
    await env.start()
    try:
        yield Club(env, config)
    finally:
        await env.shutdown()
        await env.bot.resources.close()  # The simulator detaches a bot without closing it.
    assert not env.errors


def everything_stored(club):
    """The rows, and whatever else can be read in the database's files."""
    path = Path(club.storage.database.engine.url.database)
    with closing(sqlite3.connect(path)) as database:
        rows = "\n".join(database.iterdump())
    files = [path, path.with_suffix(".db-wal")]
    return rows + "".join(file.read_bytes().decode("latin-1") for file in files if file.exists())


class Club:
    def __init__(self, env, config):
        self.env, self.config = env, config
        self.expected_errors = 0
        env.backend.bot_user.name = "ICM deal bot"
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("table")
        self.ann, self.bob, self.cy, self.dee = map(self.join, ["Ann", "Bob", "Cy", "Dee"])
        managers = self.guild.create_role(
            "Staff", permissions=discord.Permissions(manage_guild=True)
        )
        self.host = self.join("Host", roles=[managers])

    def join(self, name, guild=None, **details):
        return Member(self, (guild or self.guild).add_member(self.env.create_user(name), **details))

    def private_channel(self, name, *readers):
        overwrites = {self.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        for reader in readers:
            overwrites[reader.actor] = discord.PermissionOverwrite(view_channel=True)
        return self.guild.create_text_channel(name, overwrites=overwrites)

    @property
    def storage(self):
        return self.env.bot.storage

    @property
    def deferrals(self):
        """How many interactions were acknowledged ahead of their answer."""
        callbacks = [r for r in self.env.http_requests if r.path.endswith("/callback")]
        return sum(request.json["type"] in (5, 6) for request in callbacks)

    async def restart(self):
        old_bot = self.env.bot
        await self.env.restart_bot(make_client(self.config))
        await old_bot.resources.close()

    async def skip_days(self, days):
        """Jump ahead without running each tick of the bot's loops, then let them run once."""
        self.env.bot.chores.stop()
        await self.env.advance_time(days * 86_400)
        await self.restart()

    async def remove_bot(self):
        await self.env.bot.get_guild(self.guild.id).leave()
        await self.env.settle()

    async def open_deal(self, opener=None, **options):
        """Ann, Bob and Cy hold their seats, with 50k, 30k and 20k for 500, 300 and 200."""
        stacks = f"{self.ann} 50k, {self.bob} 30k, {self.cy} 20k"
        options = {"stacks": stacks, "payouts": "500 300 200"} | options
        outcome = await (opener or self.ann).slash("deal", **options)
        if "offer" in options and "Offer this" in outcome.controls:
            outcome = await (opener or self.ann).click(outcome, "Offer this")
        if outcome.result.followups and "I cannot view this channel" in outcome.text:
            outcome.after = 1
        return outcome

    async def agree(self, **options):
        """Each call is another game, even with the same stacks."""
        card = await self.open_deal(**options)
        if "If this is another game" in card.text:
            opener = options.get("opener") or self.ann
            await opener.click(await opener.more(card), "This is another game")
        for player in (self.ann, self.bob, self.cy):
            await player.click(card, "Accept")
        return card


class Member:
    def __init__(self, club, actor):
        self.club, self.actor, self.id = club, actor, actor.id

    def __str__(self):
        return f"<@{self.id}>"

    async def slash(self, command, /, *, where=None, **options):
        result = await self.actor.slash(where or self.club.channel, command, **options)
        return Outcome(result)

    async def suggestions(self, command, option, typed, **filled):
        choices = await self.actor.autocomplete(self.club.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in choices}

    async def price(self, message):
        return await self.long_press(message, "Price this table")

    async def long_press(self, message, command):
        return Outcome(await self.actor.context_menu(self.club.channel, command, message))

    async def more(self, card):
        return await self.click(card, "More")

    async def click(self, shown, label):
        return Outcome(await self.actor.click(shown.message, label=label))

    async def pick(self, shown, prompt, label):
        menu = shown.controls[prompt]
        (value,) = (o["value"] for o in menu["options"] if o["label"].startswith(label))
        return Outcome(await self.actor.select(shown.message, [value], custom_id=menu["custom_id"]))

    async def submit(self, shown, **changes):
        """Send a form back with its text as it was filled in, apart from `changes`."""
        return Outcome(await self.actor.submit_modal(shown.result, shown.boxes | changes))

    async def void(self, code, reason=""):
        record = await self.slash("league history", deal=code)
        return await self.fill_in(record, "Void", reason=reason)

    async def counter(self, card, words=""):
        return await self.click(await self.fill_in(card, "Counter", counter=words), "Offer this")

    async def fill_in(self, shown, label, **changes):
        form = await (self.counter_form(shown) if label == "Counter" else self.click(shown, label))
        return await self.submit(form, **changes)

    async def counter_form(self, card):
        return await self.click(await self.click(card, "Counter"), "Type my own")


class Outcome:
    """What the bot did about one interaction. A message is always read as it now stands."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        self.after = 0  # How many later messages to pass over.

    @property
    def message(self):
        later = [m for m in self.result.followups if not (m.content or "").endswith(SEE_ABOVE)]
        return [self.result.response, *later][-1 - self.after]

    @property
    def text(self):
        return self.message.content or self.message.embeds[0].description

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def rows(self):
        """Each line as its words, for checking a table's cells."""
        return [line.split() for line in self.text.splitlines()]

    @property
    def code(self):
        return self.text.rpartition("Deal `")[2].partition("`")[0]

    @property
    def controls(self):
        items = [item for row in self.message.components for item in row["components"]]
        return {item.get("label") or item["placeholder"]: item for item in items}

    @property
    def boxes(self):
        fields = [part["component"] for part in self.result.modal["components"]]
        return {f["custom_id"]: f.get("value") or "" for f in fields if f["type"] == 4}

    @property
    def files(self):
        return {file.filename: file for file in self.message.attachments}
