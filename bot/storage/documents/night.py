"""A night, as it is stored."""

from bot.storage.documents.base import ValueDocument
from icm_core.league.nights import Night


class NightDocument(ValueDocument[Night]):
    pass
