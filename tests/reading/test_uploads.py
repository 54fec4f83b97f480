"""Workbooks, encodings, questions about a table, and what is kept of a file."""

import io
import subprocess
import sys
import zipfile

import pytest

from icm_core.errors import DoubtError, InputError
from icm_core.reading.formats import with_file, with_paste
from icm_core.reading.options import Options
from icm_core.reading.request import Request
from icm_core.reading.writing import sheet_text
from tests.reading.test_formats import read, stacks

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PLAYERS = {"A1": "Name", "B1": "Chips", "A2": "Zoë", "B2": 50_000, "A3": "Bob", "B3": 12.345}


STYLES = """<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/>
<numFmt numFmtId="165" formatCode="0&quot;%&quot;"/></numFmts><cellXfs>
<xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>
</styleSheet>"""


def workbook(*, hidden=(), style=0, **tabs):
    """The least that makes an .xlsx file. Each tab maps a cell's place to its value.

    Column C has the `style`.
    """
    sheets = "".join(f'<sheet name="{tab}" r:id="{tab}"/>' for tab in tabs)
    links = "".join(
        f'<Relationship Id="{tab}" Type="{OFFICE}/worksheet" Target="worksheets/{tab}.xml"/>'
        for tab in tabs
    )
    book = f'<Relationship Id="book" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{sheets}</sheets></workbook>',
        "xl/styles.xml": STYLES,
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for tab, values in tabs.items():
        rows = "".join(
            f'<row r="{(line := int(place.lstrip("ABCDFX")))}" hidden="{int(line in hidden)}">'
            f'<c r="{place}" s="{style * (place[0] == "C")}"'
            f' t="{"str" if isinstance(value, str) else "n"}"><v>{value}</v></c></row>'
            for place, value in values.items()
        )
        parts[f"xl/worksheets/{tab}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return data.getvalue()


def readings(data):
    with pytest.raises(DoubtError) as caught:
        read(data)
    return [
        {entry.name: entry.amount.value for entry in choice.sheet.stacks}
        for choice in caught.value.choices
    ]


def test_a_workbook_with_its_prizes_on_another_sheet():
    prizes = {"A1": "Place", "B1": "Prize", "A2": 1, "B2": 70.5, "A3": 2, "B3": 30}
    data = workbook(Prizes=prizes, Players=PLAYERS)
    assert stacks(data) == {"Zoë": 50_000, "Bob": 12.345}
    assert read(data)[0].prizes == (70_50, 30_00)


def with_prizes(*prizes):
    return PLAYERS | {"C1": "Prize"} | {f"C{line}": p for line, p in enumerate(prizes, 2)}


@pytest.mark.parametrize(("style", "prizes"), [(1, (0.65, 0.35)), (2, (0.65, 0.35)), (3, (65, 35))])
def test_a_percent_cell_is_read_as_it_is_shown(style, prizes):
    data = workbook(Players=with_prizes(*prizes), style=style)
    assert read(data, pool="$400")[0].prizes == (260_00, 140_00)


def test_computed_prizes_are_rounded_to_cents_that_keep_their_total():
    thirds = with_prizes(1000 / 3, 1000 / 3, 1000 / 3, 1000) | {"A4": "Cy", "B4": 9000}
    assert read(workbook(Players=thirds))[0].prizes == (333_34, 333_33, 333_33)


def test_a_hidden_row_is_left_out():
    data = workbook(Players=PLAYERS | {"A4": "Cy", "B4": 9000}, hidden=[3])
    assert stacks(data) == {"Zoë": 50_000, "Cy": 9000}


def test_a_workbook_with_its_names_across_the_top():
    across = {"B2": "Ann", "C2": "Bob", "B3": 7000, "C3": 4000}
    assert stacks(workbook(Players=across)) == {"Ann": 7000, "Bob": 4000}


@pytest.mark.parametrize(("others", "small"), [("50000", 20), ("50k", 180)])
def test_a_stack_that_may_have_lost_its_thousands_is_asked_about(others, small):
    text = f"Name,Chips\nAnn,{others}\nBob,{small}"
    assert [reading["Bob"] for reading in readings(text)] == [small * 1000, small]
    assert stacks(f"{text} chips")["Bob"] == small


def test_money_among_the_chips_is_asked_about():
    alive = {"Ann": 5000, "Bob": 3000}
    assert readings("Name,Chips\nAnn,5000\nBob,3000\nCy,$150") == [alive, alive | {"Cy": 150}]


def test_two_sheets_of_stacks_are_asked_about():
    data = workbook(May=PLAYERS | {"B3": 700}, June=PLAYERS | {"B3": 900})
    assert [reading["Bob"] for reading in readings(data)] == [700, 900]


def test_one_far_cell_does_not_make_a_workbook_fill_the_memory():
    with pytest.raises(InputError, match="too big"):
        read(workbook(Players=PLAYERS | {"XFD1048576": 1}))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig", "utf-8"])
@pytest.mark.parametrize(("sign", "name"), [("€", "Jörg Weiß"), ("£", "Zoë"), ("€", "Ann")])
def test_csv_as_excel_saves_it(encoding, sign, name):
    data = f"Name;Chips;Prize\r\n{name};50.000;{sign}70\r\nBob;30.000;{sign}30\r\n".encode(encoding)
    assert stacks(data) == {name: 50_000, "Bob": 30_000}
    assert sign in read(data)[0].currency.format(70_00)


@pytest.mark.parametrize("start", [b"\x89PNG\r\n", b"\xff\xd8\xff\xe1", b"RIFF\n\0\0\0WEBP"])
def test_a_picture_is_called_a_picture(start):
    with pytest.raises(InputError, match=r"a picture.*Type the stacks"):
        read(start + bytes(20))


@pytest.mark.parametrize("header", ["Name,Start,Now\n", "Name,Chips,Stack\n", ""])
def test_an_unclear_chips_column_is_asked_about(header):
    assert readings(header + "Ann,5000,7200\nBob,6000,3800") == [
        {"Ann": 5000, "Bob": 6000},
        {"Ann": 7200, "Bob": 3800},
    ]


def test_a_list_in_a_file_keeps_its_figures_and_none_of_its_text():
    text = "I folded Qs Qd\nstacks: Ann 50k, Bob 30k\npayouts: $70 $30\nbounties: 5 each\n"
    text += "blinds: 500/1k ante 100"
    request = with_file(Request(), text.encode())
    assert request.options == Options()
    assert "folded" not in repr(request)
    table, notes = read(text)
    assert (table.chips.tolist(), table.prizes) == ([50_000, 30_000], (70_00, 30_00))
    assert (table.blind, [player.bounty for player in table.players]) == (1000, [5_00, 5_00])
    assert "Skipped the text above the list in this file." in notes


@pytest.mark.parametrize(
    "text",
    [
        "Dear diary, I held Qs Qd and lost.",
        "held AsKd: 500\nheld QsQd: 300",
        "he still owes me from last week: 50\nand I never did pay her: 20",
        "Ann 50k, Bob 30k\nblind: ask Cy",
    ],
)
def test_a_file_that_is_no_list_is_refused_with_no_text_to_keep(text):
    with pytest.raises(InputError) as caught:
        with_file(Request(), text.encode())
    assert (caught.value.option, caught.value.text) == ("file", "")


def test_a_repeat_in_a_file_comes_back_whole_to_be_edited():
    sheet = with_file(Request(), b"50k 10k x2\nbounties: 5 each").sheet
    boxes = sheet_text(sheet)
    assert boxes["stacks"].split() == ["50000", "10000", "10000"]
    assert boxes["bounties"].split() == ["5", "5", "5"]


def test_pasted_text_that_no_reader_knows_stays_to_be_fixed():
    text = "Ann has lots, Bob 30k"
    assert with_paste(Request(Options(stacks=text))).options.stacks == text


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Name,Chips\nAnn,5000\nBob,3000\nbob,2000", "“bob” appears twice"),
        ("Name,Start,Now\nBob,5000,7200\nBob,6000,3800", "“Bob” appears twice"),
        ("Name,Chips\nAnn,5000\nBob,12bb", "Bob's stack is in big blinds, but Ann's is in chips"),
        ("Name,Chips,Prize\nAnn,5000,$70\nBob,3000,€30", "two currencies.*the prize of €30"),
        ("Name,Chips,Bounty\nAnn,5000,$5\nBob,3000,€5", "two currencies.*Bob's bounty of €5"),
    ],
)
def test_a_fault_in_a_table_names_the_cell(text, named):
    with pytest.raises(InputError, match=named):
        read(text)
    with pytest.raises(InputError, match=named) as caught:
        with_paste(Request(Options(stacks=text)))
    assert (caught.value.option, caught.value.text) == ("stacks", text)


def test_a_typed_option_mends_a_fault_in_a_file():
    assert stacks("Name,Chips\nAnn,5000\nBob,12bb", blind="100") == {"Ann": 5000, "Bob": 1200}
    assert stacks("Name,Chips\nBob,5000\nBob,3000", stacks="Kim 5, Lou 3") == {"Kim": 5, "Lou": 3}


def test_the_terminal_starts_without_the_libraries_for_files():
    code = "import sys, bot.cli; print({'charset_normalizer', 'python_calamine'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
