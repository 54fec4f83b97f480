"""The card's More button: a private list of whatever else this person can do."""

from contextlib import suppress
from typing import Any

from discord import ButtonStyle, ui

from bot.commands.deal import cards, clicks, routes
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.controls import button, menu
from bot.render.calculate import fair
from bot.render.reply import Bold, MessageLink, say, small
from bot.storage.game.deals import StoredDeal
from icm_core.deal import actions
from icm_core.deal.state import Deal, Lineage, Status
from icm_core.errors import DealError
from icm_core.pricing.fairness import Appraisal, asking_for
from icm_core.reading.fields.players import seat_of

_Row = list[ui.Item[Any]]


@routes.MORE.handler
async def _more(context: Context, code: str, seen: int) -> None:
    deal = await context.storage.deals.deal(code)
    if deal.is_over:
        await clicks.catch_up(context, code)
        return
    if seen < deal.revision:  # The bot may be unable to reach the card except by a click.
        await clicks.catch_up(context, code)
        seen = deal.revision
    held, is_opener = deal.seat_of(context.user), context.user == deal.opener
    anyone: _Row = [button("Is this fair?", routes.ADVISE(code))]
    if held is not None or is_opener:
        anyone.append(button("New stacks", routes.STACKS(code, seen)))
        if deal.status is Status.OPEN:
            anyone.append(button("Find a deal", routes.FIND_DEAL(code, seen)))
    view = controls.view(
        anyone,
        _for_own_seat(deal, context.user, code, seen),
        _for_the_opener(deal, code, seen) if is_opener else [],
        await _for_the_same_game(context, deal, code),
    )
    seat = "You hold no seat." if held is None else f"You hold {deal.seats[held].name}'s seat."
    await context.send(say(Bold(f"Offer {deal.offer.number}"), f" · {seat}"), view)


@routes.ADVISE.handler
async def _advise(context: Context, code: str) -> None:
    await _show_verdict(context, code, await context.storage.deals.deal(code))


@routes.WITHDRAW.handler
async def _withdraw(context: Context, code: str, seen: int) -> None:
    await clicks.take(context, code, actions.Withdraw(context.user), "You now have no vote in.")


@routes.CLAIM.handler
async def _claim(context: Context, code: str, seen: int) -> None:
    seat = int(controls.chosen(context.interaction))
    await clicks.take(context, code, actions.Claim(context.user, seat))


@routes.LEAVE.handler
async def _leave(context: Context, code: str) -> None:
    await clicks.take(context, code, actions.Leave(context.user))


def _for_own_seat(deal: Deal, person: int, code: str, seen: int) -> _Row:
    if (index := deal.seat_of(person)) is None:
        free = cards.seat_names(deal, lambda seat: seat.looks_free(deal.secret))
        return [menu("Claim your seat", routes.CLAIM(code, seen), free)] if free else []
    seat, row = deal.seats[index], _Row()
    if deal.status is Status.OPEN and index in deal.offer.seats:
        if seat.vote or deal.secret:
            row.append(button("Withdraw my vote", routes.WITHDRAW(code, seen)))
        if seat.named_after != person:
            row.append(button("Leave my seat", routes.LEAVE(code)))
    return row


def _for_the_opener(deal: Deal, code: str, seen: int) -> _Row:
    row: _Row = [
        button("Seats", routes.SEATS(code, seen)),
        button("Cancel the deal", routes.ASK_TO_CANCEL(code, seen)),
    ]
    if deal.status is Status.OPEN and any(seat.is_off_discord for seat in deal.playing):
        row.insert(0, button("Confirm for…", routes.PROXY(code, seen)))
    return row


async def _for_the_same_game(context: Context, deal: Deal, code: str) -> _Row:
    row, lineage = _Row(), deal.lineage
    if earlier := lineage.follows or next(iter(lineage.replaces), deal.rival):
        with suppress(DealError):
            row += _link_to(context, await context.storage.deals.get(earlier))
    if (lineage != Lineage() or deal.rival) and context.user == deal.opener:
        row.append(button("This is another game", routes.DETACH(code)))
    return row


def _link_to(context: Context, first: StoredDeal) -> _Row:
    place = first.place
    url = MessageLink(context.interaction.guild_id, place.channel, place.message).url
    return [ui.Button(label="Go to the first card", url=url)] if place.message else []


async def _show_verdict(context: Context, code: str, deal: Deal) -> None:
    """Tell a player, in private, whether the offer on the card is fair."""
    table, offer = deal.table(), deal.offer
    seat = seat_of(table.players, context.user, context.interaction.user.display_name)
    appraisal = Appraisal(table, offer.terms, offer.figures.amounts)
    reply = fair.render(appraisal, seat, [small(f"This is offer {offer.number}.")])
    if not reply.menu.ask or deal.is_over or deal.seat_of(context.user) not in offer.seats:
        await context.send(reply)
        return
    ask, label = reply.menu.ask
    start = asking_for(ask, table, offer.terms).split
    to = routes.ASK_FOR(code, deal.revision, start, ask.amount)
    await context.send(reply, controls.view([controls.button(label, to, ButtonStyle.primary)]))
