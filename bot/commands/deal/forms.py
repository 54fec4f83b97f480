"""Build and open the card's forms for a counter, new stacks and the result."""

from decimal import Decimal

from discord import ui

from bot.commands.deal import clicks, routes
from bot.interactions.context import Context
from bot.interactions.controls import MOST_PARTS, box, form, labelled, menu
from bot.interactions.stored import load_options
from bot.options import CardText
from bot.render.calculate.help import COUNTERS
from icm_core.deal.state import Deal, Status
from icm_core.league.settlement import require_settler
from icm_core.names import in_quotes
from icm_core.reading.fields.entries import Entry
from icm_core.reading.fields.stacks import listing
from icm_core.reading.text.figures import Amount
from icm_core.table import Table, ordinal


@routes.TYPE_COUNTER.handler
async def _counter(context: Context, code: str, seen: int) -> None:
    await show(context, code, seen, CardText(form="counter"))


@routes.STACKS.handler
async def _stacks(context: Context, code: str, seen: int) -> None:
    await show(context, code, seen, CardText(form="stacks"))


@routes.RESULT.handler
async def _result(context: Context, code: str, seen: int) -> None:
    await show(context, code, seen, CardText(form="result"))


@routes.REOPEN.handler
async def _reopen(context: Context, code: str, seen: int, key: int) -> None:
    typed = await load_options(context, key, CardText)
    if typed.form == "counter":  # It will be previewed against whatever offer stands.
        seen = (await context.storage.deals.deal(code)).revision
    context.resources.drafts[context.user, code, seen, typed.form] = typed
    await show(context, code, seen, typed)


async def show(context: Context, code: str, seen: int, blank: CardText) -> None:
    typed = context.resources.drafts.get((context.user, code, seen, blank.form), blank)
    build = {"counter": _counter_form, "stacks": _stacks_form, "result": _result_form}[typed.form]
    await context.show_form(await build(context, code, seen, typed))


async def _counter_form(context: Context, code: str, seen: int, typed: CardText) -> ui.Modal:
    deal = await clicks.with_a_say(context, code, seen)
    is_open = deal.status is Status.OPEN and context.now < deal.deadline
    label = "What would you agree to?" if is_open else "New terms, or nothing to offer it again"
    words = box("counter", label, typed.counter, hint=" · ".join(COUNTERS), required=is_open)
    return form("Counter", routes.COUNTERED(code, seen), words)


async def _stacks_form(context: Context, code: str, seen: int, typed: CardText) -> ui.Modal:
    table = (await clicks.with_a_say(context, code, seen, even_if_out=True)).whole_table()
    stacks = _listed(table, [Decimal(str(player.chips)) for player in table.players])
    label = "Stacks now; 0 for anyone who is out"
    parts = [box("stacks", label, typed.stacks or stacks, required=True)]
    if table.bounty_pool:
        heads = _listed(table, [table.currency.decimal(player.bounty) for player in table.players])
        parts.append(box("bounties", "Bounties now", typed.bounties or heads, required=True))
    return form("New stacks", routes.RESTACKED(code, seen), *parts)


def _listed(table: Table, values: list[Decimal]) -> str:
    pairs = zip(table.players, values, strict=True)
    return "\n".join(listing([Entry(Amount(value), player.name) for player, value in pairs]))


def _as_recorded(deal: Deal, menus: int) -> CardText:
    """Fill the form in with the result that stands."""
    table, result = deal.table(), deal.results[-1]
    rest = result.order[menus:] if len(table) > menus + 1 else ()
    collected = list(map(table.currency.decimal, result.collected))
    return CardText(
        form="result",
        picks=" ".join(map(str, result.order[:menus])),
        order=", ".join(in_quotes(table.name(seat)) for seat in rest),
        collected=_listed(table, collected) if collected else "",
    )


async def _result_form(context: Context, code: str, seen: int, typed: CardText) -> ui.Modal:
    """The last player needs no menu. Places past the form's room are typed."""
    deal = await context.storage.deals.deal(code)
    require_settler(deal, context.user)
    names = {str(seat): player.name for seat, player in enumerate(deal.playing)}
    menus = min(len(names) - 1, MOST_PARTS - 1 - any(deal.offer.figures.bounties))
    if deal.results and typed == CardText(form="result"):
        typed = _as_recorded(deal, menus)
    boxes = []
    if any(deal.offer.figures.bounties):
        boxes.append(
            box("collected", "If a site paid bounties: how much to each?", typed.collected)
        )
    label = "Or type the order" if menus == len(names) - 1 else "Type the rest, or the whole order"
    hint = ", ".join(names.values())[:40]

    parts, picks = [], dict(enumerate(typed.picks.split(), 1))
    for place in range(1, menus + 1):
        players = menu("Pick a player", f"place {place}", names, required=False)
        for option in players.options:
            option.default = option.value == picks.get(place)
        question = f"{ordinal(place)}, if the site pays by place"
        if place <= len(deal.left):
            question = f"Who came {ordinal(place)}?"
        parts.append(labelled("Who won?" if place == 1 else question, players))
    parts += [box("order", label, typed.order, hint=hint), *boxes]
    return form("The result", routes.RESULTED(code), *parts)
