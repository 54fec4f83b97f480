"""Refuse what a file holds by naming the player or prize, as there is no typed text to mark."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from icm_core.errors import InputError
from icm_core.reading.fields.entries import Entry
from icm_core.reading.request import Request
from icm_core.reading.text.amounts import currency_code
from icm_core.reading.text.figures import Amount


def check(request: Request) -> None:
    """What a typed option overrides is never used, so it is not checked."""
    options, sheet = request.options, request.sheet
    _check_twins(sheet.stacks)
    if not (options.blind or sheet.blind):
        _check_units(sheet.stacks)
    rungs = sheet.payouts.rungs if sheet.payouts and not options.payouts else ()
    bounties = () if options.bounties else sheet.bounties
    code = ""
    for rung in rungs:
        with _naming("the prize", rung.amount):
            code = currency_code([rung.amount], code)
    for seat, bounty in enumerate(bounties, 1):
        with _naming(f"{bounty.name or f'P{seat}'}'s bounty", bounty.amount):
            code = currency_code([bounty.amount], code)


def _check_twins(stacks: Sequence[Entry]) -> None:
    seen: set[str] = set()
    for entry in stacks:
        if entry.name and entry.name.casefold() in seen:
            raise InputError(f"The name “{entry.name}” appears twice. Add an initial to one.")
        seen.add(entry.name.casefold())


def _check_units(stacks: Sequence[Entry]) -> None:
    first = {
        entry.amount.unit: entry.name or f"P{seat}"
        for seat, entry in reversed(list(enumerate(stacks, 1)))
    }
    if "%" in first:
        raise InputError(f"{first['%']}'s stack is a percent, and chips are needed.")
    if "bb" in first and "" in first:
        raise InputError(
            f"{first['bb']}'s stack is in big blinds, but {first['']}'s is in chips. "
            "Give the blind, or use one or the other."
        )


@contextmanager
def _naming(culprit: str, amount: Amount) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{error} See {culprit} of {amount.text}.") from None
