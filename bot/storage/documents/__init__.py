"""The documents that are stored as JSON: the core's own classes, with a format number.

A document checks types alone, so that no rule for new input can lock out old data. A test pins each
one's schema. To change a stored class, give the new field a default; or raise FORMAT, add a
migration, and convert in a `from_format_` method.
"""
