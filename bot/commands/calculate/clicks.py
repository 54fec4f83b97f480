"""The controls under a reply or a refusal.

Whoever asked changes the reply in place. Anyone else gets a reply of their own.
"""

import asyncio
from dataclasses import replace
from functools import partial

from bot.calculations.callers import for_the_call
from bot.commands.calculate import answering, form, intake, routes
from bot.commands.calculate.routes import Consent, Destination
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.stored import load_request
from bot.options import Command
from icm_core.errors import InputError
from icm_core.reading.options import Value, View
from icm_core.reading.request import Purpose, Request
from icm_core.reading.writing import with_asker_named
from icm_core.terms import NamedAmount, Split


@routes.VIEW.handler
async def _view(context: Context, key: int) -> None:
    await _again(context, Command.ICM, key, view=View(controls.chosen(context.interaction)))


@routes.PLAY_OUT.handler
async def _play_out(context: Context, key: int) -> None:
    await _again(context, Command.ICM, key, view=View.PLAYOUT)


@routes.PLAYER.handler
async def _player(context: Context, key: int) -> None:
    await _again(context, Command.ICM, key, view=View.WORKING, player=_chosen_seat(context))


@routes.ADVISE.handler
async def _advise(context: Context, command: Command, key: int) -> None:
    await _again(context, command, key, player=_chosen_seat(context))


@routes.RANGES.handler
async def _ranges(context: Context, key: int) -> None:
    """Ranges are private, so they never take the place of the reply that led to them."""

    async def prepare(request: Request) -> Request:
        return await context.reading(partial(for_the_call, request))

    request = (await _as_seen(context, await load_request(context, key))).changed(private=True)
    await answering.ask(context, Command.SHOVE, request, prepare)


@routes.DECIDER.handler
async def _decider(context: Context, key: int) -> None:
    await _again(context, Command.SHOVE, key, player=_chosen_seat(context), against="")


@routes.SPOT.handler
async def _spot(context: Context, key: int) -> None:
    player, _, against = controls.chosen(context.interaction).partition(", ")
    await _again(context, Command.SHOVE, key, player=player, against=against)


def _chosen_seat(context: Context) -> int:
    return int(controls.chosen(context.interaction).removeprefix("#")) - 1


@routes.SWITCH.handler
async def _switch(context: Context, command: Command, key: int) -> None:
    await _again(context, command, key)


async def _again(context: Context, command: Command, key: int, **changes: Value) -> None:
    """Show the same request another way, under the house rules that it was first read with."""
    request = await load_request(context, key)
    if command is Command.SHOVE:  # A ban is the one rule that reaches back to earlier replies.
        today = (await intake.with_rules(context, request)).house
        request = replace(request, house=replace(request.house, bans_shove=today.bans_shove))
    mine = _is_mine(context, request)
    shown = request.changed(**changes) if mine else request.changed(**changes, private=True)
    try:
        await answering.answer(context, command, shown, in_place=mine)
    except InputError as error:
        await answering.refuse(context, command, shown, error)


@routes.PROPOSE.handler
async def _propose(context: Context, key: int) -> None:
    request, picked = await load_request(context, key), controls.chosen(context.interaction)
    request = replace(request, proposal=routes.proposal_with(picked))
    await answering.ask(context, Command.DEAL, request.changed(offer=""), same_rules=True)


@routes.OFFER.handler
async def _offer(context: Context, key: int, split: Split) -> None:
    request = replace(await load_request(context, key), proposal=split)
    await _open(context, request.changed(offer=""), Consent.OFFER)


@routes.OFFER_AND_ACCEPT.handler
async def _offer_and_accept(context: Context, key: int, split: Split, was_played: int) -> None:
    request = replace(await load_request(context, key), proposal=split)
    if not was_played:  # A play-out may have been stored since, and it changes Earned.
        request = replace(request, played_out=None)
    await _open(context, request.changed(offer=""), Consent.ACCEPT)


