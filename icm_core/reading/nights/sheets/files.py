"""Turn an upload into the text of its tables, which is what an import stores until it is saved."""

import json
from contextlib import suppress

from icm_core.errors import IcmError, InputError
from icm_core.reading.formats.decoding import text_of
from icm_core.reading.formats.rows.cells import as_text
from icm_core.reading.nights.sheets.headings import find_header
from icm_core.reading.nights.sheets.options import TOO_LONG, ImportOptions, QuestionError
from icm_core.reading.nights.sheets.results import is_too_long

_MOST_SHEETS = 25
_NEXT_SHEET, _AFTER_TITLE = "\f", "\v"


def tables_in(data: bytes) -> str:
    """Of a workbook, only the sheets that have results are kept."""
    if data.startswith(b"PK\x03\x04"):
        from icm_core.reading.formats.rows import workbook  # Few uploads need its libraries.

        sheets = workbook.sheets_in(data)
    else:
        sheets = {"File": _as_rows(text_of(data).lstrip("\ufeff"))}
    usable, faults = [], []
    for title, text in sheets.items():
        text = "\n".join(text.splitlines())  # This leaves neither of the two marks in it.
        try:
            if is_too_long(text, find_header(text)):
                raise IcmError(TOO_LONG)
            usable.append(f"{' '.join(title.split()) or 'Sheet'}{_AFTER_TITLE}{text}")
        except InputError as fault:
            faults.append(str(fault))
    if not usable:
        raise InputError(min(faults, key=faults.count, default="The file is empty."))
    if len(usable) > _MOST_SHEETS:
        raise InputError(f"A workbook can have up to {_MOST_SHEETS} sheets of results.")
    return _NEXT_SHEET.join(usable)


def chosen_table(typed: ImportOptions) -> str:
    sheets = [each.partition(_AFTER_TITLE) for each in typed.text.split(_NEXT_SHEET)]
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
