"""Store what was typed into a command, for the controls on its reply to find again."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from bot.errors import DatabaseDownError
from bot.interactions.context import Context
from bot.storage.documents.request import RequestDocument
from icm_core.errors import IcmError
from icm_core.reading.options import OptionModel
from icm_core.reading.request import Request

Typed = Request | OptionModel
_Options = TypeVar("_Options", bound=OptionModel)


async def store(context: Context, key: int, typed: Typed, readings: Sequence[Typed] = ()) -> None:
    """`readings` are what doubtful input may have meant. Each is loaded by its index."""
    with suppress(DatabaseDownError):  # The reply stands, whatever becomes of its controls.
        await _store(context, key, _with_readings(typed, readings))


async def store_with_names(
    context: Context,
    key: int,
    typed: OptionModel,
    names: dict[int, str],
    readings: Sequence[Typed] = (),
) -> None:
    """Store options that a Save button cannot do without, and the names of those they mention."""
    document = _with_readings(typed, readings).model_copy(update={"names": names})
    await _store(context, key, document)


async def load_with_names(
    context: Context, key: int, kind: type[_Options], reading: int | None = None
) -> tuple[_Options, dict[int, str]]:
    document = await _document(context, key, None)
    meant = document if reading is None else document.readings[reading]
    return kind.model_validate(meant.options), document.names


async def load_request(context: Context, key: int, reading: int | None = None) -> Request:
    return (await _document(context, key, reading)).load()


async def load_options(
    context: Context, key: int, kind: type[_Options], reading: int | None = None
) -> _Options:
    return kind.model_validate((await _document(context, key, reading)).options)


async def _store(context: Context, key: int, document: RequestDocument) -> None:
    await context.storage.requests.store(
        key, document, context.server, context.channel, context.now
    )


def _with_readings(typed: Typed, readings: Sequence[Typed]) -> RequestDocument:
    return _of(typed).model_copy(update={"readings": tuple(map(_of, readings))})


def _of(typed: Typed) -> RequestDocument:
    if isinstance(typed, Request):
        return RequestDocument.of(typed)
    return RequestDocument.of_options(typed)


async def _document(context: Context, key: int, reading: int | None) -> RequestDocument:
    if (document := await context.storage.requests.get(key)) is None:
        days = context.resources.config.purge_after_days
        raise IcmError(
            f"That request is no longer stored: one is kept for {days} days after its last use. "
            "Run the command again."
        )
    return document if reading is None else document.readings[reading]
