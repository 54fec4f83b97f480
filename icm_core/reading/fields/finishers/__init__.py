"""Who finished where, for a night or for a deal's result."""

from icm_core.reading.fields.finishers.reader import Result, read_result
from icm_core.reading.fields.finishers.story import Placed

__all__ = ["Placed", "Result", "read_result"]
