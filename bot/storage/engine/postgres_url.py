"""A PostgreSQL URL as hosts hand it out, and as asyncpg needs it."""

from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from bot.errors import SetupError

_ADDRESS_KEYS = {"host", "port", "user", "password", "database", "prepared_statement_cache_size"}
_WITH_SYSTEM_ROOTS = {"sslmode", "sslrootcert", "sslnegotiation"}


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """Split a URL into the address, and the arguments to connect with.

    asyncpg reads libpq's keys for itself, and passes any others to the server, which refuses those
    that it does not know. So only the few that neither of them reads are dealt with here.
    """
    keys = {k: each[-1] for k, each in url.normalized_query.items() if k not in _ADDRESS_KEYS}
    address = url.difference_update_query(keys)
    # A pooler changes the server's connection between transactions, and named statements are lost.
    arguments: dict[str, Any] = {
        "statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    keys.pop("pgbouncer", None)

    if seconds := keys.pop("connect_timeout", None):
        if not seconds.isdecimal():
            raise SetupError("connect_timeout in database_url must be a whole number of seconds.")
        arguments["timeout"] = int(seconds) or None
    _settle_tls(keys)
    if keys.get("sslrootcert") == "system":
        if others := [k for k in keys if k.startswith("ssl") and k not in _WITH_SYSTEM_ROOTS]:
            raise SetupError(f"With {others[0]} in database_url, sslrootcert must name a file.")
        arguments["ssl"] = True  # Verifies the certificate and the host name.
    return address, arguments | {"dsn": f"postgresql://?{urlencode(keys)}"}


def caveat(url: URL) -> str | None:
    """What the host must be told, where a security setting is not followed to the letter."""
    if "require" not in url.normalized_query.get("channel_binding", ()):
        return None
    return (
        "The driver cannot do channel_binding, so the bot verifies the database's certificate and "
        "host name in its place."
    )


def _settle_tls(keys: dict[str, str]) -> None:
    if mode := keys.pop("ssl", None):  # asyncpg's own name for it.
        keys.setdefault("sslmode", mode)
    binding = keys.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise SetupError("channel_binding in database_url must be disable, prefer or require.")
    if binding == "require":  # It is there to stop an impostor, which full verification does too.
        if not keys.get("sslmode", "").startswith("verify"):
            keys.setdefault("sslrootcert", "system")
        keys["sslmode"] = "verify-full"
    if "sslrootcert" in keys:  # With no mode, asyncpg would not look at it.
        keys.setdefault("sslmode", "verify-full")
