"""A night that is not saved yet: find its game, ask for what is missing, and show it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from typing import Self

import discord

from bot.commands.league import night_cards, night_games
from bot.commands.league import night_forms as forms
from bot.commands.league.night_forms import Readings
from bot.errors import DatabaseDownError
from bot.interactions import controls, people, stored
from bot.interactions.access import member_of
from bot.interactions.context import Context
from bot.interactions.replying import refusing
from bot.render import refusal
from bot.render.league import night_drafts as page
from bot.render.reply import Reply
from bot.storage.game.nights import StoredNight
from icm_core.errors import IcmError, InputError
from icm_core.game.likeness import position_of
from icm_core.game.state import Game
from icm_core.league.house import House
from icm_core.league.nights import MAX_FINISHERS, Finisher, Night, Record
from icm_core.league.players import Directory
from icm_core.reading.nights import NightOptions, read_night, read_order
from icm_core.reading.nights.picking import Picking, players_of

OUTDATED = "This night has changed since you began. Look at it again, and correct it from there."

_MOST_GAMES = 4  # With "Another game", they fill a message's five rows.
_ANOTHER = "Another game"


@dataclass(frozen=True)
class Draft:
    context: Context
    house: House
    typed: NightOptions
    names: dict[int, str]
    was: Night | None = None  # The night that it corrects or adds to.
    players: list[Finisher] = field(default_factory=list)

    @classmethod
    async def of(cls, context: Context, typed: NightOptions, names: dict[int, str]) -> Self:
        house = await night_cards.require_recorder(context)
        if typed.night:
            saved, game = await night_cards.with_its_game(context, typed.night)
            was = saved.night
        else:
            was, game = None, await night_games.game_of(context, typed.game)
        if was and night_games.digest(was.record) != typed.version:
            raise IcmError(OUTDATED)
        return cls(context, house, typed, names).joined(typed, was, game)

    def joined(self, typed: NightOptions, was: Night | None, game: Game | None) -> Self:
        players = players_of(game, was)
        names = {each.person: each.name for each in players if each.person} | self.names
        return replace(self, typed=typed, names=names, was=was, players=players)

    @property
    def dealt(self) -> int:
        return self.was.dealt if self.was else 0

    @property
    def picking(self) -> Picking:
        return Picking(self.players, self.dealt, self.typed.picked.splitlines())

    def changed(self, **options: object) -> NightOptions:
        return self.typed.model_copy(update=options)

    async def read(self, at: int) -> Record:
        _, directory = await self._top(at)
        job = partial(read_night, *self._as_typed(at), self.was, self.players, directory)
        return await self.context.reading(job)

    async def strangers(self, at: int) -> tuple[list[str], bool]:
        """Return the names in a deal's places that fit nobody in it, and whether none fits."""
        top, directory = await self._top(at)
        dealt = self.was.record.finishers[: self.dealt] if self.was else ()
        names = [each.name for each in top if position_of(each, dealt, directory) is None]
        return names, 0 < len(names) == len(top)

    async def _top(self, at: int) -> tuple[Sequence[Finisher], Directory]:
        """Return those who were typed in the deal's places, and who the league knows them as."""
        if not (self.dealt and self.typed.lists_the_deal):
            return (), Directory()
        context = self.context
        listed, _ = await context.reading(partial(read_order, *self._as_typed(at)))
        keys = (each.key for each in (*listed.finishers, *self.players))
        directory = await context.storage.players.directory(member_of(context).guild.id, keys)
        return listed.finishers[: self.dealt], directory

    def _as_typed(self, at: int) -> tuple[NightOptions, House, dict[int, str], int, datetime]:
        moment = datetime.fromtimestamp(at, UTC)
        return self.typed, self.house, self.names, self.context.user, moment

    async def store(self, readings: Readings) -> int:
        key = self.context.interaction.id
        await stored.store_with_names(
            self.context, key, self.typed, self.names, [*readings.values()]
        )
        return key

    async def show_form(self) -> None:
        context = self.context
        await context.show_form(forms.order_form(context.interaction.id, self.typed, self.dealt))
        with suppress(DatabaseDownError):  # It is then held in memory, for the form's answer.
            await self.store({})


