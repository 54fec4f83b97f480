"""Excel workbooks. Each visible sheet is read as spreadsheet rows."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import ParseError, fromstring
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from icm_core.errors import InputError
from icm_core.reading.formats.questions import MOST_CHOICES, doubt
from icm_core.reading.formats.rows import spreadsheet
from icm_core.reading.formats.rows.cells import as_text
from icm_core.reading.formats.rows.columns import find_layout
from icm_core.reading.sheet import Sheet

_TOO_BIG = "This workbook is too big. Copy its table to a new one, or save it as CSV."
_MOST_BYTES = 16 * 2**20
_MOST_CELLS = 500_000
_MOST_TEXT = 2**28
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, ParseError, RuntimeError, EOFError)


def sheets_in(data: bytes, hidden: str = "") -> dict[str, str]:
    try:
        return _tabs(data, hidden)
    except InputError:
        raise
    except (*_DAMAGE, CalamineError, ValueError, LookupError):
        fault = "That is a zip file or a damaged workbook."
        raise InputError(f"{fault} Send the file inside it, or a CSV.") from None


def read(data: bytes) -> Sheet:
    tabs = {name: spreadsheet.upright(text) for name, text in sheets_in(data).items()}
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


class _Survey:
    """What the library does not tell of a sheet: hidden rows, percent cells, and its size first."""

    def __init__(self, xml: bytes, percent_styles: set[str]) -> None:
        self.row = self.column = self.height = self.width = 0
        self.hidden_rows, self.percents = set[int](), set[tuple[int, int]]()
        self._percent_styles = percent_styles
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._enter
        parser.Parse(xml, True)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        tag, place = tag.rpartition(":")[2], attributes.get("r", "")
        if tag == "row":
            self.row, self.column = int(place or self.row + 1), 0
            if attributes.get("hidden") in ("1", "true"):
                self.hidden_rows.add(self.row)
        elif tag == "c":
            letters = place.rstrip("0123456789").upper()
            self.row = int(place[len(letters) :] or self.row)
            self.column = 0 if letters else self.column + 1
            for letter in letters[:9]:
                self.column = self.column * 26 + ord(letter) - ord("A") + 1
            if attributes.get("s") in self._percent_styles:
                self.percents.add((self.row, self.column))
        elif tag in ("v", "is"):
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)

    def shown(self, sheet: CalamineSheet, hidden: str) -> Iterator[list[str]]:
        """A hidden row has only the text `hidden`, so that the others keep their numbers."""
        for line, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
            cells = enumerate([hidden] if line in self.hidden_rows else row, 1)
            yield [_written(cell, (line, column) in self.percents) for column, cell in cells]


def _tabs(data: bytes, hidden: str) -> dict[str, str]:
    """Return each visible sheet's text. A small file can unpack to a huge one, which is refused."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("That is not an .xlsx workbook. Unzip it, or save it as CSV.")
        if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
            raise InputError(_TOO_BIG)
        parts = {m.filename: archive.open(m).read(_MOST_BYTES) for m in archive.infolist()}
    styles = _percent_styles(parts.get("xl/styles.xml", b"<none/>"))
    surveys = {path: _Survey(xml, styles) for path, xml in parts.items() if b"sheetData" in xml}
    # The library fills the rectangle from A1 to the furthest value, with a copy of each string.
    cells = sum(survey.height * survey.width for survey in surveys.values())
    lists = (part for part in parts.values() if re.search(rb"[<:/]si>", part))
    strings = (text for part in lists for text in part.split(b"si>"))
    if cells > _MOST_CELLS or cells * max(map(len, strings), default=0) > _MOST_TEXT:
        raise InputError(_TOO_BIG)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    return {
        name: as_text(surveys[path].shown(book.get_sheet_by_name(name), hidden))
        for name, path in _paths(parts).items()
        if name in visible and path in surveys
    }


def _paths(parts: dict[str, bytes]) -> dict[str, str]:
    links = {link.get("Id"): link for link in fromstring(parts["xl/_rels/workbook.xml.rels"])}
    return {
        sheet.attrib["name"]: re.sub("^/?(xl/)?", "xl/", links[link].attrib["Target"])
        for sheet in fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _percent_styles(xml: bytes) -> set[str]:
    """Formats 9 and 10 are built in. In any other, a quoted or escaped % is only a label."""
    styles, formats = fromstring(xml), {"9", "10"}
    for each in styles.iterfind("{*}numFmts/*"):
        if "%" in re.sub(r'"[^"]*"|[\\_].', "", each.attrib["formatCode"]):
            formats.add(each.attrib["numFmtId"])
    cells = enumerate(styles.iterfind("{*}cellXfs/*"))
    return {str(index) for index, style in cells if style.get("numFmtId") in formats}


def _written(cell: object, is_percent: bool) -> str:
    if type(cell) is not float and type(cell) is not int:
        return " ".join(str(cell).split())
    whole, _, decimals = f"{cell * 100 if is_percent else cell:.6f}".rstrip("0").partition(".")
    if len(decimals) == 3:
        decimals += "0"  # Or 12.345 would be read as thousands.
    return (f"{whole}.{decimals}" if decimals else whole) + "%" * is_percent
