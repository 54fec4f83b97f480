"""Figures for other programs: JSON, and CSV that is safe to open in a spreadsheet."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from icm_core.bubble import Call, Matrix
from icm_core.deals import Quote, bounty_shares, cash_beside_tickets, ticket_takers
from icm_core.money import nearest
from icm_core.record import Deal, Offer
from icm_core.settlement import dues
from icm_core.table import FINAL_TABLE, Table
from icm_core.terms import Split

Json = dict[str, Any]

_KEYS = {
    Split.ICM: "icm",
    Split.EDGE: "icm_with_edge",
    Split.CHIP: "chip_chop",
    Split.ROOM: "room_chop",
    Split.EVEN: "even_chop",
}
_DEAL_COLUMNS = ("deal", "agreed_at", "currency", "pool", "keep", "tip", "voided")
_PLAYER_COLUMNS = (
    "name",
    "chips",
    "icm",
    "amount",
    "bounty",
    "total",
    "place",
    "confirmed_by_opener",
)


def quote_json(quote: Quote, notes: Sequence[str]) -> Json:
    table, terms = quote.table, quote.pot.terms
    players = _quoted_players(quote)
    finish = quote.finish if len(table) <= FINAL_TABLE else [None] * len(table)
    return {
        "currency": table.currency.code,
        "pool": _money(table, quote.pot.total),
        "prizes": [_money(table, prize) for prize in table.prizes],
        **{name: _money(table, getattr(terms, name)) for name in ("keep", "save", "tip")},
        "players": [player | {"finish": row} for player, row in zip(players, finish, strict=True)],
        "premiums": [
            {
                "gap_share": split.gap_share,
                "capped": split.capped,
                "amounts": [_money(table, a) for a in amounts],
            }
            for split, amounts in quote.premiums
        ],
        "notes": list(notes),
    }


def quote_csv(quote: Quote) -> bytes:
    players = _quoted_players(quote)
    for split, amounts in quote.premiums:
        for player, amount in zip(players, amounts, strict=True):
            player[f"premium_{split.gap_share:.0%}"] = _money(quote.table, amount)
    rows = ({"seat": seat} | player for seat, player in enumerate(players, 1))
    return _csv(["seat", *players[0]], rows)


def bubble_json(
    table: Table, factors: Matrix | None, calls: tuple[Call, Call] | None, notes: Sequence[str]
) -> Json:
    def described(call: Call) -> Json:
        outcomes = ("now", "win", "lose", "fold")
        return {
            "caller": table.name(call.caller),
            "shover": table.name(call.shover),
            "chips_at_risk": _chips(call.at_risk),
            "bubble_factor": call.factor,
            "chip_break_even": call.chip_break_even,
            "required_equity": call.required_equity,
            "risk_premium": call.risk_premium,
            **{f"equity_{name}": _money(table, nearest(getattr(call, name))) for name in outcomes},
        }

    pair = described(calls[0]) | {"reverse": described(calls[1])} if calls else {}
    return {"matrix": factors, **pair, "notes": list(notes)}


def league_files(deals: Mapping[str, Deal]) -> dict[str, bytes]:
    records = [_record(code, deal) for code, deal in deals.items()]
    rows = (record | player for record in records for player in record["players"])
    return {
        "deals.csv": _csv([*_DEAL_COLUMNS, *_PLAYER_COLUMNS], rows),
        "deals.json": json.dumps({"deals": records}, ensure_ascii=False).encode(),
    }


def _quoted_players(quote: Quote) -> list[Json]:
    table = quote.table
    money = {_KEYS[split]: amounts for split, amounts in quote.splits.items()}
    if table.bounty_pool:
        money["bounty"] = tuple(player.bounty for player in table.players)
        money["bounty_share"] = bounty_shares(table, quote.pot.terms)
    if table.tickets:
        money["cash"] = cash_beside_tickets(table, quote.icm, ticket_takers(table, quote.icm))
    return [
        {
            "name": table.name(seat),
            "chips": _chips(player.chips),
            **{key: _money(table, amounts[seat]) for key, amounts in money.items()},
            "paid": round(quote.chance_paid[seat], 12),
        }
        for seat, player in enumerate(table.players)
    ]


def _record(code: str, deal: Deal) -> Json:
    table, figures, totals = deal.table(), deal.offer.figures, dues(deal)
    order = deal.results[-1].order if deal.results else ()
    return {
        "deal": code,
        "agreed_at": deal.agreed_at and deal.agreed_at.isoformat(timespec="seconds"),
        "currency": table.currency.code,
        "prizes": [_money(table, prize) for prize in table.prizes],
        "pool": _money(table, sum(figures.amounts)),
        **{
            name: _money(table, getattr(deal.offer.terms, name)) for name in ("keep", "save", "tip")
        },
        "voided": deal.void is not None,
        "players": [
            {
                "name": seat.name,
                "user_id": str(seat.holder) if seat.holder else None,
                "chips": _chips(table.players[index].chips),
                "icm": _money(table, figures.icm[index]),
                "amount": _money(table, figures.amounts[index]),
                "bounty": _money(table, figures.bounties[index]),
                "takes_seat": index in figures.takers,
                "total": _money(table, totals[index]),
                "place": order.index(index) + 1 if index in order else None,
                "accepted_at": seat.vote and seat.vote.at.isoformat(timespec="seconds"),
                "confirmed_by_opener": seat.holder is None,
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
            deal.seats[index].name: _money(offer.table, amount) for index, amount in amounts
        },
    }


def _csv(columns: Sequence[str], rows: Iterable[Json]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    # The name is the only cell that users wrote. A leading apostrophe stops it being a formula.
    writer.writerows(
        row | {"name": "'" * row["name"].startswith(tuple("=+-@")) + row["name"]} for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _money(table: Table, minor: int) -> str:
    return f"{table.currency.decimal(minor):f}"


def _chips(chips: float) -> float:
    return int(chips) if chips == int(chips) else chips
