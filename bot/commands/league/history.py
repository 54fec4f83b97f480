"""/league history: the games with their deals, a page at a time."""

from functools import partial

import discord
from discord import app_commands

from bot.commands.league import duplicates, records
from bot.commands.league.periods import DATE_HELP, period_of
from bot.interactions import controls
from bot.interactions.access import runs_league, seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText, button
from bot.interactions.routes import Route
from bot.interactions.stored import load_options, store
from bot.options import HistoryOptions
from bot.render import missing
from bot.render.league import history as page
from bot.render.reply import Block, Reply
from bot.storage.league.history import PlayedGame
from icm_core.reading.fields.entries import clean_name, mentioned

PAGE = Route[[int, int]]("page")

_PAGE_SIZE = 6


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="Games and their deals, latest first. Open one to void it")
    @app_commands.describe(
        player="A mention or a name",
        date=DATE_HELP,
        deal="A deal's or a night's code, to open its record",
    )
    async def history(
        interaction: discord.Interaction,
        player: ShortText = "",
        date: ShortText = "",
        deal: ShortText = "",
    ) -> None:
        if deal:
            await handle(interaction, records.open_code, deal)
        else:
            await handle(interaction, _history, HistoryOptions(player=player, date=date))

    return [history]


async def _history(context: Context, filters: HistoryOptions) -> None:
    await context.send(*await _page(context, filters, context.interaction.id, 0))
    await store(context, context.interaction.id, filters)


@PAGE.handler
async def _turn_page(context: Context, key: int, number: int) -> None:
    filters = await load_options(context, key, HistoryOptions)
    await context.replace(*await _page(context, filters, key, number))


async def _page(
    context: Context, filters: HistoryOptions, key: int, number: int
) -> tuple[Reply, discord.ui.View]:
    player = mentioned(filters.player) or clean_name(filters.player)
    scope = seen_by_asker(context)
    house = await context.storage.servers.house(scope.server)
    period = period_of(context, house, filters.date)
    search = partial(context.storage.history.games, scope, player=player, period=period)
    found = await search(skip=number * _PAGE_SIZE, limit=_PAGE_SIZE + 1)
    if number and not found:  # The games have gone since the button was drawn.
        return await _page(context, filters, key, 0)

    games = list(map(_readable, found[:_PAGE_SIZE]))
    choices = {value: label for game in games for value, label in page.choices(game, house).items()}
    is_admin = await runs_league(context)
    pairs = len(await duplicates.pairs_in(context, house, filters.date)) if is_admin else 0
    newer = [button("Newer", PAGE(key, number - 1))] if number else []
    older = [button("Older", PAGE(key, number + 1))] if found[_PAGE_SIZE:] else []
    view = controls.view(
        records.menu(choices),
        newer + older,
        [button(f"Likely duplicates ({pairs})", duplicates.DUPLICATE(key, 0))] if pairs else [],
    )
    left_out = await _left_out(context, found[:_PAGE_SIZE])
    return page.render(games, number, player, filters.date, house, left_out), view


def _readable(game: PlayedGame) -> page.Entry:
    deals = {stored.code: stored.deal for stored in game.deals if stored}
    return page.Entry(game.code, game.night.night if game.night else None, deals)


async def _left_out(context: Context, games: list[PlayedGame]) -> list[Block]:
    scope = seen_by_asker(context)
    hides_deals = await context.storage.league.hides_deals(scope)
    hides = hides_deals or await context.storage.nights.hides(scope)
    return [
        *missing.hidden("deals" if hides_deals else "nights", hides),
        *missing.unreadable("deal", [deal for game in games for deal in game.deals]),
        *missing.unreadable("night", [game.night for game in games]),
    ]
