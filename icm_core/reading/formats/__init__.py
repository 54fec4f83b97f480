"""Recognise a file or a paste by its content, and fold what it holds into a request."""

import re
from dataclasses import replace

from icm_core.errors import DoubtError, InputError, blame
from icm_core.notes import Topic, remark
from icm_core.reading.fields.stacks import split
from icm_core.reading.formats import consistency, listed
from icm_core.reading.formats.decoding import text_of
from icm_core.reading.formats.rows import spreadsheet
from icm_core.reading.formats.sites import hand_history, poker_now, seat_lines, unsupported
from icm_core.reading.request import Request
from icm_core.reading.sheet import Sheet, SheetChoice, StacksDoubtError
from icm_core.reading.text.effort import spend

MAX_FILE_BYTES = 8 * 2**20
_BYTES_AN_EFFORT = 3  # Most of a file is only searched.
_ZIP = b"PK\x03\x04"


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"A file can be up to {MAX_FILE_BYTES >> 20} MiB.", option="file")


def with_file(request: Request, data: bytes) -> Request:
    """Fill in the options that were not typed from a file."""
    check_file_size(len(data))
    with blame("file"):
        try:
            return _checked(request, _read_file(data))
        except DoubtError as doubt:
            if isinstance(doubt, StacksDoubtError) and request.has_stacks:
                return _checked(request, doubt.sheet)
            raise _or_shared_fault(request, doubt) from None


def _read_file(data: bytes) -> Sheet:
    spend(len(data) // _BYTES_AN_EFFORT)
    if data.startswith(_ZIP):
        spend(MAX_FILE_BYTES)  # However small, it may unpack to that.
        from icm_core.reading.formats.rows import workbook  # Few uploads need its libraries.

        return workbook.read(data)
    if not (text := _unwrapped(text_of(data))):
        raise InputError("The file is empty.")
    is_typed = ", " in text or "; " in text  # A program puts no space after the mark.
    return _from_site(text) or spreadsheet.read(text, is_typed=is_typed) or listed.read(text)


def with_paste(request: Request) -> Request:
    """If the stacks are really a pasted hand or spreadsheet, replace them with what it holds."""
    text = _unwrapped(request.options.stacks)
    try:
        with blame("file"):
            sheet = _from_site(text)
    except StacksDoubtError as doubt:
        doubt.option = "stacks"  # An answer takes the place of the paste.
        raise
    with blame("stacks", text):
        try:
            if sheet := sheet or spreadsheet.read(text, is_typed=True):
                return _checked(request.changed(stacks=""), sheet)
        except DoubtError as doubt:
            raise _or_shared_fault(request.changed(stacks=""), doubt) from None
    parts, notes = split(text)
    if parts == {"stacks": request.options.stacks} and not (notes or request.sheet.stacks):
        return request
    request = request.changed(stacks="")
    if request.has_stacks and parts.get("stacks"):
        parts, notes = parts | {"stacks": "", "bounties": ""}, (remark(Topic.STACKS_REPLACED),)
    typed = request.options.given()
    request = request.changed(**{name: text for name, text in parts.items() if name not in typed})
    return with_sheet(request, Sheet(notes))


def _checked(request: Request, sheet: Sheet) -> Request:
    request = with_sheet(request, sheet)
    consistency.check(request)
    return request


def _or_shared_fault(request: Request, doubt: DoubtError) -> InputError:
    """A question is not worth asking if every answer to it would be refused."""
    faults = []
    for choice in doubt.choices:
        try:
            if isinstance(choice, SheetChoice):
                _checked(request, choice.sheet)
        except InputError as fault:
            faults.append(fault)
    return faults[0] if faults and len(faults) == len(doubt.choices) else doubt


def _unwrapped(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\u00a0", " ").replace("\u202f", " ").strip("\ufeff \n")
    fenced = re.fullmatch(r"```(?:[a-z]{0,9}\n)?([^`]*)```", text)
    return fenced[1].strip(" \n") if fenced else text


def _from_site(text: str) -> Sheet | None:
    """The first reader that knows the text wins. A site's text may hold cards or chat."""
    unsupported.refuse_translation(text)
    if sheet := hand_history.read(text):
        return sheet
    unsupported.refuse_summary(text)
    if re.match(r'\{\s*["}]', text):
        from icm_core.reading.formats.sites import holdem_resources  # Its validator loads slowly.

        return holdem_resources.read(text)
    if sheet := poker_now.read_log(text) or poker_now.read_ledger(text):
        return sheet
    unsupported.refuse_other_hands(text)
    return seat_lines.read(text)


def with_sheet(request: Request, sheet: Sheet) -> Request:
    before = request.sheet
    if request.has_stacks and sheet.stacks:
        sheet = replace(sheet, stacks=(), bounties=(), notes=(remark(Topic.STACKS_REPLACED),))
    merged = Sheet(
        before.notes + sheet.notes,
        before.stacks or sheet.stacks,
        before.bounties or sheet.bounties,
        before.payouts or sheet.payouts,
        before.blind or sheet.blind,
    )
    return replace(request, sheet=merged)
