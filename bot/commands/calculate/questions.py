"""Ask which table, which game or which prizes are meant, where that is not plain."""

from collections.abc import Callable, Sequence
from functools import partial

from discord import ButtonStyle

from bot.commands.calculate import form, routes
from bot.interactions import controls
from bot.interactions.context import Context
from bot.interactions.replying import refusing
from bot.interactions.stored import store
from bot.options import Command
from bot.render.calculate import game as page
from bot.render.reply import Reply
from bot.storage.game.games import StoredGame
from icm_core.game.state import FRESH, ChipCount, Payouts
from icm_core.reading.fields.players import seat_of
from icm_core.reading.request import ANOTHER_GAME, Request
from icm_core.reading.sighting import with_accounts, with_table
from icm_core.reading.writing import names_to_fill_in

_MOST_TABLES = 3


def tables_for(
    context: Context, tonight: Sequence[StoredGame], *, public: bool
) -> list[tuple[StoredGame, ChipCount]]:
    """Return the tables that the asker may mean, likeliest first."""
    tables = [(stored, count) for stored in tonight if (count := stored.game.count)]
    shared = [table for table in tables if not table[0].is_private]
    own = next((table for table in tables if table[0].is_private), None)
    here = [table for table in shared if table[0].place.channel == context.channel] or shared
    meant = [table for table in here if _is_in(context, *table)] or here
    if own and (not meant or (not public and all(own[1].at > count.at for _, count in meant))):
        return [own]
    fresh = [table for table in meant if _is_fresh(context, *table)]
    return (fresh or meant)[:_MOST_TABLES]


def must_confirm(
    context: Context, tables: Sequence[tuple[StoredGame, ChipCount]], *, public: bool
) -> bool:
    (stored, count), *others = tables
    return bool(others) or not _is_fresh(context, stored, count) or (public and stored.is_private)


def at_table(request: Request, stored: StoredGame, count: ChipCount) -> Request:
    return with_table(request, count).linked(game=stored.code, payouts=stored.game.payouts)


async def new_stacks(
    context: Context, command: Command, request: Request, stored: StoredGame, count: ChipCount
) -> None:
    """Open the form with the names, but not their old stacks."""
    key = context.interaction.id
    request = with_accounts(request, count.table).linked(payouts=stored.game.payouts)
    named = request.changed(stacks=names_to_fill_in(count.table))
    to = routes.SUBMIT(command, key, routes.Destination.NEW)
    await context.show_form(form.whole(command, named, to, fault="file"))
    await store(context, key, request)


async def which_table(
    context: Context,
    command: Command,
    request: Request,
    tables: Sequence[tuple[StoredGame, ChipCount]],
    *,
    public: bool,
) -> None:
    """Stacks that someone confirms are, from then on, theirs and new."""
    key, counts = context.interaction.id, [count for _, count in tables]
    rows = [
        [controls.button(label, routes.MEAN(command, key, index), ButtonStyle.primary)]
        for index, label in enumerate(page.table_labels(counts))
    ]
    readings = [at_table(request, *table).recounted() for table in tables]
    change = controls.button(refusing.CHANGE_STACKS, routes.FIX(command, key, "stacks"))
    reveals = public and any(stored.is_private for stored, _ in tables)
    await context.send(page.which_table(counts, reveals=reveals), controls.view(*rows, [change]))
    await store(context, key, readings[0], readings)


async def which_game(
    context: Context,
    command: Command,
    request: Request,
    stored: StoredGame,
    consent: routes.Consent | None,
) -> None:
    """Amounts that someone has chosen to offer stay as they were shown, whichever game it is."""
    another = request.linked(game=ANOTHER_GAME, payouts=request.link.payouts if consent else None)
    answers = {"Same game": request.linked(game=stored.code), "Another game": another}
    route = partial(routes.OPEN, consent) if consent else partial(routes.MEAN, command)
    await _ask(context, command, request, page.which_game(stored.game), route, answers)


async def which_prizes(
    context: Context, command: Command, request: Request, stored: StoredGame | None
) -> bool:
    """Ask which money is meant, if a deal has left some to play for. Return whether it asked."""
    if request.has_payouts or not stored or not stored.is_settled or stored.is_over:
        return False
    main = await context.storage.deals.main(stored.code)
    if not main or not (prizes := main.deal.left_to_deal):
        return False
    currency = main.deal.opening.currency
    left = currency.format(sum(prizes))
    whole = "All of it: redo the deal" if command is Command.DEAL else "All of it, as if no deal"
    part = left if len(prizes) == 1 else "money"  # Fewer players may be in than it has places.
    answers = {
        f"The {part} that is left": request.linked(payouts=Payouts(prizes, currency)),
        whole: request.linked(payouts=stored.game.payouts),
    }
    question = page.which_prizes(main.code, left)
    await _ask(context, command, request, question, partial(routes.PRIZES, command), answers)
    return True


async def _ask(
    context: Context,
    command: Command,
    request: Request,
    question: Reply,
    route: Callable[[int, int], str],
    answers: dict[str, Request],
) -> None:
    key = context.interaction.id
    buttons = [
        controls.button(label, route(key, index), ButtonStyle.primary)
        for index, label in enumerate(answers)
    ]
    fix = controls.button(refusing.CHANGE_STACKS, routes.FIX(command, key, "stacks"))
    await context.send(question, controls.view(buttons, [fix]))
    await store(context, key, request, list(answers.values()))


def _is_fresh(context: Context, stored: StoredGame, count: ChipCount) -> bool:
    return context.now - count.at <= FRESH and not stored.is_over


def _is_in(context: Context, stored: StoredGame, count: ChipCount) -> bool:
    seat = seat_of(stored.game.players, context.user, context.interaction.user.display_name)
    return seat is not None or context.user in (stored.game.begun_by, count.by)
