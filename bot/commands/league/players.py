"""/league player, and the button on an agreed card that remembers a claimed seat's name."""

import re

import discord
from discord import app_commands

from bot.commands.deal import routes
from bot.interactions import people
from bot.interactions.access import (
    audience_of,
    member_of,
    require_admin,
    runs_league,
    seen_by_asker,
)
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText
from bot.render.league import player as page
from icm_core.errors import IcmError
from icm_core.league.players import Change, Directory, is_placeholder, player_key
from icm_core.league.screen_names import claimed_names
from icm_core.reading.fields.entries import checked_name, mentioned
from icm_core.reading.fields.roster import ME


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="Show a player, or add or remove a screen name")
    @app_commands.describe(
        player="A mention or a name; you by default",
        add="A screen name, so that a deal with that name seats the player",
        remove="A screen name that is not theirs",
        merge="For admins: a mention or a name that is the same person",
        part="For admins: a mention or a name that was merged by mistake",
    )
    async def player(
        interaction: discord.Interaction,
        player: ShortText = "",
        add: ShortText = "",
        remove: ShortText = "",
        merge: ShortText = "",
        part: ShortText = "",
    ) -> None:
        asked = {"add": add, "remove": remove, "merge": merge, "part": part}
        await handle(interaction, _player, player, {k: text for k, text in asked.items() if text})

    return [player]


async def _player(context: Context, player: str, asked: dict[str, str]) -> None:
    who = context.user if player.casefold() in ("", *ME) else _read(player)
    if not asked:
        await _show(context, who)
        return
    if len(asked) > 1:
        raise IcmError("Give one of add, remove, merge and part at a time.")
    ((deed, text),) = asked.items()
    other = _read(text)
    if deed in ("merge", "part"):
        await require_admin(context)
    if isinstance(who, str) and isinstance(other, int):  # A name belongs to an account.
        who, other = other, who
    await _change(context, who, other, attaches=deed in ("add", "merge"))


@routes.REMEMBER.handler
async def _remember(context: Context, code: str) -> None:
    deal = await context.storage.deals.deal(code)
    if not (name := claimed_names(deal).get(context.user)):
        raise IcmError("That is for a player who claimed a named seat in this deal.")
    await _change(context, context.user, name, attaches=True)


def _read(text: str) -> int | str:
    name = checked_name(text)
    if not (person := mentioned(name)) and (not name or re.search(r"^@|<[@#]", name)):
        raise IcmError("Give one name, or pick one member from Discord's list after typing @.")
    if is_placeholder(name):
        raise IcmError(f"{name} is a different person in each game, so it cannot name a player.")
    return person or name


async def _show(context: Context, who: int | str) -> None:
    scope, storage, key = seen_by_asker(context), context.storage, player_key(who)
    known = await storage.players.directory(scope.server, [key])
    if isinstance(who, str) and key not in known.attached_to:
        namesakes = await storage.players.accounts_called(scope.server, who)
        key = namesakes.pop() if len(namesakes) == 1 else key
    keys = await storage.players.keys_of(scope.server, key)
    changes, hides = await storage.player_changes.of(scope, keys)
    spoken_of = {key for change in changes for key in (change.key, change.player)}
    known = await storage.players.directory(scope.server, keys | spoken_of)
    # Looking someone up stores nothing about them.
    known = Directory(known.attached_to, {key: await _name(context, who), **known.names})
    await context.send(page.render(known.player(key), keys, known, changes, hides=hides))


async def _change(context: Context, who: int | str, other: int | str, *, attaches: bool) -> None:
    server, storage = member_of(context).guild.id, context.storage
    change = Change(player_key(other), player_key(who), attaches, context.user, context.now)
    known = await storage.players.directory(server, [change.key, change.player])
    names = {
        one: known.names.get(player_key(one)) or await _name(context, one) for one in (who, other)
    }
    if isinstance(who, str) and await storage.players.accounts_called(server, who):
        raise IcmError(f"A member goes by {who} here. Mention them as the player.")
    audience, is_admin = audience_of(context.interaction), await runs_league(context)
    await storage.player_changes.make(change, server, audience, names, is_admin=is_admin)
    known = Directory(names={player_key(one): name for one, name in names.items()})
    await context.send(page.announcement(change, known), private=False)


async def _name(context: Context, who: int | str) -> str:
    return who if isinstance(who, str) else await people.display_name(context, who) or ""
