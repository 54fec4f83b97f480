"""A control's id is a route: a handler's name and its arguments, joined by colons.

A deal's card must outlive an upgrade, so its routes keep their names and arguments.
"""

from collections.abc import Awaitable, Callable
from inspect import signature
from typing import Any, Concatenate, Generic, ParamSpec

import discord

from bot.errors import OutdatedControlError
from bot.interactions import controls
from bot.interactions.context import Context, Handler, handle
from bot.interactions.replying.refusing import answering_once
from bot.interactions.resources import Lane

_Arguments = ParamSpec("_Arguments")

_handlers: dict[str, tuple[Handler, list[Callable[[str], Any]], Lane]] = {}


class Route(Generic[_Arguments]):
    """Call one to get a control's id. Its handler gets the same arguments, with their types."""

    def __init__(self, name: str, lane: Lane = Lane.REQUESTS) -> None:
        self.name, self.lane = name, lane

    def __call__(self, *arguments: _Arguments.args, **_: _Arguments.kwargs) -> str:
        return ":".join(map(str, (self.name, *arguments)))

    def handler(
        self, function: Callable[Concatenate[Context, _Arguments], Awaitable[None]]
    ) -> None:
        if self.name in _handlers:
            raise ValueError(f"Two routes are named {self.name}.")
        _, *parameters = signature(function).parameters.values()
        _handlers[self.name] = function, [p.annotation for p in parameters], self.lane


async def follow(interaction: discord.Interaction) -> None:
    """Take a click or a submitted form by its id alone, so that all survive a restart."""
    name, *parts = controls.route_of(interaction).split(":")
    try:
        handler, types, lane = _handlers[name]
        arguments = [kind(part) for kind, part in zip(types, parts, strict=True)]
    except (KeyError, ValueError):
        handler, arguments, lane = _unknown, [], Lane.REQUESTS
    await handle(interaction, answering_once(handler), *arguments, lane=lane)


async def _unknown(context: Context, /) -> None:
    raise OutdatedControlError
