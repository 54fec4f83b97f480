"""Start and stop icm-bot as a real process."""

import asyncio
import os
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile

from tests.process.stand_in import TOKEN

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, child, log):
        self.child, self._log = child, log

    @property
    def output(self):
        return os.pread(self._log.fileno(), 2**20, 0).decode()

    async def exit_code(self):
        return await asyncio.wait_for(self.child.wait(), 60)

    async def kill(self):
        with suppress(ProcessLookupError):
            self.child.kill()
        await self.child.wait()


class Host(AsyncExitStack):
    """Runs processes against one stand-in, and kills any that are left at the end."""

    def __init__(self, discord, **settings):
        super().__init__()
        self.discord = discord
        self.settings = {"token": TOKEN, "charts": False, "requests_per_minute": 10**6} | settings

    async def run(self, *arguments, module="tests.process.launch", **settings):
        ours = {f"ICM_BOT_{k.upper()}": str(v) for k, v in (self.settings | settings).items()}
        log = self.enter_context(TemporaryFile())  # noqa: SIM115
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *arguments),
            env=os.environ | ours | {"STAND_IN": self.discord.address, "PYTHONPATH": str(ROOT)},
            stdout=log,
            stderr=log,
        )
        process = Process(child, log)
        self.push_async_callback(process.kill)
        return process

    async def serve(self, shard=0, **settings):
        """Start the bot, and wait until it has connected."""
        self.discord.sockets.pop(shard, None)
        process = await self.run("serve", **settings)
        await until(lambda: shard in self.discord.sockets or process.child.returncode is not None)
        assert process.child.returncode is None, process.output
        return process


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
