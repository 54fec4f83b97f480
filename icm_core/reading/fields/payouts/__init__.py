"""Payouts, as they are typed, spoken or printed."""

from icm_core.reading.fields.payouts.ladder import Ladder, Rung, ladder_of
from icm_core.reading.fields.payouts.prizes import prizes_of
from icm_core.reading.fields.payouts.reader import read_ladder, rung_at

__all__ = ["Ladder", "Rung", "ladder_of", "prizes_of", "read_ladder", "rung_at"]
