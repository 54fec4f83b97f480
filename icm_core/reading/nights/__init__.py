"""Read what was typed into /night."""

from icm_core.reading.nights.options import NightOptions, with_file
from icm_core.reading.nights.reader import read_night, read_order

__all__ = ["NightOptions", "read_night", "read_order", "with_file"]
