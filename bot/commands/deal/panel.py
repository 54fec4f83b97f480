"""What Counter opens: ready counters that are offered in one tap, and the other ways to counter."""

from functools import partial

from discord import ButtonStyle

from bot.commands.deal import clicks, routes
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.controls import button
from bot.render.deal import panel
from icm_core.deal import actions
from icm_core.deal.negotiation import lapse
from icm_core.deal.ready import Ready, ready_counters
from icm_core.deal.state import Deal, Status
from icm_core.errors import OutOfDateError

_MOST_PLAYERS = 10  # With more, one message cannot show all that each counter pays.


async def show(context: Context, code: str, seen: int) -> None:
    deal, counters = await _ready(context, code, seen)
    own, shown = deal.position_of(context.user), (code, deal.revision)
    route = routes.OFFER_READY if own is None else routes.ACCEPT_READY
    choices = [
        button(
            panel.label(kind, after, own),
            route(*shown, routes.checksum(after)),
            ButtonStyle.success,
        )
        for kind, after in counters.items()
    ]
    others = [button("Type my own", routes.TYPE_COUNTER(*shown))]
    if lapse(deal, context.now).status is Status.OPEN:
        others.insert(0, button("Find a deal", routes.FIND_DEAL(*shown)))
    view = controls.view(choices[:2], choices[2:4], choices[4:], others)
    await clicks.show_beside(context, code, panel.render(deal, counters, own), view)


@routes.OFFER_READY.handler
async def _offer(context: Context, code: str, seen: int, checksum: int) -> None:
    await _counter(context, code, seen, checksum, accepts=False)


@routes.ACCEPT_READY.handler
async def _offer_and_accept(context: Context, code: str, seen: int, checksum: int) -> None:
    await _counter(context, code, seen, checksum, accepts=True)


async def _counter(context: Context, code: str, seen: int, checksum: int, *, accepts: bool) -> None:
    _, counters = await _ready(context, code, seen)
    chosen = next(
        (after for after in counters.values() if routes.checksum(after) == checksum), None
    )
    if not chosen:
        raise OutOfDateError("Those amounts no longer apply. Tap Counter again.")
    counter = actions.Counter(context.user, seen, chosen.offer.terms, accepts)
    await clicks.take(context, code, counter)


async def _ready(context: Context, code: str, seen: int) -> tuple[Deal, dict[Ready, Deal]]:
    deal = await clicks.with_a_say(context, code, seen)
    if len(deal.playing) > _MOST_PLAYERS:
        return deal, {}
    async with clicks.catching_up(context, code):
        return deal, await context.reading(partial(ready_counters, deal, context.user, context.now))
