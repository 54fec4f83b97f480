"""/night: show what was read, and save it at a click. A correction goes the same way."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.commands.deal.routes import NIGHT_FORM
from bot.commands.league import night_cards, night_games
from bot.commands.league import night_forms as forms
from bot.commands.league.night_drafts import OUTDATED, Draft, go_on, refuse
from bot.interactions import controls, stored, suggestions, uploads
from bot.interactions.access import place_of, seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText
from bot.options import NIGHT_OPTIONS
from bot.render.reply import Code, say
from bot.storage.game.nights import StoredNight, code_for
from icm_core.errors import IcmError, InputError
from icm_core.league.nights import Night, Record, corrected
from icm_core.reading.nights import NightOptions, with_file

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
        knockouts: _Long = "",
        weight: ShortText = "",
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
            await refuse(await Draft.of(context, typed, {}), error)
            return
    await go_on(context, typed, {})


@NIGHT_FORM.handler
async def _correct(context: Context, code: str) -> None:
    saved, game = await night_cards.with_its_game(context, code)
    typed = await night_games.correction(context, saved, game)
    draft = Draft(context, await night_cards.require_recorder(context), typed, {})
    await draft.joined(typed, saved.night, game).show_form()


@forms.EDIT.handler
async def _edit(context: Context, key: int) -> None:
    draft = await Draft.of(context, *await _load(context, key))
    if not draft.typed.order and (draft.typed.lists_the_deal or draft.typed.game):
        draft = replace(draft, typed=draft.changed(order=draft.picking.order))
    await draft.show_form()


@forms.EDIT_POOL.handler
async def _edit_pool(context: Context, key: int) -> None:
    typed, _ = await _load(context, key)
    await context.show_form(forms.pool_form(key, typed))


@forms.EDIT_KNOCKOUTS.handler
async def _edit_knockouts(context: Context, key: int) -> None:
    typed, _ = await _load(context, key)
    await context.show_form(forms.knockouts_form(key, typed))


@forms.MEAN.handler
async def _mean(context: Context, key: int, reading: int) -> None:
    await go_on(context, *await _load(context, key, reading))


@forms.EDITED.handler
async def _edited(context: Context, key: int) -> None:
    typed, names = await _load(context, key)
    await go_on(context, typed.model_copy(update=controls.filled_in(context.interaction)), names)


@forms.PICK.handler
async def _pick(context: Context, key: int) -> None:
    typed, names = await _load(context, key)
    picked = f"{typed.picked}\n{controls.chosen(context.interaction)}".lstrip("\n")
    await go_on(context, typed.model_copy(update={"picked": picked}), names)


@forms.SAVE.handler
async def _save(context: Context, key: int, at: int, digest: int) -> None:
    draft = await Draft.of(context, *await _load(context, key))
    record = await draft.read(at)
    saving = None
    if night_games.digest(record) == digest:  # Or else a house rule has changed since it was shown.
        saving = await (_change(draft, record) if draft.was else _add(draft, record, key))
    if not saving:
        await go_on(context, draft.changed(is_new=False), draft.names)
        return
    saved, is_new = saving
    context.is_recorded = True
    await context.replace(say("Night ", Code(saved.code), " is saved."))
    if is_new:
        await night_cards.announce(context, saved, draft.house)
        mentioned = {each.person for each in record.finishers} - {
            each.person for each in draft.players
        }
        await context.storage.players.note_names(
            seen_by_asker(context).server, {who: draft.names[who] for who in mentioned if who}
        )


async def _add(draft: Draft, record: Record, key: int) -> tuple[StoredNight, bool] | None:
    """Return None if this game has been given a night since the preview."""
    context, typed, nights = draft.context, draft.typed, draft.context.storage.nights
    scope = seen_by_asker(context)
    earlier = await nights.find(typed.game, scope)
    code = typed.game if typed.game and not (earlier and earlier.night.void) else code_for(key)
    saved, is_new = await nights.add(
        code, Night((record,)), place_of(context), scope, is_another=typed.is_new
    )
    return (saved, is_new) if saved.night.records[0] == record else None


async def _change(draft: Draft, record: Record) -> tuple[StoredNight, bool]:
    context, code, was = draft.context, draft.typed.night, draft.was
    assert was

    def unless_outdated(night: Night) -> Night:
        if (after := corrected(night, record)) != night and len(night.records) != len(was.records):
            raise IcmError(OUTDATED)
        return after

    has_new_result = await night_cards.settle_deal(context, code, was, record)
    saved, has_changed = await context.storage.nights.change(code, unless_outdated)
    return saved, has_changed or has_new_result


async def _load(
    context: Context, key: int, reading: int | None = None
) -> tuple[NightOptions, dict[int, str]]:
    return await stored.load_with_names(context, key, NightOptions, reading)
