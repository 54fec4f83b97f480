"""Read stored deals during a migration. A damaged one is left as it is, and stops nothing."""

import json
from collections.abc import Callable
from typing import TypeVar

from bot.errors import UnreadableError
from bot.storage.documents.base import Json
from bot.storage.documents.deal import DealDocument
from bot.storage.unreadable import loaded

_Found = TypeVar("_Found")


def read_deal(code: str, document: str, read: Callable[[Json], _Found]) -> _Found | None:
    """Return what `read` finds in a deal's JSON, or None if the deal is damaged."""

    def checked() -> _Found:
        DealDocument.model_validate_json(document)
        return read(json.loads(document))

    try:
        return loaded(checked, code)
    except UnreadableError:
        return None
