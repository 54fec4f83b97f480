"""Read a counter's text as clauses. Each word is used, is filler, or is refused by name."""

from contextlib import suppress

from icm_core.deal.clauses import Clause, Gets
from icm_core.errors import Choice, DoubtError, InputError
from icm_core.pricing.figures import Figures
from icm_core.reading.counters import vocabulary
from icm_core.reading.counters.heard import Heard, nothing
from icm_core.reading.counters.matching import Match, matched, words_in
from icm_core.reading.counters.meanings.amounts import alone, stack
from icm_core.reading.counters.phrases import PHRASES
from icm_core.reading.counters.replacements import with_replacements
from icm_core.reading.counters.words import Words
from icm_core.reading.fields.players import by_seat
from icm_core.reading.fields.roster import ME
from icm_core.reading.fields.stacks import read_entries
from icm_core.reading.text.amounts import to_minor
from icm_core.table import Table

_MOST_ASIDES = 3
_TALK = (nothing, stack)
_KNOWN = words_in(PHRASES).union(
    ME,
    vocabulary.SOFT,
    vocabulary.FILLER,
    vocabulary.BREAKS,
    vocabulary.NEGATIONS,
    vocabulary.CONDITIONS,
    ("way", "ways"),
    words_in([*vocabulary.SPLITS, *vocabulary.LEADER, *vocabulary.SHORTEST]),
)


def read_clauses(
    text: str, table: Table, figures: Figures, speaker: int | None
) -> tuple[Clause, ...]:
    """Read a counter to the offer that has these `figures`. The `speaker` is a seat."""
    words = Words(text, table, _KNOWN)
    matches, reached = matched(words, list(PHRASES))
    is_loose = reached < len(words) or any(PHRASES[match.phrase] is alone for match in matches)
    if is_loose and (printed := _printed_list(words, speaker)):
        return printed
    if reached < len(words):
        raise _or_left_out(_refusal(words, matches, reached), words, matches, reached)

    clauses: list[Clause] = []
    for index, match in enumerate(matches):
        heard = Heard(words, match, figures, speaker, tuple(clauses), matches[:index])
        try:
            clauses += with_replacements(PHRASES[match.phrase](heard), heard, matches)
        except InputError as error:
            error.span = error.span or heard.span
            raise
    if not clauses and len(words):
        raise InputError("That names no change to the offer.", words.span(0, len(words)))
    return tuple(clauses)


def _printed_list(words: Words, speaker: int | None) -> tuple[Clause, ...]:
    """Every player's amount may be laid out as stacks are, with numbering, bullets or a total."""
    with suppress(InputError):
        entries = read_entries(words.text)
        seats = by_seat(words.table.players, entries, "amounts", speaker)
        if len(seats) == len(words.table) and all(entry.name for entry in entries):
            currency = words.table.currency
            return tuple(Gets(seat, to_minor(e.amount, currency)) for seat, e in seats.items())
    return ()


def _or_left_out(
    refusal: InputError, words: Words, matches: list[Match], reached: int
) -> InputError:
    """Where the rest is an offer by itself, what was not understood may be mere table talk."""
    aside: list[str] = []
    while reached < len(words) and len(aside) < _MOST_ASIDES:
        clause = _clause_around(reached, words, matches)
        keys = {words.key(at) for at in clause}
        follows_an_offer = any(
            match.stretch[1] <= clause.start and PHRASES[match.phrase] not in _TALK
            for match in matches
        )
        has_amount = any(map(words.amounts_at, clause))  # Its list may run on past the break.
        denies_the_offer = keys & vocabulary.NEGATIONS and (follows_an_offer or has_amount)
        if denies_the_offer or keys & vocabulary.CONDITIONS:
            return refusal
        start, end = words.span(clause.start, clause.stop)
        aside.append(words.text[start:end])
        words = Words(words.text[:start] + words.text[end:], words.table, _KNOWN)
        matches, reached = matched(words, list(PHRASES))
    if reached < len(words) or all(PHRASES[match.phrase] in _TALK for match in matches):
        return refusal
    choice = Choice(f"Leave out “{', '.join(aside)}”", words.text)
    return DoubtError(str(refusal), refusal.span, [choice])


def _clause_around(word: int, words: Words, matches: list[Match]) -> range:
    """Return the words from one break to the next. A break inside a phrase ends no clause."""
    phrased = {at for match in matches for at in range(*match.stretch)}
    breaks = [at for at, key in enumerate(words.keys) if key in vocabulary.BREAKS]
    start = max((at + 1 for at in breaks if at < word and at not in phrased), default=0)
    return range(start, min((at for at in breaks if at > word), default=len(words)))


def _refusal(words: Words, matches: list[Match], reached: int) -> InputError:
    unread = range(reached, len(words))
    example = _example(words, matches)
    for at in unread:
        word, span = words.typed(at, at + 1), words.span(at, at + 1)
        if words.key(at) in vocabulary.CONDITIONS:
            message = f"An offer cannot hang on “{word}”. Say one thing that all can accept."
            return InputError(message, span, example=example)
        if words.key(at) in vocabulary.NEGATIONS:
            message = f"I cannot price “{word}”. Say what each player does get."
            return InputError(message, span)  # An example might offer the very thing denied.

    strange = next((at for at in unread if words.is_strange(at)), None)
    if strange is None:
        breaks = (at for at in unread if words.key(at) in vocabulary.BREAKS)
        start, end = reached, next(breaks, len(words))
    else:
        start, end = strange, strange + 1
    if strange is None and matches and matches[-1].stretch[1] == start:
        unknown, known = words.typed(start, end)[:40], words.typed(*matches[-1].stretch)[-40:]
        message = f"I do not understand “{unknown}” after “{known}”. Say the amount in full."
        return InputError(message, words.span(start, end), example=example)
    return InputError(
        f"I do not understand “{words.typed(start, end)[:40]}”: "
        "it is not a player here, or a wording that I know.",
        words.span(start, end),
        example=example,
    )


def _example(words: Words, matches: list[Match]) -> str:
    """Offer the phrases that were whole, or an ask for an amount that stands alone."""
    stops = {"", *vocabulary.BREAKS, *vocabulary.CONDITIONS, *vocabulary.NEGATIONS}
    whole = [m for m in matches if words.key(m.stretch[1]) in stops]
    said = [(PHRASES[match.phrase], words.typed(*match.stretch)) for match in whole]
    return ", ".join(
        f"I want {text}" if meaning is alone else text
        for meaning, text in said
        if meaning not in _TALK
    )
