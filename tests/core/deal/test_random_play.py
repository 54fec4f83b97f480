"""Random play against a ledger of consent that is kept from the moves alone."""

from datetime import timedelta

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from icm_core.deal import actions
from icm_core.deal.negotiation import apply
from icm_core.deal.state import Status
from icm_core.errors import IcmError
from icm_core.terms import NamedAmount, Premium, Split, Terms
from tests.core.builders import ANN, BOB, CY, HOST, NOW, offered, table, with_chips

people = st.sampled_from([ANN, BOB, CY, HOST])
seats = st.integers(0, 2)
staleness = st.sampled_from([0, 0, 0, 0, 1, 2])
terms = st.builds(
    Terms,
    left=st.sampled_from([(), (40_00,), (333_33,), (60_00, 20_01)]),
    tip=st.sampled_from([0, 7_77]),
    unit=st.sampled_from([1, 1_00, 5_00]),
    split=st.sampled_from([Split.ICM, Split.CHIP, Split.ROOM, Split.EVEN]),
    premium=st.none() | st.builds(Premium, st.floats(0.01, 1), payer=st.none() | st.integers(0, 1)),
    named=st.lists(
        st.builds(
            NamedAmount,
            st.integers(0, 1),
            st.integers(150_00, 520_00),
            st.none() | st.integers(0, 1),
        ),
        max_size=1,
    ).map(tuple),
)


class Negotiation(RuleBasedStateMachine):
    """Keeps its own ledger of who said yes to what, from the moves alone."""

    @initialize(secret=st.booleans())
    def open(self, secret):
        self.deal, self.now = offered(table(holders=(ANN, BOB)), secret=secret), NOW
        self.yeses, self.holders = {}, [ANN, BOB, None]

    def attempt(self, action):
        try:
            self.deal = apply(self.deal, action, self.now)
        except IcmError:
            return False
        return True

    def offer_on_card(self, seen):
        return [offer for offer in self.deal.offers if offer.revision <= seen][-1]

    @rule(by=people, behind=staleness, accepts=st.sampled_from([True] * 5 + [False]))
    def answer(self, by, behind, accepts):
        seen, seat = max(self.deal.revision - behind, 1), self.deal.seat_of(by)
        if self.attempt(actions.CastVote(by, seen, accepts)):
            self.yeses[seat] = accepts and (by, self.offer_on_card(seen))

    @rule(
        by=people, seat=seats, behind=staleness, accepts=st.sampled_from([True, True, False, None])
    )
    def answer_for(self, by, seat, behind, accepts):
        seen = max(self.deal.revision - behind, 1)
        if self.attempt(actions.VoteFor(by, seen, (seat,), accepts)):
            assert by == HOST
            self.yeses[seat] = accepts and (None, self.offer_on_card(seen))

    @rule(by=people, behind=staleness, shown=st.sets(seats, min_size=1))
    def vouch(self, by, behind, shown):
        seen = max(self.deal.revision - behind, 1)
        if self.attempt(actions.VoteFor(by, seen, tuple(shown), accepts=True)):
            assert by == HOST
            assert not any(self.holders[seat] for seat in shown)
            self.yeses |= dict.fromkeys(shown, (None, self.offer_on_card(seen)))

    @rule(absent=seats)
    def all_but_one_accept(self, absent):
        for seat in set(self.deal.offer.seats) - {absent}:
            if holder := self.deal.seats[seat].holder:
                self.answer(holder, 0, accepts=True)
            else:
                self.answer_for(HOST, seat, 0, accepts=True)

    @rule(by=people)
    def withdraw(self, by):
        if self.attempt(actions.Withdraw(by)):
            self.yeses[self.deal.seat_of(by)] = None

    @rule(by=people, behind=staleness, terms=terms, accepts=st.booleans())
    def counter(self, by, behind, terms, accepts):
        if self.attempt(actions.Counter(by, self.deal.revision - behind, terms, accepts)):
            voters = [seat.holder for seat in self.deal.seats if seat.vote]
            assert voters == ([by] if accepts else [])
            if accepts:
                self.yeses[self.holders.index(by)] = (by, self.deal.offer)

    @rule(by=people, chips=st.tuples(st.integers(1, 99), st.integers(1, 99), st.integers(0, 9)))
    def restack(self, by, chips):
        self.attempt(actions.Restack(by, self.deal.revision, with_chips(self.deal, *chips)))

    @rule(by=people, seat=seats)
    def claim(self, by, seat):
        is_free = self.holders[seat] is None and by not in self.holders
        allowed = self.deal.status is not Status.AGREED and (is_free or self.holders[seat] == by)
        assert self.attempt(actions.Claim(by, seat)) == allowed
        if allowed:
            self.hand_over(seat, by)

    @rule(by=people, seat=seats, holder=st.none() | people)
    def reseat(self, by, seat, holder):
        allowed = self.deal.status is not Status.AGREED and by == HOST
        assert self.attempt(actions.Reseat(by, seat, holder)) == allowed
        if allowed:
            self.hand_over(seat, holder)

    def hand_over(self, seat, holder):
        if self.holders[seat] == holder:
            return
        if holder and holder in self.holders:
            self.hand_over(self.holders.index(holder), None)
        self.holders[seat], self.yeses[seat] = holder, None
        assert self.deal.seats[seat].vote is None

    @rule(minutes=st.sampled_from([1, 11]))
    def wait(self, minutes):
        self.now += timedelta(minutes=minutes)

    @invariant()
    def amounts_sum(self):
        offer = self.deal.offer
        pool = {3: 1000_00, 2: 800_00}[len(offer.seats)]
        assert sum(offer.figures.amounts) + offer.terms.keep + offer.terms.tip == pool
        assert min(offer.figures.amounts) >= 0

    @invariant()
    def seats_change_hands_only_by_a_claim_or_a_reseat(self):
        assert [seat.holder for seat in self.deal.seats] == self.holders

    @invariant()
    def nobody_holds_two_seats(self):
        holders = [seat.holder for seat in self.deal.seats if seat.holder]
        assert len(holders) == len(set(holders))

    @invariant()
    def agreed_means_every_seat_accepted_this_very_offer(self):
        if self.deal.status is Status.AGREED:
            for seat in self.deal.offer.seats:
                assert self.yeses[seat] == (self.deal.seats[seat].holder, self.deal.offer)
            assert self.deal.agreed_at < self.deal.deadline


TestNegotiation = Negotiation.TestCase
TestNegotiation.settings = settings(max_examples=150, stateful_step_count=25)
