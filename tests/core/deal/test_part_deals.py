"""An amount now for each player, and a ladder left to play for."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from icm_core.deal.clauses import Gets, Keep, NewLadder, OthersGet, PlayForRest, Save, UseSplit
from icm_core.deal.counters import revised
from icm_core.deal.state import PaidBy, Result
from icm_core.errors import InputError
from icm_core.game import ledger
from icm_core.league.debts import transfers
from icm_core.league.settlement import dues, record_result, site_transfers
from icm_core.money import apportion
from icm_core.pricing.figures import price
from icm_core.terms import BountyRule, Split, Terms, paid_places
from tests.core.builders import HOST, NOW, accepted_by_all, agreed, offered, restack, table

FOUR = table((120, 80, 45, 25), (1000_00, 600_00, 400_00, 200_00))
ICM = (719_86, 619_64, 488_45, 372_05)
FLATTER = (900_00, 600_00, 450_00, 250_00)
NOTHING = (0, 0, 0, 0)
EACH_300 = [OthersGet(300_00), PlayForRest()]


def said(*counters, at=FOUR):
    terms = Terms()
    for clauses in counters:
        terms = revised(at, terms, price(at, terms), clauses)
    return terms


def finished(deal, *order, collected=()):
    return record_result(deal, Result(order, collected, HOST, NOW))


@pytest.mark.parametrize(
    ("clauses", "now", "left", "worth"),
    [
        (EACH_300, (300_00,) * 4, (1000_00,), (744_44, 596_30, 466_67, 392_59)),
        ([Keep((300_00, 100_00))], (554_39, 498_10, 416_40, 331_11), (300_00, 100_00), ICM),
        ([NewLadder(FLATTER)], NOTHING, FLATTER, (687_13, 608_87, 502_42, 401_58)),
    ],
)
def test_the_worked_figures(clauses, now, left, worth):
    terms = said(clauses)
    figures = price(FOUR, terms)
    assert (figures.amounts, terms.left, figures.worth) == (now, left, worth)
    assert figures.whole_icm == ICM


def test_paying_the_bubble_and_playing_on_is_a_new_ladder():
    terms = said([NewLadder(), Save(50_00)], at=table((40, 30, 20, 10)))
    assert (terms.left, terms.listed) == ((450_00, 300_00, 200_00, 50_00), NOTHING)


def test_leaving_more_than_a_split_allows_still_pays_icm():
    assert price(FOUR, said([Keep((900_00,))])).worth == ICM


def test_a_split_or_a_smaller_ladder_starts_again_from_the_listed_prizes():
    assert said(EACH_300, [UseSplit(Split.ICM)]) == Terms()
    assert said([NewLadder(FLATTER)], [Keep((100_00,))]) == Terms(left=(100_00,))


@pytest.mark.parametrize(
    ("counters", "reason"),
    [
        ([[NewLadder((900_00, 600_00))]], "total 1,500, and there is 2,200"),
        ([[Keep((100_00, 300_00))]], "lower place"),
        ([[Keep((10_00,) * 5)]], "5 places, and 4 players"),
        ([[NewLadder(FLATTER)], [Gets(2, 540_00)]], "pays nothing now"),
    ],
)
def test_what_cannot_be_paid_is_refused(counters, reason):
    with pytest.raises(InputError, match=reason):
        price(FOUR, said(*counters))


def test_new_stacks_keep_a_ladder_until_someone_is_out():
    deal = offered(FOUR, left=FLATTER, listed=NOTHING)
    assert restack(deal, 70, 70, 70, 60).offer.terms == deal.offer.terms
    assert restack(deal, 90, 90, 90, 0).offer.terms == Terms()


def test_every_finish_of_any_part_deal_sums_to_the_cent():
    chance = random.Random(0)

    def shares(total, count):
        return apportion(total, sorted((chance.random() for _ in range(count)), reverse=True))

    for _ in range(60):
        size, pool, tip = chance.randint(2, 4), chance.randint(100_00, 999_99), chance.randrange(99)
        at = table([chance.randint(1, 99) for _ in range(size)], shares(pool, size))
        keep = chance.choice([pool - tip, chance.randint(1, pool - tip)])
        terms = {"left": paid_places(shares(keep, chance.randint(1, size)))}
        terms["listed"] = shares(pool - tip - keep, size)
        if chance.random() < 0.4:
            terms = {"left": paid_places(prize // 3 for prize in at.prizes), "unit": 5}
        deal = agreed(at, tip=tip, **terms)
        assert sum(deal.offer.figures.worth) == sum(deal.offer.figures.whole_icm) == pool - tip
        for order in permutations(range(size)):
            assert sum(dues(finished(deal, *order[: len(terms["left"])]))) == pool - tip
            cash = dict(zip(order, at.prizes, strict=True))
            cash[order[0]] -= tip
            for transfer in site_transfers(finished(deal, *order)):
                cash[transfer.payer] -= transfer.amount
                cash[transfer.payee] += transfer.amount
            for seat, prize in zip(order, (*terms["left"], 0, 0, 0), strict=False):
                assert cash[seat] == deal.offer.figures.amounts[seat] + prize


def test_a_later_deal_takes_the_top_places_and_leaves_the_others_to_the_result():
    rest = offered(table((50, 50), FLATTER[:2]))
    cards = ledger.with_card({"MAIN": agreed(FOUR, left=FLATTER, listed=NOTHING)}, "REST", rest)
    main = ledger.changed(cards, "REST", accepted_by_all)["MAIN"]
    assert dues(finished(main, 1, 0, 3, 2)) == (750_00, 750_00, 250_00, 450_00)
    assert main.left_to_deal == ()
    with pytest.raises(InputError, match="Cy was out before deal REST, so cannot have come 2nd"):
        finished(main, 0, 2, 1, 3)


def test_a_replacing_deal_keeps_the_bounties_that_the_site_paid_and_so_its_debts():
    terms = {"split": Split.EVEN, "bounty_rule": BountyRule.KEEP}
    prizes, heads = (450_00, 270_00, 180_00), (10_00,) * 3
    old = replace(agreed(table(prizes=prizes, bounties=heads), **terms), paid_by=PaidBy.SITE)
    old = finished(old, 0, 1, 2, collected=(30_00, 0, 0))
    reseated = table(prizes=prizes, bounties=heads, names=("Cy", "Bob", "Ann"), holders=(3, 2, 1))
    cards = ledger.with_card({"OLD": old}, "NEW", offered(reseated, **terms))
    new = ledger.changed(cards, "NEW", accepted_by_all)["NEW"]
    # Each is due 310, and the site paid Ann 480, Bob 270 and Cy 180.
    assert {(t.payer, t.payee, t.amount) for t in transfers(new)} == {(2, 0, 130_00), (2, 1, 40_00)}
