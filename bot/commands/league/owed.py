"""/league owed. Its replies are private, and each control names the amount that was on show."""

from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands

from bot.interactions import controls
from bot.interactions.access import runs_league, seen_by_asker
from bot.interactions.context import Context, handle
from bot.interactions.controls import AnyCommand, button, menu
from bot.interactions.routes import Route
from bot.render.league import debts as pages
from bot.render.reply import Reply, line
from icm_core.errors import OutOfDateError
from icm_core.league.debts import Mark, Marker, in_style

OWED = Route[[int, int]]("owed")
DEBT = Route[[int]]("debt")
MARK = Route[[int, int, int, Mark]]("debt-mark")
PAYMENTS = Route[[int, int]]("payments")
UNDO = Route[[int, int]]("payment-undo")
UNDO_CHOSEN = Route[[int]]("payment-undo-chosen")

_PAGE_SIZE = 10
_LOOKS = {
    Mark.PAID: ButtonStyle.success,
    Mark.SENT: ButtonStyle.primary,
    Mark.UNSENT: ButtonStyle.secondary,
}


def league_commands() -> list[AnyCommand]:
    @app_commands.command(description="Who still owes whom. Mark a debt sent or paid")
    @app_commands.describe(player="Show only this player's debts")
    async def owed(interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await handle(interaction, _owed, player.id if player else 0)

    return [owed]


async def _owed(context: Context, person: int) -> None:
    await context.send(*await _page(context, person, 0))


@OWED.handler
async def _turn_page(context: Context, person: int, before: int) -> None:
    await context.replace(*await _page(context, person, before))


async def _page(context: Context, person: int, before: int) -> tuple[Reply, discord.ui.View]:
    scope, marker, style = seen_by_asker(context), await _marker(context), await _style(context)
    found, older = await context.storage.debts.page(scope, person, before, limit=_PAGE_SIZE)
    debts = [in_style(debt, style) for debt in found]
    labels = {f"{d.id} {d.awaited}": pages.label(d) for d in debts if marker.marks(d)}
    view = controls.view(
        [menu("Mark a debt sent or paid", DEBT(person), labels)] if labels else [],
        [
            button("Everyone", OWED(0, 0)) if person else button("Mine", OWED(context.user, 0)),
            button("Payments", PAYMENTS(person, 0)),
            *([button("Latest", OWED(person, 0))] if before else []),
            *([button("Older", OWED(person, older))] if older else []),
        ],
    )
    any_hidden = await context.storage.debts.hides(scope)
    return pages.owed(debts, person, has_older=bool(older), any_hidden=any_hidden), view


@DEBT.handler
async def _open(context: Context, person: int) -> None:
    id, awaited = map(int, controls.chosen(context.interaction).split())
    try:
        found = await context.storage.debts.get(seen_by_asker(context), id, awaited)
    except OutOfDateError as error:
        await _back_to_list(context, person, str(error))
        return
    debt = in_style(found, await _style(context))
    labels = {
        Mark.PAID: f"Mark {debt.currency.format(awaited)} paid",
        Mark.SENT: f"Mark {debt.currency.format(debt.amount)} sent",
        Mark.UNSENT: "Not sent after all",
    }
    row = [
        button(labels[mark], MARK(person, id, awaited, mark), _LOOKS[mark])
        for mark in (await _marker(context)).marks(debt)
    ]
    await context.replace(pages.one(debt), controls.view([*row, _back(person)]))


@MARK.handler
async def _mark(context: Context, person: int, id: int, awaited: int, mark: Mark) -> None:
    scope, marker = seen_by_asker(context), await _marker(context)
    try:
        debt = await context.storage.debts.mark(scope, id, awaited, mark, marker, context.now)
    except OutOfDateError as error:
        await _back_to_list(context, person, str(error))
        return
    context.is_recorded = True
    undo = [button("Undo", UNDO(person, id))] if mark is Mark.PAID else []
    receipt = pages.receipt(in_style(debt, await _style(context)), mark)
    await context.replace(receipt, controls.view([*undo, _back(person)]))


@PAYMENTS.handler
async def _payments(context: Context, person: int, before: int) -> None:
    scope, marker, style = seen_by_asker(context), await _marker(context), await _style(context)
    found, older = await context.storage.debts.payments(scope, person, before, limit=_PAGE_SIZE)
    payments = [replace(payment, cleared=in_style(payment.cleared, style)) for payment in found]
    labels = {
        str(payment.id): pages.label(payment.cleared, "paid")
        for payment in payments
        if not payment.is_undone and marker.receives(payment.cleared)
    }
    view = controls.view(
        [menu("Undo a payment", UNDO_CHOSEN(person), labels)] if labels else [],
        [_back(person), *([button("Older", PAYMENTS(person, older))] if older else [])],
    )
    any_hidden = await context.storage.debts.hides(scope, or_payments=True)
    await context.replace(pages.paid(payments, person, any_hidden=any_hidden), view)


@UNDO_CHOSEN.handler
async def _undo_chosen(context: Context, person: int) -> None:
    await _undo(context, person, int(controls.chosen(context.interaction)))


async def _undo(context: Context, person: int, id: int) -> None:
    scope, marker = seen_by_asker(context), await _marker(context)
    payment = await context.storage.debts.undo(scope, id, marker, context.now)
    context.is_recorded = True
    cleared = in_style(payment.cleared, await _style(context))
    await _back_to_list(context, person, f"↩️ Undone: {pages.label(cleared, 'paid')}.")


UNDO.handler(_undo)


async def _back_to_list(context: Context, person: int, news: str) -> None:
    reply, view = await _page(context, person, 0)
    await context.replace(Reply([line(news), *reply.blocks]), view)


def _back(person: int) -> discord.ui.Item[discord.ui.View]:
    return button("Back", OWED(person, 0))


async def _marker(context: Context) -> Marker:
    return Marker(context.user, await runs_league(context))


async def _style(context: Context) -> str:
    return (await context.storage.servers.house(context.server or 0)).style
