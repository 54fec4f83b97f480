"""A league's deals as files: CSV and JSON for programs, and a workbook for people."""

import json
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from bot.render.files.exports import (
    Json,
    attachable,
    chips_number,
    exported_icm,
    money_text,
    money_texts,
    to_csv,
)
from bot.render.files.workbook import Cell, workbook
from icm_core.deal.state import Deal, Offer
from icm_core.league.house import House
from icm_core.league.players import Directory
from icm_core.league.settlement import dues, finishing_order
from icm_core.league.standings import keys_at
from icm_core.pricing.quote import differences

_COLUMNS = (
    *("deal", "agreed_at", "currency", "pool", "keep", "tip", "voided"),
    *("name", "chips", "icm", "amount", "bounty", "total", "place", "confirmed_by_opener"),
    *("player_id", "date", "time_zone", "worth"),
)
_MONEY = {"pool", "keep", "tip", "icm", "amount", "bounty", "total", "worth"}


def files(
    deals: Mapping[str, Deal], house: House, directory: Directory, *, any_hidden: bool
) -> dict[str, bytes]:
    records = [_record(code, deal, house, directory) for code, deal in deals.items()]
    rows = [record | player for record in records for player in record["players"]]
    cells = [[_cell(key, row[key]) for key in _COLUMNS] for row in rows]
    whole = {"deals": records, "some_hidden": any_hidden}
    return attachable(
        {
            "deals.xlsx": workbook([_COLUMNS, *cells]),
            "deals.csv": to_csv({key: [row[key] for row in rows] for key in _COLUMNS}),
            "deals.json": json.dumps(whole, ensure_ascii=False).encode(),
        }
    )


def _cell(column: str, value: Any) -> Cell:
    if column in _MONEY:
        return Decimal(value)
    return date.fromisoformat(value) if column == "date" else value


def _record(code: str, deal: Deal, house: House, directory: Directory) -> Json:
    table, figures = deal.table(), deal.offer.figures
    # What a later deal shared is in that deal's rows, so that the totals sum to the pool.
    totals = differences(dues(deal), deal.later.amounts) if deal.later else dues(deal)
    players = [key and directory.player(key) for key in keys_at(deal)]
    order, icm = finishing_order(deal), exported_icm(figures.icm, figures.whole_icm)
    return {
        "deal": code,
        "agreed_at": deal.agreed_at and deal.agreed_at.isoformat(timespec="seconds"),
        "date": deal.agreed_at and house.day_of(deal.agreed_at).isoformat(),
        "time_zone": house.zone.key,
        "currency": table.currency.code,
        "prizes": money_texts(table, table.prizes),
        "pool": money_text(table, sum(figures.amounts)),
        **{
            name: money_text(table, getattr(deal.offer.terms, name))
            for name in ("keep", "save", "tip")
        },
        "left": money_texts(table, deal.offer.terms.left),
        "voided": deal.void is not None,
        "players": [
            {
                "name": seat.name,
                "player_id": players[index],
                "user_id": str(seat.holder) if seat.holder else None,
                "chips": chips_number(table.players[index].chips),
                "icm": money_text(table, icm[index]),
                "amount": money_text(table, figures.amounts[index]),
                "worth": money_text(table, figures.worth[index]),
                "bounty": money_text(table, figures.bounties[index]),
                "takes_seat": index in figures.takers,
                "total": money_text(table, totals[index]),
                "place": order.index(index) + 1 if index in order else None,
                "accepted_at": seat.vote and seat.vote.at.isoformat(timespec="seconds"),
                "confirmed_by_opener": deal.is_vouched(seat),
            }
            for index, seat in enumerate(deal.playing)
        ],
        "offers": [_offer(deal, offer) for offer in deal.offers],
    }


def _offer(deal: Deal, offer: Offer) -> Json:
    amounts = zip(offer.seats, offer.figures.amounts, strict=True)
    return {
        "at": offer.at.isoformat(timespec="seconds"),
        "amounts": {
            deal.seats[index].name: money_text(offer.table, amount) for index, amount in amounts
        },
    }
