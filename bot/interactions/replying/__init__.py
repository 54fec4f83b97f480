"""Getting an answer to Discord in time, and in the right place."""
