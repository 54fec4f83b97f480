"""A night's message in Discord, and who may change the night."""

from contextlib import suppress

from bot.commands.deal import cards, clicks
from bot.commands.deal.night_messages import controls_of, refresh
from bot.commands.league import night_games
from bot.errors import DatabaseDownError
from bot.interactions.access import (
    audience_of,
    member_of,
    runs_league,
    seen_by_asker,
)
from bot.interactions.context import Context
from bot.render.league import night as page
from bot.storage.game.nights import StoredNight
from icm_core.deal.state import Deal, Result
from icm_core.errors import IcmError
from icm_core.game import amendments
from icm_core.game.state import Game
from icm_core.league.house import House
from icm_core.league.nights import Night, Record, following, reordered, require_standing
from icm_core.league.settlement import record_result


async def require_recorder(context: Context) -> House:
    """Return the house rules, if they let this person record a night."""
    house = await context.storage.servers.house(member_of(context).guild.id)
    if house.only_admins_record and not await runs_league(context):
        raise IcmError("By a house rule, only the league's admins record nights.")
    return house


async def to_change(context: Context, code: str) -> StoredNight:
    return (await with_its_game(context, code))[0]


async def with_its_game(context: Context, code: str) -> tuple[StoredNight, Game | None]:
    """Return a night and its game, if this person may correct it."""
    await require_recorder(context)
    stored = await context.storage.nights.get(code, seen_by_asker(context))
    night = stored.night
    require_standing(night)
    owners = {night.records[0].by, *(each.person for each in night.record.finishers[: night.dealt])}
    if game := await night_games.game_of(context, stored.code):
        owners.add(game.begun_by)
    if context.user not in owners and not await runs_league(context):
        who = "its deal's players" if night.dealt else "whoever recorded it"
        raise IcmError(f"Only {who}, or an admin, can change this night.")
    return stored, game


def _new_result(context: Context, was: Night, record: Record) -> Result | None:
    places = [each.place for each in record.finishers[: was.dealt]]
    if places == [each.place for each in was.record.finishers[: was.dealt]]:
        return None
    order = tuple(places.index(place) for place in sorted(filter(None, places)))
    return Result(order, (), context.user, context.now)


async def as_if_saved(context: Context, code: str, was: Night | None, record: Record) -> Night:
    """A new winner takes what the deal left to play for, and a preview must show that."""
    night = Night((record,), was.dealt if was else 0)
    result = _new_result(context, was, record) if was else None
    if result and result.order and (main := await context.storage.deals.main(code)):
        with suppress(IcmError):  # Saving will say why the result is refused.
            return following(night, record_result(main.deal, result))
    return night


async def settle_deal(context: Context, code: str, was: Night, record: Record) -> bool:
    """Give a night's deal the result in `record`, as its card would. Return whether that is new."""
    if not (result := _new_result(context, was, record)):
        return False
    if (await context.storage.nights.get(code, seen_by_asker(context))).is_imported:
        return (await context.storage.nights.change(code, lambda n: reordered(n, record)))[1]
    if not (main := await context.storage.deals.main(code)):
        raise IcmError("That game's deal no longer stands.")
    if audience_of(context.interaction) == main.place.audience:
        await clicks.settle(context, main.code, lambda deal: record_result(deal, result))
        return True
    is_admin = await runs_league(context)

    def proposed(deal: Deal) -> Deal:
        after = record_result(deal, result)
        return amendments.proposed(deal, after, context.user, is_admin=is_admin)

    # Nothing about the deal may be said in this channel, so its card is only redrawn.
    _, after = await context.storage.deals.change(main.code, proposed)
    await cards.refresh(context.interaction.client, context.storage, after)
    return True


async def announce(context: Context, stored: StoredNight, house: House) -> None:
    """Show a new or changed night to its own audience, and to no other."""
    client, storage = context.interaction.client, context.storage
    await refresh(client, storage, stored)
    is_home = audience_of(context.interaction) == stored.place.audience
    reply = page.render(stored.code, stored.night, house)
    sent = await context.send(reply, controls_of(stored), private=not is_home)
    if sent and is_home:
        if stored.place.message and stored.place.channel == sent.channel.id:
            await context.take_down(stored.place.message)
        with suppress(DatabaseDownError):
            await storage.nights.set_message(stored.code, sent.channel.id, sent.id)
            if (
                latest := await storage.nights.posted(stored.code)
            ) and latest.night != stored.night:
                await refresh(client, storage, latest)
