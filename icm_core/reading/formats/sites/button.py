"""Where the button goes after a hand. Stacks are in seat order, with those who have just busted."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from icm_core.notes import Note, Topic, remark
from icm_core.reading.sheet import Stack


def with_button(stacks: Sequence[Stack], holder: str) -> list[Stack]:
    return [replace(s, position="BTN") if holder and s.name == holder else s for s in stacks]


def left_of(stacks: Sequence[Stack], name: str, passed_over: Collection[str] = ()) -> str:
    """Name the next player who has chips, if the one named has a seat."""
    seat = next((seat for seat, stack in enumerate(stacks, 1) if stack.name == name), 0)
    in_turn = [*stacks[seat:], *stacks[:seat]] if seat else []
    return next((s.name for s in in_turn if s.chips.value and s.name not in passed_over), "")


def button_for(stacks: Sequence[Stack], big_blind: str) -> str:
    """Name whoever acts in the button's turn, since a dead button is in front of nobody."""
    before = left_of(stacks[::-1], big_blind)
    return left_of(stacks[::-1], before, [big_blind])


def small_blind_notes(stacks: Sequence[Stack], owed_by: str) -> list[Note]:
    alive = [stack.name for stack in stacks if stack.chips.value]
    is_dead = len(alive) > 2 and owed_by and owed_by not in alive
    return [remark(Topic.DEAD_SMALL_BLIND)] if is_dead else []
