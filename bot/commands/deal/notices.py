"""Ping whoever has lost a seat or an acceptance, or must square up. An edit notifies nobody."""

from collections.abc import Iterable
from dataclasses import replace

from discord import ui

from bot.commands.deal import cards, pings
from bot.interactions.access import seen_by_this_channel
from bot.interactions.context import Context
from bot.interactions.replying import network
from bot.render.reply import Code, Part, Reply, mentions, say
from bot.storage.game.deals import StoredDeal
from icm_core.deal.state import Deal, Seat, Status
from icm_core.league.debts import transfers
from icm_core.league.nights import following

_UNSEATED = "A change of stacks or seats has taken you out of this deal. Check the card."
_ROUND = "Let's find a deal. Tap My minimum on the card, and give the least that you would take."
_ROUND_IS_OVER = "The minimums are all in, and the offer stays as it was."
_NO_PING = "I cannot ping the table here without showing who asked, so nobody was pinged."


async def send(context: Context, before: Deal, stored: StoredDeal) -> None:
    after = stored.deal
    await _ping_to_square_up(context, before, stored)
    await _ping_those_owed(context, before, after)
    if after.is_main and not before.stands:
        await _warn_of_recorded_night(context, stored)
    seated = _holders(after.playing)
    if unseated := sorted(_holders(before.playing) - seated - {context.user}):
        await _ping(context, stored, unseated, _addressed(unseated, _UNSEATED))
    if news := _news_of_round(before, after):
        pinged = sorted(_shown_holders(after))
        await _ping(context, stored, pinged, _addressed(pinged, news, " ", cards.link_to(stored)))
    if after.offer.number != before.offer.number and after.status is Status.OPEN:
        await _announce_offer(context, stored)


def _news_of_round(before: Deal, after: Deal) -> str:
    """A round that ends in a new offer is announced as that offer."""
    if after.round:
        return "" if before.round else _ROUND
    return _ROUND_IS_OVER if before.round and after.offer.finding else ""


async def _announce_offer(context: Context, stored: StoredDeal) -> None:
    deal = stored.deal
    # A secret offer has no maker to leave out, and to name a claimed seat would show a vote.
    pinged = sorted(_shown_holders(deal) - {deal.offer.by})
    is_on_one_phone = context.user == deal.opener and not (pinged or deal.secret)
    if not is_on_one_phone:
        place = (await context.storage.deals.get(stored.code)).place  # The card may have moved.
        face = pings.face(context, replace(stored, place=place), pinged)
        await _ping(context, stored, pinged, *face)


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


def _addressed(people: list[int], *text: Part) -> Reply:
    return say(*mentions(people), *text)


async def _ping(
    context: Context,
    stored: StoredDeal,
    pinged: list[int],
    notice: Reply,
    view: ui.View | None = None,
) -> None:
    if not stored.deal.secret:
        await context.send(notice, view, private=False, ping=pinged)
        return
    try:
        await context.send_unsigned(stored.place.channel, notice, view, pinged)
    except network.FAILURES:
        await context.send(say(_NO_PING))


def _shown_holders(deal: Deal) -> set[int]:
    return _holders(seat for seat in deal.playing if not seat.looks_free(deal.secret))


def _holders(seats: Iterable[Seat]) -> set[int]:
    return {seat.holder for seat in seats if seat.holder}
