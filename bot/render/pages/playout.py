"""The table played out: each stack's worth beside its ICM, and what the leader earns."""

from bot.render import wording
from bot.render.reply import Block, Bold, line
from bot.render.wording import Rows
from icm_core.money import nearest
from icm_core.pricing.played_out import PlayedOut
from icm_core.pricing.premiums import gap
from icm_core.pricing.quote import Quote
from icm_core.table import Blinds, Table


def body(quote: Quote, played: PlayedOut, rows: Rows) -> list[Block]:
    worth = {"ICM": rows.money(quote.icm), "Played": rows.money(quote.earned)}
    return [
        line(Bold("Played out"), " with blinds and position"),
        rows.wide_grid(worth),
        line(verdict(quote, played)),
        rows.wide_grid(_differences(quote, played, rows)),
    ]


def section(quote: Quote, played: PlayedOut, rows: Rows) -> list[Block]:
    """Follow a table that already shows ICM."""
    columns = {"Played": rows.money(quote.earned)} | _differences(quote, played, rows)
    return [
        mention(quote, played),
        rows.wide_grid(columns),
    ]


def mention(quote: Quote, played: PlayedOut) -> Block:
    return line(Bold("Played out:"), " ", verdict(quote, played))


def verdict(quote: Quote, played: PlayedOut) -> str:
    pot, table, leaders = quote.pot, quote.table, quote.table.leaders
    if len(leaders) == pot.alive.sum():
        return "The stacks are equal, so any difference comes from the seats."
    names, gain = wording.listed([table.name(seat) for seat in leaders]), played.gain(pot, leaders)
    who = f"{names}'s stack earns" if len(leaders) == 1 else f"{names}, on average, each earn"
    if not gain:
        return f"For {names} there is no difference from ICM, and so no case for a premium."
    earns = f"{who} about {_roughly(table, abs(gain))}"
    if gain < 0:
        return f"{earns} under ICM. That is no case for a premium."
    if not gap(pot):
        return f"{earns} over ICM. A chip chop pays no more than ICM, so there is no gap to share."
    if not (share := played.gap_share(pot)):
        return f"{earns} over ICM, which is under 1% of the gap to a chip chop."
    earns += f" over ICM, which is {share:.0%} of the gap to a chip chop."
    if pot.terms.premium:
        return earns
    return f"{earns} {'The whole gap' if share > 1 else 'That'} is the suggested premium."


def footnotes(quote: Quote, played: PlayedOut) -> list[str]:
    table = quote.table
    button = (
        "a random button" if played.button is None else f"{table.name(played.button)} on the button"
    )
    is_as_listed = list(played.clockwise) == sorted(played.clockwise)
    order = "as listed" if is_as_listed else "by position"
    notes = [
        f"The play-out assumes equal skill, all-in or fold, seats {order} and {button}.",
        _blinds_sentence(table, played),
    ]
    if quote.pot.terms.unit > 1:
        notes.append("Differences are before rounding.")
    if table.bounty_pool:
        notes.append("The play-out ignores bounties.")
    if not can_offer(quote):
        notes.append("To offer it, give the prizes in money and only the players with chips.")
    return [*notes, "It is an estimate, with 95% margins."]


def can_offer(quote: Quote) -> bool:
    return bool(quote.pot.alive.all()) and not quote.table.currency.is_percent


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


def _roughly(table: Table, amount: float) -> str:
    """Drop the cents from a sum that is big enough to do without them."""
    whole = 10**table.currency.digits
    step = whole if amount >= 2 * whole and not table.currency.is_percent else 1
    return table.currency.format(nearest(amount / step) * step)
