"""Write a game's deals, and the rows derived from them, while the game is locked."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Self

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import UnreadableError
from bot.storage.documents.deal import DealDocument
from bot.storage.engine.database import Database
from bot.storage.game import games, night_rows
from bot.storage.league.balances import Balances
from bot.storage.league.players import directory
from bot.storage.places import Place
from bot.storage.schema import deal_keys, deals, finishes, standings
from bot.storage.unreadable import loaded
from icm_core.deal.erasure import people
from icm_core.deal.sealed import without_dead_round
from icm_core.deal.state import Deal
from icm_core.game import ledger
from icm_core.game.ledger import Cards
from icm_core.game.night import night_of, with_result_of
from icm_core.league.nights import Night, dealt_in, following
from icm_core.league.players import player_key
from icm_core.league.standings import contributions

_TOTALS = ("deals", "amount", "over_icm", "played_for")


@dataclass
class GameRows:
    """One game's deals and night, as they stood when it was locked."""

    database: Database
    connection: AsyncConnection
    code: str
    cards: dict[str, Deal]
    places: dict[str, Place]
    damaged_deal: str | None = None  # An agreed one, which still counts in the standings.
    night: Night | None = None
    is_night_damaged: bool = False

    @classmethod
    async def locked(cls, database: Database, connection: AsyncConnection, code: str) -> Self:
        await night_rows.lock_game(database, connection, code)
        rows = cls(database, connection, code, {}, {})
        for row in await connection.execute(select(deals).filter_by(game=code).with_for_update()):
            try:
                rows.cards[row.code] = loaded(row.deal.load, row.code)
                rows.places[row.code] = Place.of(row)
            except UnreadableError:
                rows.damaged_deal = row.code if row.agreed_at else rows.damaged_deal
        try:
            rows.night = await night_rows.to_change(connection, code)
        except UnreadableError:
            rows.is_night_damaged = True
        return rows

    @property
    def has_typed_night(self) -> bool:
        return bool(self.night and not self.night.dealt and not self.night.void)

    async def add(self, code: str, deal: Deal, place: Place) -> Cards:
        """Return the cards that changed, the new one among them."""
        cards = ledger.with_card(self.cards, code, deal, has_night=self.has_typed_night)
        where = {"server_id": place.server, "audience_id": place.audience}
        row = {"code": code, "game": self.code, "channel_id": place.channel, **where}
        await self.connection.execute(insert(deals), row | _columns(deal))
        self.places[code] = place
        return await self._write(cards)

    async def change(self, code: str, step: Callable[[Deal], Deal]) -> Cards:
        """Return the cards that changed."""
        cards = ledger.changed(self.cards, code, step, has_night=self.has_typed_night)
        if self.damaged_deal and cards[code].stands and not self.cards[code].stands:
            raise UnreadableError(self.damaged_deal)
        return await self._write(cards)

    async def _write(self, cards: Cards) -> Cards:
        before = self.cards
        cards = {code: without_dead_round(deal) for code, deal in cards.items()}
        after = {code: deal for code, deal in cards.items() if deal != before.get(code)}
        for code, deal in after.items():
            was_main = code in before and before[code].is_main
            has_night = deal.is_main or (was_main and deal.void) or self._voided_the_night(deal)
            if has_night and (place := self.places[code]).server:
                is_new = deal.is_main and not was_main
                after[code] = await self._write_night(deal, place, is_new=is_new)
        for code, deal in after.items():
            await self.connection.execute(update(deals).filter_by(code=code), _columns(deal))
            await self._index(code, before.get(code), deal)
        in_league = {code: deal for code, deal in after.items() if self.places[code].server}
        await self._count(in_league)
        for code, deal in in_league.items():
            if deal.results and code in before and (place := self.places[code]).server:
                debts = await Balances.locked(self.database, self.connection, place.server)
                await debts.follow(code, place.audience, before[code], deal)
        return after

    def _voided_the_night(self, deal: Deal) -> bool:
        """Whether voiding this deal is what voided the night, so that erasures still reach it."""
        if not (self.night and self.night.void and deal.void) or deal.lineage.follows:
            return False
        return (self.night.void.at, self.night.dealt) == (deal.void.at, len(deal.playing))

    async def _write_night(self, deal: Deal, place: Place, *, is_new: bool) -> Deal:
        """Return the deal, which takes its result from a night that came before it."""
        connection, night, server = self.connection, self.night, place.server or 0
        if self.is_night_damaged:  # The deal goes on, and the season drops what it cannot correct.
            await connection.execute(delete(finishes).filter_by(code=self.code))
            return deal
        if night and not is_new:
            await night_rows.rewrite(connection, self.code, following(night, deal))
            return deal
        listed = (*dealt_in(deal), *(night.record.finishers if night else ()))
        known = await directory(connection, server, (each.key for each in listed))
        deal = with_result_of(night, deal, known.player)
        stored = await games.find(connection, self.code)
        new = night_of(deal, stored.game if stored else None, night, known.player)
        if night:
            await night_rows.rewrite(connection, self.code, new)
        else:
            await night_rows.add(connection, self.code, new, server, place.audience, place.channel)
        return deal

    async def _index(self, code: str, before: Deal | None, after: Deal) -> None:
        keys, at = keys_of(after), _in_history_at(after)
        if not before or (keys_of(before), _in_history_at(before)) != (keys, at):
            await self.connection.execute(delete(deal_keys).filter_by(code=code))
            row = {"code": code, "server_id": self.places[code].server, "agreed_at": at}
            await self.connection.execute(insert(deal_keys), [row | {"key": key} for key in keys])

    async def _count(self, after: Cards) -> None:
        changes = [
            change
            for code, deal in after.items()
            for change in _standing_changes(self.cards.get(code), deal, self.places[code])
        ]
        add = self.database.insert(standings)
        sums = {total: standings.c[total] + add.excluded[total] for total in _TOTALS}
        # In one order, so that two games among the same players cannot deadlock.
        for change in sorted(changes, key=lambda change: change["player"]):
            newer_name = {"name": add.excluded.name} if change["deals"] > 0 else {}
            upsert = add.on_conflict_do_update(
                index_elements=list(standings.primary_key), set_=sums | newer_name
            )
            await self.connection.execute(upsert, change)
        for server, audience in {(c["server_id"], c["audience_id"]) for c in changes}:
            here = delete(standings).filter_by(server_id=server, audience_id=audience)
            await self.connection.execute(here.filter_by(deals=0))


def person_key(person: int) -> str:
    return f"person:{person}"


def keys_of(deal: Deal) -> set[str]:
    players = {player_key(who) for seat in deal.seats for who in (seat.holder, seat.name) if who}
    return players | set(map(person_key, people(deal)))


def _standing_changes(before: Deal | None, after: Deal, place: Place) -> Iterable[dict[str, Any]]:
    was, now = contributions(before) if before else [], contributions(after)
    where = {"server_id": place.server, "audience_id": place.audience}
    return (
        asdict(standing) | where | {total: sign * getattr(standing, total) for total in _TOTALS}
        for sign, ours, theirs in ((-1, was, now), (1, now, was))
        for standing in ours
        if standing not in theirs
    )


def _in_history_at(deal: Deal) -> datetime | None:
    """Return the date that history lists a deal under. A replaced deal has none."""
    return None if deal.replaced_by else deal.agreed_at


def _columns(deal: Deal) -> dict[str, Any]:
    return {
        "deal": DealDocument.of(deal),
        "status": deal.status,
        "deadline": deal.deadline,
        "agreed_at": _in_history_at(deal),
    }
