"""/night: show what was read, and save it at a click. A correction goes the same way."""

import re
import zlib
from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from bot.commands.deal.routes import NIGHT_FORM
from bot.commands.league import night_cards
from bot.interactions import controls, people, refusing, stored, suggestions, uploads
from bot.interactions.access import place_of, seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText, box, button
from bot.interactions.routes import Route
from bot.options import NIGHT_OPTIONS
from bot.render.pages import night as page
from bot.render.pages import refusal
from bot.render.reply import Code, Reply, say
from bot.storage.nights import code_for
from icm_core.errors import InputError
from icm_core.league.house import House
from icm_core.league.nights import MAX_FINISHERS, Night, Record, corrected
from icm_core.reading.nights import NightOptions, read_night, takes_posted_payouts, with_file
from icm_core.reading.nights.writing import written

# The draft's key, when it was read, a digest of what was shown, and 1 if it is another game.
SAVE = Route[[int, int, int, int]]("save-night")
EDIT = Route[[int]]("edit-night")
EDIT_POOL = Route[[int]]("edit-night-pool")
EDITED = Route[[int]]("night-edited")
MEAN = Route[[int, int]]("night-mean")  # With the index of the reading that was meant.

# A form holds five boxes, so these have one of their own.
_POOL_BOXES = ("entries", "addons", "pool", "fee")

_Long = app_commands.Range[str, 1, controls.MAX_BOX]


def night_command() -> AnyCommand:
    @app_commands.command(description="Record a night's finishing order for the season")
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.describe(
        **{
            name: f"{option.text}. Such as: {option.example}" if option.example else option.text
            for name, option in NIGHT_OPTIONS.items()
        }
    )
    @app_commands.autocomplete(payouts=suggestions.payouts)
    async def night(
        interaction: discord.Interaction,
        order: _Long = "",
        payouts: _Long = "",
        buyin: ShortText = "",
        rebuys: _Long = "",
        date: ShortText = "",
        addons: _Long = "",
        entries: ShortText = "",
        pool: ShortText = "",
        fee: ShortText = "",
        file: discord.Attachment | None = None,
    ) -> None:
        texts = {name: text for name, text in interaction.namespace if name != "file"}
        await handle(interaction, _start, NightOptions.model_validate(texts), file)

    return night


async def _start(context: Context, typed: NightOptions, file: discord.Attachment | None) -> None:
    await night_cards.require_recorder(context)
    if file:
        try:
            typed = await context.reading(partial(with_file, typed, await uploads.download(file)))
        except InputError as error:
            await _refuse(context, error, typed, {})
            return
    if typed.order or file:
        await _preview(context, typed, {})
    else:
        await stored.store_with_names(context, context.interaction.id, typed, {})
        await _show_form(context, context.interaction.id, typed, dealt=0)


@NIGHT_FORM.handler
async def _correct(context: Context, code: str) -> None:
    night = (await night_cards.to_change(context, code)).night
    prizes = (await context.storage.deals.get(code)).deal.offer.table.prizes if night.dealt else ()
    typed, key = written(code, night, prizes), context.interaction.id
    names = {each.person: each.name for each in night.record.finishers if each.person}
    await stored.store_with_names(context, key, typed, names)
    await _show_form(context, key, typed, night.dealt)


@EDIT.handler
async def _edit(context: Context, key: int) -> None:
    typed = await stored.load_options(context, key, NightOptions)
    was = await _night_to_correct(context, typed)
    await _show_form(context, key, typed, was.dealt if was else 0)


@EDIT_POOL.handler
async def _edit_pool(context: Context, key: int) -> None:
    typed = await stored.load_options(context, key, NightOptions)
    labels = {name: NIGHT_OPTIONS[name].text for name in _POOL_BOXES}
    await context.show_form(_form("Entries and pool", key, typed, labels))


async def _show_form(context: Context, key: int, typed: NightOptions, dealt: int) -> None:
    who = f"Out before the deal, from place {dealt + 1} down" if dealt else "Players, winner first"
    labels = {
        "order": who,
        "buyin": "Buy-in, unless it is a house rule",
        "rebuys": "Rebuys",
        "payouts": "Payouts from 1st, if any of them was paid" if dealt else "Payouts",
    } | ({"addons": "Add-ons"} if dealt else {"date": "Date, to change it"})
    await context.show_form(_form("The night", key, typed, labels, "" if dealt else "order"))


def _form(
    title: str, key: int, typed: NightOptions, labels: dict[str, str], required: str = ""
) -> discord.ui.Modal:
    """An option that is too long for a box is left as it is."""
    boxes = (
        box(name, label, text, hint=NIGHT_OPTIONS[name].example, required=name == required)
        for name, label in labels.items()
        if len(text := getattr(typed, name)) <= controls.MAX_BOX
    )
    return controls.form(title, EDITED(key), *boxes)


