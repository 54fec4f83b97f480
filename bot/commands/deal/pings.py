"""The ping for a new offer. It has the amounts and Accept, since the card has scrolled away."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, ui

from bot.commands.deal import routes
from bot.commands.deal.drawing import Face
from bot.interactions import controls
from bot.interactions.context import Context
from bot.render.deal import card
from bot.render.markup import to_discord
from bot.render.reply import Bold, MessageLink, Reply, line, mentions, say
from bot.storage.game.deals import StoredDeal
from icm_core.deal.state import Status

_TO_THE_CARD = "See the card"


def face(context: Context, stored: StoredDeal, pinged: Sequence[int]) -> Face:
    deal = stored.deal
    call = line(*mentions(pinged), "New offer. Earlier answers no longer count.")
    reply = Reply([call, *card.in_brief(deal)])
    if to_discord(reply).needs_embed:  # A mention in an embed pings nobody.
        return Reply([call]), controls.view([_link(context, stored)])
    accept = routes.ACCEPT(stored.code, deal.revision)
    return reply, controls.view(
        [controls.button("Accept", accept, ButtonStyle.success), _link(context, stored)]
    )


def is_ping(message: discord.Message) -> bool:
    return not message.flags.ephemeral and _TO_THE_CARD in _buttons(message)


def is_current(ping: discord.Message, stored: StoredDeal) -> bool:
    deal = stored.deal
    revisions = range(deal.offer.revision, deal.revision + 1)
    accepts = {routes.ACCEPT(stored.code, seen) for seen in revisions}
    return deal.status is Status.OPEN and _buttons(ping).get("Accept") in accepts


def closed_face(context: Context, stored: StoredDeal) -> Face:
    """Show the ping as closed. If it showed the next offer, a second tap could accept that."""
    deal = stored.deal
    news = f"✅ Offer {deal.offer.number} is agreed." if deal.stands else "This offer is closed."
    return say(Bold(news)), controls.view([_link(context, stored)])


def _link(context: Context, stored: StoredDeal) -> ui.Button[ui.View]:
    place = stored.place
    url = MessageLink(context.interaction.guild_id, place.channel, place.message).url
    return ui.Button(label=_TO_THE_CARD, url=url)


def _buttons(message: discord.Message) -> dict[str | None, str | None]:
    return {button.label: button.custom_id for button in controls.buttons_of(message)}
