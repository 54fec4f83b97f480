"""Excel workbooks. Each visible sheet is read as spreadsheet rows."""

import io
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from icm_core.errors import InputError
from icm_core.reading.formats.questions import MOST_CHOICES, doubt
from icm_core.reading.formats.rows import spreadsheet
from icm_core.reading.formats.rows.cells import as_text
from icm_core.reading.formats.rows.columns import find_layout
from icm_core.reading.formats.rows.workbook_xml import UNREADABLE, Tab, tabs_of
from icm_core.reading.sheet import Sheet


def read(data: bytes) -> Sheet:
    tabs = _tabs(data)
    layouts = {name: layout for name, text in tabs.items() if (layout := find_layout(text))}
    stacks = [name for name, layout in layouts.items() if "chips" in layout.columns]
    prizes = [tabs[name] for name in layouts if name not in stacks]
    if len(stacks) > MOST_CHOICES or (len(prizes) > 1 and not stacks):
        raise InputError("This workbook has several tables. Copy the one you mean, and paste it.")
    if len(stacks) > 1:
        how = "Keep only the sheet “{}”.".format
        answers = [(name, how(name), partial(_sheet, tabs[name], prizes)) for name in stacks]
        raise doubt("Which sheet has the stacks?", answers)
    return _sheet(tabs[stacks[0]], prizes) if stacks else _sheet("".join(prizes), [])


def _sheet(text: str, prizes: list[str]) -> Sheet:
    if not (sheet := spreadsheet.read(text)):
        raise InputError("I found no table in this workbook. Head its columns Name and Chips.")
    if sheet.payouts or len(prizes) != 1 or not (beside := spreadsheet.read(prizes[0])):
        return sheet
    return replace(sheet, payouts=beside.payouts, notes=sheet.notes + beside.notes)


def _tabs(data: bytes) -> dict[str, str]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    tabs = tabs_of(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        return {
            name: _on_show(book.get_sheet_by_name(name).to_python(skip_empty_area=False), tab)
            for name, tab in tabs.items()
            if name in shown
        }
    except CalamineError:
        raise InputError(UNREADABLE) from None


def _on_show(rows: Sequence[Sequence[object]], tab: Tab) -> str:
    """A hidden row is left empty, so that the others keep their numbers."""
    cells = (
        [_written(cell, (line, column) in tab.percents) for column, cell in enumerate(row, 1)]
        if line not in tab.hidden_rows
        else []
        for line, row in enumerate(rows, 1)
    )
    return spreadsheet.upright(as_text(cells))


def _written(cell: object, is_percent: bool) -> str:
    if type(cell) is not float and type(cell) is not int:
        return " ".join(str(cell).split())
    whole, _, decimals = f"{cell * 100 if is_percent else cell:.6f}".rstrip("0").partition(".")
    if len(decimals) == 3:
        decimals += "0"  # Or 12.345 would be read as thousands.
    return (f"{whole}.{decimals}" if decimals else whole) + "%" * is_percent
