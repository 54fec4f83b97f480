"""A deal's card in Discord: its controls, and keeping it true to what is stored."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.commands.deal import drawing, night_messages, pings, routes
from bot.commands.deal.drawing import Edit, Face, Outcome
from bot.errors import DatabaseDownError, UnreadableError
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.controls import button
from bot.interactions.replying import network
from bot.render.deal import card
from bot.render.reply import MessageLink, say
from bot.storage import Storage
from bot.storage.game.deals import StoredDeal
from bot.storage.game.nights import StoredNight
from icm_core.deal.state import Deal, PaidBy, Seat, Status
from icm_core.errors import DealError
from icm_core.league.screen_names import claimed_names
from icm_core.league.settlement import way_to_settle

_MOST_WINNERS = 10  # Two rows of buttons.
_FORCED_PRIVATE = (
    "This server made my reply private, so the other players cannot see this deal. "
    "Ask an admin to add the bot to the server, or open the deal in a group chat."
)
_CANNOT_VIEW = (
    "⚠️ I cannot view this channel. The buttons work, but I cannot redraw the card if it expires "
    "or is voided, and the league's history may leave it out. Ask an admin to give me "
    "View Channel here."
)
_NOT_REDRAWN = (
    "Your change is in. I cannot post it here without showing who made it, so tap More on the "
    "card, which brings it up to date and names nobody."
)


def controls_of(stored: StoredDeal) -> ui.View:
    deal = stored.deal
    shown = (stored.code, deal.revision)
    if deal.status is Status.CANCELLED or deal.void or deal.replaced_by:
        return controls.view()
    if deal.lineage.main and deal.stands:
        result = routes.RESULT(deal.lineage.main, deal.revision)
        return controls.view([button("Record the result", result, ButtonStyle.primary)])
    if deal.stands:
        label = "Correct the result" if deal.results else "Record the result"
        other = PaidBy.SITE if way_to_settle(deal) is PaidBy.HOST else PaidBy.HOST
        result_form = button(label, routes.RESULT(*shown), ButtonStyle.primary)
        switch = button(f"The {other} pays instead", routes.PAID_BY(stored.code, other))
        answers = [
            button("Allow the change", routes.ALLOW_CHANGE(*shown), ButtonStyle.success),
            button("Refuse it", routes.REFUSE_CHANGE(*shown), ButtonStyle.danger),
        ]
        rest = []
        if stored.place.server and deal.results:
            rest.append(button("Add earlier finishers", routes.NIGHT_FORM(stored.game)))
        if stored.place.server and claimed_names(deal):
            rest.append(button("Remember my name", routes.REMEMBER(stored.code)))
        rest.append(button("Wrong player?", routes.HOLDERS(stored.code)))
        first = [answers] if deal.amendment else _winners(stored)
        return controls.view(*first, [result_form, switch], rest)

    row = [button("Counter", routes.COUNTER(*shown), ButtonStyle.primary)]
    if deal.status is Status.OPEN:
        row.insert(0, button("Accept", routes.ACCEPT(*shown), ButtonStyle.success))
        row.append(button("Decline", routes.DECLINE(*shown), ButtonStyle.danger))
    needs_more = deal.status is Status.OPEN and card.outsiders(deal)
    approve = [button("Agree without a seat", routes.APPROVE(*shown))] if needs_more else []
    sealed = [button("My minimum", routes.MINIMUM(*shown), ButtonStyle.primary)]
    row.append(button("More", routes.MORE(*shown)))
    can_vouch = deal.status is Status.OPEN and deal.vouchable
    vouch = [button("Everyone here agreed", routes.ASK_TO_VOUCH(*shown))] if can_vouch else []
    return controls.view(sealed if deal.round else [], row, vouch, approve)


def _winners(stored: StoredDeal) -> list[list[ui.Button[Any]]]:
    """A button for each player, where the winner is all that the result needs."""
    deal = stored.deal
    needs_places = len(deal.left) > 1 or way_to_settle(deal) is PaidBy.SITE
    is_heads_up = len(deal.playing) == 2 and not any(deal.offer.figures.bounties)
    playing = deal.later.playing if deal.later else range(len(deal.playing))
    if deal.results or (needs_places and not is_heads_up) or len(playing) > _MOST_WINNERS:
        return []
    won = [button(f"{deal.playing[i].name} won", routes.WON(stored.code, i)) for i in playing]
    return controls.in_rows(won)


def seat_names(deal: Deal, wanted: Callable[[Seat], bool] = lambda _: True) -> dict[str, str]:
    """Return a menu's options for some of the seats. One that is out can still be held."""
    return {
        str(index): seat.name if index in deal.offer.seats else f"{seat.name} (out)"
        for index, seat in enumerate(deal.seats)
        if wanted(seat)
    }


def is_beside(context: Context, stored: StoredDeal) -> bool:
    """Whether the control was on a private message about the deal, and not on its card."""
    message = context.interaction.message
    return context.is_on_private_message and bool(message and message.id != stored.place.message)


