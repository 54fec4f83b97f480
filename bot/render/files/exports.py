"""Figures for other programs: JSON, and CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from icm_core.money import Amounts, nearest
from icm_core.pricing.compare import Comparison, Scenario
from icm_core.pricing.fairness import Appraisal
from icm_core.pricing.played_out import PlayedOut
from icm_core.pricing.quote import Quote, bounty_shares, cash_beside_tickets, ticket_takers
from icm_core.strategy.bubble import Call, Matrix
from icm_core.table import FINAL_TABLE, Table
from icm_core.terms import Split

Json = dict[str, Any]
Columns = dict[str, Sequence[Any]]

MAX_ATTACHMENT = 10 * 2**20

_KEYS = {
    Split.ICM: "icm",
    Split.EDGE: "icm_with_edge",
    Split.CHIP: "chip_chop",
    Split.ROOM: "room_chop",
    Split.EVEN: "even_chop",
}


def quote_json(quote: Quote, notes: Sequence[str]) -> Json:
    table, terms = quote.table, quote.pot.terms
    finish = quote.finish if len(table) <= FINAL_TABLE else [None] * len(table)
    columns = _quoted_columns(quote) | {"finish": finish}
    return {
        "currency": table.currency.code,
        "pool": money_text(table, quote.pot.total),
        "prizes": money_texts(table, table.prizes),
        **{name: money_text(table, getattr(terms, name)) for name in ("keep", "save", "tip")},
        "players": [
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        ],
        "premiums": [
            {
                "name": premium.name,
                "gap_share": premium.gap_share,
                "capped": premium.capped,
                "amounts": money_texts(table, premium.amounts),
            }
            for premium in quote.premiums
        ],
        "notes": list(notes),
    }


def comparison_json(comparison: Comparison) -> Json:
    def described(scenario: Scenario) -> Json:
        table = scenario.table
        return {
            "name": scenario.change.value,
            "stacks": [chips_number(player.chips) for player in table.players],
            "prizes": money_texts(table, table.prizes),
            "icm": money_texts(table, scenario.icm),
        }

    return {
        "patterns": list(map(described, comparison.patterns)),
        "ladders": list(map(described, comparison.ladders)),
    }


def played_out_json(quote: Quote, played: PlayedOut) -> Json:
    table = quote.table
    return {
        "playout": {
            "amounts": money_texts(table, quote.earned),
            "margins": money_texts(table, [nearest(margin) for margin in played.margins]),
            "blind": chips_number(played.blinds.big),
            "tournaments": played.tournaments,
        }
    }


def quote_csv(quote: Quote) -> bytes:
    columns = {"seat": range(1, len(quote.table) + 1), **_quoted_columns(quote)}
    if quote.played_out:
        columns["played_out"] = money_texts(quote.table, quote.earned)
    for premium in quote.premiums:
        name = f"{premium.gap_share:.0%}" if quote.pot.terms.premium else premium.name.lower()
        columns[f"premium_{name}"] = money_texts(quote.table, premium.amounts)
    return to_csv(columns)


def bubble_json(
    table: Table, factors: Matrix | None, calls: tuple[Call, Call] | None, notes: Sequence[str]
) -> Json:
    def described(call: Call) -> Json:
        outcomes = ("now", "win", "lose", "fold")
        return {
            "caller": table.name(call.caller),
            "shover": table.name(call.shover),
            "chips_at_risk": chips_number(call.at_risk),
            "bubble_factor": call.factor,
            "chip_break_even": call.chip_break_even,
            "required_equity": call.required_equity,
            "risk_premium": call.risk_premium,
            **{
                f"equity_{name}": money_text(table, nearest(getattr(call, name)))
                for name in outcomes
            },
        }

    pair = described(calls[0]) | {"reverse": described(calls[1])} if calls else {}
    players = [
        {"name": table.name(s), "chips": chips_number(p.chips)} for s, p in enumerate(table.players)
    ]
    return {"players": players, "matrix": factors, **pair, "notes": list(notes)}


def exported_icm(now: Amounts, whole: Amounts) -> Amounts:
    """Return the ICM to pay now, or the whole ICM if someone would have to pay in now."""
    return now if min(now) >= 0 else whole


def appraisal_json(offer: Appraisal, player: int | None, notes: Sequence[str]) -> Json:
    table = offer.table
    icm = exported_icm(offer.pot.worth_to_the_cent, offer.pot.with_nothing_left.worth_to_the_cent)
    return {
        "currency": table.currency.code,
        "verdict": None if player is None else offer.verdict(player).value,
        "keep": money_text(table, offer.terms.keep),
        "left": money_texts(table, offer.left),
        "players": [
            {
                "name": table.name(seat),
                "icm": money_text(table, icm[seat]),
                "offered": money_text(table, offer.amounts[seat]),
                "fair_share": money_text(table, offer.fair_shares[seat]),
                "worth": money_text(table, offer.worth[seat]),
                "chance_more": offer.chance_more(seat),
                "chance_less": offer.chance_less(seat),
            }
            for seat in range(len(table))
        ],
        "notes": list(notes),
    }


def attachable(files: dict[str, bytes]) -> dict[str, bytes]:
    """Zip any file that is too big for Discord."""
    fitted = {}
    for name, data in files.items():
        if len(data) <= MAX_ATTACHMENT:
            fitted[name] = data
            continue
        import zipfile  # Slow to load, and seldom needed.

        with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as writer:
            writer.writestr(name, data)
        fitted[f"{name}.zip"] = archive.getvalue()
    return fitted


def _quoted_columns(quote: Quote) -> Columns:
    table = quote.table
    money = {_KEYS[split]: amounts for split, amounts in quote.splits.items()}
    if table.bounty_pool:
        money["bounty"] = tuple(player.bounty for player in table.players)
        money["bounty_share"] = bounty_shares(table, quote.pot.terms)
    if table.tickets:
        money["cash"] = cash_beside_tickets(table, quote.icm, ticket_takers(table, quote.icm))
    return {
        "name": [table.name(seat) for seat in range(len(table))],
        "chips": [chips_number(player.chips) for player in table.players],
        **{key: money_texts(table, amounts) for key, amounts in money.items()},
        "paid": [round(chance, 12) for chance in quote.chance_paid],
    }


def to_csv(columns: Columns) -> bytes:
    # The name is the only cell that users wrote. A leading apostrophe stops it being a formula.
    names = [
        f"'{name}" if name.startswith(("=", "+", "-", "@")) else name for name in columns["name"]
    ]
    text = io.StringIO()
    csv.writer(text).writerows([columns, *zip(*(columns | {"name": names}).values(), strict=True)])
    return text.getvalue().encode("utf-8-sig")


def money_texts(table: Table, amounts: Sequence[int]) -> list[str]:
    written = {amount: money_text(table, amount) for amount in set(amounts)}
    return [written[amount] for amount in amounts]


def money_text(table: Table, minor: int) -> str:
    return f"{table.currency.decimal(minor):f}"


def chips_number(chips: float) -> float:
    return int(chips) if chips == int(chips) else chips
