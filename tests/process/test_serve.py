import asyncio
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.process.running import until
from tests.process.stand_in import APPLICATION, TOKEN

TABLE = {"stacks": "Ann 50k, Bob 30k, Cy 20k", "payouts": "500 300 200"}


async def test_it_serves_syncs_only_on_change_and_stops_cleanly(host, discord):
    for _ in range(2):
        bot = await host.serve(charts=True, log_level="debug")
        asked = await (await discord.slash(1, "icm", **TABLE)).answer()
        assert "383.93" in asked.text
        await until(lambda asked=asked: asked.original.get("files"))
        await (await discord.slash(1, "icm", stacks="Zebediah -5", payouts="1")).answer()

        bot.child.send_signal(signal.SIGTERM)

        assert await bot.exit_code() == 0
        assert f"client_id={APPLICATION}" in bot.output
        assert bot.output.endswith("Stopped\n")
        for secret in (TOKEN, "Zebediah", "Traceback", "WARNING"):
            assert secret not in bot.output
    assert discord.syncs == 1


async def test_the_calculators_install_on_a_user_and_the_league_on_a_server(host, discord):
    await host.serve()
    installs = {command["name"]: command["integration_types"] for command in discord.commands}
    assert installs.pop("league") == installs.pop("night") == [0]
    everywhere = ["icm", "bubble", "fair", "shove", "payouts", "deal", "help", "forget"]
    everywhere += ["Price this table", "Is this offer fair?", "Counter with this"]
    assert installs == {name: [0, 1] for name in everywhere}


async def test_installed_on_a_user_it_warns_when_a_deal_is_forced_private(host, discord):
    await host.serve()
    discord.forces_private = True

    opened = await discord.slash(1, "deal", server=99, **TABLE)

    await until(lambda: opened.replies)
    assert "Offer 1" in opened.original["content"]
    assert "the other players cannot see this deal" in opened.text


@pytest.mark.parametrize(
    ("settings", "code", "cause"),
    [
        ({"token": ""}, 2, "No token."),
        ({"token": "wrong-secret"}, 2, "Discord rejected the token."),
        ({"shard_ids": "4"}, 2, "Bad settings: shard_ids"),
        ({"database_url": "mysql://me:wrong-secret@db/x"}, 2, "database_url must be"),
        ({"database_url": "sqlite:///no/such/folder.db"}, 1, "Cannot use the database: unable"),
    ],
)
async def test_a_failure_to_start_is_one_plain_line(host, settings, code, cause):
    bot = await host.run("serve", **settings)

    assert await bot.exit_code() == code
    (line,) = bot.output.splitlines()
    assert line.startswith(cause)
    assert "wrong-secret" not in line


async def test_no_network_is_one_plain_line(host, discord):
    await discord.__aexit__()
    bot = await host.run("serve")
    assert await bot.exit_code() == 1
    assert bot.output == "Cannot reach Discord. Check this machine's network.\n"


async def test_a_gateway_that_is_down_at_the_start_ends_in_a_plain_line(host, discord):
    discord.gateway_is_down = True
    bot = await host.run("serve")
    assert await bot.exit_code() == 1
    assert bot.output.endswith("Cannot reach Discord. Check this machine's network.\n")


async def test_it_reconnects_after_a_pause(host, discord):
    bot = await host.serve()
    await (await discord.slash(1, "help")).answer()
    discord.gateway_is_down = True
    await discord.sockets.pop(0).close(code=4000)

    await until(lambda: "Attempting a reconnect in" in bot.output)
    discord.gateway_is_down = False
    await until(lambda: discord.sockets)

    assert "383.93" in (await (await discord.slash(1, "icm", **TABLE)).answer()).text


async def test_check_verifies_everything_and_changes_nothing(host, discord, tmp_path):
    check = await host.run("check")
    assert await check.exit_code() == 0
    assert "Token: accepted.\nInvite link: https://discord.com/oauth2/authorize" in check.output
    assert (discord.syncs, discord.connection_times) == (0, [])
    assert not (tmp_path / "bot.db").exists()

    assert await (await host.run("check", token="wrong")).exit_code() == 2


async def test_a_small_request_overtakes_a_heavy_one_and_workers_die_with_the_bot(host, discord):
    bot = await host.serve(charts=True)
    heavy = await discord.slash(1, "icm", stacks="Me 9k, 5k x99999", payouts="1st-15000th 10")
    await until(lambda: heavy.acknowledged_at)
    small = await (await discord.slash(2, "icm", **TABLE)).answer()

    await heavy.answer()
    assert small.answered_at < heavy.answered_at
    assert "100,000 stacks" in heavy.text

    workers = psutil.Process(bot.child.pid).children()
    await bot.kill()
    assert workers
    await until(lambda: not any(map(_is_alive, workers)))


async def test_sigterm_stops_a_running_job_and_tells_whoever_asked(host, discord):
    bot = await host.serve()
    job = await discord.slash(1, "icm", stacks="5k x9", payouts="$50 30 20", view="playout")
    process = psutil.Process(bot.child.pid)

    def workers():
        return [child for child in process.children() if "spawn_main" in str(child.cmdline())]

    await until(workers)
    (worker,) = workers()
    worker.suspend()  # So that it outlasts the grace on any machine.
    bot.child.terminate()

    assert await bot.exit_code() == 0
    assert not _is_alive(worker)
    assert "The bot is stopping" in job.text


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_a_backup_taken_while_it_runs_restores(host, discord, tmp_path):
    bot = await host.serve()
    card = (
        await (await discord.slash(1, "deal", stacks="<@1> 5k <@2> 3k", payouts="70 20")).answer()
    ).original
    await (await discord.click(1, card, "Accept")).answer()

    backup = await host.run("backup", "copy.db")
    while backup.child.returncode is None:
        await (await discord.slash(3, "deal", **TABLE)).answer()
    assert await backup.exit_code() == 0
    await bot.kill()
    await asyncio.to_thread(_restore, tmp_path / "copy.db", tmp_path / "bot.db")

    await host.serve()
    await (await discord.click(2, card, "Accept")).answer()
    assert "Agreed" in card["content"]


def _restore(copy: Path, database: Path):
    """The steps in docs/operations.md."""
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    for stale in database.parent.glob(f"{database.name}*"):
        stale.unlink()
    copy.rename(database)


async def test_a_burst_is_acknowledged_and_then_answered_in_full(host, discord):
    await host.serve()
    asked = [
        await discord.slash(user, "icm", stacks="75k 25k", payouts=f"{4 * user} 0")
        for user in range(100, 400)
    ]
    for user, interaction in enumerate(asked, 100):
        # The winner takes all, so three quarters of the chips are worth three quarters of it.
        assert ["P1", f"{3 * user:,}"] in [
            row.split()[:2] for row in (await interaction.answer()).text.splitlines()
        ]
