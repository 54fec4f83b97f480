"""What a workbook's XML tells before it is opened: its size, hidden rows and percent cells."""

import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import ParseError, fromstring
from xml.parsers import expat

from icm_core.errors import InputError

UNREADABLE = "That is a zip file or a damaged workbook. Send the file inside it, or a CSV."

_TOO_BIG = "This workbook is too big. Copy the names and chips to a new one, or save it as CSV."
_MOST_BYTES = 16 * 2**20
_MOST_CELLS = 500_000
_MOST_TEXT = 2**28
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, ParseError, RuntimeError, EOFError)


class Tab:
    """The library holds all of the rectangle from A1 to the furthest value in memory."""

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


def tabs_of(data: bytes) -> dict[str, Tab]:
    """Survey each sheet, by its name. A small file can unpack to a huge one, which is refused."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("That is not an .xlsx workbook. Unzip it, or save it as CSV.")
            if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                raise InputError(_TOO_BIG)
            parts = {m.filename: archive.open(m).read(_MOST_BYTES) for m in archive.infolist()}
        styles = _percent_styles(parts.get("xl/styles.xml", b"<none/>"))
        tabs = {path: Tab(xml, styles) for path, xml in parts.items() if b"sheetData" in xml}
        named = {name: tabs[path] for name, path in _paths(parts).items() if path in tabs}
    except InputError:
        raise
    except (*_DAMAGE, ValueError, LookupError):
        raise InputError(UNREADABLE) from None
    cells = sum(tab.height * tab.width for tab in tabs.values())
    # A shared string is stored once, but copied into every cell that shows it.
    strings = (text for part in parts.values() if b"si>" in part for text in part.split(b"si>"))
    if cells > _MOST_CELLS or cells * max(map(len, strings), default=0) > _MOST_TEXT:
        raise InputError(_TOO_BIG)
    return named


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
