"""The buttons and menus under each command's reply."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from discord import ButtonStyle, ui

from bot.commands.calculate import routes
from bot.interactions.controls import button, menu, view
from bot.options import Command
from bot.render.reply import Menu
from bot.render.wording import SPLIT_NAMES
from icm_core.reading.request import Purpose
from icm_core.reading.writing import option_text
from icm_core.terms import Split


def under(command: Command, choices: Menu, key: int, purpose: Purpose) -> ui.View:
    is_example = purpose is Purpose.EXAMPLE  # Its players are made up, so it posts no card.
    if is_example:
        choices = replace(choices, offers={}, ask=None)
    edit = button("Edit", routes.EDIT(command, key))
    players = {f"#{seat}": name for seat, name in enumerate(choices.players, 1)}
    if command is Command.BUBBLE:
        ranges = [button(choices.ranges, routes.RANGES(key))] if choices.ranges else []
        return view([*ranges, edit, button("ICM", routes.SWITCH(Command.ICM, key))])
    if command is Command.SHOVE:
        deciders = {_as_typed([seat]): label for seat, label in choices.deciders.items()}
        spots = {_as_typed(seats): label for seats, label in choices.spots.items()}
        return view(
            _menu("Another player", routes.DECIDER(key), deciders),
            _menu("Who is all-in?", routes.SPOT(key), spots),
            [edit],
        )
    if command is Command.FAIR:
        posts = [
            button("Offer ICM instead", routes.ICM_INSTEAD(key)),
            button("Put this offer to a vote", routes.PUT_TO_VOTE(key)),
        ]
        return view(
            _menu("Which player are you?", routes.ADVISE(command, key), players),
            [*_ask(choices, key), edit],
            [] if is_example else posts,
        )
    views = {view.value: label for view, label in choices.views.items()}
    offers = {routes.proposal_id(offer): label for offer, label in choices.offers.items()}
    one_tap = [
        button(f"Offer {SPLIT_NAMES[split]}", routes.OFFER(key, split), ButtonStyle.primary)
        for split in (Split.ICM, Split.EARNED, Split.GENEROUS)
        if split in choices.offers
    ]
    played = int(choices.is_played_out)
    accepting = [
        button(
            f"Offer {SPLIT_NAMES[split]} and accept", routes.OFFER_AND_ACCEPT(key, split, played)
        )
        for split in (Split.ICM, Split.EARNED)
        if split in choices.offers and choices.can_accept
    ]
    ask_fair = [button("Is an offer fair?", routes.ASK_FAIR(key))] if offers else []
    play_out = [button("Play it out", routes.PLAY_OUT(key))] if choices.can_play_out else []
    return view(
        [*one_tap, *accepting],
        _menu("Another view", routes.VIEW(key), views),
        _menu("Whose arithmetic", routes.PLAYER(key), players),
        _menu("Propose a deal", routes.PROPOSE(key), offers),
        [*ask_fair, *play_out, edit, button("Bubble factors", routes.SWITCH(Command.BUBBLE, key))],
    )


def _ask(choices: Menu, key: int) -> list[ui.Button[Any]]:
    if not choices.ask:
        return []
    ask, label = choices.ask
    return [button(label, routes.ASK_FOR(key, ask.seat, ask.amount), ButtonStyle.primary)]


def _as_typed(seats: Iterable[int]) -> str:
    return ", ".join(map(option_text, seats))


def _menu(prompt: str, to: str, options: Mapping[str, str]) -> list[ui.Select[Any]]:
    return [menu(prompt, to, options)] if options else []
