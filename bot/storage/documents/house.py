"""A league's rules, as they are stored."""

from bot.storage.documents.base import Json, ValueDocument
from icm_core.league.house import House


class HouseDocument(ValueDocument[House]):
    @classmethod
    def from_format_1(cls, stored: Json) -> Json:
        return stored | {"secret": stored["secret"] == "yes"}
