"""What an offer is, in words and as a table. The card and a counter's preview share these."""

from contextlib import suppress
from dataclasses import replace

from bot.render import wording
from bot.render.grids import ORDINARY_NAME, PHONE, column_widths
from bot.render.reply import Block, Grid
from icm_core.deal.restacking import renumbered
from icm_core.deal.state import Deal, Offer
from icm_core.equity.earned import FEWEST_PLAYERS, MOST_PLAYERS
from icm_core.errors import InputError
from icm_core.money import Amounts, apportion
from icm_core.pricing.figures import Figures, adjusted_split
from icm_core.pricing.pot import Pot
from icm_core.pricing.premiums import gap
from icm_core.pricing.quote import differences
from icm_core.table import Table
from icm_core.terms import Split, Terms

_RULES = {
    Split.ICM: "ICM (what each stack wins on average)",
    Split.CHIP: "Chip chop (all by chips)",
    Split.ROOM: "Room chop (the locked prize each, the rest by chips)",
    Split.EVEN: "Even chop",
    Split.EARNED: "Earned (ICM, adjusted for the pressure of big stacks)",
    Split.GENEROUS: "Generous (Earned, and a little more for the leader's skill)",
}
_MOST_GIFTS = 3
_TERMS = {
    "left": "the money left to play for",
    "save": "the save",
    "tip": "the tip",
    "unit": "the rounding",
    "split": "the split",
    "edges": "the edge",
    "premium": "the premium",
    "listed": "the listed amounts",
    "named": "the named amounts",
    "bounty_rule": "the bounty rule",
    "takers": "who takes a seat",
}


def describe(deal: Deal, offer: Offer) -> str:
    """Say what an offer is. Once amounts have been named, only its figures can tell."""
    table, terms = deal.table(offer), offer.terms
    if terms.listed and terms.left:
        return _part_deal(table, offer)
    if terms.named or terms.listed:
        split, plain = _plain_split(offer)
        changes = differences(offer.figures.amounts, plain)
        return wording.SPLIT_NAMES[split] + (
            _gifts(table, terms, changes) or _moved(table, changes)
        )
    if offer.figures.capped and terms.split in wording.CAPPED_NAMES:
        return f"{wording.CAPPED_NAMES[terms.split]} (what passes first prize goes to the others)"
    text = _rule(table, offer)
    if premium := terms.premium:
        share, money = premium.share, table.currency.format
        size = money(premium.amount) if share is None else f"{share * 100:g}% of the gap"
        payer = "" if premium.payer is None else f", paid by {table.name(premium.payer)}"
        text = f"ICM, with a leader premium of {size}{payer}"
    return f"{text}, capped at first prize" if offer.figures.capped else text


def terms_lines(deal: Deal) -> list[Block]:
    """List the terms that `describe` has not given."""
    terms = deal.offer.terms
    return wording.terms_lines(deal.table(), replace(terms, left=()) if terms.listed else terms)


def estimate_notice(offer: Offer) -> list[str]:
    """Say so if the table was played out, and the offer can no longer rest on that."""
    is_outdated = offer.table.played and not offer.figures.is_played_out
    is_estimated = offer.figures.suggested and FEWEST_PLAYERS <= len(offer.table) <= MOST_PLAYERS
    if not (is_outdated and is_estimated):
        return []
    return ["The stacks or prizes have changed since the play-out, so Earned is now an estimate."]


def grid(table: Table, figures: Figures, against: dict[str, Amounts], title: str = "Gets") -> Grid:
    """Tabulate the amounts, with each comparison that adds something and fits a phone."""
    rows, amounts, worth = wording.Rows(table), figures.amounts, figures.worth
    columns = {title: rows.money(amounts)}
    if worth != amounts:
        columns = {"Now": columns[title]} if any(amounts) else {}
        columns["Worth"] = rows.money(worth)
    always = len(columns) + 1
    room = PHONE - min(max(map(len, rows.names)), ORDINARY_NAME)
    for heading, others in against.items():
        cells = rows.money(differences(worth, others), signed=True)
        wider = columns | {heading: cells}
        width = sum(column_widths(wider).values())
        is_news = worth != others and cells not in columns.values()
        if is_news and (len(columns) < always or width <= room):
            columns = wider
    return rows.wide_grid(columns, spare=["±ICM"] if "±ICM" in columns else [])


