"""Apply a counter's clauses to the terms, apart from those about a player's own amount."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from icm_core.deal import clauses as said
from icm_core.deal.asks import as_listed
from icm_core.deal.restacking import with_what_can_be_left
from icm_core.errors import InputError
from icm_core.pricing.figures import price
from icm_core.pricing.pot import Pot
from icm_core.table import Table
from icm_core.terms import EARNED_AND_GENEROUS, Split, Terms, paid_places


def with_terms(table: Table, standing: Terms, clauses: Sequence[said.Clause]) -> Terms:
    terms = standing
    single = {c for c in clauses if isinstance(c, said.TermClause)}
    kinds = [type(c) for c in single if not isinstance(c, said.TakesTicket)]
    if len(set(kinds)) < len(kinds):
        raise InputError("That sets the same thing in two ways. Choose one.")
    if said.Keep not in kinds and any(map(_starts_afresh, clauses)):
        terms = with_what_can_be_left(table, terms)
    # A split goes last, since it shares out whatever the other terms leave.
    for clause in sorted(clauses, key=lambda clause: isinstance(clause, said.SplitClause)):
        terms = _with_term(table, terms, clause)
    if terms.listed and terms.listed == standing.listed:
        pot = Pot(table, terms)
        if pot.total and not any(terms.listed):
            terms = _with_split(terms, Split.ICM)
        elif pot.total and (pot.total != sum(terms.listed) or terms.unit != standing.unit):
            return replace(terms, listed=pot.rounded(np.array(terms.listed, dtype=np.float64)))
    return _with_icm_listed(table, terms) if said.Keep in kinds else terms


def _with_icm_listed(table: Table, terms: Terms) -> Terms:
    """Turn ICM into a list of amounts, if too much is left to play for to allow a split."""
    if terms.split is not Split.ICM or terms.premium or terms.listed or terms.named:
        return terms
    pot = Pot(table, as_listed(terms, [0] * len(table)))
    if pot.can_be_split or not pot.total or pot.worth.min() < 0:
        return terms
    return as_listed(terms, pot.rounded(pot.worth))


def _starts_afresh(clause: said.Clause) -> bool:
    is_split = isinstance(clause, said.SplitClause) and clause != said.LeaderPremium(None)
    return is_split or clause == said.Rest(Split.ICM)


def _with_ladder(table: Table, terms: Terms, prizes: tuple[int, ...]) -> Terms:
    whole, money = Pot(table, replace(terms, left=())).whole, table.currency.format
    if prizes and sum(prizes) != sum(whole):
        raise InputError(
            f"Those prizes total {money(sum(prizes))}, and there is {money(sum(whole))} "
            "to play for."
        )
    terms = replace(terms, left=paid_places(prizes or whole), keep_share=None, save=0)
    return as_listed(_with_split(terms, Split.ICM), [0] * len(table))


def _with_term(table: Table, terms: Terms, clause: said.Clause) -> Terms:
    match clause:
        case said.Keep(left, share):
            return replace(terms, left=paid_places(left), keep_share=share)
        case said.NewLadder(prizes):
            return _with_ladder(table, terms, prizes)
        case said.Tip(amount, share):
            return replace(terms, tip=amount, tip_share=share)
        case said.Save(amount):
            return replace(terms, save=amount)
        case said.Round(unit):
            return replace(terms, unit=unit)
        case said.Bounties(rule):
            return replace(terms, bounty_rule=rule)
        case said.TakesTicket(seat):
            takers = (*(other for other in terms.takers if other != seat), seat)
            return replace(terms, takers=takers[-table.tickets :])
        case said.UseSplit(split):
            return _with_split(terms, split)
        case said.Rest(Split.ICM):
            return replace(_with_split(terms, Split.ICM), named=terms.named)
        case said.Halfway(one, other):
            ends = [price(table, _with_split(replace(terms, unit=1), end)) for end in (one, other)]
            middle = np.mean([end.amounts for end in ends], axis=0)
            return as_listed(terms, Pot(table, terms).rounded(middle))
        case said.LeaderPremium(premium):
            is_redone = premium or terms.split in EARNED_AND_GENEROUS
            return replace(_with_split(terms, Split.ICM) if is_redone else terms, premium=premium)
        case _:
            return terms


def _with_split(terms: Terms, split: Split) -> Terms:
    if split is Split.EDGE and not terms.edges:
        raise InputError("No edge has been named in this deal.")
    return replace(terms, split=split, premium=None, listed=(), named=())
