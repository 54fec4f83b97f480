"""A refusal: what is wrong, where, and a form that works."""

from bot.options import OPTIONS
from bot.render.reply import Block, Bold, Code, Reply, line
from icm_core.errors import Choice, DoubtError, IcmError, InputError
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.sheet import SheetChoice

_CONTEXT = 16
_LONGEST_FAULT = 48
_LONGEST_REWRITE = 200
_EXAMPLES = {name: option.example for name, option in OPTIONS.items()} | {
    "pool": "$1,000",
    "counter": "chip chop",
    "more": "keep: 100",
    "collected": "Ann 35, Bob 0, Cy 30",
    "knockouts": "Cy 3, Ann 1.5",
    "order": "Cy, Ann, Bob",
    "date": "2026-10-01 to 2026-12-25",
}


def render(error: IcmError, *, spelt_out: bool = True) -> Reply:
    """A doubt's readings are `spelt_out`, unless buttons will stand for them."""
    if not isinstance(error, InputError) or not error.option:
        return Reply([line(clean_name(str(error)))])
    blocks: list[Block] = [line(Bold(error.option), ": ", clean_name(str(error)))]
    if error.span and error.text.strip():
        blocks.append(line("Here: ", Code(_excerpt(error.text, *error.span))))
    if isinstance(error, DoubtError) and error.choices:
        blocks += [_how_to_write(choice, error.text) for choice in error.choices if spelt_out]
    elif example := error.example or _EXAMPLES.get(error.option):
        blocks.append(line("A form that works: ", Code(example)))
    return Reply(blocks)


def _how_to_write(choice: Choice, typed: str) -> Block:
    label = clean_name(choice.label)
    if isinstance(choice, SheetChoice):
        return line(f"{label}: {clean_name(choice.text)}")
    written = "; ".join(choice.applied_to(typed).splitlines())
    if len(written) > _LONGEST_REWRITE:
        start = max(choice.span[0] - _CONTEXT, 0)
        written = f"…{written[start : start + _LONGEST_REWRITE]}…"
    return line(f"{label}: write ", Code(clean_name(written)))


def _excerpt(text: str, start: int, end: int) -> str:
    """Mark the fault with brackets, which survive a phone's line wrapping as carets would not."""
    fault = text[start:end].strip()
    fault = fault if len(fault) <= _LONGEST_FAULT else f"{fault[:_LONGEST_FAULT]}…"
    before, after = text[:start], text[end:]
    if len(before) > _CONTEXT:
        before = f"…{before[-_CONTEXT:]}"
    if len(after) > _CONTEXT:
        after = f"{after[:_CONTEXT]}…"
    return clean_name(f"{before}»{fault}«{after}")
