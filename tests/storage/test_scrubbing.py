import random

from sqlalchemy import text

from bot.storage.database import Database
from bot.storage.upkeep import migrate


async def test_a_scrub_leaves_no_deleted_name_in_the_files(sqlite_url, tmp_path):
    """Keys that arrive out of order make SQLite move rows between pages, and leave copies."""
    names = [f"<name {number}>" for number in range(6000)]
    random.Random(1).shuffle(names)
    async with Database(sqlite_url) as database:
        await migrate(database)
        async with database.write() as connection:
            add = text("INSERT INTO players (server_id, key, name) VALUES (1, :name, :name)")
            await connection.execute(add, [{"name": name} for name in names])
            erase = text("DELETE FROM players WHERE server_id = 1 AND key = :name")
            await connection.execute(erase, [{"name": name} for name in names[::5]])

        await database.scrub()

        stored = b"".join(file.read_bytes() for file in tmp_path.glob("bot.db*"))
    assert names[1].encode() in stored
    assert [name for name in names[::5] if name.encode() in stored] == []
