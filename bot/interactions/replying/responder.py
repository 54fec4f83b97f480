"""Answer one interaction, whether or not it had to be acknowledged first."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ui

from bot.errors import BusyError
from bot.interactions.replying import network
from bot.render.markup import to_discord
from bot.render.reply import Reply, mentions, say

Sent = discord.InteractionMessage | discord.WebhookMessage
_Response = discord.InteractionCallbackResponse | None
_Result = TypeVar("_Result")

SEE_ABOVE = "See the message above."
_ALREADY_ANSWERED = 40060


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.channel = interaction.channel_id or 0
        self.expects_private = True  # An acknowledgement has to guess what is coming.
        self.will_retire = False  # If so, no new message may be the first response.
        self.has_shown_form = False
        self.has_replaced = False  # The message whose control was used.
        self._placeholder_is_private: bool | None = None  # None if no "thinking…" is showing.
        self._turn = asyncio.Lock()
        self._may_have_responded = False  # The first response went, and Discord's answer was lost.

    @property
    def can_show_form(self) -> bool:
        from_form = self.interaction.type is discord.InteractionType.modal_submit
        return not (from_form or self._is_pick or self._turn.locked() or self._has_responded)

    @property
    def is_on_private_message(self) -> bool:
        message = self.interaction.message
        return bool(message and message.flags.ephemeral)

    @property
    def is_thinking(self) -> bool:
        """Whether a placeholder is showing, which the next message will take the place of."""
        return self._placeholder_is_private is not None

    @property
    def _has_responded(self) -> bool:
        return self._may_have_responded or self.interaction.response.is_done()

    @property
    def _is_pick(self) -> bool:
        """A menu shows its pick, and takes no second pick of it, until its message is edited.

        So the first response to a pick is always an edit, if only one that changes nothing.
        """
        return "values" in (self.interaction.data or {})

    async def acknowledge(self) -> None:
        """Stop Discord's three-second clock."""
        async with self._turn, network.deadline():
            if self._has_responded:
                return
            if self._is_pick:
                # Empty, since the controls that were picked from may have been replaced by now.
                await self._respond(self.interaction.response.edit_message)
                return
            thinking = self.interaction.message is None
            self._placeholder_is_private = self.expects_private if thinking else None
            defer = self.interaction.response.defer
            await self._respond(partial(defer, thinking=thinking, ephemeral=self.expects_private))

    async def send(
        self,
        reply: Reply,
        view: ui.View | None = None,
        *,
        private: bool = True,
        ping: Collection[int] = (),
    ) -> Sent | None:
        """Send a new message, which notifies those in `ping` whom it mentions."""
        if self.will_retire or self._is_pick:
            await self.acknowledge()
        async with self._turn:
            is_edit = self._placeholder_is_private == private
            sent = await self._send(reply, view, private, ping)
            if ping and sent and not sent.flags.ephemeral and (is_edit or sent.embeds):
                await self._ping_apart(reply, ping)
        return sent

    async def send_unsigned(
        self, channel: int, reply: Reply, view: ui.View | None, ping: Collection[int] = ()
    ) -> discord.Message:
        """An answer to a click carries the name of whoever clicked. A plain message does not."""
        parts = message_parts(reply, view)
        del parts["attachments"]
        parts["allowed_mentions"].users = list(map(discord.Object, ping))
        async with network.deadline():
            return await self.interaction.client.get_partial_messageable(channel).send(**parts)

    async def _ping_apart(self, reply: Reply, ping: Collection[int]) -> None:
        """A mention notifies nobody if it comes in an edit, or in an embed."""
        text, sender = to_discord(reply).text, self.interaction.user.id
        if missed := [person for person in ping if person != sender and f"<@{person}>" in text]:
            with suppress(*network.FAILURES):  # The message itself is out.
                await self._send(say(*mentions(missed), SEE_ABOVE), None, False, missed)

    async def _send(
        self, reply: Reply, view: ui.View | None, private: bool, ping: Collection[int]
    ) -> Sent | None:
        interaction, pinged = self.interaction, list(map(discord.Object, ping))

        def as_edit() -> dict[str, Any]:
            parts = message_parts(reply, view)
            parts["allowed_mentions"].users = pinged
            return parts

        def as_new() -> dict[str, Any]:
            parts = as_edit()
            parts["files"] = parts.pop("attachments")
            return {name: part for name, part in parts.items() if part} | {"ephemeral": private}

        async with network.deadline(files=bool(reply.files)):
            placeholder, self._placeholder_is_private = self._placeholder_is_private, None
            if not self._has_responded:
                sent = await self._respond(lambda: interaction.response.send_message(**as_new()))
                return await interaction.original_response() if self._may_have_responded else sent
            if placeholder == private:
                return await _twice(lambda: interaction.edit_original_response(**as_edit()))
            if placeholder is None:
                return await interaction.followup.send(**as_new(), wait=True)
            # The placeholder has the wrong privacy, which the next message would inherit.
            await interaction.edit_original_response(content="…")
            sent = await interaction.followup.send(**as_new(), wait=True)
            await interaction.delete_original_response()
            return sent

    async def replace(
        self, reply: Reply, view: ui.View | None = None, *, keep: Sequence[discord.Attachment] = ()
    ) -> Sent | None:
        """Rewrite the message whose control was used."""
        interaction, self.has_replaced = self.interaction, True

        def parts() -> dict[str, Any]:
            parts = message_parts(reply, view)
            parts["attachments"] += keep
            return parts

        async with self._turn, network.deadline(files=bool(reply.files)):
            if self._has_responded:
                return await _twice(lambda: interaction.edit_original_response(**parts()))
            return await self._respond(lambda: interaction.response.edit_message(**parts()))

    async def retire(self) -> None:
        """Take away the private message whose control was used, now that it has been answered.

        It can be deleted only while it is the original response. `will_retire` ensures that.
        """
        if self.will_retire and self.is_on_private_message:
            with suppress(*network.FAILURES):
                try:
                    async with network.deadline():
                        await self.interaction.delete_original_response()
                except discord.HTTPException:  # Discord's docs promise only that it can be edited.
                    await self.replace(say("That is answered."))

    async def take_down(self, message: int) -> None:
        """Delete an earlier reply in this channel, where Discord lets the bot do so."""
        channel = self.interaction.client.get_partial_messageable(self.channel)
        with suppress(*network.FAILURES):
            async with network.deadline():
                await channel.get_partial_message(message).delete()

    async def show_form(self, form: ui.Modal) -> None:
        if not self.can_show_form:
            raise BusyError("That took too long for Discord to open a form. Try again.")
        async with self._turn, network.deadline():
            await self._respond(partial(self.interaction.response.send_modal, form))
        self.has_shown_form = True

    async def _respond(self, respond: Callable[[], Awaitable[_Response]]) -> Sent | None:
        """Give the first response. Discord takes only one, so it is safe to send it again."""
        try:
            return _message_of(await _twice(respond))
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            self._may_have_responded = True
            return None
        except (*network.LOST, asyncio.CancelledError):
            self._may_have_responded = True
            raise


async def _twice(request: Callable[[], Awaitable[_Result]]) -> _Result:
    """Retry a dropped connection. `request` must build its files anew, since each is read once."""
    try:
        return await request()
    except network.LOST:
        return await request()


def message_parts(reply: Reply, view: ui.View | None) -> dict[str, Any]:
    """Return the arguments of an edit that leaves nothing of the old message."""
    message = to_discord(reply)
    return {
        "content": None if message.needs_embed else message.text,
        "embeds": [discord.Embed(description=message.text)] if message.needs_embed else [],
        "attachments": [discord.File(BytesIO(data), name) for name, data in message.files.items()],
        "view": view,
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def _message_of(response: _Response) -> Sent | None:
    resource = response and response.resource
    return resource if isinstance(resource, discord.InteractionMessage) else None
