"""Read the stacks after the latest hand in a history, or from seat lines pasted alone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from icm_core.errors import InputError
from icm_core.notes import Note, Topic, remark
from icm_core.reading.formats.sites.dialects import Dialect, dialects, pattern
from icm_core.reading.formats.sites.replay import Replay, button_for, left_of, small_blind_notes
from icm_core.reading.formats.sites.unread import PART_OF_A_HAND, ask_about_unknown_lines, unsure
from icm_core.reading.sheet import Sheet, Stack, sheet_of
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.digits import value_of
from icm_core.reading.text.figures import Amount

_LINE_START = r"^[ \t\ufeff]{0,9}"
_TIME = r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)[ T-]{1,3}(\d\d?):(\d\d?)(?::(\d\d?))?"
_BUTTON = r"Seat #?(\d{1,3}) is the button"
_SEAT_LABEL = r"\bSeat +\d{1,3}:"
_SEND_IT_WHOLE = "Upload the whole hand, or paste it in the form."
_LONGEST_LINE = 400  # Only chat runs longer.
_MOST_LINES = 1000
_CASH_BUYIN = re.compile(r"Tournament #\d+, [$€£]\d")  # Play money has no sign.


@dataclass(frozen=True)
class Hand:
    dialect: Dialect
    id: str
    header: str
    parts: list[str]  # The play, and then the summary.

    @property
    def time(self) -> tuple[int, ...]:
        if not (match := pattern(_TIME).search(self.header)):
            raise InputError(f"Hand #{self.id} has no date and time, so the file may be cut off.")
        return tuple(map(int, match.groups("0")))

    @cached_property
    def lines(self) -> list[str]:
        return self._lines_of(self.parts[0])

    @property
    def summary(self) -> list[str]:
        return self._lines_of(self.parts[-1].partition("\n")[2])

    @cached_property
    def seats(self) -> dict[int, Stack]:
        found = filter(None, map(pattern(self.dialect.seat).match, self.lines))
        return dict(sorted({int(seat["seat"]): _stack_of(seat) for seat in found}.items()))

    @property
    def has_whole_summary(self) -> bool:
        return sum(map(_is_result, self.summary)) >= len(self.seats)

    def said(self, wording: str) -> dict[str, re.Match[str]]:
        """Find the lines of play that start with a wording, by the player that they name."""
        return {found["name"]: found for found in map(pattern(wording).match, self.lines) if found}

    def _lines_of(self, text: str) -> list[str]:
        if len(lines := re.findall(r"\S.*", text)) > _MOST_LINES:
            raise InputError(f"Hand #{self.id} has too many lines to be one hand.")
        return [row.strip() for row in lines if len(row) < _LONGEST_LINE and ' said, "' not in row]


def read(text: str) -> Sheet | None:
    if not (hands := split_hands(text)):
        return None
    _check_whole(hands, text)
    _check_one_tournament(hands)
    newest_first = hands[::-1] if hands[0].time <= hands[-1].time else hands
    hand = max(newest_first, key=lambda hand: hand.time)
    when = "{}-{:02}-{:02} {:02}:{:02}".format(*hand.time)
    topic = Topic.READ_LATEST_HAND if len(hands) > 1 else Topic.READ_HAND
    source = remark(topic, site=hand.dialect.site, hand=hand.id, when=when, hands=len(hands))
    return _sheet_after(hand, source)


def split_hands(text: str) -> list[Hand]:
    for dialect in (each for each in dialects().values() if each.header):
        if headers := list(pattern(_LINE_START + dialect.header).finditer(text)):
            summary = pattern(_LINE_START + dialect.summary)
            ends = [following.start() for following in headers[1:]] + [len(text)]
            return [
                Hand(dialect, header["id"], header["rest"], summary.split(text[header.end() : end]))
                for header, end in zip(headers, ends, strict=True)
            ]
    return []


def _check_whole(hands: list[Hand], text: str) -> None:
    for hand in hands:
        if "*** summary" in hand.header.casefold():
            raise InputError(f"The hand has lost its line breaks. {_SEND_IT_WHOLE}")
        if len(hand.parts) < 2:
            raise InputError(f"Hand #{hand.id} is cut off before its summary. {_SEND_IT_WHOLE}")
    if len(pattern(_LINE_START + hands[0].dialect.summary).findall(text)) > len(hands):
        raise InputError("The first line of one hand is cut off or damaged.")
    last_line = text.rstrip().rpartition("\n")[2].strip().casefold()
    lacks_results = hands[0].has_whole_summary and not hands[-1].has_whole_summary
    if lacks_results or last_line.startswith(("poker", "game h", "game s", "game i")):
        raise InputError(f"The file is cut off at the end of hand #{hands[-1].id}.")


def _check_one_tournament(hands: list[Hand]) -> None:
    found = [re.search(r"(?i)Tournament #(\w+)", hand.header) for hand in hands]
    if hands[0].dialect.names_tournament and not all(found):
        raise InputError("These are cash game hands, which have no prizes to deal.")
    if (count := len({match[1] for match in found if match})) > 1:
        raise InputError(f"This file holds {count} tournaments. Send the hands of one.")


def _sheet_after(hand: Hand, source: Note) -> Sheet:
    replay = replayed(hand)
    bounties = {seat.name: seat.bounty for seat in hand.seats.values()}
    for name, won in hand.said(r"NAME wins MONEY for .+ increases by MONEY to (MONEY)").items():
        if name not in bounties:
            raise InputError(f"In hand #{hand.id}, a bounty goes to a player with no seat.")
        bounties[name] = read_amount(won[2])
    stacks = (Stack(name, Amount(n), bounties.get(name)) for name, n in replay.stacks.items())

    places = hand.said(r"NAME finished the tournament in (\d{1,7})\w\w place")
    is_over = any(replay.stacks.get(name) for name in places)
    field = Topic.TOURNAMENT_OVER if is_over else Topic.LAST_TABLE if places else Topic.ONE_TABLE
    notes = [source, remark(field)]
    if _CASH_BUYIN.search(hand.header) and "Home Game" not in hand.header:
        notes.append(remark(Topic.SITE_PAYS))
    if hand.dialect.has_dead_button:
        notes += small_blind_notes(replay.stacks, replay.last_to["big_blind"])
    level = pattern(r"(?:\(|Game Id: \d+ )(NUMBER)/(NUMBER)").search(hand.header)
    blinds = replay.level(*map(value_of, level.groups())) if level else None
    sheet = sheet_of(_with_button(stacks, _next_button(hand, replay)), notes, blind=blinds)

    if waiting := " and ".join([*hand.said(r"Seat \d+: NAME will be allowed to play after")][:3]):
        question = f"The hand shows no stack for {waiting}, who had to wait for the button."
        raise unsure(sheet, f"{question} Type the stacks, with theirs.")
    left = min((int(place[2]) for place in places.values()), default=0) - 1
    if not is_over and left > len(sheet.stacks):
        question = f"{left:,} players are left and only {len(sheet.stacks)} are here"
        raise unsure(sheet, f"{question}, so other tables remain. Type every table's stacks.")
    ask_about_unknown_lines(replay, sheet)
    return sheet


def replayed(hand: Hand) -> Replay:
    dialect, seat = hand.dialect, pattern(hand.dialect.seat)
    replay = Replay(dialect, f"#{hand.id}", {s.name: s.chips.value for s in hand.seats.values()})
    for line in (line for line in hand.lines if not seat.match(line)):
        replay.play(line, dialect.moves)
    for line in hand.summary:
        replay.play(line, dialect.summary_moves)
    results = set(filter(_is_result, hand.summary))
    replay.unknown = [line for line in replay.unknown if line not in results]
    replay.finish()
    if dialect.has_short_all_ins:
        losers = hand.said(r"NAME: raises .+ and is all-in$").keys() - replay.paid
        replay.stacks |= dict.fromkeys(losers, Decimal(0))
    return replay


def _next_button(hand: Hand, replay: Replay) -> str:
    stacks, big_blind = replay.stacks, replay.last_to["big_blind"]
    is_heads_up = sum(map(bool, stacks.values())) == 2
    if big_blind and (hand.dialect.has_dead_button or is_heads_up):
        return button_for(stacks, left_of(stacks, big_blind))
    if not (hand.seats and (button := pattern(_BUTTON).search("\n".join(hand.lines)))):
        return ""
    seat = max([seat for seat in hand.seats if seat <= int(button[1])] or hand.seats)
    return left_of(stacks, hand.seats[seat].name, hand.said(rf"{hand.dialect.seat} out of hand"))


def read_seat_lines(text: str) -> Sheet | None:
    """Read seat lines that were pasted without a hand, taking their stacks as written."""
    if not (seats := list(pattern("SEAT").finditer(text))):
        seats = list(pattern("SHORT_SEAT").finditer(text))
        if not seats or any(map(_is_from_a_report, seats)):
            return None
    if len(pattern(_SEAT_LABEL).findall(text)) > len(seats):
        raise InputError("A seat line is cut off, or its stack cannot be read.")
    if re.search(r"\*\*\* |: (posts|raises|calls|folds)\b", text):
        raise InputError(PART_OF_A_HAND)
    button = pattern(_BUTTON).search(text)
    holder = next((seat["name"] for seat in seats if button and seat["seat"] == button[1]), "")
    note = remark(Topic.READ_SEAT_LINES, seats=len(seats))
    return sheet_of(_with_button(map(_stack_of, seats), holder), [note])


def _is_from_a_report(seat: re.Match[str]) -> bool:
    """Whether the line has a second figure, so that the one in brackets is not the stack."""
    after = seat.string[seat.end() : seat.end() + 80].partition("\n")[0]
    before = re.search(r"(?i)[ :–-](?:\d[\d,.]{2,}|[\d.]+[km])(?: chips)?$", seat["name"])
    return bool(before or re.search(r"\d", pattern(_SEAT_LABEL).split(after)[0]))


def _stack_of(seat: re.Match[str]) -> Stack:
    bounty = read_amount(seat["bounty"]) if seat["bounty"] else None
    return Stack(seat["name"], Amount(value_of(seat["chips"])), bounty)


def _with_button(stacks: Iterable[Stack], holder: str) -> list[Stack]:
    return [replace(each, position="BTN") if each.name == holder else each for each in stacks]


def _is_result(line: str) -> bool:
    return line.casefold().startswith("seat ") or "Collects:" in line
