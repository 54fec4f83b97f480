"""Where a record was made, and the code that people find it by."""

import secrets
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import Row

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # None that looks like another.
_CODE_LENGTH = 9


@dataclass(frozen=True)
class Place:
    """Whoever can read the `audience` channel may see the record."""

    server: int | None
    audience: int
    channel: int
    message: int | None = None

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        return cls(row.server_id, row.audience_id, row.channel_id, getattr(row, "message_id", None))


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(_CODE_LENGTH))
