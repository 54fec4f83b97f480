"""The only way in which handlers find, start or update a channel's game."""

from collections.abc import Callable
from functools import partial

import discord

from bot.interactions.access import audience_of, place_of
from bot.interactions.context import Context
from bot.storage.game.games import EVERYONE, StoredGame
from icm_core.game.joining import with_count
from icm_core.game.state import ChipCount, Game
from icm_core.league.house import House
from icm_core.table import Table


async def tonight(context: Context, *, with_own: bool = False) -> list[StoredGame]:
    """Return the games that are on here, latest first. `with_own` adds the asker's private ones.

    A public thread has its own games, and then those that are being played in its channel.
    """
    channels = {context.channel, audience_of(context.interaction)}
    owners = {EVERYONE, context.user} if with_own else {EVERYONE}
    found = await context.storage.games.tonight(channels, context.now, owners)
    own = [stored for stored in found if stored.place.channel == context.channel]
    return own + [stored for stored in found if stored not in own and stored.game.count]


async def start(
    context: Context,
    game: Game,
    *,
    private: bool = False,
    unless: Callable[[StoredGame], bool] = lambda _: False,
) -> StoredGame:
    owner = context.user if private else EVERYONE
    return await context.storage.games.add(game, place_of(context), owner, unless)


async def recount(context: Context, code: str, table: Table) -> None:
    """Make a table, with its names, the game's latest."""
    count = ChipCount(table, context.user, context.now)
    await context.storage.games.change(code, partial(with_count, count=count))


def may_replace_payouts(context: Context, game: Game, house: House) -> bool:
    member = context.interaction.user
    has_role = isinstance(member, discord.Member) and member.get_role(house.admin_role or 0)
    is_admin = context.interaction.guild_id and context.interaction.permissions.manage_guild
    return game.begun_by == context.user or bool(is_admin or has_role)
