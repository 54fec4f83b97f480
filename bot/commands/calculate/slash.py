"""The commands for anyone, anywhere: those that calculate, /help and the message menus."""

from dataclasses import replace
from functools import partial
from inspect import Parameter, Signature
from itertools import starmap
from typing import Any

import discord
from discord import app_commands

from bot.commands.calculate import answering, intake, payouts, remembering, routes
from bot.config import is_a_link
from bot.interactions import controls, suggestions
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand
from bot.options import Command, options_of
from bot.render.calculate import help
from icm_core.errors import InputError
from icm_core.reading.fields.stacks import split as split_message
from icm_core.reading.formats import with_paste
from icm_core.reading.options import Help, Options
from icm_core.reading.request import UNKNOWN, Purpose, Request
from icm_core.reading.writing import with_asker_named
from icm_core.terms import MAX_MINUTES

_DESCRIPTIONS = {
    Command.ICM: "Price a table: ICM, the chops and leader premiums",
    Command.BUBBLE: "Bubble factors: what a call needs under ICM",
    Command.FAIR: "Is this offer fair? A verdict, and what to ask for",
    Command.DEAL: "Offer a deal for the players to accept, counter or decline",
    Command.SHOVE: "Shove or fold: the all-in ranges under ICM, beside chip EV",
}
_TYPES: dict[str, object] = {
    "flag": bool,
    "count": app_commands.Range[int, 1, MAX_MINUTES],
    "file": discord.Attachment,
}
_NOT_TEXT = ("image/", "video/", "audio/")


def commands() -> list[AnyCommand | app_commands.ContextMenu]:
    @app_commands.command(name="help", description="What ICM is, and examples to try")
    async def help_command(interaction: discord.Interaction) -> None:
        await handle(interaction, _help)

    @app_commands.context_menu(name="Price this table")
    async def price(interaction: discord.Interaction, message: discord.Message) -> None:
        await handle(interaction, _from_message, message)

    @app_commands.context_menu(name="Is this offer fair?")
    async def appraise(interaction: discord.Interaction, message: discord.Message) -> None:
        await handle(interaction, _offer_from_message, message)

    return [*map(_calculator, Command), payouts.command(), help_command, price, appraise]


def _calculator(command: Command) -> AnyCommand:
    """Build a slash command from the options that the terminal also uses."""
    options = options_of(command).items()

    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await handle(interaction, _from_options, command, values)

    callback.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD), *starmap(_parameter, options)]
    )
    choices = {
        name: [
            app_commands.Choice(name=str(choice), value=str(choice)) for choice in option.choices
        ]
        for name, option in options
        if option.choices
    }
    completions = {name: suggestions.players for name, option in options if option.kind == "player"}
    app_commands.describe(**{name: _description(option) for name, option in options})(callback)
    app_commands.choices(**choices)(callback)
    app_commands.autocomplete(payouts=suggestions.payouts, **completions)(callback)
    return app_commands.command(name=command.value, description=_DESCRIPTIONS[command])(callback)


def _parameter(name: str, option: Help) -> Parameter:
    kind = _TYPES.get(option.kind, str)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)


def _description(option: Help) -> str:
    has_example = option.kind == "text" and not option.choices
    return f"{option.text}. Such as: {option.example}" if has_example else option.text


async def _from_options(context: Context, command: Command, values: dict[str, Any]) -> None:
    file: discord.Attachment | None = values.pop("file")
    options = Options.model_validate({name: v for name, v in values.items() if v is not None})

    async def read_in(request: Request) -> Request:
        request = await context.reading(partial(with_paste, request))
        return await intake.with_upload(context, request, file) if file else request

    await answering.ask(
        context, command, Request(options), read_in, wants_new_stacks=command is Command.ICM
    )


async def _from_message(context: Context, message: discord.Message) -> None:
    # A forwarded message carries its text and files in a snapshot.
    shown = next(iter(message.message_snapshots), None) or message
    files = [f for f in shown.attachments if not (f.content_type or "").startswith(_NOT_TEXT)]

    async def read_in(request: Request) -> Request:
        if len(files) > 1:
            raise InputError(f"That message has {len(files)} files. Send just one.", option="file")
        if files:
            return await intake.with_upload(context, request, files[0])
        if not shown.content:
            raise InputError("That message has no text, and I cannot read pictures.", option="file")
        if not any(map(str.isdigit, shown.content)) and await _has_a_table(context):
            return replace(request.changed(stacks=""), asker=context.user)
        return await context.reading(partial(with_paste, request))

    # In a message, `me` is whoever wrote it.
    names = {user.id: user.display_name for user in (*message.mentions, message.author)}
    request = Request(
        Options(stacks="" if files else shown.content), names=names, asker=message.author.id
    )
    await answering.ask(context, Command.ICM, _as_counted_in(message, request), read_in)


async def _offer_from_message(context: Context, message: discord.Message) -> None:
    """The message may hold the table too. In its offer, `I` is whoever wrote it."""
    text = (next(iter(message.message_snapshots), None) or message).content
    if not text:
        raise InputError("That message has no text, and I cannot read pictures.", option="offer")
    names = {user.id: user.display_name for user in (*message.mentions, message.author)}
    parts, _ = await context.reading(partial(split_message, text))
    is_table = parts.keys() & {"payouts", "offer"}
    options = Options(stacks=text) if is_table else Options(offer=text)
    speaker = UNKNOWN if message.message_snapshots else message.author.id  # A forward is unsigned.
    request = Request(options, names=names, asker=message.author.id, speaker=speaker)

    async def read_in(request: Request) -> Request:
        request = await context.reading(partial(with_paste, request))
        request = await context.reading(partial(with_asker_named, request))
        return replace(request, asker=context.user)

    await answering.ask(context, Command.FAIR, _as_counted_in(message, request), read_in)


def _as_counted_in(message: discord.Message, request: Request) -> Request:
    """Stacks are as old as their message, so that an old one cannot set the game back."""
    counted_at = message.edited_at or message.created_at
    return request.linked(counted_by=message.author.id, counted_at=counted_at)


async def _has_a_table(context: Context) -> bool:
    return any(
        stored.game.count for stored in await remembering.games_for(context, Request()) or ()
    )


async def _help(context: Context) -> None:
    buttons = [
        controls.button(example.label, routes.EXAMPLE(name))
        for name, example in help.EXAMPLES.items()
    ]
    rows = controls.in_rows(buttons, across=2)
    config, application = context.resources.config, context.interaction.client.application
    privacy = config.privacy_url or (application and application.privacy_policy_url) or ""
    links = [
        discord.ui.Button[Any](label=label, url=url)
        for label, url in {"Privacy policy": privacy, help.REPORT: config.contact}.items()
        if is_a_link(url)
    ]
    reply = help.render(config.contact, is_linked=is_a_link(config.contact))
    await context.send(reply, controls.view(*rows, links))


@routes.EXAMPLE.handler
async def _example(context: Context, name: str) -> None:
    example = help.EXAMPLES[name]
    await context.send(help.how_to_ask(example))
    request = Request(Options().with_text(example.options).changed(private=True))
    await answering.ask(
        context, example.command, request.linked(purpose=Purpose.EXAMPLE), same_rules=True
    )
