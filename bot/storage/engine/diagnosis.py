"""Why a database cannot be used, in words that tell its host what to mend."""

import os
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import DatabaseDownError, StartupError
from bot.storage.engine.database import cause_of

_UNUSABLE = "Cannot use the database"


@contextmanager
def plain_failures(heading: str = _UNUSABLE) -> Iterator[None]:
    try:
        yield
    except DatabaseDownError as error:
        cause = cause_of(error).rstrip(".")
        raise StartupError(f"{heading}: {cause}.{_advice(error.__cause__, cause)}") from None


def check_access(file: Path) -> None:
    """Check the file's permissions now, since SQLite reports them vaguely, or only on a write."""
    file = file.absolute()
    if not os.path.isdir(file.parent):  # noqa: PTH112 (Path.is_dir raises if it may not look.)
        raise StartupError(f"{_UNUSABLE}: unable to find or enter the folder {file.parent}.")
    if not os.access(file.parent, os.W_OK | os.X_OK):
        raise StartupError(f"{_UNUSABLE}: this account may not write in {file.parent}.")
    for part in filter(Path.exists, (file, Path(f"{file}-wal"), Path(f"{file}-shm"))):
        for verb, mode in (("read", os.R_OK), ("write to", os.W_OK)):
            if not os.access(part, mode):
                raise StartupError(
                    f"{_UNUSABLE}: this account may not {verb} {part}. Check its owner and mode."
                )


def _advice(error: BaseException | None, cause: str) -> str:
    if isinstance(error, ssl.SSLCertVerificationError) or "root certificate file" in cause:
        return (
            " Its certificate could not be verified. Check the host name, and set sslrootcert in"
            " database_url to your provider's CA file, or to system."
        )
    if isinstance(error, FileNotFoundError | PermissionError | ssl.SSLError):
        return " Check the certificate, key or socket files that database_url names."
    if "rejected SSL upgrade" in cause:
        return " database_url asks for TLS, which that server does not offer."
    if isinstance(error, socket.gaierror):
        return " The host name in database_url was not found."
    if isinstance(error, OSError):
        return " Nothing answered. Check the host and port in database_url, and any firewall."
    if "password authentication failed" in cause:
        return " Check the user and password in database_url, where @ is written %40."
    if "no encryption" in cause:
        return " The server may want TLS: add sslmode=require to database_url."
    return ""
