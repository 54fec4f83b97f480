"""The matcher: cover every token of a text with shapes, as cheaply as can be.

In a shape, a word in capitals is a slot, which a function fills. Any other word is a kind from the
language files, or else stands for itself. `a|b` is either, `a_b` is two words, `[a]` may be left
out, and a closing `+2` is the shape's cost. Of two covers that cost the same, the one with the
earlier shapes comes first.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from icm_core.reading.languages import wording
from icm_core.reading.text.budget import spend
from icm_core.reading.text.words import Words

STRAY_COST = 20  # Of a token that nothing accounts for.
WITHIN = 9  # Covers that cost this much more than the best are still offered as choices.
_MOST_COVERS = 4
_MOST_SKIPS = 10  # In a row, inside a shape.
_TOKEN_COST = 12  # Of trying the shapes at one token.

Text = TypeVar("Text", bound=Words)
Meaning = TypeVar("Meaning", bound=Hashable)


class Filling(NamedTuple):
    end: int
    cost: int = 0
    value: Any = None  # None where it makes no difference to the reading.
    doubt: str = ""  # The question to ask, if this is only a guess.


class Filled(NamedTuple):
    start: int
    end: int
    value: Any


@dataclass(frozen=True, slots=True)
class Match(Generic[Meaning]):
    meaning: Meaning | None  # None is a stray token, and an empty one says nothing.
    shape: str
    start: int
    end: int
    slots: dict[str, Filled]
    cost: int
    doubt: str = ""
    skipped: tuple[int, ...] = ()  # The tokens inside it that the shape passed over.

    def __getitem__(self, slot: str) -> Any:
        return self.slots[slot].value if slot in self.slots else None

    @property
    def sense(self) -> Hashable:
        """What two matches share if they say the same."""
        values = ((name, slot.value) for name, slot in self.slots.items() if slot.value is not None)
        if self.meaning is None:
            return "stray", self.start
        return (self.meaning, frozenset(values)) if self.meaning else None


class Cover(NamedTuple, Generic[Meaning]):
    cost: int
    matches: list[Match[Meaning]]


@dataclass
class _Node:
    """The shapes that start alike share a node, so that their start is matched once."""

    next: dict[str, "_Node"] = field(default_factory=dict)
    shapes: list[tuple[int, Any, str, int]] = field(default_factory=list)


@dataclass(frozen=True)
class Grammar(Generic[Text, Meaning]):
    shapes: Mapping[Meaning, Sequence[str]]
    slots: Mapping[str, Callable[[Text, int], Iterable[Filling]]]
    inside: Callable[[Text, int], Iterable[Filling]]  # What a shape may pass over.
    between: Callable[[Text, int], Iterable[Filling]]  # What needs no shape.
    running_on: Callable[[Text, int], int] = lambda words, at: 0  # What a shape costs to start.
    # The traits of a row, each with what it costs to differ in it from the row before.
    layout: Callable[[Match[Meaning]], frozenset[tuple[str, int]] | None] = lambda match: None

    @cached_property
    def root(self) -> _Node:
        root = _Node()
        listed = ((meaning, shape) for meaning, shapes in self.shapes.items() for shape in shapes)
        for order, (meaning, shape) in enumerate(listed):
            *parts, last = shape.split()
            cost = int(last) if last[0] == "+" and last[1:].isdecimal() else 0
            node = root
            for part in parts if cost else [*parts, last]:
                node = node.next.setdefault(part, _Node())
            node.shapes.append((order, meaning, shape, cost))
        return root


class _Partial(NamedTuple):
    end: int
    cost: int
    slots: tuple[tuple[str, Filled], ...] = ()
    doubt: str = ""
    skipped: tuple[int, ...] = ()


class _Path(NamedTuple):
    cost: int
    sense: int  # A digest of all that it has read.
    layout: frozenset[tuple[str, int]] | None
    match: Match[Any] | None
    before: "_Path | None"


def covers(words: Text, grammar: Grammar[Text, Meaning]) -> list[Cover[Meaning]]:
    """Return the cheapest few covers that differ in what they say, the cheapest first."""
    spend(_TOKEN_COST * len(words))
    matcher = _Matcher(words, grammar)
    ahead: dict[int, list[_Path]] = {0: [_Path(0, 0, None, None, None)]}
    for at in range(len(words)):
        paths = _best(ahead.pop(at, []))
        further = min((path.cost for paths in ahead.values() for path in paths), default=None)
        if not paths or (further is not None and paths[0].cost > further + WITHIN):
            continue
        for end, cost, *_ in grammar.between(words, at):
            ahead.setdefault(end, []).extend(p._replace(cost=p.cost + cost) for p in paths)
        for match in matcher.matches_at(at):
            sense, layout = match.sense, grammar.layout(match)
            ahead.setdefault(match.end, []).extend(_after(p, match, sense, layout) for p in paths)
    ends = _best([path._replace(layout=None) for path in ahead[len(words)]])
    return [Cover(path.cost, list(_matches(path))[::-1]) for path in ends]


def _after(
    path: _Path, match: Match[Any], sense: Hashable, layout: frozenset[tuple[str, int]] | None
) -> _Path:
    cost = path.cost + match.cost
    if layout is not None and path.layout is not None:
        cost += sum(weight for _, weight in layout ^ path.layout)
    kept = path.layout if layout is None else layout
    return _Path(cost, hash((path.sense, sense)) if sense else path.sense, kept, match, path)


def _best(paths: list[_Path]) -> list[_Path]:
    """Keep the cheapest few readings for each layout, since the next row may favour any."""
    paths.sort(key=lambda path: path.cost)
    kept, senses = [], dict[object, set[int]]()
    for path in paths:
        if path.cost > paths[0].cost + STRAY_COST:
            break
        seen = senses.setdefault(path.layout, set())
        if path.sense not in seen and len(seen) < _MOST_COVERS:
            seen.add(path.sense)
            kept.append(path)
    return kept[: 3 * _MOST_COVERS]


def _matches(path: _Path | None) -> Iterator[Match[Any]]:
    while path and path.match:
        yield path.match
        path = path.before


class _Matcher(Generic[Text, Meaning]):
    def __init__(self, words: Text, grammar: Grammar[Text, Meaning]) -> None:
        self._words, self._grammar = words, grammar
        self._fillings: dict[tuple[str, int], list[Filling]] = {}
        self._starts: dict[int, dict[int, int]] = {}

    def matches_at(self, at: int) -> list[Match[Meaning]]:
        if len(self._fillings) > 20_000:  # Only what lies just ahead is asked for again.
            self._fillings.clear()
        start = _Partial(at, self._grammar.running_on(self._words, at))
        found = sorted(self._walk(self._grammar.root, [start], at), key=lambda each: each[0])
        return [*(match for _, match in found), Match(None, "", at, at + 1, {}, STRAY_COST)]

    def _walk(
        self, node: _Node, partials: list[_Partial], at: int
    ) -> Iterator[tuple[int, Match[Meaning]]]:
        for order, meaning, shape, own_cost in node.shapes:
            for end, cost, slots, doubt, skipped in partials:
                if end > at:
                    total = cost + own_cost
                    yield order, Match(meaning, shape, at, end, dict(slots), total, doubt, skipped)
        for part, child in node.next.items():
            if further := self._step(part, partials, at):
                yield from self._walk(child, further, at)

    def _step(self, part: str, partials: list[_Partial], at: int) -> list[_Partial]:
        name = part.strip("[]")
        further = []
        for before, so_far, slots, doubt, passed in partials:
            for start, skipped in self._starts_after(before).items() if before > at else [(at, 0)]:
                for end, cost, value, own_doubt in self._filled(name, start):
                    slot = ((name, Filled(start, end, value)),) if name.isupper() else ()
                    total = so_far + skipped + cost
                    gaps = (*passed, *range(before, start))
                    further.append(_Partial(end, total, slots + slot, doubt or own_doubt, gaps))
        return further + partials if name != part else further

    def _starts_after(self, at: int) -> dict[int, int]:
        """Return where the next part of a shape may start, and what it costs to get there."""
        if at not in self._starts:
            costs = {at: 0}
            for start in range(at, at + _MOST_SKIPS):
                for end, cost, *_ in (
                    self._grammar.inside(self._words, start) if start in costs else ()
                ):
                    costs[end] = min(costs[start] + cost, costs.get(end, STRAY_COST))
            self._starts[at] = costs
        return self._starts[at]

    def _filled(self, name: str, at: int) -> list[Filling]:
        if (fillings := self._fillings.get((name, at))) is None:
            fillings = self._fillings[name, at] = list(self._fill(name, at))
        return fillings

    def _fill(self, name: str, at: int) -> Iterable[Filling]:
        words = self._words
        if at >= len(words):
            return ()
        if name.isupper():
            return self._grammar.slots[name](words, at)
        ends = []
        for choice in name.split("|"):
            if choice in words.vocabulary.kinds:
                ends += words.ends(choice, at)
            elif words.says(at, literal := wording(choice.replace("_", " "))):
                ends.append(at + len(literal))
        return map(Filling, ends)
