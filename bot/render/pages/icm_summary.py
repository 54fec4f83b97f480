"""The first view of /icm: the fair shares and the chops, one sentence, then the premiums."""

from bot.render import wording
from bot.render.grids import left_out
from bot.render.pages import playout
from bot.render.pages.icm_views import HEADS, cap_remarks
from bot.render.reply import Block, Bold, Grid, line
from bot.render.wording import SPLIT_NAMES, Rows
from icm_core.pricing.quote import (
    Quote,
    bounty_shares,
    cash_beside_tickets,
    differences,
    ticket_takers,
)
from icm_core.terms import BountyRule, Split


def render(quote: Quote, rows: Rows) -> tuple[list[Block], list[str]]:
    """Return the body and its footnotes."""
    shares, premiums = _shares(quote, rows), _premium_grid(quote, rows)
    meaning = "ICM is what each stack wins on average by playing on."
    body = [
        shares,
        line(f"{meaning} {_chip_chop_sentence(quote, rows)}"),
        *(playout.section(quote, quote.played_out, rows) if quote.played_out else ()),
        *_premiums(quote, rows, premiums),
        *_bounties(quote, rows),
        *_tickets(quote, rows),
    ]
    return body, _footnotes(quote, rows, shares, premiums)


def _footnotes(quote: Quote, rows: Rows, shares: Grid, premiums: Grid) -> list[str]:
    """Give each column's rule, and the figures of a chop that the table has no room for."""
    rules = {
        Split.EDGE: wording.edges(quote.table, quote.pot.terms),
        Split.CHIP: "all by chips",
        Split.ROOM: f"{quote.table.currency.format(quote.pot.locked)} each, the rest by chips",
    }
    missing, notes = left_out(shares), []
    for split in shown_splits(quote)[1:]:
        figures = f", so {' / '.join(shares.columns[HEADS[split]])}"
        notes.append(
            f"{SPLIT_NAMES[split]}: {rules[split]}{figures if HEADS[split] in missing else ''}."
        )
    if not quote.pot.locked:
        notes.append("Nothing is locked, so a room chop is the same.")
    if quote.pot.terms.save:
        notes.append(_save_effect(quote, rows))
    if left_out(premiums):
        notes.append("For more premiums, see all splits side by side.")
    return [*notes, *cap_remarks(quote)]


def shown_splits(quote: Quote) -> list[Split]:
    wanted = (Split.ICM, Split.EDGE, Split.CHIP, Split.ROOM if quote.pot.locked else None)
    return [split for split in quote.splits if split in wanted]


def _shares(quote: Quote, rows: Rows) -> Grid:
    columns = {HEADS[split]: rows.money(quote.splits[split]) for split in shown_splits(quote)}
    return rows.wide_grid(columns, spare=list(columns)[:0:-1])


def _chip_chop_sentence(quote: Quote, rows: Rows) -> str:
    table, leaders = quote.table, quote.table.leaders
    if len(leaders) == len(table):
        return "The stacks are equal, so nobody has a claim to more."
    gains = differences(quote.splits[Split.CHIP], quote.icm)
    gain = gains[leaders[0]]
    # Rounding can part tied leaders, and the sentence must hold for all that it names.
    alike = [seat for seat in leaders if gains[seat] == gain]
    if not gain:
        return f"A chip chop gives {_named(alike, rows)} the same."
    return (
        f"A chip chop gives {_named(alike, rows)} {table.currency.format(abs(gain))} "
        f"{'more' if gain > 0 else 'less'}{' each' if len(alike) > 1 else ''}."
    )


def _named(seats: list[int], rows: Rows) -> str:
    """Call players what the table calls them."""
    names = dict(zip(rows.seats, rows.names, strict=True))
    return wording.listed([names.get(seat) or rows.table.name(seat) for seat in seats])


def _premiums(quote: Quote, rows: Rows, grid: Grid) -> list[Block]:
    if not quote.premiums or (quote.played_out and not quote.pot.terms.premium):
        return []
    leaders, asked = quote.table.leaders, quote.pot.terms.premium
    title = f"If {_named(leaders, rows)} {'want' if len(leaders) > 1 else 'wants'} a premium"
    part = quote.table.currency.format(asked.amount) if asked and asked.amount else "a share"
    return [line(Bold(title), f" ({part} of that extra)"), grid]


def _premium_grid(quote: Quote, rows: Rows) -> Grid:
    columns = {premium.name: rows.money(premium.amounts) for premium in quote.premiums}
    return rows.wide_grid(columns)


def _save_effect(quote: Quote, rows: Rows) -> str:
    effects = (quote.table.currency.format(quote.save_effect[s], signed=True) for s in rows.seats)
    return (
        f"What the save does to each ICM: {' · '.join(map('{} {}'.format, rows.names, effects))}."
    )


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
