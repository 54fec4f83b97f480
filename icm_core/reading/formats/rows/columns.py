"""Find which of a spreadsheet's columns may hold what: by its header, or else by its cells."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from icm_core.errors import InputError
from icm_core.reading.fields.slots import countries
from icm_core.reading.formats.rows import cells
from icm_core.reading.formats.rows.cells import WIDEST, YEAR, Row, amount_in, role_of

_MAYBE_STACK = re.compile(r"(?!.*(?:\d[-/.]\d+[-/.]\d|[^\W\d]{3})).*\d")  # No date or word.
_LABEL = re.compile(r"(seat ?|#)?\d+(st|nd|rd|th|[.):])?|btn|sb|bb|utg|co|hj", re.IGNORECASE)
_SEAT = re.compile(r"(0?\d|1[0-2])\.*")


@dataclass(frozen=True)
class Layout:
    delimiter: str
    first_row: int
    width: int
    candidates: dict[str, list[int]]  # For each role. More than one is a question.
    header: Row | None = None
    skipped: tuple[Row, ...] = ()

    @property
    def columns(self) -> dict[str, int]:
        return {role: found[0] for role, found in self.candidates.items() if found}


class _Column:
    """What a column's first few cells show of it."""

    def __init__(self, rows: list[Row], index: int) -> None:
        self.index, self.amounts = index, [amount_in(row.cell(index)) for row in rows]
        self.cells = [row.cell(index) for row in rows if row.cell(index)]
        figures = [amount for amount in self.amounts if amount]
        self.total = sum(amount.value for amount in figures)
        self.is_numeric = 2 * len(figures) > len(self.cells)
        self.is_money_or_share = all(each.currencies or each.unit == "%" for each in figures)
        # Seats or ranks stand before any text. Small numbers further on could be big blinds.
        is_first = any(all(map(amount_in, filter(None, row.cells[:index]))) for row in rows[:2])
        self.is_numbering = is_first and all(map(_SEAT.fullmatch, self.cells))

    def is_in_blinds(self, chips: "_Column") -> bool:
        """Whether this is the other column divided by a big blind, and rounded."""
        pairs = [
            (a.value, b.value) for a, b in zip(self.amounts, chips.amounts, strict=True) if a and b
        ]
        if len(pairs) < 2 or not max(pairs)[0]:
            return False
        blind = max(pairs)[1] / max(pairs)[0]
        return blind >= 10 and all(abs(stack / blind - blinds) <= 1 for blinds, stack in pairs)

    def rivals(self, chips: "_Column") -> bool:
        """Whether this looks as much like stacks as the column that is headed so."""
        return (
            self.is_numeric
            and chips.total / 10 < self.total < chips.total * 1000
            and len(set(self.cells)) > 1  # One figure for all is a starting stack.
            and self.cells != chips.cells
            and not (self.is_money_or_share or self.is_numbering or self.is_in_blinds(chips))
        )


def find_layout(text: str) -> Layout | None:
    marks = cells.delimiters_in(text)
    samples = {mark: list(islice(cells.rows_of(text, mark), cells.HEADER_WITHIN)) for mark in marks}
    finders = (_under_header, _without_header)
    return next(filter(None, (find(samples[m], m) for find in finders for m in marks)), None)


def _under_header(sample: list[Row], delimiter: str) -> Layout | None:
    for index, row in enumerate(sample):
        if len(headings := row.cells[:WIDEST]) < 2 or any(map(amount_in, headings)):
            continue
        roles = list(map(role_of, headings))
        if not {*roles} & {"chips", "blinds", "prize", "name"}:
            continue
        for role in ("bounty", "prize", "place"):
            if roles.count(role) > 1:
                raise InputError(f"Line {row.line} has two {role} columns. Remove one of them.")
        candidates = _completed(roles, sample[index + 1 :])
        if candidates["chips"] or "prize" in roles:
            return Layout(delimiter, index + 1, len(row.cells), candidates, row)
        if {*roles} & {"other", "out", "in"} and "9" in "".join(map(_shape, sample[index:])):
            raise InputError(f"No heading on line {row.line} means chips. Head that column Chips.")
    return None


def _completed(roles: list[str], rows: list[Row]) -> dict[str, list[int]]:
    """Look among the unknown headings for the names, and for whatever could be the chips."""

    def headed(role: str) -> list[_Column]:
        return [_Column(rows, index) for index, its in enumerate(roles) if its == role]

    chips, blinds, unknown = headed("chips"), headed("blinds"), headed("")
    if chips:
        chips += [column for column in unknown if column.rivals(chips[0])]
    elif "name" in roles or "prize" not in roles:
        chips = _likely_chips(unknown)
        # Big blinds are rounded, so the column that they were worked out from is better.
        chips = [c for c in chips if blinds and blinds[0].is_in_blinds(c)] or chips + blinds
    chips = chips or blinds
    names = headed("name")[:1] or _likely_names(unknown if chips else [])
    found = {role: headed(role) for role in ("bounty", "prize", "place")}
    return _indexes(**found, chips=chips, name=names, blinds=blinds)


