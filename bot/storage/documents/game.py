"""A game, as it is stored. Its deals and its night have rows of their own."""

from bot.storage.documents.base import ValueDocument
from icm_core.game.state import Game


class GameDocument(ValueDocument[Game]):
    pass
