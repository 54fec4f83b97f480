"""The Discord client: wiring and command sync."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot import commands
from bot.calculations.warming import warm_up
from bot.config import Config
from bot.errors import DatabaseDownError
from bot.interactions import routes
from bot.interactions.access import is_open_to_all
from bot.interactions.resources import Resources
from bot.runtime import global_limit
from bot.runtime.chores import Chores
from bot.runtime.connecting import plain_failures
from bot.runtime.installation import invite_link
from bot.storage.engine import upkeep

log = logging.getLogger(__name__)

_GRACE = 5  # Seconds that answers in progress get when the bot is stopping.
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class DealBot(discord.Client):
    def __init__(self, config: Config, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=global_limit.watcher(),
            **options,
        )
        self.resources = Resources(config)
        self.storage = self.resources.storage
        self.chores = Chores(self, self.resources)
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        commands.register(self.tree)

    async def setup_hook(self) -> None:
        warm_up()
        database, application = self.storage.database, self.application_id or 0
        if database.caveat:
            log.warning("%s", database.caveat)
        await upkeep.migrate(database)
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        digest = hashlib.sha256(payload.encode()).hexdigest()
        synced = await upkeep.sync_once(database, application, digest, self._sync_commands)
        log.info("Commands %s", "synced" if synced else "unchanged")
        log.info("Invite link: %s", invite_link(application))
        self.chores.start()

    async def _sync_commands(self) -> None:
        with plain_failures(self):  # Or a network failure would be blamed on the database.
            await self.tree.sync()

    async def close(self) -> None:
        self.chores.stop()
        await self.resources.finish(_GRACE)
        await super().close()
        await self.resources.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            await routes.follow(interaction)

    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self.guilds))
        await self.chores.note_removals()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(DatabaseDownError):  # The hourly purge catches up.
            await self.storage.servers.set_removed(guild.id, None)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if is_open_to_all(channel):
            with suppress(DatabaseDownError):  # Its players still see their own nights and debts.
                await self.storage.league.keep_open(channel.guild.id, channel.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(DatabaseDownError):
            await self.storage.servers.set_removed(guild.id, discord.utils.utcnow())


class ShardedDealBot(DealBot, discord.AutoShardedClient):
    """The same bot, holding several gateway connections."""


def make_client(config: Config) -> DealBot:
    if config.shard_count is None:
        return DealBot(config)
    return ShardedDealBot(config, shard_count=config.shard_count, shard_ids=config.shard_ids)
