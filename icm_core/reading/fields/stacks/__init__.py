"""A typed list of stacks, which may have the prizes, the blinds or a total with it."""

from icm_core.reading.fields.stacks.reader import (
    listing,
    read_entries,
    read_stacks,
    split,
    total_of_big_blinds,
)

__all__ = ["listing", "read_entries", "read_stacks", "split", "total_of_big_blinds"]