async def show(context: Context, stored: StoredDeal, receipt: str = "Done. See the card.") -> None:
    """Redraw the card after a click. A private message beside it gets the `receipt`."""
    client, storage, clicked = (
        context.interaction.client,
        context.storage,
        context.interaction.message,
    )
    if not stored.redraw:  # Even with no change to show, this edit could land after a newer one.
        stored = replace(stored, redraw=await storage.redraws.owe(stored.code))
    if is_beside(context, stored):
        with suppress(*network.FAILURES):
            await context.replace(say(receipt))
        if await refresh(client, storage, stored) in (Outcome.DELETED, Outcome.OUT_OF_REACH):
            await (_post_unsigned if is_in_secret(stored) else post)(context, stored)
        return
    if clicked and pings.is_ping(clicked):
        if await refresh(client, storage, stored) in (Outcome.DRAWN, Outcome.DELAYED):
            if pings.is_current(clicked, stored):
                await context.send(say(receipt, " ", link_to(stored)))
            else:
                await context.replace(*pings.closed_face(context, stored))
            return
        stored = await _keep_up_to_date(storage, stored, clicked.id)  # The ping becomes the card.
    if clicked and any(
        each.place.message == clicked.id for each in await _follow_ups(context, stored)
    ):
        await refresh(client, storage, stored)
        await context.send(say(receipt, " ", link_to(stored)))
        return
    if clicked and not stored.place.message:  # The answer to its first post was lost.
        stored = await _keep_up_to_date(storage, stored, clicked.id)
    # An edit that timed out may yet land, so it leaves a redraw owed even if the next one works.
    outcomes = [await _draw(storage, stored, context.replace)]
    if not (Outcome.DRAWN in outcomes and clicked and clicked.id == stored.place.message):
        outcomes.append(await _redraw(client, storage, stored))
    await _finish(client, storage, stored, *outcomes)


async def post(context: Context, stored: StoredDeal, ping: Collection[int] = ()) -> None:
    """Send the card as a new message, which from now on is the one to keep up to date."""
    storage = context.storage
    if not (sent := await context.send(*_face(stored), private=False, ping=ping)):
        return
    stored = await _keep_up_to_date(storage, stored, sent.id)
    with suppress(DatabaseDownError):
        if looks_the_same(stored, await storage.deals.get(stored.code)):
            await drawing.settle(storage, stored)
        else:
            await refresh(context.interaction.client, storage, stored)
    if sent.flags.ephemeral:
        await context.send(say(_FORCED_PRIVATE))
    elif context.guild and not context.interaction.app_permissions.view_channel:
        await context.send(say(_CANNOT_VIEW))


async def refresh(client: discord.Client, storage: Storage, stored: StoredDeal) -> Outcome:
    """Redraw a changed deal's card and night without a click, and say what became of the card."""
    outcome = await _redraw(client, storage, stored)
    await _finish(client, storage, stored, outcome)
    return outcome


async def redraw_by_code(client: discord.Client, storage: Storage, code: str) -> bool:
    """Redraw whatever card and night have this code. Return False if it is worth another try."""
    outcomes = [await night_messages.redraw(client, storage, code)]
    with suppress(DealError, UnreadableError):
        stored = await storage.deals.get(code)
        outcomes.append(await _redraw(client, storage, stored))
        if stored.game != code:
            outcomes.append(await _redraw_night(client, storage, stored))
    return Outcome.DELAYED not in outcomes


def link_to(stored: StoredDeal | StoredNight) -> MessageLink:
    return MessageLink(stored.place.server, stored.place.channel, stored.place.message)


def looks_the_same(one: StoredDeal, other: StoredDeal) -> bool:
    return card.render(one.code, one.deal) == card.render(other.code, other.deal)


def is_in_secret(stored: StoredDeal) -> bool:
    return stored.deal.secret and stored.deal.status is not Status.AGREED


async def _post_unsigned(context: Context, stored: StoredDeal) -> None:
    try:
        sent = await context.send_unsigned(stored.place.channel, *_face(stored))
    except network.FAILURES:
        await context.send(say(_NOT_REDRAWN))
    else:
        await _keep_up_to_date(context.storage, stored, sent.id)


async def _follow_ups(context: Context, stored: StoredDeal) -> list[StoredDeal]:
    """Their cards have a button for the main deal's result."""
    found = await context.storage.deals.of_game(stored.game) if stored.deal.later else []
    return [each for each in found if each.code != stored.code]


async def _finish(
    client: discord.Client, storage: Storage, stored: StoredDeal, *outcomes: Outcome
) -> None:
    """Draw the night and the game's other cards, which the same change may have moved."""
    await drawing.settle(storage, stored, *outcomes, await _redraw_night(client, storage, stored))
    for other in stored.others:
        await drawing.settle(storage, other, await _redraw(client, storage, other))


async def _keep_up_to_date(storage: Storage, stored: StoredDeal, message: int) -> StoredDeal:
    with suppress(DatabaseDownError):  # The card still works, and the next click on it tries again.
        await storage.deals.set_message(stored.code, message)
    return replace(stored, place=replace(stored.place, message=message))


async def _redraw(client: discord.Client, storage: Storage, stored: StoredDeal) -> Outcome:
    if not stored.place.message:
        return Outcome.OUT_OF_REACH
    outcome = await _draw(storage, stored, drawing.editor(client, stored.place))
    # Outside its servers, the bot cannot tell a deleted chat from one that is closed to it.
    is_unsure = outcome is Outcome.DELETED and not stored.place.server
    return Outcome.OUT_OF_REACH if is_unsure else outcome


async def _redraw_night(client: discord.Client, storage: Storage, stored: StoredDeal) -> Outcome:
    has_night = stored.place.server and stored.deal.status is Status.AGREED
    return await night_messages.redraw(client, storage, stored.game) if has_night else Outcome.DRAWN


async def _draw(storage: Storage, stored: StoredDeal, edit: Edit) -> Outcome:
    async def look() -> Face:
        return _face(await storage.deals.get(stored.code))

    return await drawing.until_current(edit, _face(stored), look)


def _face(stored: StoredDeal) -> Face:
    return card.render(stored.code, stored.deal, stored.owed), controls_of(stored)
