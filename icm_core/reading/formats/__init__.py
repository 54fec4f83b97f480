"""Recognise a file or a paste by its content, and fold what it holds into a request."""

import re
from collections.abc import Callable
from dataclasses import replace

from icm_core.errors import InputError, blame
from icm_core.reading.formats import (
    hand_history,
    message,
    poker_now,
    seat_lines,
    spreadsheet,
    summary,
)
from icm_core.reading.formats.sheet import Sheet
from icm_core.reading.request import Request

MAX_FILE_BYTES = 8 * 2**20

Reader = Callable[[str], Sheet | None]


def _json(text: str) -> Sheet | None:
    if not re.match(r'\{\s*["}]', text):
        return None
    from icm_core.reading.formats import holdem_resources  # Its validator is slow to load.

    return holdem_resources.read(text)


# The first reader that knows the text wins. Those in the first list may hold cards or chat.
_SITE_READERS: list[Reader] = [
    _json,
    hand_history.read,
    summary.read,
    poker_now.read_log,
    poker_now.read_ledger,
    seat_lines.read,
]
_WRITTEN_READERS: list[Reader] = [spreadsheet.read, message.read]


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"A file can be up to {MAX_FILE_BYTES >> 20} MiB.", option="file")


def with_file(request: Request, data: bytes) -> Request:
    """Fill in the options that were not typed from a file."""
    check_file_size(len(data))
    with blame("file"):
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            raise InputError(
                "That is not UTF-8 text. Save it as CSV UTF-8, or as plain UTF-8 text."
            )
        if not (text := _unwrapped(text)):
            raise InputError("The file is empty.")
        sheet = _first(_SITE_READERS + _WRITTEN_READERS, text)
    return _filled(request, sheet or Sheet(("Read the file as a list of stacks.",), stacks=text))


def with_paste(request: Request) -> Request:
    """If the stacks are really a pasted hand or spreadsheet, replace them with what it holds."""
    text = _unwrapped(request["stacks"])
    with blame("file"):
        sheet = _first(_SITE_READERS, text)
    with blame("stacks"):
        sheet = sheet or _first(_WRITTEN_READERS, text)
    return _filled(request.changed({"stacks": ""}), sheet or Sheet((), stacks=text))


def _unwrapped(text: str) -> str:
    text = re.sub("[\u00a0\u202f]", " ", re.sub("\r\n?", "\n", text)).strip("\ufeff \n")
    fenced = re.fullmatch(r"```(?:[a-z]{0,9}\n)?([^`]*)```", text)
    return fenced[1].strip(" \n") if fenced else text


def _first(readers: list[Reader], text: str) -> Sheet | None:
    return next((sheet for read in readers if (sheet := read(text))), None)


def _filled(request: Request, sheet: Sheet) -> Request:
    found = {
        "stacks": sheet.stacks,
        "bounties": sheet.bounties,
        "payouts": sheet.payouts,
        "blind": sheet.blind,
    }
    notes = sheet.notes
    if request["stacks"] and sheet.stacks:
        found |= {"stacks": "", "bounties": ""}
        notes = ("The typed stacks replace those in the file.",)
    filled = {option: text for option, text in found.items() if text and not request[option]}
    return replace(request.changed(filled), source=(*request.source, *notes))
