"""What the phrases that answer the last offer mean."""

from icm_core.deal.ready import halfway
from icm_core.errors import InputError
from icm_core.reading.counters.amounts import gets, total
from icm_core.reading.counters.phrase import Clauses, Phrase


def meet_halfway(phrase: Phrase) -> Clauses:
    if not (last := phrase.words.last_ask):
        raise InputError("Nobody has asked for more, so there is no difference to split.")
    return halfway(last, phrase.table)


def answer(phrase: Phrase) -> Clauses:
    """An amount with no name is for whoever's is being argued over, or else the speaker's own."""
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
    name, amount = phrase.words.label(last.seat), phrase.amount.text
    readings = {phrase.table.name(last.seat): f"{name} gets {amount}", "Me": f"I get {amount}"}
    raise phrase.doubt(f"Who gets {amount}?", readings)


def alone(phrase: Phrase) -> Clauses:
    """A bare amount is an answer only if it is all that the counter asks."""
    is_nobodys = phrase.speaker is None and not phrase.words.last_ask
    has_company = any({"AMOUNT", "AMOUNTS"} & set(match.slots) for match in phrase.after)
    if phrase.earlier or has_company or phrase.amount.unit or is_nobodys:
        amount = phrase.amount.text
        raise InputError(f"I cannot tell whose {amount} that is.", example=f"I want {amount}")
    return answer(phrase)
