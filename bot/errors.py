"""Failures that come from running the bot, not from a player's input."""

from icm_core.errors import IcmError


class StartupError(Exception):
    """Why the bot cannot start, in one line for its host."""


class SetupError(StartupError):
    """A start-up failure that trying again will not cure."""


class DatabaseDownError(IcmError):
    """The database did not answer."""


class BusyError(IcmError):
    """Work was turned away so that other answers stay on time."""
