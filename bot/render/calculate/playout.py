"""The table played out: each stack's worth beside its ICM, and what the leader earns."""

from dataclasses import replace

from bot.render.calculate import lead
from bot.render.calculate.icm_views import premium_head
from bot.render.reply import Block, Bold, line
from bot.render.wording import Rows
from icm_core.money import nearest
from icm_core.pricing.played_out import PlayedOut
from icm_core.pricing.quote import Quote
from icm_core.table import Blinds, Table
from icm_core.terms import Split


def body(quote: Quote, played: PlayedOut, rows: Rows) -> list[Block]:
    worth = {"ICM": rows.money(quote.icm), "Earned": rows.money(quote.earned)}
    others = {
        premium_head(premium): rows.money(premium.amounts)
        for premium in quote.premiums
        if premium.proposal is not Split.EARNED
    }
    return [
        line(Bold("Played out"), " with blinds and position"),
        replace(rows.wide_grid(worth), together=True),
        lead.earned(quote, rows).line,
        replace(rows.wide_grid(_differences(quote, played, rows)), together=True),
        *map(line, lead.rules(quote)),
        *([replace(rows.wide_grid(others), together=True)] if others else []),
    ]


def footnotes(quote: Quote, played: PlayedOut) -> list[str]:
    table = quote.table
    button = (
        "a random button"
        if played.button is None
        else f"{lead.whom(Rows(table), played.button)} on the button"
    )
    is_as_listed = list(played.clockwise) == sorted(played.clockwise)
    order = "as listed" if is_as_listed else "by position"
    notes = [
        f"The play-out assumes equal skill, all-in or fold, seats {order} and {button}.",
        _blinds_sentence(table, played),
    ]
    if table.bounty_pool:
        notes.append("The play-out ignores bounties.")
    return notes


def margin_notes(quote: Quote) -> list[str]:
    rounding = ["Differences are before rounding."] if quote.pot.terms.unit > 1 else []
    return [*rounding, "It is an estimate, with 95% margins."]


def _differences(quote: Quote, played: PlayedOut, rows: Rows) -> dict[str, list[str]]:
    pot = quote.pot
    # Where the amounts are to the cent, the difference must be the one that a reader works out.
    gains = [
        amount - icm if pot.terms.unit == 1 else nearest(worth - exact)
        for amount, icm, worth, exact in zip(
            quote.earned, quote.icm, played.worth, pot.worth, strict=True
        )
    ]
    cells = zip(rows.seats, rows.money(gains, signed=True), strict=True)
    return {
        "±ICM": [cell if played.gain(pot, [seat]) else "none" for seat, cell in cells],
        "Margin": rows.money([nearest(margin) for margin in played.margins]),
    }


def _blinds_sentence(table: Table, played: PlayedOut) -> str:
    start, asked = _written(table, played.blinds), played.asked_blinds
    if asked == played.blinds:
        return f"Blinds rise from {start}."
    why = "No blind was given" if asked is None else "The stacks are too deep for all-in or fold"
    return f"{why}, so blinds rise from {start}."


def _written(table: Table, blinds: Blinds) -> str:
    def chips(size: float) -> str:
        return table.write_chips(round(size, 0 if blinds.big >= 100 else 3))

    antes = {"an ante": blinds.ante, "a big-blind ante": blinds.big_blind_ante}
    with_antes = "".join(f" with {kind} of {chips(size)}" for kind, size in antes.items() if size)
    return f"{chips(blinds.small)}/{chips(blinds.big)}{with_antes}"
