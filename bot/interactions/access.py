"""Who may run a league, and who may see a deal: those who could read it where it was made."""

import discord

from bot.interactions.context import Context
from bot.storage.league.league import Scope
from bot.storage.places import Place
from icm_core.errors import IcmError


def audience_of(interaction: discord.Interaction) -> int:
    """A public thread is seen by its parent's readers. A private one is its own audience."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return interaction.channel_id or 0


def member_of(context: Context) -> discord.Member:
    if not (context.guild and isinstance(member := context.interaction.user, discord.Member)):
        raise IcmError("A league belongs to a server that has added the bot.")
    return member


async def runs_league(context: Context) -> bool:
    member = member_of(context)
    if context.interaction.permissions.manage_guild:
        return True
    role = (await context.storage.servers.house(member.guild.id)).admin_role
    return bool(role and member.get_role(role))


async def require_admin(context: Context) -> int:
    """Return the server's id, if this person may run its league."""
    if not await runs_league(context):
        raise IcmError("That needs Manage Server, or the league's admin role.")
    return member_of(context).guild.id


def seen_by_asker(context: Context) -> Scope:
    member = member_of(context)
    if context.interaction.permissions.administrator:
        return Scope(member.guild.id, None)
    readable = {c.id for c in member.guild.channels if _can_read(c, c.permissions_for(member))}
    channels = frozenset(each.id for each in (*member.guild.channels, *member.guild.threads))
    return Scope(member.guild.id, _here(context.interaction) | readable, member.id, channels)


def seen_by_this_channel(context: Context) -> Scope:
    """Return a scope of this channel and of those that everyone in the server can read."""
    guild = member_of(context).guild
    open_to_all = {channel.id for channel in guild.channels if is_open_to_all(channel)}
    return Scope(guild.id, _here(context.interaction) | open_to_all)


def is_open_to_all(channel: discord.abc.GuildChannel) -> bool:
    everyone = channel.permissions_for(channel.guild.default_role)
    not_denied = (~overwrite.pair()[1] for overwrite in channel.overwrites.values())
    return all(_can_read(channel, permissions) for permissions in (everyone, *not_denied))


def _here(interaction: discord.Interaction) -> frozenset[int]:
    """Return this channel's audience. A private thread is missing from the server's list."""
    can_read = _can_read(interaction.channel, interaction.permissions)
    return frozenset([audience_of(interaction)] if can_read else [])


def _can_read(channel: object, permissions: discord.Permissions) -> bool:
    """A voice channel's chat is open only to those who can connect to it."""
    is_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    can_enter = permissions.connect or not is_voice
    return can_enter and permissions.view_channel and permissions.read_message_history


def place_of(context: Context) -> Place:
    return Place(context.server, audience_of(context.interaction), context.channel)
