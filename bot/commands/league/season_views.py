"""What /league season shows: the table and its race, the deal standings, or the list of seasons."""

import asyncio
from enum import StrEnum

from bot.interactions import controls, people
from bot.interactions.access import seen_by_asker, seen_by_this_channel
from bot.interactions.context import Context
from bot.interactions.replying.delivery import show
from bot.interactions.routes import Route
from bot.render import missing
from bot.render.league import league
from bot.render.league import season as page
from bot.render.reply import Reply
from bot.storage.league.league import Scope
from icm_core.league.house import House
from icm_core.league.seasons import tally
from icm_core.league.standings import by_player
from icm_core.reading.fields.seasons import read_season


class View(StrEnum):
    TABLE = "table"
    STANDINGS = "standings"
    SEASONS = "seasons"


VIEW = Route[[View]]("season-view")

_BUTTONS = {View.STANDINGS: "Deal standings", View.SEASONS: "All seasons"}


async def show_season(context: Context, name: str, view: View, share: bool) -> None:
    context.expects_private = not share
    scope = seen_by_this_channel(context) if share else seen_by_asker(context)
    house, buttons = await context.storage.servers.house(scope.server), []
    match view:
        case View.TABLE:
            reply = await _table(context, scope, house, name, share)
            buttons = [controls.button(label, VIEW(other)) for other, label in _BUTTONS.items()]
        case View.STANDINGS:
            reply = await _standings(context, scope, house, share)
        case View.SEASONS:
            reply = page.listing(house.seasons)
    await show(context, reply, controls.view(buttons), private=not share)


@VIEW.handler
async def _show_view(context: Context, view: View) -> None:
    """Show another view in private, since it includes everything that the asker can see."""
    await show_season(context, "", view, share=False)


async def _table(context: Context, scope: Scope, house: House, name: str, share: bool) -> Reply:
    season = read_season(name, house.seasons, house.day_of(context.now))
    finishes = await context.storage.nights.finishes(scope, season.period(house.zone))
    known = await people.directory(context, {finish.key for finish in finishes})
    hides = await context.storage.nights.hides(scope)

    def render() -> Reply:
        totals = tally(season, finishes, known.player)
        return page.render(season, totals, known, house.style, hides=hides, shared=share)

    return await asyncio.to_thread(render)


async def _standings(context: Context, scope: Scope, house: House, share: bool) -> Reply:
    rows = await context.storage.league.standings(scope)
    known = await people.directory(context, (row.player for row in rows))
    where = "this channel and those open to all" if share else "the channels that you can read"
    any_hidden = await context.storage.league.hides_standings(scope)
    hidden = missing.hidden("deals", any_hidden, shared=share)
    return league.standings(by_player(rows, known), house.style, where, hidden)
