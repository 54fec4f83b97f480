"""Say what an import assumed, and what it passed over.

These come from comparing the file with what was read, so no rule can drop a line in silence.
"""

from collections.abc import Iterator, Sequence

from icm_core.league.nights import Night
from icm_core.reading.formats.rows.cells import Row, rows_of
from icm_core.reading.nights.sheets.headings import Header
from icm_core.reading.nights.sheets.results import Result


def remarks_on(
    text: str,
    header: Header,
    results: Sequence[Result],
    nights: Sequence[Night],
    in_money: frozenset[str],
) -> list[str]:
    rows = [row for row in rows_of(text, header.delimiter) if row.cells != header.row.cells]
    read = {header.top_line, header.row.line, *(each.line for each in results)}
    below = [row for row in rows if row.line in read and row.line > header.row.line]
    lists = {
        "Columns read": (
            f"“{header.row.cell(header.columns[role])[:20]}” as {role}" for role in header.guessed
        ),
        "Columns passed over": _unused_columns(header, below),
        "Lines passed over": (
            f"{r.line} “{r.text[:20].strip()}”" for r in rows if r.line not in read
        ),
        "Counted as playing, with no place": (
            each.name for night in nights for each in night.record.finishers if not each.place
        ),
        "Places are shared or skipped on": (
            f"{night.record.played_at:%d %b %Y}" for night in nights if _is_uneven(night)
        ),
    }
    listed = ((label, ", ".join(dict.fromkeys(items))) for label, items in lists.items())
    return [*_assumed(results, in_money), *(f"{label}: {some}." for label, some in listed if some)]


def _assumed(results: Sequence[Result], in_money: frozenset[str]) -> Iterator[str]:
    has = {role for each in results for role, cell in each.cells.items() if cell not in ("", "0")}
    if {each.night for each in results} - {each.night for each in results if each["place"]}:
        order = "points" if "points" in has else "money won"
        yield f"Where there are no places, I ranked each night by {order}."
    if "points" in has:
        yield "The season works out points by its own scheme, and not from the file."
    counted = {role for role in {"rebuys", "addons"} - in_money if f"{role}_cost" not in has}
    if "buyin" in has and "paid_in" not in has and has & counted:
        yield (
            "A rebuy or add-on costs the house's price, or else one buy-in, "
            "unless you add a Total cost column."
        )


def _unused_columns(header: Header, rows: Sequence[Row]) -> list[str]:
    filled = {at for row in (header.row, *rows) for at, cell in enumerate(row.cells) if cell}
    return [header.row.cell(at)[:20] or f"column {at + 1}" for at in sorted(filled - header.used)]


def _is_uneven(night: Night) -> bool:
    """This is how a missing row, a row that is no player, or two games in one would show."""
    places = sorted(each.place for each in night.record.finishers if each.place)
    return places != list(range(1, len(places) + 1))
