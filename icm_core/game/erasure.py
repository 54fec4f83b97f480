"""Take one person out of a game. Its payouts stay, and so does each player's place in the list."""

from collections.abc import Collection
from dataclasses import replace

from icm_core.deal.state import ERASED
from icm_core.game.state import Game
from icm_core.names import folded
from icm_core.table import Player


def without(game: Game, who: int | str, names: Collection[str] = ()) -> Game:
    """Erase an id or a typed name. A chip count that they gave, or are in, goes whole.

    `names` are what they go by. Those count only in a game that has their id.
    """
    count = game.count
    counted = count.table.players if count else ()
    people = {game.begun_by, count and count.by, *(p.user_id for p in (*game.players, *counted))}
    typed = [who] if isinstance(who, str) else names if who in people else []
    known = set(map(folded, typed))

    def is_them(player: Player) -> bool:
        return player.user_id == who if player.user_id else folded(player.name) in known

    return replace(
        game,
        begun_by=ERASED if game.begun_by == who else game.begun_by,
        count=None if (count and count.by == who) or any(map(is_them, counted)) else count,
        players=tuple(
            replace(player, name=f"Erased {number}", user_id=None) if is_them(player) else player
            for number, player in enumerate(game.players, 1)
        ),
    )
