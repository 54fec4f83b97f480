"""Read a typed finishing order, and write one so that it reads back the same."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from icm_core.reading import doubts
from icm_core.reading.fields import takings
from icm_core.reading.fields.finishers.order import ranked
from icm_core.reading.fields.finishers.shapes import GRAMMAR, LAST
from icm_core.reading.fields.finishers.story import Placed, Story
from icm_core.reading.fields.naming import as_typed
from icm_core.reading.fields.prose import Prose
from icm_core.reading.fields.takings import Takings
from icm_core.reading.matching import Match, covers
from icm_core.table import ordinal

_OF_THE_NIGHT = ("payouts", "date", "entries", "buyin", "rebuys", "fee", "pool")


@dataclass(frozen=True)
class Result:
    finishers: list[Placed]  # Best first. Only those who just "also played" have no place.
    takings: Takings = field(default_factory=Takings)
    payouts: str = ""
    date: str = ""


def read_result(text: str, players: Collection[str] = (), first: int = 1, size: int = 0) -> Result:
    """Read who finished where. If they are known, give the `players` and the field's `size`.

    >>> [each.name for each in read_result("Dee went out first, then Bob. Cy won").finishers]
    ['Cy', 'Bob', 'Dee']
    """
    return doubts.answerable(partial(_read, players, first, size), text)


def listing(finishers: Sequence[Placed]) -> str:
    return "\n".join(map(_line, finishers))


def _line(player: Placed) -> str:
    parts = [f"{player.place}." if player.place else "Also played:", as_typed(player.name)]
    if won := player.won:
        share = (
            won
            if player.shared_by == 1
            else type(won)(round(won.value / player.shared_by, 2), "", won.currencies)
        )
        parts.append(("+" if player.is_net and won.value >= 0 else "") + share.written)
    counts = ", ".join(f"{count:g} {kind}" for kind, count in player.counts.items() if count)
    return " ".join([*parts, f"({counts})"] if counts else parts)


def _read(players: Collection[str], first: int, size: int, text: str) -> Result:
    words = Prose(text, "pool", "results", names=True, players=players)
    build = partial(_result, words, first, size)
    return doubts.settled(words, covers(words, GRAMMAR), partial(_written, words), build)


def _result(words: Prose, first: int, size: int, said: list[Match[str]]) -> Result:
    story, of_the_night = Story(words), list[Match[str]]()
    facts = Takings()
    for match in said:
        if match.meaning in _OF_THE_NIGHT:
            of_the_night.append(match)
        elif not story.players and match.meaning in ("won", "bought"):
            facts = facts.with_facts(**_of_everyone(match))
        else:
            story.hear(match)
    story.close()

    def rewritten(order: Sequence[Placed]) -> str:
        return "\n".join([*(words.typed(m.start, m.end) for m in of_the_night), listing(order)])

    return Result(
        ranked(story, first, size, rewritten),
        facts.with_facts(**vars(takings.taken(of_the_night))),
        next((match["PRIZES"] for match in of_the_night if match["PRIZES"]), ""),
        next((match["DATE"] for match in of_the_night if match["DATE"]), ""),
    )


def _of_everyone(match: Match[str]) -> dict[str, object]:
    """Read figures that come before any player as the buy-in, or as the night's purchases."""
    if match["WINNINGS"]:
        return {"buyin": takings.Price(match["WINNINGS"][0])}
    is_bought = match["BOUGHT"] in ("rebuys", "addons") and match["HOW_MANY"]
    return {match["BOUGHT"]: takings.Purchase(match["HOW_MANY"])} if is_bought else {}


def _written(words: Prose, match: Match[str]) -> str:
    """Write a match as it was typed, with its names and its place beyond doubt."""
    if match.meaning == "absent":
        return ""
    parts, at = [], match.start
    for name, (start, end, value) in sorted(match.slots.items(), key=lambda slot: slot[1].start):
        if name in ("WHO", "GROUP", "NAME", "NAMES", "OTHER"):
            text = " and ".join(map(as_typed, [value] if isinstance(value, str) else value))
        elif name in ("PLACE", "PLACE_AFTER") and value != LAST:
            text = ordinal(value)
        elif name == "WINNINGS" and value:
            text = "won " + "+" * (value[1] and value[0].value >= 0) + value[0].written
        else:
            continue
        parts += [words.typed(at, start) if at < start else "", text]
        at = end
    return " ".join(filter(None, [*parts, words.typed(at, match.end) if at < match.end else ""]))
