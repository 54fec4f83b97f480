"""Deals: each change is made under a lock on its game, and committed before it is returned."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Row, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.game import games, redraws
from bot.storage.game.deal_rows import GameRows
from bot.storage.league.balances import Balances
from bot.storage.league.players import store_names
from bot.storage.places import Place, new_code
from bot.storage.schema import deals
from bot.storage.unreadable import loaded, or_none
from icm_core.deal.negotiation import require_opener
from icm_core.deal.state import Deal, Lineage, Round, Status
from icm_core.errors import DealError, OutOfDateError
from icm_core.game.ledger import Cards
from icm_core.game.state import ChipCount, Game, Payouts
from icm_core.league.settlement import Transfer

_GONE = "That deal is no longer stored."


@dataclass(frozen=True)
class StoredDeal:
    code: str
    place: Place
    deal: Deal
    game: str
    redraw: int | None = field(default=None, compare=False)  # Owed by the change that made this.
    others: Sequence["StoredDeal"] = field(default=(), compare=False)  # Changed along with it.
    owed: list[Transfer] | None = field(default=None, compare=False)  # None if it keeps no debts.

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        return cls(row.code, Place.of(row), loaded(row.deal.load, row.code), row.game)


class Deals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, deal: Deal, place: Place, game: str = "") -> StoredDeal:
        """Add a card to a game, or as a game of its own. The first takes the game's code."""
        game = game or new_code()
        async with self._database.write() as connection:
            rows = await GameRows.locked(self._database, connection, game)
            is_taken = await connection.scalar(select(deals.c.code).filter_by(code=game))
            code = new_code() if is_taken else game
            if place.server:
                mentioned = {seat.named_after: seat.name for seat in deal.seats if seat.named_after}
                await store_names(self._database, connection, place.server, mentioned)
            changed = await rows.add(code, deal, place)
            redraw = await redraws.owe(connection, code)
        await self._scrub_after(rows.cards, changed)
        return StoredDeal(code, place, changed[code], game, redraw)

    async def get(self, code: str) -> StoredDeal:
        async with self._database.read() as connection:
            return await _with_debts(connection, await _find(connection, code))

    async def deal(self, code: str) -> Deal:
        """Return the deal alone. Its card needs `get`, which looks up its debts too."""
        async with self._database.read() as connection:
            return (await _find(connection, code)).deal

    async def of_game(self, game: str) -> list[StoredDeal]:
        """Return a game's cards that can be read, oldest first."""
        async with self._database.read() as connection:
            rows = await connection.execute(select(deals).filter_by(game=game))
        found = (stored for row in rows if (stored := or_none(StoredDeal.of, row)))
        return sorted(found, key=lambda stored: stored.deal.offers[0].at)

    async def main(self, game: str) -> StoredDeal | None:
        return next((each for each in await self.of_game(game) if each.deal.is_main), None)

    async def change(
        self, code: str, step: Callable[[Deal], Deal]
    ) -> tuple[StoredDeal, StoredDeal]:
        """Apply `step` to the deal as it stands. Return the deal before and after."""
        async with self._database.write() as connection:
            rows, before = await self._locked(connection, code)
            changed, moved = await rows.change(code, step), {code: before}
            for each, deal in changed.items():
                is_unseen = _is_secret_vote(rows.cards[each], deal)
                redraw = None if is_unseen else await redraws.owe(connection, each)
                moved[each] = StoredDeal(each, rows.places[each], deal, rows.code, redraw)
            moved = {each: await _with_debts(connection, stored) for each, stored in moved.items()}
        await self._scrub_after(rows.cards, changed)
        return before, replace(moved.pop(code), others=list(moved.values()))

    async def set_apart(self, code: str, by: int, now: datetime) -> StoredDeal:
        """Move an unfinished card to a game of its own."""
        async with self._database.write() as connection:
            rows, stored = await self._locked(connection, code)
            require_opener(stored.deal, by, "say that it is another game")
            if stored.deal.is_over:
                raise OutOfDateError("This deal is over, so it stays in its game.")
            if stored.deal.lineage == Lineage() and not stored.deal.rival:
                return stored
            table = stored.deal.whole_table()
            payouts = Payouts(table.prizes, table.currency, table.tickets)
            game = Game(by, now, payouts, ChipCount(table, by, now), table.players)
            new, place = new_code() if code == rows.code else code, stored.place
            await games.add(connection, games.StoredGame(new, place, game))
            await connection.execute(update(deals).filter_by(code=code).values(game=new))
            alone = await GameRows.locked(self._database, connection, new)
            deal = (await alone.change(code, lambda deal: replace(deal, rival=None)))[code]
            redraw = await redraws.owe(connection, code)
        await self._scrub_after(rows.cards, {code: deal})
        return StoredDeal(code, place, deal, new, redraw)

    async def set_message(self, code: str, message: int) -> None:
        async with self._database.write() as connection:
            card = update(deals).where(deals.c.code == code).values(message_id=message)
            await connection.execute(card)

    async def overdue(self, now: datetime, limit: int, but: Collection[str] = ()) -> list[str]:
        late = select(deals.c.code).where(deals.c.status == Status.OPEN, deals.c.deadline <= now)
        late = late.where(deals.c.code.not_in(but))
        async with self._database.read() as connection:
            return list(await connection.scalars(late.order_by(deals.c.deadline).limit(limit)))

    async def purge(self, dead_since: datetime) -> None:
        """Delete the deals that were never agreed."""
        dead = deals.c.status.in_([status for status in Status if status is not Status.AGREED])
        async with self._database.write() as connection:
            await connection.execute(delete(deals).where(dead, deals.c.deadline < dead_since))

    async def _scrub_after(self, before: Cards, after: Cards) -> None:
        if any(_drops_secrets(before[code], after[code]) for code in before.keys() & after.keys()):
            await self._database.scrub()

    async def _locked(self, connection: AsyncConnection, code: str) -> tuple[GameRows, StoredDeal]:
        game = await connection.scalar(select(deals.c.game).filter_by(code=code))
        rows = await GameRows.locked(self._database, connection, game or code)
        if code in rows.cards:
            return rows, StoredDeal(code, rows.places[code], rows.cards[code], rows.code)
        await _find(connection, code)  # Which refuses one that is gone or damaged.
        raise DealError("This card has just moved to another game. Try again.")


