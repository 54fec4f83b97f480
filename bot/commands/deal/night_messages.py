"""A night's message. It is here because a change to a deal redraws its night too."""

import discord
from discord import ui

from bot.commands.deal import drawing, routes
from bot.commands.deal.drawing import Face, Outcome
from bot.errors import DatabaseDownError, UnreadableError
from bot.interactions import controls
from bot.render.league import night as page
from bot.storage import Storage
from bot.storage.game.nights import StoredNight


def controls_of(stored: StoredNight) -> ui.View:
    night = stored.night
    correct = controls.button("Correct", routes.NIGHT_FORM(stored.code))
    void = [] if night.dealt else [controls.button("Void", routes.ASK_TO_VOID_NIGHT(stored.code))]
    return controls.view([] if night.void else [correct, *void])


async def refresh(client: discord.Client, storage: Storage, stored: StoredNight) -> Outcome:
    """Redraw a night that has changed."""
    outcome = await redraw(client, storage, stored.code)
    await drawing.settle(storage, stored, outcome)
    return outcome


async def redraw(client: discord.Client, storage: Storage, code: str) -> Outcome:
    """Redraw the message of the night with this code, if there is one."""

    async def face(stored: StoredNight) -> Face:
        house = await storage.servers.house(stored.place.server or 0)
        return page.render(code, stored.night, house), controls_of(stored)

    try:
        if not (first := await storage.nights.posted(code)):
            return Outcome.DRAWN

        async def look() -> Face:
            return await face(await storage.nights.posted(code) or first)

        edit = drawing.editor(client, first.place)
        return await drawing.until_current(edit, await face(first), look)
    except DatabaseDownError:
        return Outcome.DELAYED
    except UnreadableError:
        return Outcome.OUT_OF_REACH
