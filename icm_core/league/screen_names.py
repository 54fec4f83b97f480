"""The screen names that a league could learn from a deal."""

from icm_core.deal.state import Deal
from icm_core.league.players import is_placeholder


def claimed_names(deal: Deal) -> dict[int, str]:
    """Return the typed name under which each person played by claiming its seat."""
    return {
        seat.holder: seat.name
        for seat in deal.playing
        if seat.holder and seat.named_after is None
        if not (seat.remembered or is_placeholder(seat.name))
    }
