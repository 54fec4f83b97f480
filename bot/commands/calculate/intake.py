"""Gather what a request needs from Discord: its file, the names of mentions, the house rules."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

import discord

from bot.errors import DatabaseDownError, UnreadableError
from bot.interactions import uploads
from bot.interactions.context import Context
from bot.interactions.people import resolved_names
from bot.interactions.replying import network
from icm_core.errors import InputError
from icm_core.league.house import House
from icm_core.reading.fields.entries import mentioned
from icm_core.reading.formats import with_file
from icm_core.reading.request import Request
from icm_core.table import FINAL_TABLE

_HOUSE_PATIENCE = 2.5
_MOST_SEARCHED = 500  # Of a file's players, for mentions.
_NO_NAME = "Discord did not answer when I asked for a player's name. Try again."


async def with_upload(context: Context, request: Request, file: discord.Attachment) -> Request:
    return await context.reading(partial(with_file, request, await uploads.download(file)))


async def with_rules(context: Context, request: Request) -> Request:
    """Take the rules as they are now. A calculation does without them if it must, and says so."""
    if not context.server:
        return replace(request, lacks_house=False)
    try:
        async with asyncio.timeout(_HOUSE_PATIENCE):
            house = await context.storage.servers.house(context.server)
    except (DatabaseDownError, TimeoutError, UnreadableError):
        return replace(request, house=House(), lacks_house=True)
    return replace(request, house=house, lacks_house=False)


async def with_names(context: Context, request: Request) -> Request:
    typed = re.findall(r"<@!?\d+>", request.options.stacks)
    listed = (entry.name for entry in islice(request.sheet.stacks, _MOST_SEARCHED))
    found = map(mentioned, [*typed, *listed])
    people = [person for person in dict.fromkeys(found) if person][:FINAL_TABLE]
    names = request.names | resolved_names(context.interaction)
    names[context.user] = context.interaction.user.display_name
    askers = [person for person in (request.asker, request.speaker) if person and person in names]
    missing = [person for person in people if person not in names]
    if missing:
        fetched = await asyncio.gather(*(_fetch_name(context, person) for person in missing))
        names |= dict(zip(missing, fetched, strict=True))
    return replace(request, names={person: names[person] for person in (*people, *askers)})


async def _fetch_name(context: Context, person: int) -> str:
    try:
        async with network.deadline():
            if context.guild:
                with suppress(discord.HTTPException):
                    return (await context.guild.fetch_member(person)).display_name
            return (await context.interaction.client.fetch_user(person)).display_name
    except discord.HTTPException:
        return ""
    except network.LOST:
        raise InputError(_NO_NAME) from None
