"""Read a request as an offer: to appraise it, or as the first of a deal."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice

from icm_core.deal.clauses import Clause
from icm_core.deal.counters import revised
from icm_core.deal.negotiation import open_deal
from icm_core.deal.state import Deal
from icm_core.errors import Choice, DoubtError, InputError, UnknownSpeakerError, blame
from icm_core.notes import Topic, remark
from icm_core.pricing.fairness import asking_for
from icm_core.pricing.figures import price
from icm_core.pricing.pot import Pot
from icm_core.reading.counters import Countered, read_clauses
from icm_core.reading.counters.grammar import TALK, matched
from icm_core.reading.counters.reader import other_readings
from icm_core.reading.counters.refusals import with_working_repairs
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.fields.terms import read_minutes, read_split
from icm_core.reading.matching import Match
from icm_core.reading.request import Request
from icm_core.reading.tables import read_request
from icm_core.table import Table
from icm_core.terms import DEFAULT_MINUTES, NamedAmount, Premium, Proposal, Split, Terms

_MOST_OTHERS = 3


def read_offer(request: Request, by: int, now: datetime) -> Deal:
    return worded_offer(request, by, now).deal


def worded_offer(request: Request, by: int, now: datetime) -> Countered:
    """Open a deal, and say how any words in the `offer` option were read."""
    options, house = request.options, request.house
    reading = read_request(request, for_offer=True)
    terms = reading.terms
    if not request.proposal:
        with blame("split", options.split):
            terms = _with_split(reading.table, terms, options.split)
    clauses: tuple[Clause, ...] = ()
    others: tuple[Choice, ...] = ()
    if options.offer:
        read = partial(_offered, reading.table, terms, request.speakers_seat(reading.table.players))
        terms, clauses = with_working_repairs(read, options.offer, reading.table)
        others = other_readings(read, options.offer, reading.table)
    if request.proposal:
        terms = _as_proposed(reading.table, terms, request.proposal)

    notes = list(reading.notes)
    if house.minutes and not options.minutes:
        notes.append(remark(Topic.HOUSE_RULE, option="minutes", text=house.minutes))
    if house.secret and options.secret is None:
        notes.append(remark(Topic.HOUSE_RULE, option="secret", text="yes"))
    with blame("minutes", text := options.minutes or house.minutes):
        minutes = read_minutes(text) if text else DEFAULT_MINUTES
    secret = house.secret if options.secret is None else options.secret
    deal = open_deal(
        reading.table, terms, by, now, minutes=minutes, secret=secret, notes=tuple(notes)
    )
    return Countered(deal, clauses, others)


def as_offered(request: Request, table: Table, terms: Terms) -> tuple[Terms, tuple[Clause, ...]]:
    """Read the `offer` option as a counter to these terms, and say how it was read."""
    read = partial(_offered, table, terms, request.speakers_seat(table.players))
    return with_working_repairs(read, request.options.offer, table)


def ask_who_said_it(request: Request, table: Table, terms: Terms) -> None:
    """Ask who `I` is, since people quote offers that were made to them word for word.

    The question has a choice for each player in whose mouth the offer makes sense.
    """
    text, player = request.options.offer, request.advised_seat(table.players)
    if request.speaker is not None or player is None:
        return

    def amounts(text: str, speaker: int | None = player) -> Sequence[int]:
        with suppress(InputError):
            return price(table, _offered(table, terms, speaker, text)[0]).amounts
        return ()

    with blame("offer", text):
        words, matches = matched(text, table)
        if (matches and "SAYER" in matches[0].slots) or amounts(text, None):
            return
        mine = Choice(f"{table.name(player)} (me)", f"{words.label(player)} says: {text}")
        own, before = amounts(mine.text), price(table, terms).amounts
        others = [int(seat) for seat in (-table.chips).argsort(kind="stable") if seat != player]
        # The `you` in `what do you think` says nothing about the money.
        if not any("you" in words.keys[m.start : m.end] for m in matches if m.meaning not in TALK):
            others = [seat for seat in others if table.chips[seat] > table.chips[player]]
            not_ahead_of = (seat for seat in others if before[player] <= before[seat])
            if not own or not any(own[player] > own[seat] for seat in not_ahead_of):
                return
        to_player = _addressed(words, matches, words.label(player))
        said = (Choice(table.name(s), f"{words.label(s)} says: {to_player}") for s in others)
        if theirs := list(islice((each for each in said if amounts(each.text)), _MOST_OTHERS)):
            raise DoubtError("Who said this?", choices=[*theirs, mine] if own else theirs)


def _addressed(words: OfferWords, matches: list[Match[str]], name: str) -> str:
    """Put the name in place of each `you` that is one person. In `you split it`, it is several."""
    text = words.text
    for at in (match.start for match in reversed(matches) if not match.meaning):
        if words.key(at) == "you" and not words.ends("split", at + 1):
            start, end = words[at].span
            text = text[:start] + name + text[end:]
    return text


def _offered(
    table: Table, terms: Terms, speaker: int | None, text: str
) -> tuple[Terms, tuple[Clause, ...]]:
    figures = price(table, terms)
    with blame("offer", text):
        try:
            clauses = read_clauses(text, table, figures, speaker)
            terms = revised(table, terms, figures, clauses)
            price(table, terms)
        except UnknownSpeakerError as error:
            message = "I cannot tell which player says that, so name the player."
            raise UnknownSpeakerError(message, error.span) from None
    return terms, clauses


def _as_proposed(table: Table, terms: Terms, proposal: Proposal) -> Terms:
    """Return the terms of the one split that was picked, without those of the other splits."""
    plain = replace(terms, split=Split.ICM, premium=None, edges=(), listed=(), named=())
    match proposal:
        case NamedAmount():
            return asking_for(proposal, table, plain)
        case Premium():
            return replace(plain, premium=proposal)
        case Split.EDGE:
            return replace(plain, split=proposal, edges=terms.edges)
        case _:
            return replace(plain, split=proposal)


def _with_split(table: Table, terms: Terms, text: str) -> Terms:
    """Settle which one split an offer is, refusing terms that it would have to ignore."""
    split = read_split(text) if text else Split.ICM
    if "premium" in text.casefold():
        if terms.premium:
            split = Split.ICM
        elif not Pot(table, terms).has_earned:
            split = Split.GENEROUS
    if terms.edges and split is Split.ICM:
        split = Split.EDGE
    if split is Split.EDGE and not terms.edges:
        raise InputError("Say whose edge it is.", option="edge")
    if terms.premium and split is not Split.ICM:
        raise InputError("A leader premium is added to plain ICM only.", option="premium")
    if terms.edges and split is not Split.EDGE:
        raise InputError("An edge changes plain ICM only.", option="edge")
    return replace(terms, split=split)
