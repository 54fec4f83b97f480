"""One sheet of an Excel workbook. Unlike a CSV, it says which cells are text, so `007` stays."""

import io
import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from html import escape

Cell = str | bool | float | Decimal | date | None

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DAY_ZERO = date(1899, 12, 30)


def workbook(rows: Iterable[Iterable[Cell]]) -> bytes:
    import zipfile  # Slow to load, and seldom needed.

    cells = "".join(f"<row>{''.join(map(_cell, row))}</row>" for row in rows)
    sheet = (
        f'<worksheet {_MAIN}><cols><col min="1" max="30" width="14" customWidth="1"/></cols>'
        f"<sheetData>{cells}</sheetData></worksheet>"
    )
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as writer:
        for name, xml in (_wrapping() | {"xl/worksheets/sheet1.xml": sheet}).items():
            writer.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>{xml}')
    return archive.getvalue()


def _cell(value: Cell) -> str:
    match value:
        case None:
            return "<c/>"
        case str():
            text = escape(_NOT_IN_XML.sub("", value))
            return f'<c s="1" t="inlineStr"><is><t>{text}</t></is></c>'
        case date():
            return f'<c s="2"><v>{(value - _DAY_ZERO).days}</v></c>'
        case bool():
            return f'<c t="b"><v>{value:d}</v></c>'
    return f"<c><v>{value}</v></c>"


def _wrapping() -> dict[str, str]:
    """The parts that every workbook has. Its cell styles are general, text and date."""
    parts = {"workbook": "sheet.main", "worksheets/sheet1": "worksheet", "styles": "styles"}
    types = "".join(
        f'<Override PartName="/xl/{part}.xml" ContentType="{_TYPE}officedocument.spreadsheetml'
        f'.{kind}+xml"/>'
        for part, kind in parts.items()
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default '
        f'Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": _links(officeDocument="xl/workbook"),
        "xl/_rels/workbook.xml.rels": _links(worksheet="worksheets/sheet1", styles="styles"),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>'
        '<sheet name="League" sheetId="1" r:id="worksheet"/></sheets></workbook>',
        "xl/styles.xml": f"<styleSheet {_MAIN}><fonts><font/></fonts><fills><fill><patternFill/>"
        "</fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs>"
        '<xf numFmtId="0"/><xf numFmtId="49" applyNumberFormat="1"/>'
        '<xf numFmtId="14" applyNumberFormat="1"/></cellXfs><cellStyles>'
        '<cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
    }


def _links(**targets: str) -> str:
    links = "".join(
        f'<Relationship Id="{kind}" Type="{_LINKS}/{kind}" Target="{target}.xml"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
