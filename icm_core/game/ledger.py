"""One game's ledger: however many deals it has, it has one pool and one night.

The deals that stand form a chain. The main deal shares the pool, and each of the others shares
what the one before it left to play for. Every take, standing and debt is read from the main deal.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from icm_core.deal.negotiation import cancelled, with_lineage
from icm_core.deal.state import ERASED, Deal, Later, Lineage, Seat, Status
from icm_core.errors import DealError, InputError
from icm_core.league.debts import transfers
from icm_core.league.settlement import can_square_up, finishing_order
from icm_core.names import folded
from icm_core.table import Table, by_place
from icm_core.terms import paid_places

Cards = Mapping[str, Deal]  # All of a game's deals, agreed or not, by code.


def chain(cards: Cards) -> list[str]:
    """Return the codes of the deals that stand, the main deal first."""
    following = {deal.lineage.follows: code for code, deal in cards.items() if deal.stands}
    codes: list[str] = []
    while code := following.get(codes[-1] if codes else None):
        codes.append(code)
    return codes


def left_by(cards: Cards, table: Table) -> str | None:
    """Return the code of the last deal that left just this table's prizes to play for."""
    return next((code for code in chain(cards)[::-1] if _has_left(cards[code], table)), None)


def unknown_players(cards: Cards, code: str) -> InputError:
    names = ", ".join(seat.name for seat in cards[code].playing)
    return InputError(
        f"That is the money that deal {code} left to play for, so say whose each stack is, "
        f"with that deal's names: {names}.",
        option="stacks",
    )


def with_card(cards: Cards, code: str, deal: Deal, *, has_night: bool = False) -> Cards:
    """Add a new card, which says from the start what it would do to the earlier deals."""
    lineage = _lineage(deal, cards, has_night)
    if not lineage.follows and (earlier := left_by(cards, deal.opening)):
        raise unknown_players(cards, earlier)
    if lineage != Lineage():  # Its opener can have accepted only the amounts.
        deal = replace(deal, seats=tuple(replace(seat, vote=None) for seat in deal.seats))
    rival = next((other for other, card in cards.items() if card.status is Status.OPEN), None)
    return _brought_up_to_date(
        {**cards, code: replace(deal, lineage=lineage, rival=rival)}, has_night
    )


def changed(
    cards: Cards, code: str, step: Callable[[Deal], Deal], *, has_night: bool = False
) -> Cards:
    """Apply `step` to one card, and bring the game's others into line."""
    cards = _brought_up_to_date(cards, has_night)
    before, after = cards[code], step(cards[code])
    if after.lineage.follows and after.offer.table.pool != after.opening.pool:
        raise InputError(
            "This deals all that was left to play for. With fewer players, open a new card."
        )
    now, follows = {**cards, code: after}, after.lineage.follows
    if follows and not after.is_over and not _lineage(after, cards, has_night).follows:
        raise unknown_players(cards, follows)
    is_agreed = after.stands and not before.stands
    if is_agreed or len(after.accepted) > len(before.accepted):
        _require_debts_to_carry(cards, after)
    if is_agreed:
        for old in after.lineage.replaces:
            now[old] = replace(now[old], replaced_by=code, amendment=None)
            if cards[old].is_main:
                now[code] = _in_place_of(cards[old], after)
    if before.stands and after.void:
        codes = chain(cards)
        for later in codes[codes.index(code) + 1 :] if code in codes else ():
            now[later] = replace(now[later], void=after.void)
    if codes := chain(now):
        main = now[codes[0]]
        if (later_deals := _later(main, codes[1:], now)) != main.later:
            now[codes[0]] = replace(main, later=later_deals, amendment=None)
    for other, deal in now.items():
        # Left open, a card for a part of the pool would come to stand for all of it.
        was_a_part = deal.lineage.follows and not deal.is_over
        if was_a_part and not _lineage(deal, now, has_night).follows:
            now[other] = cancelled(deal)
    return _brought_up_to_date(now, has_night)


