"""Players' identities. A record keeps its original key, and is matched to a player when read.

A key is a Discord account or a name. One key can be attached to another, and parted from it again.
"""

import re
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from datetime import datetime

from icm_core.errors import IcmError

MAX_KEYS = 20

_PLACEHOLDER = re.compile(r"me|i|myself|hero|villain|(p|player ?|seat ?|erased )\d{1,2}")


def player_key(who: int | str) -> str:
    """A player is their Discord id, or failing that, their name in any letter case."""
    return f"id:{who}" if isinstance(who, int) else f"name:{who.casefold()}"


def account_of(key: str) -> int | None:
    return int(key.removeprefix("id:")) if key.startswith("id:") else None


def is_placeholder(name: str) -> bool:
    """Whether the name stands for a different person each night, as `P2` and `me` do."""
    return bool(_PLACEHOLDER.fullmatch(name.casefold()))


@dataclass(frozen=True)
class Directory:
    """What a league knows of some keys."""

    attached_to: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)  # Display names, and screen names.

    def player(self, key: str) -> str:
        """Return the one key that stands for all of this player's keys."""
        while key in self.attached_to:
            key = self.attached_to[key]
        return key

    def name(self, key: str, typed: str = "") -> str:
        """Return the player's own name. What a record has as `typed` never names an account."""
        return self.label(self.player(key), typed)

    def label(self, key: str, typed: str = "") -> str:
        """Return the name of this very key, whoever it is attached to."""
        if name := self.names.get(key):
            return name
        if account := account_of(key):
            return f"User {account % 10_000}"
        return typed or key.removeprefix("name:")


@dataclass(frozen=True)
class Change:
    """Someone attaches a key to a player, or parts it from them."""

    key: str
    player: str
    attaches: bool
    by: int
    at: datetime


def require_allowed(change: Change, known: Directory, keys: Set[str], *, is_admin: bool) -> None:
    """Refuse a change that is not this person's to make. `keys` are all that the player has."""
    name, whose = known.label(change.key), known.label(change.player)
    if not is_admin and (change.player != player_key(change.by) or account_of(change.key)):
        raise IcmError("Only a league's admin can change another player.")
    if not change.attaches:
        if change.key not in keys or change.key not in known.attached_to:
            raise IcmError(f"{name} is not attached to {whose}.")
    elif change.key in keys:
        raise IcmError(f"{name} and {whose} are one player already.")
    elif change.key in known.attached_to:
        owner = known.name(change.key)
        raise IcmError(f"{name} belongs to {owner}. They, or an admin, must remove it first.")
    elif len(keys) >= MAX_KEYS:
        raise IcmError(f"A player can have up to {MAX_KEYS} names. Remove one first.")
