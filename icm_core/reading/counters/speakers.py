"""Ask who said an offer, where its `I` may not be the player who asks about it."""

from collections.abc import Callable
from contextlib import suppress

from icm_core.errors import Choice, DoubtError, InputError
from icm_core.pricing.figures import Figures
from icm_core.reading.counters.phrase import OfferMatch
from icm_core.reading.counters.shapes import TALK, matched
from icm_core.reading.counters.words import OfferWords
from icm_core.table import Table

_MOST_OTHERS = 3

Pricer = Callable[[str, int | None], Figures]  # Of an offer, as one seat or nobody would say it.


def ask_if_anothers_words(
    text: str, table: Table, player: int, before: Figures, price: Pricer
) -> None:
    """Raise the question, with a choice for each player in whose mouth the offer makes sense."""
    words, matches = matched(text, table)
    if (matches and "SAYER" in matches[0].slots) or _priced(price, text, None):
        return
    own = _priced(price, text, player)
    others = [int(seat) for seat in (-table.chips).argsort(kind="stable") if seat != player]
    if not _says_you(words, matches):
        others = [seat for seat in others if table.chips[seat] > table.chips[player]]
        if not own or not any(_leads(own, player, s) > _leads(before, player, s) for s in others):
            return

    to_player = _addressed(words, matches, words.label(player))
    theirs = [
        Choice(table.name(seat), said)
        for seat in others
        if _priced(price, said := f"{words.label(seat)} says: {to_player}", player)
    ]
    mine = Choice(f"{table.name(player)} (me)", f"{words.label(player)} says: {text}")
    if theirs:
        raise DoubtError("Who said this?", choices=[*theirs[:_MOST_OTHERS], *[mine] * bool(own)])


def _priced(price: Pricer, text: str, speaker: int | None) -> Figures | None:
    with suppress(InputError):
        return price(text, speaker)
    return None


def _leads(figures: Figures, seat: int, other: int) -> bool:
    return figures.amounts[seat] > figures.amounts[other]


def _says_you(words: OfferWords, matches: list[OfferMatch]) -> bool:
    """The `you` in `what do you think` says nothing about the money."""
    said = (words.keys[match.start : match.end] for match in matches if match.meaning not in TALK)
    return any("you" in keys for keys in said)


def _addressed(words: OfferWords, matches: list[OfferMatch], name: str) -> str:
    """Put the name in place of each `you` that is one person. In `you split it`, it is several."""
    text = words.text
    for at in (match.start for match in reversed(matches) if not match.meaning):
        if words.key(at) == "you" and not words.ends("split", at + 1):
            start, end = words[at].span
            text = text[:start] + name + text[end:]
    return text
