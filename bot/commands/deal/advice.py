"""A player asks, in private, whether the offer on a card is fair."""

from discord import ButtonStyle

from bot.commands.deal import routes
from bot.interactions import controls
from bot.interactions.context import Context
from bot.render.calculate import fair
from bot.render.reply import small
from icm_core.deal.state import Deal, Status
from icm_core.pricing.fairness import Appraisal, asking_for
from icm_core.reading.fields.players import seat_of


async def show(context: Context, code: str, deal: Deal) -> None:
    table, offer = deal.table(), deal.offer
    seat = seat_of(table.players, context.user, context.interaction.user.display_name)
    appraisal = Appraisal(table, offer.terms, offer.figures.amounts)
    reply = fair.render(appraisal, seat, [small(f"This is offer {offer.number}.")])
    is_over = deal.status in (Status.AGREED, Status.CANCELLED)
    if not reply.menu.ask or is_over or deal.seat_of(context.user) not in offer.seats:
        await context.send(reply)
        return
    ask, label = reply.menu.ask
    start = asking_for(ask, table, offer.terms).split
    to = routes.ASK_FOR(code, deal.revision, start, ask.amount)
    await context.send(reply, controls.view([controls.button(label, to, ButtonStyle.primary)]))
