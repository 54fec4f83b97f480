"""Wait out Discord's global rate limit in a way that a deadline can safely cut short.

discord.py shuts a gate on every request, and only the one that met the limit opens it again. If
that one is cancelled, the gate stays shut for good. If it is left to run, its stale edit can land
on a newer one. So discord.py is never shown a global limit, and requests wait here instead.
"""

import asyncio
import logging
import time
from http import HTTPStatus

import aiohttp

log = logging.getLogger(__name__)

_SEND_AGAIN = 54  # The number of an OSError after which discord.py repeats a request.


def watcher() -> aiohttp.TraceConfig:
    """Return the hooks for a client's `http_trace`."""
    ends_at = 0.0

    async def wait(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        if _is_the_bots(request):
            while (left := ends_at - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(left)

    async def notice(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        nonlocal ends_at
        if _is_the_bots(request) and (seconds := await _global_wait(request.response)) is not None:
            log.warning("Discord's global rate limit holds requests up for %.0f s", seconds)
            ends_at = max(ends_at, time.monotonic() + seconds)
            raise ConnectionResetError(_SEND_AGAIN, "Discord's global rate limit")

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(wait)
    trace.on_request_end.append(notice)
    return trace


def _is_the_bots(request: aiohttp.TraceRequestStartParams | aiohttp.TraceRequestEndParams) -> bool:
    """An answer to an interaction goes without the bot's token, and the limit does not bind it."""
    return "Authorization" in request.headers


async def _global_wait(response: aiohttp.ClientResponse) -> float | None:
    is_limited = response.status == HTTPStatus.TOO_MANY_REQUESTS
    limit = await response.json() if is_limited and "json" in response.content_type else {}
    return float(limit["retry_after"]) if limit.get("global") else None
