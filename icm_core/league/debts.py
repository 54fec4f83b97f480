"""Who still owes whom: the transfers of deals, less the payments, netted for each pair."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Self

from icm_core.deal.state import Deal, PaidBy
from icm_core.league.players import Directory, account_of, is_placeholder, player_key
from icm_core.league.settlement import Transfer, can_square_up, site_transfers, way_to_settle
from icm_core.money import SYMBOLS, Currency


@dataclass(frozen=True)
class Party:
    key: str
    name: str  # Not stored for an account, which the directory names.


@dataclass(frozen=True)
class Balance:
    """What one key owes another from one audience's deals. A negative sum runs the other way."""

    audience: int
    currency: Currency
    payer: Party
    payee: Party
    amount: int
    sent: int = 0  # Said by the payer, and not yet confirmed.
    id: int = 0  # Each change gives a new and higher one.

    def turned(self) -> Self:
        return replace(
            self, payer=self.payee, payee=self.payer, amount=-self.amount, sent=-self.sent
        )


@dataclass(frozen=True)
class Debt:
    """All the balances between two players in one currency, each facing the same way."""

    payer: Party
    payee: Party
    parts: tuple[Balance, ...]

    @property
    def currency(self) -> Currency:
        """The most specific of the balances' currencies: a code, else a sign, else none."""
        return max((part.currency for part in self.parts), key=lambda currency: len(currency.code))

    @property
    def id(self) -> int:
        return max(part.id for part in self.parts)

    @property
    def amount(self) -> int:
        """A correction can leave this below what was sent, or even below zero."""
        return sum(part.amount for part in self.parts)

    @property
    def sent(self) -> int:
        return sum(part.sent for part in self.parts)

    @property
    def awaited(self) -> int:
        """What the receiver is asked to confirm: money on its way comes first."""
        return self.sent or self.amount

    @classmethod
    def of(cls, parts: Sequence[Balance], known: Directory) -> Self:
        """Build a debt from balances that run one way, turned to face whoever awaits money."""
        if (sum(part.sent for part in parts) or sum(part.amount for part in parts)) < 0:
            parts = [part.turned() for part in parts]
        payer, payee = (
            Party(known.player(party.key), known.name(party.key, party.name))
            for party in (parts[0].payer, parts[0].payee)
        )
        return cls(payer, payee, tuple(parts))


@dataclass(frozen=True)
class Payment:
    id: int
    cleared: Debt
    by: int
    at: datetime
    is_undone: bool = False


class Mark(StrEnum):
    PAID = "paid"
    SENT = "sent"
    UNSENT = "unsent"


@dataclass(frozen=True)
class Marker:
    """Someone who wants to mark a debt."""

    person: int
    is_admin: bool = False

    def receives(self, debt: Debt) -> bool:
        return self.is_admin or debt.payee.key == player_key(self.person)

    def marks(self, debt: Debt) -> list[Mark]:
        pays, receives = debt.payer.key == player_key(self.person), self.receives(debt)
        allowed = {
            Mark.PAID: receives,
            Mark.SENT: pays and debt.amount > debt.sent,
            Mark.UNSENT: (pays or receives) and debt.sent > 0,
        }
        return [mark for mark in Mark if allowed[mark]]


def changes(debt: Debt, mark: Mark) -> list[Balance]:
    """Return what a mark adds to each of a debt's balances."""

    def change(part: Balance) -> Balance:
        paid = (part.sent if debt.sent else part.amount) if mark is Mark.PAID else 0
        sent = part.amount if mark is Mark.SENT else 0
        return replace(part, amount=-paid, sent=sent - part.sent)

    return list(map(change, debt.parts))


def in_style(debt: Debt, style: str) -> Debt:
    currency = replace(debt.currency, style=style or debt.currency.style)
    return replace(debt, parts=tuple(replace(part, currency=currency) for part in debt.parts))


def transfers(deal: Deal) -> list[Transfer]:
    """Return what a deal has its players pay each other."""
    if not deal.is_main or not can_square_up(deal):
        return []
    return site_transfers(deal) if way_to_settle(deal) is PaidBy.SITE else []


def unheld(key: str) -> str:
    """Return the key for a seat that bore someone's screen name, and that they did not hold.

    Anyone can add a screen name, so that alone must never bring them a seat's money.
    """
    return f"unheld:{key}"


def parties(code: str, deal: Deal, known: Directory) -> list[Party]:
    """Return each seat's party to debts. An unnamed seat gets a key for this deal alone."""
    found = []
    for index, seat in zip(deal.offer.seats, deal.playing, strict=True):
        if seat.holder:
            found.append(Party(player_key(seat.holder), ""))
        elif seat.is_off_discord and not is_placeholder(seat.name):
            key = player_key(seat.name)
            found.append(Party(unheld(key) if account_of(known.player(key)) else key, seat.name))
        else:
            found.append(Party(f"seat:{code}:{index}", f"P{index + 1} of {code}"))
    return found


def net(balances: Iterable[Balance], known: Directory) -> list[Debt]:
    """Return the open debts, latest first. Nobody owes themselves."""
    pairs: dict[frozenset[str], list[Balance]] = {}
    for balance in sorted(balances, key=lambda balance: -balance.id):
        payer, payee = known.player(balance.payer.key), known.player(balance.payee.key)
        if payer != payee:
            facing = balance if payer < payee else balance.turned()
            pairs.setdefault(frozenset([payer, payee]), []).append(facing)
    debts = (Debt.of(parts, known) for pair in pairs.values() for parts in _by_currency(pair))
    return sorted((debt for debt in debts if debt.awaited), key=lambda debt: -debt.id)


def _by_currency(balances: list[Balance]) -> Iterable[list[Balance]]:
    """An amount with no sign, or a shared one, joins the only currency here that it could be."""
    used = {balance.currency for balance in balances}
    exact = [one for one in used if not any(_may_mean(one, other) for other in used)]
    groups: dict[Currency, list[Balance]] = {}
    for balance in balances:
        meant = [currency for currency in exact if _may_mean(balance.currency, currency)]
        groups.setdefault(meant[0] if len(meant) == 1 else balance.currency, []).append(balance)
    return groups.values()


def _may_mean(vague: Currency, exact: Currency) -> bool:
    is_alike = vague.digits == exact.digits and vague.code in ("", SYMBOLS.get(exact.code))
    return is_alike and vague != exact
