"""Carry a table and its terms past the players who have busted."""

from contextlib import suppress
from dataclasses import replace

from icm_core.errors import InputError
from icm_core.pricing.pot import Pot
from icm_core.pricing.premiums import gap
from icm_core.table import Table
from icm_core.terms import Edge, Split, Terms


def restacked(table: Table, terms: Terms) -> tuple[tuple[int, ...], Table, Terms]:
    """Return the seats that still have chips, their table, and the terms that still apply.

    Those who are out have taken the lowest places, so they have no share and no vote.
    """
    staying = tuple(seat for seat, player in enumerate(table.players) if player.chips)
    if len(staying) < len(table):
        terms = replace(terms, keep_share=None)  # The pool that it was a share of has changed.
    table = replace(
        table,
        players=tuple(table.players[seat] for seat in staying),
        prizes=table.prizes[: len(staying)],
        tickets=min(table.tickets, len(staying)),
    )
    if terms.tip_share:
        terms = replace(terms, tip=terms.tip_share.taken_from(table.pool))
    return (
        staying,
        table.checked(),
        renumbered(terms, {old: new for new, old in enumerate(staying)}),
    )


def still_possible(table: Table, terms: Terms) -> Terms:
    """Drop the terms that new stacks rule out, so that stale stacks never have to stand."""
    if len(table.prizes) == len(table):
        terms = replace(terms, save=0)
    if not terms.listed:
        terms = with_what_can_be_left(table, terms)
    if terms.split is Split.EARNED and not Pot(table, terms).has_earned:
        terms = replace(terms, split=Split.ICM)
    if premium := terms.premium:
        whole = gap(Pot(table, terms))
        premium = replace(premium, payer=None if premium.payer in table.leaders else premium.payer)
        terms = replace(terms, premium=premium if whole and premium.amount <= whole else None)
    return terms


def with_what_can_be_left(table: Table, terms: Terms) -> Terms:
    """Drop a ladder that leaves no prizes for a split to share."""
    with suppress(InputError):
        if Pot(table, terms).can_be_split:
            return terms
    return replace(terms, left=(), keep_share=None)


def renumbered(terms: Terms, moved: dict[int, int]) -> Terms:
    """Follow seats to their new numbers. Amounts that were named for the old stacks lapse.

    A part deal that pays everyone alike rests on no stacks, so it stands while nobody is out.
    """
    is_alike = terms.left and not terms.named and terms.listed == terms.listed[:1] * len(moved)
    edges = tuple(Edge(moved[edge.seat], edge.gain) for edge in terms.edges if edge.seat in moved)
    premium = terms.premium
    if premium and premium.payer is not None:
        premium = replace(premium, payer=moved.get(premium.payer))
    return replace(
        terms,
        edges=edges,
        split=Split.ICM if terms.split is Split.EDGE and not edges else terms.split,
        premium=premium,
        listed=terms.listed if is_alike else (),
        named=(),
        takers=tuple(moved[seat] for seat in terms.takers if seat in moved),
    )
