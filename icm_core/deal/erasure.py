"""Take one person out of a deal, leaving every amount as it was."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from icm_core.deal.state import ERASED, Deal, Seat, Status
from icm_core.names import folded, unaccented
from icm_core.notes import Note

_Person = TypeVar("_Person", int, int | None)
_MENTION = re.compile(r"<@!?(\d+)>")
_NAMING_NOBODY = {"the", "and", "for", "of", "in", "on", "to", "at", "is", "it", "my", "no"}


def people(deal: Deal) -> set[int]:
    """Return everyone whose id appears anywhere in the deal."""
    found = {deal.opener, deal.void.by if deal.void else None}
    for seat in deal.seats:
        found |= {seat.holder, seat.named_after, seat.vote.by if seat.vote else None}
    for correction in deal.corrections:
        found |= {correction.was, correction.now}
    found |= {offer.by for offer in deal.offers} | {result.by for result in deal.results}
    found |= set(deal.lineage.signers)
    found |= set(map(int, _MENTION.findall(deal.void.reason if deal.void else "")))
    return {person for person in found if person}


def erase(deal: Deal, who: int | str, names: Collection[str] = ()) -> Deal:
    """Erase a person by id, or by name if they never held their seat on Discord.

    `names` are what they are known to go by. Those alone never make a seat theirs.
    """
    known = {folded(name) for name in names}
    once_held = {change.seat for change in deal.corrections if change.was == who}

    def hidden(person: _Person) -> _Person:
        return ERASED if person == who else person

    def is_theirs(index: int, seat: Seat) -> bool:
        if isinstance(who, str):
            return seat.holder is None and folded(seat.name) == folded(who)
        was_theirs = index in once_held and not seat.named_after and folded(seat.name) in known
        return was_theirs or who in (seat.holder, seat.named_after)

    def scrubbed(index: int, seat: Seat) -> Seat:
        return replace(
            seat,
            name=f"Erased {index + 1}" if is_theirs(index, seat) else seat.name,
            holder=hidden(seat.holder),
            named_after=ERASED if is_theirs(index, seat) else seat.named_after,
            vote=seat.vote and replace(seat.vote, by=hidden(seat.vote.by)),
        )

    seats = tuple(scrubbed(index, seat) for index, seat in enumerate(deal.seats))
    if seats == deal.seats and who not in people(deal):
        return deal
    known |= {str(who), *(seat.name for i, seat in enumerate(deal.seats) if is_theirs(i, seat))}
    # With its opener gone, nobody could cancel it later.
    unfinished = deal.status is not Status.AGREED and (seats != deal.seats or who == deal.opener)
    if unfinished:
        seats = tuple(replace(seat, vote=None) for seat in seats)
    return replace(
        deal,
        opener=hidden(deal.opener),
        seats=seats,
        lineage=replace(
            deal.lineage,
            signers=tuple(map(hidden, deal.lineage.signers)),
            approved=tuple(person for person in deal.lineage.approved if person != who),
        ),
        amendment=None,
        status=Status.CANCELLED if unfinished else deal.status,
        offers=tuple(replace(offer, by=hidden(offer.by)) for offer in deal.offers),
        corrections=tuple(
            replace(change, was=hidden(change.was), now=hidden(change.now))
            for change in deal.corrections
        ),
        results=tuple(replace(result, by=hidden(result.by)) for result in deal.results),
        notes=tuple(note for note in deal.notes if not names_any(_typed_in(note), known)),
        void=deal.void
        and replace(
            deal.void,
            by=hidden(deal.void.by),
            reason="" if names_any(deal.void.reason, known) else deal.void.reason,
        ),
    )


def names_any(text: str, names: Collection[str]) -> bool:
    """Whether free text holds one of the names, or a word of one, as `Bob` is of `Bob Smith`."""
    words = {word for name in map(unaccented, names) for word in (name, *_words_of(name))}
    # Only Latin letters mark a longer word, since some scripts have no spaces.
    return any(
        re.search(f"(?<![a-z]){re.escape(word)}(?![a-z])", unaccented(text)) for word in words
    )


def _words_of(name: str) -> set[str]:
    spaced = (word for word in name.split() if len(word) > 1 and not word.isdecimal())
    return {*spaced, *re.findall(r"[^\W\d_]{3,}", name)} - _NAMING_NOBODY


def _typed_in(note: Note) -> str:
    return "\n".join(value for value in note.values.values() if isinstance(value, str))
