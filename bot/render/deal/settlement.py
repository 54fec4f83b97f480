"""The settlement, as it stands on an agreed deal's card."""

from collections.abc import Iterable, Sequence

from bot.render import wording
from bot.render.grids import shorten
from bot.render.reply import Block, Bold, Code, Moment, Person, line, small
from icm_core.deal.state import Deal, PaidBy, Result
from icm_core.league.settlement import (
    Transfer,
    can_square_up,
    finishing_order,
    host_payments,
    site_transfers,
)
from icm_core.table import Table, ordinal

_LONGEST_NAME = 20  # With two to a line, 24 transfers still fit in one message.
_WAYS = {PaidBy.HOST: "host holds the pool", PaidBy.SITE: "site pays by place"}


def render(deal: Deal, ways: Iterable[PaidBy], owed: Sequence[Transfer] | None) -> list[Block]:
    """`owed` is what the league's debts come to between these players, where it keeps any."""
    if deal.lineage.main:
        return [line("The result and who pays whom are on deal ", Code(deal.lineage.main), ".")]
    blocks = _later(deal)
    for way in ways:
        heading = Bold(f"{'The' if way is deal.paid_by else 'If the'} {_WAYS[way]}")
        if way is PaidBy.HOST:
            blocks += _from_the_host(deal, heading)
        else:
            blocks += _between_players(deal, heading, owed if way is deal.paid_by else None)
    return [*blocks, *_amendment(deal), *_results(deal)]


def _later(deal: Deal) -> list[Block]:
    if not deal.later:
        return []
    money, pairs = deal.opening.currency.format, zip(deal.playing, deal.later.amounts, strict=True)
    shares = ", ".join(f"{seat.name} {money(amount)}" for seat, amount in pairs if amount)
    return [line("Deal ", Code(deal.later.code), f" shared what was left: {shares}.")]


def _amendment(deal: Deal) -> list[Block]:
    if not (amendment := deal.amendment):
        return []
    table, result = deal.table(), amendment.result
    change = f"the result becomes {_order(table, result)}" if result else "the host pays instead"
    owed = wording.listed([table.name(position) for position in amendment.awaits])
    needs = f": {change}. That lessens a debt, so it waits for {owed}, or for an admin."
    return [line("⏳ ", Bold("Asked for"), needs)]


def _from_the_host(deal: Deal, heading: Bold) -> list[Block]:
    table, payments = deal.table(), host_payments(deal)
    rows, now = wording.Rows(table), "pay each player the amount above"
    if deal.left:
        now = "pay each player their amount now" if any(payments) else "pay nothing yet"
    blocks: list[Block] = [line(heading, f": {now}.")]
    if payments != deal.offer.figures.amounts:
        paying_in = " (minus pays in)" if min(payments) < 0 else ""
        cash = rows.grid({"Cash": rows.money(payments)})
        blocks = [line(heading, f": pay these amounts{paying_in}."), cash]
    if to_come := _prizes_left(deal)[len(finishing_order(deal)) :]:
        first = len(deal.left) - len(to_come) + 1
        more = " more" if any(payments) else ""
        places = [
            f"{ordinal(place) if place > 1 else 'The winner'} gets {prize}{more}"
            for place, prize in enumerate(to_come, first)
            if prize
        ]
        blocks.append(line(wording.joined(places), "."))
    return blocks


def _prizes_left(deal: Deal) -> list[str]:
    return [deal.opening.currency.format(prize) if prize else "" for prize in deal.left]


def _between_players(deal: Deal, heading: Bold, owed: Sequence[Transfer] | None) -> list[Block]:
    table, offer, order = deal.table(), deal.offer, finishing_order(deal)
    if not can_square_up(deal):
        missing = "the finishing order" if len(order) < len(table) else "the bounties that it paid"
        return [line(heading, f": record {missing} to see who pays whom.")]
    money, transfers = table.currency.format, site_transfers(deal)
    names = shorten([seat.name for seat in deal.playing], _LONGEST_NAME)
    blocks: list[Block] = [line(heading, ":" if transfers else ": nobody owes anything.")]
    if owed is not None and set(owed) != set(transfers):
        state = "this is left to pay:" if owed else "nothing is left to pay."
        blocks = [line(heading, f". With payments and other games here counted, {state}")]
        transfers = list(owed)
    blocks += [line(f"{names[t.payer]} pays {names[t.payee]} {money(t.amount)}") for t in transfers]
    if owed is not None:  # Always, for to say it only at times would give a private game away.
        blocks.append(small("This channel only. /league owed counts them all."))
    if deal.tips:
        blocks.append(line(f"{names[order[0]]} hands over the {money(deal.tips)} tip."))
    if table.tickets and set(order[: table.tickets]) != set(offer.figures.takers):
        blocks.append(
            line("⚠️ The site gave the seats to others than agreed. They count at face value.")
        )
    return blocks


def _results(deal: Deal) -> list[Block]:
    if not deal.results:
        return []
    table, (*earlier, result) = deal.table(), deal.results
    word = Bold("Result, corrected" if earlier else "Result")
    blocks: list[Block] = [line(word, f": {_order(table, result)}. Entered by ", Person(result.by))]
    placed = zip(finishing_order(deal), _prizes_left(deal), strict=False)
    wins = [(table.name(seat), prize) for seat, prize in placed if prize]
    if len(wins) == 1:
        blocks.append(line("{} wins the {} left to play for.".format(*wins[0])))
    elif wins:
        shares = wording.joined([f"{name} wins {prize}" for name, prize in wins])
        blocks.append(line(f"Of what was left to play for, {shares}."))
    return blocks + [
        small(f"Was: {_order(table, old)}, entered by ", Person(old.by), " ", Moment(old.at))
        for old in earlier
    ]


def _order(table: Table, result: Result) -> str:
    return ", ".join(
        f"{ordinal(place)} {table.name(seat)}" for place, seat in enumerate(result.order, 1)
    )
