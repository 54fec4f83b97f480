"""Read what was typed into /night."""

from icm_core.reading.nights.options import NightOptions, with_file
from icm_core.reading.nights.reader import read_night, takes_posted_payouts

__all__ = ["NightOptions", "read_night", "takes_posted_payouts", "with_file"]
