"""Read one night from its results. A fault names its line, and keeps the whole night out."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from itertools import count, takewhile

from icm_core.deal.state import Void
from icm_core.errors import InputError
from icm_core.league.house import House
from icm_core.league.nights import MAX_FINISHERS, NOBODY, Costs, Finisher, Night, Record
from icm_core.league.players import is_placeholder, player_key
from icm_core.money import Currency
from icm_core.reading.fields.entries import checked_name, mentioned
from icm_core.reading.nights.sheets.results import Result
from icm_core.reading.text.amounts import currency_code, currency_for, read_amount, to_minor
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_PLAYERS

_PLACE = re.compile(r"(?i)(?:t-?|[=#])?(\d{1,6})(?:st|nd|rd|th|[.,]0*)?=?")
_MONEY = ("won", "buyin", "paid_in", "rebuys", "addons", "rebuys_cost", "addons_cost")
_MOST_WEIGHT = 10
_YES = ("true", "yes", "1", "wahr", "vrai", "verdadero")


@dataclass(frozen=True)
class Reader:
    house: House
    by: int
    now: datetime
    is_export: bool
    in_money: frozenset[str]  # Which of `rebuys` and `addons` give a cost, and not a count.
    key_for: Callable[[str], str]

    def night(self, results: Sequence[Result], played_at: datetime) -> Night:
        first, currency = results[0], self._currency(results)
        if len(results) > MAX_FINISHERS:
            raise InputError(f"Line {first.line}: a night takes up to {MAX_FINISHERS} players.")
        finishers = self._placed([self._finisher(each, currency) for each in results], results)
        costs, finishers = _priced(finishers, [self._paid(each, currency) for each in results])
        self._refuse_repeats(finishers, results)
        dealt = _dealt(finishers) if self.is_export and first["deal"] else 0
        if not dealt:
            finishers.sort(key=lambda each: each.place or MAX_PLAYERS)
        places = [each.place for each in finishers if each.place]
        last = max(places, default=0)
        entries = max(_count(first, "entries"), len(finishers), last + places.count(last) - 1)
        record = Record(self.by, self.now, played_at, currency, entries, tuple(finishers), costs)
        weight = float(_number(first, "weight", _MOST_WEIGHT)) if first["weight"] else 1
        void = Void(self.by, self.now, "") if first["voided"].casefold() in _YES else None
        return Night((replace(record, weight=weight),), dealt, void)

    def _currency(self, results: Sequence[Result]) -> Currency:
        code = results[0]["currency"]
        if code == "%" or (self.is_export and not code):
            return Currency(code, style=self.house.style)
        with _reading(results[0], "currency"):
            code = currency_code([Amount(Decimal(0), "", (code[:9],))] if code else [])
        for result in results:
            for role in filter(result.cells.get, _MONEY):
                with _reading(result, role):
                    code = currency_code([amount_of(result[role].lstrip("-−"))], code)
        return currency_for(code, self.house)

    def _finisher(self, result: Result, currency: Currency) -> Finisher:
        if result["spill"]:
            raise InputError(f"Line {result.line} has too many cells. Is a comma out of place?")
        with _reading(result, "name"):
            if not (name := checked_name(re.sub(r"^'(?=[-=+@])", "", result["name"]))):
                raise InputError("There is no name.")
        with _reading(result, "place"):
            found = _PLACE.fullmatch(result["place"])
            if result["place"] and not (found and 0 < int(found[1]) <= MAX_PLAYERS):
                raise InputError("That is not a place.")
        rebuys, addons = (
            int(bool(_money(result, role, currency)))
            if role in self.in_money
            else _count(result, role)
            for role in ("rebuys", "addons")
        )
        place, won = int(found[1]) if found else None, _money(result, "won", currency)
        with _reading(result, "knockouts"):
            if amount_of(result["knockouts"] or "0").currencies:
                raise InputError("A count is needed here, and not money.")
        knockouts = float(_number(result, "knockouts", MAX_PLAYERS))
        return Finisher(self._key(result, name), name, place, won, rebuys, addons, knockouts)

    def _key(self, result: Result, name: str) -> str:
        if not self.is_export:
            return NOBODY if is_placeholder(name) else self.key_for(name)
        kind, _, who = result["player_id"].partition(":")
        with _reading(result, "player_id"):
            if kind == "id" and (account := mentioned(f"<@{who}>")):
                return player_key(account)
            if kind not in ("name", NOBODY):
                raise InputError("That is not a player's id.")
            return player_key(checked_name(who)) if who else NOBODY

    def _paid(self, result: Result, currency: Currency) -> tuple[int, int] | None:
        """Return a player's buy-in, and all that they paid."""
        if not (result["buyin"] or result["paid_in"]):
            return None
        buyin = _money(result, "buyin", currency)
        if result["paid_in"]:
            return buyin, _money(result, "paid_in", currency)
        bought = (self._cost(result, role, buyin, currency) for role in ("rebuys", "addons"))
        return buyin, buyin + sum(bought)

    def _cost(self, result: Result, role: str, buyin: int, currency: Currency) -> int:
        """Where the sheet only counts them, each costs the house's price, or else a buy-in."""
        if result[f"{role}_cost"]:
            return _money(result, f"{role}_cost", currency)
        if role in self.in_money:
            return _money(result, role, currency)
        bought = _count(result, role)
        price = self.house.rebuy_price if role == "rebuys" else self.house.addon_price
        if not (bought and price):
            return bought * buyin
        with _reading(result, role):
            currency_code([amount_of(price)], currency.code)  # Refuses another currency.
            return bought * to_minor(amount_of(price), currency)

    def _placed(self, finishers: list[Finisher], results: Sequence[Result]) -> list[Finisher]:
        """With no places, those who scored or won anything are placed by how much."""
        if self.is_export or any(each.place for each in finishers):
            return finishers
        points = [_number(each, "points", 10**9) for each in results]
        if not any(scores := points if any(points) else [Decimal(f.won) for f in finishers]):
            raise InputError(
                f"Line {results[0].line}: nobody in this night has a place or a prize."
            )
        ranked = sorted(scores, reverse=True)
        return [
            replace(each, place=ranked.index(score) + 1 if score else None)
            for each, score in zip(finishers, scores, strict=True)
        ]

    def _refuse_repeats(self, finishers: list[Finisher], results: Sequence[Result]) -> None:
        """An export may list one player twice, if two names were merged after the night."""
        seen = set[str]()
        for each, result in zip(finishers, results, strict=True):
            if each.key in seen and each.key and not self.is_export:
                fault = f"Line {result.line}: {each.name} is in this night twice."
                raise InputError(f"{fault} For two games in a day, add a Game column.")
            seen.add(each.key)


