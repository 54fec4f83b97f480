"""Open a deal's or a night's record, and void it."""

from contextlib import suppress
from typing import Any

from discord import ui

from bot.commands.deal import cards
from bot.commands.deal.night_messages import controls_of
from bot.commands.deal.routes import ASK_TO_VOID_NIGHT
from bot.commands.league import night_cards
from bot.errors import UnreadableError
from bot.interactions import controls
from bot.interactions.access import require_admin, runs_league, seen_by_asker
from bot.interactions.context import Context
from bot.interactions.controls import button
from bot.interactions.routes import Route
from bot.render.deal import card
from bot.render.league import history, night
from bot.render.reply import Code, say
from bot.storage.game.deals import StoredDeal
from bot.storage.game.nights import StoredNight
from icm_core.deal.state import Status, Void
from icm_core.errors import DealError, IcmError
from icm_core.league import nights, settlement
from icm_core.reading.fields.entries import clean_name

RECORD = Route[[]]("record")
ASK_TO_VOID_DEAL = Route[[str]]("voiding-deal")
VOID_DEAL = Route[[str]]("void-deal")
VOID_NIGHT = Route[[str]]("void-night")

_MOST_CHOICES = 25
_LONGEST_REASON = 100
# A record that is out of sight gets the same answer as one that does not exist.
_UNSEEN = "There is no deal or night with that code that you can see here."


def menu(choices: dict[str, str], prompt: str = "Open a record") -> list[ui.Select[Any]]:
    listed = dict(list(choices.items())[:_MOST_CHOICES])
    return [controls.menu(prompt, RECORD(), listed)] if listed else []


async def open_code(context: Context, typed: str) -> None:
    """A night shares the code of its game's first deal, which opens only while it is in history."""
    code = clean_name(typed).strip("`").upper()
    stored = await _find_deal(context, code)
    is_listed = stored and stored.deal.agreed_at and not stored.deal.replaced_by
    if not is_listed and (game := await context.storage.nights.find(code, seen_by_asker(context))):
        await _open_night(context, game)
    else:
        await _open_deal(context, code)


@RECORD.handler
async def _open_chosen(context: Context) -> None:
    is_night, _, code = controls.chosen(context.interaction).rpartition(" ")
    if is_night:
        await _open_night(context, await context.storage.nights.get(code, seen_by_asker(context)))
    else:
        await _open_deal(context, code)


async def _open_deal(context: Context, code: str) -> None:
    stored = await _visible_deal(context, code)
    may_void = stored.deal.stands and await runs_league(context)
    view = controls.view(
        [button("Void", ASK_TO_VOID_DEAL(code))] if may_void else [],
        await _rest_of_game(context, stored.game, code),
    )
    await context.send(card.render(code, stored.deal, stored.owed, as_record=True), view)


async def _open_night(context: Context, stored: StoredNight) -> None:
    house = await context.storage.servers.house(seen_by_asker(context).server)
    buttons = list(controls_of(stored).children)
    if stored.night.dealt and not stored.night.void and await runs_league(context):
        buttons.append(button("Void", ASK_TO_VOID_NIGHT(stored.code)))
    view = controls.view(buttons, await _rest_of_game(context, stored.code, f"night {stored.code}"))
    await context.send(night.render(stored.code, stored.night, house), view)


async def _rest_of_game(context: Context, game: str, on_show: str) -> list[ui.Select[Any]]:
    storage, scope, played = context.storage, seen_by_asker(context), None
    with suppress(UnreadableError):  # A damaged night must not lock its deals away.
        played = await storage.nights.find(game, scope)
    deals = {
        stored.code: stored.deal
        for stored in await storage.deals.of_game(game)
        if stored.place in scope and stored.deal.status is Status.AGREED
    }
    entry = history.Entry(game, played.night if played else None, deals)
    choices = history.choices(entry, await storage.servers.house(scope.server))
    choices.pop(on_show, None)
    return menu(choices, "More of this game")


@ASK_TO_VOID_DEAL.handler
async def _ask_to_void_deal(context: Context, code: str) -> None:
    await require_admin(context)
    await _ask_why(context, "Void this deal", VOID_DEAL(code))


@ASK_TO_VOID_NIGHT.handler
async def _ask_to_void_night(context: Context, code: str) -> None:
    await night_cards.to_change(context, code)
    await _ask_why(context, "Void this night", VOID_NIGHT(code))


async def _ask_why(context: Context, title: str, to: str) -> None:
    reason = controls.box("reason", "Why? It stays on the record, and won't count")
    await context.show_form(controls.form(title, to, reason))


@VOID_DEAL.handler
async def _void_chosen_deal(context: Context, code: str) -> None:
    await _void_deal(context, code)


@VOID_NIGHT.handler
async def _void_night(context: Context, code: str) -> None:
    house = await night_cards.require_recorder(context)
    was = (await night_cards.to_change(context, code)).night
    if was.dealt and (main := await context.storage.deals.main(code)):
        await _void_deal(context, main.code)
        return
    mark = _mark(context)
    stored, _ = await context.storage.nights.change(code, lambda was: nights.voided(was, mark))
    context.is_recorded = True
    await night_cards.announce(context, stored, house)


async def _void_deal(context: Context, code: str) -> None:
    await require_admin(context)
    await _visible_deal(context, code)
    mark = _mark(context)
    _, stored = await context.storage.deals.change(code, lambda deal: settlement.void(deal, mark))
    context.is_recorded = True
    # The record that held the button is now out of date.
    tell = context.replace if context.is_on_private_message else context.send
    await tell(say("Deal ", Code(code), " is void. It no longer counts in the season or debts."))
    if (await cards.refresh(context.interaction.client, context.storage, stored)).is_outdated:
        warning = "⚠️ I could not redraw its card, which still reads Agreed. Tell the players, or "
        await context.send(say(warning, "delete it: ", cards.link_to(stored)))


def _mark(context: Context) -> Void:
    reason = clean_name(controls.filled_in(context.interaction)["reason"])
    if len(reason) > _LONGEST_REASON:
        raise IcmError(f"A reason can be up to {_LONGEST_REASON} characters long.")
    return Void(context.user, context.now, reason)


async def _find_deal(context: Context, code: str) -> StoredDeal | None:
    scope = seen_by_asker(context)
    with suppress(DealError):
        if (stored := await context.storage.deals.get(code)).place in scope:
            return stored
    return None


async def _visible_deal(context: Context, code: str) -> StoredDeal:
    if not (stored := await _find_deal(context, code)):
        raise DealError(_UNSEEN)
    return stored
