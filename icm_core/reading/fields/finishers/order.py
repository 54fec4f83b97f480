"""Give each player in a told result a place, or ask where the order is in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError
from icm_core.reading.fields.finishers.shapes import LAST
from icm_core.reading.fields.finishers.story import Group, Placed, Story

Writer = Callable[[Sequence[Placed]], str]
_MIXED = "Give every player a place from 1st down, or give none."


def ranked(story: Story, first: int, size: int, write: Writer) -> list[Placed]:
    """Return the players, best first. The places run from `first` to `size`, and may have gaps."""
    players = list(story.players.values())
    _ask_if_places(players, write)
    size = max(size, first - 1 + len(players))
    told = [group for group in story.listed if group[0].place != LAST]
    for player in players:
        player.place = size if player.place == LAST else player.place
    _note_a_winner_by_prize(story)
    taken = _taken(players)
    free = [place for place in range(first, size + 1) if place not in taken]
    said = [group for group in story.listed if group[0].place not in (None, size)]
    counts_up = len(said) > 1 and all(_place(one) > _place(other) for one, other in pairwise(said))

    for group in story.gone + story.listed * counts_up:
        _fill(group, free, from_the_bottom=True)
    unplaced = [group for group in story.listed if not group[0].place]
    for group in unplaced:
        _fill(group, free, from_the_bottom=False)
    if len(unspoken := [p for p in players if not story.is_ranked(p)]) > (free[:1] == [first]):
        raise InputError(f"Where did {unspoken[-1].name} finish?", unspoken[-1].span)
    _fill(unspoken, free, from_the_bottom=False)
    if len(story.unranked) == 1:
        _fill(story.unranked, free, from_the_bottom=False)

    if unplaced and any(_place(one) > _place(other) for one, other in pairwise(told)):
        raise _doubt(story, size - first + 1, write)
    order = sorted(players, key=lambda player: player.place or size + 1)
    for one, other in story.pairs:
        if one.place != other.place and not (one.won or other.won) and [one] in unplaced:
            raise _pair_doubt(order, one, other, write)
    return order


def _place(group: Group) -> int:
    return group[0].place or 0


def _ask_if_places(players: Sequence[Placed], write: Writer) -> None:
    """Ask whether the numbers in `Cy 2, Ann 1, Bob 3` are places, and not winnings."""
    numbers = [int(p.won.text) for p in players if p.won and p.won.is_bare and not p.place]
    if len(players) > 1 and sorted(numbers) == list(range(1, len(players) + 1)):
        placed = [replace(p, place=n, won=None) for p, n in zip(players, numbers, strict=True)]
        choices = [Choice("They are places", write(sorted(placed, key=lambda p: p.place or 0)))]
        question = "Are those numbers places? Give winnings a currency sign."
        raise DoubtError(question, WHOLE_TEXT, choices)


def _note_a_winner_by_prize(story: Story) -> None:
    """In `Ann 2nd $60, Cy won $100`, only first place is left for Cy."""
    unplaced = [player for player in story.players.values() if not player.place]
    prizes = [player.won.value for player in story.players.values() if player.won and player.place]
    is_first_free = all(player.place != 1 for player in story.players.values())
    if (
        prizes
        and is_first_free
        and len(unplaced) == 1
        and (won := unplaced[0].won)
        and won.value > max(prizes)
    ):
        unplaced[0].place = 1


def _taken(players: Sequence[Placed]) -> set[int]:
    """Return the places in use. Two who tie for second take up third as well."""
    taken: set[int] = set()
    for place in sorted(player.place for player in players if player.place):
        while place in taken:
            place += 1
        taken.add(place)
    return taken


def _fill(group: Group, free: list[int], *, from_the_bottom: bool) -> None:
    if not (group := [player for player in group if not player.place]):
        return
    if len(free) < len(group):
        raise InputError(_MIXED)
    places = [free.pop(-1 if from_the_bottom else 0) for _ in group]
    for player in group:
        player.place = min(places)


def _doubt(story: Story, places: int, write: Writer) -> InputError:
    """Ask about the order of a list such as `Tom, Dave, Sarah won`, which may run upward."""
    told = [player for group in story.listed for player in group]
    if told[-1].place != 1 or len(told) < len(story.players):
        return InputError(_MIXED)
    readings = [told[::-1], [told[-1], *told[:-1]]] if len(told) == places else []
    choices = [_choice(" > ".join(each.name for each in order), order, write) for order in readings]
    if story.words.players:  # A deal can do with its winner alone.
        choices.insert(0, Choice(f"{told[-1].name} won", write(told[-1:])))
    question = f"I read that {told[-1].name} won, but not where the others finished."
    return DoubtError(question, WHOLE_TEXT, choices)


def _pair_doubt(order: list[Placed], one: Placed, other: Placed, write: Writer) -> DoubtError:
    swapped = [other if each is one else one if each is other else each for each in order]
    choices = [
        _choice(f"{one.name} above {other.name}", order, write),
        _choice(f"{other.name} above {one.name}", swapped, write),
        Choice(
            "They tied", write([replace(p, place=one.place) if p is other else p for p in order])
        ),
    ]
    return DoubtError(f"Who finished higher, {one.name} or {other.name}?", WHOLE_TEXT, choices)


def _choice(label: str, order: Sequence[Placed], write: Writer) -> Choice:
    places = sorted(player.place or 0 for player in order)
    return Choice(
        label, write([replace(p, place=n or None) for p, n in zip(order, places, strict=True)])
    )
