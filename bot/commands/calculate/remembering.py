"""Complete a request from the channel's game, and update the game from the request."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

from bot.errors import DatabaseDownError
from bot.interactions import games
from bot.interactions.context import Context
from bot.options import Command, is_private
from bot.storage.game.games import StoredGame
from icm_core.game.joining import Fit, best_fit, contradicts, fit_of, with_count, with_payouts
from icm_core.game.ledger import left_by, unknown_players
from icm_core.game.state import ChipCount, Game
from icm_core.reading.request import ANOTHER_GAME, Purpose, Request
from icm_core.reading.sighting import Sighting, is_a_crowd, players_in, sighting_of
from icm_core.table import Player, Table

_PATIENCE = 2.5
_PATIENCE_BEFORE_A_FORM = 1.0  # A form must be the first response.


@dataclass(frozen=True)
class Joining:
    """Where a request's table is to be remembered, once it has been answered."""

    request: Request
    seen: Sighting | None = None  # None if there is nothing to remember.
    stored: StoredGame | None = None  # None for a new game.
    is_private: bool = False
    is_unsure: bool = False  # Whether this is the `stored` game has to be asked.
    passed_over: frozenset[str] = frozenset()  # The games that a new one is known not to be.
    in_channel: StoredGame | None = None  # The table's public game, even if it is not told.


async def games_for(context: Context, request: Request) -> list[StoredGame] | None:
    """Return None if the database does not answer in time."""
    if request.link.purpose is Purpose.EXAMPLE:
        return []
    try:
        async with asyncio.timeout(_PATIENCE if request.has_stacks else _PATIENCE_BEFORE_A_FORM):
            return await games.tonight(context, with_own=True)
    except (DatabaseDownError, TimeoutError):
        return None


def is_public(command: Command, request: Request) -> bool:
    return command is Command.DEAL or not is_private(command, request.options)


async def join(
    context: Context,
    command: Command,
    request: Request,
    tonight: list[StoredGame],
    *,
    as_shown: bool,
) -> Joining:
    """Find a request's game, and lend it the game's payouts, unless it is to stay `as_shown`."""
    is_deal, purpose = command is Command.DEAL, request.link.purpose
    players = () if is_a_crowd(request) else await context.reading(partial(players_in, request))
    shared = [stored for stored in tonight if not stored.is_private]
    stored, fit = _game_of(request, players, shared)
    own, _ = _game_of(request, players, [stored for stored in tonight if stored.is_private])
    public = is_public(command, request)
    if not as_shown:
        has_names = any(player.name for player in players)
        lenders = [stored] if stored else [] if has_names else shared
        request = _with_payouts(request, [*lenders, own] if own and not public else lenders)
    if not is_deal and (not players or request.link.is_borrowed or purpose is not Purpose.REAL):
        return Joining(request, in_channel=stored)
    seen = await context.reading(partial(sighting_of, request, for_offer=is_deal))
    if not public or purpose is Purpose.EXAMPLE:
        return Joining(request, seen, None if is_deal else own, is_private=True, in_channel=stored)
    if is_deal and request.link.game != ANOTHER_GAME:
        left_it = await _game_that_left(context, request, seen.table, stored, shared)
        stored, fit = (left_it, Fit.UNSURE) if left_it else (stored, fit)
    new = Joining(request, seen, passed_over=frozenset(each.code for each in shared))
    if not stored:
        return new

    game, is_chosen = stored.game, stored.code == request.link.game
    differs = contradicts(game.payouts, seen.payouts, len(seen.table))
    is_rematch = not is_deal and (stored.is_over or (stored.is_settled and differs))
    if differs and not game.count and not games.may_replace_payouts(context, game, request.house):
        return new  # The payouts that were posted are for some other table.
    if not is_chosen and (fit is Fit.UNSURE or is_rematch):
        return Joining(request, seen, stored, is_unsure=True)
    if differs and not is_deal and not games.may_replace_payouts(context, game, request.house):
        return Joining(request.linked(purpose=Purpose.WHAT_IF), seen, own, is_private=True)
    return Joining(request.linked(game=stored.code), seen, stored, in_channel=stored)


