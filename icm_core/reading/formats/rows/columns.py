"""Find which of a spreadsheet's columns may hold what: by its header, or else by its shape."""

import re
from dataclasses import dataclass
from itertools import islice

from icm_core.errors import InputError
from icm_core.reading.formats.rows import guesses
from icm_core.reading.formats.rows.cells import DELIMITERS, HEADER_WITHIN, Row, amount_in, rows_of
from icm_core.reading.formats.rows.headings import YEAR, role_of

_WIDEST = 50
_DATE_OR_WORD = re.compile(r"\d+[-/.]\d+[-/.]\d+|[^\W\d]{3}")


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


def find_layout(text: str) -> Layout | None:
    marks = [mark for mark in DELIMITERS if mark in text]
    samples = {mark: list(islice(rows_of(text, mark), HEADER_WITHIN)) for mark in marks}
    finders = (_under_header, _without_header)
    return next(filter(None, (find(samples[m], m) for find in finders for m in marks)), None)


def _under_header(sample: list[Row], delimiter: str) -> Layout | None:
    for index, row in enumerate(sample):
        cells = row.cells[:_WIDEST]
        if len(cells) < 2 or any(map(amount_in, cells)):
            continue
        found: dict[str, list[int]] = {}
        for column, cell in enumerate(cells):
            found.setdefault(role_of(cell), []).append(column)
        if not found.keys() & {"chips", "blinds", "prize", "name"}:
            continue
        for role in ("bounty", "prize", "place"):
            if len(found.get(role, ())) > 1:
                raise InputError(f"Line {row.line} has two {role} columns. Remove one of them.")
        has_figures = found.keys() & {"chips", "blinds", "prize"}
        candidates = _completed(found, cells, sample[index + 1 :])
        if has_figures or candidates["chips"]:
            return Layout(delimiter, index + 1, len(row.cells), candidates, row)
        if found.keys() & {"other", "out", "in"} and "9" in "".join(map(_shape, sample[index:])):
            raise InputError(f"No heading on line {row.line} means chips. Head that column Chips.")
    return None


def _completed(
    found: dict[str, list[int]], header: list[str], rows: list[Row]
) -> dict[str, list[int]]:
    """Look among the unknown headings for the names, and for whatever could be the chips."""
    unknown, blinds = found.get("", []), found.get("blinds", [])
    chips = found.get("chips", [])
    blinds = [*blinds, *(c for c in chips if re.search(r"(?i)\((in )?bbs?\)", header[c]))]
    chips = [column for column in chips if column not in blinds]
    if chips:
        chips += guesses.rival_columns(rows, unknown, chips[0])
    elif "name" in found or "prize" not in found:
        chips = guesses.chip_columns(rows, unknown)
        # Big blinds are rounded, so the column that they were worked out from is better.
        exact = [c for c in chips if blinds and guesses.is_in_blinds(rows, blinds[0], c)]
        chips = exact or chips + blinds
    chips = chips or blinds
    spare = [column for column in unknown if column not in chips]
    names = found.get("name", [])[:1] or (guesses.name_columns(rows, spare) if chips else [])
    known = {role: found[role] for role in ("bounty", "prize", "place") if role in found}
    return known | {"chips": chips, "name": names, "blinds": blinds}


def _without_header(sample: list[Row], delimiter: str) -> Layout | None:
    """Find rows of a name and a stack, perhaps numbered, perhaps under a title."""
    shapes = list(map(_shape, sample))
    repeated = (s for s in shapes if "9" in s and "a" in s and shapes.count(s) > 1)
    if not (shape := next(repeated, "")):
        return None
    first = shapes.index(shape)
    rows = [row for row, its in zip(sample, shapes, strict=True) if its == shape]
    if _is_typed_list(rows, shape, delimiter):
        return None
    every = range(len(shape))
    chips, names = guesses.chip_columns(rows, every), guesses.name_columns(rows, every)
    # A player with a number for a name, or a slip in their stack, is no title.
    while first and _might_be_a_stack(sample[first - 1].cell(chips[0])):
        first -= 1
    if any(map(_ends_in_a_stack, sample[:first])):
        return None
    width = max(len(shape), *map(len, shapes[first:])) if delimiter == "\t" else len(shape)
    candidates = {"chips": chips, "name": names}
    return Layout(delimiter, first, width, candidates, skipped=tuple(sample[:first]))


def _shape(row: Row) -> str:
    """Write 9 for each cell that is a number, and a for each that is text."""
    kinds = ("9" if amount_in(cell) else "a" if cell else " " for cell in row.cells[:_WIDEST])
    return "".join(kinds).rstrip()


def _might_be_a_stack(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and not _DATE_OR_WORD.search(cell)


def _ends_in_a_stack(row: Row) -> bool:
    last = " ".join(row.cells).split()[-1]
    amount = amount_in(last)
    return bool(
        amount and amount.value >= 100 and not amount.currencies and not YEAR.fullmatch(last)
    )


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
