"""Play a table out in a worker, for a reply that may be rewritten in the meantime."""

import asyncio
import logging
from dataclasses import replace
from functools import partial

from bot import calculations
from bot.calculations import Calculation, playout
from bot.calculations.icm import IcmCalculation
from bot.commands.calculate import buttons
from bot.interactions.context import Context
from bot.interactions.replying.delivery import amend
from bot.interactions.replying.responder import Sent
from bot.interactions.stored import store
from bot.options import Command
from bot.render.calculate import game
from bot.render.calculate.icm_views import can_play_out
from bot.workers import Weight
from icm_core.errors import IcmError
from icm_core.reading.options import View
from icm_core.reading.request import Request

log = logging.getLogger(__name__)


def is_asked_for(command: Command, request: Request, read: Calculation | None) -> bool:
    is_played = isinstance(read, IcmCalculation) and read.played_out is not None
    return command is Command.ICM and request.options.view is View.PLAYOUT and not is_played


def follows(request: Request, read: Calculation | None) -> bool:
    if not isinstance(read, IcmCalculation) or read.played_out or read.is_heavy:
        return False
    return bool(request.options.blind) and can_play_out(read.table)


async def as_asked(context: Context, request: Request, *, in_place: bool) -> Request | None:
    if in_place and (message := context.interaction.message):
        await context.begin_writing(message.id)
        return await _unless_rewritten(context, request, message.id)
    return await _played(context, request)


async def follow(context: Context, request: Request, message: Sent) -> None:
    """Add the play-out to figures that are already out. Nobody asked, so nobody is refused."""
    if not context.resources.heavy.is_free(Weight.LONG):
        return
    try:
        played = await _unless_rewritten(context, request, message.id)
    except IcmError as error:
        log.info("A play-out was dropped: %s", type(error).__name__)
        return
    if played:
        key, reply = context.interaction.id, calculations.reply(Command.ICM, played)
        await store(context, key, played)  # First, so that no menu offers what is not stored.
        await amend(
            context,
            message,
            game.with_source(reply, played.link),
            buttons.under(Command.ICM, reply.menu, key, request.link.purpose),
        )


async def _unless_rewritten(context: Context, request: Request, message: int) -> Request | None:
    if not context.is_last_to_write(message):
        return None
    job = asyncio.create_task(_played(context, request))
    context.resources.rewrites.stop_on_next(message, job)
    await asyncio.wait([job])
    played = None if job.cancelled() else job.result()
    return played if context.is_last_to_write(message) else None


async def _played(context: Context, request: Request) -> Request:
    played_out = await context.in_worker(partial(playout.played_for, request), Weight.LONG)
    return replace(request, played_out=played_out)
