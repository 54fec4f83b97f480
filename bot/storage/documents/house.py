"""A league's rules, as they are stored."""

from contextlib import suppress

from bot.storage.documents.base import Json, ValueDocument
from icm_core.league.house import House
from icm_core.league.points import PRESETS


class HouseDocument(ValueDocument[House]):
    @classmethod
    def from_format_1(cls, stored: Json) -> Json:
        return stored | {"secret": stored["secret"] == "yes"}

    @classmethod
    def from_format_2(cls, stored: Json) -> Json:
        """A season named its points. Whatever is damaged is left for the types to refuse."""
        with suppress(LookupError, TypeError):
            seasons = [each | {"points": PRESETS[each["points"]]} for each in stored["seasons"]]
            stored = stored | {"seasons": seasons}
        return super().from_format_2(stored)
