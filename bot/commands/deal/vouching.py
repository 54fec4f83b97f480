"""Let the opener confirm that the players in the free seats agreed, when they share a phone."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.commands.deal import clicks, routes
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.controls import button, menu
from bot.render import wording
from bot.render.deal import card
from bot.render.reply import Bold, Reply, line, small
from icm_core.deal import actions
from icm_core.deal.negotiation import apply, require_open
from icm_core.deal.state import Deal
from icm_core.errors import DealError

ROWS = 2  # Of a message's five.


@routes.ASK_TO_VOUCH.handler
async def _ask_to_vouch(context: Context, code: str, seen: int) -> None:
    deal = await context.storage.deals.deal(code)
    if context.user != deal.opener:
        raise DealError("Only the person who opened this deal can vouch. Tap Accept for yourself.")
    async with clicks.catching_up(context, code):
        require_open(deal, seen, context.now)
    if not deal.vouchable:
        await clicks.catch_up(context, code)
        raise DealError("Every player here is on Discord, and answers for their own seat.")
    await ask(context, code, seen, deal)


async def ask(
    context: Context, code: str, seen: int, deal: Deal, *claims: Sequence[ui.Item[Any]]
) -> None:
    names = {str(seat): deal.seats[seat].name for seat in deal.vouchable}
    question = f"Did {wording.joined(list(names.values()))} agree to this?"
    rest = "The card will say that you vouched for them."
    if claims:
        rest += " If you are playing, tap your own name first."
    elif deal.secret or len(names) < len(deal.playing):
        rest += " Whoever holds a seat, you included, taps Accept for it."
    # The button names the seats on show, so it cannot cover one that is freed later.
    everyone = routes.VOUCH(code, seen, sum(1 << seat for seat in deal.vouchable))
    some = menu("Only some agreed…", routes.VOUCH_FOR_SOME(code, seen), names, most=len(names))
    view = controls.view(
        [button("Yes, they agreed", everyone, ButtonStyle.success)],
        [some] if len(names) > 1 else [],
        *claims,
    )
    await context.send(Reply([line(Bold(question)), *card.in_brief(deal), small(rest)]), view)


@routes.VOUCH.handler
async def _vouch_for_all(context: Context, code: str, seen: int, seat_bits: int) -> None:
    seats = [seat for seat in range(seat_bits.bit_length()) if seat_bits >> seat & 1]
    await _vouch(context, code, seen, seats)


@routes.VOUCH_FOR_SOME.handler
async def _vouch_for_some(context: Context, code: str, seen: int) -> None:
    await _vouch(context, code, seen, list(map(int, controls.all_chosen(context.interaction))))


async def _vouch(context: Context, code: str, seen: int, seats: list[int]) -> None:
    """Accept for these seats, skipping any that a player has claimed in the meantime."""

    def step(deal: Deal) -> Deal:
        free = tuple(seat for seat in seats if deal.seats[seat].is_off_discord)
        if not (free or deal.secret):  # In secret, to say so would show who has voted.
            raise DealError("Those players have just taken their seats, and answer for themselves.")
        return apply(deal, actions.VoteFor(context.user, seen, free, accepts=True), context.now)

    await clicks.act(context, code, step, "You have vouched for the seats that nobody holds.")
