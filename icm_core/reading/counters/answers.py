"""Turn phrases that answer the last offer, such as a bare amount, into clauses."""

from icm_core.deal import clauses as said
from icm_core.deal.ready import halfway
from icm_core.errors import DoubtError, InputError
from icm_core.reading.counters.amounts import change, gets, total
from icm_core.reading.counters.phrase import Clauses, Phrase
from icm_core.terms import Split


def meet_halfway(phrase: Phrase) -> Clauses:
    if not (last := phrase.words.last_ask):
        raise InputError("Nobody has asked for more, so there is no difference to split.")
    return halfway(last, phrase.table)


def answer(phrase: Phrase) -> Clauses:
    """Give an unnamed amount to the player whose share is in dispute, or else the speaker."""
    last, speaker = phrase.words.last_ask, phrase.speaker
    if not last or last.seat is None or last.seat == speaker or phrase.amount.unit:
        return gets(phrase)

    def distance(seat: int) -> int:
        low, high = sorted((last.before[seat], last.asked[seat]))
        return max(low - phrase.money, phrase.money - high, 0)

    if speaker is None:
        return [total(phrase, last.seat, phrase.amount)]
    theirs, mine = distance(last.seat), distance(speaker)
    # A figure is plainly one player's only if it is well clear of the other's.
    margin = 2 * abs(last.asked[last.seat] - last.before[last.seat])
    if mine > 3 * theirs and (not theirs or mine > margin) and mine > phrase.money / 20:
        return [total(phrase, last.seat, phrase.amount)]
    if theirs > 3 * mine and theirs > phrase.money / 10:
        return gets(phrase)
    raise _who_gets(phrase, last.seat, phrase.amount.text)


def less(phrase: Phrase) -> Clauses:
    """Read `5 less`, and ask whose amount is meant if another player has just asked for more."""
    last, amount = phrase.words.last_ask, phrase.amount.text
    if last and last.seat is not None and last.seat != phrase.speaker and not phrase.match["WHO"]:
        raise _who_gets(phrase, last.seat, f"{amount} less")
    return change(phrase, sign=-1)


def from_the_ask(phrase: Phrase, sign: int) -> Clauses:
    last = phrase.words.last_ask
    if not last or last.seat is None:
        raise InputError("No one player's amount has been asked for, so name the player.")
    yield said.Gets(last.seat, last.asked[last.seat] + sign * phrase.money)


def over_that(phrase: Phrase) -> Clauses:
    """Read `5 more than that`, and refuse it if `that` could be another player's ask."""
    last = phrase.words.last_ask
    if last and last.seat not in (None, phrase.speaker):
        raise InputError("That could be more than either amount. Say the amount in full.")
    return change(phrase, sign=1)


def takes_difference(phrase: Phrase) -> Clauses:
    """Whatever the counter takes from some players goes to this one, and nobody else moves."""
    named = {c.seat for c in phrase.earlier if isinstance(c, said.Gets | said.Change)}
    if len(phrase.earlier) != len(named) or not named:
        raise InputError("Say first who gives up how much.")
    for seat, has in enumerate(phrase.figures.amounts):
        if seat not in (*named, *phrase.who):
            yield said.Gets(seat, has)
    yield said.Rest(Split.EVEN, tuple(phrase.who))


def _who_gets(phrase: Phrase, seat: int, what: str) -> DoubtError:
    theirs = f"{phrase.words.label(seat)} gets {what}"
    readings = {phrase.table.name(seat): theirs, "Me": f"I get {what}"}
    return phrase.doubt(f"Who gets {what}?", readings)


def alone(phrase: Phrase) -> Clauses:
    """Read a bare amount, which must be the only thing that the counter asks."""
    last = phrase.words.last_ask
    if (
        last
        and not phrase.amount.unit
        and last.seat is not None
        and phrase.money == last.asked[last.seat]
    ):
        return []  # As in `310? You can have 295`.
    is_nobodys = phrase.speaker is None and not last
    has_company = any({"AMOUNT", "AMOUNTS"} & set(match.slots) for match in phrase.after)
    if phrase.earlier or has_company or phrase.amount.unit or is_nobodys:
        amount = phrase.amount.text
        raise InputError(f"I cannot tell whose {amount} that is.", example=f"I want {amount}")
    return answer(phrase)