async def go_on(context: Context, typed: NightOptions, names: dict[int, str]) -> None:
    """Take the next step with what has been typed or picked so far."""
    mentions = list(map(int, re.findall(r"<@!?(\d{1,18}|[1-8]\d{18})>", typed.order)))
    draft = await Draft.of(context, typed, names)
    draft = replace(
        draft, names=await people.names_of(context, mentions[:MAX_FINISHERS], draft.names)
    )
    try:
        found = []
        if not (typed.night or typed.is_new):
            found = await night_games.candidates(context, typed, draft.house, draft.names)
    except InputError as error:
        await refuse(draft, error)
        return
    another = {_ANOTHER: draft.changed(is_new=True)}
    if not found:
        await _fill_in(draft, {})
    elif len(found) == 1 and found[0].is_sure:
        joined = await _joined(draft, found[0])
        await _fill_in(joined, {} if typed.game else another)
    else:
        await _ask_which(draft, found[:_MOST_GAMES], another)


async def _joined(draft: Draft, candidate: night_games.Candidate) -> Draft:
    if isinstance(candidate.found, StoredNight):  # Not everyone may add to one.
        return await Draft.of(draft.context, candidate.options, draft.names)
    return draft.joined(candidate.options, None, candidate.found.game)


async def refuse(draft: Draft, error: InputError) -> None:
    context, key = draft.context, draft.context.interaction.id
    readings = refusing.readings_of(error, draft.typed)
    await stored.store_with_names(context, key, draft.typed, draft.names, readings)
    change, pool = forms.edits(key)
    is_pools = error.option in forms.POOL_BOXES
    fix, other = (forms.EDIT_POOL(key), change) if is_pools else (forms.EDIT(key), pool)
    if error.option in forms.KNOCKOUT_BOXES:
        fix, other = forms.EDIT_KNOCKOUTS(key), change
    view = refusing.buttons(error, fix, partial(forms.MEAN, key), other)
    await _answer(context, refusal.render(error, spelt_out=False), view)


async def _ask_which(draft: Draft, found: list[night_games.Candidate], another: Readings) -> None:
    games = [
        each.found.night if isinstance(each.found, StoredNight) else each.found.game
        for each in found
    ]
    labels = [f"Game {n}" for n in range(1, len(found) + 1)] if found[1:] else ["That game"]
    chosen = (each.options.model_copy(update={"is_new": True}) for each in found)
    readings = dict(zip(labels, chosen, strict=True)) | another
    view = controls.view(forms.choices(await draft.store(readings), list(readings)))
    await _answer(draft.context, page.which_game(games), view)


async def _fill_in(draft: Draft, readings: Readings) -> None:
    typed = draft.typed
    if typed.order or (typed.night and not typed.lists_the_deal):
        await _preview(draft, readings)
    elif 2 <= len(draft.players) <= forms.MOST_TO_PICK_FROM:
        await _pick(draft, readings)
    else:
        await draft.show_form()


async def _pick(draft: Draft, readings: Readings) -> None:
    picking = draft.picking
    placed, done = picking.placed, draft.changed(order=picking.order)
    if picking.picked:
        readings = readings | {"Undo": draft.changed(picked="\n".join(picking.picked[:-1]))}
    if not picking.choices_after(placed):
        await _preview(replace(draft, typed=done), readings)
        return
    if placed:
        readings = readings | {"Skip the rest": done}
    view = forms.picker(await draft.store(readings), picking, readings)
    await _answer(draft.context, page.picking(picking), view)


async def _preview(draft: Draft, readings: Readings) -> None:
    at = int(draft.context.now.timestamp())
    try:
        record = await draft.read(at)
    except InputError as error:
        await refuse(draft, error)
        return
    strangers, none_fits = await draft.strangers(at)
    if none_fits:
        readings = {"They went out earlier": draft.changed(lists_the_deal=False)} | readings
    key, typed = await draft.store(readings), draft.typed
    view = forms.preview_controls(key, at, night_games.digest(record), readings)
    joins = typed.night if typed.lists_the_deal else typed.game
    night = await night_cards.as_if_saved(draft.context, typed.night, draft.was, record)
    await _answer(draft.context, page.preview(night, draft.house, joins, strangers), view)


async def _answer(context: Context, reply: Reply, view: discord.ui.View) -> None:
    """Take the place of an earlier preview, so that only the latest can be saved."""
    await (context.replace if context.is_on_private_message else context.send)(reply, view)
