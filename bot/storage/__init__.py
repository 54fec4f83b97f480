"""Everything that outlives the process. No other package knows SQL."""

from bot.storage.engine.database import Database
from bot.storage.game.deals import Deals
from bot.storage.game.games import Games
from bot.storage.game.nights import Nights
from bot.storage.game.redraws import Redraws
from bot.storage.league.debts import Debts
from bot.storage.league.history import History
from bot.storage.league.imports import Imports
from bot.storage.league.league import League
from bot.storage.league.player_changes import PlayerChanges
from bot.storage.league.players import Players
from bot.storage.league.servers import Servers
from bot.storage.requests import Requests


class Storage:
    """The queries, grouped by subject, over one database."""

    def __init__(self, url: str) -> None:
        self.database = Database(url)
        self.requests = Requests(self.database)
        self.games = Games(self.database)
        self.deals = Deals(self.database)
        self.debts = Debts(self.database)
        self.history = History(self.database)
        self.imports = Imports(self.database)
        self.league = League(self.database)
        self.nights = Nights(self.database)
        self.players = Players(self.database)
        self.player_changes = PlayerChanges(self.database)
        self.redraws = Redraws(self.database)
        self.servers = Servers(self.database)
