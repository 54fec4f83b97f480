"""From a request to its deal card. An offer in words is previewed first."""

from functools import partial

from bot.commands.calculate import remembering, routes
from bot.commands.calculate.remembering import Joining
from bot.commands.calculate.routes import Consent
from bot.commands.deal import clicks
from bot.commands.deal.submissions import offer_buttons
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.controls import button
from bot.interactions.replying import refusing
from bot.interactions.stored import store
from bot.options import Command
from bot.render.calculate import game
from bot.render.deal import preview
from bot.render.reply import Reply
from icm_core.errors import IcmError
from icm_core.reading.offers import read_offer, worded_offer

_NO_RULES = (
    "I cannot read the house rules, so nothing was recorded. The database may be down. "
    "If this goes on, an admin can check /league rules."
)


async def offer(context: Context, joining: Joining, consent: Consent | None) -> None:
    request = joining.request
    if request.lacks_house:
        raise IcmError(_NO_RULES)
    if request.options.offer and not consent:
        await _preview(context, joining)
        return
    # An offer that is refused must leave the game as it was.
    deal = await context.reading(partial(read_offer, request, context.user, context.now))
    stored = await remembering.remember(context, joining)
    assert stored
    await clicks.open_card(context, deal, stored, request.house, accepts=consent is Consent.ACCEPT)
    if source := game.source(request.link, "More, then New stacks,"):
        await context.send(Reply(source))


async def _preview(context: Context, joining: Joining) -> None:
    request = joining.request
    read = await context.reading(partial(worded_offer, request, context.user, context.now))
    key, words = context.interaction.id, request.options.offer
    meant = [request.changed(offer=other.applied_to(words)) for other in read.others]
    await store(context, key, request, [*meant, request])
    may_play = await clicks.opener_plays(context, read.deal, joining.stored)
    alone, accepting = (routes.OPEN(consent, key, len(meant)) for consent in Consent)
    view = controls.view(
        offer_buttons(alone, accepting if may_play else None),
        [button(c.label, routes.MEAN(Command.DEAL, key, i)) for i, c in enumerate(read.others)],
        [button(refusing.FIX, routes.FIX(Command.DEAL, key, "offer"))],
    )
    await context.send(preview.render_first(read), view)
