import asyncio
import gc
import os
import secrets

import asyncpg
import pytest
from hypothesis import settings

from bot.storage.engine import upkeep
from bot.storage.engine.database import Database

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Collect garbage as the bot does, or each full pass would search every module and test."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _no_settings_from_the_host(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("ICM_BOT_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'bot.db'}"


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """The bytes of an empty, current database. A migration takes longer than most tests do."""
    path = tmp_path_factory.mktemp("migrated") / "bot.db"

    async def migrate():
        async with Database(f"sqlite:///{path}") as database:
            await upkeep.migrate(database)

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(migrate())
    return path.read_bytes()


@pytest.fixture
async def postgres_url():
    """A new database on the server that TEST_POSTGRES_URL names."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"test_{secrets.token_hex(6)}"

    async def execute(statement):
        connection = await asyncpg.connect(server)
        await connection.execute(statement)
        await connection.close()

    await execute(f"CREATE DATABASE {name}")
    yield f"{server.rpartition('/')[0]}/{name}"
    await execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite_url", "postgres_url"])
def database_url(request):
    return request.getfixturevalue(request.param)
