"""Opening a deal, and the clicks on its card. Each change is committed before it is shown."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from discord import ui

from bot.commands.deal import cards, drawing, notices, routes
from bot.interactions import games, people
from bot.interactions.access import place_of, runs_league
from bot.interactions.context import Context
from bot.render.reply import Reply, say
from bot.storage.game.deals import StoredDeal
from bot.storage.game.games import StoredGame
from icm_core.deal import actions
from icm_core.deal.negotiation import apply, lapse, require_say
from icm_core.deal.state import Deal, PaidBy
from icm_core.errors import OutOfDateError
from icm_core.game import amendments
from icm_core.game.seats import own_seat, seated
from icm_core.league.house import House
from icm_core.league.players import Directory, player_key
from icm_core.league.settlement import with_paid_by
from icm_core.reading.fields.entries import clean_name

_LAST_VOTE = "Your vote is in. It was the last, so the card shows the result."
_NO_SEAT = (
    "It is offered, but I cannot tell that you hold a seat, so you have not accepted. "
    "If you are playing, tap Accept on the card."
)
_DOES_MORE = (
    "It is offered, but you have not accepted, because it bears on this game's earlier deal or "
    "night. Read the card, and then tap Accept."
)


async def open_card(
    context: Context, deal: Deal, game: StoredGame, house: House, *, accepts: bool
) -> None:
    if paid_by := game.game.paid_by or house.paid_by:
        deal = replace(deal, paid_by=PaidBy(paid_by))
    deal = await _seated(context, deal, game)
    if accepts:
        deal = _accepted_by_opener(context, deal)
    stored = await context.storage.deals.add(deal, place_of(context), game.code)
    await cards.post(context, stored, ping=[seat.holder for seat in deal.playing if seat.holder])
    if accepts and not stored.deal.accepted:
        await context.send(say(_DOES_MORE if deal.accepted else _NO_SEAT))
    elif accepts:
        await people.note_name(context)


async def opener_plays(context: Context, deal: Deal, game: StoredGame | None) -> bool:
    """Whether they would have a seat on the card, once it is open."""
    return bool(_accepted_by_opener(context, await _seated(context, deal, game)).accepted)


async def _seated(context: Context, deal: Deal, game: StoredGame | None) -> Deal:
    storage, known = context.storage, Directory()
    others = await storage.deals.of_game(game.code) if game else []
    # Who claimed a seat in a secret vote that failed stays secret.
    earlier = [each.deal for each in others if not cards.is_in_secret(each)]
    if context.server:
        names = [player_key(seat.name) for seat in deal.seats]
        known = await storage.players.directory(context.server, names)
    return seated(deal, earlier, known)


def _accepted_by_opener(context: Context, deal: Deal) -> Deal:
    """Add the opener's acceptance, if they have a seat. They never accept for anyone else."""
    name = clean_name(context.interaction.user.display_name)
    claiming = own_seat(deal, context.user, name)
    if claiming is None and deal.position_of(context.user) is None:
        return deal
    return apply(deal, actions.CastVote(context.user, deal.revision, True, claiming), context.now)


async def act(context: Context, code: str, step: Callable[[Deal], Deal], receipt: str = "") -> None:
    """Change a deal and redraw its card. In a secret vote, only a private `receipt` shows."""
    async with catching_up(context, code):
        before, after = await context.storage.deals.change(code, step)
    context.is_recorded = True
    if receipt and after.deal.secret:
        is_last = after.deal.status is not before.deal.status
        await _show_in_secret(context, before, after, _LAST_VOTE if is_last else receipt)
    else:
        await cards.show(context, after)
    await notices.send(context, before.deal, after)
    if after.deal.offer.table.players != before.deal.offer.table.players:
        table = after.deal.table()
        players = tuple(replace(player, user_id=None) for player in table.players)
        await games.recount(context, after.game, replace(table, players=players))
    if after.deal.seat_of(context.user) is not None:
        await people.note_name(context)


async def _show_in_secret(
    context: Context, before: StoredDeal, after: StoredDeal, receipt: str
) -> None:
    """The card is left alone if it can be, since even an edit would show that someone voted."""
    is_beside = cards.is_beside(context, after)
    if cards.looks_the_same(before, after):
        await drawing.settle(context.storage, after)
        await (context.replace if is_beside else context.send)(say(receipt))
        return
    await cards.show(context, after, receipt)
    if not is_beside:
        await context.send(say(receipt))


async def catch_up(context: Context, code: str) -> None:
    """Redraw a card after a click has shown that it is out of date."""
    _, stored = await context.storage.deals.change(code, lambda deal: lapse(deal, context.now))
    await cards.show(context, stored, "The card has changed.")


@asynccontextmanager
async def catching_up(context: Context, code: str) -> AsyncIterator[None]:
    """Redraw the card before refusing a click that was made on an older offer."""
    try:
        yield
    except OutOfDateError:
        await catch_up(context, code)
        raise


async def is_beside_card(context: Context, code: str) -> bool:
    return context.is_on_private_message and cards.is_beside(
        context, await context.storage.deals.get(code)
    )


async def show_beside(context: Context, code: str, reply: Reply, view: ui.View) -> None:
    """Answer in private, in place of any private message that led here."""
    await (context.replace if await is_beside_card(context, code) else context.send)(reply, view)


async def with_a_say(context: Context, code: str, seen: int, *, even_if_out: bool = False) -> Deal:
    """Return the deal if this person may change it, checked before they type into a form."""
    deal = await context.storage.deals.deal(code)
    async with catching_up(context, code):
        require_say(deal, context.user, seen, even_if_out=even_if_out)
    return deal


async def take(context: Context, code: str, action: actions.Action, receipt: str = "") -> None:
    await act(context, code, lambda deal: apply(deal, action, context.now), receipt)


async def settle(context: Context, code: str, step: Callable[[Deal], Deal]) -> None:
    """Change a deal's result or payer. If that lessens a debt, it waits for whoever is owed."""
    is_free = not context.guild or await runs_league(context)  # Only a league keeps debts.

    def asking(deal: Deal) -> Deal:
        return amendments.proposed(deal, step(deal), context.user, is_admin=is_free)

    await act(context, code, asking)


@routes.PAID_BY.handler
async def _paid_by(context: Context, code: str, paid_by: PaidBy) -> None:
    await settle(context, code, lambda deal: with_paid_by(deal, context.user, paid_by))


@routes.APPROVE.handler
async def _approve(context: Context, code: str, seen: int) -> None:
    await take(context, code, actions.Approve(context.user, seen), "Your say is in.")


@routes.ALLOW_CHANGE.handler
async def _allow_change(context: Context, code: str, seen: int) -> None:
    await _answer(context, code, seen, agrees=True)


@routes.REFUSE_CHANGE.handler
async def _refuse_change(context: Context, code: str, seen: int) -> None:
    await _answer(context, code, seen, agrees=False)


async def _answer(context: Context, code: str, seen: int, *, agrees: bool) -> None:
    is_admin = await runs_league(context)
    step = partial(
        amendments.answered, by=context.user, seen=seen, agrees=agrees, is_admin=is_admin
    )
    await act(context, code, step)
