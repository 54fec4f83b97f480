"""The solver and the play-out against plain methods. Run `python -m benchmarks.play`."""

import json
import os
import subprocess
import sys
import time
from functools import partial
from itertools import count
from statistics import median
from typing import Any

import numpy as np

from icm_core.arrays import Singles
from icm_core.strategy.hands import exact_odds
from icm_core.strategy.pots import Hand, rankings_of
from icm_core.strategy.solver import TREMBLE, Game
from icm_core.strategy.tree import Tree
from icm_core.table import Blinds

NINE = [12, 8, 20, 5, 14, 9, 30, 7, 11]
TABLES = [
    ([25, 15, 10], [500, 300, 200]),
    ([20, 10, 10, 10], [650, 350]),
    ([50, 20, 15, 10, 5], [400, 300, 200, 100]),
    ([30, 22, 18, 12, 10, 8], [500, 300, 200]),
    ([40, 30, 20, 15, 10, 8, 5], [350, 250, 180, 120, 100]),
    ([9, 8, 7, 6, 5, 4, 3, 2], [400, 250, 200, 150]),
    (NINE, [500, 300, 200]),
]
BLINDS = Blinds(0.5, 1)


def terminal(command: str, stacks: list[int], prizes: list[int]) -> tuple[float, float, Any]:
    """Return the seconds, the peak megabytes and the JSON of one command."""
    table = ["--stacks", ", ".join(f"{chips}k" for chips in stacks), "--blind", "1000"]
    table += ["--payouts", " / ".join(map(str, prizes)), "--json"]
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "bot", *command.split(), *table], stdout=subprocess.PIPE
    )
    assert process.stdout
    answer = json.load(process.stdout)
    usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - started, usage.ru_maxrss / 1024, answer


def against_a_plain_answer() -> None:
    for stacks, prizes in TABLES:
        run = partial(terminal, stacks=stacks, prizes=prizes)
        plain, shove = (median(run(name)[0] for _ in range(3)) for name in ("icm", "shove"))
        seconds, megabytes, answer = run("icm --view playout")
        margin = max(map(float, answer["playout"]["margins"])) / sum(prizes)
        print(
            f"{len(stacks)} players: a plain answer {plain:.2f} s; shove {shove / plain:.1f}x; "
            f"play-out {seconds / plain:.1f}x, ±{margin:.3%}, {megabytes:.0f} MB"
        )


def regret(game: Game, ranges: Singles) -> float:
    """Return the most that one seat gains by deviating, by the solver's own tables."""
    gains, played = game.prospects(ranges).gains[..., 0], ranges[..., 0]
    missed = game.odds.dealt @ (gains.clip(0) - gains * played)
    shares, reach = game.odds.dealt @ played, {(0, ()): 1.0}
    by_seat = np.zeros(game.tree.players)
    for (seat, all_in), share, loss in zip(game.tree.turns, shares, missed, strict=True):
        by_seat[seat] += reach[seat, all_in] * loss
        reach[seat + 1, all_in] = reach[seat, all_in] * (1 - share)
        reach[seat + 1, (*all_in, seat)] = reach[seat, all_in] * share
    return float(by_seat.max())


def against_fictitious_play(accuracy: float = 0.001) -> None:
    hand, tree = Hand(np.array([NINE], float), BLINDS), Tree(9, 3, lambda turn: turn == (8, ()))
    worth = [hand.outcomes(group, rankings_of(group)) for group in tree.showdowns]
    game, least = Game(tree, exact_odds(), worth), tree.forced[:, None].astype(np.float32)
    solved = (
        n
        for n in count(10, 10)
        if regret(game, game.solve(n, least, np.ones_like(least))) < accuracy
    )

    average, rounds = np.full(game.shape, 0.3, np.float32), 0
    while regret(game, average := np.maximum(average, least).clip(TREMBLE, 1 - TREMBLE)) > accuracy:
        rounds += 1
        average += ((game.prospects(average).gains > 0) - average) / (rounds + 1)
    print(f"To {accuracy} big blinds: {next(solved)} rounds; fictitious play takes {rounds}")


if __name__ == "__main__":
    against_a_plain_answer()
    against_fictitious_play()
