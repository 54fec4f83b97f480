"""A counter as its maker sees it, before anyone else does."""

from bot.render import clauses
from bot.render.deal import card
from bot.render.deal.offer import describe, grid, terms_lines
from bot.render.reply import Block, Bold, Reply, line, small
from icm_core.deal.state import Deal
from icm_core.pricing.quote import differences
from icm_core.reading.counters import Countered


def render(result: Countered, maker: int, *, has_moved: bool) -> Reply:
    deal, table = result.deal, result.deal.table()
    standing, offer = deal.offers[-2:]
    blocks: list[Block] = [line(Bold("Your counter"), ", not yet offered")]
    if has_moved:
        moved = f"The offer has changed, so this is priced again, against offer {standing.number}."
        blocks.append(line("⚠️ ", Bold(moved)))
    icm = {"±ICM": offer.figures.whole_icm} if offer.terms.left else {}
    blocks += [
        *card.earlier_deals(deal),
        clauses.read_as(table, result.clauses),
        line(describe(deal, offer)),
        *terms_lines(deal),
        grid(table, offer.figures, icm | {"Change": standing.figures.worth}),
        *card.cautions(deal),
    ]
    if deal.secret:
        blocks.append(line("⚠️ ", Bold(_exposure(deal, maker))))
    return Reply([*blocks, small("Offering it clears every acceptance.")])


def render_first(result: Countered) -> Reply:
    """Preview a deal's first offer, comparing it with ICM."""
    deal, table, offer = result.deal, result.deal.table(), result.deal.offer
    return Reply(
        [
            line(Bold("Your offer"), ", not yet made"),
            clauses.read_as(deal.whole_table(), result.clauses),
            line(describe(deal, offer)),
            *terms_lines(deal),
            grid(table, offer.figures, {"±ICM": offer.figures.whole_icm}),
            *card.cautions(deal),
        ]
    )


def _exposure(deal: Deal, maker: int) -> str:
    standing, offer = deal.offers[-2:]
    gains = differences(offer.figures.worth, standing.figures.worth)
    if any(
        gain > 0 for seat, gain in zip(deal.playing, gains, strict=True) if seat.holder == maker
    ):
        return "The vote is secret, but this gives you more. The table may guess that you refused."
    return "The vote is secret, but the table may guess who made this counter."
