"""Which game a /night belongs to, and what that game already says of it."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.interactions import games
from bot.interactions.access import seen_by_asker
from bot.interactions.context import Context
from bot.storage.game.games import StoredGame
from bot.storage.game.nights import StoredNight
from icm_core.errors import InputError
from icm_core.game.likeness import Likeness, shared
from icm_core.game.state import ONE_NIGHT, Game
from icm_core.league.house import House
from icm_core.league.nights import Night, Record
from icm_core.reading.nights import NightOptions, read_night, read_order
from icm_core.reading.nights.options import with_pool_parts
from icm_core.reading.nights.picking import players_of
from icm_core.reading.nights.writing import payouts_written, written

_MONEY = {"payouts", "buyin", "rebuys", "addons", "entries"}


@dataclass(frozen=True)
class Candidate:
    """A game that a /night may be. One that is not sure, or not alone, is asked about."""

    found: StoredGame | StoredNight
    is_sure: bool
    options: NightOptions  # What was typed, joined to that game.


async def candidates(
    context: Context, typed: NightOptions, house: House, names: dict[int, str]
) -> list[Candidate]:
    with suppress(InputError):  # What is typed comes before what a game remembers.
        typed = await context.reading(partial(with_pool_parts, typed))
    arguments = typed, house, names, context.user, context.now
    record, has_prizes = await context.reading(partial(read_order, *arguments))
    if has_prizes:
        with suppress(InputError):  # Its game may supply what is missing.
            record = await context.reading(partial(read_night, *arguments))
    tonight = await _games(context, typed, record, has_prizes)
    is_tonights = any(is_sure and stored.game.players for stored, is_sure in tonight)
    found = []
    for stored, alike in await context.storage.nights.nearby(record, seen_by_asker(context)):
        if _may_be(context, stored, alike, has_prizes) and (alike.evening or not is_tonights):
            is_same = alike.is_likely and (alike.money or not has_prizes)
            is_sure = (is_same or not typed.order) and alike.evening and _awaits_order(stored.night)
            known = await correction(context, stored, await game_of(context, stored.code))
            joined = _filled(typed, known.model_dump(include=_MONEY), has_prizes)
            link = known.model_dump(include={"night", "version"}) | {"lists_the_deal": True}
            found.append(Candidate(stored, is_sure, joined.model_copy(update=link)))
    for game, is_sure in tonight:
        joined = _filled(typed, payouts_written(game.game.payouts), has_prizes)
        found.append(Candidate(game, is_sure, joined.model_copy(update={"game": game.code})))
    return sorted(found, key=lambda each: not each.is_sure)


async def correction(context: Context, stored: StoredNight, game: Game | None) -> NightOptions:
    """Return the options that say a night as it stands."""
    night = stored.night
    if night.dealt and game and game.payouts:
        prizes = game.payouts.prizes
    elif night.dealt and not stored.is_imported:
        prizes = (await context.storage.deals.deal(stored.code)).offer.table.prizes
    else:
        prizes = tuple(sorted((f.won for f in night.record.finishers[: night.dealt]), reverse=True))
    typed = written(stored.code, night, prizes)
    said = payouts_written(game.payouts) if game and _awaits_order(night) else {}
    return typed.model_copy(update={**said, "version": digest(night.record)})


async def game_of(context: Context, code: str) -> Game | None:
    stored = await context.storage.games.get(code) if code else None
    return stored.game if stored else None


def digest(record: Record) -> int:
    return zlib.crc32(repr(record).encode())


def _awaits_order(night: Night) -> bool:
    """Whether nobody has added to what the night's deal says."""
    return bool(night.dealt) and len(night.records) == 1


def _may_be(context: Context, stored: StoredNight, alike: Likeness, has_prizes: bool) -> bool:
    """Under unknown screen names, only its channel and its prizes point to a deal."""
    is_open_here = stored.place.channel == context.channel and _awaits_order(stored.night)
    return alike.is_worth_asking or (is_open_here and (alike.money or not has_prizes))


async def _games(
    context: Context, typed: NightOptions, record: Record, has_prizes: bool
) -> list[tuple[StoredGame, bool]]:
    """Return the channel's games that have no night yet and may be this one, and which is sure."""
    storage, scope = context.storage, seen_by_asker(context)
    likely, others = [], []
    for stored in await games.tonight(context):
        game = stored.game
        is_that_day = abs(game.updated_at - record.played_at) < ONE_NIGHT
        if stored.has_night or not is_that_day or typed.game not in ("", stored.code):
            continue
        players, listed = players_of(game, None), record.finishers
        if typed.game or not listed:
            likely.append((stored, True))
            continue
        known = await storage.players.directory(scope.server, (p.key for p in (*players, *listed)))
        if in_both := shared(listed, players, known):
            likely.append((stored, in_both == min(len(players), len(listed))))
        elif not has_prizes and not players:
            entries = game.payouts.entries if game.payouts else 0
            is_theirs = game.begun_by == context.user and entries in (0, len(listed))
            likely.append((stored, is_theirs))
        elif not has_prizes:
            others.append((stored, False))
    return likely or others


def _filled(typed: NightOptions, money: dict[str, str], has_prizes: bool) -> NightOptions:
    """A stored buy-in includes its fee, so typed percents cannot be worked out from it."""
    if "%" in typed.payouts:
        return typed
    return typed.filled(money | {"payouts": ""} if has_prizes else money)
