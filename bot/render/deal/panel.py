"""The ready counters, each with all that it pays."""

from bot.render import wording
from bot.render.deal import card
from bot.render.reply import Block, Bold, Reply, line, small
from icm_core.deal.ready import Ready
from icm_core.deal.state import Deal

_LONGEST_LABEL = 40  # A longer one is cut, which could turn $200 into $20.


def render(deal: Deal, counters: dict[Ready, Deal], own: int | None) -> Reply:
    blocks = [line(Bold(f"Your counter to offer {deal.offer.number}")), *card.earlier_deals(deal)]
    for kind, after in counters.items():
        blocks += [
            *_amounts(_name(kind, after, own), after, own),
            *wording.terms_lines(after.table(), after.offer.terms),
            *card.cautions(after),
        ]
    if deal.secret:
        blocks.append(line("⚠️ The vote is secret, but the table may guess who made a counter."))
    return Reply([*blocks, small("A new offer clears every acceptance.")])


def label(kind: Ready, after: Deal, own: int | None) -> str:
    """A player's button accepts too. It names their amount, if that fits."""
    name = _name(kind, after, own)
    if own is None:
        return f"Offer: {name}"
    amount = after.offer.table.currency.format(after.offer.figures.amounts[own])
    whole = f"Offer and accept {amount}: {name}"
    return whole if len(whole) <= _LONGEST_LABEL else f"Offer and accept: {name}"


def _amounts(name: str, after: Deal, own: int | None) -> list[Block]:
    """A player looks for their own amount first, so the others' go in small print."""
    table, title = after.table(), Bold(name[0].upper() + name[1:])
    amounts = [table.currency.format(amount) for amount in after.offer.figures.amounts]
    others = ", ".join(
        f"{table.name(seat)}\N{NBSP}{amount}" for seat, amount in enumerate(amounts) if seat != own
    )
    if own is None:
        return [line(title, f": {others}")]
    now = " now" if after.offer.terms.left else ""
    return [line(title, f": you get {amounts[own]}{now}"), small(others)]


def _name(kind: Ready, after: Deal, own: int | None) -> str:
    standing, offer = after.offers[-2:]
    money = offer.table.currency.format
    match kind:
        case Ready.FAIR_SHARE:
            return "ICM" if own is None else "my fair share"
        case Ready.EARNED:
            return "Earned"
        case Ready.HALFWAY:
            return "halfway"
        case Ready.STEP:
            assert own is not None
            return f"{money(offer.figures.amounts[own] - standing.figures.amounts[own])} more"
        case Ready.LEAVE:
            return f"play for {money(offer.terms.keep)}"
        case Ready.AGAIN:
            return "same again"
