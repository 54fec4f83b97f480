"""The deal card: an offer while it is open, and the permanent record once it is agreed."""

import re
from collections.abc import Sequence

from bot.render import wording
from bot.render.deal import settlement, votes
from bot.render.deal.offer import describe, estimate_notice, grid, lost_terms, terms_lines
from bot.render.notes import Remark, framed, worded
from bot.render.reply import Block, Bold, Code, Grid, Moment, Part, Person, Reply, line, small
from bot.render.wording import Rows
from icm_core.deal.state import ERASED, Deal, Offer, PaidBy, Status
from icm_core.league.settlement import Transfer, way_to_settle
from icm_core.notes import Topic
from icm_core.pricing.quote import cash_beside_tickets
from icm_core.terms import BountyRule

_TITLES = {
    Status.OPEN: "Offer {}",
    Status.DECLINED: "Offer {} · Declined",
    Status.EXPIRED: "Offer {} · Expired",
    Status.NO_DEAL: "Offer {} · No deal",
    Status.CANCELLED: "Cancelled",
    Status.AGREED: "✅ Agreed",
}


def render(
    code: str, deal: Deal, owed: Sequence[Transfer] | None = None, *, as_record: bool = False
) -> Reply:
    """Draw the card. With `as_record`, add every offer and both ways to settle, for history."""
    offer, table = deal.offer, deal.table()
    is_trimmed = deal.status is Status.AGREED and not as_record
    ways = list(PaidBy) if as_record else [way_to_settle(deal)]
    body: list[Block] = [
        _amounts(deal),
        *cautions(deal),
        *_extras(deal),
        # Ahead of the votes, so that a card which is too long never loses a payment.
        *(settlement.render(deal, ways, owed) if deal.stands else ()),
        *_changes_at_the_table(deal),
        *votes.render(deal, with_times=as_record),
        *votes.sealed_round(deal),
        *_standing(deal),
        small(*wording.stacks_line(table).parts),
        small(*wording.prizes_line(table).parts),
        *_history(deal, deal.offers if as_record or deal.status is Status.AGREED else [offer]),
    ]
    foot = small("Deal ", Code(code), ", opened by ", Person(deal.opener))
    remarks = [remark for remark in _remarks(deal) if remark.is_warning or not is_trimmed]
    return Reply([*framed(remarks, _heading(deal, is_trimmed=is_trimmed), body), foot])


def in_brief(deal: Deal) -> list[Block]:
    """All that someone must see before they accept away from the card."""
    warnings = [remark for remark in _remarks(deal) if remark.is_warning]
    body = [_amounts(deal), *cautions(deal), *_extras(deal), *_changes_at_the_table(deal)]
    body += [] if deal.round else votes.sealed_round(deal)
    if deal.offer.table != deal.opening:
        body.append(small(*wording.stacks_line(deal.table()).parts))
    return framed(warnings, _heading(deal, is_trimmed=True), body + _history(deal, [deal.offer]))


def _heading(deal: Deal, *, is_trimmed: bool) -> list[Block]:
    offer, table = deal.offer, deal.table()
    title = "🚫 Voided" if deal.void else _TITLES[deal.status].format(offer.number)
    title = "Replaced" if deal.replaced_by else title
    total = table.currency.format(sum(offer.figures.amounts) or offer.terms.keep)
    rule = describe(deal, offer)
    name = wording.SPLIT_NAMES[offer.terms.split]
    if is_trimmed and re.fullmatch(rf"{name} \(.*\)", rule) and not offer.terms.edges:
        rule = name  # The brackets only explain it.
    return [
        line(Bold(f"{title} · {total} {_fate(deal)}")),
        *wording.void_lines(deal.void),
        line(Bold(rule)),
        *earlier_deals(deal),
        *terms_lines(deal),
    ]


def cautions(deal: Deal) -> list[Block]:
    table, figures, left = deal.table(), deal.offer.figures, deal.offer.terms.left
    faults = wording.out_of_range(table, figures.amounts, figures.first, figures.locked, left)
    sentences = [*(f"This {fault}." for fault in faults), *estimate_notice(deal.offer)]
    return [line("⚠️ ", sentence) for sentence in sentences]


