"""The answer to /payouts: a ladder, and whether the channel now goes by it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.render import wording
from bot.render.notes import Remark, framed, worded
from bot.render.reply import Block, Bold, Code, Grid, Line, Reply, line, small
from icm_core.reading.prize_plan import PrizePlan
from icm_core.table import ordinal

NOT_POSTED = line("This is a trial. Post it to make it tonight's payouts here.")
NOT_STORED = line("⚠️ The database is down, so type these payouts into other commands.")
NOT_YOURS = line(
    "This is a private copy. A game is on here, and only an admin or whoever began it can "
    "replace its payouts."
)
WHICH_GAME = line("A game is on here, and has payouts. Are these for that game, or another?")
IN_USE = line(
    Code("/icm"), ", ", Code("/fair"), " and ", Code("/deal"), " use these for this game."
)


def render(
    reading: PrizePlan,
    steepness: int = 0,
    status: Line | None = None,
    most_rows: int | None = 25,
) -> Reply:
    plan, currency = reading.ladder_plan, reading.currency
    prizes = plan.prizes(steepness)
    field = f" of {reading.entries:,}" if reading.entries else ""
    shape = " · steeper" if steepness > 0 else " · flatter" if steepness else ""
    heading = line(
        Bold(f"{currency.format(plan.pool)} · pays the top {plan.places:,}{field}"), shape
    )

    rows = _rows(prizes)
    shown = dict(list(rows.items())[:most_rows])
    columns = {
        "Prize": wording.money_column(currency, list(shown.values())),
        "Share": [wording.percent(prize / plan.pool, currency) for prize in shown.values()],
    }
    body: list[Block] = [Grid(list(shown), columns, spare=["Share"], whole_names=True)]
    files = {}
    if len(rows) > len(shown):
        body.append(line(f"The last place gets {currency.format(prizes[-1])}. The file has all."))
        listed = (f"{places}: {currency.format(prize)}\n" for places, prize in rows.items())
        files["payouts.txt"] = "".join(listed).encode()
    if status:
        body.append(status)
    if plan.unit > 1:
        odd = plan.pool % plan.unit
        to_first = f" First place takes the odd {currency.format(odd)}." if odd else ""
        body.append(small(f"Rounded to {currency.format(plan.unit)}.{to_first}"))
    return Reply(framed(_remarks(reading, prizes), [heading], body), files=files)


def json(reading: PrizePlan) -> dict[str, Any]:
    currency, prizes = reading.currency, reading.ladder_plan.prizes()
    return {
        "pool": str(currency.decimal(reading.ladder_plan.pool)),
        "currency": currency.code,
        "prizes": [str(currency.decimal(prize)) for prize in prizes],
        "notes": [remark.text for remark in _remarks(reading, prizes)],
    }


def _rows(prizes: Sequence[int]) -> dict[str, int]:
    """Places with the same prize share a row, once there are too many for a row each."""
    if len(prizes) <= 9:
        return {ordinal(place): prize for place, prize in enumerate(prizes, 1)}
    rows, last = {}, 0
    for prize, run in groupby(prizes):
        first, last = last + 1, last + len(list(run))
        rows[f"{first}-{last}" if first < last else ordinal(last)] = prize
    return rows


def _remarks(reading: PrizePlan, prizes: Sequence[int]) -> list[Remark]:
    remarks = worded(reading.notes, reading.currency)
    if prizes[-1] < (buyin := reading.ladder_plan.buyin):
        short = f"The last place paid gets less than the {reading.currency.format(buyin)} buy-in."
        remarks.append(Remark(short, is_warning=True))
    return remarks
