"""A file of hands, read as the stacks after the latest."""

import re
from itertools import pairwise

from icm_core.errors import InputError
from icm_core.notes import Topic, remark
from icm_core.reading.formats.questions import unsure
from icm_core.reading.formats.sites import unknown_lines
from icm_core.reading.formats.sites.dialects import DIALECTS, FINISHED, PPPOKER, SITES, WAITS
from icm_core.reading.formats.sites.hand import Hand
from icm_core.reading.sheet import Sheet, sheet_of

_SEND_IT_WHOLE = "Upload the whole hand, or paste it in the form."


def read(text: str) -> Sheet | None:
    if not (hands := split_hands(text)):
        return None
    _check_whole(hands, text)
    _check_one_tournament(hands)
    oldest_first = hands if hands[0].time <= hands[-1].time else hands[::-1]
    hand = max(reversed(oldest_first), key=lambda hand: hand.time)
    stacks, blinds, notes, unknown = hand.replayed()

    when = "{}-{:02}-{:02} {:02}:{:02}".format(*hand.time)
    topic = Topic.READ_LATEST_HAND if len(hands) > 1 else Topic.READ_HAND
    site = "PPPoker" if hand.dialect is PPPOKER else hand.site
    note = remark(topic, site=site, hand=hand.id, when=when, hands=len(hands))
    finishes = {m[1]: int(m[2]) for line in hand.lines if (m := FINISHED.fullmatch(line))}
    is_over = any(stack.chips.value and stack.name in finishes for stack in stacks)
    field = Topic.TOURNAMENT_OVER if is_over else Topic.LAST_TABLE if finishes else Topic.ONE_TABLE
    sheet = sheet_of(stacks, [note, remark(field), *notes], blind=blinds)
    if waiting := " and ".join(hand.players_in(WAITS)[:3]):
        question = f"The hand shows no stack for {waiting}, who had to wait for the button."
        raise unsure(sheet, f"{question} Type the stacks, with theirs.")
    if not is_over and (left := min(finishes.values(), default=0) - 1) > len(sheet.stacks):
        question = f"{left:,} players are left and only {len(sheet.stacks)} are here"
        raise unsure(sheet, f"{question}, so other tables remain. Type every table's stacks.")
    unknown_lines.ask_about(unknown, (stack.name for stack in stacks), sheet)
    return sheet


def split_hands(text: str) -> list[Hand]:
    for dialect in DIALECTS:
        if headers := list(dialect.header.finditer(text)):
            ends = [following.start() for _, following in pairwise(headers)] + [len(text)]
            return [
                Hand(dialect, SITES[h["site"].casefold()], h["id"], h["rest"], text[h.end() : end])
                for h, end in zip(headers, ends, strict=True)
            ]
    return []


def _check_whole(hands: list[Hand], text: str) -> None:
    summary = hands[0].dialect.summary
    for hand in hands:
        if "*** summary" in hand.header.casefold():
            raise InputError(f"The hand has lost its line breaks. {_SEND_IT_WHOLE}")
        if not summary.search(hand.body):
            raise InputError(f"Hand #{hand.id} is cut off before its summary. {_SEND_IT_WHOLE}")
    if len(summary.findall(text)) > len(hands):
        raise InputError("The first line of one hand is cut off or damaged.")
    last_line = text.rstrip().rpartition("\n")[2].strip().casefold()
    lacks_results = hands[0].has_whole_summary and not hands[-1].has_whole_summary
    if lacks_results or last_line.startswith(("poker", "game h", "game s", "game i")):
        raise InputError(f"The file is cut off at the end of hand #{hands[-1].id}.")


def _check_one_tournament(hands: list[Hand]) -> None:
    if not hands[0].dialect.names_tournament:
        return
    found = [re.search(r"(?i)Tournament #(\w+)", hand.header) for hand in hands]
    if not all(found):
        raise InputError("These are cash game hands, which have no prizes to deal.")
    if (count := len({match[1] for match in found if match})) > 1:
        raise InputError(f"This file holds {count} tournaments. Send the hands of one.")
