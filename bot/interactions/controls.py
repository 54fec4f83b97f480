"""Buttons, menus and forms that keep no state in memory. `to` is a route's id."""

import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import ui

MOST_PARTS = 5
MAX_BOX = 4000
_MAX_BUTTON = 80
_MAX_LABEL = 45
_MAX_OPTION = 100

AnyCommand = discord.app_commands.Command[Any, ..., None]
ShortText = discord.app_commands.Range[str, 1, 100]


def button(
    label: str, to: str, style: discord.ButtonStyle = discord.ButtonStyle.secondary
) -> ui.Button[Any]:
    return ui.Button(label=label[: _MAX_BUTTON // 2], custom_id=to, style=style)


def menu(
    prompt: str, to: str, options: Mapping[str, str], *, most: int = 1, required: bool = True
) -> ui.Select[Any]:
    """Make a menu from values and their labels."""
    listed = [
        discord.SelectOption(label=label[: _MAX_OPTION // 2], value=value)  # An emoji counts two.
        for value, label in options.items()
    ]
    return ui.Select(
        placeholder=prompt,
        custom_id=to,
        options=listed,
        min_values=int(required),
        max_values=most,
        required=required,
    )


def in_rows(buttons: list[ui.Button[Any]], across: int = 5) -> list[list[ui.Button[Any]]]:
    """Five is the most that Discord puts in a row."""
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


def view(*rows: Iterable[ui.Item[Any]]) -> ui.View:
    result = ui.View(timeout=None)
    for number, row in enumerate(filter(None, map(list, rows))):
        for item in row:
            item.row = number
            result.add_item(item)
    result.stop()  # discord.py keeps no hold on a stopped view.
    return result


def box(
    name: str, label: str, text: str = "", *, hint: str = "", required: bool = False
) -> ui.Label[Any]:
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id=name,
        style=discord.TextStyle.paragraph,
        default=text or None,
        placeholder=hint or None,
        required=required,
        max_length=MAX_BOX,
    )
    return labelled(label, field)


def upload(name: str, label: str) -> ui.Label[Any]:
    return labelled(label, ui.FileUpload(custom_id=name, min_values=0, required=False))


def labelled(label: str, item: ui.Item[Any]) -> ui.Label[Any]:
    return ui.Label(text=label[:_MAX_LABEL], component=item)


def form(title: str, to: str, *parts: ui.Item[Any]) -> ui.Modal:
    """The id ends in a checksum, since iOS shows whatever it first saw under an id."""
    result = ui.Modal(title=title, custom_id=to)
    for part in parts:
        result.add_item(part)
    result.custom_id += f"#{zlib.crc32(repr(result.to_dict()).encode()):08x}"
    result.stop()
    return result


def route_of(interaction: discord.Interaction) -> str:
    """Return the `to` of the control that was used."""
    return str(_data(interaction)["custom_id"]).partition("#")[0]


def chosen(interaction: discord.Interaction) -> str:
    """Return what was picked from a menu in a message."""
    return all_chosen(interaction)[0]


def all_chosen(interaction: discord.Interaction) -> list[str]:
    return list(_data(interaction)["values"])


def filled_in(interaction: discord.Interaction) -> dict[str, str]:
    """Return a submitted form's fields by id. The picks from a menu are joined by spaces."""
    fields = (part["component"] for part in _data(interaction)["components"] if "component" in part)
    return {
        field["custom_id"]: (field.get("value") or " ".join(field.get("values") or ())).strip()
        for field in fields
    }


def uploaded(interaction: discord.Interaction) -> discord.Attachment | None:
    files = _data(interaction).get("resolved", {}).get("attachments", {}).values()
    return next((discord.Attachment(data=file, state=interaction._state) for file in files), None)


def _data(interaction: discord.Interaction) -> Mapping[str, Any]:
    return interaction.data or {}


def buttons_of(message: discord.Message) -> list[discord.Button]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [item for row in rows for item in row.children if isinstance(item, discord.Button)]
