"""A league's open debts and its payments, for other programs and for spreadsheets."""

import json
from collections.abc import Sequence
from datetime import tzinfo
from decimal import Decimal

from bot.render.files.exports import attachable
from bot.render.files.workbook import Cell, workbook
from icm_core.league.debts import Debt, Payment


def files(debts: Sequence[Debt], payments: Sequence[Payment], zone: tzinfo) -> dict[str, bytes]:
    owed = [_row(debt) | {"sent": debt.currency.decimal(debt.sent)} for debt in debts]
    paid = [
        _row(payment.cleared)
        | {
            "marked_at": payment.at.astimezone(zone).isoformat(timespec="seconds"),
            "marked_by": str(payment.by) if payment.by else None,
            "undone": payment.is_undone,
        }
        for payment in payments
    ]
    tables = {"debts": owed, "payments": paid}
    written = {
        f"{name}.xlsx": workbook([rows[0].keys(), *(row.values() for row in rows)])
        for name, rows in tables.items()
        if rows
    }
    if written:
        written["debts.json"] = json.dumps(tables, ensure_ascii=False, default=_plain).encode()
    return attachable(written)


def _plain(amount: Decimal) -> str:
    return f"{amount:f}"


def _row(debt: Debt) -> dict[str, Cell]:
    return {
        "payer": debt.payer.name,
        "payer_id": debt.payer.key,
        "payee": debt.payee.name,
        "payee_id": debt.payee.key,
        "currency": debt.currency.code,
        "amount": debt.currency.decimal(debt.amount),
    }