def lost_terms(before: Offer, after: Offer) -> list[str]:
    """Say which of the terms that stood did not come through a new stack count as they were."""
    was, now, blank = _by_deal_seat(before), _by_deal_seat(after), Terms()
    ended, changed = list[str](), list[str]()
    for term, words in _TERMS.items():
        if getattr(was, term) != getattr(now, term):
            (ended if getattr(now, term) == getattr(blank, term) else changed).append(words)
    return [
        f"With the new stacks, this offer {verb} {wording.joined(terms)}."
        for verb, terms in (("drops", ended), ("adjusts", changed))
        if terms
    ]


def _part_deal(table: Table, offer: Offer) -> str:
    amounts, left = offer.figures.amounts, offer.terms.left
    prizes = wording.ladder(table, left)
    if not any(amounts):
        return f"Nothing now, and play on for {prizes}"
    now = "ICM" if amounts == offer.figures.icm else "Set amounts"
    if len(set(amounts)) == 1:
        now = f"{table.currency.format(amounts[0])} each"
    return f"{now} now, and {prizes} {'for the winner' if len(left) == 1 else 'to play for'}"


def _rule(table: Table, offer: Offer) -> str:
    match offer.terms.split:
        case Split.EDGE:
            return f"ICM with edge ({wording.edges(table, offer.terms)})"
        case Split.EARNED if len(table) == 2:
            has_gap = gap(Pot(table, offer.terms))
            other = "; Generous allows for the leader's skill" if has_gap else ""
            return f"Earned (with two players, the same as ICM{other})"
        case Split.EARNED if offer.figures.is_played_out:
            return "Earned (what each stack won when played out)"
        case Split.GENEROUS if len(table) == 2 and not gap(Pot(table, offer.terms)):
            return "Generous (at this table, the same as ICM)"
        case Split.GENEROUS if not FEWEST_PLAYERS <= len(table) <= MOST_PLAYERS:
            return "Generous (ICM, and a little more for the leader's skill)"
        case split:
            return _RULES[split]


def _by_deal_seat(offer: Offer) -> Terms:
    terms = renumbered(offer.terms, dict(enumerate(offer.seats)))
    return replace(terms, listed=offer.terms.listed, named=offer.terms.named)


def _plain_split(offer: Offer) -> tuple[Split, Amounts]:
    """Return the chop that the amounts started from, or else ICM, rounded as the offer is."""
    terms, figures = offer.terms, offer.figures
    if figures.suggested:
        return terms.split, figures.suggested
    if terms.split not in (Split.ICM, Split.EDGE) and not (terms.listed or figures.capped):
        with suppress(InputError):  # A stored deal opens even if today's rules would refuse it.
            return terms.split, Pot(offer.table, terms).amounts(terms.split)
    if terms.listed:
        return Split.ICM, figures.icm
    total, chips = sum(figures.amounts), offer.table.chips
    return Split.ICM, apportion(total, figures.icm, unit=terms.unit, priority=chips)


def _gifts(table: Table, terms: Terms, changes: Amounts) -> str:
    """Name each gift, if a few of them are all that moved."""
    gifts, unexplained = [], list(changes)
    with suppress(InputError):  # A stored deal opens even if today's rules would refuse it.
        for step in (
            adjusted_split(table, terms).steps if 1 < len(terms.named) <= _MOST_GIFTS else ()
        ):
            if (payer := step.ask.payer) is not None:
                unexplained[payer] += step.gain
                unexplained[step.ask.seat] -= step.gain
                amount, to = table.currency.format(step.gain), table.name(step.ask.seat)
                gifts.append(f"{amount} from {table.name(payer)} to {to}")
    is_one_move = sum(map(bool, changes)) <= 2
    return "" if is_one_move or any(unexplained) else f", with {wording.joined(gifts)}"


def _moved(table: Table, changes: Amounts) -> str:
    payers = [table.name(seat) for seat, change in enumerate(changes) if change < 0]
    gainers = [table.name(seat) for seat, change in enumerate(changes) if change > 0]
    if not gainers:
        return ""
    total = table.currency.format(sum(change for change in changes if change > 0))
    is_everyone = len(payers) > 2 and len(payers) + len(gainers) == len(table)
    source = "the others" if is_everyone else wording.listed(payers)
    return f", with {total} from {source} to {wording.listed(gainers)}"
