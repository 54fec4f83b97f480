"""/payouts: suggest a ladder, and make it the channel's for the night."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord
from discord import ButtonStyle, app_commands, ui

from bot.calculations.limits import LIGHT_PLACES
from bot.calculations.payouts import Suggestion, suggest
from bot.commands.calculate import intake
from bot.errors import DatabaseDownError
from bot.interactions import controls, refusing
from bot.interactions.access import place_of
from bot.interactions.context import Context, handle
from bot.interactions.controls import ShortText
from bot.interactions.routes import Route
from bot.interactions.stored import load_options, store
from bot.options import PAYOUTS_OPTIONS
from bot.render.pages import payouts as page
from icm_core.errors import InputError, MissingInputError
from icm_core.league.house import ONE_NIGHT
from icm_core.reading.options import PayoutsOptions
from icm_core.reading.prize_plan import PrizePlan, read_prize_plan
from icm_core.reading.request import Request

RESHAPE = Route[[int, int, int]]("payouts-reshape")  # With the poster and the steepness.
POST = Route[[int, int]]("payouts-post")  # With the steepness.
FIX = Route[[int, str]]("payouts-fix")  # With the option at fault.
MEAN = Route[[int, int]]("payouts-mean")
SUBMIT = Route[[int]]("payouts-submit")

_IN_THE_FORM = ("entries", "buyin", "rebuys", "addons", "paid")

_Result = TypeVar("_Result")


def command() -> controls.AnyCommand:
    @app_commands.command(description="Suggest tonight's payouts from the entries and the buy-in")
    @app_commands.describe(**{name: option.text for name, option in PAYOUTS_OPTIONS.items()})
    async def payouts(
        interaction: discord.Interaction,
        entries: ShortText = "",
        buyin: ShortText = "",
        rebuys: ShortText = "",
        addons: ShortText = "",
        paid: ShortText = "",
        round: ShortText = "",
        fee: ShortText = "",
        pool: ShortText = "",
        private: bool | None = None,
    ) -> None:
        await handle(interaction, _ask, PayoutsOptions(**dict(iter(interaction.namespace))))

    return payouts


async def _ask(context: Context, options: PayoutsOptions, steepness: int = 0) -> None:
    context.expects_private, key = bool(options.private), context.interaction.id
    try:
        reading = await _read(context, options)
    except InputError as error:
        await _refuse(context, options, error)
        return
    suggestion = await _worked_out(context, suggest, reading, steepness)
    status = page.NOT_POSTED
    if not options.private:
        until = context.now + ONE_NIGHT
        try:
            await context.storage.payouts.post(place_of(context), key, suggestion.text, until)
            status = page.in_use(until)
        except DatabaseDownError:
            status = page.NOT_STORED
    view = _buttons(context, key, suggestion, steepness, can_post=bool(options.private))
    reply = await _worked_out(context, page.render, reading, steepness, status)
    await context.send(reply, view, private=bool(options.private))
    await store(context, key, options)


@RESHAPE.handler
async def _reshape(context: Context, key: int, poster: int, steepness: int) -> None:
    """Only its poster changes a ladder, and only while it stands. Any other tap is a trial."""
    reading = await _read(context, await load_options(context, key, PayoutsOptions))
    suggestion = await _worked_out(context, suggest, reading, steepness)
    until, is_trial = None, context.is_on_private_message
    if context.user == poster and not is_trial:
        until = await context.storage.payouts.revise(
            context.channel, key, suggestion.text, context.now
        )
    status = page.in_use(until) if until else page.NOT_POSTED
    reply = await _worked_out(context, page.render, reading, steepness, status)
    view = _buttons(context, key, suggestion, steepness, can_post=not until)
    await (context.replace if until or is_trial else context.send)(reply, view)


@POST.handler
async def _post(context: Context, key: int, steepness: int) -> None:
    options = await load_options(context, key, PayoutsOptions)
    context.will_retire = True
    await _ask(context, options.model_copy(update={"private": None}), steepness)
    await context.retire()


@FIX.handler
async def _fix(context: Context, key: int, fault: str) -> None:
    await context.show_form(_form(key, await load_options(context, key, PayoutsOptions), fault))


@MEAN.handler
async def _mean(context: Context, key: int, reading: int) -> None:
    await _ask(context, await load_options(context, key, PayoutsOptions, reading))


@SUBMIT.handler
async def _submit(context: Context, key: int) -> None:
    before = await load_options(context, key, PayoutsOptions)
    await _ask(context, before.model_copy(update=controls.filled_in(context.interaction)))


async def _read(context: Context, options: PayoutsOptions) -> PrizePlan:
    request = await intake.with_rules(context, Request())
    job = partial(read_prize_plan, options, request.house, lacks_house=request.lacks_house)
    return await context.reading(job)


async def _worked_out(
    context: Context, work: Callable[..., _Result], reading: PrizePlan, *more: object
) -> _Result:
    job = partial(work, reading, *more)
    return job() if reading.purse.places <= LIGHT_PLACES else await context.in_worker(job)


async def _refuse(context: Context, options: PayoutsOptions, error: InputError) -> None:
    key = context.interaction.id
    if isinstance(error, MissingInputError) and context.can_show_form:
        await context.show_form(_form(key, options, error.option))
    else:
        await refusing.refuse(context, error, FIX(key, error.option), partial(MEAN, key))
    await store(context, key, options, refusing.readings_of(error, options))


def _form(key: int, options: PayoutsOptions, fault: str) -> ui.Modal:
    names = _IN_THE_FORM if fault in ("", *_IN_THE_FORM) else (fault, *_IN_THE_FORM[:-1])
    helps = {name: PAYOUTS_OPTIONS[name] for name in names}
    boxes = (
        controls.box(name, help.text.partition(",")[0], getattr(options, name), hint=help.example)
        for name, help in helps.items()
    )
    return controls.form("Tonight's payouts", SUBMIT(key), *boxes)


def _buttons(
    context: Context, key: int, suggestion: Suggestion, steepness: int, *, can_post: bool
) -> ui.View:
    buttons = [
        controls.button(label, RESHAPE(key, context.user, step))
        for label, step in {"Flatter": suggestion.flatter, "Steeper": suggestion.steeper}.items()
        if step is not None
    ]
    if can_post:
        buttons.append(controls.button("Post", POST(key, steepness), ButtonStyle.primary))
    return controls.view(buttons)