def _stands(deal: Deal) -> bool:
    return deal.status is Status.OPEN or deal.stands


def _fate(deal: Deal) -> str:
    if _stands(deal):
        if not any(deal.offer.figures.amounts):
            return "to play for"
        return "to split now" if deal.offer.terms.left else "to split"
    return "had been agreed" if deal.status is Status.AGREED else "was offered"


def _remarks(deal: Deal) -> list[Remark]:
    """Word the notes, and mark them as the first offer's once there is a later one."""
    if len(deal.offers) == 1:
        return worded(deal.notes, deal.opening.currency)
    notes = [note for note in deal.notes if note.topic is not Topic.POSTED_PAYOUTS]
    remarks = worded(notes, deal.opening.currency)
    return [r if r.is_warning else Remark(f"For offer 1: {r.text}") for r in remarks]


def _amounts(deal: Deal) -> Grid:
    offer = deal.offer
    against = {"±ICM": offer.figures.whole_icm}
    if len(deal.offers) > 1 and deal.status is Status.OPEN:
        last = deal.offers[-2]
        before = dict(zip(last.seats, last.figures.worth, strict=True))
        if before.keys() >= set(offer.seats):
            against["±Last"] = tuple(before[seat] for seat in offer.seats)
    return grid(deal.table(), offer.figures, against, "Gets" if _stands(deal) else "Offer")


def _extras(deal: Deal) -> list[Block]:
    table, terms, figures = deal.table(), deal.offer.terms, deal.offer.figures
    money, rows, blocks = table.currency.format, Rows(table), list[Block]()
    if terms.left:
        blocks.append(small("Worth counts each stack's chance at what is left to play for."))
    if table.bounty_pool:
        rule = wording.BOUNTY_RULES[terms.bounty_rule]
        heads = [player.bounty for player in table.players]
        blocks.append(line(f"Bounties: {money(table.bounty_pool)}, {rule}"))
        if terms.bounty_rule is not BountyRule.IN_PLAY:
            blocks.append(rows.grid({"Bounty": rows.money(figures.bounties)}))
        elif len(set(heads)) > 1:
            blocks.append(rows.grid({"Head": rows.money(heads)}))
        else:
            blocks.append(line(f"Each head is worth {money(heads[0])}."))
    if table.tickets:
        for seat, cash in enumerate(cash_beside_tickets(table, figures.amounts, figures.takers)):
            takes = "takes a seat and " if seat in figures.takers else ""
            verb = "pays in" if cash < 0 else "is paid"
            blocks.append(line(f"{table.name(seat)} {takes}{verb} {money(abs(cash))}."))
    off_unit = [seat for seat, due in enumerate(figures.amounts) if due % terms.unit]
    named = {seat for ask in terms.named for seat in (ask.seat, ask.payer)}
    odd = [] if terms.listed else [table.name(seat) for seat in off_unit if seat not in named]
    if odd:
        blocks.append(line(f"The odd amount goes to {wording.listed(odd)}."))
    is_off_first = len(terms.left) == 1 and not terms.listed
    if is_off_first and table.prizes[1:] and table.prizes[0] - terms.keep < table.prizes[1]:
        blocks.append(line("With that left out, first prize is below second."))
    return blocks


def _standing(deal: Deal) -> list[Block]:
    match deal.status:
        case Status.OPEN if deal.secret:
            return [
                line(
                    "Secret vote. Everyone must accept. The result shows when all have voted, or ",
                    Moment(deal.deadline, "relative"),
                    ".",
                )
            ]
        case Status.OPEN:
            claims = " Accept also claims your seat." if deal.free_seats else ""
            expiry = Moment(deal.deadline, "relative")
            return [line(f"Everyone must accept.{claims} Expires ", expiry, ".")]
        case Status.AGREED if deal.agreed_at:
            return [small(f"Agreed on offer {deal.offer.number}, ", Moment(deal.agreed_at), ".")]
        case Status.CANCELLED:
            return [line("Nothing was agreed.")]
    return [line("Nothing was agreed. A counter or new stacks makes a new offer.")]