@lru_cache(maxsize=1000)  # A sheet has few different amounts, and reading one is slow.
def amount_of(cell: str) -> Amount:
    if len(cell) > 40:
        raise InputError("One amount is needed here.")
    return read_amount(cell)


def _priced(
    finishers: list[Finisher], paid: list[tuple[int, int] | None]
) -> tuple[Costs | None, list[Finisher]]:
    """Find the prices that best explain what each paid. What is left over is their `extra`."""
    if not (known := [each for each in paid if each]):
        return None, finishers
    buyin = min((price for price, _ in known if price), default=min(total for _, total in known))
    over = [(f, each[1] - buyin if each else 0) for f, each in zip(finishers, paid, strict=True)]
    rebuy = min((more // f.rebuys for f, more in over if f.rebuys), default=0)
    addon = min(((more - f.rebuys * rebuy) // f.addons for f, more in over if f.addons), default=0)
    costs = Costs(buyin, max(rebuy, 0), max(addon, 0))
    return costs, [
        replace(f, extra=more - f.rebuys * costs.rebuy - f.addons * costs.addon) for f, more in over
    ]


def _dealt(finishers: Sequence[Finisher]) -> int:
    """Count the players of a deal that left places open. They come first, and were all paid."""
    places = {each.place for each in finishers}
    gap = next(place for place in count(1) if place not in places)
    top = list(takewhile(lambda f: f.place < gap if f.place else f.won, finishers))
    return 0 if all(each.place for each in top) else len(top)


def _money(result: Result, role: str, currency: Currency) -> int:
    with _reading(result, role):
        cell = result[role] or "0"
        if currency.digits == 3 and re.fullmatch(r"\d+\.\d{3}", cell):
            cell += "0"  # Or it would be read as thousands.
        return to_minor(amount_of(cell), currency)


def _number(result: Result, role: str, most: int) -> Decimal:
    with _reading(result, role):
        if (value := amount_of(result[role] or "0").value) > most:
            raise InputError(f"That is past the limit of {most:,}.")
        return value


def _count(result: Result, role: str) -> int:
    value = _number(result, role, MAX_PLAYERS)
    with _reading(result, role):
        if value % 1:
            raise InputError("A whole number is needed here.")
    return int(value)


@contextmanager
def _reading(result: Result, role: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cell = f", {role.replace('_', ' ')} “{result[role][:20]}”" if result[role] else ""
        raise InputError(f"Line {result.line}{cell}: {error}") from None
