"""A private refusal, with a button for each plausible reading and one to fix the text."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.interactions import controls
from bot.interactions.context import Context, Handler
from bot.render import refusal
from icm_core.errors import Choice, DoubtError, IcmError, InputError
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.options import OptionModel

_MOST_CHOICES = 4
FIX = "Fix"
CHANGE_STACKS = "Change stacks"  # Stands in for Fix under a question about the game.


def choices_of(error: InputError) -> Sequence[Choice]:
    return error.choices[:_MOST_CHOICES] if isinstance(error, DoubtError) and error.option else ()


def readings_of(error: InputError, typed: OptionModel) -> list[OptionModel]:
    """Return what was typed, as each choice would have it."""
    return [
        typed.model_copy(update={error.option: choice.applied_to(error.text)})
        for choice in choices_of(error)
    ]


async def refuse(context: Context, error: InputError, fix: str, mean: Callable[[int], str]) -> None:
    await context.send(refusal.render(error, spelt_out=False), buttons(error, fix, mean))


def buttons(
    error: InputError, fix: str, mean: Callable[[int], str], *others: ui.Button[Any]
) -> ui.View:
    """`fix` is the route to the form, and `mean` gives the route that takes one reading."""
    rows = [
        [controls.button(clean_name(choice.label), mean(index), ButtonStyle.primary)]
        for index, choice in enumerate(choices_of(error))
    ]
    style = ButtonStyle.secondary if rows else ButtonStyle.primary
    return controls.view(*rows, [controls.button(FIX, fix, style), *others])


def answering_once(handler: Handler) -> Handler:
    """A refusal takes one answer, from a choice or its form, and is then taken away."""

    @wraps(handler)
    async def guarded(context: Context, /, *arguments: object) -> None:
        answered = context.resources.answered
        if not (fix := _fix_button_of(context.interaction.message)):
            await handler(context, *arguments)
            return
        if fix in answered:
            raise IcmError("That is already answered.")
        answered[fix] = True  # Before any waiting, for a double tap comes at once.
        context.will_retire = True
        try:
            await handler(context, *arguments)
        except Exception:
            answered.pop(fix, None)
            raise
        if context.has_shown_form:  # The form may be closed without an answer.
            answered.pop(fix, None)
        elif not context.has_replaced:
            await context.retire()

    return guarded


def _fix_button_of(message: discord.Message | None) -> str | None:
    buttons = controls.buttons_of(message) if message else []
    fixes = (button for button in buttons if button.label in (FIX, CHANGE_STACKS))
    return next((fix.custom_id for fix in fixes), None)