@routes.OPEN.handler
async def _open_as_shown(context: Context, consent: Consent, key: int, reading: int) -> None:
    await _open(context, await load_request(context, key, reading), consent)


async def _open(context: Context, request: Request, consent: Consent) -> None:
    await answering.ask(context, Command.DEAL, request, same_rules=True, consent=consent)


@routes.ASK_FOR.handler
async def _ask_for(context: Context, key: int, seat: int, amount: int) -> None:
    request = replace(await load_request(context, key), proposal=NamedAmount(seat, amount))
    await _offer_as_appraised(context, request)


@routes.ICM_INSTEAD.handler
async def _icm_instead(context: Context, key: int) -> None:
    request = replace(await load_request(context, key), proposal=Split.ICM)
    await _offer_as_appraised(context, request)


@routes.ASK_FAIR.handler
async def _ask_fair(context: Context, key: int) -> None:
    request = await _as_seen(context, await load_request(context, key))
    request = request.changed(offer="", player="", private=True)
    await answering.ask(context, Command.FAIR, request, same_rules=True)


@routes.PUT_TO_VOTE.handler
async def _put_to_vote(context: Context, key: int) -> None:
    await _offer_as_appraised(context, await load_request(context, key))


async def _offer_as_appraised(context: Context, request: Request) -> None:
    request = request.changed(premium="", edge="", split="")  # None is part of the offer.
    await _open(context, request, Consent.OFFER)


@routes.EDIT.handler
async def _edit(context: Context, command: Command, key: int) -> None:
    request = await load_request(context, key)
    into = Destination.SAME if _is_mine(context, request) else Destination.NEW
    to = routes.SUBMIT(command, key, into)
    await context.show_form(form.whole(command, await _as_seen(context, request), to))


@routes.FIX.handler
async def _fix(context: Context, command: Command, key: int, fault: str) -> None:
    request, to = await load_request(context, key), routes.SUBMIT(command, key, Destination.NEW)
    await context.show_form(form.whole(command, await _as_seen(context, request), to, fault))


@routes.SUPPLY.handler
async def _supply(context: Context, command: Command, key: int, missing: str) -> None:
    request, to = await load_request(context, key), routes.SUBMIT(command, key, Destination.NEW)
    await context.show_form(form.asking_for(missing, command, request, to))


@routes.MEAN.handler
async def _mean(context: Context, command: Command, key: int, reading: int) -> None:
    await answering.ask(context, command, await load_request(context, key, reading))


@routes.PRIZES.handler
async def _prizes(context: Context, command: Command, key: int, reading: int) -> None:
    request = await load_request(context, key, reading)
    await answering.ask(context, command, request, same_rules=True)


@routes.SUBMIT.handler
async def _submit(context: Context, command: Command, key: int, into: Destination) -> None:
    stored = await load_request(context, key)
    before = await _as_seen(context, stored)
    if context.interaction.message and not _is_mine(context, stored):
        before = before.linked(purpose=Purpose.WHAT_IF)
    in_place = into is Destination.SAME
    request = form.submitted(command, before, controls.filled_in(context.interaction))
    if in_place and context.is_on_private_message:
        request = request.changed(private=True)
    elif in_place and (edited := context.interaction.message):
        request = replace(request, replaces=edited.id)
    file = controls.uploaded(context.interaction)

    async def unfold(request: Request) -> Request:
        request = await context.reading(partial(form.unfolded, command, request, before))
        return await intake.with_upload(context, request, file) if file else request

    await answering.ask(context, command, request, unfold, in_place=in_place)


async def _as_seen(context: Context, request: Request) -> Request:
    """In someone else's form, `me` would be the wrong person."""
    if request.asker in (None, context.user):
        return request
    # Not in a worker, which acknowledges first, for a form must be the first response.
    return replace(await asyncio.to_thread(with_asker_named, request), asker=context.user)


def _is_mine(context: Context, request: Request) -> bool:
    return request.asker == context.user or context.is_on_private_message
