"""A limit on the work of reading, so that a heavy input can be moved off the event loop.

Length alone cannot tell what is heavy: `5k x100000` is short. So each step spends from the budget
before it works. A cost of 1 is about the work of cutting one character into tokens.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_SMALL_BUDGET = 4000
PLAYER_COST = 8  # To seat, check and price one player.

_left: ContextVar[int | None] = ContextVar("budget left", default=None)


class OverBudgetError(Exception):
    """The input is not refused: the same reading may succeed outside `small_budget`."""


@contextmanager
def small_budget() -> Iterator[None]:
    token = _left.set(_SMALL_BUDGET)
    try:
        yield
    finally:
        _left.reset(token)


def spend(cost: int) -> None:
    if (left := _left.get()) is None:
        return
    if cost > left:
        raise OverBudgetError
    _left.set(left - cost)
