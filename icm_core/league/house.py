"""A league's standing rules."""

from dataclasses import dataclass, field
from datetime import date, datetime
from zoneinfo import ZoneInfo

from icm_core.league.seasons import Season
from icm_core.names import folded

MAX_STRUCTURES = 25


@dataclass(frozen=True)
class House:
    """A rule stays as its admin typed it, since what `10%` comes to depends on the table."""

    currency: str = ""
    style: str = "1,234.56"
    round: str = ""
    keep: str = ""
    secret: bool = False
    minutes: str = ""
    buyin: str = ""
    rebuy_price: str = ""
    addon_price: str = ""
    fee: str = ""
    paid_by: str = ""
    bans_shove: bool = False
    only_admins_record: bool = False
    seasons: tuple[Season, ...] = ()
    structures: dict[str, str] = field(default_factory=dict)
    default_structure: str = ""
    # The fewest and most entries for which /payouts uses a structure, by its name.
    field_sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    admin_role: int | None = None
    time_zone: str = ""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def structure_for(self, entries: int) -> str | None:
        sizes = self.field_sizes.items()
        return next((name for name, (fewest, most) in sizes if fewest <= entries <= most), None)

    def structure_named(self, name: str) -> str | None:
        """Return a payout structure's name as it was saved, whatever the letter case."""
        for form in (str.casefold, folded):  # Format 1 may hold two that differ by an apostrophe.
            for saved, ladder in self.structures.items():
                suggestion = f"{saved}: {ladder}"
                if form(name.strip()) in (form(saved), form(suggestion)):
                    return saved
        return None