@MEAN.handler
async def _mean(context: Context, key: int, reading: int) -> None:
    typed = await stored.load_options(context, key, NightOptions, reading)
    await _preview(context, typed, await stored.load_names(context, key))


@EDITED.handler
async def _edited(context: Context, key: int) -> None:
    typed = await stored.load_options(context, key, NightOptions)
    typed = typed.model_copy(update=controls.filled_in(context.interaction))
    await _preview(context, typed, await stored.load_names(context, key))


async def _preview(context: Context, typed: NightOptions, names: dict[int, str]) -> None:
    house, key = await night_cards.require_recorder(context), context.interaction.id
    was, at = await _night_to_correct(context, typed), int(context.now.timestamp())
    mentions = list(map(int, re.findall(r"<@!?(\d{1,18}|[1-8]\d{18})>", typed.order)))
    names = await people.names_of(context, mentions[:MAX_FINISHERS], names)
    posted = await context.storage.payouts.standing(context.channel, context.now)
    takes_them = partial(takes_posted_payouts, typed, house, context.now)
    if bool(posted) and await context.reading(takes_them):
        typed = typed.model_copy(update={"payouts": posted})
    try:
        record = await _read(context, typed, house, names, at, was)
    except InputError as error:
        await _refuse(context, error, typed, names)
        return
    await stored.store_with_names(context, key, typed, names)
    night = Night((record,), was.dealt if was else 0)
    twin = None if was else await context.storage.nights.twin_of(night, seen_by_asker(context))
    to = SAVE(key, at, _digest(record), int(bool(twin)))
    save = button("Save as another game", to) if twin else button("Save", to, ButtonStyle.success)
    view = controls.view([save, *_edits(key)])
    is_posted = bool(posted) and typed.payouts == posted
    reply = page.preview(night, house, twin.code if twin else None, is_posted=is_posted)
    await _answer(context, reply, view)


async def _refuse(
    context: Context, error: InputError, typed: NightOptions, names: dict[int, str]
) -> None:
    key, is_pools = context.interaction.id, error.option in _POOL_BOXES
    await stored.store_with_names(context, key, typed, names, refusing.readings_of(error, typed))
    change, pool = _edits(key)
    fix, other = (EDIT_POOL(key), change) if is_pools else (EDIT(key), pool)
    view = refusing.buttons(error, fix, partial(MEAN, key), other)
    await _answer(context, refusal.render(error, spelt_out=False), view)


def _edits(key: int) -> list[discord.ui.Button[Any]]:
    return [button("Change it", EDIT(key)), button("Entries and pool", EDIT_POOL(key))]


@SAVE.handler
async def _save(context: Context, key: int, at: int, digest: int, is_another: int) -> None:
    house = await night_cards.require_recorder(context)
    typed = await stored.load_options(context, key, NightOptions)
    names, was = await stored.load_names(context, key), await _night_to_correct(context, typed)
    record = await _read(context, typed, house, names, at, was)
    if _digest(record) != digest:  # A rule, or the deal, has changed since it was shown.
        await _preview(context, typed, names)
        return
    scope = seen_by_asker(context)
    if was:
        saved, is_new = await context.storage.nights.change(
            typed.night, lambda night: corrected(night, record)
        )
    else:
        saved, is_new = await context.storage.nights.add(
            key, Night((record,)), place_of(context), scope, is_another=bool(is_another)
        )
        if saved.code != code_for(key):  # Someone else has just saved this game.
            await _preview(context, typed, names)
            return
    context.is_recorded = True
    await context.replace(say("Night ", Code(saved.code), " is saved."))
    if is_new:
        await night_cards.announce(context, saved, house)
        listed = record.finishers[saved.night.dealt :]
        await context.storage.players.note_names(
            scope.server, {each.person: each.name for each in listed if each.person}
        )


async def _read(
    context: Context,
    typed: NightOptions,
    house: House,
    names: dict[int, str],
    at: int,
    was: Night | None,
) -> Record:
    now = datetime.fromtimestamp(at, UTC)
    return await context.reading(partial(read_night, typed, house, names, context.user, now, was))


async def _night_to_correct(context: Context, typed: NightOptions) -> Night | None:
    return (await night_cards.to_change(context, typed.night)).night if typed.night else None


async def _answer(context: Context, reply: Reply, view: discord.ui.View) -> None:
    """Take the place of an earlier preview, so that only the latest can be saved."""
    await (context.replace if context.is_on_private_message else context.send)(reply, view)


def _digest(record: Record) -> int:
    return zlib.crc32(repr(record).encode())
