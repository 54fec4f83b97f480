"""The other views of /icm."""

from bot.render import wording
from bot.render.calculate import lead
from bot.render.grids import ORDINARY_NAME, shorten
from bot.render.reply import Block, Bold, Code, Grid, line, small
from bot.render.wording import SPLIT_NAMES, Rows
from icm_core.money import Amounts, apportion
from icm_core.pricing.quote import Quote, QuotedPremium, differences
from icm_core.pricing.working import Path, paths
from icm_core.reading.options import View
from icm_core.strategy.playout import FEWEST_PLAYERS, MOST_PLAYERS
from icm_core.table import FINAL_TABLE, Table, ordinal
from icm_core.terms import Premium, Split

HEADS = {
    Split.ICM: "ICM",
    Split.EDGE: "Edge",
    Split.CHIP: "Chip",
    Split.ROOM: "Room",
    Split.EVEN: "Even",
}
_ALL_WAYS = 5  # Players. At a bigger table, one way to a place stands for the rest.
_VIEWS = tuple(View)
_COSTLY = (View.COMPARE, View.PLACES, View.PLAYOUT, View.WORKING)


def views_for(table: Table) -> list[View]:
    if len(table) > FINAL_TABLE:
        return [view for view in _VIEWS if view not in _COSTLY]
    return [view for view in _VIEWS if view is not View.PLAYOUT or can_play_out(table)]


def can_play_out(table: Table) -> bool:
    with_chips = len(table.chips.nonzero()[0])
    return len(table) <= FINAL_TABLE and FEWEST_PLAYERS <= with_chips <= MOST_PLAYERS


def flags(quote: Quote, split: Split) -> list[str]:
    pot = quote.pot
    faults = wording.out_of_range(quote.table, quote.splits[split], pot.first, pot.locked)
    return [f"The {SPLIT_NAMES[split].lower()} {fault}." for fault in faults]


def splits(quote: Quote, rows: Rows) -> list[Block]:
    columns = {head: rows.money(amounts) for head, amounts in _every_split(quote).items()}
    return [
        line(Bold("All splits")),
        rows.wide_grid(columns),
        *(line("⚠️ ", flag) for chop in (Split.CHIP, Split.ROOM) for flag in flags(quote, chop)),
        _rules(quote),
    ]


def chops(quote: Quote, rows: Rows) -> list[Block]:
    columns = {
        head: rows.money(differences(amounts, quote.icm), signed=True)
        for head, amounts in _every_split(quote).items()
        if head != HEADS[Split.ICM]
    }
    return [
        line(Bold("Gain or loss against ICM"), " in each split"),
        rows.wide_grid(columns),
        _rules(quote),
    ]


def _every_split(quote: Quote) -> dict[str, Amounts]:
    return (
        {HEADS[split]: amounts for split, amounts in quote.splits.items()}
        | {f"{HEADS[split]} cap": amounts for split, amounts in quote.capped_chops.items()}
        | {premium_head(premium): premium.amounts for premium in quote.premiums_on_show}
    )


def premium_head(premium: QuotedPremium) -> str:
    return f"+{premium.name}" if isinstance(premium.proposal, Premium) else premium.name


def _rules(quote: Quote) -> Block:
    locked = quote.table.currency.format(quote.pot.locked)
    room = (
        f"{locked} each, the rest by chips"
        if quote.pot.locked
        else "the same, as nothing is locked"
    )
    rules = [f"Chip: all by chips. Room: {room}. Even: equal shares."]
    if quote.pot.terms.edges:
        rules.append(f"Edge: ICM with {wording.edges(quote.table, quote.pot.terms)}.")
    if quote.capped_chops:
        rules.append("Cap: that chop as a deal offers it, with nobody over first prize.")
    if quote.pot.terms.premium:
        rules.append("+%: the leader gets ICM and that much of the gap to the chip chop.")
    return small(" ".join([*rules, *lead.rules(quote)]))


def finish(quote: Quote, rows: Rows) -> list[Block]:
    columns = {"Paid": rows.percents(quote.chance_paid)}
    if len(quote.table) > FINAL_TABLE:
        columns["1st"] = rows.percents(quote.table.shares.tolist())
    else:
        by_place = enumerate(zip(*quote.finish, strict=True), 1)
        columns |= {ordinal(place): rows.percents(chances) for place, chances in by_place}
    spare = ["Paid"] if all(quote.pot.prizes) else []  # It is 100% for everyone.
    return [line(Bold("Chance of being paid, and of each place")), rows.wide_grid(columns, spare)]


