"""The first view of /icm: the fair shares beside the chip chop, then what the lead earns."""

from dataclasses import replace

from bot.render import wording
from bot.render.calculate import lead
from bot.render.calculate.icm_views import HEADS
from bot.render.grids import ORDINARY_NAME, left_out, shorten
from bot.render.reply import Block, Bold, Grid, line
from bot.render.wording import SPLIT_NAMES, Rows
from icm_core.pricing.quote import Quote, bounty_shares, cash_beside_tickets, ticket_takers
from icm_core.terms import BountyRule, Split


def render(quote: Quote, rows: Rows) -> tuple[list[Block], list[str]]:
    """Return the body and its footnotes."""
    shares = _shares(quote, rows)
    meaning = "ICM is what each stack wins on average by playing on."
    body = [
        shares,
        line(f"{meaning} {lead.chip_chop(quote, rows)}"),
        *_premiums(quote, rows),
        *_bounties(quote, rows),
        *_tickets(quote, rows),
    ]
    return body, _footnotes(quote, rows, shares)


def _footnotes(quote: Quote, rows: Rows, shares: Grid) -> list[str]:
    """Give each column's rule."""
    room = f"{quote.table.currency.format(quote.pot.locked)} each, the rest by chips"
    cap = ", but a deal caps it (see all splits)" if Split.CHIP in quote.capped_chops else ""
    rules = {
        Split.EDGE: wording.edges(quote.table, quote.pot.terms),
        Split.CHIP: f"all by chips{cap}",
        Split.ROOM: f"{room} (see all splits)" if left_out(shares) else room,
    }
    notes = [f"{SPLIT_NAMES[split]}: {rules[split]}." for split in _shown_splits(quote)[1:]]
    if not quote.pot.locked:
        notes.append("Nothing is locked, so a room chop is the same.")
    notes += lead.rules(quote)
    if quote.pot.terms.save:
        notes.append(_save_effect(quote, rows))
    return notes


def _shown_splits(quote: Quote) -> list[Split]:
    wanted = (Split.ICM, Split.EDGE, Split.CHIP, Split.ROOM if quote.pot.locked else None)
    return [split for split in quote.splits if split in wanted]


def _shares(quote: Quote, rows: Rows) -> Grid:
    columns = {HEADS[split]: rows.money(quote.splits[split]) for split in _shown_splits(quote)}
    return replace(rows.wide_grid(columns, spare=[HEADS[Split.ROOM]]), together=True)


def _premiums(quote: Quote, rows: Rows) -> list[Block]:
    columns = {premium.name: rows.money(premium.amounts) for premium in quote.premiums_on_show}
    claims = []
    if quote.pot.terms.premium:
        claims.append(lead.as_asked(quote, rows, quote.premiums[0]))
        if quote.played_out:
            claims.append(lead.earned(quote, rows))
    elif columns or not lead.has_no_leader(quote):
        claims.append(lead.earned(quote, rows, after_chip_chop=True))
    grids = [replace(rows.wide_grid(columns), together=True)] if columns else []
    return [*(claim.line for claim in claims), *grids]


def _save_effect(quote: Quote, rows: Rows) -> str:
    effects = (quote.table.currency.format(quote.save_effect[s], signed=True) for s in rows.seats)
    by_name = map("{} {}".format, shorten(rows.names, ORDINARY_NAME), effects)
    return f"What the save does to each ICM: {' · '.join(by_name)}."


def _bounties(quote: Quote, rows: Rows) -> list[Block]:
    table, terms = quote.table, quote.pot.terms
    if not table.bounty_pool:
        return []
    columns = {"Head": rows.money([player.bounty for player in table.players])}
    if terms.bounty_rule is not BountyRule.IN_PLAY:
        shares = bounty_shares(table, terms)
        totals = [icm + share for icm, share in zip(quote.icm, shares, strict=True)]
        columns |= {"Bounty": rows.money(shares), "Total": rows.money(totals)}
    rule = (
        f" ({table.currency.format(table.bounty_pool)}, {wording.BOUNTY_RULES[terms.bounty_rule]})"
    )
    return [line(Bold("Bounties"), rule), rows.wide_grid(columns)]


def _tickets(quote: Quote, rows: Rows) -> list[Block]:
    if not quote.table.tickets:
        return []
    takers = ticket_takers(quote.table, quote.icm)
    cash = cash_beside_tickets(quote.table, quote.icm, takers)
    seats = ["yes" if seat in takers else "" for seat in rows.seats]
    return [
        line(Bold("Whole seats at ICM"), " (minus pays in, plus is paid out)"),
        rows.wide_grid({"Seat": seats, "Cash": rows.money(cash, signed=True)}),
    ]
