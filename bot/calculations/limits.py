"""Size limits for answering without a worker. Within them, an answer takes milliseconds."""

LIGHT_FIELD = 200
LIGHT_MATRIX = 12
LIGHT_BUBBLE_MATRIX = 10  # It prices the table once for each pair.
LIGHT_PLACES = 1000
