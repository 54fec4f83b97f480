"""The answer to /bubble: one all-in, or the whole matrix."""

from collections.abc import Sequence

from bot.render import wording
from bot.render.grids import left_out
from bot.render.notes import Remark, framed, worded
from bot.render.pictures.charts import Bars, HeatMap
from bot.render.reply import Block, Bold, Grid, Reply, line, small
from bot.render.wording import Rows
from icm_core.money import Currency, nearest
from icm_core.notes import Note
from icm_core.strategy.bubble import Call, Matrix
from icm_core.table import Table
from icm_core.terms import Knockout

_KNOCKOUTS = {
    Knockout.PROGRESSIVE: "a progressive knockout: a bust pays half the head at once",
    Knockout.PLAIN: "plain knockouts: a bust pays the whole head",
}


def pair(
    table: Table, call: Call, reverse: Call, knockout: Knockout, notes: Sequence[Note]
) -> Reply:
    caller, shover, currency = table.name(call.caller), table.name(call.shover), table.currency
    posted = f", {table.write_chips(call.posted)} already posted" if call.posted else ""
    stacks = " against ".join(table.write_chips(table.chips[s]) for s in (call.caller, call.shover))
    calls = wording.does(caller, "call", first_word=True)
    heading = [
        line(Bold(f"{calls} {wording.possessive(shover)} all-in")),
        line(f"{len(table):,} players. Stacks: {stacks}"),
        wording.prizes_line(table),
        line(f"Chips at risk: {table.write_chips(call.at_risk)}{posted}"),
    ]
    body = [
        *_call(table, call),
        line(
            Bold("The other way round"),
            f": {wording.does(shover, 'call')} {wording.called(caller)}",
            ", nothing posted" if posted else "",
        ),
        *_call(table, reverse),
    ]
    outcomes = {"On a loss": "lose", "Now": "now", "On a win": "win"}
    series = {
        label: [nearest(getattr(side, name)) for side in (call, reverse)]
        for label, name in outcomes.items()
    }
    rows = [f"{seat + 1} {table.name(seat)}" for seat in (call.caller, call.shover)]
    chart = Bars("Equity before and after the all-in", rows, series, currency)
    return Reply(framed(remarks_with_bounties(table, knockout, notes), heading, body), chart)


def matrix(table: Table, factors: Matrix, knockout: Knockout, notes: Sequence[Note]) -> Reply:
    rows, currency = Rows(table), table.currency
    cells = [
        (round(factor, 9), caller, shover)
        for caller, row in enumerate(factors)
        for shover, factor in enumerate(row)
        if factor is not None
    ]
    if not cells:
        extremes = ["No all-in gains anything here, so there are no bubble factors."]
    elif _factor(min(cells)[0], currency) == _factor(max(cells)[0], currency):
        extremes = [f"Every factor is {_factor(cells[0][0], currency)}."]
    else:
        extremes = [
            f"{word}: {wording.called(table.name(caller))} calling "
            f"{wording.called(table.name(shover))}, "
            f"{_factor(factor, currency)} "
            f"(needs {wording.percent(factor / (1 + factor), currency)})."
            for word, (factor, caller, shover) in (("Highest", max(cells)), ("Lowest", min(cells)))
        ]

    columns = {
        f"v{shover + 1}": [_factor(row[shover], currency) for row in factors]
        for shover in rows.seats
    }
    heading = [line(Bold(f"Bubble factors · {len(table)} players")), wording.prizes_line(table)]
    body: list[Block] = [
        *map(line, extremes),
        rows.grid({"Chips": rows.chips()}, numbered=True),
        line("Each row calls an all-in: v1 is against seat 1."),
        _factor_grid(rows, columns),
        small("A factor of 2 means that losing costs twice what winning gains."),
    ]
    if len(cells) < len(table) * (len(table) - 1):
        body.append(
            small("A dash off the diagonal: winning gains nothing, or a player has no chips.")
        )
    chart = HeatMap("Bubble factors", rows.numbered, factors, " ".join(extremes))
    return Reply(framed(remarks_with_bounties(table, knockout, notes), heading, body), chart)


def _factor_grid(rows: Rows, columns: dict[str, list[str]]) -> Grid:
    """Lay out the factors, with seat numbers in place of names if the names do not fit."""
    named = Grid(rows.names, columns, rows.seats, spare=list(columns), whole_names=True)
    return Grid([str(seat + 1) for seat in rows.seats], columns) if left_out(named) else named


def _call(table: Table, call: Call) -> list[Block]:
    currency, name = table.currency, table.name(call.caller)
    equities = {"Equity now": call.now, "On a win": call.win, "On a loss": call.lose}
    if call.posted:
        equities["On a fold"] = call.fold
    money = wording.money_column(currency, [nearest(equity) for equity in equities.values()])
    figures = dict(zip(equities, money, strict=True))

    required, premium = call.required_equity, call.risk_premium
    if call.factor is None or required is None or premium is None:
        risk = "and losing costs nothing either" if required is None else "so no hand can call"
        verdict = line(f"Winning gains {wording.called(name)} nothing, {risk}.")
    else:
        needs = wording.does(name, "need", first_word=True)
        verdict = line(f"{needs} ", Bold(wording.percent(required, currency)), " to call.")
        figures = {
            "Bubble factor": _factor(call.factor, currency),
            "Needs, in chips": wording.percent(call.chip_break_even, currency),
            "Needs, by ICM": wording.percent(required, currency),
            "Risk premium": wording.decimal(premium, currency, ".1%", signed=True),
        } | figures
    return [verdict, Grid(list(figures), {"": list(figures.values())})]


def _factor(factor: float | None, currency: Currency) -> str:
    if factor is None:
        return "-"
    return (
        "999+"
        if factor >= 1000
        else wording.decimal(factor, currency, ".2f" if factor < 10 else ".1f")
    )


def remarks_with_bounties(table: Table, knockout: Knockout, notes: Sequence[Note]) -> list[Remark]:
    remarks = worded(notes, table.currency)
    if table.bounty_pool:
        total, rule = table.currency.format(table.bounty_pool), _KNOCKOUTS[knockout]
        remarks.append(Remark(f"Equities count {total} of bounties by chips, as {rule}."))
    return remarks
