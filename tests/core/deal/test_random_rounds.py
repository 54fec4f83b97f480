"""Random play with rounds of sealed minimums, which must never give anyone's consent."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import rule

from icm_core.deal.sealed import with_minimum, with_round, without_dead_round
from icm_core.errors import IcmError
from tests.core.builders import CY, HOST
from tests.core.deal.test_random_play import Negotiation


class WithRounds(Negotiation):
    @rule(steps=st.lists(st.sampled_from([-50_00, -50_00, 0, 10_00]), min_size=2, max_size=3))
    def give_minimums(self, steps):
        self.claim(CY, 2)
        before, seen = self.deal, self.deal.revision
        with suppress(IcmError):
            self.deal = with_round(without_dead_round(before), HOST, seen, self.now)
            amounts = before.offer.figures.amounts
            for seat, amount, step in zip(before.playing, amounts, steps, strict=False):
                minimum = max(amount + step, 0)
                self.deal = with_minimum(self.deal, seat.holder, seen, minimum, self.now)
        is_new = self.deal.offer.number > before.offer.number
        assert self.deal.accepted == ([] if is_new else before.accepted)


TestWithRounds = WithRounds.TestCase
TestWithRounds.settings = settings(max_examples=60, stateful_step_count=20)
