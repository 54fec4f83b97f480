"""The Discord bot and the icm-bot command. docs/architecture.md is the map."""

import os

# The arrays here are small. NumPy's own threads would only take cores from other answers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
