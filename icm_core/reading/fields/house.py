"""Check a league's rules when they are set, so that they do not fail on the night."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from zoneinfo import available_timezones

from icm_core.deal.state import PaidBy
from icm_core.errors import WHOLE_TEXT, InputError, blame
from icm_core.league.house import MAX_STRUCTURES, House
from icm_core.money import Currency
from icm_core.reading.fields import terms
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.fields.payouts import prizes_of, read_ladder
from icm_core.reading.fields.pool import read_buyin, read_fee
from icm_core.reading.text.amounts import currency_code, currency_for, read_amount, to_minor
from icm_core.table import MAX_PLAYERS, Player, Table
from icm_core.terms import Terms

MAX_STRUCTURE_NAME = 30

_FIELD_SIZES = re.compile(r"(?i)(up to )?(\d{1,6})(?: ?(?:-|–|to) ?(\d{1,6})|( ?\+| or more))?")
_CLEARS = ("none", "off", "clear")


def with_rules(house: House, changes: dict[str, str], secret: bool | None = None) -> House:
    """Return the house with some rules changed. The word `none` clears a rule."""
    changes = {
        rule: "" if text.strip().casefold() in _CLEARS else text.strip()
        for rule, text in changes.items()
    }
    if mark := changes.get("currency"):
        changes["currency"] = _read_currency(mark)
    if place := changes.get("time_zone"):
        with blame("time_zone"):
            changes["time_zone"] = _read_zone(place)
    if changes.get("paid_by", "") not in ("", *PaidBy):
        raise InputError("Say host, site or none.", option="paid_by")
    house = replace(house, **changes)  # type: ignore[arg-type]
    if secret is not None:
        house = replace(house, secret=secret)

    currency = currency_for("", house)
    table = Table((Player(1), Player(1)), (1,), currency)
    checks: dict[str, Callable[[str], object]] = {
        "round": lambda text: terms.read_unit(text, currency),
        "keep": lambda text: terms.with_term(Terms(), "keep", text, table),
        "minutes": terms.read_minutes,
        "fee": lambda text: read_fee(text, 0, 0, currency),
        **dict.fromkeys(
            ["buyin", "rebuy_price", "addon_price"],
            lambda text: [to_minor(amount, currency) for amount in read_buyin(text)],
        ),
    }
    for rule, check in checks.items():
        if text := getattr(house, rule):
            with blame(rule, text):
                check(text)
    return house


def with_structure(
    house: House, name: str, payouts: str, *, default: bool | None, entries: str = ""
) -> House:
    """Save a named payout structure, or with `none` for its payouts, remove it."""
    name = house.structure_named(name) or clean_name(name)
    if not name[:1].isalpha() or len(name) > MAX_STRUCTURE_NAME:
        message = f"A name starts with a letter and has up to {MAX_STRUCTURE_NAME} characters."
        raise InputError(message)
    structures = dict(house.structures)
    if payouts.casefold() in _CLEARS:
        if structures.pop(name, None) is None:
            raise InputError(f"There is no structure named {name}.")
        default, entries = False, "none"
    else:
        structures[name] = payouts = payouts or structures.get(name, "")
        with blame("payouts", payouts):
            ladder = read_ladder(payouts)
            money = currency_for(currency_code(ladder.amounts), house)
            prizes_of(ladder, Currency("%", 6) if ladder.is_percent else money, None)
    if len(structures) > MAX_STRUCTURES:
        raise InputError(f"A league can keep {MAX_STRUCTURES} structures. Remove one first.")

    sizes = dict(house.field_sizes)
    with blame("entries", entries):
        if entries.casefold() in _CLEARS:
            sizes.pop(name, None)
        elif entries:
            sizes[name] = _read_field_sizes(entries)
        if name in sizes:
            _check_field_sizes(name, payouts, sizes)

    chosen = house.default_structure
    if default or (default is None and not house.structures and not entries):
        chosen = name
    elif default is False and chosen == name:
        chosen = ""
    return replace(house, structures=structures, default_structure=chosen, field_sizes=sizes)


def _read_currency(mark: str) -> str:
    with suppress(InputError):
        if code := currency_code([read_amount(f"1 {mark.upper()}")]):
            return code
    message = "Give a currency's sign or its three-letter code, such as EUR."
    raise InputError(message, option="currency")


def _read_field_sizes(text: str) -> tuple[int, int]:
    if match := _FIELD_SIZES.fullmatch(text):
        up_to, first, last, or_more = match.groups()
        fewest, most = 2 if up_to else int(first), MAX_PLAYERS if or_more else int(last or first)
        if 0 < fewest <= most and not (up_to and (last or or_more)):
            return fewest, most
    raise InputError("Give the fewest entries and the most.", WHOLE_TEXT, example="10-15")


def _check_field_sizes(name: str, payouts: str, sizes: dict[str, tuple[int, int]]) -> None:
    ladder, (fewest, most) = read_ladder(payouts), sizes[name]
    if not ladder.is_percent or ladder.total != 100:
        raise InputError("Payouts for a field size must be percents that total 100.")
    if (places := sum(rung.count for rung in ladder.rungs)) > max(fewest, 2):
        raise InputError(f"That pays {places:,} places, so start from {places:,} entries or more.")
    for other, (low, high) in sizes.items():
        if other != name and low <= most and fewest <= high:
            raise InputError(f"{other} already covers {max(low, fewest):,} entries.")


@cache
def zone_names() -> list[str]:
    """Only places: `EST` keeps no summer time, and `Etc/GMT+5` is five hours behind."""
    places = (name for name in available_timezones() if "/" in name and "Etc/" not in name)
    return ["UTC", *sorted(places)]


def _read_zone(text: str) -> str:
    """Return the zone's name as the time zone database spells it.

    >>> _read_zone("new york")
    'America/New_York'
    """
    wanted = "/" + "_".join(text.casefold().split())
    found = [name for name in zone_names() if f"/{name.casefold()}".endswith(wanted)]
    if len(found) > 1:
        raise InputError(f"Say which: {' or '.join(found)}.")
    if not found:
        raise InputError(
            "I know time zones by city, so that summer time comes out right. "
            "Type a big city near you, such as London or New York."
        )
    return found[0]
