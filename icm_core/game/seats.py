"""Decide who each typed name on a card is. Seating someone never votes for them.

A seat is for whoever held that name on the game's last card, or else for whoever goes by it.
Anyone who was moved from it, or who answered on its behalf as a host does, is someone else.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from icm_core.deal.state import Deal, Seat
from icm_core.league.players import Directory, account_of, is_placeholder, player_key
from icm_core.names import folded


def seated(deal: Deal, earlier: Sequence[Deal], known: Directory) -> Deal:
    """Seat people on a new card. `earlier` has the game's other cards, oldest first."""

    def by_screen_name(name: str) -> int | None:
        return account_of(known.player(player_key(name)))

    seats = list(deal.seats)
    for index, owner in _owners([*earlier, deal], by_screen_name).items():
        remembered = owner == by_screen_name(seats[index].name)
        seats[index] = replace(seats[index], holder=owner, remembered=remembered)
    return replace(deal, seats=tuple(seats))


def own_seat(deal: Deal, person: int, display_name: str) -> int | None:
    """Return the free seat that is plainly this person's, so that they need not be asked."""
    owners = _owners([deal], lambda name: person if folded(name) == folded(display_name) else None)
    return next(iter(owners), None)


def _owners(cards: Sequence[Deal], goes_by: Callable[[str], int | None]) -> dict[int, int]:
    """Return whose the last card's free seats are. Someone who fits two seats gets neither."""
    deal = cards[-1]
    owners = {index: _owner(deal.seats[index], cards, goes_by) for index in deal.free_seats}
    fits = Counter([*owners.values(), *(seat.holder for seat in deal.seats)])
    return {index: owner for index, owner in owners.items() if owner and fits[owner] == 1}


def _owner(seat: Seat, cards: Sequence[Deal], goes_by: Callable[[str], int | None]) -> int | None:
    *earlier, deal = cards
    if is_placeholder(seat.name) or len(_namesakes(deal, seat.name)) > 1:
        return None
    before = [found for card in earlier if (found := _namesakes(card, seat.name))]
    if before and len(before[-1]) == 1 and before[-1][0].holder:
        return before[-1][0].holder
    person = goes_by(seat.name)
    is_anothers = seat.named_after not in (None, person)
    is_ruled_out = any(person in _ruled_out(card, seat.name) for card in cards)
    return None if is_anothers or is_ruled_out else person


def _namesakes(deal: Deal, name: str) -> list[Seat]:
    return [seat for seat in deal.seats if folded(seat.name) == folded(name)]


def _ruled_out(deal: Deal, name: str) -> set[int | None]:
    """Return the people whom a card shows not to be the player of this name."""
    moved = {c.was for c in deal.corrections if deal.seats[c.seat] in _namesakes(deal, name)}
    return moved | {seat.vote.by for seat in _namesakes(deal, name) if seat.vote}
