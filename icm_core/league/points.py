"""A league's scheme of points: a table by place, a formula, or the sum of both."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from simpleeval import NameNotDefined, SimpleEval

from icm_core.errors import IcmError
from icm_core.money import nearest

NAMES = ("entries", "place", "buyin", "spent", "won", "knockouts")
FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": math.sqrt,
    "ln": math.log,
    "log10": math.log10,
    "min": min,
    "max": max,
    "floor": lambda number: math.floor(round(number, 9)),  # Without float noise.
    "round": lambda number, digits=0: nearest(number * math.pow(10, digits)) / math.pow(10, digits),
}
OPERATORS: dict[type[ast.AST], Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # In floats, a huge power overflows at once.
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_MOST_POINTS = 10**12


class ScoringError(IcmError):
    """A scheme gives no points for a night. The message is a clause that says why."""


@dataclass(frozen=True)
class PlaceTable:
    points: tuple[float, ...]  # From first place down. Later places get none.
    fewest: int = 1
    most: int | None = None

    def is_for(self, entries: int) -> bool:
        return self.fewest <= entries <= (self.most or entries)


@dataclass(frozen=True)
class Scheme:
    text: str  # As players are shown it.
    formula: str = "0"
    tables: tuple[PlaceTable, ...] = ()
    rounds_ties: bool = False

    @cached_property
    def names(self) -> set[str]:
        """The variables that the formula uses, such as `place`."""
        return {node.id for node in ast.walk(self._tree) if isinstance(node, ast.Name)} & {*NAMES}

    @cached_property
    def _tree(self) -> ast.expr:
        return ast.parse(self.formula, mode="eval").body

    def points(self, place: int, entries: int, tied: int = 1, **others: float) -> float:
        """Players who are `tied` share the points for the places that they take up.

        >>> [scheme.points(place=2, entries=18) for scheme in PRESETS.values()]
        [17.0, 7.0, 30.0]
        >>> PRESETS["top five"].points(place=2, entries=18, tied=2)
        6.0
        """
        places = range(place, place + tied)
        share = math.fsum(self._for_place(each, entries, others) for each in places) / tied
        return float(nearest(share)) if self.rounds_ties and tied > 1 else share

    def _for_place(self, place: int, entries: int, others: Mapping[str, float]) -> float:
        table = next((each.points for each in self.tables if each.is_for(entries)), ())
        if self.tables and not table:
            raise ScoringError(f"no table is for {entries:,} entries")
        evaluator = _Evaluator(OPERATORS, FUNCTIONS, {**others, "place": place, "entries": entries})
        points: float = evaluator.eval(self.formula, self._tree)
        if not abs(points) <= _MOST_POINTS:
            raise ScoringError("the points are past a trillion")
        return points + sum(table[place - 1 : place])


class _Evaluator(SimpleEval):  # type: ignore[misc]
    """Names the part of a formula that fails."""

    def _eval(self, node: ast.AST) -> object:
        try:
            return super()._eval(node)
        except NameNotDefined:
            raise ScoringError("no buy-in is on record") from None
        except ZeroDivisionError:
            raise ScoringError(f"“{ast.unparse(node)}” divides by zero") from None
        except OverflowError:
            raise ScoringError(f"“{ast.unparse(node)}” is too big") from None
        except ValueError:
            raise ScoringError(f"“{ast.unparse(node)}” has no value") from None


PRESETS = {
    "outlasted": Scheme(
        "1 for playing, and 1 for each player outlasted", "entries - place + 1", rounds_ties=True
    ),
    "top five": Scheme(
        "10, 7, 5, 3 and 2 for the top five, and 1 for the rest",
        "place > 5",
        (PlaceTable((10, 7, 5, 3, 2)),),
        rounds_ties=True,
    ),
    "square root": Scheme(
        "10 × √(entries ÷ place), rounded", "round(10 * sqrt(entries / place))", rounds_ties=True
    ),
}
DEFAULT = PRESETS["outlasted"]


def plain(number: float) -> float:
    """Return points or knockouts as they are shown: to two decimals, or whole."""
    hundredths = nearest(number * 100)
    return hundredths / 100 if hundredths % 100 else hundredths // 100
