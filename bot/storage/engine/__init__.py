"""Connecting to a database, upgrading it and copying it."""
