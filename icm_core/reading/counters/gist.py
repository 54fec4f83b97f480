"""The fallback reader: take only the words of an offer that affect money, and skip the rest."""

from dataclasses import replace
from itertools import count, groupby

from icm_core.reading.counters.chatter import is_everyday, without_chatter
from icm_core.reading.counters.grammar import GRAMMAR, TALK, Slot
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.matching import Filling, Match, covers
from icm_core.reading.text.words import Kind

# A word of these kinds says who pays, which way money moves, or whether the offer is meant.
_ROLES = (
    *("give", "pay", "lower", "leave", "more", "extra", "from", "over", "under", "each", "rest"),
    *("everyone", "others", "winner", "dealer", "to_play_for", "of_mine", "side_deal", "play_on"),
    *("halfway", "too_much", "negation", "condition", "scorn", "role"),
    *("biggest_stack", "shortest_stack", "big_stacks", "short_stacks"),
)
_LONGEST = 60  # In tokens. A longer text is a speech, and its gist would be a guess.
_STRANGE_COST, _KNOWN_COST = 2, 5  # A shape that uses a word beats one that passes over it.


def gist(words: OfferWords, strict: list[Match[str]]) -> list[Match[str]]:
    """Return the phrases that the offer comes down to, or none if that would be a guess.

    A player who is named in the `strict` reading, outside its talk, must have a part in this one.
    """
    if len(words) > _LONGEST:
        return []
    matches = without_chatter(words, covers(words, _LOOSE)[0].matches)
    idle = {at for at in range(len(words)) if _is_passed_over(words, at, matches)}
    kept = (at for each in strict for at in range(each.start, each.end))
    if any(at in idle and words.is_name(at) and not _idle(words, at) for at in kept):
        return []

    def is_amid_talk(match: Match[str]) -> bool:
        return not idle.isdisjoint(words.clause_at(match.start))

    said = [match for match in matches if match.meaning not in TALK]
    if any(not each.meaning or (is_amid_talk(each) and _is_a_topic(words, each)) for each in said):
        return []
    chance = [each for each in said if is_everyday(words, each) and is_amid_talk(each)]
    return [each for each in matches if each not in chance] if len(chance) < len(said) else []


def _is_a_topic(words: OfferWords, match: Match[str]) -> bool:
    """Whether a phrase only comments on an offer, as `123 is peanuts` and `why ICM` do."""
    clause = words.clause_at(match.start)
    is_judged = match.meaning == "split" and words.key(match.end) in ("is", "'s", "was")
    return (
        match.meaning == "alone" or is_judged or words.holds("question", clause.start, match.start)
    )


def passed_over(words: OfferWords, matches: list[Match[str]]) -> list[str]:
    """Return each run of words that these phrases make no use of, as it was typed."""
    runs = groupby(range(len(words)), lambda at: _is_unused(words, at, matches))
    passed = (
        [at for at in run if _is_passed_over(words, at, matches)] for unused, run in runs if unused
    )
    return [words.typed(run[0], run[-1] + 1) for run in passed if run]


def _is_passed_over(words: OfferWords, at: int, matches: list[Match[str]]) -> bool:
    return _is_unused(words, at, matches) and not words.is_filler(at)


def _is_unused(words: OfferWords, at: int, matches: list[Match[str]]) -> bool:
    match = next((each for each in matches if each.start <= at < each.end), None)
    return not match or at in match.skipped


def _idle(words: OfferWords, at: int) -> list[Filling]:
    if words.is_break(at) or words[at].kind is not Kind.WORD or words.figures_at(at):
        return []
    if words.is_name(at):
        # In `poor Ann, give her 20 more`, the name is used through the pronoun.
        is_meant = words.holds(
            "pronoun", at + 1, words.clause_at(words.clause_at(at).stop + 1).stop
        )
        return [Filling(at + 1, _KNOWN_COST)] if is_meant else []
    is_before_amount = words.ends("direction", at) and words.figures_at(at + 1)
    if is_before_amount or words.count_at(at)[1] > 1 or any(words.ends(k, at) for k in _ROLES):
        return []
    is_strange = words.is_strange(at)
    if (is_strange or words.ends("someone", at)) and _stands_for_a_player(words, at):
        return []
    return [Filling(at + 1, _STRANGE_COST if is_strange else _KNOWN_COST)]


def _stands_for_a_player(words: OfferWords, at: int) -> bool:
    """Whether an unread word is a `they` or a misspelt name, and so cannot be skipped."""
    if at and words.is_name(at - 1):
        return False
    verb = next(each for each in count(at + 1) if not words.is_soft(each))
    has_amount = any(map(words.amounts_at, words.clause_at(at)))
    is_alone = words.is_break(at - 1) and words.amounts_at(at + 1)
    is_object = words.key(at - 1) in ("for", "to") and words.is_break(at + 1)
    is_subject = words.ends("get", verb) or words.ends("give", verb)
    return has_amount and bool(is_alone or is_object or is_subject or words.key(at - 1) == "give")


def _inside(words: OfferWords, at: int) -> list[Filling]:
    """Return what may be skipped inside a phrase. A word such as `me` or `you` may not be."""
    is_player = words.player_ends(at) and not words.is_strange(at)
    return [*GRAMMAR.inside(words, at), *([] if is_player else _idle(words, at))]


def _between(words: OfferWords, at: int) -> list[Filling]:
    return [*GRAMMAR.between(words, at), *_idle(words, at)]


def _known(slot: str) -> Slot:
    """Fill a slot with players of this table only, since unknown words are now talk."""
    return lambda words, at: (
        each
        for each in GRAMMAR.slots[slot](words, at)
        if not any(words.is_strange(start) for start, _ in each.value)
    )


_LOOSE = replace(
    GRAMMAR,
    slots={**GRAMMAR.slots, **{slot: _known(slot) for slot in ("WHO", "PAYER", "PAYERS")}},
    inside=_inside,
    between=_between,
)
