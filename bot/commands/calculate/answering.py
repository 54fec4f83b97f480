"""From a request to its answer, its deal card, or a refusal that can be fixed."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot import calculations
from bot.commands.calculate import (
    buttons,
    form,
    intake,
    offering,
    playing,
    questions,
    remembering,
    routes,
)
from bot.commands.calculate.remembering import Joining
from bot.errors import DatabaseDownError
from bot.interactions.context import Context
from bot.interactions.replying import refusing
from bot.interactions.replying.delivery import show
from bot.interactions.stored import store
from bot.options import Command, is_private, point_at_an_option
from bot.render.calculate import game
from bot.storage.game.games import StoredGame
from bot.workers import Weight
from icm_core.errors import Choice, InputError, MissingInputError
from icm_core.league.house import House
from icm_core.reading.formats import with_sheet
from icm_core.reading.request import Request
from icm_core.reading.sheet import SheetChoice
from icm_core.table import FINAL_TABLE

Preparation = Callable[[Request], Awaitable[Request]]

_CARDS = re.compile(r"\[(?:[2-9TJQKA][cdhs] ?){1,7}\]|(?:10|[2-9TJQKA])[♠♥♦♣]", re.IGNORECASE)


async def ask(
    context: Context,
    command: Command,
    request: Request,
    prepare: Preparation | None = None,
    *,
    in_place: bool = False,
    same_rules: bool = False,
    wants_new_stacks: bool = False,
    consent: routes.Consent | None = None,
) -> None:
    """Answer a new or changed request, after `prepare` has read any file or paste into it."""
    context.expects_private = is_private(command, request.options)
    request = replace(request, asker=request.asker or context.user)
    if request.has_stacks:  # Without them a form may follow, and that cannot wait.
        await context.wait_for_a_turn()
    try:
        request = await prepare(request) if prepare else request
        tonight = await remembering.games_for(context, request)
        if not request.has_stacks:
            public = remembering.is_public(command, request)
            tables = questions.tables_for(context, tonight or [], public=public)
            if not tables:
                raise MissingInputError("The stacks are needed.", option="stacks")
            if wants_new_stacks and context.can_show_form:
                await questions.new_stacks(context, command, request, *tables[0])
                return
            if questions.must_confirm(context, tables, public=public):
                await questions.which_table(context, command, request, tables, public=public)
                return
            request = questions.at_table(request, *tables[0])
        if tonight is None and (command is Command.DEAL or not request.has_payouts):
            request = replace(request, house=House(), lacks_house=True)  # Its default may be wrong.
        elif not same_rules or request.lacks_house:
            request = await intake.with_rules(context, request)
        request = await intake.with_names(context, request)
        if not request.link.counted_at:
            request = request.linked(counted_by=context.user, counted_at=context.now)
        joining = await remembering.join(
            context, command, request, tonight or [], as_shown=same_rules
        )
        request = joining.request
        if joining.is_unsure and joining.stored:
            await questions.which_game(context, command, request, joining.stored, consent)
            return
        if not same_rules and await questions.which_prizes(
            context, command, request, joining.in_channel
        ):
            return
        if command is Command.DEAL:
            await offering.offer(context, joining, consent)
        else:
            known = None if tonight is None else joining
            await answer(context, command, request, in_place=in_place, joining=known)
    except InputError as error:
        await refuse(context, command, request, error)


async def answer(
    context: Context,
    command: Command,
    request: Request,
    *,
    in_place: bool,
    joining: Joining | None = None,
) -> None:
    read = calculations.read_if_light(command, request)
    if playing.is_asked_for(command, request, read):
        if not (played := await playing.as_asked(context, request, in_place=in_place)):
            return
        request, read = played, calculations.read_if_light(command, played)
    if read and not read.is_heavy:
        reply = read.reply()
    else:
        job = partial(calculations.reply, command, request)
        reply = await context.in_worker(job, _weight(command, read))
    key, stored = context.interaction.id, replace(request, replaces=None)

    async def keep() -> None:
        """The buttons are out, so the request cannot wait for its game to be written."""
        nonlocal stored
        joined, _ = await asyncio.gather(_joined(context, joining), store(context, key, stored))
        if joined and not joined.is_private and joined.code != stored.link.game:
            stored = stored.linked(game=joined.code)
            await store(context, key, stored)

    sent = await show(
        context,
        game.with_source(reply, request.link),
        buttons.under(command, reply.menu, key, request.link.purpose),
        private=is_private(command, request.options),
        in_place=in_place,
        then=keep,
    )
    if request.replaces and not in_place:
        await context.take_down(request.replaces)
    if sent and playing.follows(request, read):
        await playing.follow(context, stored, sent)


async def _joined(context: Context, joining: Joining | None) -> StoredGame | None:
    with suppress(DatabaseDownError):  # The reply stands, though the game misses it.
        return await remembering.remember(context, joining) if joining else None
    return None


def _weight(command: Command, read: calculations.Calculation | None) -> Weight:
    if command is Command.SHOVE:
        return Weight.SOLVE
    return Weight.SMALL if read and len(read.table) <= FINAL_TABLE else Weight.BIG


async def refuse(context: Context, command: Command, request: Request, error: InputError) -> None:
    key = context.interaction.id
    readings = [_as_meant(request, error, choice) for choice in refusing.choices_of(error)]
    request = _without_cards(request)
    point_at_an_option(error)
    if isinstance(error, MissingInputError) and context.can_show_form:
        to = routes.SUBMIT(command, key, routes.Destination.NEW)
        await context.show_form(form.asking_for(error.option, command, request, to))
    else:
        fix = routes.SUPPLY if isinstance(error, MissingInputError) else routes.FIX
        mean = partial(routes.MEAN, command, key)
        await refusing.refuse(context, error, fix(command, key, error.option), mean)
    await store(context, key, request, list(map(_without_cards, readings)))


def _as_meant(request: Request, error: InputError, choice: Choice) -> Request:
    if not isinstance(choice, SheetChoice):
        return request.changed(**{error.option: choice.applied_to(error.text)})
    was_pasted = error.option == "stacks"
    return with_sheet(request.changed(stacks="") if was_pasted else request, choice.sheet)


def _without_cards(request: Request) -> Request:
    """A refused paste is stored so that it can be fixed, but the cards in it never are."""
    typed = {name: text for name, text in request.options if isinstance(text, str) and text}
    typed.pop("hand", None)
    blanked = {name: _CARDS.sub("", text) for name, text in typed.items()}
    return replace(request.changed(**blanked), unread=_CARDS.sub("", request.unread))
