"""Fuzz every reader for time, then time the event loop while the bot answers the heaviest input.

python -m benchmarks.reading [cases for each sample] [seed]

All times are the CPU time of one thread, so a busy machine changes them little.
"""

import asyncio
import gc
import random
import sys
import time
from contextlib import nullcontext, suppress
from tempfile import TemporaryDirectory
from unittest.mock import patch

from icm_core.errors import IcmError
from icm_core.reading.text.budget import OverBudgetError, small_budget
from tests.chat.club import open_club
from tests.reading.fuzzing import HEAVY, READERS, Reader, stretched

_LONGEST = 20_000  # Characters, for a file.
_NOTICEABLE = 5  # Milliseconds. Below this, a ratio is noise.


def milliseconds(reader: Reader, text: str, runs: int, *, on_loop: bool = False) -> float:
    times = []
    for _ in range(runs):
        started = time.thread_time()
        may_give_up = small_budget() if on_loop and reader.may_leave_loop else nullcontext()
        with suppress(IcmError, OverBudgetError), may_give_up:
            reader.read(text)
        times.append(time.thread_time() - started)
    return min(times) * 1000


def fuzz(cases: int = 10, seed: int = 0) -> None:
    chance, growths, holds = random.Random(seed), [], []
    for name, reader in READERS.items():
        length = min(reader.longest, _LONGEST)
        for _ in range(cases * len(reader.samples)):
            stretch = stretched(reader, chance)
            long, short = stretch.text(length), stretch.text(length // 10)
            case = f"{name}, repeating {stretch.unit[:40]!r}"
            if milliseconds(reader, long, 1) > _NOTICEABLE:
                before = milliseconds(reader, short, 3)
                growths.append((milliseconds(reader, long, 3) / before, case))
                texts = (short, stretch.text(length // 4), long)
                holds += [(milliseconds(reader, each, 2, on_loop=True), case) for each in texts]
        gc.collect()
    for title, found in (("Ten times the text, in times", growths), ("On the loop, in ms", holds)):
        print(title)
        for figure, case in sorted(found, reverse=True)[:5]:
            print(f"  {figure:5.1f}  {case}")


async def hold_the_loop() -> None:
    steps, run = [0.0], asyncio.Handle._run

    def timed(handle: asyncio.Handle) -> None:
        started = time.thread_time()
        run(handle)
        steps.append(time.thread_time() - started)

    print("The loop's longest step, with simulated Discord's own work, in ms")
    with TemporaryDirectory() as folder, patch.object(asyncio.Handle, "_run", timed):
        async with open_club(f"sqlite:///{folder}/bot.db") as club:
            for case, (command, options) in HEAVY.items():
                given = options(100_000)
                await asyncio.sleep(0)  # So that making them is no part of the next step.
                steps.clear()
                reply = await club.ann.slash(command, **given)
                print(f"  {max(steps) * 1000:5.1f}  {case}: {reply.text[:50]!r}")


if __name__ == "__main__":
    gc.disable()  # A collection would be charged to whichever case it fell in.
    fuzz(*map(int, sys.argv[1:]))
    gc.enable()
    asyncio.run(hold_the_loop())
