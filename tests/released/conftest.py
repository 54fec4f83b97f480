import pytest

from tests.chat.conftest import club, settings
from tests.released import format_1, format_2
from tests.released.format_1 import restore

__all__ = ["club", "settings"]


@pytest.fixture
def old_database(sqlite_url):
    restore(sqlite_url.removeprefix("sqlite:///"))
    return sqlite_url


@pytest.fixture
async def old(club, sqlite_url):
    """The club, with the bot just started on the format-1 database."""
    return await started_on(format_1, club, sqlite_url)


@pytest.fixture
async def second(club, sqlite_url):
    """The club, with the bot just started on the format-2 database."""
    return await started_on(format_2, club, sqlite_url)


async def started_on(release, club, sqlite_url):
    club.admin_role = club.guild.create_role("League")
    dump = release.DUMP
    for name, stored in release.IDS.items():
        dump = dump.replace(str(stored), str(getattr(club, name).id))
    restore(sqlite_url.removeprefix("sqlite:///"), dump)
    await club.restart()
    return club
