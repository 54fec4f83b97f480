"""Run every handler with a rate limit, a timely acknowledgement and an answer to any error."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from typing import Concatenate, TypeVar

import discord

from bot.interactions.replying import network
from bot.interactions.replying.progress import showing_progress
from bot.interactions.replying.responder import Responder
from bot.interactions.resources import Lane, Resources
from bot.render import refusal
from bot.render.reply import Reply, say
from bot.workers import Weight
from icm_core.errors import IcmError
from icm_core.reading.text.budget import OverBudgetError, small_budget

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")

_ACKNOWLEDGE_AFTER = 1.5  # Seconds. Discord allows three, and the network takes some.
_RECORDED = "That is recorded, though I could not finish answering. There is no need to repeat it."
_CUT_OFF = "My answer was cut off on its way to Discord."


class Context(Responder):
    """One interaction, and what its handler may use."""

    def __init__(self, interaction: discord.Interaction) -> None:
        super().__init__(interaction)
        self.resources = resources_of(interaction)
        self.storage = self.resources.storage
        self.user = interaction.user.id
        # Installed on a user, the bot also answers in servers that it is not part of.
        self.guild = interaction.client.get_guild(interaction.guild_id or 0)
        self.server = self.guild.id if self.guild else None
        self.is_recorded = False  # Once a change is committed, no failure may be blamed on it.

    @property
    def now(self) -> datetime:
        return discord.utils.utcnow()

    async def begin_writing(self, message: int) -> None:
        await self.resources.rewrites.begin(message, self.interaction.id)

    def is_last_to_write(self, message: int) -> bool:
        return self.resources.rewrites.last_writer(message) == self.interaction.id

    async def wait_for_a_turn(self) -> None:
        if self.resources.is_crowded:
            await self.acknowledge()
        await self.resources.wait_for_a_turn()

    async def reading(self, job: Callable[[], _Result]) -> _Result:
        """Run a reader on the event loop, or in a worker if it goes over the small budget."""
        with suppress(OverBudgetError), small_budget():
            return job()
        return await self.in_worker(job)

    async def in_worker(self, job: Callable[[], _Result], weight: Weight = Weight.BIG) -> _Result:
        await self.acknowledge()
        doing = "Playing it out" if weight is Weight.LONG else "Working on it"
        async with showing_progress(self, doing):
            return await self.resources.heavy.run(self.user, job, weight)


Handler = Callable[Concatenate[Context, ...], Awaitable[None]]


def resources_of(interaction: discord.Interaction) -> Resources:
    resources: Resources = interaction.client.resources  # type: ignore[attr-defined]
    return resources


async def handle(
    interaction: discord.Interaction,
    handler: Handler,
    *arguments: object,
    lane: Lane = Lane.REQUESTS,
) -> None:
    context, started = Context(interaction), time.perf_counter()
    if task := asyncio.current_task():
        context.resources.handlers.add(task)
        task.add_done_callback(context.resources.handlers.discard)
    clock = asyncio.create_task(_acknowledge_if_slow(context))
    try:
        await _answer(context, handler, arguments, lane)
    except discord.HTTPException as error:
        log.warning("Discord refused a reply to %s: error %s", handler.__name__, error.code)
    except network.LOST as error:
        log.warning(
            "A reply to %s did not reach Discord: %s", handler.__name__, type(error).__name__
        )
    finally:
        clock.cancel()
    log.debug("%s took %.0f ms", handler.__name__, (time.perf_counter() - started) * 1000)


async def _answer(
    context: Context, handler: Handler, arguments: tuple[object, ...], lane: Lane
) -> None:
    try:
        context.resources.admit(context.user, lane)
        await handler(context, *arguments)
    except discord.NotFound:  # The token is dead, so nothing can be said.
        raise
    except Exception as error:
        reply = _explained(error, handler, context.interaction.id)
        await context.send(say(_RECORDED) if context.is_recorded else reply)


def _explained(error: Exception, handler: Handler, reference: int) -> Reply:
    if isinstance(error, IcmError):
        return refusal.render(error)
    if network.may_pass(error):
        log.warning("A reply to %s was cut off: %s", handler.__name__, type(error).__name__)
        return say(_CUT_OFF)
    log.error("%s failed, reference %s", handler.__name__, reference, exc_info=error)
    return say(f"Something went wrong on my side. The reference is {reference}.")


async def _acknowledge_if_slow(context: Context) -> None:
    await asyncio.sleep(_ACKNOWLEDGE_AFTER)
    with suppress(*network.FAILURES):  # The answer itself will report it.
        await context.acknowledge()
