"""A game and its night, as they are stored. Each has a row of its own."""

from bot.storage.documents.base import ValueDocument
from icm_core.game.state import Game
from icm_core.league.nights import Night


class GameDocument(ValueDocument[Game]):
    pass


class NightDocument(ValueDocument[Night]):
    pass