async def _find(connection: AsyncConnection, code: str) -> StoredDeal:
    if (row := (await connection.execute(select(deals).filter_by(code=code))).first()) is None:
        raise DealError(_GONE)
    return StoredDeal.of(row)


async def _with_debts(connection: AsyncConnection, stored: StoredDeal) -> StoredDeal:
    deal, place = stored.deal, stored.place
    if not (place.server and deal.results):
        return stored
    debts = Balances(connection, place.server)
    return replace(stored, owed=await debts.owed(stored.code, place.audience, deal))


def _is_secret_vote(before: Deal, after: Deal) -> bool:
    """Whether the change is only a secret vote, which even an empty edit would reveal."""

    def as_shown(deal: Deal) -> Deal:
        seats = tuple(
            replace(seat, vote=None, holder=None if seat.looks_free(True) else seat.holder)
            for seat in deal.seats
        )
        lineage, unanswered = replace(deal.lineage, approved=()), Round(deal.revision, {})
        return replace(deal, seats=seats, lineage=lineage, round=deal.round and unanswered)

    return after.secret and after.status is Status.OPEN and as_shown(before) == as_shown(after)


def _drops_secrets(before: Deal, after: Deal) -> bool:
    """Whether a sealed minimum or a secret vote has gone, which the files may still hold."""
    if before.minimums.items() - after.minimums.items():
        return True
    seats = zip(before.seats, after.seats, strict=True)
    return before.secret and any(was.vote and was.vote != now.vote for was, now in seats)
