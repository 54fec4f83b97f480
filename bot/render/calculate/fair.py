"""The answer to /fair: a verdict for one player, and everyone's gain or loss against ICM."""

from collections.abc import Sequence

from bot.render import wording
from bot.render.notes import Remark, framed
from bot.render.reply import Block, Bold, Menu, Reply, line, small
from icm_core.pricing.fairness import Appraisal, Verdict
from icm_core.terms import NamedAmount, Split

_VERDICTS = {
    Verdict.TAKE: "Take it.",
    Verdict.REASONABLE: "Reasonable.",
    Verdict.REFUSE: "Don't take it.",
}
_CERTAIN = 1 - 1e-12


def render(
    offer: Appraisal,
    seat: int | None,
    read_as: Sequence[Block] = (),
    remarks: Sequence[Remark] = (),
) -> Reply:
    """With no `seat` to speak to, the verdict is on the whole table."""
    table, rows = offer.table, wording.Rows(offer.table)
    columns = {"Offer": rows.money(offer.amounts)}
    if offer.left:
        columns = {"Now": columns["Offer"]} if any(offer.amounts) else {}
        columns["Worth"] = rows.money(offer.worth)
    columns["±Fair"] = rows.money(offer.gains, signed=True)
    advice, workings = list[Block](), list[Block]()
    if seat is None:
        heading = _for_the_table(offer)
        menu = Menu(players=[table.name(other) for other in range(len(table))])
    else:
        heading, menu = _for_one(offer, seat), Menu()
        sentences = (_advice(offer, seat), _left(offer, seat), _playing_on(offer, seat))
        advice = [line(sentence) for sentence in sentences if sentence]
        workings = [small(_range(offer, seat))]
        if (amount := offer.ask(seat)) and (asked := offer.if_asked(NamedAmount(seat, amount))):
            start, amounts = asked
            columns["Ask"] = rows.money(amounts)
            menu = Menu(ask=(NamedAmount(seat, amount), f"Ask for {table.currency.format(amount)}"))
            split = wording.SPLIT_NAMES[start]
            workings.append(small(f"Ask starts from {split}, and the others pay for your extra."))

    faults = wording.out_of_range(
        table, offer.amounts, offer.pot.first, offer.pot.locked, offer.left
    )
    body = [
        *advice,
        rows.wide_grid(columns, spare=["Worth"] if offer.left else []),
        *(line("⚠️ ", f"This {fault}.") for fault in faults),
        *wording.terms_lines(table, offer.terms),
        *read_as,
        small(_fair_share(offer, rows)),
        *workings,
        small(*wording.stacks_line(table).parts),
        small(*wording.prizes_line(table).parts),
        *([small("Bounties are left out of this.")] if table.bounty_pool else []),
    ]
    return Reply(framed(remarks, [line(Bold(heading))], body), menu=menu)


def _for_one(offer: Appraisal, seat: int) -> str:
    money, gain = offer.table.currency.format, offer.gains[seat]
    name = offer.table.name(seat)
    address = f"{name}, " if wording.called(name) == name else ""
    start = f"{_VERDICTS[offer.verdict(seat)]} {address}"
    if offer.left:
        start += (
            f"{'this' if address else 'This'} is worth {money(offer.worth[seat])} to you, which is"
        )
    else:
        start += f"{money(offer.amounts[seat])} is"
    if not gain:
        return f"{start} your fair share."
    side = "over" if gain > 0 else "under"
    return f"{start} {money(abs(gain))} {side} your fair share of {money(offer.fair_shares[seat])}."


def _for_the_table(offer: Appraisal) -> str:
    table, seats = offer.table, range(len(offer.table))
    refusers = [seat for seat in seats if offer.verdict(seat) is Verdict.REFUSE]
    if not refusers:
        if any(offer.gains):
            return "This offer is reasonable for everyone."
        return "This offer gives everyone their fair share."
    worst = min(refusers, key=offer.gains.__getitem__)
    loss = table.currency.format(-offer.gains[worst])
    names = [wording.called(table.name(seat), first_word=seat == refusers[0]) for seat in refusers]
    return (
        f"{wording.listed(names)} should not take this. "
        f"It is worst for {wording.called(table.name(worst))}, at {loss} under a fair share."
    )


