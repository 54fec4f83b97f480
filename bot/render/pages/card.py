"""The deal card: an offer while it is open, and the permanent record once it is agreed."""

from collections.abc import Sequence

from bot.render import wording
from bot.render.notes import Remark, framed, worded
from bot.render.pages import sealed, settlement
from bot.render.pages.offer import describe, estimate_notice, grid, lost_terms
from bot.render.reply import Block, Bold, Code, Grid, Line, Moment, Part, Person, Reply, line, small
from bot.render.wording import Rows
from icm_core.deal.state import ERASED, Deal, Offer, PaidBy, Seat, Status
from icm_core.league.settlement import Transfer, way_to_settle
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
    """The record, which history opens, has no buttons. So it holds every offer and both ways."""
    offer, table = deal.offer, deal.table()
    figures = offer.figures
    title = "🚫 Voided" if deal.void else _TITLES[deal.status].format(offer.number)
    title = "Replaced" if deal.replaced_by else title
    total = table.currency.format(sum(figures.amounts))
    ways = list(PaidBy) if as_record else [way_to_settle(deal)]
    heading = [
        line(Bold(f"{title} · {total} {_fate(deal)}")),
        *wording.void_lines(deal.void),
        line(Bold(describe(deal, offer))),
        *_earlier_deals(deal),
        *wording.terms_lines(table, offer.terms),
    ]
    body: list[Block] = [
        _amounts(deal),
        *cautions(deal),
        *_extras(deal),
        # Ahead of the votes, so that a card which is too long never loses a payment.
        *(settlement.render(deal, ways, owed) if deal.stands else ()),
        *_changes_at_the_table(deal),
        *(_seat(deal, seat) for seat in deal.playing if deal.status is not Status.CANCELLED),
        *_remembered(deal),
        *sealed.render(deal),
        *_standing(deal),
        small(*wording.stacks_line(table).parts),
        small(*wording.prizes_line(table).parts),
        *_history(deal, deal.offers if as_record or deal.status is Status.AGREED else [offer]),
    ]
    foot = small("Deal ", Code(code), ", opened by ", Person(deal.opener))
    return Reply([*framed(_remarks(deal), heading, body), foot])


def cautions(deal: Deal) -> list[Block]:
    figures = deal.offer.figures
    faults = wording.out_of_range(deal.table(), figures.amounts, figures.first, figures.locked)
    sentences = [*(f"This {fault}." for fault in faults), *estimate_notice(deal.offer)]
    return [line("⚠️ ", sentence) for sentence in sentences]


def _stands(deal: Deal) -> bool:
    return deal.status is Status.OPEN or deal.stands


def _fate(deal: Deal) -> str:
    if _stands(deal):
        return "to split"
    return "had been agreed" if deal.status is Status.AGREED else "was offered"


def _remarks(deal: Deal) -> list[Remark]:
    """The notes say how the first offer was read, which a later one may have outdated."""
    remarks = worded(deal.notes, deal.opening.currency)
    if len(deal.offers) == 1:
        return remarks
    return [r if r.is_warning else Remark(f"For offer 1: {r.text}") for r in remarks]


def _amounts(deal: Deal) -> Grid:
    offer = deal.offer
    against = {"±ICM": offer.figures.icm}
    if len(deal.offers) > 1 and deal.status is Status.OPEN:
        last = deal.offers[-2]
        before = dict(zip(last.seats, last.figures.amounts, strict=True))
        if before.keys() >= set(offer.seats):
            against["±Last"] = tuple(before[seat] for seat in offer.seats)
    return grid(deal.table(), offer.figures.amounts, against, "Gets" if _stands(deal) else "Offer")


def _extras(deal: Deal) -> list[Block]:
    table, terms, figures = deal.table(), deal.offer.terms, deal.offer.figures
    money, rows, blocks = table.currency.format, Rows(table), list[Block]()
    if table.bounty_pool:
        rule = wording.BOUNTY_RULES[terms.bounty_rule]
        column = {"Bounty": rows.money(figures.bounties)}
        if terms.bounty_rule is BountyRule.IN_PLAY:
            column = {"Head": rows.money([player.bounty for player in table.players])}
        blocks += [line(f"Bounties: {money(table.bounty_pool)}, {rule}"), rows.grid(column)]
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
    if terms.keep and table.prizes[1:] and table.prizes[0] - terms.keep < table.prizes[1]:
        blocks.append(line("With that left out, first prize is below second."))
    return blocks


def _seat(deal: Deal, seat: Seat) -> Line:
    hidden = deal.secret and deal.status is not Status.AGREED
    vote = None if hidden else seat.vote
    is_awaited = deal.status is Status.OPEN and not hidden
    mark = ("✅" if vote.accepts else "❌") if vote else "⏳" if is_awaited else "▫️"
    parts: list[Part] = [f"{mark} ", Bold(seat.name), " "]
    if hidden and seat.looks_free(in_secret=True):
        return Line(tuple(parts[:-1]))
    if seat.holder:
        parts.append(Person(seat.holder))
    if vote and vote.by == seat.holder:
        parts.append(" accepted" if vote.accepts else " declined")
    elif vote:
        said = f"{' ' if seat.holder else ''}{'confirmed' if vote.accepts else 'declined'} by "
        parts += [said, "the opener, " if vote.by == deal.opener else "", Person(vote.by)]
    elif seat.holder is None:
        parts.append("(unclaimed)")
    if vote and deal.status is Status.AGREED:
        parts += [" ", Moment(vote.at, "time")]
    return Line(tuple(parts))


def _remembered(deal: Deal) -> list[Block]:
    names = [seat.name for seat in deal.playing if seat.remembered]
    if not names or deal.status in (Status.AGREED, Status.CANCELLED):
        return []
    way_out = "If that is wrong, leave or correct the seat under More."
    return [small(f"Seated by screen name: {', '.join(names)}. {way_out}")]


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
            return [
                line(f"Everyone accepted offer {deal.offer.number}, ", Moment(deal.agreed_at), ".")
            ]
        case Status.CANCELLED:
            return [line("Nothing was agreed.")]
    return [line("Nothing was agreed. A counter or new stacks makes a new offer.")]


def _earlier_deals(deal: Deal) -> list[Block]:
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
    """Whatever changed who has a say, or hints at a typing slip, is never in small print."""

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
            parts.append(f": {amounts}. {describe(deal, offer)}")
        blocks.append(small(*parts))
    return blocks