async def remember(context: Context, joining: Joining) -> StoredGame | None:
    if not joining.seen:
        return None
    async with context.resources.remembering:
        return await _store(context, joining, joining.seen)


async def _store(context: Context, joining: Joining, seen: Sighting) -> StoredGame | None:
    step = partial(_told, context, joining, seen)
    if joining.stored and (
        changed := await context.storage.games.change(joining.stored.code, step)
    ):
        return changed
    game, players = step(Game(context.user, context.now)), seen.table.players

    def is_this_game(other: StoredGame) -> bool:
        is_new = not joining.is_private and other.code not in joining.passed_over
        return is_new and bool(other.game.count) and fit_of(other.game, players) is Fit.SAME

    stored = await games.start(context, game, private=joining.is_private, unless=is_this_game)
    return stored if stored.game == game else await context.storage.games.change(stored.code, step)


async def _game_that_left(
    context: Context,
    request: Request,
    table: Table,
    fitting: StoredGame | None,
    among: list[StoredGame],
) -> StoredGame | None:
    """A deal for just what a game left to play for may be that game's, whatever its names."""
    for stored in (each for each in ([fitting] if fitting else among) if each.is_settled):
        cards = {each.code: each.deal for each in await context.storage.deals.of_game(stored.code)}
        if not (code := left_by(cards, table)):
            continue
        is_theirs = fitting or stored.code == request.link.game
        if is_theirs and not all(player.name for player in table.players):
            raise unknown_players(cards, code)
        return None if fitting else stored
    return None


def _game_of(
    request: Request, players: tuple[Player, ...], among: list[StoredGame]
) -> tuple[StoredGame | None, Fit]:
    """A game with only its payouts fits any table, so one that is under way may rival it."""
    if request.link.game == ANOTHER_GAME:
        among = [stored for stored in among if not stored.game.count]
    for stored in among:
        if stored.code == request.link.game and fit_of(stored.game, players) is not Fit.NEW:
            return stored, Fit.SAME
    index, fit = best_fit([stored.game for stored in among], players)
    if index is None:
        return None, fit
    under_way = (each for each in among if each.game.count and not each.is_settled)
    rival = next((each for each in under_way if fit_of(each.game, players) is Fit.SAME), None)
    return (rival, Fit.UNSURE) if rival and not among[index].game.count else (among[index], fit)


def _with_payouts(request: Request, lenders: list[StoredGame]) -> Request:
    """An edit on a later day keeps the payouts of its own night."""
    if request.has_payouts:
        dealt = (each.game.payouts for each in lenders if each.is_settled)
        currencies = (each.currency for each in dealt if each and not each.currency.is_percent)
        return request.linked(payouts=None, currency=next((c.code for c in currencies), ""))
    lent = next((stored.game.payouts for stored in lenders if stored.game.payouts), None)
    is_lent = request.link.is_borrowed and request.link.payouts  # With the stacks.
    return request.linked(payouts=lent) if lent and not is_lent else request


def _told(context: Context, joining: Joining, seen: Sighting, game: Game) -> Game:
    request, link = joining.request, joining.request.link
    count = ChipCount(seen.table, link.counted_by or context.user, link.counted_at or context.now)
    if game.count and count.at < game.count.at:  # The game has moved on since that reply.
        return replace(game, updated_at=context.now)
    differs = contradicts(game.payouts, seen.payouts, len(seen.table))
    is_settled = joining.stored and joining.stored.is_settled
    may_replace = games.may_replace_payouts(context, game, request.house) and not link.payouts
    is_allowed = not is_settled and (may_replace or not differs)
    if is_allowed or joining.is_private or not game.payouts:
        game = with_payouts(game, seen.payouts, len(seen.table))
    game = with_count(game, count)
    return replace(game, updated_at=context.now, paid_by=game.paid_by or seen.paid_by)
