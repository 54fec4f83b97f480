"""/league nights: list, open and void, and show an admin the likely duplicates."""

from functools import partial

import discord
from discord import app_commands

from bot.commands.deal.night_messages import controls_of
from bot.commands.deal.routes import ASK_TO_VOID_NIGHT
from bot.commands.league import history, night_cards
from bot.commands.league.browsing import PAGE_SIZE, page_buttons, read_code
from bot.commands.league.periods import DATE_HELP, period_of
from bot.interactions import controls
from bot.interactions.access import require_admin, runs_league, seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText, button, menu
from bot.interactions.routes import Route
from bot.interactions.stored import load_options, store
from bot.options import HistoryOptions
from bot.render import missing
from bot.render.pages import night as page
from bot.render.reply import Reply, say
from bot.storage.nights import StoredNight
from icm_core.deal.state import Void
from icm_core.errors import IcmError
from icm_core.game.likeness import likely_duplicates
from icm_core.league.house import House
from icm_core.league.nights import voided
from icm_core.reading.fields.entries import clean_name

PAGE = Route[[int, int]]("nights")
OPEN = Route[[]]("open-night")
VOID = Route[[str]]("void-night")
DUPLICATE = Route[[int, int]]("duplicate-nights")  # The list's key, and which pair to show.
SEPARATE = Route[[str]]("separate-night")

_LONGEST_REASON = 100
_MOST_COMPARED = 300  # The latest nights. A `date` reaches older ones.


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="Recorded nights, latest first")
    @app_commands.describe(
        date=DATE_HELP,
        night="A night's code, to open its record",
    )
    async def nights(
        interaction: discord.Interaction, date: ShortText = "", night: ShortText = ""
    ) -> None:
        if night:
            await handle(interaction, _open, night)
        else:
            await handle(interaction, _list, date)

    return [nights]


async def _list(context: Context, date: str) -> None:
    await context.send(*await _page(context, date, context.interaction.id, 0))
    await store(context, context.interaction.id, HistoryOptions(date=date))


@PAGE.handler
async def _turn_page(context: Context, key: int, number: int) -> None:
    date = (await load_options(context, key, HistoryOptions)).date
    await context.replace(*await _page(context, date, key, number))


async def _page(
    context: Context, date: str, key: int, number: int
) -> tuple[Reply, discord.ui.View]:
    scope = seen_by_asker(context)
    house = await context.storage.servers.house(scope.server)
    found = await context.storage.nights.latest(
        scope, period_of(context, house, date), skip=number * PAGE_SIZE, limit=PAGE_SIZE + 1
    )
    nights = {stored.code: stored.night for stored in found[:PAGE_SIZE] if stored}
    labels = {code: f"{page.day(night.record, house)}: {code}" for code, night in nights.items()}
    pairs = await _duplicates(context, house, date) if await runs_league(context) else []
    view = controls.view(
        [menu("Open a night", OPEN(), labels)] if nights else [],
        page_buttons(number, found, partial(PAGE, key)),
        [button(f"Likely duplicates ({len(pairs)})", DUPLICATE(key, 0))] if pairs else [],
    )
    listed = page.listing(nights, house, number, hides=await context.storage.nights.hides(scope))
    return Reply([*listed.blocks, *missing.unreadable("night", found[:PAGE_SIZE])]), view


async def _duplicates(
    context: Context, house: House, date: str
) -> list[tuple[StoredNight, StoredNight]]:
    scope, period = seen_by_asker(context), period_of(context, house, date)
    found = await context.storage.nights.latest(scope, period, limit=_MOST_COMPARED)
    nights = [stored for stored in found if stored and not stored.night.void]
    records = [stored.night.record for stored in nights]
    keys = (each.key for record in records for each in record.finishers)
    known = await context.storage.players.directory(scope.server, keys)
    return [(nights[one], nights[other]) for one, other in likely_duplicates(records, known)]


@DUPLICATE.handler
async def _show_duplicate(context: Context, key: int, number: int) -> None:
    house = await context.storage.servers.house(await require_admin(context))
    date = (await load_options(context, key, HistoryOptions)).date
    if not (pairs := (await _duplicates(context, house, date))[number:]):
        await context.replace(say("There are no more likely duplicates."))
        return
    pair = {stored.code: stored.night for stored in pairs[0]}
    copies = [stored.code for stored in pairs[0] if stored.copy_of in pair]
    view = controls.view(
        [button(f"Void {code}", ASK_TO_VOID_NIGHT(code)) for code in pair],
        [button("Count both", SEPARATE(code)) for code in copies],
        [button("Next pair", DUPLICATE(key, number + 1))] if pairs[1:] else [],
    )
    await context.replace(page.duplicate(pair, house, counts_once=bool(copies)), view)


@SEPARATE.handler
async def _count_both(context: Context, code: str) -> None:
    await require_admin(context)
    await context.storage.nights.count_separately(code, seen_by_asker(context))
    context.is_recorded = True
    await context.replace(say("The season now counts both nights."))


@OPEN.handler
async def _open_chosen(context: Context) -> None:
    await _open(context, controls.chosen(context.interaction))


async def _open(context: Context, code: str) -> None:
    scope = seen_by_asker(context)
    stored = await context.storage.nights.get(read_code(code), scope)
    house = await context.storage.servers.house(scope.server)
    await context.send(page.render(stored.code, stored.night, house), controls_of(stored))


@ASK_TO_VOID_NIGHT.handler
async def _ask_to_void(context: Context, code: str) -> None:
    await night_cards.to_change(context, code)
    reason = controls.box("reason", "Why? It stays on the record, and won't count")
    await context.show_form(controls.form("Void this night", VOID(code), reason))


@VOID.handler
async def _void(context: Context, code: str) -> None:
    house = await night_cards.require_recorder(context)
    was = (await night_cards.to_change(context, code)).night
    reason = clean_name(controls.filled_in(context.interaction)["reason"])
    if len(reason) > _LONGEST_REASON:
        raise IcmError(f"A reason can be up to {_LONGEST_REASON} characters long.")
    if was.dealt and (main := await context.storage.deals.main(code)):
        await history.void_deal(context, main.code, reason)
        return
    mark = Void(context.user, context.now, reason)
    stored, _ = await context.storage.nights.change(code, lambda night: voided(night, mark))
    context.is_recorded = True
    await night_cards.announce(context, stored, house)
