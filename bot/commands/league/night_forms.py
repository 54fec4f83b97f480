"""The forms and controls of a night that is not saved yet. `key` finds its stored options."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.interactions import controls
from bot.interactions.controls import box, button, menu
from bot.interactions.routes import Route
from bot.options import NIGHT_OPTIONS
from icm_core.reading.nights import NightOptions
from icm_core.reading.nights.picking import Picking
from icm_core.table import ordinal

SAVE = Route[[int, int, int]](
    "save-night"
)  # With when it was read, and a digest of what was shown.
EDIT = Route[[int]]("edit-night")
EDIT_POOL = Route[[int]]("edit-night-pool")
EDIT_KNOCKOUTS = Route[[int]]("edit-night-knockouts")
EDITED = Route[[int]]("night-edited")
MEAN = Route[[int, int]]("night-mean")  # With the index of the reading that was meant.
PICK = Route[[int]]("night-pick")

POOL_BOXES = ("entries", "addons", "pool", "fee")  # A form holds five boxes, so these have another.
KNOCKOUT_BOXES = ("knockouts", "weight")
MOST_TO_PICK_FROM = 25  # All that a menu holds.

Readings = dict[str, NightOptions]  # Each button's label, and the options that it goes on with.


def order_form(key: int, typed: NightOptions, dealt: int) -> ui.Modal:
    after_deal = bool(dealt) and not typed.lists_the_deal
    who = f"Out before the deal, from place {dealt + 1} down"
    labels = {
        "order": who if after_deal else "Players, winner first",
        "buyin": "Buy-in, unless it is a house rule",
        "rebuys": "Rebuys",
        "payouts": "Payouts from 1st, if any of them was paid" if after_deal else "Payouts",
    } | ({"addons": "Add-ons"} if dealt else {"date": "Date, to change it"})
    return _form("The night", key, typed, labels, "" if after_deal else "order")


def pool_form(key: int, typed: NightOptions) -> ui.Modal:
    labels = {name: NIGHT_OPTIONS[name].text for name in POOL_BOXES}
    return _form("Entries and pool", key, typed, labels)


def knockouts_form(key: int, typed: NightOptions) -> ui.Modal:
    labels = {name: NIGHT_OPTIONS[name].text for name in KNOCKOUT_BOXES}
    return _form("Knockouts and weight", key, typed, labels)


def edits(key: int) -> list[ui.Button[Any]]:
    return [button("Change it", EDIT(key)), button("Entries and pool", EDIT_POOL(key))]


def choices(key: int, labels: Sequence[str]) -> list[ui.Button[Any]]:
    return [button(label, MEAN(key, index)) for index, label in enumerate(labels)]


def preview_controls(key: int, at: int, digest: int, readings: Readings) -> ui.View:
    save = button("Save", SAVE(key, at, digest), ButtonStyle.success)
    knockouts = button("Knockouts and weight", EDIT_KNOCKOUTS(key))
    return controls.view([save, *edits(key), knockouts], choices(key, list(readings)))


def picker(key: int, picking: Picking, readings: Readings) -> ui.View:
    placed = picking.placed
    prompt = f"Who came {ordinal(len(placed) + 1)}?" if placed else "Who won?"
    options = {name: picking.names[name] for name in picking.choices_after(placed)}
    others = [*choices(key, list(readings)), button("Type it", EDIT(key))]
    return controls.view([menu(prompt, PICK(key), options)], others)


def _form(
    title: str, key: int, typed: NightOptions, labels: dict[str, str], required: str = ""
) -> ui.Modal:
    """An option that is too long for a box is left as it is."""
    boxes = (
        box(name, label, text, hint=NIGHT_OPTIONS[name].example, required=name == required)
        for name, label in labels.items()
        if len(text := getattr(typed, name)) <= controls.MAX_BOX
    )
    return controls.form(title, EDITED(key), *boxes)
