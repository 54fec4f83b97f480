"""A reply as data. Every plain string in it is only ever text: markup is added on the way out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from bot.render.pictures.charts import Chart
from icm_core.reading.options import View
from icm_core.terms import NamedAmount, Premium, Split


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Person:
    id: int


@dataclass(frozen=True)
class Moment:
    at: datetime
    style: Literal["relative", "time", "date"] = "date"


@dataclass(frozen=True)
class MessageLink:
    server: int | None
    channel: int
    message: int | None

    @property
    def url(self) -> str:
        steps = (self.server or "@me", self.channel, self.message)
        return f"https://discord.com/channels/{'/'.join(str(step) for step in steps if step)}"


Part = str | Bold | Code | Person | Moment | MessageLink


@dataclass(frozen=True)
class Line:
    parts: tuple[Part, ...]
    small: bool = False


@dataclass(frozen=True)
class Grid:
    """A table with a row for each name. `seats` numbers the rows.

    Where there is no room, the `spare` columns are left out in turn, and any others that do not
    fit go in a table below. With `whole_names`, that happens before an ordinary name is cut,
    unless `together` asks for a name to be cut a little where that keeps the table in one piece.
    """

    names: Sequence[str]
    columns: dict[str, list[str]]
    seats: Sequence[int] = ()
    spare: Sequence[str] = ()
    whole_names: bool = False
    together: bool = False


Block = Line | Grid


@dataclass(frozen=True)
class Menu:
    """What can be picked from a reply, each with its label."""

    views: dict[View, str] = field(default_factory=dict)
    players: Sequence[str] = ()
    offers: dict[Split | Premium, str] = field(default_factory=dict)
    can_play_out: bool = False
    can_accept: bool = False  # Whether the amounts of ICM and Earned are on show.
    is_played_out: bool = False
    ask: tuple[NamedAmount, str] | None = None  # What a verdict says to ask for.
    deciders: dict[int, str] = field(default_factory=dict)  # Seats that have a spot.
    spots: dict[tuple[int, ...], str] = field(default_factory=dict)  # Who acts, then who is in.
    ranges: str = ""  # The button that leads to /shove.


@dataclass(frozen=True)
class Reply:
    blocks: Sequence[Block]
    chart: Chart | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    menu: Menu = field(default_factory=Menu)
    keeps_to_two_screens: bool = False  # Its tables, which all have the same rows, may be drawn.


def line(*parts: Part) -> Line:
    return Line(parts)


def small(*parts: Part) -> Line:
    return Line(parts, small=True)


def say(*parts: Part) -> Reply:
    return Reply([Line(parts)])


def mentions(people: Iterable[int]) -> list[Part]:
    return [part for person in people for part in (Person(person), " ")]
