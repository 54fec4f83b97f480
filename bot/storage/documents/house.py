"""A league's rules, as they are stored."""

from datetime import date
from typing import Any

from bot.storage.documents.base import Document, Part
from icm_core.league.house import House
from icm_core.league.seasons import Points, Season


class _Season(Part):
    name: str
    first: date
    last: date
    points: str
    best: int

    def load(self) -> Season:
        return Season(self.name, self.first, self.last, Points(self.points), self.best)


class HouseDocument(Document):
    currency: str
    style: str
    round: str
    keep: str
    secret: bool
    minutes: str
    buyin: str
    rebuy_price: str
    addon_price: str
    fee: str
    paid_by: str = ""
    bans_shove: bool = False
    only_admins_record: bool = False
    seasons: tuple[_Season, ...] = ()
    structures: dict[str, str]
    default_structure: str
    field_sizes: dict[str, tuple[int, int]] = {}  # noqa: RUF012
    admin_role: int | None
    time_zone: str = ""

    def load(self) -> House:
        seasons = tuple(season.load() for season in self.seasons)
        return House(**self.model_dump(exclude={"format", "seasons"}), seasons=seasons)

    @classmethod
    def from_format_1(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return stored | {"secret": stored["secret"] == "yes"}