def _without_header(sample: list[Row], delimiter: str) -> Layout | None:
    """Find rows of a name and a stack, perhaps numbered, perhaps under a title."""
    shapes = list(map(_shape, sample))
    shape = next((s for s in shapes if "9" in s and "a" in s and shapes.count(s) > 1), "")
    rows = [row for row, its in zip(sample, shapes, strict=True) if its == shape]
    if not shape or _is_typed_list(rows, shape, delimiter):
        return None
    first, columns = shapes.index(shape), [_Column(rows, at) for at in range(len(shape))]
    candidates = _indexes(chips=_likely_chips(columns), name=_likely_names(columns))
    # A player with a number for a name, or a slip in their stack, is no title.
    while first and _MAYBE_STACK.match(sample[first - 1].cell(candidates["chips"][0])[:60]):
        first -= 1
    if any(map(_ends_in_a_stack, sample[:first])):
        return None
    width = max(map(len, shapes[first:])) if delimiter == "\t" else len(shape)
    return Layout(delimiter, first, width, candidates, skipped=tuple(sample[:first]))


def _indexes(**found: list[_Column]) -> dict[str, list[int]]:
    return {role: [column.index for column in columns] for role, columns in found.items()}


def _likely_chips(columns: Iterable[_Column]) -> list[_Column]:
    left = [column for column in columns if column.is_numeric]
    left = _narrowed(left, lambda c: c.is_money_or_share, lambda c: c.is_numbering)
    return [column for column in left if not any(map(column.is_in_blinds, left))]


def _likely_names(columns: Iterable[_Column]) -> list[_Column]:
    return _narrowed(
        [column for column in columns if column.cells and not column.is_numeric],
        lambda column: all(map(_LABEL.fullmatch, column.cells)),
        lambda column: len(set(column.cells)) < len(column.amounts),  # It has gaps or repeats.
        _is_countries,
    )


def _narrowed(columns: list[_Column], *tests: Callable[[_Column], bool]) -> list[_Column]:
    """Drop the columns that each test rules out, unless that would leave none."""
    for rules_out in tests:
        columns = [column for column in columns if columns[1:] and not rules_out(column)] or columns
    return columns


def _is_countries(column: _Column) -> bool:
    return (countries() | {"USA", "UK", "England", "Scotland", "Wales"}).issuperset(column.cells)


def _shape(row: Row) -> str:
    """Write 9 for each cell that is a number, and a for each that is text."""
    kinds = ("9" if amount_in(cell) else "a" if cell else " " for cell in row.cells[:WIDEST])
    return "".join(kinds).rstrip()


def _ends_in_a_stack(row: Row) -> bool:
    if not (amount := amount_in(last := " ".join(row.cells).split()[-1])):
        return False
    return amount.value >= 100 and not amount.currencies and not YEAR.fullmatch(last)


def _is_typed_list(rows: list[Row], shape: str, delimiter: str) -> bool:
    """Whether the marks part players, or the digits of a number, and not columns."""
    if re.search("a9+a+9|^9a9a", shape.replace(" ", "")):
        return True
    words = [column for column, kind in enumerate(shape) if kind == "a"]
    has_figures = any(re.search(r"\d", row.cell(column)) for row in rows for column in words)
    if delimiter != "\t" and len(words) > 1 and has_figures:
        return True
    return delimiter == "," and any(_splits_a_number(row, shape) for row in rows)


def _splits_a_number(row: Row, shape: str) -> bool:
    """Whether a comma is inside a number, as in `Ann,50,000`, `Ann 45,5k` or `50,000 Ann`."""
    for column in range(len(shape) - 1):
        left, right = row.cell(column), row.cell(column + 1)
        kinds = shape[column : column + 2]
        if kinds[0] == "9" and re.search(r"(?<![\d.])\d{1,3},\d{3}\b", f"{left},{right}"):
            return True
        if kinds == "9a" and re.match(r"\d+[km]? ", right) and len(left) <= 3:
            return True
        ends_in_digits = re.search(r"[\s:=>(-][$€£]?\d[\d.]*$", left[-30:])
        if kinds == "a9" and ends_in_digits and re.match(r"\d{1,3}(?!\d)", right):
            return True
    return False
