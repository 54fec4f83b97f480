"""Warn that a reply leaves some records out, without revealing what they hold."""

from collections.abc import Sequence

from bot.render.reply import Block, line
from bot.render.wording import count


def hidden(records: str, any_hidden: bool, *, shared: bool = False) -> list[Block]:
    """`records` is a plural, such as "deals". `Scope.hides` says whether any are hidden."""
    if not any_hidden:
        return []
    closed = "not open to everyone" if shared else "closed to you"
    return [
        line(
            f"⚠️ Some {records} are left out: their channel is {closed}, deleted or out of my "
            "sight. A server administrator can see them all."
        )
    ]


def unreadable(noun: str, found: Sequence[object | None]) -> list[Block]:
    """`found` has None for each record that could not be read."""
    if not (damaged := sum(record is None for record in found)):
        return []
    return [line(f"⚠️ I left out {count(damaged, f'damaged {noun}')}. Tell the bot's host.")]
