"""Show that a slow job is still going, and leave no trace when it ends."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.interactions.replying import network
from bot.interactions.replying.responder import Responder

FIRST_AFTER = 2.0  # Seconds.
_THEN_EVERY = 4.0


@asynccontextmanager
async def showing_progress(responder: Responder, doing: str) -> AsyncIterator[None]:
    """The interaction must have been acknowledged or answered."""
    done = asyncio.Event()
    ticker = asyncio.create_task(_tick(responder, doing, done))
    try:
        yield
    finally:
        done.set()
        await ticker  # Or else an edit on its way could land on top of the answer.


async def _tick(responder: Responder, doing: str, done: asyncio.Event) -> None:
    """Write in the placeholder if there is one, and otherwise in a private note."""
    interaction, started, pause = responder.interaction, time.monotonic(), FIRST_AFTER
    note: discord.WebhookMessage | None = None
    with suppress(*network.FAILURES):  # The answer matters, and this does not.
        while not await _is_set_within(done, pause):
            text, pause = f"⏳ {doing}: {time.monotonic() - started:.0f} s so far.", _THEN_EVERY
            async with network.deadline():
                if responder.is_thinking:
                    await interaction.edit_original_response(content=text)
                elif note:
                    await note.edit(content=text)
                else:
                    note = await interaction.followup.send(text, ephemeral=True, wait=True)
    if note:
        with suppress(*network.FAILURES):
            async with network.deadline():
                await note.delete()


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()
