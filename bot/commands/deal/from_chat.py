"""Long-press one's own chat message, to preview it as a counter on this channel's card."""

from functools import partial

import discord
from discord import app_commands

from bot.commands.deal import answers, cards, routes, submissions
from bot.interactions import controls, games
from bot.interactions.context import Context, handle
from bot.interactions.stored import load_options, store
from bot.options import CardText
from bot.render.reply import Bold, Code, Reply, line
from bot.storage.game.deals import StoredDeal
from icm_core.deal.state import Deal, Status
from icm_core.errors import DealError

_MOST_CARDS = 5


def command() -> app_commands.ContextMenu:
    @app_commands.context_menu(name="Counter with this")
    async def counter(interaction: discord.Interaction, message: discord.Message) -> None:
        await handle(interaction, _from_message, message)

    return counter


async def _from_message(context: Context, message: discord.Message) -> None:
    if message.author.id != context.user or message.message_snapshots:
        raise DealError(
            "A counter must be your own words, so not a forward or someone else's message. "
            "To weigh this one up, long-press it and pick “Is this offer fair?”"
        )
    if not message.content:
        raise DealError("That message has no text, and I cannot read pictures.")
    if not (found := await _cards_for(context)):
        raise DealError("No deal is open in this channel. Start one with /deal.")

    def on_show(deal: Deal) -> int:
        """Return the revision of the offer that stood when the message was written."""
        written = message.edited_at or message.created_at
        return max((offer.revision for offer in deal.offers if offer.at <= written), default=1)

    key = context.interaction.id
    await store(context, key, CardText(form="counter", counter=message.content))
    if len(found) == 1:
        await _preview(context, found[0].code, on_show(found[0].deal), key, None)
        return
    choices = (
        [controls.button(f"Deal {s.code}", routes.COUNTER_ON(s.code, on_show(s.deal), key))]
        for s in found
    )
    listed = (
        line(Code(each.code), f" {_amounts(each.deal)} ", cards.link_to(each)) for each in found
    )
    question = Reply([line(Bold("Which deal is that a counter to?")), *listed])
    await context.send(question, controls.view(*choices))


@routes.COUNTER_ON.handler
async def _on_card(context: Context, code: str, seen: int, key: int) -> None:
    await _preview(context, code, seen, key, None)


@routes.COUNTER_ON_AS.handler
async def _in_seat(context: Context, code: str, seen: int, key: int, seat: int) -> None:
    await _preview(context, code, seen, key, seat)


async def _preview(context: Context, code: str, seen: int, key: int, seat: int | None) -> None:
    typed = await load_options(context, key, CardText)
    preview = partial(submissions.take, context, code, seen, typed)
    claim = partial(routes.COUNTER_ON_AS, code, seen, key)
    await answers.counter_from_seat(context, code, seat, claim, preview)


async def _cards_for(context: Context) -> list[StoredDeal]:
    """Return the cards here that this person most likely means, latest first."""
    live = [
        stored
        for game in await games.tonight(context, with_own=True)
        for stored in reversed(await context.storage.deals.of_game(game.code))
        if stored.place.channel == context.channel and not stored.deal.is_over
    ]

    def fit(deal: Deal) -> tuple[bool, bool, bool]:
        is_in = context.user == deal.opener or deal.seat_of(context.user) is not None
        is_in = is_in or answers.plain_seat(context, deal) is not None
        return is_in or bool(deal.free_seats), deal.status is Status.OPEN, is_in

    best = max((fit(stored.deal) for stored in live), default=None)
    return [stored for stored in live if fit(stored.deal) == best][:_MOST_CARDS]


def _amounts(deal: Deal) -> str:
    pairs = zip(deal.playing, deal.offer.figures.amounts, strict=True)
    shares = [f"{seat.name} {deal.opening.currency.format(amount)}" for seat, amount in pairs]
    return ", ".join(shares[:4]) + ("…" if shares[4:] else "")
