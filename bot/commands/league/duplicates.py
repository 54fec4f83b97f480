"""Show an admin the nights that may be one game, a pair at a time."""

from bot.commands.deal.routes import ASK_TO_VOID_NIGHT
from bot.commands.league.periods import period_of
from bot.interactions import controls
from bot.interactions.access import require_admin, seen_by_asker
from bot.interactions.context import Context
from bot.interactions.controls import button
from bot.interactions.routes import Route
from bot.interactions.stored import load_options
from bot.options import HistoryOptions
from bot.render.league import night as page
from bot.render.reply import say
from bot.storage.game.nights import StoredNight
from icm_core.game.likeness import likely_duplicates
from icm_core.league.house import House

DUPLICATE = Route[[int, int]]("duplicate-nights")  # The history's key, and which pair to show.
SEPARATE = Route[[str]]("separate-night")

_MOST_COMPARED = 300  # The latest nights. A `date` reaches older ones.


async def pairs_in(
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
    if not (pairs := (await pairs_in(context, house, date))[number:]):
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
