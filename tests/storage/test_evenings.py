"""Whole evenings, played at random. The test keeps its own books, from the agreed amounts alone."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from itertools import takewhile

import pytest

from bot.storage.erasure import erase_person
from bot.storage.league.league import Scope
from bot.storage.places import Place
from icm_core.deal.actions import Approve
from icm_core.deal.state import PaidBy, Result, Status, Void
from icm_core.errors import IcmError
from icm_core.game import amendments
from icm_core.game.state import Game, Payouts
from icm_core.league.debts import Mark, Marker
from icm_core.league.nights import Costs, Finisher, Night, Record
from icm_core.league.settlement import record_result, void, with_paid_by
from icm_core.money import Currency
from icm_core.table import Player
from tests.core.builders import HOST, NOW, accepted_by_all, after, offered, table

SERVER = 2**62
HERE, SCOPE = Place(SERVER, 10, 10), Scope(SERVER, None)
TODAY = (NOW - timedelta(days=1), NOW + timedelta(days=1))
LADDER, POOL, ENTRIES = (1000_00, 600_00, 400_00, 200_00), 2200_00, 11
ADMIN = Marker(HOST, is_admin=True)


@dataclass
class Evening:
    """One game. Its players are its own, so that its debts are too."""

    storage: object
    chance: random.Random
    people: list
    code: str = ""
    deals: list = field(default_factory=list)  # Those that stand, the main one first.
    order: list = field(default_factory=list)
    site_paid: bool = False
    cash: Counter = field(default_factory=Counter)  # What each has had from the others.
    has_night: bool = False
    is_typed: bool = False  # Its night stands, and no deal has joined it.
    is_erased: bool = False
    done: Counter = field(default_factory=Counter)

    async def start(self):
        players = tuple(Player(1, f"N{person}", person) for person in self.people)
        payouts = Payouts(LADDER, Currency(), entries=ENTRIES, costs=Costs(200_00, 0, 0))
        game = Game(HOST, NOW, payouts, players=players)
        self.code = (await self.storage.games.add(game, HERE)).code

    async def card(self, people, prizes, **terms):
        chips = [self.chance.randint(10, 99) for _ in people]
        at = table(chips, prizes, names=[f"N{person}" for person in people], holders=people)
        return await self.storage.deals.add(offered(at, **terms), HERE, self.code)

    async def agree(self, card):
        def step(deal):
            assert deal.revision == card.deal.revision or deal.lineage != card.deal.lineage
            if deal.revision != card.deal.revision:
                raise IcmError("Another card got there first.")
            deal = accepted_by_all(deal)
            needed = {seat.holder for each in replaced for seat in each.deal.playing}
            if absent := needed - {seat.holder for seat in deal.playing}:
                assert deal.status is Status.OPEN
                assert absent <= set(deal.unsigned)
            return after(deal, *(Approve(person, deal.revision) for person in deal.unsigned))

        replaced = [each for each in self.deals if each.code in card.deal.lineage.replaces]
        return (await self.storage.deals.change(card.code, step))[1]

    async def night(self):
        """Two people record the result at once. It is saved only if the game has no night."""
        order = self.chance.sample(self.people, 4)
        finishers = tuple(
            Finisher(f"id:{person}", f"N{person}", place, prize)
            for place, (person, prize) in enumerate(zip(order, LADDER, strict=True), 1)
        )
        record = Record(HOST, NOW, NOW, Currency(), ENTRIES, finishers, Costs(200_00, 0, 0))
        save = partial(self.storage.nights.add, self.code, Night((record,)), HERE, SCOPE)
        saved = await asyncio.gather(save(), save())
        assert sum(is_new for _, is_new in saved) == (not self.has_night)
        if not self.has_night:
            self.order, self.has_night, self.is_typed = order, True, True

    async def deal(self):
        """Two cards race to be the game's deal, or to replace it."""
        people = self.people[: self.chance.choice([3, 3, 4])]
        size, prizes = len(people), LADDER[: len(people)]
        kinds = [
            {},
            {"left": (100_00,)},
            {"left": (300_00, 100_01)},
            {"left": (sum(prizes) - size * 300_00,), "listed": (300_00,) * size},
            {"left": (900_00, 650_00, 450_00, 200_00)[:size], "listed": (0,) * size},
        ]
        cards = [await self.card(people, prizes, **terms) for terms in self.chance.sample(kinds, 2)]
        ends = await asyncio.gather(*map(self.agree, cards), return_exceptions=True)
        (won,) = (end for end in ends if not isinstance(end, IcmError))
        assert won.deal.stands
        if len(self.order) == 3:  # The one who was out came fourth.
            self.order += self.people[3:]
        self.order = list(takewhile(people.__contains__, self.order))
        if len(self.order) < size:
            self.order = self.order[: len(won.deal.offer.terms.left) or 1]
        if len(self.order) == size - 1:
            self.order += set(people) - set(self.order)
        self.done["replaced"] += bool(self.deals)
        self.site_paid = self.site_paid and bool(self.deals)
        self.deals, self.has_night, self.is_typed = [won], True, False

    async def follow_up(self):
        """Deal what some deal left, which replaces any deal that had done so."""
        if parents := [i for i, each in enumerate(self.deals) if each.deal.offer.terms.keep]:
            kept = self.deals[: self.chance.choice(parents) + 1]
            left = kept[-1].deal.offer.terms.left
            people = self.chance.sample([seat.holder for seat in kept[-1].deal.playing], 2)
            card = await self.card(people, left[:2], left=self.chance.choice([(), (left[0] // 5,)]))
            self.done["lower places left"] += len(left) > 2
            self.deals = [*kept, await self.agree(card)]
            self.done["followed"] += 1

    async def settle(self, step):
        """A debtor's change waits for an admin if it would lessen a debt."""
        main, before = self.deals[0].code, await self.owed()
        asked = lambda deal: amendments.proposed(deal, step(deal), HOST)  # noqa: E731
        _, stored = await self.storage.deals.change(main, asked)
        if stored.deal.amendment:
            assert await self.owed() == before
            allow = {"by": HOST, "seen": stored.deal.revision, "agrees": True, "is_admin": True}
            await self.storage.deals.change(main, partial(amendments.answered, **allow))
            self.done["waited"] += 1

    async def result(self):
        size = len(self.deals[0].deal.playing)
        order = self.chance.sample(range(size), size)
        step = partial(record_result, result=Result(tuple(order), (), HOST, NOW))
        top = order[: 2 if len(self.ladder()) > 1 else 1]
        if any(self.deals[-1].deal.seat_of(self.people[position]) is None for position in top):
            with pytest.raises(IcmError, match="cannot have"):
                await self.settle(step)
            return
        await self.settle(step)
        self.order = [self.people[position] for position in order]

    async def say_who_paid(self):
        way = self.chance.choice([PaidBy.SITE, PaidBy.SITE, PaidBy.SITE, PaidBy.HOST])
        await self.settle(partial(with_paid_by, person=HOST, paid_by=way))
        self.site_paid = way is PaidBy.SITE

    async def pay(self):
        if debts := await self.debts():
            debt = self.chance.choice(debts)
            await self.storage.debts.mark(SCOPE, debt.id, debt.awaited, Mark.PAID, ADMIN, NOW)
            self.cash.update({debt.payee.key: debt.amount, debt.payer.key: -debt.amount})
            self.done["paid"] += 1

    async def void(self):
        kept = self.chance.randrange(len(self.deals))
        mark = Void(HOST, NOW, "")
        await self.storage.deals.change(self.deals[kept].code, partial(void, mark=mark))
        self.deals, self.order = self.deals[:kept], self.order if kept else []

    async def erase(self):
        before = sorted(debt.amount for debt in await self.storage.debts.every(SCOPE))
        await erase_person(self.storage, self.chance.choice(self.people), SERVER)
        assert sorted(debt.amount for debt in await self.storage.debts.every(SCOPE)) == before
        self.is_erased = True

    async def debts(self):
        keys = {f"id:{person}" for person in self.people}
        found = await self.storage.debts.every(SCOPE)
        return [debt for debt in found if {debt.payer.key, debt.payee.key} & keys]

    async def owed(self):
        return {(debt.payer.key, debt.payee.key, debt.amount) for debt in await self.debts()}

    def ladder(self):
        """Each deal takes over the top places, one for each of its players."""
        prizes = {}
        for each in self.deals:
            prizes |= dict.fromkeys(range(len(each.deal.playing)), 0)
            prizes |= dict(enumerate(each.deal.offer.terms.left))
        paid = max((place + 1 for place, prize in prizes.items() if prize), default=0)
        return [prizes[place] for place in range(paid)]

    def takes(self):
        takes = Counter()
        for each in self.deals:
            amounts = each.deal.offer.figures.amounts
            takes.update(dict(zip((s.holder for s in each.deal.playing), amounts, strict=True)))
        takes.update(dict(zip(self.order, self.ladder(), strict=False)))
        return takes

    async def check(self):
        storage = self.storage
        season = await storage.nights.finishes(SCOPE, TODAY)
        finishes = [f for f in season if f[0] == self.code]
        if self.is_typed:
            assert sorted(each.won for each in finishes) == sorted(LADDER)
            return
        history = {each.game for each in await storage.league.history(SCOPE, limit=999)}
        assert {f[0] for f in season} <= history
        if self.deals:
            unwon = sum(self.ladder()[len(self.order) :])
            assert sum(each.won for each in finishes) + unwon == POOL
            assert {(each.entries, each.paid_in) for each in finishes} == {(ENTRIES, 200_00)}
        assert len(finishes) == (4 if self.deals else 0)
        if not self.is_erased:
            await self.check_players(finishes)

    async def check_players(self, finishes):
        takes = self.takes() if self.deals else {}
        won = {f"id:{person}": take for person, take in takes.items()}
        assert won.items() <= {each.key: each.won for each in finishes}.items()
        ours = {f"id:{person}" for person in self.people}
        standings = [s for s in await self.storage.league.standings(SCOPE) if s.player in ours]
        assert {s.player: (s.deals, s.won) for s in standings} == {
            k: (1, v) for k, v in won.items()
        }

        due = Counter({key: -amount for key, amount in self.cash.items()})
        has_transfers = self.deals and self.site_paid and len(self.order) == len(takes)
        for person, prize in zip(self.order if has_transfers else (), LADDER, strict=False):
            due[f"id:{person}"] += takes[person] - prize
        owed = await self.owed()
        for payer, payee, amount in owed:
            due.update({payer: amount, payee: -amount})
        assert not any(due.values())
        if has_transfers:
            card = await self.storage.deals.get(self.deals[0].code)
            keys = [f"id:{seat.holder}" for seat in card.deal.playing]
            shown = {(keys[each.payer], keys[each.payee], each.amount) for each in card.owed}
            assert shown == {debt for debt in owed if {*debt[:2]} <= {*keys}}


async def test_a_game_has_one_pool_through_any_evening(storage):
    chance, done = random.Random(0), Counter()
    for number in range(1, 4):
        game = Evening(storage, chance, [100 * number + n for n in range(4)], done=done)
        await game.start()
        steps = [game.deal, game.follow_up, game.pay] * 2 + [game.result, game.say_who_paid] * 3
        if number > 1:
            await game.night()
            await game.check()
        for _ in range(18):
            step = chance.choice([*steps, game.night, game.void]) if game.deals else game.deal
            await step()
            await game.check()
        await game.erase()
        await game.check()
    events = ("replaced", "followed", "lower places left", "waited", "paid")
    assert [event for event in events if not done[event]] == []


async def test_commands_that_race_to_start_a_game_start_one(storage):
    start = partial(storage.games.add, Game(HOST, NOW), HERE, unless=lambda _: True)
    for _ in range(2):  # The first time, they may wait in turn for their connections.
        await storage.games.purge(NOW + timedelta(days=1))
        started = await asyncio.gather(*(start() for _ in range(4)))
        assert len({each.code for each in started}) == 1
