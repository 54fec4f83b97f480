"""Poker tournament deals."""
from icm_core.engine import equities
