"""Erasure: /forget, /league forget and /league erase. Each asks once before it acts."""

import discord
from discord import ButtonStyle, app_commands

from bot.commands.deal import cards, night_messages
from bot.interactions import controls, stored
from bot.interactions.access import require_admin, seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText, button
from bot.interactions.routes import Route
from bot.options import ForgetOptions
from bot.render import wording
from bot.render.reply import Bold, Code, Line, Part, Person, Reply, line, say, small
from bot.storage.erasure import Erased, erase_person, erase_typed
from bot.storage.game.deals import StoredDeal
from bot.storage.game.nights import StoredNight
from bot.storage.league.league import Scope
from icm_core.reading.fields.entries import clean_name, mentioned

FORGET_ME = Route[[]]("forget-me")
FORGET = Route[[int]]("forget")
FORGET_TYPED = Route[[int]]("forget-typed")
ERASE = Route[[]]("erase")

_WHAT_STAYS = "The amounts stay. Any unfinished deal that they opened or play in is cancelled."
_HELD_SEATS_STAY = "A seat that someone holds keeps that name: "
_TYPED_SEATS_STAY = line(
    "A name typed for a seat that nobody claimed stays, since I cannot tell whose it is. "
    "A league's admin can erase it with ",
    Code("/league forget"),
    ". Outside a league, whoever opened the deal can, with ",
    Code("/forget name:"),
)
_BEYOND_REACH = (
    "I cannot reach other messages in the chat, downloaded exports or the host's backups, "
    "or find a name in text that someone typed about another game."
)


def forget_command() -> AnyCommand:
    @app_commands.command(description="Erase your name and id from every record")
    @app_commands.describe(name="Instead, erase a name that you typed in deals outside a league")
    async def forget(interaction: discord.Interaction, name: ShortText = "") -> None:
        if name:
            await handle(interaction, _ask_to_forget_typed, clean_name(name))
        else:
            await handle(interaction, _ask_to_forget_me)

    return forget


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="Erase a player's name and id from this server's records")
    @app_commands.describe(player="A mention, or the typed name of someone who never held a seat")
    async def forget(interaction: discord.Interaction, player: ShortText) -> None:
        await handle(interaction, _ask_to_forget, clean_name(player))

    @app_commands.command(description="Erase all of this server's records and rules")
    async def erase(interaction: discord.Interaction) -> None:
        await handle(interaction, _ask_to_erase)

    return [forget, erase]


async def _ask_to_forget_me(context: Context) -> None:
    await _confirm(
        context,
        FORGET_ME(),
        "Erase your name and id from every record, in every server and chat? The amounts stay. "
        "A screen name is erased too, if you have held its seat or an admin attached it. "
        "Any unfinished deal that you opened, or have a seat in, is cancelled.",
    )


async def _ask_to_forget_typed(context: Context, name: str) -> None:
    where = f" from the deals that you opened outside a league? {_WHAT_STAYS}"
    await _confirm(context, FORGET_TYPED(context.interaction.id), "Erase ", Bold(name), where)
    await stored.store(context, context.interaction.id, ForgetOptions(player=name))


async def _ask_to_forget(context: Context, player: str) -> None:
    await require_admin(context)
    who = Person(person) if (person := mentioned(player)) else Bold(player)
    to = FORGET(context.interaction.id)
    await _confirm(context, to, "Erase ", who, f" from this server's records? {_WHAT_STAYS}")
    await stored.store(context, context.interaction.id, ForgetOptions(player=player))


async def _ask_to_erase(context: Context) -> None:
    await require_admin(context)
    question = (
        "Erase all of this server's records and rules? /league export saves the agreed deals, "
        "nights and debts. It lacks the house rules, saved payouts, seasons, screen names, "
        "earlier versions of nights and unfinished deals."
    )
    storage, scope = context.storage, seen_by_asker(context)
    # Every debt comes from a deal, so hidden debts need no check of their own.
    if await storage.league.hides_deals(scope) or await storage.nights.hides(scope):
        question += (
            " ⚠️ Your export also lacks some records that are hidden from you, and they would be "
            "erased too. A server administrator can export them."
        )
    await _confirm(context, ERASE(), question)


async def _confirm(context: Context, to: str, *question: Part) -> None:
    view = controls.view([button("Erase for good", to, ButtonStyle.danger)])
    await context.send(say(*question), view)


@FORGET_ME.handler
async def _forget_me(context: Context) -> None:
    names = _names_of(context.interaction.user)
    done = await erase_person(context.storage, context.user, None, names)
    await _report(context, done, _TYPED_SEATS_STAY)


@FORGET.handler
async def _forget(context: Context, key: int) -> None:
    server = await require_admin(context)
    player = (await stored.load_options(context, key, ForgetOptions)).player
    person = mentioned(player)
    done = await erase_person(context.storage, person or player, server)
    way_on = (
        _TYPED_SEATS_STAY if person else line(_HELD_SEATS_STAY, "give a mention of its holder.")
    )
    await _report(context, done, way_on, seen_by_asker(context))


@FORGET_TYPED.handler
async def _forget_typed(context: Context, key: int) -> None:
    name = (await stored.load_options(context, key, ForgetOptions)).player
    await context.storage.requests.drop(key)  # It holds the name too.
    done = await erase_typed(context.storage, name, context.user)
    await _report(context, done, line(_HELD_SEATS_STAY, "its holder can use ", Code("/forget")))


async def _report(context: Context, done: Erased, way_on: Line, scope: Scope | None = None) -> None:
    """Redraw the cards, and say what is left. Only cards within `scope` are pointed out."""
    context.is_recorded = True
    changed, codes = done.deals, {deal.game for deal in done.deals}
    nights = [night for night in done.nights if night.code not in codes]
    and_nights = f" and {wording.count(len(nights), 'night')}" if nights else ""
    erased = line(f"Erased from {wording.count(len(changed), 'deal')}{and_nights}.")
    await context.replace(Reply([erased, line("Redrawing the cards…")]))
    client, storage = context.interaction.client, context.storage
    outdated: list[StoredDeal | StoredNight] = [
        deal for deal in changed if (await cards.refresh(client, storage, deal)).is_outdated
    ]
    outdated += [
        night
        for night in nights
        if (await night_messages.refresh(client, storage, night)).is_outdated
    ]
    blocks = [erased]
    if done.names_left:
        left = "⚠️ Typed under these screen names, some records stay in the league's tables: "
        blocks.append(line(left, Bold(", ".join(done.names_left)), "."))
    if done.unreadable:
        damaged = wording.count(len(done.unreadable), "damaged record")
        blocks.append(line(f"⚠️ The name may still be in {damaged}. Tell the bot's host."))
    if outdated:
        count = wording.count(len(outdated), "card")
        warning = f"⚠️ The name is still on {count} that I could not redraw. "
        blocks.append(line(warning, "Ask a moderator there to delete the message."))
        blocks += [
            line(cards.link_to(deal)) for deal in outdated if not scope or deal.place in scope
        ]
    await context.replace(Reply([*blocks, way_on, small(_BEYOND_REACH)]))


@ERASE.handler
async def _erase(context: Context) -> None:
    await context.storage.servers.erase(await require_admin(context))
    context.is_recorded = True
    await context.replace(
        say("This server's data is erased. Messages in the chat are yours to delete.")
    )


def _names_of(user: discord.User | discord.Member) -> set[str]:
    return {name for name in (user.display_name, user.global_name, user.name) if name}
