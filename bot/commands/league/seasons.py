"""/league season: show a season, or preview a change to it and save that."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.commands.league.season_views import View, show_season
from bot.interactions import controls, stored, suggestions
from bot.interactions.access import require_admin, seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText
from bot.interactions.routes import Route
from bot.render.league import scheme
from bot.render.league import season as page
from bot.render.reply import say
from icm_core.league.house import House
from icm_core.league.seasons import current, tally
from icm_core.reading.fields.points import LONGEST_SCHEME
from icm_core.reading.fields.seasons import SeasonOptions, read_season, with_season

SAVE = Route[[int]]("save-season")


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="The season's table. An admin can set its dates and points")
    @app_commands.describe(
        name="A season's name, or dates such as 2025. The running season by default",
        view="The table and its race, money won in deals, or the list of seasons",
        share="Post it here, counting only what this channel's readers can see",
        dates="Set its dates, such as March to May 2027. none removes it, and keeps its nights",
        points="Set its points: top five, a table such as 11 7 5, +1 per knockout, or a formula",
        best="Set it to score only each player's best so many nights. 0 scores all",
        drop="Set it to drop each player's worst so many nights. A missed night counts as 0",
    )
    @app_commands.autocomplete(name=suggestions.seasons, points=suggestions.points)
    @app_commands.choices(view=[app_commands.Choice(name=v.value, value=v.value) for v in View])
    async def season(
        interaction: discord.Interaction,
        name: ShortText = "",
        view: str = View.TABLE.value,
        share: bool = False,
        dates: ShortText = "",
        points: app_commands.Range[str, 1, LONGEST_SCHEME] = "",
        best: app_commands.Range[int, 0, 1000] | None = None,
        drop: app_commands.Range[int, 0, 1000] | None = None,
    ) -> None:
        typed = SeasonOptions(name=name, dates=dates, points=points, best=best, drop=drop)
        if typed == SeasonOptions(name=name):
            await handle(interaction, show_season, name, View(view), share)
        else:
            await handle(interaction, _preview, typed)

    return [season]


async def _preview(context: Context, typed: SeasonOptions) -> None:
    context.expects_private = True
    house = await context.storage.servers.house(await require_admin(context))
    today = house.day_of(context.now)
    # Save must mean the same season, whichever is running by then.
    typed = typed.model_copy(update={"name": typed.name or current(house.seasons, today).name})
    after = with_season(house.seasons, today, typed)
    if len(after) < len(house.seasons):
        reply = say(f"Remove season {typed.name}? Its nights stay.")
    else:
        season = read_season(typed.name, after, today)
        finishes = await context.storage.nights.finishes(
            seen_by_asker(context), season.period(house.zone)
        )
        so_far = await asyncio.to_thread(tally, season, finishes, str)
        reply = scheme.preview(season, so_far)
    await stored.store_with_names(context, context.interaction.id, typed, {})
    save = controls.button("Save", SAVE(context.interaction.id), discord.ButtonStyle.success)
    await context.send(reply, controls.view([save]))


@SAVE.handler
async def _save(context: Context, key: int) -> None:
    server = await require_admin(context)
    typed = await stored.load_options(context, key, SeasonOptions)

    def step(house: House) -> House:
        return replace(house, seasons=with_season(house.seasons, house.day_of(context.now), typed))

    house = await context.storage.servers.change_house(server, step)
    context.is_recorded = True
    await context.replace(page.listing(house.seasons))
