"""Turn phrases about prizes left to play for into clauses."""

from icm_core.deal import clauses as said
from icm_core.errors import InputError
from icm_core.reading.counters.phrase import Clauses, Phrase
from icm_core.reading.text.amounts import percent_of, to_minor
from icm_core.table import by_place
from icm_core.terms import Split

WHOLE_TABLE_ONLY = (
    "I do deals for the whole table. A swap or a saver between two players is not one, "
    "and many rooms forbid it."
)


def side_deal(phrase: Phrase) -> Clauses:
    raise InputError(WHOLE_TABLE_ONLY)


def left(phrase: Phrase) -> Clauses:
    """Read the prizes left to play for. If they total the pool, they are a new ladder."""
    prizes = _prizes(phrase)
    if phrase.match["LEFT"] and _money(phrase, "LEFT") != (sum(prizes),):
        raise InputError(f"Those prizes total {phrase.table.currency.format(sum(prizes))}.")
    yield said.NewLadder(prizes) if sum(prizes) == phrase.table.pool else said.Keep(prizes)


def new_ladder(phrase: Phrase) -> Clauses:
    yield said.NewLadder(_prizes(phrase))


def moved_prize(phrase: Phrase) -> Clauses:
    table, source = phrase.table, phrase.match["PLACE"]
    prizes = by_place(table.prizes, len(table))
    target = phrase.match["OTHER_PLACE"] or sum(map(bool, prizes)) + 1
    if max(source, target) > len(prizes) or not any(phrase.figures.amounts):
        raise InputError("Give every prize, from first place down, and say “keep playing”.")
    prizes[source - 1] -= phrase.money
    prizes[target - 1] += phrase.money
    if prizes != sorted(prizes, reverse=True) or prizes[-1] < 0:
        raise InputError("That pays a place more than the one above it.")
    yield said.NewLadder(tuple(prizes))


def play_on(phrase: Phrase) -> Clauses:
    """Read `play on`, whose meaning depends on the counter's other phrases."""
    meanings = {match.meaning for match in (*phrase.before, *phrase.after)}
    if meanings & {"keep", "left", "new_ladder", "moved_prize", "play_for_rest", "all_put_in"}:
        return []
    if "save" in meanings and meanings <= {"save", "talk", "tip", "play_on"}:
        return [said.NewLadder()]
    if meanings <= {"talk", "play_on"}:
        raise InputError("That names no deal. To play on for the prizes as they are, decline.")
    return [said.PlayForRest()]


def dealt(phrase: Phrase) -> Clauses:
    """`Deal 600 and play for the rest` names the part that is split."""
    table, rest = phrase.table, phrase.table.pool - _money(phrase, "AMOUNT")[0]
    if rest <= 0 or (phrase.match["LEFT"] and _money(phrase, "LEFT") != (rest,)):
        raise InputError(f"That does not add up to the {table.currency.format(table.pool)}.")
    if phrase.match["SPLIT"]:
        yield said.UseSplit(Split(phrase.match["SPLIT"]))
    yield said.Keep((rest,))


def all_put_in(phrase: Phrase) -> Clauses:
    yield from (said.Change(seat, -phrase.money) for seat in range(len(phrase.table)))
    yield said.PlayForRest()


def _money(phrase: Phrase, slot: str) -> tuple[int, ...]:
    table = phrase.table
    return tuple(
        percent_of(each, table.pool) if each.unit == "%" else to_minor(each, table.currency)
        for each in phrase.amounts(slot)
    )


def _prizes(phrase: Phrase) -> tuple[int, ...]:
    return _money(phrase, "PRIZES" if phrase.match["PRIZES"] else "AMOUNTS")
