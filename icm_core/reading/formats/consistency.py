"""Check that a file's names, units and currencies agree, and name the player or prize at fault."""

from collections.abc import Sequence

from icm_core.errors import InputError
from icm_core.reading.fields.entries import Entry
from icm_core.reading.request import Request
from icm_core.reading.text.amounts import currency_code


def check(request: Request) -> None:
    """What a typed option overrides is never used, so it is not checked."""
    options, sheet = request.options, request.sheet
    _check_twins(sheet.stacks)
    if not (options.blind or sheet.blind):
        _check_units(sheet.stacks)
    rungs = sheet.payouts.rungs if sheet.payouts and not options.payouts else ()
    heads = enumerate(() if options.bounties else sheet.bounties, 1)
    sums = [("the prize", rung.amount) for rung in rungs]
    sums += [(f"{head.name or f'P{seat}'}'s bounty", head.amount) for seat, head in heads]
    code = ""
    for whose, amount in sums:
        try:
            code = currency_code([amount], code)
        except InputError as error:
            raise InputError(f"{error} See {whose} of {amount.text}.") from None


def _check_twins(stacks: Sequence[Entry]) -> None:
    seen: set[str] = set()
    for entry in stacks:
        if entry.name and entry.name.casefold() in seen:
            raise InputError(f"The name “{entry.name}” appears twice. Add an initial to one.")
        seen.add(entry.name.casefold())


def _check_units(stacks: Sequence[Entry]) -> None:
    seated = reversed(list(enumerate(stacks, 1)))
    first = {entry.amount.unit: entry.name or f"P{seat}" for seat, entry in seated}
    if "%" in first:
        raise InputError(f"{first['%']}'s stack is a percent, and chips are needed.")
    if "bb" in first and "" in first:
        mixed = f"{first['bb']}'s stack is in big blinds, but {first['']}'s is in chips."
        raise InputError(f"{mixed} Give the blind, or use one or the other.")
