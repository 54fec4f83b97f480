"""/league rules and /league payouts."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import UnreadableError
from bot.interactions import suggestions
from bot.interactions.access import member_of, require_admin
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand
from bot.render.league import league
from bot.render.reply import Line, line
from icm_core.errors import IcmError
from icm_core.league.house import House
from icm_core.money import NUMBER_STYLES
from icm_core.reading.fields.house import with_rules, with_structure

_Rule = app_commands.Range[str, 1, 40]
_AFRESH = (
    "⚠️ The old rules were damaged, so these start afresh. Set any other rules, saved payouts "
    "and seasons again."
)


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="Show the house rules, or change some. none clears a rule")
    @app_commands.describe(
        currency="A sign or a code, such as € or SEK",
        style="How numbers are written",
        round="Round amounts to this unit, such as 5",
        keep="Money left to play for: 100, 10% (of first) or 10% of pool",
        secret="Hide the votes until all are in",
        minutes="How long each offer stands",
        buyin="The price of one entry",
        rebuy_price="The price of a rebuy; the buy-in by default",
        addon_price="The price of an add-on; the buy-in by default",
        fee="What the house takes: 10%, 2 each, or one sum",
        paid_by="Who pays the prizes, which decides how a deal is settled",
        time_zone="Where the league plays, for its dates. Type a big city",
        recorders="Who may record a night",
        shove="Allow /shove in this server",
        admin_role="A role that may also run the league. Pick @everyone to name none",
    )
    @app_commands.choices(
        style=[app_commands.Choice(name=s, value=s) for s in NUMBER_STYLES],
        recorders=[app_commands.Choice(name=s, value=s) for s in ("anyone", "admins")],
        paid_by=[app_commands.Choice(name=s, value=s) for s in ("host", "site", "none")],
    )
    @app_commands.autocomplete(time_zone=suggestions.zones)
    async def rules(
        interaction: discord.Interaction,
        currency: _Rule = "",
        style: str = "",
        round: _Rule = "",
        keep: _Rule = "",
        secret: bool | None = None,
        minutes: _Rule = "",
        buyin: _Rule = "",
        rebuy_price: _Rule = "",
        addon_price: _Rule = "",
        fee: _Rule = "",
        paid_by: str = "",
        recorders: str = "",
        shove: bool | None = None,
        admin_role: discord.Role | None = None,
        time_zone: _Rule = "",
    ) -> None:
        typed = {rule: text for rule, text in interaction.namespace if isinstance(text, str)}
        await handle(interaction, _rules, typed, secret, shove, admin_role)

    @app_commands.command(description="Save a named payout structure, or remove one")
    @app_commands.describe(
        name="What to call it, such as Friday",
        payouts="The prizes, such as 50% 30% 20%. none removes the structure",
        default="Use it when no payouts are typed",
        entries="The field sizes for which /payouts uses it, such as 10-15 or 28+",
    )
    @app_commands.autocomplete(name=suggestions.structures)
    async def payouts(
        interaction: discord.Interaction,
        name: _Rule,
        payouts: app_commands.Range[str, 1, 500] = "",
        default: bool | None = None,
        entries: _Rule = "",
    ) -> None:
        def step(house: House) -> House:
            return with_structure(
                house, name, payouts.strip(), default=default, entries=entries.strip()
            )

        await handle(interaction, _change, step)

    return [rules, payouts]


async def _rules(
    context: Context,
    typed: dict[str, str],
    secret: bool | None,
    shove: bool | None,
    role: discord.Role | None,
) -> None:
    if not typed and not role and secret is None and shove is None:
        await _show(context, await context.storage.servers.house(member_of(context).guild.id))
        return
    if role and not context.interaction.permissions.manage_guild:
        raise IcmError("Naming the admin role needs Manage Server.")

    def step(house: House) -> House:
        if role:
            house = replace(house, admin_role=None if role.is_default() else role.id)
        if shove is not None:
            house = replace(house, bans_shove=not shove)
        rules = dict(typed)
        if recorders := rules.pop("recorders", ""):
            house = replace(house, only_admins_record=recorders == "admins")
        return with_rules(house, rules, secret)

    server, servers = await require_admin(context), context.storage.servers
    try:
        await _show(context, await servers.change_house(server, step))
    except UnreadableError:
        step(House())  # A rule that is refused leaves the damaged ones for the host to mend.
        await servers.drop_damaged_house(server)
        await _show(context, await servers.change_house(server, step), line(_AFRESH))


async def _change(context: Context, step: Callable[[House], House]) -> None:
    server = await require_admin(context)
    await _show(context, await context.storage.servers.change_house(server, step))


async def _show(context: Context, house: House, *warnings: Line) -> None:
    role = member_of(context).guild.get_role(house.admin_role or 0)
    page = league.rules(house, role.name if role else None)
    await context.send(replace(page, blocks=[*warnings, *page.blocks]))
