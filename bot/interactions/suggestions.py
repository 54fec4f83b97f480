"""Autocomplete. It never refuses: what cannot be read just gets no suggestions."""

import asyncio
from contextlib import suppress
from itertools import chain, islice, repeat

import discord
from discord.app_commands import Choice

from bot.interactions.context import Context
from bot.options import COMMON_PAYOUTS
from icm_core.errors import IcmError
from icm_core.league.house import House
from icm_core.league.points import PRESETS
from icm_core.names import unaccented
from icm_core.reading.fields.house import zone_names
from icm_core.reading.fields.stacks import read_stacks
from icm_core.reading.text.budget import OverBudgetError, small_budget

_MOST = 25
_MOST_SEARCHED = 1000
_LONGEST_NAME = 28
_LONGEST_LABEL = 50  # Discord allows 100, where an emoji counts two.


async def payouts(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    house = await _house(Context(interaction))
    # A phone may send a label in place of its value, so none may show half of a ladder.
    labels = {name: f"{name}: {ladder}" for name, ladder in house.structures.items()}
    known = {
        label if len(label) <= _LONGEST_LABEL else name: name for name, label in labels.items()
    }
    known |= {f"{name}: {ladder}": ladder for name, ladder in COMMON_PAYOUTS.items()}
    return _matching(known, typed)


async def structures(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    house = await _house(Context(interaction))
    return _matching({name: name for name in house.structures}, typed)


async def seasons(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    house = await _house(Context(interaction))
    return _matching({season.name: season.name for season in house.seasons}, typed)


async def points(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return _matching({name: name for name in PRESETS}, typed)


async def players(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    known: dict[str, str] = {}
    with suppress(IcmError, OverBudgetError), small_budget():
        entries = read_stacks(interaction.namespace.stacks or "")
        seated = chain.from_iterable(repeat(entry, entry.count) for entry in entries)
        for seat, entry in enumerate(islice(seated, _MOST_SEARCHED), 1):
            name = _display_name(interaction, entry.user_id) if entry.user_id else entry.name
            known[f"{seat}. {name[:_LONGEST_NAME] or f'P{seat}'} ({entry.amount.text})"] = (
                f"#{seat}"
            )
    return _matching(known, typed)


async def zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    known = {name.replace("_", " "): name for name in zone_names()}
    return _matching(known, typed.replace("_", " "))


def _display_name(interaction: discord.Interaction, person: int) -> str:
    user = (
        interaction.user if person == interaction.user.id else interaction.client.get_user(person)
    )
    return user.display_name if user else "a mention"


async def _house(context: Context) -> House:
    with suppress(IcmError, TimeoutError):
        async with asyncio.timeout(2):
            return (
                await context.storage.servers.house(context.server) if context.server else House()
            )
    return House()


def _matching(known: dict[str, str], typed: str) -> list[Choice[str]]:
    wanted = unaccented(typed.strip())
    return [
        Choice(name=label[:_LONGEST_LABEL], value=value)
        for label, value in known.items()
        if wanted in unaccented(label)
    ][:_MOST]
