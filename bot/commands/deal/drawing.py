"""Edit a message until it matches what is stored, and report the outcome."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto

import discord
from discord import ui

from bot.errors import DatabaseDownError
from bot.interactions.replying import network
from bot.interactions.replying.responder import message_parts
from bot.render.reply import Reply
from bot.storage import Storage
from bot.storage.game.deals import StoredDeal
from bot.storage.game.nights import StoredNight
from bot.storage.places import Place
from icm_core.errors import IcmError

log = logging.getLogger(__name__)

Face = tuple[Reply, ui.View]
Edit = Callable[[Reply, ui.View], Awaitable[object]]


class Outcome(Enum):
    DRAWN = auto()
    DELETED = auto()
    OUT_OF_REACH = auto()  # Only a click on it can redraw it.
    DELAYED = auto()  # Its redraw stays owed, and is tried again.

    @property
    def is_outdated(self) -> bool:
        """Whether the message may still show old content. A deleted one does not."""
        return self in (Outcome.OUT_OF_REACH, Outcome.DELAYED)


async def until_current(edit: Edit, face: Face, look: Callable[[], Awaitable[Face]]) -> Outcome:
    """Edits can reach Discord out of order, so `look` after each to see that it is still true."""
    try:
        async with network.deadline():
            while True:
                await edit(*face)
                shown, face = face, await look()
                if _looks(face) == _looks(shown):
                    return Outcome.DRAWN
    except (*network.FAILURES, IcmError) as error:
        log.info("A message was not redrawn: %s", type(error).__name__)
        if isinstance(error, discord.NotFound):
            return Outcome.DELETED
        may_pass = network.may_pass(error) or isinstance(error, OSError | DatabaseDownError)
        return Outcome.DELAYED if may_pass else Outcome.OUT_OF_REACH


def editor(client: discord.Client, place: Place) -> Edit:
    message = client.get_partial_messageable(place.channel).get_partial_message(place.message or 0)
    return lambda reply, view: message.edit(**message_parts(reply, view))


async def settle(storage: Storage, stored: StoredDeal | StoredNight, *outcomes: Outcome) -> None:
    """Mark a change's redraw as done, or queue another if Discord delayed this one."""
    with suppress(DatabaseDownError):  # It then stays owed, which does no harm.
        if Outcome.DELAYED in outcomes:
            await storage.redraws.owe(stored.code)
        if stored.redraw:
            await storage.redraws.clear(stored.redraw)


def _looks(face: Face) -> object:
    reply, view = face
    return reply, view.to_components()
