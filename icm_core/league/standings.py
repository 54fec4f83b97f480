"""What one deal adds to a league's standings, and each player's total."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from icm_core.deal.state import ERASED, Deal, Seat
from icm_core.league.players import Directory, is_placeholder, player_key
from icm_core.league.settlement import played_for


@dataclass(frozen=True)
class Standing:
    player: str
    name: str
    currency: str
    digits: int
    deals: int
    amount: int
    over_icm: int
    played_for: int = 0

    @property
    def won(self) -> int:
        return self.amount + self.played_for


def contributions(deal: Deal) -> list[Standing]:
    if not deal.is_main:
        return []
    currency, figures = deal.offer.table.currency, deal.offer.figures
    later = played_for(deal)
    return [
        Standing(
            player_key(seat.holder or seat.name),
            "" if seat.holder else seat.name,  # A seat's name is not its holder's.
            currency.code,
            currency.digits,
            1,
            figures.amounts[index],
            figures.amounts[index] - figures.icm[index],
            later[index],
        )
        for index, seat in enumerate(deal.playing)
        if is_somebody(seat)
    ]


def repeats(deal: Deal, known: Directory) -> list[Standing]:
    """Return rows that make a deal count once for a merged player who had several seats in it."""
    rows = contributions(deal)
    players = [known.player(row.player) for row in rows]
    return [
        replace(row, deals=-1, amount=0, over_icm=0, played_for=0)
        for index, row in enumerate(rows)
        if players[index] in players[:index]
    ]


def keys_at(deal: Deal) -> list[str | None]:
    """Return the key of each player in the latest offer, or None where nobody is known."""
    return [
        player_key(seat.holder or seat.name) if is_somebody(seat) else None for seat in deal.playing
    ]


def is_somebody(seat: Seat) -> bool:
    """Whether a seat counts in the standings. Erased ones and an unclaimed `P2` do not."""
    if seat.holder:
        return True
    return ERASED not in (seat.holder, seat.named_after) and not is_placeholder(seat.name)


def by_player(rows: Iterable[Standing], known: Directory) -> list[Standing]:
    """Add up each player's keys under their own name, most money won first."""
    totals: dict[tuple[str, str, int], Standing] = {}
    for row in rows:
        player = known.player(row.player)
        if earlier := totals.get(who := (player, row.currency, row.digits)):
            totals[who] = replace(
                earlier,
                deals=earlier.deals + row.deals,
                amount=earlier.amount + row.amount,
                over_icm=earlier.over_icm + row.over_icm,
                played_for=earlier.played_for + row.played_for,
            )
        else:
            totals[who] = replace(row, player=player, name=known.name(row.player, row.name))
    return sorted(totals.values(), key=lambda row: (-row.won, row.name))
