"""One sheet of an Excel workbook. Unlike a CSV, it says which cells are text, so `007` stays."""

import io
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

Cell = str | bool | float | Decimal | date | None

_COLUMN_WIDTH = 14
_LOCAL_DATE = 14  # Excel's own format, which follows the reader's region.


def workbook(rows: Iterable[Iterable[Cell]]) -> bytes:
    from xlsxwriter import Workbook  # Slow to load, and seldom needed.

    with Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("League")
        sheet.set_column("A:AD", _COLUMN_WIDTH)
        as_text, as_date = (book.add_format({"num_format": code}) for code in ("@", _LOCAL_DATE))
        for row, cells in enumerate(rows):
            for column, value in enumerate(cells):
                if isinstance(value, str):  # `write` would turn some text into formulas and links.
                    sheet.write_string(row, column, value, as_text)
                else:
                    sheet.write(row, column, value, as_date if isinstance(value, date) else None)
    return file.getvalue()
