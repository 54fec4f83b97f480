"""/league export: the deals, nights and debts that the asker can see, as files."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands

from bot.commands.league.periods import DATE_HELP, period_of
from bot.interactions.access import seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText
from bot.render import missing, wording
from bot.render.files import debt_exports, league_exports, night_exports
from bot.render.reply import Reply, line, small
from icm_core.errors import IcmError
from icm_core.league.standings import keys_at

_MAX_RECORDS = 2000
_MAX_PAYMENTS = 10_000
_PAGE_SIZE = 100
_ADVICE = "In a spreadsheet, open the .xlsx files: they keep names such as 007 as text."

Stored = TypeVar("Stored")


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="Download the deals, nights and debts")
    @app_commands.describe(date=DATE_HELP)
    async def export(interaction: discord.Interaction, date: ShortText = "") -> None:
        await handle(interaction, _export, date)

    return [export]


async def _export(context: Context, date: str) -> None:
    storage, scope = context.storage, seen_by_asker(context)
    house = await storage.servers.house(scope.server)
    period = period_of(context, house, date)
    await context.acknowledge()

    agreed = await _every("deals", partial(storage.league.history, scope, period=period))
    played = await _every("nights", partial(storage.nights.latest, scope, period))
    deals = {stored.code: stored.deal for stored in agreed if stored}
    standing = {stored.code for stored in played if stored and not stored.night.void}
    # As in the season, a night that was recorded in two channels is there once.
    nights = {each.code: each.night for each in played if each and each.copy_of not in standing}
    debts = await storage.debts.every(scope)
    payments, has_more = await storage.debts.payments(scope, period=period, limit=_MAX_PAYMENTS)
    if has_more:
        raise _too_many(_MAX_PAYMENTS, "payments")

    keys = {key for deal in deals.values() for key in keys_at(deal) if key}
    keys |= {finisher.key for night in nights.values() for finisher in night.record.finishers}
    directory = await storage.players.directory(scope.server, keys)
    hides_deals = await storage.league.hides_deals(scope)
    hides_nights = await storage.nights.hides(scope)

    def write_files() -> dict[str, bytes]:
        return (
            league_exports.files(deals, house, directory, any_hidden=hides_deals)
            | night_exports.files(nights, house, directory, any_hidden=hides_nights)
            | debt_exports.files(debts, payments, house.zone)
        )

    counts = f"{wording.count(len(deals), 'deal')} and {wording.count(len(nights), 'night')}"
    blocks = [
        line(f"{counts}, from the channels that you can read."),
        *missing.hidden("deals" if hides_deals else "nights", hides_deals or hides_nights),
        *missing.unreadable("deal", agreed),
        *missing.unreadable("night", played),
        small(_ADVICE),
    ]
    await context.send(Reply(blocks, files=await asyncio.to_thread(write_files)))


async def _every(noun: str, read_page: Callable[..., Awaitable[list[Stored]]]) -> list[Stored]:
    """Read a page at a time, so that other answers get their turn in between."""
    found: list[Stored] = []
    while page := await read_page(skip=len(found), limit=_PAGE_SIZE):
        found += page
        if len(found) > _MAX_RECORDS:
            raise _too_many(_MAX_RECORDS, noun)
    return found


def _too_many(limit: int, noun: str) -> IcmError:
    return IcmError(f"One export holds up to {limit:,} {noun}. Give a shorter date range.")