def _advice(offer: Appraisal, seat: int) -> str:
    money, verdict, ask = offer.table.currency.format, offer.verdict(seat), offer.ask(seat)
    now = " now" if offer.left else ""
    if verdict is Verdict.TAKE:
        if offer.gains[seat] < 0:
            return "The difference is only the rounding."
        return "You cannot expect to do better by playing on." if offer.pot.alive[seat] else ""
    counter = f"You could ask for {money(ask)}{now}." if ask else ""
    if verdict is Verdict.REASONABLE:
        return f"{_why_reasonable(offer, seat)} {counter}".strip()
    least = offer.thresholds(seat)
    start = min(offer.round_up(least.reasonable), least.take)
    if not any(offer.amounts):
        worth = money(offer.worth[seat] + least.reasonable)
        return f"It would be reasonable if it were worth {worth}. {counter}".strip()
    return f"Anything from {money(start)}{now} is reasonable here. {counter}".strip()


def _why_reasonable(offer: Appraisal, seat: int) -> str:
    figures = [worth[seat] for worth in offer.ranges.values()]
    if offer.worth[seat] < min(figures):
        return "That is a little low, but close."
    if offer.gains[seat] < 0 and seat not in offer.table.leaders:
        return "A chip leader can fairly ask that much of you."
    if seat in offer.table.leaders:
        return "As chip leader you have a case for more."
    return "Your stack can be worth a little more."


def _left(offer: Appraisal, seat: int) -> str:
    if not offer.left:
        return ""
    money, now = offer.table.currency.format, offer.amounts[seat]
    later = offer.worth[seat] - now
    return (
        f"The offer is {money(now) if now else 'nothing'} now, and a chance at the "
        f"{money(offer.terms.keep)} left to play for that is worth {money(later)}."
    )


def _playing_on(offer: Appraisal, seat: int) -> str:
    if not offer.pot.alive[seat]:
        return "You have no chips left to play on with."
    chances = {"more": offer.chance_more(seat), "less": offer.chance_less(seat)}
    locked = offer.pot.with_nothing_left.locked
    floor = f"are sure of {offer.table.currency.format(locked)}" if locked else "could get nothing"
    sides = [side for side, chance in chances.items() if chance]
    if not sides:
        return "With no deal you would take home just the same."
    first, other = sides[0], "less" if sides[0] == "more" else "more"
    # Money left to play for makes the deal's own payout depend on the finish.
    start = "Place for place, you" if offer.left else "You"
    odds = f"{start} would take home {first} than with this deal {_often(chances[first])}"
    if chances[first] < _CERTAIN:
        rest = f"{other} {_often(chances[other])}" if chances[other] else f"never {other}"
        odds += f", and {rest}"
    return f"With no deal you {floor}. {odds}."


def _often(chance: float) -> str:
    if chance >= _CERTAIN:
        return "every time"
    share = "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
    return f"{share} of the time"


def _fair_share(offer: Appraisal, rows: wording.Rows) -> str:
    """Explain a fair share, and list what an offer of plain ICM would pay."""
    pot, text = offer.split_pot, "A fair share is ICM, what a stack wins on average by playing on"
    if offer.edges:
        text += f", here with an edge for {wording.edges(offer.table, offer.pot.terms)}"
    icm = " · ".join(map("{} {}".format, rows.names, rows.money(pot.worth_to_the_unit)))
    if pot.worth_to_the_unit == offer.fair_shares:
        return f"{text}: {icm}"
    return f"{text}. An offer of ICM would pay{' now' if pot.terms.left else ''}: {icm}"


def _range(offer: Appraisal, seat: int) -> str:
    money, icm = offer.table.currency.format, offer.fair_shares[seat]
    figures = [
        f"{wording.SPLIT_NAMES[split]} {money(worth[seat])}"
        for split, worth in offer.ranges.items()
        if split is Split.ICM or worth[seat] != icm
    ]
    if len(figures) == 1:
        return "No leader premium changes yours."
    basis = ", as played out" if offer.pot.is_played_out else ""
    counted = {"the edge": offer.edges, "what is left to play for": offer.left}
    extras = wording.joined([extra for extra, is_counted in counted.items() if is_counted])
    counting = f", counting {extras}" if extras else ""
    counting += ", before rounding" if offer.terms.unit > 1 else ""
    return f"Your range, with and without a leader premium{basis}{counting}: {' · '.join(figures)}."
