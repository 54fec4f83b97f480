"""What fills the slots for the blinds and any ante, in a list of stacks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from icm_core.reading.fields import slots as shared
from icm_core.reading.fields.prose import Prose
from icm_core.reading.fields.slots import Slot
from icm_core.reading.matching import Filling
from icm_core.reading.text.figures import Amount


def _level(words: Prose, at: int, least: int = 1) -> Iterator[Filling]:
    """Read the blinds and any ante, as text for the `blind` option."""
    sizes: list[Amount] = []
    while len(sizes) < 3 and (
        figures := [f for f in words.figures_at(at) if not f.amount.currencies]
    ):
        at, _, size = min(figures, key=lambda figure: (figure.cost, -figure.end))
        sizes.append(replace(size, text=size.text.removesuffix("blinds").strip()))
        at -= words.key(at - 1) == "blinds"
        ratio = sizes[1].value / (sizes[0].value or 1) if sizes[1:] else 0
        is_level = 1.5 <= ratio <= 3 or 1500 <= ratio <= 3000
        if least == 1 or is_level:
            text = "/".join(each.text for each in sizes)
            yield from (
                Filling(end, 2 * (len(sizes) == 1), text + ante) for end, ante in _antes(words, at)
            )
        if words.key(at) in ("/", "-"):
            at += 1
        elif least > 1 or sizes[1:]:
            return


def _antes(words: Prose, at: int) -> Iterator[tuple[int, str]]:
    start = at
    while start < at + 3 and words.key(start) in (",", "(", "+", "with", "a", "/"):
        start += 1
    for kind, label in (("big_blind_ante", "bb ante"), ("ante", "ante")):
        for end in words.ends(kind, start):
            sizes = words.figures_at(end + (words.key(end) == ":"))
            yield (
                (sizes[-1].end, f" {label} {sizes[-1].amount.text}")
                if sizes
                else (end, f" {label}")
            )
            return
        for end, _, size in words.figures_at(start):
            if ends := words.ends(kind, end):
                yield ends[0], f" {label} {size.text}"
                return
    yield at, ""


def _named_blinds(words: Prose, at: int) -> Iterator[Filling]:
    """Read `SB 500, BB 1000`, which could be two players if the sizes were not a level's."""
    for small in _blind(words, at, "SB"):
        for big in _blind(words, small.end + words.is_break(small.end), "BB"):
            if 1.5 * float(small.value.value) <= big.value.value <= 3 * small.value.value:
                text = f"{small.value.text}/{big.value.text}"
                yield from (Filling(end, 1, text + ante) for end, ante in _antes(words, big.end))


def _blind(words: Prose, at: int, position: str) -> Iterator[Filling]:
    end, said = words.look_up("positions", at)
    return (
        shared.amount(words, end + (words.key(end) in (":", "=", "is")))
        if said == position
        else iter(())
    )


def _big_blind(words: Prose, at: int) -> Iterator[Filling]:
    doubt = "Is “{}” the big blind, or a player?"
    for each in _blind(words, at, "BB"):
        yield each._replace(value=each.value.text, doubt=doubt)


SLOTS: dict[str, Slot] = {
    "LEVEL": _level,
    "TWO_BLINDS": partial(_level, least=2),
    "NAMED_BLINDS": _named_blinds,
    "BIG_BLIND": _big_blind,
}
