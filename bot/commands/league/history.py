"""/league history, standings and void."""

from functools import partial

import discord
from discord import app_commands

from bot.commands.deal import cards
from bot.commands.league.browsing import PAGE_SIZE, page_buttons, read_code
from bot.commands.league.periods import DATE_HELP, period_of
from bot.interactions import controls, people
from bot.interactions.access import require_admin, seen_by_asker, seen_by_this_channel
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText, menu
from bot.interactions.delivery import show
from bot.interactions.routes import Route
from bot.interactions.stored import load_options, store
from bot.options import HistoryOptions
from bot.render import missing
from bot.render.pages import card, league
from bot.render.reply import Code, Reply, say
from bot.storage.deals import StoredDeal
from icm_core.deal.state import Void
from icm_core.errors import DealError
from icm_core.league.settlement import void as voided
from icm_core.league.standings import by_player
from icm_core.reading.fields.entries import clean_name, mentioned

PAGE = Route[[int, int]]("page")
RECORD = Route[[]]("record")


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="Agreed deals, latest first")
    @app_commands.describe(
        player="A mention or a name", date=DATE_HELP, deal="A deal's code, to open its record"
    )
    async def history(
        interaction: discord.Interaction,
        player: ShortText = "",
        date: ShortText = "",
        deal: ShortText = "",
    ) -> None:
        if deal:
            await handle(interaction, _open, deal)
        else:
            await handle(interaction, _history, HistoryOptions(player=player, date=date))

    @app_commands.command(
        description="Deals alone: the money that each player won, and how far from ICM"
    )
    @app_commands.describe(share="Post it here, counting only what this channel's readers can see")
    async def standings(interaction: discord.Interaction, share: bool = False) -> None:
        await handle(interaction, _standings, share)

    @app_commands.command(description="Mark a mistaken deal as void. It stays on the record")
    @app_commands.describe(deal="The code at the foot of its card", reason="Shown on the record")
    async def void(
        interaction: discord.Interaction, deal: ShortText, reason: ShortText = ""
    ) -> None:
        await handle(interaction, void_deal, deal, reason)

    return [history, standings, void]


async def _history(context: Context, filters: HistoryOptions) -> None:
    await context.send(*await _page(context, filters, context.interaction.id, 0))
    await store(context, context.interaction.id, filters)


@PAGE.handler
async def _turn_page(context: Context, key: int, page: int) -> None:
    filters = await load_options(context, key, HistoryOptions)
    await context.replace(*await _page(context, filters, key, page))


async def _page(
    context: Context, filters: HistoryOptions, key: int, page: int
) -> tuple[Reply, discord.ui.View]:
    player = mentioned(filters.player) or clean_name(filters.player)
    scope = seen_by_asker(context)
    house = await context.storage.servers.house(scope.server)
    found = await context.storage.league.history(
        scope,
        player=player,
        period=period_of(context, house, filters.date),
        skip=page * PAGE_SIZE,
        limit=PAGE_SIZE + 1,
    )
    deals = {stored.code: stored.deal for stored in found[:PAGE_SIZE] if stored}
    labels = {
        code: f"{code}: {', '.join(s.name for s in deal.playing)}" for code, deal in deals.items()
    }
    view = controls.view(
        [menu("Open a record", RECORD(), labels)] if deals else [],
        page_buttons(page, found, partial(PAGE, key)),
    )
    hidden = missing.hidden("deals", await context.storage.league.hides_deals(scope))
    hidden += missing.unreadable("deal", found[:PAGE_SIZE])
    return league.history(deals, page, player, filters.date, house, hidden), view


@RECORD.handler
async def _open_chosen(context: Context) -> None:
    await _open(context, controls.chosen(context.interaction))


async def _open(context: Context, code: str) -> None:
    stored = await _visible(context, code)
    await context.send(card.render(stored.code, stored.deal, stored.owed, as_record=True))


async def _standings(context: Context, share: bool) -> None:
    context.expects_private = not share
    scope = seen_by_this_channel(context) if share else seen_by_asker(context)
    rows = await context.storage.league.standings(scope)
    known = await people.directory(context, (row.player for row in rows))
    rows = by_player(rows, known)
    house = await context.storage.servers.house(scope.server)
    where = "this channel and those open to all" if share else "the channels that you can read"
    any_hidden = await context.storage.league.hides_standings(scope)
    hidden = missing.hidden("deals", any_hidden, shared=share)
    await show(context, league.standings(rows, house.style, where, hidden), private=not share)


async def void_deal(context: Context, code: str, reason: str) -> None:
    await require_admin(context)
    code = (await _visible(context, code)).code
    mark = Void(context.user, context.now, clean_name(reason))
    _, stored = await context.storage.deals.change(code, lambda deal: voided(deal, mark))
    context.is_recorded = True
    await context.send(
        say("Deal ", Code(code), " is void. It no longer counts in the standings or debts.")
    )
    if (await cards.refresh(context.interaction.client, context.storage, stored)).is_outdated:
        warning = "⚠️ I could not redraw its card, which still reads Agreed. Tell the players, or "
        await context.send(say(warning, "delete it: ", cards.link_to(stored)))


async def _visible(context: Context, code: str) -> StoredDeal:
    """A deal that is out of sight gets the same answer as one that does not exist."""
    scope = seen_by_asker(context)
    try:
        stored = await context.storage.deals.get(read_code(code))
    except DealError:
        stored = None
    if not stored or stored.place not in scope:
        raise DealError("There is no deal with that code that you can see here.")
    return stored
