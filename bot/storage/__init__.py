"""Everything that outlives the process. No other package knows SQL."""

from bot.storage.database import Database
from bot.storage.deals import Deals
from bot.storage.debts import Debts
from bot.storage.games import Games
from bot.storage.history import History
from bot.storage.imports import Imports
from bot.storage.league import League
from bot.storage.nights import Nights
from bot.storage.player_changes import PlayerChanges
from bot.storage.players import Players
from bot.storage.redraws import Redraws
from bot.storage.requests import Requests
from bot.storage.servers import Servers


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
