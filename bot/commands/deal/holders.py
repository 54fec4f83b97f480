"""An agreed card's Wrong player? button. The season and the debts follow the seat."""

from discord import ButtonStyle, ui

from bot.commands.deal import cards, clicks, routes
from bot.interactions import controls, people
from bot.interactions.access import runs_league
from bot.interactions.context import Context
from bot.interactions.controls import button, form, labelled, menu
from bot.interactions.resources import Lane
from bot.interactions.routes import Route
from bot.render.reply import Bold, Code, Person, say
from icm_core.deal.state import Deal
from icm_core.errors import DealError
from icm_core.game.holders import Move, moved
from icm_core.league.players import player_key

_GIVE_UP = Route[[str, int, int]]("seat-given-up", Lane.CARDS)
_MOVE = Route[[str, int]]("seat-moved", Lane.CARDS)


@routes.HOLDERS.handler
async def _wrong_player(context: Context, code: str) -> None:
    deal = await context.storage.deals.deal(code)
    if await _is_admin(context, deal):
        people = ui.UserSelect[ui.View](custom_id="holder", min_values=0, required=False)
        parts = [
            labelled("Which seat?", menu("Seat", "seat", cards.seat_names(deal))),
            labelled("Whose was it? Pick nobody to free it", people),
        ]
        await context.show_form(form("Correct a player", _MOVE(code, deal.revision), *parts))
        return
    if (seat := deal.seat_of(context.user)) is None:
        raise DealError("Whoever holds a seat can give it up. An admin can move any seat.")
    name = deal.seats[seat].name
    question = say(Bold(f"Are you not {name}?"), f" The result would count for {name}, not you.")
    yes = button(f"I am not {name}", _GIVE_UP(code, deal.revision, seat), ButtonStyle.danger)
    await context.send(question, controls.view([yes]))


@_GIVE_UP.handler
async def _give_up(context: Context, code: str, seen: int, seat: int) -> None:
    await _move(context, code, seen, seat, None)


@_MOVE.handler
async def _submitted(context: Context, code: str, seen: int) -> None:
    fields = controls.filled_in(context.interaction)
    holder = int(fields["holder"]) if fields.get("holder") else None
    await _move(context, code, seen, int(fields["seat"]), holder)


async def _move(context: Context, code: str, seen: int, seat: int, holder: int | None) -> None:
    is_admin = await _is_admin(context, await context.storage.deals.deal(code))
    move = Move(context.user, seen, seat, holder, is_admin)
    await clicks.act(context, code, lambda deal: moved(deal, move, context.now))
    if holder:
        news = say(Person(holder), " A seat in deal ", Code(code), " now counts as yours.")
        await context.send(news, private=False, ping=[holder])
    if holder and context.guild:
        await people.directory(context, [player_key(holder)])  # Stores their name for the league.


async def _is_admin(context: Context, deal: Deal) -> bool:
    """Whether this person runs the league or, outside a league, opened the deal."""
    return await runs_league(context) if context.guild else context.user == deal.opener
