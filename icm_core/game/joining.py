"""Decide which game a table belongs to, and update that game from it."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from math import isclose

from icm_core.game.state import ChipCount, Game, Payouts
from icm_core.names import folded
from icm_core.table import Player, by_place

_MISCOUNT = 0.05  # How far two counts of the same chips may differ.


class Fit(Enum):
    SAME = auto()
    UNSURE = auto()
    NEW = auto()


def fit_of(game: Game, players: Sequence[Player]) -> Fit:
    """Judge whether these players are the game's, by their names or else by the chip total."""
    if not game.count and not game.players:
        return Fit.SAME
    named = [player for player in players if player.name]
    if not named and not game.players and game.count:
        chips, before = sum(player.chips for player in players), game.count.table
        is_same = isclose(chips, before.chips.sum(), rel_tol=_MISCOUNT)
        return Fit.SAME if is_same and len(players) <= len(before) else Fit.NEW
    known = [_find(player, game.players) is not None for player in named]
    return Fit.NEW if not any(known) else Fit.SAME if all(known) else Fit.UNSURE


def best_fit(games: Sequence[Game], players: Sequence[Player]) -> tuple[int | None, Fit]:
    """Return which of the games, listed latest first, these players may be in, and how surely."""
    fits = [fit_of(game, players) for game in games]
    for wanted in (Fit.SAME, Fit.UNSURE):
        if wanted in fits:
            return fits.index(wanted), wanted
    return None, Fit.NEW


def with_count(game: Game, count: ChipCount) -> Game:
    """Take newer stacks. Those who have left the table stay among the game's players."""
    if game.count and count.at < game.count.at:
        return game
    seated = [_with_account(player, game.players) for player in count.table.players]
    named = sorted((player for player in seated if player.name), key=lambda each: not each.chips)
    misspelt = _renamed(game, seated)
    gone = [
        replace(player, chips=0)
        for player in game.players
        if _find(player, named) is None and player not in misspelt
    ]
    updated_at = max(game.updated_at, count.at)
    return replace(game, count=count, players=(*named, *gone), updated_at=updated_at)


def contradicts(known: Payouts | None, given: Payouts, players: int) -> bool:
    """Whether two payouts conflict. A shorter ladder, or money after percents, does not."""
    if not known or (known.currency.is_percent and not given.currency.is_percent):
        return False
    codes = {known.currency.code, given.currency.code} - {""}
    places = max(players, min(len(known.prizes), len(given.prizes)))
    return (
        len(codes) > 1
        or known.currency.is_percent != given.currency.is_percent
        or known.currency.digits != given.currency.digits
        or min(known.tickets, places) != min(given.tickets, places)
        or by_place(known.prizes, places) != by_place(given.prizes, places)
    )


def with_payouts(game: Game, given: Payouts, players: int) -> Game:
    """Take the payouts given for a table of so many players, and keep what they leave unsaid."""
    if not (known := game.payouts):
        return replace(game, payouts=given)
    is_as_known = known.currency.is_percent == given.currency.is_percent
    is_top = is_as_known and not contradicts(known, given, players)
    ladder = known if is_top and len(given.prizes) <= len(known.prizes) else given
    costs = given.costs or (known.costs if is_top else None)
    payouts = replace(ladder, entries=given.entries or known.entries, costs=costs)
    return replace(game, payouts=payouts, posted=game.posted if is_top else None)


def _find(player: Player, others: Sequence[Player]) -> Player | None:
    """Find the same player: by account if both have one, or else by name."""
    name = folded(player.name)
    for other in others:
        if player.user_id and other.user_id:
            if player.user_id == other.user_id:
                return other
        elif name == folded(other.name):
            return other
    return None


def _with_account(player: Player, known: Sequence[Player]) -> Player:
    before = _find(player, known)
    return replace(player, user_id=player.user_id or before.user_id) if before else player


def _renamed(game: Game, seated: Sequence[Player]) -> list[Player | None]:
    """Return the players whose seats now have a new name, at a table of the same size."""
    before = game.count.table.players if game.count else ()
    if len(before) != len(seated):
        return []
    return [
        _find(old, game.players)
        for old, new in zip(before, seated, strict=True)
        if new.name and not _find(new, game.players)
    ]
