"""Turn an upload into the text of its tables, which is what an import stores until it is saved."""

import json
from contextlib import suppress

from icm_core.errors import IcmError, InputError
from icm_core.reading.formats.decoding import text_of
from icm_core.reading.formats.rows.cells import as_text
from icm_core.reading.nights.sheets.headings import find_header
from icm_core.reading.nights.sheets.options import TOO_LONG, ImportOptions, QuestionError
from icm_core.reading.nights.sheets.results import HIDDEN, is_too_long

_MOST_SHEETS = 25
_NEXT_SHEET, _AFTER_TITLE = "\f", "\v"


def tables_in(data: bytes) -> str:
    """Return every sheet as one text. A sheet with no results keeps only its title."""
    if data.startswith(b"PK\x03\x04"):
        from icm_core.reading.formats.rows import workbook  # Few uploads need its libraries.

        sheets = workbook.sheets_in(data, HIDDEN)
    else:
        sheets = {"File": _as_rows(text_of(data).lstrip("\ufeff"))}
    usable, unused, faults = [], [], []
    for name, text in sheets.items():
        title = " ".join(name.split())[:100] or "Sheet"
        text = "\n".join(text.splitlines())  # This removes the two separators, \f and \v.
        try:
            if is_too_long(text, find_header(text)):
                raise IcmError(TOO_LONG)
            usable.append(f"{title}{_AFTER_TITLE}{text}")
        except InputError as fault:
            faults.append(str(fault))
            unused += [title] if text.strip() else []
    if not usable:
        raise InputError(min(faults, key=faults.count, default="The file is empty."))
    if len(usable) > _MOST_SHEETS:
        raise InputError(f"A workbook can have up to {_MOST_SHEETS} sheets of results.")
    return _NEXT_SHEET.join(usable + unused)


def unused_sheets(typed: ImportOptions) -> list[str]:
    return [each for each in typed.text.split(_NEXT_SHEET) if _AFTER_TITLE not in each]


def chosen_table(typed: ImportOptions) -> str:
    parts = typed.text.split(_NEXT_SHEET)
    sheets = [each.partition(_AFTER_TITLE) for each in parts if _AFTER_TITLE in each]
    if sheets[1:] and typed.sheet is None:
        titles = tuple(title for title, _, _ in sheets)
        raise QuestionError("Which sheet shall I import? Each goes in by itself.", "sheet", titles)
    return sheets[typed.sheet or 0][2]


def _as_rows(text: str) -> str:
    """The export's JSON has the same rows as its CSV."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        rows = json.loads(text)["finishes"]
        return as_text([rows[0], *(row.values() for row in rows)])
    return text
