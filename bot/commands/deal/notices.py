"""Ping whoever has lost a seat or an acceptance, or must square up. An edit notifies nobody."""

from collections.abc import Iterable

import discord

from bot.interactions import network
from bot.interactions.access import seen_by_this_channel
from bot.interactions.context import Context
from bot.render.markup import to_discord
from bot.render.reply import Code, Person, Reply, say
from bot.storage.deals import StoredDeal
from icm_core.deal.state import Deal, Seat
from icm_core.league.debts import transfers
from icm_core.league.nights import following

_UNSEATED = "A change of stacks or seats has taken you out of this deal. Check the card."
_ROUND = "Let's find a deal. Tap My minimum on the card, and give the least that you would take."
_NO_PING = "I cannot ping the table here without showing who asked, so nobody was pinged."


async def send(context: Context, before: Deal, stored: StoredDeal) -> None:
    after = stored.deal
    await _ping_to_square_up(context, before, stored)
    await _ping_those_owed(context, before, after)
    if after.is_main and not before.stands:
        await _warn_of_recorded_night(context, stored)
    seated = _holders(after.playing)
    if unseated := _holders(before.playing) - seated - {context.user}:
        await _ping(context, stored, unseated, _UNSEATED)
    if after.round and not before.round:
        await _ping(context, stored, _shown_holders(after), _ROUND)
    if after.offer.number == before.offer.number:
        return
    # In a secret vote everyone is pinged, for to leave anyone out would say how they stood.
    cleared = seated if after.secret else (_holders(before.accepted) & seated) - {context.user}
    if cleared:
        lost = "Earlier votes no longer count" if after.secret else "Your acceptance is cleared"
        await _ping(context, stored, cleared, f"Offer {after.offer.number} is on the card. {lost}.")


async def _ping_to_square_up(context: Context, before: Deal, stored: StoredDeal) -> None:
    was, now, seats = transfers(before), transfers(stored.deal), stored.deal.playing
    changed = set(was) ^ set(now)
    pinged = sorted(_holders(seats[seat] for t in changed for seat in (t.payer, t.payee)))
    if not pinged:
        return
    text = "Who pays whom has changed. See the card." if was else "The card shows who pays whom."
    if stored.owed is not None:
        text += " /league owed keeps count."
    await context.send(_addressed(pinged, text), private=False, ping=pinged)


async def _ping_those_owed(context: Context, before: Deal, after: Deal) -> None:
    if after.amendment and after.revision != before.revision:
        seats = (after.playing[position] for position in after.amendment.awaits)
        pinged = sorted({seat.speaker for seat in seats if seat.speaker})
        text = "A change would lessen what you are owed. Allow or refuse it on the card."
        await context.send(_addressed(pinged, text), private=False, ping=pinged)


async def _warn_of_recorded_night(context: Context, stored: StoredDeal) -> None:
    """A night of another game among the same players may be just that, so the deal stands."""
    if not context.guild:
        return
    record, scope = following(None, stored.deal).record, seen_by_this_channel(context)
    for other, alike in await context.storage.nights.nearby(record, scope):
        if alike.is_likely and not other.night.dealt:
            advice = ". If it is the same game, void that night, or the season counts it twice."
            warning = say("⚠️ This looks like night ", Code(other.code), advice)
            await context.send(warning, private=False)
            return


def _addressed(people: list[int], text: str) -> Reply:
    return say(*(part for person in people for part in (Person(person), " ")), text)


async def _ping(context: Context, stored: StoredDeal, people: set[int], text: str) -> None:
    pinged = sorted(people)
    notice = _addressed(pinged, text)
    if stored.deal.secret:
        await _send_unsigned(context, stored.place.channel, notice, pinged)
    else:
        await context.send(notice, private=False, ping=pinged)


async def _send_unsigned(context: Context, channel: int, notice: Reply, pinged: list[int]) -> None:
    """An answer to a click carries the name of whoever clicked. A plain message does not."""
    mentions = discord.AllowedMentions.none()
    mentions.users = list(map(discord.Object, pinged))
    try:
        target = context.interaction.client.get_partial_messageable(channel)
        async with network.deadline():
            await target.send(to_discord(notice).text, allowed_mentions=mentions)
    except network.FAILURES:
        await context.send(say(_NO_PING))


def _shown_holders(deal: Deal) -> set[int]:
    return _holders(seat for seat in deal.playing if not seat.looks_free(deal.secret))


def _holders(seats: Iterable[Seat]) -> set[int]:
    return {seat.holder for seat in seats if seat.holder}
