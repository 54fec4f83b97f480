"""Show a reply: the figures first, and the chart when it is ready."""

import logging
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from io import BytesIO

import discord
from discord import ui

from bot.interactions.context import Context
from bot.interactions.replying import network
from bot.interactions.replying.responder import Sent, message_parts
from bot.render import phone
from bot.render.pictures.charts import Chart, DrawnTable
from bot.render.reply import Reply

log = logging.getLogger(__name__)


async def show(
    context: Context,
    reply: Reply,
    view: ui.View | None = None,
    *,
    private: bool = True,
    in_place: bool = False,
    then: Callable[[], Awaitable[None]] | None = None,
) -> Sent | None:
    """`then` is awaited between the figures and the chart."""
    kept, shown = [], _as_shown(context, reply)
    if in_place and (old := context.interaction.message):
        await context.begin_writing(old.id)
        kept = _with_chart(old, shown)
        sent = await context.replace(shown, view, keep=kept)
    else:
        sent = await context.send(shown, view, private=private)
        if sent:
            await context.begin_writing(sent.id)

    if then:
        await then()
    if sent and shown.chart and not kept:
        await _illustrate(context, sent, shown.chart, reply, view)
    return sent


async def amend(context: Context, message: Sent, reply: Reply, view: ui.View) -> None:
    """Give a reply new figures and their chart, unless it has been rewritten or deleted."""
    shown = _as_shown(context, reply)
    if (amended := await _rewrite(context, message, shown, view)) and shown.chart:
        await _illustrate(context, amended, shown.chart, reply, view)


def _as_shown(context: Context, reply: Reply) -> Reply:
    """Where nothing can be drawn, a long reply is better than one that lacks its figures."""
    return phone.fitted(reply) if context.resources.painter.is_free else reply


def _with_chart(message: discord.Message, reply: Reply) -> list[discord.Attachment]:
    name = reply.chart and _filename(reply.chart)
    return [file for file in message.attachments if file.filename == name]


async def _illustrate(
    context: Context, message: Sent, chart: Chart, whole: Reply, view: ui.View | None
) -> None:
    """If a drawn table does not arrive, the `whole` reply takes its place as text."""
    if not await _attach(context, message, chart) and isinstance(chart, DrawnTable):
        await _rewrite(context, message, whole, view)


async def _rewrite(
    context: Context, message: Sent, reply: Reply, view: ui.View | None
) -> Sent | None:
    if context.is_last_to_write(message.id):
        parts = message_parts(reply, view)
        with suppress(discord.NotFound):
            async with network.deadline(files=bool(parts["attachments"])):
                return await message.edit(**parts)
    return None


async def _attach(context: Context, message: Sent, chart: Chart) -> bool:
    """A chart is dropped if it fails, or if the message has been rewritten in the meantime."""
    try:
        image = await context.resources.painter.draw(chart)
        if image and context.is_last_to_write(message.id):
            file = discord.File(BytesIO(image), _filename(chart), description=chart.alt_text)
            async with network.deadline(files=True):
                await message.edit(
                    attachments=[*message.attachments, file],
                    allowed_mentions=discord.AllowedMentions.none(),
                )
            return True
    except Exception:
        log.warning("A chart was dropped", exc_info=True)
    return False


def _filename(chart: Chart) -> str:
    """Name a chart by its content, so that a message which already has it can keep it."""
    return f"chart-{zlib.crc32(repr(chart).encode()):08x}.png"
