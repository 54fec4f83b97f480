"""Find a deal, and My minimum. A typed minimum is never echoed, drafted or stored as text."""

from discord import TextStyle, ui

from bot.commands.deal import clicks, routes
from bot.interactions import controls
from bot.interactions.context import Context
from bot.render.reply import say
from icm_core.deal.sealed import standing_amount, with_minimum, with_round
from icm_core.deal.state import Deal
from icm_core.errors import InputError
from icm_core.reading.text.amounts import read_amount, to_minor
from icm_core.reading.text.digits import plain

_LONGEST_AMOUNT = 30
_WARNING = (
    "It is never shown. But if you end on your minimum you get exactly that, so the table may "
    "guess it."
)
_RECEIPT = "Your minimum is in. You can change it until everyone has answered."


@routes.FIND_DEAL.handler
async def _find_deal(context: Context, code: str, seen: int) -> None:
    await clicks.act(context, code, lambda deal: with_round(deal, context.user, seen, context.now))


@routes.MINIMUM.handler
async def _minimum(context: Context, code: str, seen: int) -> None:
    deal = await context.storage.deals.deal(code)
    async with clicks.catching_up(context, code):
        amount = standing_amount(deal, context.user, seen, context.now)
    terms, money = deal.offer.terms, deal.opening.currency.format
    hint = f"Offer {deal.offer.number} gives you {money(amount)}."
    if terms.unit > 1:
        hint += f" Minimums round up to {money(terms.unit)}."
    label = "The least you would take" + (" now, before playing" if terms.keep else "")
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="minimum", style=TextStyle.paragraph, placeholder=hint, max_length=_LONGEST_AMOUNT
    )
    question = ui.Label[ui.Modal](text=label, description=_WARNING, component=box)
    await context.show_form(controls.form("My minimum", routes.SEALED(code, seen), question))


@routes.SEALED.handler
async def _sealed(context: Context, code: str, seen: int) -> None:
    typed = controls.filled_in(context.interaction)["minimum"]

    def step(deal: Deal) -> Deal:
        offered = standing_amount(deal, context.user, seen, context.now)
        return with_minimum(deal, context.user, seen, _read(typed, deal, offered), context.now)

    await clicks.act(context, code, step, _RECEIPT)
    deal = await context.storage.deals.deal(code)
    if deal.round and not deal.secret:  # In a secret vote, `act` has given the receipt.
        await context.send(say(_RECEIPT))


def _read(typed: str, deal: Deal, example: int) -> int:
    currency = deal.opening.currency
    try:
        return to_minor(read_amount(typed), currency)
    except InputError:  # Its own words may quote the text.
        raise InputError(
            f"That did not count. Tap My minimum again, and write one amount of this deal's "
            f"money, such as {plain(currency.decimal(example))}."
        ) from None
