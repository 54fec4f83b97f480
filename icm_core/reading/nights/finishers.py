"""Who played a night, in which places, and what each of them won."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError, Span
from icm_core.game.likeness import position_of
from icm_core.league.nights import MAX_FINISHERS, NOBODY, Finisher, Record
from icm_core.league.players import Directory, is_placeholder, player_key
from icm_core.money import apportion
from icm_core.names import folded, in_quotes
from icm_core.reading.fields.entries import clean_name, mentioned
from icm_core.reading.fields.finishers import Placed
from icm_core.reading.text.amounts import to_minor


@dataclass(frozen=True)
class People:
    """Who the names in an order may mean."""

    me: int
    names: Mapping[int, str] = field(default_factory=dict)  # Of those who are mentioned.
    playing: Sequence[Finisher] = ()  # Those who are known to have been in the game.
    directory: Directory = field(default_factory=Directory)

    def finisher(self, told: Placed, place: int | None) -> Finisher:
        name, key = told.name, NOBODY if is_placeholder(told.name) else player_key(told.name)
        called = {each.key for each in self.playing if folded(each.name) == folded(name)}
        if len(called) == 1:
            (key,) = called
        elif person := mentioned(name) or (self.me if name == "me" else None):
            name, key = clean_name(self.names.get(person, "")), player_key(person)
        if not name:
            raise InputError("I cannot find the person who is mentioned there.", told.span)
        rebuys, addons = (told.counts.get(kind, 0) for kind in ("rebuys", "addons"))
        if rebuys % 1 or addons % 1:
            raise InputError("Rebuys and add-ons are whole numbers.", told.span)
        knockouts = told.counts.get("knockouts", 0)
        return Finisher(key, name, place, 0, int(rebuys), int(addons), knockouts)


def as_told(dealt: Sequence[Finisher], top: Sequence[Placed], people: People) -> list[Finisher]:
    """Give a deal's players the places and purchases that the top of an order says."""
    players = [replace(each, rebuys=0, addons=0) for each in dealt]
    told = _by_seat(dealt, top, people)
    for seat, each in told.items():
        bought = replace(players[seat], rebuys=each.rebuys, addons=each.addons)
        players[seat] = replace(bought, knockouts=each.knockouts)
    places: dict[int, int] = {}  # A result runs from the winner down, with no gap and no tie.
    for place in range(1, len(dealt) + 1):
        if len(seats := [seat for seat, each in told.items() if each.place == place]) != 1:
            break
        places[seats[0]] = place
    if all(dealt[seat].place == place for seat, place in places.items()):
        return players
    return [replace(each, place=places.get(seat)) for seat, each in enumerate(players)]


def _by_seat(
    dealt: Sequence[Finisher], top: Sequence[Placed], people: People
) -> dict[int, Finisher]:
    """Match names to a deal's seats. A single unknown name takes the single seat left."""
    told = [people.finisher(each, each.place) for each in top]
    seats = [position_of(each, dealt, people.directory) for each in told]
    if len(left := set(range(len(dealt))) - set(seats)) == seats.count(None) == 1:
        seats[seats.index(None)] = left.pop()
    found: dict[int, Finisher] = {}
    for said, each, seat in zip(top, told, seats, strict=True):
        if seat in found:
            raise InputError(f"{each.name} appears twice.", said.span)
        if seat is not None:
            found[seat] = each
        elif any(said.counts.values()):
            raise InputError("I cannot tell which of the deal's players that is.", said.span)
    return found


def left_unsaid(earlier: Sequence[Finisher], told: Sequence[Placed]) -> list[Placed]:
    """Return who stays on a night: all of `earlier` if none is told, or else the unnamed prizes."""
    unnamed = takewhile(lambda each: each.key == NOBODY and each.won, earlier[len(told) :])
    return [
        Placed(each.name, WHOLE_TEXT, each.place, counts={"knockouts": each.knockouts})
        for each in (unnamed if told else earlier)
    ]


