"""What only the opener can do: correct a seat, answer for an absent player, and cancel."""

from discord import ButtonStyle, ui

from bot.commands.deal import cards, clicks, routes
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.controls import button, form, labelled, menu
from bot.render.reply import Bold, say
from icm_core.deal import actions
from icm_core.deal.negotiation import require_opener
from icm_core.deal.state import Deal
from icm_core.errors import DealError

_ANSWERS = {"accept": True, "decline": False, "neither": None}


@routes.SEATS.handler
async def _seats(context: Context, code: str, seen: int) -> None:
    deal = await _as_opener(context, code, "correct a seat")
    holder: ui.UserSelect[ui.View] = ui.UserSelect(custom_id="holder", min_values=0, required=False)
    parts = [
        labelled("Which seat?", menu("Seat", "seat", cards.seat_names(deal))),
        labelled("Who holds it? Pick nobody to free it", holder),
    ]
    await context.show_form(form("Correct a seat", routes.RESEATED(code), *parts))


@routes.RESEATED.handler
async def _reseated(context: Context, code: str) -> None:
    fields = controls.filled_in(context.interaction)
    holder = int(fields["holder"]) if fields.get("holder") else None
    await clicks.take(context, code, actions.Reseat(context.user, int(fields["seat"]), holder))


@routes.PROXY.handler
async def _proxy(context: Context, code: str, seen: int) -> None:
    deal = await _as_opener(context, code, "answer for a player")
    free = cards.seat_names(deal, lambda seat: seat.is_off_discord and seat in deal.playing)
    if not free:
        raise DealError("Every player here is on Discord, and answers for their own seat.")
    await clicks.with_a_say(context, code, seen)
    said = {"accept": "They accept", "decline": "They decline", "neither": "Take their answer back"}
    parts = [
        labelled("Who told you, in person?", menu("Players", "seats", free, most=len(free))),
        labelled("What did they say?", menu("Answer", "answer", said)),
    ]
    await context.show_form(form("Confirm for a player", routes.PROXIED(code, seen), *parts))


@routes.PROXIED.handler
async def _proxied(context: Context, code: str, seen: int) -> None:
    fields = controls.filled_in(context.interaction)
    seats = tuple(map(int, fields["seats"].split()))
    answer = actions.VoteFor(context.user, seen, seats, _ANSWERS[fields["answer"]])
    await clicks.take(context, code, answer, "That answer is in.")


@routes.ASK_TO_CANCEL.handler
async def _ask_to_cancel(context: Context, code: str, seen: int) -> None:
    await _as_opener(context, code, "cancel it")
    question = say(Bold("Cancel this deal for good?"), " Nobody could accept or counter it again.")
    cancel = button("Yes, cancel it", routes.CANCEL(code, seen), ButtonStyle.danger)
    await context.replace(question, controls.view([cancel, button("Keep it", routes.KEEP())]))


@routes.KEEP.handler
async def _keep(context: Context) -> None:
    await context.replace(say("Nothing was cancelled."))


@routes.CANCEL.handler
async def _cancel(context: Context, code: str, seen: int) -> None:
    await clicks.take(context, code, actions.Cancel(context.user))


@routes.DETACH.handler
async def _detach(context: Context, code: str) -> None:
    async with clicks.catching_up(context, code):
        stored = await context.storage.deals.set_apart(code, context.user, context.now)
    context.is_recorded = True
    await cards.show(context, stored)


async def _as_opener(context: Context, code: str, deed: str) -> Deal:
    deal = await context.storage.deals.deal(code)
    require_opener(deal, context.user, deed)
    return deal
