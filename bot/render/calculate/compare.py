"""The Compare view of /icm: what other stacks, or other prizes, would do to the fair shares."""

from typing import NamedTuple

from bot.render import wording
from bot.render.calculate.lead import whom
from bot.render.pictures.charts import Bars
from bot.render.reply import Block, Bold, Grid, line, small
from bot.render.wording import Rows
from icm_core.pricing.compare import Change, Comparison, Scenario
from icm_core.pricing.quote import Quote, differences


class _Words(NamedTuple):
    column: str
    bar: str
    phrase: str


_WORDS = {
    Change.EQUAL: _Words("Equal", "Equal stacks", "equal stacks"),
    Change.LEADER: _Words("Leader", "One leader", "one big leader"),
    Change.SHORT: _Words("Short", "One short", "one short stack"),
    Change.LADDER: _Words("Ladder", "Stack ladder", "a ladder of stacks"),
    Change.FLATTER: _Words("Flatter", "Flatter prizes", "flatter prizes"),
    Change.STEEPER: _Words("Steeper", "Steeper prizes", "steeper prizes"),
}


def body(quote: Quote, comparison: Comparison, rows: Rows) -> list[Block]:
    table = quote.table
    top, bottom = (whom(rows, seat) for seat in _ends(quote))

    def grid(scenarios: list[Scenario]) -> Grid:
        columns = {_WORDS[each.change].column: rows.money(each.icm) for each in scenarios}
        return rows.wide_grid({"Now": rows.money(quote.icm)} | columns)

    ladders = (
        f"{_WORDS[each.change].column}: {wording.ladder(table, each.table.prizes)}."
        for each in comparison.ladders
    )
    return [
        line(_biggest_move(quote, comparison, rows)),
        line(Bold("ICM with other stacks")),
        grid(comparison.patterns),
        small(
            f"Equal: all the same. Leader: three times each other stack for {top}. "
            f"Short: a quarter of each other stack for {bottom}. "
            f"Ladder: even steps from {top} down to {bottom}."
        ),
        line(Bold("ICM with other prizes")),
        grid(comparison.ladders),
        small(" ".join(ladders)),
    ]


def chart(quote: Quote, comparison: Comparison, rows: Rows) -> Bars:
    scenarios = [*comparison.patterns, *comparison.ladders]
    splits = {"Now": quote.icm} | {_WORDS[each.change].bar: each.icm for each in scenarios}
    series = {rows.numbered[seat]: [icm[seat] for icm in splits.values()] for seat in _ends(quote)}
    title = "ICM of the biggest and smallest stacks"
    return Bars(title, list(splits), series, quote.table.currency)


def _biggest_move(quote: Quote, comparison: Comparison, rows: Rows) -> str:
    moves = [
        (move, seat, scenario)
        for scenario in (*comparison.patterns, *comparison.ladders)
        for seat, move in enumerate(differences(scenario.icm, quote.icm))
    ]
    move, seat, scenario = max(moves, key=lambda each: abs(each[0]))
    if not move:
        return "None of these changes moves anyone's share."
    who = whom(rows, seat)
    cause = "prizes" if scenario in comparison.ladders else "stacks"
    return (
        f"Of these changes, the {cause} move the figures most: "
        f"with {_WORDS[scenario.change].phrase}, {who} {'get' if who == 'you' else 'gets'} "
        f"{quote.table.currency.format(abs(move))} {'more' if move > 0 else 'less'} than now."
    )


def _ends(quote: Quote) -> tuple[int, int]:
    """Return the seats of the biggest stack, and of the smallest that has any chips."""
    chips = quote.table.chips
    ranked = sorted(filter(lambda seat: chips[seat], range(len(chips))), key=lambda s: -chips[s])
    return ranked[0], ranked[-1]
