"""Fetch a file that someone attached."""

import discord

from bot.interactions.replying import network
from icm_core.errors import InputError
from icm_core.reading.formats import check_file_size


async def download(file: discord.Attachment) -> bytes:
    check_file_size(file.size)
    try:
        async with network.deadline(files=True):
            return await file.read()
    except network.FAILURES:
        raise InputError("Discord would not hand that file over.", option="file") from None
