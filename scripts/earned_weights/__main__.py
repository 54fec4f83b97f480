"""Run `python -m scripts.earned_weights`, with jax and optax installed. It takes two hours."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Each core has a process of its own.

from functools import partial
from multiprocessing import get_context

import numpy as np

from icm_core.equity.earned.network import WEIGHTS
from scripts.earned_weights import examples, fitting

_STEPS = (5000, 16_000, 40_000, 36_000)  # Each fit makes the next one's labels less noisy.


def main() -> None:
    weights = fitting.untrained(np.random.default_rng(2))
    with get_context("spawn").Pool() as pool:
        batches = pool.map(examples.played, range(examples.BATCHES), 1)
        for steps in _STEPS:
            labelled = pool.map(partial(examples.labelled, weights=weights), batches, 1)
            by_size = examples.by_size([each for batch in labelled for each in batch])
            weights = fitting.fitted(weights, by_size, steps, np.random.default_rng([2, steps]))
    np.savez_compressed(WEIGHTS, allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
