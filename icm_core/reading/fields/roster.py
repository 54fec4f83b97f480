"""Pick a player by name, mention or seat."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from icm_core.errors import WHOLE_TEXT, InputError, UnknownSpeakerError, pointing_at
from icm_core.names import folded, unaccented
from icm_core.reading.fields.entries import clean_name, mentioned
from icm_core.reading.text.budget import spend
from icm_core.reading.text.words import tidy
from icm_core.table import Player

ME = ("me", "i", "myself")

_Key = TypeVar("_Key", bound=Hashable)


class Roster:
    """The players, indexed, so that a list of names costs no search of the field for each."""

    def __init__(self, players: Sequence[Player], me: int | None = None) -> None:
        """`me` is the seat of whoever is speaking."""
        self._players, self._me = players, me

    def pick(self, text: str) -> int:
        """Return the seat that a name, the start of one, a mention or a seat number stands for."""
        spend(len(text) + 1)
        span = (0, len(text))
        found = self._seats(clean_name(tidy(text)).casefold(), span)
        if len(found) > 1:
            seats = " or ".join(f"#{seat + 1}" for seat in sorted(found)[:4])
            message = f"That could be more than one player. Use a seat number: {seats}."
            raise InputError(message, span)
        if not found:
            last = len(self._players)
            raise InputError(
                f"There is no such player. Use a name, or a seat from 1 to {last}.", span
            )
        return found.pop()

    def pick_several(self, text: str) -> frozenset[int]:
        """Return the seats in `Ann`, `Ann and Bob` or `nobody`."""
        with suppress(InputError):  # One name may hold a comma.
            return frozenset([self.pick(text)])
        if text.casefold() in ("", "nobody", "none"):
            return frozenset()
        with pointing_at(WHOLE_TEXT):
            return frozenset(map(self.pick, re.split(r",? and |[,;&+]", text)))

    def _seats(self, wanted: str, span: tuple[int, int]) -> set[int]:
        found = set(self._by_name.get(wanted, ()))
        if not found and (suggestion := re.fullmatch(r"(\d{1,6})\. .{1,99} \(.+\)", wanted)):
            wanted = f"#{suggestion[1]}"  # A phone may send autocomplete's label, not its value.
        number = re.fullmatch(r"(#|seat ?|p|player ?)?(\d{1,6})", wanted)
        if number and not (found and number[1]):
            found.update(self._numbered(int(number[2])))

        if wanted in ME and self._me is not None:
            found.add(self._me)
        if person := mentioned(wanted):
            found.update(self._by_person.get(person, ()))
        if not found and re.fullmatch(r"(the )?((chip )?leader|big stack)", wanted):
            found.update(self._leaders)
        if not found and wanted in ME:
            raise UnknownSpeakerError(span=span)
        if not found and not number and (start := wanted.removeprefix("@")):
            found.update(self._by_name.get(start) or self._nearest(start))
        return found

    def _nearest(self, start: str) -> list[int]:
        """Return the seats whose names start so. Accents are optional, but count if typed."""
        bare = unaccented(start)
        seats = self._starting_with(bare)
        as_spelt = [seat for seat in seats if folded(self._players[seat].name).startswith(start)]
        if bare != start and as_spelt:
            return as_spelt
        return self._by_unaccented.get(bare) or seats

    def _numbered(self, number: int) -> list[int]:
        """Return the seat labelled `P<number>`, or else that position. A bust can part the two."""
        if labelled := self._by_name.get(f"p{number}"):
            return labelled[:1]
        if not 1 <= number <= len(self._players):
            return []
        return [] if re.fullmatch(r"[Pp]\d+", self._players[number - 1].name) else [number - 1]

    def _starting_with(self, start: str) -> list[int]:
        names = self._alphabetical
        first = bisect_left(names, start)
        end = bisect_left(names, True, first, key=lambda name: not name.startswith(start))
        return [seat for name in names[first:end] for seat in self._by_unaccented[name]]

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        return _seats_by(folded(player.name) for player in self._players)

    @cached_property
    def _by_unaccented(self) -> dict[str, list[int]]:
        return _seats_by(unaccented(player.name) for player in self._players)

    @cached_property
    def _by_person(self) -> dict[int | None, list[int]]:
        return _seats_by(player.user_id for player in self._players)

    @cached_property
    def _alphabetical(self) -> list[str]:
        return sorted(self._by_unaccented)

    @cached_property
    def _leaders(self) -> list[int]:
        most = max(player.chips for player in self._players)
        return [seat for seat, player in enumerate(self._players) if player.chips == most]


def _seats_by(keys: Iterable[_Key]) -> dict[_Key, list[int]]:
    seats = defaultdict(list)
    for seat, key in enumerate(keys):
        if key:
            seats[key].append(seat)
    return seats
