"""The estimate against whole play-outs and real results. Run `python -m benchmarks.earned`.

Give the path of a JSON list of real tables, each with `stacks`, `prizes` and the `places` that
the stacks went on to take, to check against those in place of the play-outs.
"""

import json
import sys
from itertools import permutations
from multiprocessing import Pool
from pathlib import Path
from timeit import repeat
from typing import NamedTuple

import bot  # noqa: F401 - For its limit on NumPy's threads.

# isort: split
import numpy as np

from icm_core.arrays import Floats
from icm_core.equity import earned, icm
from icm_core.strategy.playout import Sample
from icm_core.table import Blinds, by_place
from scripts.earned_weights.tables import random_blinds, random_prizes, random_stacks

TABLES = 200
TOURNAMENTS = {3: 600, 4: 720, 5: 360, 6: 240, 7: 160, 8: 128, 9: 96}
NINE = [30, 22, 18, 15, 12, 10, 8, 6, 4], [300, 200, 140, 100, 80, 60, 50, 40, 30]


class Case(NamedTuple):
    stacks: Floats
    prizes: Floats  # They sum to 1.
    blinds: Blinds
    played: Floats
    margin: float

    @property
    def kinds(self) -> dict[str, bool]:
        return {
            "all": True,
            "ordinary": self.stacks.mean() >= 10
            and self.stacks.min() >= 2
            and self.prizes.argmax() == 0,
            "3 to 5 players": len(self.stacks) <= 5,
            "6 to 9 players": len(self.stacks) > 5,
            "bubbles": self.prizes[-2] > self.prizes[-1] == 0,
            "satellites": self.prizes[0] == self.prizes[1],
            "a leader with most of the chips": self.stacks.max() > 0.6 * self.stacks.sum(),
            "a stack under a blind": self.stacks.min() < 1,
            "first prize under second": self.prizes[0] < self.prizes[1],
            "antes": bool(self.blinds.ante or self.blinds.big_blind_ante),
        }


def played(number: int) -> Case:
    """Play a new table to its very end, in every seating or in many random ones."""
    random, players = np.random.default_rng([3, number]), 3 + number % 7  # Training uses [1, n].
    stacks, prizes = random_stacks(players, random), random_prizes(players, random)
    blinds, count = random_blinds(players, random), TOURNAMENTS[players]
    if players <= 5:
        orders = np.array(list(permutations(range(players))))
    else:
        orders = np.array([random.permutation(players) for _ in range(count // 2)])
    sample = Sample(stacks, prizes, blinds, orders)
    sample.play(count)
    return Case(stacks, prizes, blinds, sample.worth, float(sample.margins.max()))


def against_play_outs(cases: list[Case]) -> None:
    print(f"The play-outs' own margin averages {np.mean([case.margin for case in cases]):.3%}.")
    for kind in cases[0].kinds:
        alike = [case for case in cases if case.kinds[kind]]
        off = [abs(earned.equities(*case[:3]) - case.played).max() for case in alike]
        by_icm = [abs(icm.equities(*case[:2]) - case.played).max() for case in alike]
        print(
            f"{kind} ({len(alike)}): the worst player is off by {np.mean(off):.3%} on average and "
            f"{max(off):.3%} at most; by ICM, {np.mean(by_icm):.2%} and {max(by_icm):.2%}"
        )


def against_real_tables(path: Path) -> None:
    """Compare what the leaders won over ICM with what the estimate gives them."""
    rows = []
    for table in json.loads(path.read_text(encoding="utf-8")):
        stacks, prizes = np.array(table["stacks"], float), table["prizes"]
        if not earned.FEWEST_PLAYERS <= len(stacks) <= earned.MOST_PLAYERS:
            continue
        prizes = np.array(by_place(prizes, len(stacks))) / sum(prizes[: len(stacks)])
        won, leader = prizes[np.array(table["places"]) - 1], stacks.argmax()
        by_icm, estimate = (np.array(each.equities(stacks, prizes)) for each in (icm, earned))
        gap = stacks[leader] / stacks.sum() - by_icm[leader]
        nearer = ((won - by_icm) ** 2).mean() - ((won - estimate) ** 2).mean()
        rows.append([len(stacks), gap, (won - by_icm)[leader], (estimate - by_icm)[leader], nearer])
    for least, most in ((3, 9), (3, 6), (7, 9)):
        _, gap, won, estimate, nearer = np.array([r for r in rows if least <= r[0] <= most]).T
        error, whole = 1.96 * won.std() / np.sqrt(len(won)), gap.mean()
        print(
            f"{least} to {most} players ({len(won):,} tables): leaders won {won.mean():.2%} ± "
            f"{error:.2%} of the prizes over ICM, "
            f"or {won.mean() / whole:.0%} ± {error / whole:.0%} of the gap. "
            f"Earned gives {estimate.mean():.2%}, or {estimate.mean() / whole:.0%}. "
            f"Its squared error is {nearer.mean() / nearer.std() * np.sqrt(len(won)):+.1f} "
            "standard errors better than ICM's."
        )


def against_icm_for_speed() -> None:
    by_icm, estimate = (
        min(repeat(lambda model=model: model.equities(*NINE), number=200, repeat=9)) / 200
        for model in (icm, earned)
    )
    print(f"Nine players take {estimate * 1000:.2f} ms, or {estimate / by_icm:.0f} times ICM.")


if __name__ == "__main__":
    against_icm_for_speed()
    if len(sys.argv) > 1:
        against_real_tables(Path(sys.argv[1]))
    else:
        with Pool() as pool:
            against_play_outs(pool.map(played, range(TABLES), 1))
