"""Accept, Decline and Counter. From someone with no seat, each also claims a free one.

An opener with no seat may be a host who is not playing, and can vouch for the players instead.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from discord import ui

from bot.commands.deal import cards, clicks, panel, routes, vouching
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.controls import button
from bot.render.reply import Bold, say
from icm_core.deal import actions
from icm_core.deal.negotiation import apply, require_open, require_say
from icm_core.deal.state import Deal
from icm_core.game.seats import own_seat
from icm_core.reading.fields.entries import clean_name

# The same words for every vote, so that a glance at a neighbour's phone gives nothing away.
_SECRET_VOTE = "Your vote is in. You can change it until the last vote."
_ROWS = 5


class _WhichSeatError(Exception):
    """The person holds no seat, and none of the free ones is plainly theirs."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal


@routes.ACCEPT.handler
async def _accept(context: Context, code: str, seen: int) -> None:
    await _vote(context, code, seen, None, accepts=True)


@routes.ACCEPT_AS.handler
async def _accept_as(context: Context, code: str, seen: int, seat: int) -> None:
    await _vote(context, code, seen, seat, accepts=True)


@routes.DECLINE.handler
async def _decline(context: Context, code: str, seen: int) -> None:
    await _vote(context, code, seen, None, accepts=False)


@routes.DECLINE_AS.handler
async def _decline_as(context: Context, code: str, seen: int, seat: int) -> None:
    await _vote(context, code, seen, seat, accepts=False)


@routes.COUNTER.handler
async def _counter(context: Context, code: str, seen: int) -> None:
    await _to_panel(context, code, seen, None)


@routes.COUNTER_AS.handler
async def _counter_as(context: Context, code: str, seen: int, seat: int) -> None:
    await _to_panel(context, code, seen, seat)


async def _to_panel(context: Context, code: str, seen: int, seat: int | None) -> None:
    show, claim = partial(panel.show, context, code, seen), partial(routes.COUNTER_AS, code, seen)
    await counter_from_seat(context, code, seat, claim, show, seen)


async def counter_from_seat(
    context: Context,
    code: str,
    seat: int | None,
    claim: Callable[[int], str],
    counter: Callable[[], Awaitable[None]],
    seen: int | None = None,
) -> None:
    """Take the `seat` that was picked, or one that is plainly theirs, and go on to `counter`."""
    deal = await context.storage.deals.deal(code)
    if seat is None and _is_seatless(context, deal):
        seat = plain_seat(context, deal)
        if seat is None and context.user != deal.opener:  # Who may be the host, and needs no seat.
            await _ask_which(context, deal, "counter", claim)
            return
    if seat is None:
        await counter()
        return

    def step(deal: Deal) -> Deal:
        deal = apply(deal, actions.Claim(context.user, seat), context.now)
        require_say(deal, context.user, seen or deal.revision)
        return deal

    async with clicks.catching_up(context, code):
        before, stored = await context.storage.deals.change(code, step)
    try:
        await counter()
    finally:
        if not cards.looks_the_same(before, stored):  # An edit could give a secret claim away.
            await cards.refresh(context.interaction.client, context.storage, stored)


async def _vote(context: Context, code: str, seen: int, seat: int | None, *, accepts: bool) -> None:
    def step(deal: Deal) -> Deal:
        claiming = seat
        if seat is None and _is_seatless(context, deal):
            require_open(deal, seen, context.now)
            if (claiming := plain_seat(context, deal)) is None:
                raise _WhichSeatError(deal)
        return apply(deal, actions.CastVote(context.user, seen, accepts, claiming), context.now)

    try:
        await clicks.act(context, code, step, _SECRET_VOTE)
    except _WhichSeatError as asked:
        deed, route = ("accept", routes.ACCEPT_AS) if accepts else ("decline", routes.DECLINE_AS)
        claim = partial(route, code, seen)
        claims = _claims(asked.deal, "I am ", claim)
        can_vouch = accepts and context.user == asked.deal.opener and asked.deal.vouchable
        if can_vouch and len(claims) + vouching.ROWS <= _ROWS:
            await vouching.ask(context, code, seen, asked.deal, *claims)
        else:
            await _ask_which(context, asked.deal, deed, claim)


def _is_seatless(context: Context, deal: Deal) -> bool:
    """Whether the person holds no seat, and could take one."""
    return bool(deal.free_seats) and deal.seat_of(context.user) is None and not deal.is_over


def plain_seat(context: Context, deal: Deal) -> int | None:
    return own_seat(deal, context.user, clean_name(context.interaction.user.display_name))


async def _ask_which(context: Context, deal: Deal, deed: str, claim: Callable[[int], str]) -> None:
    question = Bold("Which player are you?")
    advice = f" Tap your own name to take that seat and {deed} offer {deal.offer.number}."
    await context.send(say(question, advice), controls.view(*_claims(deal, "", claim)))


def _shown_free(deal: Deal) -> list[int]:
    return [seat for seat in deal.offer.seats if deal.seats[seat].looks_free(deal.secret)]


def _claims(deal: Deal, prefix: str, claim: Callable[[int], str]) -> list[list[ui.Button[Any]]]:
    seats = [button(prefix + deal.seats[seat].name, claim(seat)) for seat in _shown_free(deal)]
    return controls.in_rows(seats)