def _require_debts_to_carry(cards: Cards, new: Deal) -> None:
    """Refuse a replacement whose bounties would make the earlier deal's debts disappear."""
    for code in new.lineage.replaces if any(new.offer.figures.bounties) else ():
        if transfers(cards[code]) and not can_square_up(_in_place_of(cards[code], new)):
            raise DealError(
                f"This would drop the debts of deal {code}, since its bounties are not those that "
                f"the site paid. Correct them under New stacks, or have that deal voided. "
                f"If this is another game, the opener can say so under More."
            )


def _in_place_of(old: Deal, new: Deal) -> Deal:
    """Keep who paid, and the bounties that the site paid, since the debts rest on both."""
    new = replace(new, paid_by=old.paid_by or new.paid_by)
    if not (old.results and old.results[-1].collected and any(new.offer.figures.bounties)):
        return new
    result, positions = old.results[-1], _positions(new.playing, old.playing)
    top = finishing_order(old)[: len(positions)]
    if not top or set(top) != set(positions):
        return new
    order, collected = map(positions.index, top), (result.collected[at] for at in positions)
    return replace(new, results=(replace(result, order=tuple(order), collected=tuple(collected)),))


def _brought_up_to_date(cards: Cards, has_night: bool) -> Cards:
    return {
        code: deal if deal.is_over else with_lineage(deal, _lineage(deal, cards, has_night))
        for code, deal in cards.items()
    }


def _lineage(deal: Deal, cards: Cards, has_night: bool) -> Lineage:
    if not (codes := chain(cards)):
        return Lineage(joins_night=has_night)
    main = cards[codes[0]]
    positions = _positions(deal.seats, main.playing)
    for kept, code in reversed(list(enumerate(codes, 1))):
        earlier = cards[code]
        still_in = _playing(earlier) if earlier.lineage.follows else range(len(main.playing))
        if positions and set(positions) <= set(still_in) and _has_left(earlier, deal.opening):
            # Those who are out have no say, until a result has made the money someone's.
            seats = main.playing if main.results else [main.playing[at] for at in positions]
            seats += [seat for old in codes[kept:] for seat in cards[old].playing]
            return Lineage(tuple(codes[kept:]), code, codes[0], positions, _signers(seats))
    seats = [seat for code in codes for seat in cards[code].playing]
    return Lineage(replaces=tuple(codes), signers=_signers(seats))


def _has_left(deal: Deal, table: Table) -> bool:
    """Whether this table's prizes are the ones that the deal left to play for."""
    prizes, left, listed = (
        by_place(ladder, len(table))
        for ladder in (table.prizes, deal.offer.terms.left, deal.offer.table.prizes)
    )
    is_alike = table.currency.digits == deal.opening.currency.digits
    return is_alike and table.pool == sum(left) and (prizes == left or prizes != listed)


def _signers(seats: Sequence[Seat]) -> tuple[int, ...]:
    return tuple(sorted({seat.speaker or ERASED for seat in seats}))


def _positions(seats: Sequence[Seat], table: Sequence[Seat]) -> tuple[int, ...]:
    """Return where each seat's player is at an earlier table, or nothing if any is in doubt."""
    found = []
    for seat in seats:
        held = [at for at, each in enumerate(table) if seat.holder and each.holder == seat.holder]
        named = [at for at, each in enumerate(table) if folded(each.name) == folded(seat.name)]
        if len(same := held or named) != 1:
            return ()
        found += same
    return tuple(found) if len(set(found)) == len(found) else ()


def _playing(follow_up: Deal) -> tuple[int, ...]:
    return tuple(follow_up.lineage.positions[seat] for seat in follow_up.offer.seats)


def _later(main: Deal, codes: Sequence[str], cards: Cards) -> Later | None:
    if not codes:
        return None
    deals, amounts = [cards[code] for code in codes], [0] * len(main.playing)
    left = list(main.offer.terms.left)
    for deal in deals:
        left[: len(deal.seats)] = by_place(deal.offer.terms.left, len(deal.seats))
        for position, amount in zip(_playing(deal), deal.offer.figures.amounts, strict=True):
            amounts[position] += amount
    last, tips = deals[-1], sum(deal.offer.terms.tip for deal in deals)
    return Later(codes[-1], tuple(amounts), _playing(last), paid_places(left), tips)
