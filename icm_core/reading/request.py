"""Everything that was given for one calculation or offer, in a form to store and edit."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, Self

from icm_core.errors import blame
from icm_core.game.state import Payouts
from icm_core.league.house import House
from icm_core.pricing.played_out import PlayedOut
from icm_core.reading.fields.players import seat_of
from icm_core.reading.fields.roster import Roster
from icm_core.reading.options import Options, Value, Who
from icm_core.reading.sheet import Sheet
from icm_core.table import Player
from icm_core.terms import Proposal

UNKNOWN = 0  # A speaker who could be more than one person, and so holds no seat.
ANOTHER_GAME = "another"  # In place of a game's code, once the asker has said that it is new.


class Purpose(StrEnum):
    REAL = auto()
    WHAT_IF = auto()  # Someone else's table, tried with other figures.
    EXAMPLE = auto()


@dataclass(frozen=True)
class Link:
    """What a request has to do with the channel's game."""

    game: str = ""
    purpose: Purpose = Purpose.REAL
    payouts: Payouts | None = None  # The game's. Typed ones and a sheet's win over them.
    accounts: dict[int, str] = field(default_factory=dict)  # Whom the game's names stand for.
    counted_by: int | None = None
    counted_at: datetime | None = None
    is_borrowed: bool = False  # The stacks are the game's, and were not given with the request.
    currency: str = ""  # That of the game's deal, for typed payouts that name none.


@dataclass(frozen=True)
class Request:
    options: Options = field(default_factory=Options)
    sheet: Sheet = field(default_factory=Sheet)  # A typed option wins over it.
    house: House = field(default_factory=House)
    lacks_house: bool = False  # The league's rules could not be fetched.
    link: Link = field(default_factory=Link)
    names: dict[int, str] = field(default_factory=dict)  # Of the asker and the mentioned.
    asker: int | None = None  # Whoever `me` stands for.
    speaker: int | None = None  # Who worded the offer, if that may not be the asker.
    replaces: int | None = None  # The reply that this is an edit of, while the edit is refused.
    proposal: Proposal | None = None  # Picked from a reply, to be offered as it was shown.
    played_out: PlayedOut | None = None  # As it was last shown. An edit may have outdated it.
    unread: str = ""  # A form's box of other options, until it has been read.

    @property
    def has_stacks(self) -> bool:
        return bool(self.options.stacks or self.sheet.stacks)

    @property
    def has_payouts(self) -> bool:
        return bool(self.options.payouts or self.sheet.payouts)

    def askers_seat(self, players: Sequence[Player]) -> int | None:
        return seat_of(players, self.asker, self.names.get(self.asker or 0, ""))

    def seat_named(self, option: str, players: tuple[Player, ...]) -> int | None:
        """Return the seat that an option names, if it was given."""
        who: Who = getattr(self.options, option)
        if isinstance(who, int):
            return who
        with blame(option, who):
            return Roster(players, self.askers_seat(players)).pick(who) if who else None

    def advised_seat(self, players: tuple[Player, ...]) -> int | None:
        named = self.seat_named("player", players)
        return self.askers_seat(players) if named is None else named

    def speakers_seat(self, players: tuple[Player, ...]) -> int | None:
        """Return the seat that `I` stands for in the offer."""
        if self.speaker is None:
            return self.advised_seat(players)
        return seat_of(players, self.speaker, self.names.get(self.speaker, ""))

    def linked(self, **facts: Any) -> Self:
        return replace(self, link=replace(self.link, **facts))

    def recounted(self) -> Self:
        """Return the request with its stacks as the asker's own, counted just now."""
        return self.linked(counted_by=None, counted_at=None, is_borrowed=False)

    def changed(self, **values: Value) -> Self:
        return replace(self, options=self.options.changed(**values))
