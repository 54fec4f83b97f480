"""Find the small talk around an offer. Words that could move money never count as talk."""

from itertools import pairwise

from icm_core.reading import languages
from icm_core.reading.counters.grammar import TALK
from icm_core.reading.counters.words import OfferWords
from icm_core.reading.matching import Match
from icm_core.reading.text.words import Kind

_LONGEST_DENIAL = 4  # In words, as in `I don't think so`.

Matches = list[Match[str]]


def without_chatter(words: OfferWords, matches: Matches) -> Matches:
    """Drop each clause that is plainly talk, so long as an offer is left."""
    matches = _without_opening_if(words, matches)
    asides, offers = asides_and_offers(words, matches)
    if not offers:
        return matches
    chatter = [each for each in asides if _is_chatter(words, each, matches, offers)]
    return [match for match in matches if not any(match.start in each for each in chatter)]


def asides_and_offers(words: OfferWords, matches: Matches) -> tuple[list[range], Matches]:
    """Return the clauses that hold a word which no shape took, and the offers outside them."""
    inner = {at for match in matches if match.meaning for at in range(match.start + 1, match.end)}
    starts = {match.start for match in matches if _stands_alone(words, match)}
    starts.update(at for at in range(len(words) + 1) if _opens(words, at))
    cuts = sorted(starts - inner)
    strays = [match.start for match in matches if not match.meaning]
    asides = [range(a, b) for a, b in pairwise(cuts) if any(a <= at < b for at in strays)]
    outside = (match for match in matches if not any(match.start in each for each in asides))
    return asides, [match for match in outside if match.meaning not in TALK]


def has_money(words: OfferWords, clause: range, matches: Matches) -> bool:
    talk = {at for each in matches if each.meaning == "talk" for at in range(each.start, each.end)}
    return any(
        (words[at].kind is not Kind.MENTION and any(map(str.isdigit, words.key(at))))
        or (words.figures_at(at) and words.key(at) != "one")
        or words.count_at(at)[1] > 1
        or (words.key(at),) in languages.values("offer_money")
        for at in clause
        if not words.is_name(at) and at not in talk
    )


def _stands_alone(words: OfferWords, match: Match[str]) -> bool:
    """Whether a phrase is a list or a whole sentence, which a word before it cannot change."""
    has_verb = words.holds("get", match.start + 1, match.end) or words.ends("give", match.start)
    return "AMOUNTS" in match.slots or ("WHO" in match.slots and bool(has_verb))


def _opens(words: OfferWords, at: int) -> bool:
    """Whether a clause or a break starts here. People run clauses together with no comma."""
    is_closing_name = words.is_name(at) and words.is_break(at + 1)
    if words.is_break(at) or words.is_break(at - 1) or is_closing_name:
        return True
    is_led_in = any(at in words.ends("reason", start) for start in range(at - 2, at))
    is_dash = words.key(at) == ":" or words.key(at - 1) == ":"
    return is_dash or bool(words.ends("reason", at) or (words.ends("opener", at) and not is_led_in))


def _without_opening_if(words: OfferWords, matches: Matches) -> Matches:
    """In `I'm in if I get 300`, the condition is the offer."""
    said = [match for match in matches if match.meaning not in TALK]
    agrees = words.holds("agreement", 0, len(words))
    # Any other unknown word might be part of the condition.
    is_whole = len(said) > 1 and all(match.meaning for match in said[1:])
    agrees = agrees or (len(said) == 3 and "WHO" in said[1].slots)  # `If he gets 150, I want 180`.
    if agrees and is_whole and words.key(said[0].start) == "if":
        return [match for match in matches if match is not said[0]]
    return matches


def _is_chatter(words: OfferWords, aside: range, matches: Matches, offers: Matches) -> bool:
    start, stop = aside.start, aside.stop
    unread = [match.start for match in matches if match.meaning != "talk" and match.start in aside]

    def holds(kind: str) -> bool:
        return any(words.ends(kind, at) and not words.is_name(at) for at in unread)

    if has_money(words, aside, matches) or holds("condition") or holds("risky"):
        return False
    is_promise = words[start].key == "ill" or words.says(start, ("i", "'ll"))
    if is_promise and not words.holds("agreement", start, stop):
        return False  # It may be a promise to pay.
    is_reason = bool(words.ends("reason", start))
    objects = holds("negation") or holds("scorn")
    inside = [each for each in matches if each.start in aside and each.meaning not in (None, *TALK)]
    if not all(is_everyday(words, each) for each in inside):
        return is_reason or (objects and stop <= offers[0].start and words.is_break(stop))
    if objects and not is_reason and _may_deny(words, aside, offers):
        return False
    is_run_into = any(offer.start == stop for offer in offers) and not words.ends("opener", stop)
    if is_reason or (words.holds("table_talk", start, stop) and not is_run_into):
        return True
    if any(words.is_name(at) or words[at].kind is Kind.MENTION for at in aside):
        return _is_said_to(words, unread, offers)
    # `And a pony` is a demand, and a lone unknown word may be a name or a slip.
    is_added = words.key(start - 1) in ("and", "&") and not words.ends("opener", start)
    return not is_added and (len(aside) > 1 or not is_run_into)


def is_everyday(words: OfferWords, match: Match[str]) -> bool:
    """Whether a split's name is just everyday speech, as in `he earned it` or `no chips`."""
    start, end, _ = match.slots.get("SPLIT", (match.start, match.end, None))
    return end in words.ends("everyday", start) and not words.ends("split", end)


def _may_deny(words: OfferWords, aside: range, offers: Matches) -> bool:
    if aside.stop <= offers[0].start:
        return not words.is_break(aside.stop) and words.key(aside.stop) not in ("so", "let")
    start, stop = aside.start, aside.stop
    if words.key(start) == "nobody" and not words.holds("the_offer", start, stop):
        return False
    is_short = len(aside) <= _LONGEST_DENIAL or words.holds("scorn", start, stop)
    return is_short or words.key(start - 1) == "?" or words.holds("the_offer", start, stop)


def _is_said_to(words: OfferWords, unread: list[int], offers: Matches) -> bool:
    """Whether the unread words only name who is spoken to, and not whose amount it is."""
    if not all(words.is_name(at) or words[at].kind is Kind.MENTION for at in unread):
        return False
    if not any("AMOUNT" in offer.slots and "WHO" not in offer.slots for offer in offers):
        return True
    last = words.last_ask
    return bool(last and words.seat(unread[0], unread[-1] + 1, None) == last.seat)
