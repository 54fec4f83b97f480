"""Recognise a file or a paste by its content, and add what it holds to a request."""

import re
from collections.abc import Iterator
from dataclasses import replace

from icm_core.errors import DoubtError, InputError, blame
from icm_core.notes import Topic, remark
from icm_core.reading.fields.stacks import split
from icm_core.reading.formats import listed
from icm_core.reading.formats.decoding import text_of
from icm_core.reading.formats.rows import spreadsheet
from icm_core.reading.formats.sites import hand_history, poker_now, unread
from icm_core.reading.request import Request
from icm_core.reading.sheet import Sheet, SheetChoice, StacksDoubtError
from icm_core.reading.text.amounts import currency_code
from icm_core.reading.text.budget import spend

MAX_FILE_BYTES = 8 * 2**20
_BYTES_PER_COST = 3  # Most of a file is only searched.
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
    spend(len(data) // _BYTES_PER_COST)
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
    for fault in _faults(request := with_sheet(request, sheet)):
        raise InputError(fault)
    return request


def _or_shared_fault(request: Request, doubt: DoubtError) -> InputError:
    """Return the question, or a refusal if every answer to it would be refused."""
    sheets = [choice.sheet for choice in doubt.choices if isinstance(choice, SheetChoice)]
    faults = [next(_faults(with_sheet(request, sheet)), "") for sheet in sheets]
    return InputError(faults[0]) if faults and all(faults) else doubt


def _faults(request: Request) -> Iterator[str]:
    """Yield the sheet's faults by player name, apart from any that a typed option overrides."""
    options, sheet = request.options, request.sheet
    seen, first_in = set[str](), dict[str, str]()
    for seat, entry in enumerate(sheet.stacks, 1):
        if entry.name and entry.name.casefold() in seen:
            yield f"The name “{entry.name}” appears twice. Add an initial to one."
        seen.add(entry.name.casefold())
        first_in.setdefault(entry.amount.unit, entry.name or f"P{seat}")
    if "%" in first_in:
        yield f"{first_in['%']}'s stack is a percent, and chips are needed."
    if first_in.keys() == {"bb", ""} and not (options.blind or sheet.blind):
        mixed = f"{first_in['bb']}'s stack is in big blinds, but {first_in['']}'s is in chips."
        yield f"{mixed} Give the blind, or use one or the other."
    rungs = sheet.payouts.rungs if sheet.payouts and not options.payouts else ()
    heads = enumerate(() if options.bounties else sheet.bounties, 1)
    sums, code = [("the prize", rung.amount) for rung in rungs], ""
    sums += [(f"{head.name or f'P{seat}'}'s bounty", head.amount) for seat, head in heads]
    for whose, amount in sums:
        try:
            code = currency_code([amount], code)
        except InputError as error:
            yield f"{error} See {whose} of {amount.text}."


def _unwrapped(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\u00a0", " ").replace("\u202f", " ").strip("\ufeff \n")
    fenced = re.fullmatch(r"```(?:[a-z]{0,9}\n)?([^`]*)```", text)
    return fenced[1].strip(" \n") if fenced else text


def _from_site(text: str) -> Sheet | None:
    """The first reader that knows the text wins. A site's text may hold cards or chat."""
    unread.refuse_translation(text)
    if sheet := hand_history.read(text) or poker_now.read_log(text) or poker_now.read_ledger(text):
        return sheet
    unread.refuse_other_files(text)
    if re.match(r'\{\s*["}]', text):
        from icm_core.reading.formats.sites import holdem_resources  # Its validator loads slowly.

        return holdem_resources.read(text)
    return hand_history.read_seat_lines(text)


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
