"""The replies that price a table."""
