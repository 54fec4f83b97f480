"""Ladders for many seeded fields, held to the rules that a host would check by hand."""

import random
from decimal import Decimal

import pytest

from icm_core.errors import InputError
from icm_core.game.state import Payouts
from icm_core.league.house import House
from icm_core.pricing.ladders import LadderPlan
from icm_core.reading.fields.house import with_structure
from icm_core.reading.options import Options, PayoutsOptions
from icm_core.reading.prize_plan import read_prize_plan
from icm_core.reading.request import Link, Request
from icm_core.reading.tables import read_table

STEEPNESSES = range(-3, 4)


def plan_for(house=None, **options):
    return read_prize_plan(PayoutsOptions(**options), house or House()).ladder_plan


@pytest.mark.parametrize("seed", range(8))
def test_any_ladder_sums_never_rises_and_returns_the_buyin_where_it_can(seed):
    draw = random.Random(seed)
    for _ in range(100):
        unit, places = draw.choice([1, 100, 500, 2000]), draw.randint(1, 40)
        pool, buyin = draw.randint(unit * places, 400_000), draw.randint(0, 10_000)
        saved = sorted((draw.randint(1, 50) for _ in range(places)), reverse=True)
        plan = LadderPlan(pool, places, unit, buyin, draw.choice([(), saved]))
        in_notes = next(least for least in range(unit, 20_000, unit) if least >= buyin)
        for steepness in STEEPNESSES:
            prizes = plan.prizes(steepness)
            assert (sum(prizes), len(prizes)) == (pool, places)
            assert list(prizes) == sorted(prizes, reverse=True)
            assert prizes[-1] >= unit
            assert not any(prize % unit for prize in prizes[1:])
            if in_notes * places <= pool and not plan.shares:
                assert prizes[-1] >= buyin
                top = prizes[:9]
                if in_notes * places + unit * sum(range(len(top))) <= pool:
                    assert len(set(top)) == len(top)


@pytest.mark.parametrize("seed", range(8))
def test_a_suggestion_returns_the_buyin_and_reads_back_as_the_same_money(seed):
    draw = random.Random(seed)
    for _ in range(30):
        entries = draw.choice([draw.randint(2, 30), draw.randint(2, 400)])
        buyin = draw.choice(["0.25", "1", "5", "7.50", "10", "22", "25", "100", "1500"])
        mark = draw.choice(["", "$", "€", "kr", "SEK", "KWD", "R$", "zł"])
        options = PayoutsOptions(
            entries=entries,
            buyin=f"{buyin} {mark}",
            rebuys=draw.randint(0, 9),
            fee=draw.choice(["", "10%"]),
        )
        reading = read_prize_plan(options, House())
        prizes = reading.ladder_plan.prizes(draw.choice(STEEPNESSES))
        assert reading.currency.decimal(prizes[-1]) >= Decimal(buyin)
        posted = Link(payouts=Payouts(tuple(prizes), reading.currency))
        table, _ = read_table(Request(Options(stacks=f"10k x{entries}"), link=posted))
        assert (table.prizes, table.currency) == (prizes, reading.currency)


@pytest.mark.parametrize(("entries", "places"), [(6, 2), (9, 2), (10, 3), (15, 3), (200, 30)])
def test_the_usual_number_of_places(entries, places):
    assert plan_for(entries=entries, buyin=20).places == places


def test_a_saved_ladder_is_paid_as_it_was_saved_unless_other_places_are_asked_for():
    house = with_structure(House(), "Mid", "70% 25% 5%", default=None, entries="10-15")
    assert plan_for(house, entries=10, buyin=20).prizes() == (140_00, 50_00, 10_00)
    assert plan_for(house, entries=10, buyin=20, paid=2).places == 2
    assert plan_for(house, entries=16, buyin=20).places == 4


def test_rounding_does_not_level_two_places():
    assert plan_for(entries=5, buyin="£200", paid=3).prizes() == (450_00, 300_00, 250_00)


def test_a_pool_needs_no_buyin():
    assert sum(plan_for(pool="500", entries=12).prizes()) == 500_00


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"entries": 1}, "entries"),
        ({"entries": 100_001}, "entries"),
        ({"paid": 11}, "paid"),
        ({"paid": 0}, "paid"),
        ({"paid": 3, "round": 100}, "round"),
        ({"pool": 150}, "pool"),
        ({"buyin": ""}, "buyin"),
    ],
)
def test_what_cannot_be_paid_is_refused(options, fault):
    with pytest.raises(InputError) as refusal:
        plan_for(**{"entries": 10, "buyin": 20} | options)
    assert refusal.value.option == fault
