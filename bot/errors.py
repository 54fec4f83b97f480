"""Failures that come from running the bot, not from a player's input."""

from icm_core.errors import IcmError


class StartupError(Exception):
    """Why the bot cannot start, in one line for its host."""


class SetupError(StartupError):
    """A start-up failure that trying again will not cure."""


class DatabaseDownError(IcmError):
    """The database did not answer."""

    def __init__(
        self, message: str = "The database is not answering, so nothing was recorded. Try again."
    ) -> None:
        super().__init__(message)


class BusyError(IcmError):
    """Work was turned away so that other answers stay on time."""
