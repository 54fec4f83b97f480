"""A finishing order that is picked from a game's players, one place at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from icm_core.errors import WHOLE_TEXT
from icm_core.game.likeness import position_of
from icm_core.game.state import Game
from icm_core.league.nights import NOBODY, Finisher, Night, unplaced
from icm_core.league.players import Directory
from icm_core.reading.fields.finishers import Placed
from icm_core.reading.fields.finishers.reader import listing
from icm_core.reading.nights.writing import as_written


def players_of(game: Game | None, night: Night | None) -> list[Finisher]:
    """Return all who are known to have played. The night's own come first, as it lists them."""
    listed = night.record.finishers if night else ()
    dealt = night.dealt if night else 0
    players = [*listed[:dealt], *(each for each in listed[dealt:] if each.key != NOBODY)]
    for each in game.players if game else ():
        player = unplaced(each.name, each.user_id)
        if each.name and position_of(player, players, Directory()) is None:
            players.append(player)
    return players


@dataclass(frozen=True)
class Picking:
    players: Sequence[Finisher]
    dealt: int  # So many of them made a deal, and so take the top places.
    picked: Sequence[str]

    @cached_property
    def names(self) -> dict[str, str]:
        """Each player as they are written in an order, and as they are shown."""
        return {as_written(each, self.players): each.name for each in self.players}

    @property
    def placed(self) -> list[str]:
        """The picks, with each place that is on record or that only one player can have."""
        known = {each.place: as_written(each, self.players) for each in self.players}
        placed, picks = list[str](), iter(self.picked)
        while choices := self.choices_after(placed):
            only = choices[0] if len(choices) == 1 else None
            recorded = known.get(len(placed) + 1)
            if not (name := only or (recorded if recorded in choices else next(picks, None))):
                break
            placed.append(name)
        return placed

    def choices_after(self, placed: Sequence[str]) -> list[str]:
        names = list(self.names)[: self.dealt if len(placed) < self.dealt else None]
        return [name for name in names if name not in placed]

    @property
    def order(self) -> str:
        """Those who were never picked are listed with no place."""
        placed = self.placed
        ranked = [Placed(name, WHOLE_TEXT, place) for place, name in enumerate(placed, 1)]
        others = [Placed(name, WHOLE_TEXT) for name in self.names if name not in placed]
        return listing([*ranked, *others])
