"""Fuzz every reader for time, then time the event loop while the bot answers the heaviest input.

python -m benchmarks.reading [cases for each reader] [seed]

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

from bot.calculations.warming import warm_up
from icm_core.errors import IcmError
from icm_core.reading.text.budget import OverBudgetError, small_budget
from tests.chat.club import open_club
from tests.reading.fuzzing import HEAVY, READERS, Reader, stretched

_LONGEST = 6000  # Characters, for a file.
_PLAYERS = 2000
_NOTICEABLE = 5  # Milliseconds. Below this, a ratio is noise.


def milliseconds(reader: Reader, text: str, *, on_loop: bool = False) -> float:
    """Time one reading. A second would be quicker than any user's, as readers keep their last."""
    started = time.thread_time()
    may_give_up = small_budget() if on_loop and reader.may_leave_loop else nullcontext()
    with suppress(IcmError, OverBudgetError), may_give_up:
        reader.read(text)
    return (time.thread_time() - started) * 1000


def fuzz(cases: int = 1, seed: int = 0) -> None:
    chance, growths, holds = random.Random(seed), [], []
    print(f"{cases * len(READERS)} cases")
    for name, reader in READERS.items():
        length = min(reader.longest, _LONGEST)
        for sample in reader.samples:
            milliseconds(reader, sample)  # To load whatever it needs.
        for _ in range(cases):
            stretch = stretched(reader, chance)
            case = f"{name}, repeating {stretch.unit[:40]!r}"
            texts = [stretch.text(length // part) for part in (12, 4, 1)]
            holds += [(milliseconds(reader, each, on_loop=True), case) for each in texts]
            short, long = (milliseconds(reader, stretch.text(length // part)) for part in (20, 2))
            if long > _NOTICEABLE:
                growths.append((long / short, case))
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
                given = options(_PLAYERS)
                await asyncio.sleep(0)  # So that making them is no part of the next step.
                steps.clear()
                reply = await club.ann.slash(command, **given)
                print(f"  {max(steps) * 1000:5.1f}  {case}: {reply.text[:50]!r}")


if __name__ == "__main__":
    warm_up()
    gc.disable()  # A collection would be charged to whichever case it fell in.
    fuzz(*map(int, sys.argv[1:]))
    gc.enable()
    asyncio.run(hold_the_loop())
