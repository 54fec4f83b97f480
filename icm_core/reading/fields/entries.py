"""An amount that may have a name, such as a stack or a bounty, and what a name may be."""

import re
import unicodedata
from dataclasses import dataclass, field

from icm_core.errors import InputError, Span
from icm_core.names import straightened
from icm_core.reading.languages import values, vocabulary, wording
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_NAME

_MENTION = re.compile(r"<@!?(\d{1,19})>")


@dataclass(frozen=True, slots=True)
class Entry:
    amount: Amount
    name: str = ""
    name_span: Span | None = field(default=None, compare=False)
    count: int = 1
    position: str = ""  # Such as BTN, SB or BB, where it was typed beside the name.

    @property
    def span(self) -> Span:
        """Where the name and the amount were typed, in either order."""
        amount = self.amount.span or (0, 0)
        name = self.name_span or amount
        return min(name[0], amount[0]), max(name[1], amount[1])

    @property
    def user_id(self) -> int | None:
        return mentioned(self.name) if "@" in self.name else None


def mentioned(text: str) -> int | None:
    match = _MENTION.fullmatch(text)
    return int(match[1]) if match and 0 < int(match[1]) < 2**63 else None


def clean_name(name: str) -> str:
    """Drop control and direction marks, which could rearrange the figures beside the name."""
    if not name.isprintable():
        name = "".join(
            " " if char != "\u200d" and unicodedata.category(char) in ("Cc", "Cf", "Cs") else char
            for char in name
        )
    return unicodedata.normalize("NFC", " ".join(name.split()))


def checked_name(name: str, span: Span | None = None) -> str:
    if len(name := straightened(clean_name(name))) > MAX_NAME:
        raise InputError(f"A name can be up to {MAX_NAME} characters long.", span)
    return name


def is_total(name: str) -> bool:
    return _is_one_of(name, "total")


def is_table_talk(name: str) -> bool:
    """Whether words beside a number are likelier a label than a name."""
    labels = ("total", "aside", "players", "stacks_label", "payouts_label", "blinds_label")
    return _is_one_of(name, *labels) or wording(name[:40]) in values("places")


def _is_one_of(name: str, *kinds: str) -> bool:
    known, words = vocabulary("common", "stacks").kinds, wording(name.rstrip(": ")[:40])
    return bool(words) and any(words in known[kind].get(words[0], ()) for kind in kinds)
