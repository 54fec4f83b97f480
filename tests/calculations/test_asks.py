"""The advice never asks for a sum that the others would be advised to refuse."""

import random

import pytest

from icm_core.pricing.fairness import Appraisal, Verdict
from icm_core.pricing.pot import Pot
from icm_core.reading.tables import read_table
from icm_core.terms import NamedAmount, Terms
from tests.tables import request


@pytest.mark.parametrize(
    ("payouts", "unit"), [("$50 30 20", 1), ("$500 300 200", 10_00), ("$500 300 200", 20_00)]
)
def test_the_others_can_accept_an_advised_ask(payouts, unit):
    chance, terms, asks = random.Random(0), Terms(unit=unit), 0
    for _ in range(60):
        stacks = ", ".join(f"{name} {chance.randint(5, 90)}k" for name in ("Ann", "Bob", "Cy"))
        table, _ = read_table(request(stacks=stacks, payouts=payouts))
        offer = Appraisal(table, terms, Pot(table, terms).worth_to_the_unit)
        for seat in range(3):
            if amount := offer.ask(seat):
                asks += 1
                _, amounts = offer.if_asked(NamedAmount(seat, amount))
                counter = Appraisal(table, terms, amounts)
                assert Verdict.REFUSE not in map(counter.verdict, range(3)), stacks
    assert asks > 10