def finishers_of(
    dealt: Sequence[Finisher], told: Sequence[Placed], people: People
) -> tuple[Finisher, ...]:
    """Return the finishers in order. After a tie for second, the next place is fourth."""
    if len(told) > MAX_FINISHERS:
        raise InputError(f"A night takes up to {MAX_FINISHERS} players.")
    finishers, last = list(dealt), len(dealt)
    for said, group in groupby(told, lambda each: each.place):
        place = len(finishers) + 1
        if said and said not in (place, last + 1):
            raise InputError(f"The places must run from {len(dealt) + 1}, and {place} is missing.")
        last = said or last
        finishers += [people.finisher(each, said and place) for each in group]
    if len(finishers) < 2:
        raise InputError("A night needs at least two players, winner first.")
    keys, in_deal = Counter(each.key for each in finishers), {folded(each.name) for each in dealt}
    dealt_keys = {each.key for each in dealt} - {NOBODY}
    for each in finishers[len(dealt) :]:
        if each.key in dealt_keys or (not each.person and folded(each.name) in in_deal):
            raise InputError(f"{each.name} was in the deal. List only those who were out by then.")
        if each.key and keys[each.key] > 1:
            raise InputError(f"{each.name} appears twice.")
    return tuple(finishers)


def says_winnings(told: Sequence[Placed]) -> bool:
    """Whether winnings were given. One bare number may be part of a name, as in `Rock 111`."""
    sums = [each.won for each in told if each.won]
    return any(each.value for each in sums) and not (len(sums) == 1 and sums[0].is_bare)


def with_winnings(record: Record, told: Sequence[Placed], prizes: Sequence[int]) -> Record:
    """`told` are the last of the finishers. A deal has paid any before them."""
    dealt, money = len(record.finishers) - len(told), record.currency.format
    finishers, prizes = list(record.finishers[:dealt]), prizes[dealt:]
    listed, shares_given = record.finishers[dealt:], Counter[Span | None]()
    has_profits = any(each.is_net for each in told)
    may_be_a_name = any(prizes) and not says_winnings(told)
    lowest_paid = max((each.place or 0 for each in told if each.won and each.won.value), default=0)
    for said, finisher, won in zip(told, listed, _by_place(listed, prizes), strict=True):
        if said.won:
            amount = to_minor(said.won, record.currency)
            if amount != won and may_be_a_name:
                _ask_if_a_name(said, money(won))
            if has_profits:
                won = _from_profit(record, said, finisher, amount)
            else:
                won = apportion(amount, [1] * said.shared_by)[shares_given[said.won.span]]
                shares_given[said.won.span] += said.shared_by > 1
        elif won and not said.place:
            raise InputError(f"Place {len(finishers) + 1} is paid, so say who took it.", said.span)
        elif said.place and said.place <= lowest_paid and not any(prizes):
            raise InputError(f"Say what {finisher.name} won too, even if that is 0.", said.span)
        finishers.append(replace(finisher, won=won))
    if any(prizes) and (total := sum(each.won for each in finishers[dealt:])) != sum(prizes):
        raise InputError(
            f"With the sums beside the names, the players won {money(total)}, but the payouts "
            f"come to {money(sum(prizes))}. Leave out one or the other."
        )
    record = replace(record, finishers=tuple(finishers))
    if has_profits and (excess := record.paid_out - record.paid_in_all) > 0:
        raise InputError(
            f"As profits, those pay out {money(excess)} more than was paid in. "
            "If they are prizes, leave out their signs."
        )
    return record


def _by_place(listed: Sequence[Finisher], prizes: Sequence[int]) -> Iterator[int]:
    """Those who tie share the prizes for their places. An odd cent goes to the first listed."""
    taken = 0
    for _, group in groupby(listed, lambda each: each.place):
        tied = len(list(group))
        yield from apportion(sum(prizes[taken : taken + tied]), [1] * tied)
        taken += tied


def _from_profit(record: Record, said: Placed, finisher: Finisher, amount: int) -> int:
    assert said.won
    text, span = said.won.text, said.won.span or WHOLE_TEXT
    if (paid_in := record.paid_in(finisher)) is None:
        raise InputError("To turn a profit into winnings, I need the buy-in.", option="buyin")
    if not said.is_net:
        less = f"{record.currency.decimal(amount - paid_in):+f}"
        choices = [Choice("A profit", f"+{text}", span), Choice("A prize", less, span)]
        raise DoubtError(f"Is {finisher.name}'s {text} a profit, or a prize?", span, choices)
    if amount + paid_in < 0:
        raise InputError(f"That is more than {finisher.name} paid in. Are rebuys missing?", span)
    return amount + paid_in


def _ask_if_a_name(said: Placed, prize: str) -> None:
    if said.won and said.won.is_bare and said.won.span and not mentioned(said.name):
        name, span = f"{said.name} {said.won.text}", (said.span[0], said.won.span[1])
        question = f"Is “{name}” one name? The payouts give that place {prize}."
        raise DoubtError(question, span, [Choice("It is all one name", in_quotes(name), span)])
