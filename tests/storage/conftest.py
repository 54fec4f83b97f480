import pytest

from bot.storage import Storage
from bot.storage.engine import upkeep


@pytest.fixture
async def unmigrated(database_url):
    storage = Storage(database_url)
    yield storage
    await storage.database.close()


@pytest.fixture
async def storage(unmigrated):
    await upkeep.migrate(unmigrated.database)
    return unmigrated
