"""A league's nights as files, with a row for each player in each night."""

import json
from collections.abc import Mapping
from typing import Any

from bot.render.files.exports import Columns, attachable, to_csv
from bot.render.files.workbook import workbook
from icm_core.league.house import House
from icm_core.league.nights import Finisher, Night
from icm_core.league.players import Directory
from icm_core.league.points import plain


def files(
    nights: Mapping[str, Night], house: House, directory: Directory, *, any_hidden: bool
) -> dict[str, bytes]:
    if not nights:
        return {}
    rows = [
        _row(code, night, finisher, house, directory)
        for code, night in nights.items()
        for finisher in night.record.finishers
    ]
    columns: Columns = {name: [row[name] for row in rows] for name in rows[0]}
    whole = {"finishes": rows, "some_hidden": any_hidden}
    return attachable(
        {
            "nights.xlsx": workbook([list(columns), *(list(row.values()) for row in rows)]),
            "nights.csv": to_csv(columns),
            "nights.json": json.dumps(whole, ensure_ascii=False, default=str).encode(),
        }
    )


def _row(
    code: str, night: Night, finisher: Finisher, house: House, directory: Directory
) -> dict[str, Any]:
    record = night.record
    money, paid_in = record.currency.decimal, record.paid_in(finisher)
    return {
        "night": code,
        "date": house.day_of(record.played_at),
        "time_zone": house.zone.key,
        "deal": code if night.dealt else None,
        "voided": night.void is not None,
        "entries": record.entries,
        "currency": record.currency.code,
        "place": finisher.place,
        "name": finisher.name,
        "player_id": directory.player(finisher.key) or None,
        "rebuys": finisher.rebuys,
        "addons": finisher.addons,
        "paid_in": None if paid_in is None else money(paid_in),
        "won": money(finisher.won),
        "profit": None if paid_in is None else money(finisher.won - paid_in),
        "knockouts": plain(finisher.knockouts),
        "buyin": money(record.costs.buyin) if record.costs else None,
        "weight": plain(record.weight),
        "player": directory.name(directory.player(finisher.key), finisher.name),
    }
