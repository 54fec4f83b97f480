"""Who owes whom, and what has been paid."""

from collections.abc import Sequence

from bot.render import missing
from bot.render.grids import shorten
from bot.render.reply import Block, Bold, Line, Moment, Part, Person, Reply, line, small
from icm_core.league.debts import Debt, Mark, Party, Payment

_LONGEST_NAME = 16
_NO_MONEY = "I move no money: this is only a record."


def owed(debts: Sequence[Debt], person: int, *, has_older: bool, any_hidden: bool) -> Reply:
    blocks: list[Block] = [_heading("Still owed", person), *map(_standing, debts)]
    if not (debts or has_older):
        blocks.append(line("No open debts that you can see."))
    foot = small(f"From deals that the players square up, netted across nights. {_NO_MONEY}")
    return Reply([*blocks, *missing.hidden("debts", any_hidden), foot])


def paid(payments: Sequence[Payment], person: int, *, any_hidden: bool) -> Reply:
    blocks: list[Block] = [_heading("Payments", person)]
    for payment in payments:
        blocks.append(line(label(payment.cleared, "paid"), " · ↩️ undone" * payment.is_undone))
        blocks.append(small("Marked by ", Person(payment.by), " ", Moment(payment.at)))
    if not payments:
        blocks.append(line("No payments that you can see."))
    return Reply([*blocks, *missing.hidden("debts or payments", any_hidden)])


def one(debt: Debt) -> Reply:
    who = f"Only {debt.payee.name} or an admin can mark it paid."
    return Reply([_standing(debt), small(f"{who} {_NO_MONEY}")])


def receipt(debt: Debt, mark: Mark) -> Reply:
    money, payer, payee = debt.currency.format, debt.payer.name, debt.payee.name
    if mark is Mark.SENT:
        sent = f"Marked {money(debt.amount)} as sent. It stays owed until {payee} marks it paid."
        return Reply([line(sent)])
    if mark is Mark.UNSENT:
        return Reply([line(f"{payer}'s {money(debt.sent)} is no longer marked as sent.")])
    blocks: list[Block] = [line(f"✅ {payer} paid {payee} {money(debt.awaited)}.")]
    if (left := debt.amount - debt.awaited) > 0:
        blocks.append(line(f"{payer} still owes {money(left)}."))
    elif left:
        blocks.append(line(f"{payee} owes {money(-left)} back."))
    return Reply(blocks)


def label(debt: Debt, verb: str = "to") -> str:
    payer, payee = shorten([debt.payer.name, debt.payee.name], _LONGEST_NAME)
    return f"{payer} {verb} {payee} {debt.currency.format(debt.awaited)}"


def _heading(title: str, person: int) -> Line:
    return line(Bold(title), " · ", Person(person)) if person else line(Bold(title))


def _standing(debt: Debt) -> Line:
    money, payer, payee = debt.currency.format, _name(debt.payer), _name(debt.payee)
    if debt.amount <= 0:
        back = f", on top of {money(-debt.amount)} owed the other way" if debt.amount else ""
        return line(f"{payer} sent {payee} ", Bold(money(debt.sent)), f", no longer due{back}")
    parts: list[Part] = [f"{payer} owes {payee} ", Bold(money(debt.amount))]
    if debt.sent:
        parts.append(" · sent" if debt.sent == debt.amount else f" · {money(debt.sent)} sent")
    if debt.currency.code and not all(part.currency.code for part in debt.parts):
        parts.append(" · includes amounts with no sign")
    return line(*parts)


def _name(party: Party) -> str:
    """Mark a typed name, so that it is not mistaken for a Discord user of that name."""
    is_typed = party.key.startswith(("name:", "unheld:"))
    return f"{party.name} (typed)" if is_typed else party.name
