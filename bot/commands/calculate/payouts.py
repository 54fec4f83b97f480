"""/payouts: suggest a ladder, and give it to the channel's game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

import discord
from discord import ButtonStyle, app_commands, ui

from bot.calculations.limits import LIGHT_PLACES
from bot.calculations.payouts import Suggestion, suggest
from bot.commands.calculate import intake
from bot.errors import DatabaseDownError
from bot.interactions import controls, games
from bot.interactions.context import Context, handle
from bot.interactions.controls import ShortText, button
from bot.interactions.replying import refusing
from bot.interactions.routes import Route
from bot.interactions.stored import load_options, store
from bot.options import PAYOUTS_OPTIONS
from bot.render.calculate import payouts as page
from bot.render.reply import Line
from bot.storage.game.games import StoredGame
from icm_core.errors import InputError, MissingInputError
from icm_core.game.state import Game, Payouts
from icm_core.league.house import House
from icm_core.reading.options import PayoutsOptions
from icm_core.reading.prize_plan import PrizePlan, read_prize_plan
from icm_core.reading.request import Request

RESHAPE = Route[[int, int, int]]("payouts-reshape")  # With the poster and the steepness.
POST = Route[[int, int]]("payouts-post")  # With the steepness.
REPLACE = Route[[int, int]]("payouts-replace")
ANOTHER = Route[[int, int]]("payouts-another")
FIX = Route[[int, str]]("payouts-fix")  # With the option at fault.
MEAN = Route[[int, int]]("payouts-mean")
SUBMIT = Route[[int]]("payouts-submit")

_IN_THE_FORM = ("entries", "buyin", "rebuys", "addons", "paid")

_Result = TypeVar("_Result")
_Wish = Literal["replace", "another"]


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


async def _ask(
    context: Context, options: PayoutsOptions, steepness: int = 0, wish: _Wish | None = None
) -> None:
    context.expects_private, key = bool(options.private), context.interaction.id
    try:
        reading, house = await _read(context, options)
    except InputError as error:
        await _refuse(context, options, error)
        return
    suggestion = await _worked_out(context, suggest, reading, steepness)
    status = page.NOT_POSTED
    if not options.private:
        try:
            status = await _post_to_game(context, suggestion.payouts, house, wish)
        except DatabaseDownError:
            status = page.NOT_STORED
    view = _buttons(context, key, suggestion, steepness, status)
    reply = await _worked_out(context, page.render, reading, steepness, status)
    await context.send(reply, view, private=status not in (page.IN_USE, page.NOT_STORED))
    await store(context, key, options)


async def _post_to_game(
    context: Context, payouts: Payouts, house: House, wish: _Wish | None
) -> Line:
    """Give the payouts to the asker's game here, or start one. Return what came of it."""
    here = [] if wish == "another" else await _open_games(context)
    own = (stored for stored in here if stored.game.begun_by == context.user)
    stored = next(own, here[0] if here else None)
    if stored and not games.may_replace_payouts(context, stored.game, house):
        return page.NOT_YOURS
    if stored and stored.game.count and stored.game.payouts and not wish:
        return page.WHICH_GAME
    step = partial(_posted, context, context.interaction.id, payouts)
    if not (stored and await context.storage.games.change(stored.code, step)):
        await games.start(context, step(Game(context.user, context.now)))
    return page.IN_USE


async def _open_games(context: Context) -> list[StoredGame]:
    """A deal or a result fixes a game's payouts, so any later ones are the next game's."""
    tonight = await games.tonight(context)
    return [
        each for each in tonight if each.place.channel == context.channel and not each.is_settled
    ]


def _posted(context: Context, key: int, payouts: Payouts, game: Game) -> Game:
    return replace(game, payouts=payouts, posted=key, updated_at=context.now)


@RESHAPE.handler
async def _reshape(context: Context, key: int, poster: int, steepness: int) -> None:
    """Only its poster changes a ladder, and only while it stands. Any other tap is a trial."""
    reading, _ = await _read(context, await load_options(context, key, PayoutsOptions))
    suggestion = await _worked_out(context, suggest, reading, steepness)
    is_trial, stands = context.is_on_private_message, False
    if context.user == poster and not is_trial:
        step = partial(_posted, context, key, suggestion.payouts)
        for stored in await _open_games(context):
            if stored.game.posted == key:
                stands = bool(await context.storage.games.change(stored.code, step))
    status = page.IN_USE if stands else page.NOT_POSTED
    reply = await _worked_out(context, page.render, reading, steepness, status)
    view = _buttons(context, key, suggestion, steepness, status)
    await (context.replace if stands or is_trial else context.send)(reply, view)


@POST.handler
async def _post(context: Context, key: int, steepness: int) -> None:
    await _publish(context, key, steepness, None)


@REPLACE.handler
async def _replace(context: Context, key: int, steepness: int) -> None:
    await _publish(context, key, steepness, "replace")


@ANOTHER.handler
async def _another(context: Context, key: int, steepness: int) -> None:
    await _publish(context, key, steepness, "another")


async def _publish(context: Context, key: int, steepness: int, wish: _Wish | None) -> None:
    options = await load_options(context, key, PayoutsOptions)
    context.will_retire = True
    await _ask(context, options.model_copy(update={"private": None}), steepness, wish)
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


async def _read(context: Context, options: PayoutsOptions) -> tuple[PrizePlan, House]:
    request = await intake.with_rules(context, Request())
    job = partial(read_prize_plan, options, request.house, lacks_house=request.lacks_house)
    return await context.reading(job), request.house


async def _worked_out(
    context: Context, work: Callable[..., _Result], reading: PrizePlan, *more: object
) -> _Result:
    job = partial(work, reading, *more)
    return job() if reading.ladder_plan.places <= LIGHT_PLACES else await context.in_worker(job)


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
    context: Context, key: int, suggestion: Suggestion, steepness: int, status: Line
) -> ui.View:
    shapes = [
        button(label, RESHAPE(key, context.user, step))
        for label, step in {"Flatter": suggestion.flatter, "Steeper": suggestion.steeper}.items()
        if step is not None
    ]
    another = {"Start another game": ANOTHER}
    actions = {
        page.NOT_POSTED: {"Post": POST},
        page.NOT_YOURS: another,
        page.WHICH_GAME: {"Replace its payouts": REPLACE, **another},
    }.get(status, {})
    posts = [
        button(label, to(key, steepness), ButtonStyle.primary) for label, to in actions.items()
    ]
    return controls.view(shapes, posts)
