"""Read an offer's text as clauses. Each word is used, is shown as passed over, or is refused."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from icm_core.deal.asks import LastAsk
from icm_core.deal.clauses import Change, Clause, Gets, PassedOver
from icm_core.errors import Choice, InputError
from icm_core.pricing.figures import Figures
from icm_core.reading.counters.chatter import without_chatter
from icm_core.reading.counters.gist import gist, passed_over
from icm_core.reading.counters.grammar import matched
from icm_core.reading.counters.meanings import MEANINGS
from icm_core.reading.counters.phrase import Clauses, Phrase
from icm_core.reading.counters.refusals import not_understood, works
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.fields.players import by_seat
from icm_core.reading.fields.stacks import read_entries
from icm_core.reading.matching import Match
from icm_core.reading.text.amounts import to_minor
from icm_core.table import Table
from icm_core.terms import Split


def read_clauses(
    text: str, table: Table, figures: Figures, speaker: int | None, last_ask: LastAsk | None = None
) -> tuple[Clause, ...]:
    """Read a counter to the offer that has these `figures`. The `speaker` is a seat."""
    words, matches = matched(text, table, last_ask)
    if matches and "SAYER" in matches[0].slots:
        start, end, _ = matches[0].slots["SAYER"]
        speaker = words.seat(start, end, speaker)
    meanings = [match.meaning for match in matches]
    if (None in meanings or "alone" in meanings) and (printed := _printed_list(words, speaker)):
        return printed
    matches = without_chatter(words, matches)
    if all(match.meaning for match in matches):
        return _clauses(words, matches, figures, speaker)
    with suppress(InputError):
        return _clauses(words, gist(words, matches), figures, speaker)
    raise not_understood(words, matches)


def _clauses(
    words: OfferWords, matches: list[Match[str]], figures: Figures, speaker: int | None
) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    for index, meaning in enumerate(filter(None, (match.meaning for match in matches))):
        around = matches[:index], matches[index + 1 :]
        phrase = Phrase(words, matches[index], figures, speaker, tuple(clauses), *around)
        try:
            phrase.seats("PAYER")  # Even one who only suggests something must be a player.
            clauses += _with_replacements(MEANINGS[meaning](phrase), phrase, matches)
        except InputError as error:
            error.span = error.span or phrase.span
            raise
    if not clauses and len(words):
        raise InputError("That names no change to the offer.", words.span(0, len(words)))
    clauses = [clause for clause in clauses if not _is_spelt_out(clause, clauses)]
    talk = passed_over(words, matches)
    return (*clauses, PassedOver(tuple(talk))) if talk else tuple(clauses)


def _is_spelt_out(clause: Clause, clauses: list[Clause]) -> bool:
    """In `15 more for me, 5 from each of you`, the gifts are the 15 and do not add to it."""
    if not isinstance(clause, Change) or clause.payer is not None:
        return False
    gifts = [each for each in clauses if isinstance(each, Change) and each.payer is not None]
    net = sum(g.amount * ((g.seat == clause.seat) - (g.payer == clause.seat)) for g in gifts)
    return bool(net) and net == clause.amount


def other_readings(read: Callable[[str], object], text: str, table: Table) -> tuple[Choice, ...]:
    """Return what some tables mean by the same words, where `read` accepts it."""
    choices = _other_readings(*matched(text, table))
    return tuple(each for each in choices if works(read, each.applied_to(text)))


def _other_readings(words: OfferWords, matches: list[Match[str]]) -> Iterator[Choice]:
    for match in without_chatter(words, matches):
        if match.meaning == "split" and match["SPLIT"] == Split.CHIP:
            yield Choice("Room chop instead", "room chop", words.span(*match.slots["SPLIT"][:2]))
        amount = words.amount(*match["AMOUNT"][0]) if match.meaning == "keep" else None
        if amount and amount.unit == "%" and not match["BASE"]:
            share = f"{amount.text} of the pool"
            yield Choice(share, f"leave {share}", words.span(match.start, match.end))


def _printed_list(words: OfferWords, speaker: int | None) -> tuple[Clause, ...]:
    """Every player's amount may be laid out as stacks are, with numbering, bullets or a total."""
    unnamed = (at for at in range(len(words)) if not words.is_name(at))
    if any(words.ends("negation", at) or words.ends("condition", at) for at in unnamed):
        return ()  # The reader of stacks would pass over these as talk.
    with suppress(InputError):
        entries = read_entries(words.text)
        seats = by_seat(words.table.players, entries, "amounts", speaker)
        if len(seats) == len(words.table) and all(entry.name for entry in entries):
            currency = words.table.currency
            return tuple(Gets(seat, to_minor(e.amount, currency)) for seat, e in seats.items())
    return ()


def _with_replacements(clauses: Clauses, phrase: Phrase, matches: list[Match[str]]) -> Clauses:
    """Tell a change that replaces an earlier one from a change that adds to it."""
    says_instead = any(match.meaning == "instead" for match in matches)
    for clause in clauses:
        if isinstance(clause, Change) and says_instead:
            yield replace(clause, instead=True)
        elif isinstance(clause, Change) and clause.amount > 0 and _implies_instead(phrase, matches):
            # `I just want 10 from Ann` has no quarrel with what Ann gives to others.
            yield replace(clause, instead=True, keeps_other_gifts=clause.payer != phrase.speaker)
        else:
            yield clause


def _implies_instead(phrase: Phrase, matches: list[Match[str]]) -> bool:
    """Whether `actually`, `just` or `only` makes this change replace an earlier one."""
    words = phrase.words
    start = phrase.before[-1].end if phrase.before else 0
    end = len(words) if phrase.match is matches[-1] else phrase.match.end
    own = [at for at in range(start, end) if not words.is_name(at)]
    is_implied = any(words.ends("softener", at) for at in own) or "actually" in words.keys
    return is_implied and not any(words.ends("addition", at) for at in own)
