"""What is stored as JSON, apart from the working classes, which are free to change.

A document checks types alone, so that no rule for new input can lock out old data. To change one,
give the new field a default; or raise FORMAT, add a migration, and convert in a `from_format_`
method.
"""
