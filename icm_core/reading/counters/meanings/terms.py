"""What the phrases about splits and terms mean."""

from icm_core.deal import clauses as said
from icm_core.errors import InputError
from icm_core.reading.counters.phrase import Clauses, Phrase
from icm_core.reading.fields import terms as read


def split(phrase: Phrase) -> Clauses:
    phrase.seats("PAYER")  # Whoever is said to want it must be a player.
    yield said.UseSplit(phrase.match["SPLIT"])


def split_so_many_ways(phrase: Phrase) -> Clauses:
    ways, players = phrase.match["WAYS"], len(phrase.table)
    if ways != players:
        raise InputError(f"There are {players:,} players, so it cannot go {ways:,} ways.")
    return split(phrase)


def halfway(phrase: Phrase) -> Clauses:
    yield said.Halfway(phrase.match["SPLIT"], phrase.match["OTHER_SPLIT"])


def premium(phrase: Phrase) -> Clauses:
    yield said.LeaderPremium(phrase.term(read.with_premium, _as_an_option(phrase)).premium)


def premium_for_a_player(phrase: Phrase) -> Clauses:
    for seat in phrase.who:
        if seat not in phrase.table.leaders:
            more = "20" if phrase.amount.unit else phrase.amount.text
            raise InputError(
                "Only the chip leader has a gap. Anyone can name an amount.",
                example=f"{phrase.words.label(seat)} gets {more} more",
            )
    yield from premium(phrase)


def keep(phrase: Phrase) -> Clauses:
    base = f" of {phrase.text('BASE')}" if phrase.has("BASE") else ""
    terms = phrase.term(read.with_keep, _as_an_option(phrase) + base)
    yield said.Keep(terms.keep, terms.keep_share)


def tip(phrase: Phrase) -> Clauses:
    terms = phrase.term(read.with_tip, _as_an_option(phrase))
    yield said.Tip(terms.tip, terms.tip_share)


def save(phrase: Phrase) -> Clauses:
    yield said.Save(phrase.money)


def unit(phrase: Phrase) -> Clauses:
    text = phrase.amounts("UNIT")[0].written if phrase.match["UNIT"] else phrase.text("UNIT")
    yield said.Round(phrase.term(read.with_unit, text).unit)


def bounty_rule(phrase: Phrase) -> Clauses:
    yield said.Bounties(phrase.term(read.with_bounty_rule, phrase.text("RULE")).bounty_rule)


def own_bounties(phrase: Phrase) -> Clauses:
    yield said.Bounties(phrase.term(read.with_bounty_rule, "keep your own").bounty_rule)


def ticket(phrase: Phrase) -> Clauses:
    if not phrase.table.tickets:
        raise InputError("The prizes here are not satellite seats.")
    yield from map(said.TakesTicket, phrase.who)


def _as_an_option(phrase: Phrase) -> str:
    """An option's reader does not know the table's way of writing numbers."""
    return phrase.amount.text if phrase.amount.unit else phrase.amount.written
