"""Read a whole request: its table, its terms, and notes on how they were read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from icm_core.errors import InputError, MissingInputError, blame
from icm_core.game.state import Payouts
from icm_core.league.house import House
from icm_core.money import Currency
from icm_core.names import folded
from icm_core.notes import Note, Topic, remark, warning
from icm_core.pricing.played_out import PlayedOut
from icm_core.pricing.pot import Pot
from icm_core.reading.fields.entries import Entry
from icm_core.reading.fields.payouts import Ladder, prizes_of, read_ladder
from icm_core.reading.fields.players import players_of, read_bounties, with_bounties
from icm_core.reading.fields.pool import (
    BUYIN_BACK,
    buyin_back,
    costs_of,
    read_buyin,
    read_pool,
    takings_of,
)
from icm_core.reading.fields.stacks import read_stacks, total_of_big_blinds
from icm_core.reading.fields.takings import Takings
from icm_core.reading.fields.terms import TERM_OPTIONS, with_term
from icm_core.reading.options import Options
from icm_core.reading.request import Request
from icm_core.reading.seating import given_blinds, read_seating
from icm_core.reading.text.amounts import (
    currency_code,
    currency_for,
    read_amount,
    to_chips,
    to_minor,
)
from icm_core.reading.writing import ladder_for
from icm_core.table import Blinds, Player, Table
from icm_core.terms import Terms


@dataclass(frozen=True)
class Reading:
    table: Table
    terms: Terms
    notes: tuple[Note, ...]
    played_out: PlayedOut | None  # The request's own, unless an edit has outdated it.


def read_request(request: Request, *, for_offer: bool = False) -> Reading:
    """Read and check everything that can be checked without the engine."""
    table, notes = read_table(request, for_offer=for_offer)
    typed = request.options.given()
    if BUYIN_BACK.fullmatch(save := request.options.save):
        with blame("save", save):
            typed["save"] = buyin_back(_buyin(request))
    rules = {"round": request.house.round, "keep": "" if table.tickets else request.house.keep}
    applies = (rule for rule in rules if rules[rule] and rule not in typed)
    by_house = {} if table.currency.is_percent else {rule: rules[rule] for rule in applies}
    terms, me = Terms(), request.askers_seat(table.players)
    try:
        for option in TERM_OPTIONS:
            if text := str(typed.get(option) or by_house.get(option, "")):
                with blame(option, text):
                    terms = with_term(terms, option, text, table, me)
        pot = Pot(table, terms)
    except InputError as error:
        if error.option not in by_house:
            raise
        message = f"{error} That is a house rule: type {error.option}: 0 to do without it."
        raise InputError(message, option=error.option) from None
    notes += [remark(Topic.HOUSE_RULE, option=rule, text=text) for rule, text in by_house.items()]
    if played_out := _still_played_out(request, pot):
        table = replace(table, played=played_out.of_those_playing)
    return Reading(table, terms, tuple(notes), played_out)


def read_table(request: Request, *, for_offer: bool = False) -> tuple[Table, list[Note]]:
    table, _, notes = read_with_payouts(request, for_offer=for_offer)
    return table, notes


def read_players(request: Request) -> tuple[tuple[Player, ...], Blinds | None]:
    if not request.has_stacks:
        raise MissingInputError("The stacks are needed.", option="stacks")
    text, blinds = request.options.stacks, given_blinds(request)
    with blame("stacks", text):
        stacks = read_stacks(text) if text else tuple(request.sheet.stacks)
        stacks = [stack for stack in stacks if stack.amount.text != "out"]
        if all(stack.amount.unit == "bb" for stack in stacks):
            blinds = blinds or Blinds(0.5, 1)
        players = players_of(stacks, blinds.big if blinds else None, request.names, request.asker)
    if accounts := request.link.accounts:
        seated = {player.user_id for player in players}
        owners = {folded(name): person for person, name in accounts.items() if person not in seated}
        players = tuple(
            replace(p, user_id=p.user_id or owners.get(folded(p.name))) for p in players
        )
    return players, blinds


def read_with_payouts(request: Request, *, for_offer: bool) -> tuple[Table, Payouts, list[Note]]:
    """Return the table, which has only the prizes left, with the full payouts and the notes."""
    options, sheet = request.options, request.sheet
    players, blinds = read_players(request)
    notes = [*sheet.notes, warning(Topic.HOUSE_UNKNOWN)] if request.lacks_house else [*sheet.notes]
    ladder, payouts = _ladder(request, notes)
    ladder, takings = ladder.for_players(len(players)), takings_of(options)
    if takings.entries is None and (BUYIN_BACK.fullmatch(options.save) or ladder.takings.buyin):
        takings = replace(takings, buyin=None)  # It is there to be given back.
    if payouts and takings == Takings() and _shares_its_own_entries(ladder):
        ladder, takings = replace(ladder, pool=None), ladder.takings  # So that house rules apply.
    with blame("bounties", options.bounties):
        bounties = read_bounties(options.bounties, len(players)) or tuple(sheet.bounties)
    currency = _currency(request, takings, ladder, payouts, bounties, for_offer)
    pool, pool_notes = read_pool(takings, request.house, currency)
    with blame("payouts", payouts):
        is_posted = remark(Topic.POSTED_PAYOUTS) in notes
        pool = _one_pool(pool, ladder, currency, is_posted=is_posted)
        prizes, prize_notes = prizes_of(ladder, currency, pool)
    prizes = [prize for prize in prizes if prize]
    notes += pool_notes + prize_notes + _currency_notes(request.house, takings, ladder, currency)
    if currency.style != House.style:
        notes.append(remark(Topic.HOUSE_STYLE, style=currency.style))
    if paid := prizes[len(players) :]:
        topic = Topic.PLACE_PAID if len(paid) == 1 else Topic.PLACES_PAID
        notes.append(remark(topic, first=len(players) + 1, last=len(prizes), paid=sum(paid)))

    if bounties:
        with blame("bounties", options.bounties):
            if currency.is_percent:
                raise InputError("Bounties are money, so percent payouts need a pool.")
            players = with_bounties(players, bounties, currency, request.askers_seat(players))
    tickets = min(ladder.tickets, len(players))
    table = Table(players, tuple(prizes[: len(players)]), currency, tickets, blinds).checked()
    _check_chip_count(options, table)
    bought = takings if takings.entries else ladder.takings
    costs = costs_of(bought, request.house, currency)
    return (
        table,
        Payouts(tuple(prizes), currency, ladder.tickets, bought.entries or 0, costs),
        notes,
    )


def left_out(request: Request, *terms: str) -> list[Note]:
    """Warn of terms that a button carried over from another command, and this one ignores."""
    given = request.options.given()
    unused = ", ".join(f"{term} {given[term]}" for term in terms if term in given)
    return [warning(Topic.TERMS_LEFT_OUT, terms=unused)] if unused else []


def _still_played_out(request: Request, pot: Pot) -> PlayedOut | None:
    if not (stored := request.played_out and request.played_out.scaled_to(pot)):
        return None
    seating = read_seating(request, pot.table)
    now = (seating.blinds, seating.button, seating.clockwise(len(pot.table)))
    return stored if (stored.asked_blinds, stored.button, stored.clockwise) == now else None


def _ladder(request: Request, notes: list[Note]) -> tuple[Ladder, str]:
    """Return the payouts that apply, and the text that they were read from, if any."""
    house, text = request.house, request.options.payouts
    if not text and (listed := request.sheet.payouts):
        return Ladder(tuple(listed.rungs), listed.pool), ""
    if not text and request.link.payouts:
        notes.append(remark(Topic.POSTED_PAYOUTS))
        return ladder_for(request.link.payouts), ""
    if name := house.structure_named(text or house.default_structure):
        text = house.structures[name]
        notes.append(remark(Topic.HOUSE_PAYOUTS, name=name, text=text))
    if not text:
        raise MissingInputError("The payouts are needed.", option="payouts")
    with blame("payouts", text):
        return read_ladder(text, _buyin(request)), text


def _buyin(request: Request) -> str:
    typed = takings_of(request.options).buyin
    return typed.written if typed else request.house.buyin


def _shares_its_own_entries(ladder: Ladder) -> bool:
    """Whether it is percents of a pool that was given as entries, as in `14 x 40, 50/30/20`."""
    facts = ladder.takings
    is_worked_out = bool(facts.entries and facts.buyin and not facts.pool)
    return is_worked_out and ladder.is_percent and ladder.pool == facts.pool_amount


def _has_pool(takings: Takings, ladder: Ladder) -> bool:
    return bool(takings.pool or takings.entries or ladder.pool)


def _one_pool(
    pool: int | None, ladder: Ladder, currency: Currency, *, is_posted: bool
) -> int | None:
    if not ladder.pool:
        return pool
    if not (stated := to_minor(ladder.pool, currency)):
        raise InputError("The pool is empty.", ladder.pool.span)
    if pool not in (None, stated):
        message = f"That disagrees with the pool of {currency.format(pool or 0)}."
        if is_posted:
            message = (
                f"The payouts posted here share {currency.format(stated)}, but this pool is "
                f"{currency.format(pool or 0)}. Run /payouts again, or type the payouts."
            )
        raise InputError(message, ladder.pool.span)
    return stated


def _currency(
    request: Request,
    takings: Takings,
    ladder: Ladder,
    payouts: str,
    bounties: Sequence[Entry],
    for_offer: bool,
) -> Currency:
    options = request.options
    is_money = _has_pool(takings, ladder) or (for_offer and not ladder.has_percent_sign)
    if ladder.is_percent and not is_money:
        decimals = max(len(f"{rung.amount.value:f}".partition(".")[2]) for rung in ladder.rungs)
        return Currency("%", min(max(decimals, 2), 6), request.house.style)

    with blame("payouts", payouts):
        code = currency_code(ladder.amounts)
    with blame("pool", options.pool):
        code = currency_code([takings.pool] if takings.pool else [], code)
    with blame("buyin", buyin := options.buyin or request.house.buyin):
        if takings.buyin or (takings.entries and buyin):
            code = currency_code(takings.buyin.parts if takings.buyin else read_buyin(buyin), code)
    with blame("bounties", options.bounties):
        code = currency_code((entry.amount for entry in bounties), code)
    return currency_for(code or request.link.currency, request.house)


def _currency_notes(
    house: House, takings: Takings, ladder: Ladder, currency: Currency
) -> list[Note]:
    if currency.is_percent:
        return [remark(Topic.PERCENTS_OF_POOL)]
    if ladder.is_percent and not _has_pool(takings, ladder):
        return [remark(Topic.READ_AS_MONEY)]
    if currency.code and currency.code == house.currency:
        return [remark(Topic.HOUSE_CURRENCY, code=currency.code)]
    return []


def _check_chip_count(options: Options, table: Table) -> None:
    """A total among stacks in chips was checked as they were read."""
    with blame("chips", options.chips) if options.chips else blame("stacks", options.stacks):
        total = read_amount(options.chips) if options.chips else None
        if not total and table.blind:
            total = total_of_big_blinds(options.stacks, knows_blind=table.blind != 1)
        if not total:
            return
        in_play, counted = to_chips(total, table.blind), float(table.chips.sum())
        if abs(counted - in_play) > 1e-7:
            raise InputError(
                f"The stacks total {table.write_chips(counted)}, which is "
                f"{table.write_chips(abs(counted - in_play))} "
                f"{'more' if counted > in_play else 'fewer'} than the "
                f"{table.write_chips(in_play)} chips in play."
            )
