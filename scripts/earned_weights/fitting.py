"""Fit the network to labelled tables. This needs JAX and Optax, which the bot does not."""

from typing import Any

import jax
import numpy as np
import optax

from icm_core.equity.earned.network import LAYERS, Features, Weights, forward
from scripts.earned_weights.examples import Examples

WIDTH = 64
_LAYERS_WITH_NEIGHBOURS = 2
_SEAT_FEATURES, _TABLE_FEATURES = 23, 34
_TABLES_A_STEP = {3: 128, 4: 224, 5: 160, 6: 104, 7: 64, 8: 48, 9: 32}
_SCALE = 10  # The gains are fitted this much bigger, so that the weights are of one size.


def untrained(random: np.random.Generator) -> Weights:
    """Return weights that estimate ICM."""
    weights = {"out": np.zeros(WIDTH)}
    for layer in range(LAYERS):
        seats, tables = (WIDTH, WIDTH) if layer else (_SEAT_FEATURES, _TABLE_FEATURES)
        sizes = [0.7, 0.15, 0.15] if layer < _LAYERS_WITH_NEIGHBOURS else [0.7]
        parts = [size * random.normal(0, seats**-0.5, (seats, WIDTH)) for size in sizes]
        weights[f"seats{layer}"] = np.array(parts)
        weights[f"tables{layer}"] = 0.5 * random.normal(0, tables**-0.5, (tables, WIDTH))
        weights[f"bias{layer}"] = np.zeros(WIDTH)
    return {name: array.astype(np.float32) for name, array in weights.items()}


def fitted(
    weights: Weights, examples: dict[int, Examples], steps: int, random: np.random.Generator
) -> Weights:
    # Muon works on matrices, so a layer's three are stacked into one while they are fitted.
    def shaped(flat: Any) -> Weights:
        return {name: flat[name].reshape(weights[name].shape) for name in flat} | {
            "out": flat["out"] / _SCALE
        }

    def loss(flat: Any, samples: list[Examples]) -> Any:
        errors = [forward(shaped(flat), each.features) - each.labels for each in samples]
        return sum(
            ((_SCALE * error) ** 2 * each.importance).sum()
            for error, each in zip(errors, samples, strict=True)
        )

    rate = optax.warmup_cosine_decay_schedule(0, 0.006, steps // 50, steps)
    optimiser = optax.contrib.muon(rate, weight_decay=0.02)

    def step(flat: Any, state: Any, samples: list[Examples]) -> Any:
        updates, state = optimiser.update(jax.grad(loss)(flat, samples), state, flat)
        return optax.apply_updates(flat, updates), state

    flat = {name: a.reshape(-1, WIDTH) if a.ndim > 1 else a for name, a in weights.items()}
    flat["out"] = flat["out"] * _SCALE
    state, compiled = optimiser.init(flat), jax.jit(step)
    for _ in range(steps):
        samples = [_sample(examples[size], count, random) for size, count in _TABLES_A_STEP.items()]
        flat, state = compiled(flat, state, samples)
    return {name: np.asarray(array) for name, array in shaped(flat).items()}


def _sample(examples: Examples, count: int, random: np.random.Generator) -> Examples:
    rows = random.integers(len(examples.importance), size=count)
    (seats, tables), labels, importance = examples
    return Examples(Features(seats[:, rows], tables[rows]), labels[:, rows], importance[rows])
