"""The display names of a league's players, as Discord last gave them."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.errors import DatabaseDownError
from bot.interactions.access import member_of
from bot.interactions.context import Context
from bot.interactions.replying import network
from icm_core.league.players import Directory, account_of, player_key
from icm_core.reading.fields.entries import clean_name
from icm_core.table import FINAL_TABLE

_MOST_LOOKUPS = 10  # For one reply. The next reply asks about the next few.


async def note_name(context: Context) -> None:
    """Keep the asker's name up to date. Nothing depends on it, so it never fails."""
    if context.server:
        name = clean_name(context.interaction.user.display_name)
        with suppress(DatabaseDownError):
            await context.storage.players.note_names(context.server, {context.user: name})


async def directory(context: Context, keys: Iterable[str]) -> Directory:
    """Return the directory, having asked Discord about accounts whose names are not stored."""
    server, keys, players = member_of(context).guild.id, list(keys), context.storage.players
    known = await players.directory(server, keys)
    nameless = [who for key in keys if key not in known.names and (who := account_of(key))]
    asked = nameless[:_MOST_LOOKUPS]
    names = await asyncio.gather(*(display_name(context, who) for who in asked))
    found = {who: name for who, name in zip(asked, names, strict=True) if name is not None}
    if not found:
        return known
    await players.note_names(server, found)
    return await players.directory(server, keys)


async def names_of(
    context: Context, wanted: Sequence[int], known: Mapping[int, str]
) -> dict[int, str]:
    """Return what the asker and these people are called, asking Discord only if it must."""
    names = {**known, **resolved_names(context.interaction)}
    names[context.user] = context.interaction.user.display_name
    stored = await context.storage.players.directory(
        member_of(context).guild.id, map(player_key, wanted)
    )
    for person in set(wanted) - names.keys():
        names[person] = stored.names.get(player_key(person), "")
    nameless = [person for person in set(wanted) if not names[person]][:FINAL_TABLE]
    fetched = await asyncio.gather(*(display_name(context, person) for person in nameless))
    return names | {person: name or "" for person, name in zip(nameless, fetched, strict=True)}


async def display_name(context: Context, person: int) -> str | None:
    """Return a member's name: empty if they have left, and None if Discord does not answer."""
    asker = member_of(context)
    try:
        async with network.deadline():
            member = asker if person == asker.id else await asker.guild.fetch_member(person)
    except discord.NotFound:
        return ""
    except network.FAILURES:
        return None
    return clean_name(member.display_name)


def resolved_names(interaction: discord.Interaction) -> dict[int, str]:
    """Discord often sends the people in a string option along with it, but does not promise to."""
    data: Any = interaction.data
    resolved = data.get("resolved", {})
    return {
        int(person): resolved.get("members", {}).get(person, {}).get("nick")
        or user.get("global_name")
        or user["username"]
        for person, user in resolved.get("users", {}).items()
    }
