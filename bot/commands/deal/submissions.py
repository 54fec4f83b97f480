"""What comes back from the card's forms. A counter is previewed in private before it is offered."""

from datetime import datetime
from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.commands.deal import clicks, routes
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.controls import button
from bot.interactions.replying import refusing
from bot.interactions.stored import load_options, store
from bot.options import CardText
from bot.render.deal import preview
from icm_core.deal import actions
from icm_core.deal.negotiation import apply
from icm_core.deal.state import Deal, Result
from icm_core.errors import DealError, InputError, OutOfDateError, blame
from icm_core.league.settlement import record_result, require_settler
from icm_core.reading.counters import Countered, countered
from icm_core.reading.fields.players import read_new_stacks, seat_of
from icm_core.reading.fields.result import read_collected, read_order
from icm_core.reading.text.digits import plain
from icm_core.terms import Split


class _RepricedError(DealError):
    """The offer that a preview was priced against no longer stands."""


@routes.COUNTERED.handler
async def _countered(context: Context, code: str, seen: int) -> None:
    fields = controls.filled_in(context.interaction)
    await take(context, code, seen, CardText(form="counter", counter=fields["counter"]))


@routes.ASK_FOR.handler
async def _ask_for(context: Context, code: str, seen: int, split: Split, amount: int) -> None:
    deal = await context.storage.deals.deal(code)
    counter = f"{split}, I want {plain(deal.opening.currency.decimal(amount))}"
    await take(context, code, seen, CardText(form="counter", counter=counter))


@routes.RESTACKED.handler
async def _restacked(context: Context, code: str, seen: int) -> None:
    fields = controls.filled_in(context.interaction)
    await take(context, code, seen, CardText.model_validate(fields | {"form": "stacks"}))


@routes.RESULTED.handler
async def _resulted(context: Context, code: str) -> None:
    fields = controls.filled_in(context.interaction)
    picks = [fields.pop(name) or "-" for name in sorted(fields) if name.startswith("place")]
    typed = CardText.model_validate(fields | {"form": "result", "picks": " ".join(picks)})
    await take(context, code, (await context.storage.deals.deal(code)).revision, typed)


@routes.WON.handler
async def _won(context: Context, code: str, winner: int) -> None:
    def step(deal: Deal) -> Deal:
        if not deal.results:
            return record_result(deal, Result((winner,), (), context.user, context.now))
        if deal.results[-1].order[0] != winner:
            raise OutOfDateError("Another winner has just been recorded. See the card.")
        return deal

    await clicks.settle(context, code, step)


@routes.MEAN.handler
async def _mean(context: Context, code: str, seen: int, key: int, reading: int) -> None:
    await take(context, code, seen, await load_options(context, key, CardText, reading))


@routes.OFFER.handler
async def _offer(context: Context, code: str, seen: int, key: int) -> None:
    await _post(context, code, seen, key, None)


@routes.OFFER_AND_ACCEPT.handler
async def _offer_and_accept(context: Context, code: str, seen: int, key: int, shown: int) -> None:
    await _post(context, code, seen, key, shown)


async def _post(context: Context, code: str, seen: int, key: int, accepted: int | None) -> None:
    """`accepted` is the checksum of the amounts that their maker says yes to, if they do."""
    typed = await load_options(context, key, CardText)
    before = await context.storage.deals.deal(code)

    def as_previewed(deal: Deal) -> Deal:
        if deal.revision != seen or deal.table() != before.table():
            raise _RepricedError
        if accepted not in (None, routes.checksum(read.deal)):  # `I` is now another seat.
            raise _RepricedError
        counter = actions.Counter(context.user, seen, read.deal.offer.terms, accepted is not None)
        return apply(deal, counter, context.now)

    if before.revision != seen:
        await take(context, code, seen, typed)
        return
    read = await _read_counter(context, before, typed)  # Which may be slow, so not under the lock.
    try:
        await clicks.act(context, code, as_previewed)
    except _RepricedError:
        await take(context, code, seen, typed)
    else:
        context.resources.drafts.pop((context.user, code, seen, typed.form), None)


async def take(context: Context, code: str, seen: int, typed: CardText) -> None:
    draft, key = (context.user, code, seen, typed.form), context.interaction.id
    context.resources.drafts[draft] = typed
    try:
        if typed.form == "counter":
            await _preview(context, code, seen, typed)
        else:
            if typed.form == "stacks":
                await _restack(context, code, seen, typed)
            else:
                await _record(context, code, typed)
            context.resources.drafts.pop(draft, None)
    except InputError as error:
        await store(context, key, typed, refusing.readings_of(error, typed))
        mean = partial(routes.MEAN, code, seen, key)
        await refusing.refuse(context, error, routes.REOPEN(code, seen, key), mean)


async def _preview(context: Context, code: str, seen: int, typed: CardText) -> None:
    deal, key = await context.storage.deals.deal(code), context.interaction.id
    result = await _read_counter(context, deal, typed)
    meant = [CardText(form="counter", counter=c.applied_to(typed.counter)) for c in result.others]
    await store(context, key, typed, meant)
    reply = preview.render(result, context.user, has_moved=seen < deal.offer.revision)
    shown, has_seat = (code, deal.revision, key), deal.position_of(context.user) is not None
    accepting = routes.OFFER_AND_ACCEPT(*shown, routes.checksum(result.deal))
    view = controls.view(
        offer_buttons(routes.OFFER(*shown), accepting if has_seat else None),
        [button(c.label, routes.MEAN(*shown, index)) for index, c in enumerate(result.others)],
        [button("Change it", routes.REOPEN(*shown))],
    )
    await clicks.show_beside(context, code, reply, view)


def offer_buttons(offer: str, offer_and_accept: str | None) -> list[ui.Button[Any]]:
    alone = button("Offer this", offer, ButtonStyle.primary)
    if not offer_and_accept:
        return [alone]
    return [button("Offer and accept", offer_and_accept, ButtonStyle.success), alone]


async def _read_counter(context: Context, deal: Deal, typed: CardText) -> Countered:
    return await context.reading(partial(countered, deal, typed.counter, context.user, context.now))


async def _restack(context: Context, code: str, seen: int, typed: CardText) -> None:
    deal = await clicks.with_a_say(context, code, seen, even_if_out=True)
    me = deal.seat_of(context.user)
    read = partial(read_new_stacks, deal.whole_table(), typed.stacks, typed.bounties, me)
    restack = actions.Restack(context.user, seen, await context.reading(read))
    await clicks.take(context, code, restack)


async def _record(context: Context, code: str, typed: CardText) -> None:
    deal = await context.storage.deals.deal(code)
    require_settler(deal, context.user)
    result = await context.reading(partial(_read_result, deal, typed, context.user, context.now))
    with blame("collected", typed.collected):
        await clicks.settle(context, code, lambda deal: record_result(deal, result))


def _read_result(deal: Deal, typed: CardText, by: int, at: datetime) -> Result:
    table = deal.table()
    me = seat_of(table.players, by)
    picks = [None if pick == "-" else int(pick) for pick in typed.picks.split()]
    out = [seat.name for seat in deal.seats if seat not in deal.playing]
    with blame("order", typed.order):
        order = read_order(typed.order, table, me, picks=picks, out=out, paid=len(deal.left))
    with blame("collected", typed.collected):
        return Result(order, read_collected(typed.collected, table, me), by, at)
