"""The finishing order, prizes and buy-in in a PokerStars tournament summary."""

import re
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from icm_core.errors import InputError
from icm_core.reading.text.digits import value_of

# A slash option turns line ends into spaces, so nothing here relies on them.
_HEADING = re.compile(r"(?i)PokerStars Tournament #\d+")
_PLACE = re.compile(r"(?<!\S)(\d{1,5}): ")
_SIGN = r"[$€£₹¥]"
_FIGURE = r"\d(?:[\d,.]{0,20}\d)?"
_ROW = re.compile(
    r"(?P<name>.{1,64}?)(?: \[(?P<entry>\d{1,3})\])? \((?:[^()]|\([^()]{0,40}\)){0,60}\),"
    rf" *(?:(?P<sign>{_SIGN})?(?P<prize>{_FIGURE}))?(?P<rest>.*)"
)
_BUYIN = re.compile(
    rf"Buy-In: (?P<sign>{_SIGN}?)(?P<parts>{_FIGURE}(?:/{_SIGN}?{_FIGURE}){{0,3}})"
    r"(?P<code> [A-Z]{3}\b)?"
)
_ENTRIES = re.compile(r"(?<!\S)(\d{1,6}) players")
_STARTED = re.compile(r"(\d{4}/\d\d/\d\d \d?\d:\d\d:\d\d) ET")


@dataclass(frozen=True)
class Summary:
    names: list[str]
    options: dict[str, str]  # What it says in place of options that were not typed.
    started: datetime | None


def read_summary(text: str) -> Summary | None:
    if not (headings := _HEADING.findall(text)):
        return None
    if len(headings) > 1:
        raise InputError("That holds several tournaments. Give one at a time.")
    head, *rest = _PLACE.split(text)
    rows = [row for part in rest[1::2] if (row := _ROW.match(part))]
    if not rows or list(map(int, rest[::2])) != list(range(1, len(rows) + 1)):
        raise InputError("I cannot read every place in that summary. List the players instead.")
    if any("still playing" in row["rest"] for row in rows):
        raise InputError("That summary was made before the tournament ended.")

    own, _, target = head.partition("Target Tournament")
    buyin, ticket = _BUYIN.search(own), _BUYIN.search(target)
    won, rebuys = dict[str, Decimal](), dict[str, int]()
    for row in rows:  # Someone who entered again keeps their best place, and all that they won.
        won[row["name"]] = won.get(row["name"], 0) + _prize(row, ticket)
        rebuys[row["name"]] = max(rebuys.get(row["name"], 0), int(row["entry"] or 1) - 1)

    sign = next((found["sign"] for found in (*rows, ticket) if found and found["sign"]), "")
    paid_places = max((place for place, prize in enumerate(won.values(), 1) if prize), default=0)
    options = {"payouts": "; ".join(f"{sign}{prize:f}" for prize in [*won.values()][:paid_places])}
    if buyin:
        to_pool, *on_top = _parts(buyin)  # A bounty and a fee are both outside the pool.
        parts = (f"{buyin['sign']}{part:f}" for part in (to_pool, sum(on_top)) if part)
        options["buyin"] = (paid := "+".join(parts)) and paid + (buyin["code"] or "")
        options["rebuys"] = ", ".join(f"{name} x{times}" for name, times in rebuys.items() if times)
    if entries := _ENTRIES.search(own):  # It may count each entry as a player.
        options["entries"] = str(max(int(entries[1]) - len(rows), 0) + len(won))
    return Summary(list(won), options, _started(head))


def _prize(row: re.Match[str], ticket: re.Match[str] | None) -> Decimal:
    cash = value_of(row["prize"] or "0")
    if not re.search(r"(?i)qualified for|ticket", row["rest"].partition("You ")[0]):
        return cash
    if not ticket:
        raise InputError("That summary does not say what its tickets are worth. List the players.")
    return cash + sum(_parts(ticket))


def _parts(buyin: re.Match[str]) -> list[Decimal]:
    return [value_of(part) for part in re.findall(_FIGURE, buyin["parts"])]


def _started(head: str) -> datetime | None:
    if not (found := _STARTED.search(head)):
        return None
    try:
        eastern = ZoneInfo("America/New_York")
        return datetime.strptime(found[1], "%Y/%m/%d %H:%M:%S").replace(tzinfo=eastern)
    except ValueError:
        raise InputError("The summary's date does not exist.", found.span()) from None