def earlier_deals(deal: Deal) -> list[Block]:
    lineage, blocks = deal.lineage, list[Block]()
    if deal.replaced_by:
        return [line("Deal ", Code(deal.replaced_by), " replaced this one, which counts no more.")]
    if deal.status is Status.CANCELLED:
        return []
    if lineage.follows:
        blocks.append(line("This shares what deal ", Code(lineage.follows), " left to play for."))
    if deal.status is Status.AGREED:
        return blocks + [small("It replaced deal ", Code(code), ".") for code in lineage.replaces]
    for code in lineage.replaces:
        blocks.append(line("⚠️ ", Bold("This replaces deal"), " ", Code(code), " if it is agreed."))
    if lineage.joins_night:
        blocks.append(line("⚠️ This game's night is recorded. This deal would change its prizes."))
    if deal.rival and not lineage.replaces:
        blocks.append(line("⚠️ This game already has a card, ", Code(deal.rival), "."))
    if awaited := outsiders(deal):
        people = (part for person in awaited for part in (" ", Person(person)))
        blocks.append(line("It also needs those who agreed the earlier deal:", *people))
    if lineage.replaces or lineage.joins_night or deal.rival:
        blocks.append(small("If this is another game, the opener can say so under More."))
    return blocks


def outsiders(deal: Deal) -> list[int]:
    """Return those whose say on an earlier deal is awaited, and who are not shown in a seat."""
    seated = {seat.holder for seat in deal.playing if not seat.looks_free(deal.secret)}
    awaited = deal.lineage.signers if deal.secret else deal.unsigned
    return [person for person in awaited if person not in seated]


def _changes_at_the_table(deal: Deal) -> list[Block]:
    """List in full-size text who is out, corrected seats, and totals that have changed."""

    def whom(person: int | None) -> Part:
        return "nobody" if person is None else Person(person)

    start, now, blocks = deal.opening, deal.offer.table, list[Block]()
    if out := [seat.name for i, seat in enumerate(deal.seats) if i not in deal.offer.seats]:
        paid = start.pool - now.pool
        prizes = f" Prizes of {now.currency.format(paid)} are left out." if paid else ""
        blocks.append(line(f"Out, with no vote: {', '.join(out)}.{prizes}"))
    if abs(now.chips.sum() - start.chips.sum()) > 1e-6:
        totals = [now.write_chips(table.chips.sum()) for table in (now, start)]
        blocks.append(line("⚠️ The stacks total {}. At first they totalled {}.".format(*totals)))
    if now.bounty_pool != start.bounty_pool:
        blocks.append(
            line(f"At first the bounties totalled {now.currency.format(start.bounty_pool)}.")
        )
    if len(deal.offers) > 1 and (last := deal.offers[-2]).table != now:
        blocks += [line("⚠️ ", sentence) for sentence in lost_terms(last, deal.offer)]
    for change in deal.corrections:
        # Beside "an erased person", the seat's name would say who that was.
        whose = "a" if ERASED in (change.was, change.now) else f"{deal.seats[change.seat].name}'s"
        is_late = deal.agreed_at and change.at >= deal.agreed_at
        moved = (
            f"After the deal, {whose} seat moved" if is_late else f"The opener moved {whose} seat"
        )
        blocks.append(line(f"⚠️ {moved} from ", whom(change.was), " to ", whom(change.now)))
    return blocks


def _history(deal: Deal, shown: Sequence[Offer]) -> list[Block]:
    blocks: list[Block] = []
    for offer in shown if len(deal.offers) > 1 else ():
        restacked = offer.number > 1 and offer.table != deal.offers[offer.number - 2].table
        parts: list[Part] = [f"Offer {offer.number}", ", on new stacks" if restacked else ""]
        parts += [] if offer.by is None else [", by ", Person(offer.by)]
        if offer is not deal.offer:
            amounts = " / ".join(map(offer.table.currency.number, offer.figures.amounts))
            paid = f"{amounts}. " if any(offer.figures.amounts) else ""
            parts.append(f": {paid}{describe(deal, offer)}")
            if offer.terms.left and not offer.terms.listed:
                parts.append(f", with {wording.ladder(offer.table, offer.terms.left)} to play for")
        if any(parts[1:]):  # The heading already has the number.
            blocks.append(small(*parts))
    return blocks
