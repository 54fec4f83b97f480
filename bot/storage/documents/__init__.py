"""What is stored as JSON: the working classes themselves, under their format's number.

A document checks types alone, so that no rule for new input can lock out old data. A test pins each
one's schema. To change a stored class, give the new field a default; or raise FORMAT, add a
migration, and convert in a `from_format_` method.
"""
