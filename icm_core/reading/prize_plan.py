"""Read what /payouts is asked: the pool, the places to pay and the unit to pay them in."""

from dataclasses import dataclass, replace

from icm_core.errors import WHOLE_TEXT, InputError, MissingInputError, blame
from icm_core.game.state import Payouts
from icm_core.league.house import House
from icm_core.league.nights import Costs
from icm_core.money import Currency
from icm_core.notes import Note, Topic, remark, warning
from icm_core.pricing.ladders import LadderPlan, banknote, least_prize, usual_places
from icm_core.reading.fields.payouts import read_ladder
from icm_core.reading.fields.pool import costs_of, read_buyin, read_pool, takings_of
from icm_core.reading.fields.terms import read_unit
from icm_core.reading.options import PayoutsOptions
from icm_core.reading.text.amounts import currency_code, currency_for, read_count, to_minor
from icm_core.reading.text.budget import spend
from icm_core.table import MAX_PLAYERS, TOO_MANY_PLAYERS


@dataclass(frozen=True)
class PrizePlan:
    ladder_plan: LadderPlan
    currency: Currency
    entries: int  # 0 if only the pool and the places were given.
    notes: tuple[Note, ...]
    costs: Costs | None

    def payouts(self, steepness: int) -> Payouts:
        prizes = tuple(self.ladder_plan.prizes(steepness))
        return Payouts(prizes, self.currency, entries=self.entries, costs=self.costs)


def read_prize_plan(
    options: PayoutsOptions, house: House, *, lacks_house: bool = False
) -> PrizePlan:
    facts = takings_of(options)
    if facts.entries is None and not (facts.pool and options.paid):
        raise MissingInputError("The number of entries is needed.", option="entries")
    with blame("pool", options.pool):
        code = currency_code([facts.pool] if facts.pool else [])
    with blame("buyin", options.buyin or house.buyin):
        parts = facts.buyin.parts if facts.buyin else read_buyin(house.buyin) if house.buyin else []
        currency = currency_for(currency_code(parts, code), house)
        buyin = sum(to_minor(part, currency) for part in parts)  # With any fee on top.
    with blame("entries", options.entries):
        if facts.entries is not None and facts.entries < 2:
            raise InputError("A tournament needs at least two entries.", WHOLE_TEXT)
        if (entries := facts.entries or 0) > MAX_PLAYERS:
            raise InputError(TOO_MANY_PLAYERS, WHOLE_TEXT)
    costs = costs_of(facts, house, currency)
    if facts.pool and not (entries and parts):  # There is no sum to check the pool against.
        facts = replace(facts, entries=None, buyin=None)
    pool, notes = read_pool(facts, house, currency)
    assert pool
    if lacks_house:
        notes.append(warning(Topic.HOUSE_UNKNOWN))

    places, shares = _places(options.paid, entries), list[float]()
    if name := house.structure_for(entries):
        rungs = read_ladder(house.structures[name]).rungs
        spend(sum(rung.count for rung in rungs))
        saved = [float(rung.amount.value) for rung in rungs for _ in range(rung.count)]
        saved = sorted(filter(None, saved), reverse=True)
        if places in (0, len(saved)):
            places, shares = len(saved), saved
            notes.append(remark(Topic.HOUSE_PAYOUTS, name=name, text=house.structures[name]))
    with blame("round", text := options.round or house.round):
        unit = read_unit(text, currency) if text else 0
    if house.round and not options.round:
        notes.append(remark(Topic.HOUSE_RULE, option="round", text=house.round))
    places = places or max(min(usual_places(entries), pool // least_prize(buyin, unit or 1)), 1)
    unit = unit or banknote(pool, places, buyin, currency, shares)
    if unit * places > pool:
        message = (
            f"A pool of {currency.format(pool)} is too small to give "
            f"each place {currency.format(unit)}."
        )
        raise InputError(message, option="round" if unit > 1 else "paid")
    return PrizePlan(
        LadderPlan(pool, places, unit, buyin, shares), currency, entries, tuple(notes), costs
    )


def _places(text: str, entries: int) -> int:
    if not text:
        return 0
    with blame("paid", text):
        count = text.casefold().removeprefix("top ").removesuffix(" places")
        places, most = read_count(count, MAX_PLAYERS), entries or MAX_PLAYERS
        if not 1 <= places <= most:
            raise InputError(f"From 1 to {most:,} places can be paid.", WHOLE_TEXT)
    return places
