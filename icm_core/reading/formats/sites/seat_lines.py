"""Seat lines from a hand history, pasted alone and taken as they stand."""

import re

from icm_core.errors import InputError
from icm_core.notes import Topic, remark
from icm_core.reading.formats.sites.button import with_button
from icm_core.reading.sheet import Sheet, Stack, sheet_of
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.digits import value_of
from icm_core.reading.text.figures import Amount

PART_OF_A_HAND = (
    "This is part of a hand, so its seat lines are the stacks before it. "
    "Send the whole hand with its first line, or the seat lines alone."
)

NUMBER = r"\d(?:[\d,.]{0,20}\d)?"
MONEY = rf"[$€£¥₹]?{NUMBER}"
_SEAT_AND_NAME = r"Seat +(?P<seat>\d{1,3}): +(?P<name>.{1,80}?) +"
_STACK, _BOUNTY = rf"(?P<chips>{NUMBER})", rf"(?:, (?P<bounty>{MONEY}) bounty)?"
SEAT = re.compile(rf"(?i){_SEAT_AND_NAME}\([$€£]?{_STACK} in chips{_BOUNTY}\)")
SHORT_SEAT = re.compile(rf"(?i){_SEAT_AND_NAME}\( ?\$?{_STACK}{_BOUNTY} ?\)")
BUTTON = re.compile(r"Seat #?(\d{1,3}) is the button", re.IGNORECASE)
_LABEL = re.compile(r"\bSeat +\d{1,3}:", re.IGNORECASE)
_STACK_IN_NAME = re.compile(r"[ :–-](?:\d[\d,.]{2,}|[\d.]+[km])(?: chips)?$", re.IGNORECASE)


def read(text: str) -> Sheet | None:
    if not (seats := list(SEAT.finditer(text))):
        seats = list(SHORT_SEAT.finditer(text))
        if not seats or any(map(_is_from_a_report, seats)):
            return None
    if len(_LABEL.findall(text)) > len(seats):
        raise InputError("A seat line is cut off, or its stack cannot be read.")
    if re.search(r"\*\*\* |: (posts|raises|calls|folds)\b", text):
        raise InputError(PART_OF_A_HAND)
    stacks = list(map(stack_of, seats))
    if button := BUTTON.search(text):
        holder = next((seat["name"] for seat in seats if seat["seat"] == button[1]), "")
        stacks = with_button(stacks, holder)
    return sheet_of(stacks, [remark(Topic.READ_SEAT_LINES, seats=len(seats))])


def _is_from_a_report(seat: re.Match[str]) -> bool:
    """With another figure on the line, the one in brackets is an age or a count of big blinds."""
    after = seat.string[seat.end() : seat.end() + 80].partition("\n")[0]
    return bool(_STACK_IN_NAME.search(seat["name"]) or re.search(r"\d", _LABEL.split(after)[0]))


def stack_of(seat: re.Match[str]) -> Stack:
    bounty = read_amount(seat["bounty"]) if seat["bounty"] else None
    return Stack(seat["name"], Amount(value_of(seat["chips"])), bounty)
