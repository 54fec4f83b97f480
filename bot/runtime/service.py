"""Running the bot as a service: starting, checking, copying and stopping."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord

from bot.config import Config, load_config
from bot.runtime import installation, logs
from bot.runtime.client import make_client
from bot.runtime.connecting import plain_failures
from bot.storage.engine import copying, upkeep
from bot.storage.engine.database import Database

log = logging.getLogger(__name__)


def run(job: Callable[[Config], Coroutine[Any, Any, None]], path: Path | None) -> None:
    config = load_config(path)
    os.umask(0o077)  # The database and its backups are for this account alone.
    try:
        asyncio.run(job(config))
    except asyncio.CancelledError:  # SIGTERM, which ends a job as Ctrl-C does.
        raise KeyboardInterrupt from None


def cancel_on_sigterm() -> None:
    if sys.platform != "win32" and (task := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def serve(config: Config) -> None:
    token = config.required_token()
    logs.start(config.log_level)
    client = make_client(config)
    gc.freeze()  # Or else each full collection stops the bot to look through discord.py.
    cancel_on_sigterm()
    with suppress(asyncio.CancelledError), plain_failures(client):
        async with client:
            await client.start(token)
    log.info("Stopped")


async def check(config: Config, report: Callable[[str], None]) -> None:
    logs.start("critical")
    report("Settings: read.")
    async with _database(config, report) as database:
        is_current = await upkeep.is_current(database)
    report(f"Database: {'up to date' if is_current else 'will be set up at the next start'}.")
    token, client = config.required_token(), discord.Client(intents=discord.Intents(guilds=True))
    with plain_failures(client):
        async with client:
            await client.login(token)  # This opens no gateway session, which Discord rations.
            report("Token: accepted.")
            report(f"Invite link: {installation.invite_link(client.application_id or 0)}")
            async for line in installation.review(client):
                report(line)


async def backup(config: Config, target: Path, report: Callable[[str], None]) -> None:
    cancel_on_sigterm()
    async with _database(config, report) as database:
        await copying.back_up(database, target)
    report(f"Backed up to {target}.")


async def copy(config: Config, source: Path, report: Callable[[str], None]) -> None:
    cancel_on_sigterm()
    async with _database(config, report) as database:
        counts = await copying.copy_to_postgres(source, database)
    report(f"Copied and verified {sum(counts.values()):,} rows in {len(counts)} tables.")


def _database(config: Config, report: Callable[[str], None]) -> Database:
    database = Database(config.database_url.get_secret_value())
    if database.caveat:
        report(database.caveat)
    return database
