"""/league import: preview a file of past nights, save it whole, and undo it at any time."""

from functools import partial
from zlib import crc32

import discord
from discord import ButtonStyle, app_commands, ui

from bot.calculations import imports
from bot.interactions import controls, stored, uploads
from bot.interactions.access import place_of, require_admin, seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, ShortText, button, menu
from bot.interactions.replying.progress import showing_progress
from bot.interactions.routes import Route
from bot.render import wording
from bot.render.league import imports as page
from bot.render.league.imports import Plan
from bot.render.reply import Code, Reply, say
from bot.storage.game.nights import code_for
from bot.storage.league.imports import Held
from icm_core.errors import IcmError
from icm_core.league.house import House
from icm_core.league.players import Directory, account_of
from icm_core.names import folded
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.nights.sheets.files import tables_in
from icm_core.reading.nights.sheets.options import MAX_NIGHTS, ImportOptions, QuestionError

ANSWER = Route[[int, str, int]]("import-answer")  # The import, an option, and its choice.
SAVE = Route[[int, int]]("import-save")  # The import, and a digest of what was shown.
PICK = Route[[]]("import-pick")
ASK_TO_UNDO = Route[[int]]("import-ask-undo")
UNDO = Route[[int]]("import-undo")

_MOST_LISTED = 25
_GONE = "That import has been undone, or is in a channel that you cannot read."
_HOW = (
    "Attach a CSV or workbook as the file. It can have a row for each player and night, or "
    f"players down and nights across, for up to {MAX_NIGHTS:,} nights. The bot's export works too."
)


def league_commands() -> list[AnyCommand]:
    @app_commands.command(name="import", description="Bring in past nights, or undo an import")
    @app_commands.describe(
        file="A CSV or workbook of results. Leave it out to undo an import",
        date="The day for a file with no dates, or the year for dates with none",
    )
    async def bring_in(
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        date: ShortText = "",
    ) -> None:
        if file:
            await handle(interaction, _start, file, date)
        else:
            await handle(interaction, _list)

    return [bring_in]


async def _start(context: Context, file: discord.Attachment, date: str) -> None:
    await require_admin(context)
    text = await context.in_worker(partial(tables_in, await uploads.download(file)))
    typed = ImportOptions(text=text, date=date)
    await context.send(*await _preview(context, context.interaction.id, typed))


@ANSWER.handler
async def _answer(context: Context, key: int, option: str, choice: int) -> None:
    await require_admin(context)
    typed = await stored.load_options(context, key, ImportOptions)
    await context.replace(*await _preview(context, key, typed.model_copy(update={option: choice})))


async def _preview(context: Context, key: int, typed: ImportOptions) -> tuple[Reply, ui.View]:
    house, held = await _league(context)
    try:
        plan = await _plan(context, typed, held, house)
    except QuestionError as question:
        reply = say(clean_name(str(question)))
        choices = [
            button(clean_name(label), ANSWER(key, question.option, choice), ButtonStyle.primary)
            for choice, label in enumerate(question.choices)
        ]
        view = controls.view(*controls.in_rows(choices))
    else:
        if not plan.nights:
            await context.storage.requests.drop(key)
            return page.preview(plan, house), controls.view()
        save = button("Import", SAVE(key, _digest(plan, house)), ButtonStyle.success)
        reply, view = page.preview(plan, house), controls.view([save])
    await stored.store_with_names(context, key, typed, _members_in(typed.text, held.known))
    return reply, view


@SAVE.handler
async def _save(context: Context, key: int, digest: int) -> None:
    await require_admin(context)
    if await context.storage.imports.find(key, seen_by_asker(context)):
        raise IcmError("That file is imported already.")
    typed = await stored.load_options(context, key, ImportOptions)
    house, held = await _league(context)
    try:
        plan = await _plan(context, typed, held, house)
    except QuestionError:
        plan = None
    if not (plan and _digest(plan, house) == digest and await _add(context, key, plan, held)):
        if not await context.storage.imports.find(key, seen_by_asker(context)):  # A double tap.
            reply, view = await _preview(context, key, typed)
            changed = say("The league has changed since the preview. Here it is again.")
            await context.replace(Reply([*changed.blocks, *reply.blocks], files=reply.files), view)
        return
    context.is_recorded = True
    await context.storage.requests.drop(key)
    first, last = (plan.nights[end].record.played_at for end in (0, -1))
    done = f"Imported {page.span(len(plan.nights), first, last, house)}. To undo it later, use "
    view = controls.view([button("Undo", ASK_TO_UNDO(key))])
    await context.replace(say(done, Code("/league import"), " with no file."), view)


async def _add(context: Context, key: int, plan: Plan, held: Held) -> bool:
    new = [
        (code_for(key * MAX_NIGHTS + position), night, plan.copies.get(position))
        for position, night in enumerate(plan.nights)
    ]
    names = _accounts({k: name for k, name in plan.players.items() if k not in plan.matched})
    await context.acknowledge()
    async with showing_progress(context, f"Saving {wording.count(len(new), 'night')}"):
        return await context.storage.imports.add(key, new, names, place_of(context), held.count)


async def _list(context: Context) -> None:
    house = await context.storage.servers.house(await require_admin(context))
    past = await context.storage.imports.latest(seen_by_asker(context), _MOST_LISTED)
    labels = {str(each.id): page.span(each.nights, each.first, each.last, house) for each in past}
    view = controls.view([menu("Undo an import", PICK(), labels)] if past else [])
    await context.send(say(_HOW), view)


@PICK.handler
async def _pick(context: Context) -> None:
    await _confirm_undo(context, int(controls.chosen(context.interaction)))


async def _confirm_undo(context: Context, key: int) -> None:
    house = await context.storage.servers.house(await require_admin(context))
    if not (found := await context.storage.imports.find(key, seen_by_asker(context))):
        raise IcmError(_GONE)
    nights = page.span(found.nights, found.first, found.last, house)
    question = say(f"Remove {nights}? Any corrections to them go too. Other nights stay.")
    await context.send(question, controls.view([button("Remove", UNDO(key), ButtonStyle.danger)]))


ASK_TO_UNDO.handler(_confirm_undo)


@UNDO.handler
async def _undo(context: Context, key: int) -> None:
    await require_admin(context)
    if not (removed := await context.storage.imports.undo(key, seen_by_asker(context))):
        raise IcmError(_GONE)
    context.is_recorded = True
    await context.replace(say(f"The import is undone: {wording.count(removed, 'night')} removed."))


async def _league(context: Context) -> tuple[House, Held]:
    scope = seen_by_asker(context)
    return await context.storage.servers.house(scope.server), await context.storage.imports.held(
        scope
    )


async def _plan(context: Context, typed: ImportOptions, held: Held, house: House) -> Plan:
    return await context.reading(
        partial(imports.plan, typed, held, house, context.user, context.now)
    )


def _digest(plan: Plan, house: House) -> int:
    records = (night.record for night in plan.nights)
    return crc32(
        repr([(house.day_of(r.played_at), r.currency, r.finishers) for r in records]).encode()
    )


def _members_in(text: str, known: Directory) -> dict[int, str]:
    """Return the members who are named in a file, so that /forget can find it by their id."""
    text = folded(text)
    names = ((account_of(k) or account_of(known.player(k)), n) for k, n in known.names.items())
    return {account: name for account, name in names if account and folded(name) in text}


def _accounts(names: dict[str, str]) -> dict[int, str]:
    return {account: name for key, name in names.items() if (account := account_of(key))}
