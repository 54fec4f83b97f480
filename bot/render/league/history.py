"""A page of a league's games, each with its deals."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.render import wording
from bot.render.grids import shorten
from bot.render.league.night import day, podium
from bot.render.reply import Block, Bold, Code, Part, Person, Reply, line, small
from icm_core.deal.state import Deal
from icm_core.league.house import House
from icm_core.league.nights import Night

_MOST_SHARES = 9
_VOIDED = " · 🚫 voided"


class Entry(NamedTuple):
    """What can be read of one game."""

    code: str
    night: Night | None
    deals: dict[str, Deal]


def render(
    games: Sequence[Entry],
    page: int,
    player: int | str,
    date: str,
    house: House,
    missing: Sequence[Block],
) -> Reply:
    filters: list[Part] = [Person(player) if isinstance(player, int) else player, date]
    shown = [part for chosen in filters if chosen for part in (" · ", chosen)]
    blocks: list[Block] = [line(Bold(f"History, page {page + 1}"), *shown), *missing]
    for game in games:
        if night := game.night:
            when = Bold(day(night.record, house))
            blocks.append(line(when, " ", Code(game.code), _VOIDED if night.void else ""))
            blocks.append(line(podium(night)))
        blocks += [_deal(code, deal, game, house) for code, deal in game.deals.items()]
    if not games:
        blocks.append(line("No games that you can see. Record one with ", Code("/night"), "."))
    return Reply([*blocks, _zone_note(house)])


def choices(game: Entry, house: House) -> dict[str, str]:
    """Return a menu's values and labels for a game's records."""
    listed = {}
    if game.night:
        listed[f"night {game.code}"] = f"Night {game.code}: {day(game.night.record, house)}"
    for code, deal in game.deals.items():
        players = ", ".join(seat.name for seat in deal.playing)
        listed[code] = f"{'Replaced deal' if deal.replaced_by else 'Deal'} {code}: {players}"
    return listed


def _deal(code: str, deal: Deal, game: Entry, house: House) -> Block:
    """Write one deal's line, leaving out a code or date that its night already shows."""
    money, amounts = deal.table().currency.format, deal.offer.figures.amounts
    names = shorten([seat.name for seat in deal.playing], 14)
    shares = [f"{name} {money(due)}" for name, due in zip(names, amounts, strict=True)]
    if len(shares) > _MOST_SHARES:
        shares[_MOST_SHARES:] = [f"{len(shares) - _MOST_SHARES} more"]
    when = wording.local_time(deal.agreed_at or deal.deadline, house.zone)
    if game.night:
        when = when.removeprefix(f"{day(game.night.record, house)}, ")
    own_code: list[Part] = [] if game.night and code == game.code else [" ", Code(code)]
    voided = _VOIDED if deal.void else ""
    return small("Deal", *own_code, f" at {when}{voided}: {' · '.join(shares)}")


def _zone_note(house: House) -> Block:
    if house.time_zone:
        return small(f"Dates are in {house.time_zone.replace('_', ' ')} time.")
    return small("Dates are in UTC until an admin sets ", Code("/league rules time_zone:"))
