"""Build a game's night from its main deal and its typed result, in either order."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from icm_core.deal.state import Deal, Result
from icm_core.game.state import Game
from icm_core.league.nights import (
    NOBODY,
    Finisher,
    Night,
    Record,
    aligned,
    dealt_in,
    following,
    namesakes,
    unplaced,
)
from icm_core.table import by_place, ordinal


def night_of(
    deal: Deal, game: Game | None, night: Night | None, player_of: Callable[[str], str] = str
) -> Night:
    """Return the night of a game that has a new main deal. What was typed about it is kept."""
    fresh, dealt = _first_record(deal, game), dealt_in(deal)
    if not night:
        return Night((fresh,), len(dealt))

    def carried(record: Record) -> Record:
        # Whoever was in a replaced deal, and is not in this one, no longer has its amount.
        stayed = namesakes(dealt, record.finishers, player_of).values()
        listed = (f for i, f in enumerate(record.finishers) if i >= night.dealt or i in stayed)
        record = aligned(replace(record, finishers=tuple(listed)), dealt, player_of)
        earlier, taken = fresh.finishers[len(dealt) :], {each.place for each in record.finishers}
        known = namesakes(earlier, record.finishers, player_of)
        unlisted = tuple(
            replace(each, key=NOBODY, name=f"{ordinal(each.place)} place") if i in known else each
            for i, each in enumerate(earlier)
            if each.won and each.place and each.place not in taken
        )
        return replace(record, finishers=record.finishers + unlisted)

    if night.dealt and len(night.records) == 1:  # Nobody has typed anything.
        return Night((fresh,), len(dealt))
    records = tuple(map(carried, night.records))
    is_outdated = night.void or night.record.currency.digits != fresh.currency.digits
    return Night((*records, fresh) if is_outdated else records, len(dealt))


def order_in(record: Record, deal: Deal, player_of: Callable[[str], str] = str) -> tuple[int, ...]:
    """Return a deal's finishing order as a record has it: all of it, or the paid places."""
    found = namesakes(dealt_in(deal), record.finishers, player_of)
    seats = {record.finishers[listed].place: seat for seat, listed in found.items()}
    places = range(1, len(deal.playing) + 1)
    if all(place in seats for place in places):
        return tuple(seats[place] for place in places)
    known = takewhile(lambda place: place in seats and place not in record.ties, places)
    return tuple(seats[place] for place in known)[: len(deal.left) or 1]


def with_result_of(night: Night | None, deal: Deal, player_of: Callable[[str], str] = str) -> Deal:
    """Give a new main deal the result that its game has already."""
    if deal.results or not night or night.void:
        return deal
    if not (order := order_in(night.record, deal, player_of)):
        return deal
    return replace(deal, results=(Result(order, (), night.record.by, night.record.at),))


def _first_record(deal: Deal, game: Game | None) -> Record:
    record, payouts = following(None, deal).record, game.payouts if game else None
    prizes, size = deal.opening.prizes, len(deal.seats)
    if payouts and payouts.currency.digits == record.currency.digits:
        record = replace(record, entries=max(size, payouts.entries), costs=payouts.costs)
        if by_place(payouts.prizes, size) == by_place(prizes, size):
            prizes = max(prizes, payouts.prizes, key=len)
    out = _players_out(deal, game)
    finishers = record.finishers + _earlier(out, prizes, len(deal.playing))
    entries = max(record.entries, len(finishers), len(deal.playing) + len(out))
    return replace(record, entries=entries, finishers=finishers)


def _players_out(deal: Deal, game: Game | None) -> list[Finisher]:
    seats = [unplaced(seat.name, seat.holder) for seat in deal.seats]
    players = [unplaced(p.name, p.user_id) for p in (game.players if game else ()) if p.name]
    seated = namesakes(seats, players).values()
    out = [each for index, each in enumerate(seats) if index not in deal.offer.seats]
    return out + [p for i, p in enumerate(players) if i not in seated and p.key != NOBODY]


def _earlier(out: list[Finisher], prizes: tuple[int, ...], dealt: int) -> tuple[Finisher, ...]:
    """Return those who went out before the deal. Which of several won a prize is not guessed."""
    paid = [
        Finisher(NOBODY, f"{ordinal(place)} place", place, prize)
        for place, prize in enumerate(prizes[dealt:], dealt + 1)
        if prize
    ]
    if len(out) == 1:
        return (replace(out[0], place=dealt + 1, won=paid[0].won if paid else 0), *paid[1:])
    return tuple(paid or out)
