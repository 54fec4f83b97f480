"""A slow import shows that it is going, and then leaves only its answer."""

import sqlite3
from contextlib import closing

from sqlalchemy import make_url

from tests.process.running import until

SHEET = b"Date,Player,Place\n2025-03-07,Ann,1\n2025-03-07,Bob,2\n"


async def test_a_slow_save_shows_a_private_note_and_removes_it(host, discord, sqlite_url):
    await host.serve()
    discord.admins.add(1)
    preview = (await (await discord.slash(1, "league import", file=SHEET)).answer()).original

    with closing(sqlite3.connect(make_url(sqlite_url).database)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        saving = await discord.click(1, preview, "Import")
        await until(lambda: saving.replies)
    await until(lambda: "Imported 1 night" in str(preview))

    (note,) = saving.replies
    assert note["content"].startswith("⏳ Saving 1 night")
    assert note["flags"] == 64
    assert note["id"] not in discord.messages