def places(quote: Quote, rows: Rows) -> list[Block]:
    parts = [_equity_by_place(quote, seat) for seat in rows.seats]
    columns = {
        ordinal(place + 1): rows.money([part[place] for part in parts])
        for place, prize in enumerate(quote.pot.prizes)
        if prize
    }
    return [
        line(Bold("Equity by place"), " (chance × prize)"),
        rows.wide_grid(columns | {"ICM": rows.money([sum(part) for part in parts])}),
    ]


def shares(quote: Quote, rows: Rows) -> list[Block]:
    table = quote.table
    prize_shares = quote.pot.worth / quote.pot.total
    points = (prize_shares - table.shares)[rows.seats] * 100
    columns = {
        "Chips": rows.percents(table.shares.tolist()),
        "Prize": rows.percents(prize_shares.tolist()),
        "Points": [wording.decimal(gain, table.currency, ".1f", signed=True) for gain in points],
    }
    if table.blind and table.blind != 1:
        columns["BB"] = [
            wording.decimal(blinds, table.currency, ",.0f" if blinds >= 10 else ".1f")
            for blinds in table.chips[rows.seats] / table.blind
        ]
    return [
        line(Bold("Chip share against prize share"), " under ICM"),
        rows.wide_grid(columns),
        small("Points: the share of the prizes, less the share of the chips."),
    ]


def working(quote: Quote, seat: int) -> list[Block]:
    table, currency = quote.table, quote.table.currency
    paid = [place for place, prize in enumerate(quote.pot.prizes) if prize]
    chances = [wording.decimal(chance, currency, ".4%") for chance in quote.finish[seat]]
    blocks: list[Block] = [
        line(Bold(f"How {lead.whose(Rows(table), seat)} ICM is worked out")),
        line("Each place is drawn in turn: your chips over the chips of those not yet placed."),
    ]
    unlisted = []
    for place in paid:
        if ways := paths(table, seat, place):
            prize = currency.format(quote.pot.prizes[place])
            chance = Bold(f"{ordinal(place + 1)}: {chances[place]}")
            blocks += [line(chance, f" chance of {prize}"), *_ways(table, ways)]
        elif table.chips[seat] and quote.finish[seat][place]:
            unlisted.append(ordinal(place + 1))
    if unlisted:
        places = " to ".join(dict.fromkeys([unlisted[0], unlisted[-1]]))
        blocks.append(small(f"{places}: the same sum, over every order of the players ahead."))

    parts = _equity_by_place(quote, seat)
    columns = {
        "Chance": [chances[place] for place in paid] + [""],
        "Prize": [*wording.money_column(currency, [quote.pot.prizes[place] for place in paid]), ""],
        "Worth": wording.money_column(currency, [*(parts[place] for place in paid), sum(parts)]),
    }
    blocks.append(Grid([*(ordinal(place + 1) for place in paid), "ICM"], columns, spare=["Prize"]))
    if quote.icm[seat] != sum(parts):
        blocks.append(
            small(f"Rounded with the other shares, that is {currency.format(quote.icm[seat])}.")
        )
    return blocks


def _ways(table: Table, ways: list[Path]) -> list[Block]:
    def percent(chance: float) -> str:
        return wording.decimal(chance, table.currency, ".4%")

    names = shorten([table.name(seat) for seat in range(len(table))], ORDINARY_NAME)
    shown = ways if len(table) <= _ALL_WAYS else ways[:1]
    blocks: list[Block] = []
    for way in shown:
        ahead = ", ".join(names[seat] for seat in way.ahead)
        draws = " × ".join("/".join(map(table.write_chips, draw)) for draw in way.draws)
        product = Code(f"{draws} = {percent(way.chance)}")
        blocks.append(line(f"Behind {ahead}: " if ahead else "", product))
    if rest := ways[len(shown) :]:
        chance = percent(sum(way.chance for way in rest))
        blocks.append(line(f"{wording.count(len(rest), 'more way')}: ", Code(chance)))
    return blocks


def _equity_by_place(quote: Quote, seat: int) -> tuple[int, ...]:
    exact = [
        chance * prize for chance, prize in zip(quote.finish[seat], quote.pot.prizes, strict=True)
    ]
    return apportion(quote.pot.worth_to_the_cent[seat], exact)


TABLES = {
    View.SPLITS: splits,
    View.CHOPS: chops,
    View.FINISH: finish,
    View.PLACES: places,
    View.SHARES: shares,
}
