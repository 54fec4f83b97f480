"""How a request to Discord can fail, and how long it may take."""

import asyncio

import aiohttp
import discord

PATIENCE = 10.0  # Seconds. Left alone, discord.py would wait five minutes for each of five tries.
_FILE_PATIENCE = 120.0

# After one of these, the request may or may not have arrived. A timeout is an OSError.
LOST = (OSError, aiohttp.ClientError)
FAILURES = (discord.HTTPException, *LOST)


def deadline(*, files: bool = False) -> asyncio.Timeout:
    return asyncio.timeout(_FILE_PATIENCE if files else PATIENCE)


def may_pass(error: Exception) -> bool:
    """Whether the fault lies with the network or with Discord, and not with the request."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, (aiohttp.ClientError, ConnectionError, TimeoutError))
