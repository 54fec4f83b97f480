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


class WorkStoppedError(IcmError):
    """A worker's job passed its deadline or its memory, or the bot is stopping."""

    def __init__(self, message: str = "The bot is stopping. Try again when it is back.") -> None:
        super().__init__(message)


class OutdatedControlError(IcmError):
    """Another version of the bot made this button, menu or form."""

    def __init__(self) -> None:
        super().__init__("That control is out of date. Run its command again, such as /icm.")


class UnreadableError(IcmError):
    """A stored record is damaged."""

    def __init__(
        self, message: str = "That record is damaged, so I cannot read it. Tell the bot's host."
    ) -> None:
        super().__init__(message)
