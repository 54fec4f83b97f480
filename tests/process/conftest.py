import os

import pytest

from tests.process.running import Host
from tests.process.stand_in import StandIn


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


@pytest.fixture
async def host(discord, sqlite_url):
    if os.name != "posix":
        pytest.skip("These tests send POSIX signals")
    async with Host(discord, database_url=sqlite_url) as host:
        yield host
