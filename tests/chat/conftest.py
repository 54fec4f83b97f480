import logging

import pytest

from tests.chat.club import open_club


@pytest.fixture
def settings():
    """Override this to change the bot's configuration."""
    return {}


@pytest.fixture
async def club(sqlite_url, migrated_sqlite, tmp_path, settings, caplog):
    (tmp_path / "bot.db").write_bytes(migrated_sqlite)
    async with open_club(sqlite_url, **settings) as club:
        yield club
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert len(errors) == club.expected_errors
