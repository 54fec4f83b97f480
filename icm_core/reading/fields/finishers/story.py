"""Walk through a result that is told as a story, and gather the facts about each player."""

from collections import Counter
from dataclasses import dataclass, field, replace

from icm_core.errors import Choice, DoubtError, InputError, Span
from icm_core.league.points import plain
from icm_core.names import unaccented
from icm_core.reading.fields.entries import checked_name
from icm_core.reading.fields.finishers.shapes import COUNTS, LAST
from icm_core.reading.fields.prose import Prose
from icm_core.reading.matching import Match
from icm_core.reading.text.figures import Amount


@dataclass
class Placed:
    name: str
    span: Span = field(compare=False)
    place: int | None = None
    won: Amount | None = None
    is_net: bool = False  # `won` is what is left after paying in.
    shared_by: int = 1  # `won` is for so many tied players together.
    counts: dict[str, float] = field(default_factory=dict)  # Of rebuys, addons and knockouts.


Group = list[Placed]


def _columns(words: Prose) -> dict[int, str]:
    """Number the columns of figures that a heading names, as in `Name, Won, Rebuys`."""
    heading = range(words.first_number)
    kinds = [kind for at in heading for kind in (*COUNTS, "won_heading") if words.is_a(kind, at)]
    return (
        dict(enumerate(kinds, 1))
        if "\t" in words.keys or "\n" in words.keys[: len(heading)]
        else {}
    )


class Story:
    def __init__(self, words: Prose) -> None:
        self.words = words
        self.players: dict[str, Placed] = {}
        self.listed: list[Group] = []  # Best first, as told. Those in a group are level.
        self.gone: list[Group] = []  # In the order that they went out.
        self.unranked: Group = []
        self.pairs: list[tuple[Placed, Placed]] = []  # Joined by a word that gives no order.
        self._for_everyone: dict[str, int] = {}
        self._latest: Group = []
        self._telling = "down"  # Or "out", "unranked", or what is being counted.
        self._is_counting_outs = False
        self._counted = ""
        self._columns = _columns(words)
        self._cells = Counter[str]()  # How many of each player's have been read.

    def hear(self, match: Match[str]) -> None:
        place: int | None = match["PLACE"] or match["PLACE_AFTER"] or match["WON"]
        match match.meaning:
            case "placed" | "its place":
                self._place(self._named(match) or self._subject(match), place, match)
            case "listed":
                self._list(match)
            case "level":
                self._add(self._named(match) + self._named(match, "OTHER", is_subject=False))
            case "after":  # Lower down a list, or later out.
                self._add(self._named(match, "OTHER"))
                self._add(self._named(match))
            case "chopped":
                self._chop(match, place)
            case "beat" | "lost":
                self._duel(match)
            case "out" | "next out" | "knocked out":
                self._knock_out(match, place)
            case "going out" | "going down" | "also played":
                self._telling = {"going out": "out", "going down": "down"}.get(
                    match.meaning, "unranked"
                )
                self._is_counting_outs = match.meaning == "going out"
            case "counts":
                self._telling = match["BOUGHT"]
            case "won" if match["WINNINGS"]:
                self._pay(match, *match["WINNINGS"])
            case "bought" | "bought by":
                group = self._named(match) or self._subject(match)
                self._count(
                    group, match["BOUGHT"], 1 if match["HOW_MANY"] is None else match["HOW_MANY"]
                )
            case "likewise":
                self._count_likewise(
                    match, match["TIMES"] or match["REPEAT"] or match["COUNT"] or 0
                )
            case "all bought":
                self._for_everyone[match["BOUGHT"]] = match["HOW_MANY"] or 1

    def close(self) -> None:
        if self._telling == "unranked" and not self.unranked:
            raise InputError(
                "Name each player, or list only the top places and give the head count in entries."
            )
        is_unplaced = not any(player.place for player in self.players.values())
        if self._is_counting_outs and self.listed and is_unplaced and not self.gone:
            raise InputError("List the winner first, or say “last to first” before the names.")
        for player in self.players.values():
            player.counts = self._for_everyone | player.counts

    def is_ranked(self, player: Placed) -> bool:
        return any(
            player is each for group in (*self.listed, *self.gone, self.unranked) for each in group
        )

    def _named(self, match: Match[str], *slots: str, is_subject: bool = True) -> Group:
        slot = next(
            (
                match.slots[s]
                for s in slots or ("WHO", "GROUP", "NAME", "NAMES")
                if s in match.slots
            ),
            None,
        )
        if not slot:
            return []
        span = self.words.span(slot.start, slot.end)
        names = [slot.value] if isinstance(slot.value, str) else slot.value
        group = [self._player(checked_name(name, span), span) for name in names]
        if is_subject:
            self._latest = group
        return group

    def _player(self, name: str, span: Span) -> Placed:
        """Find or add a player. One who is mentioned again may go by their first name alone."""
        if (key := name.casefold()) not in self.players and self._telling not in ("down", "out"):
            alike = [
                p for k, p in self.players.items() if unaccented(k).split()[0] == unaccented(key)
            ]
            if len(alike) == 1:
                return alike[0]
        return self.players.setdefault(key, Placed(name, span))

    def _subject(self, match: Match[str]) -> Group:
        if not self._latest:
            raise InputError(
                "I cannot tell whom that is about.", self.words.span(match.start, match.end)
            )
        # In `Cy, Ann and Bob $50`, which closes a list, the money is Bob's.
        is_a_pair = match.meaning == "won" and tuple(self._latest) in self.pairs[-1:]
        is_shared = is_a_pair or self._says_each(match) or self._are_level()
        is_one_of_many = match.meaning in ("won", "beat") and not is_shared
        return self._latest[-1:] if is_one_of_many else self._latest

    def _says_each(self, match: Match[str]) -> bool:
        return any(self.words.is_a("each", at) for at in range(match.start - 1, match.end + 1))

    def _are_level(self) -> bool:
        return any(group == self._latest for group in self.listed if len(group) > 1)

    def _add(self, group: Group) -> None:
        if new := [player for player in group if not self.is_ranked(player)]:
            if self._telling == "unranked":
                self.unranked += new
            else:
                (self.gone if self._telling == "out" else self.listed).append(new)

    def _list(self, match: Match[str]) -> None:
        before, group = self._latest, self._named(match)
        if self._telling in COUNTS:
            self._count(group, self._telling, 1)
            return
        stands_alone = all(self.words.key(at) in ",;\n" for at in (match.start - 1, match.end))
        if stands_alone and (twin := next(filter(self.is_ranked, group), None)):
            raise InputError(f"{twin.name} appears twice.", self.words.span(match.start, match.end))
        if (
            len(group) == 2
            and not any(map(self.is_ranked, group))
            and self._gives_no_order(match, before)
        ):
            self.pairs.append((group[0], group[1]))
        for player in group:
            self._add([player])
        if amount := match["MONEY"] or match["AMOUNT"]:
            self._pay(match, amount, False)

    def _gives_no_order(self, match: Match[str], before: Group) -> bool:
        """Whether a group has no order, as with `Ann and Bob`, but not `Cy, Ann and Bob`."""
        if "/" in self.words.keys[match.start : match.end]:
            return self.words.keys.count("/") == 1
        return not before or (
            before[-1].place == 1
            and not before[-1].won
            and len(self.players) == 3
            and self.words.key(match.start - 1) != "then"
        )

    def _place(self, group: Group, place: int | None, match: Match[str]) -> None:
        is_next_out = (
            self._is_counting_outs and place == len(self.gone) + 1 and "PLACE" in match.slots
        )
        if is_next_out and self.words[match.start].text.isdecimal():
            self._add(group)
            return
        for player in group:
            if player.place not in (None, place):
                raise InputError(
                    f"{player.name} appears twice.", self.words.span(match.start, match.end)
                )
            player.place = place
        self._telling = "out" if self._telling == "out" else "down"
        self._add(group)

    def _chop(self, match: Match[str], place: int | None) -> None:
        group = self._latest = self._named(match) + self._named(match, "OTHER")
        for player in group:
            player.place = player.place or place or 1
        self._add(group)

    def _duel(self, match: Match[str]) -> None:
        if match.meaning == "lost":
            losers, winners = self._named(match), self._named(match, "OTHER", is_subject=False)
        else:
            winners, losers = self._subject(match), self._named(match)
        is_final = match["HEADS_UP"] or match["SECOND_TO"] or winners[0].place == 1
        if is_final and len(winners) == len(losers) == 1:
            winners[0].place, losers[0].place = 1, 2
        elif len(losers) == 2:
            self.pairs.append((losers[0], losers[1]))
        if self._telling == "out":
            self.gone = [group for group in self.gone if group[0] is not winners[0]]
        for player in losers + winners if self._telling == "out" else winners + losers:
            self._add([player])
        if is_final and match.meaning == "beat" and not winners[0].won:
            self._latest = winners  # As in `Cy beat Ann heads up for $100`.

    def _knock_out(self, match: Match[str], place: int | None) -> None:
        """`Out first` counts from the bottom, and `out in 4th` from the top."""
        self._count(
            self._named(match, "OTHER", is_subject=False), "knockouts", len(match["WHO"] or "")
        )
        group, slot = self._named(match), match.slots.get("PLACE_AFTER")
        is_in_words = slot and not self.words[slot.start].text.isdecimal()
        is_next = (
            place == len(self.gone) + 1
            and is_in_words
            and (slot and self.words.key(slot.start - 1) != "in")
        )
        counts_up = (
            match.meaning == "next out" or "first_out" in match.shape or place == 1 or is_next
        )
        if counts_up or not self.listed:
            self._telling = "out"
        if place and not counts_up:
            self._place(group, place, match)
        elif place == LAST:
            self._place(group, 2, match)
        for player in group:
            self._add([player])

    def _pay(self, match: Match[str], amount: Amount, is_net: bool) -> None:
        group = self._subject(match)
        self._cells[group[0].name] += 1
        is_a_count = amount.text.replace(".", "", 1).isdecimal()
        if (column := self._columns.get(self._cells[group[0].name])) in COUNTS and is_a_count:
            self._count(group, column, plain(float(amount.value)))
            return
        if self._telling in COUNTS and amount.is_bare:
            self._count(group, self._telling, int(amount.value) - 1)
            return
        shared_by = 1 if self._says_each(match) else len(group)
        if shared_by > 1 and not self.words.is_a("chopped", match.start - 1):
            span, part = (
                amount.span or (0, 0),
                replace(amount, value=round(amount.value / shared_by, 2)),
            )
            choices = [
                Choice(f"{amount.text} each", f"{amount.text} each", span),
                Choice(f"{amount.text} between them", f"{part.written} each", span),
            ]
            raise DoubtError(f"Is that {amount.text} each, or between them?", span, choices)
        for player in group:
            if player.won and player.won != amount and player.shared_by == 1:
                raise InputError(f"{player.name} has two amounts.", amount.span)
            player.won, player.is_net, player.shared_by = amount, is_net, shared_by

    def _count_likewise(self, match: Match[str], count: int) -> None:
        """In `Ann rebought twice and Bob once`, the last count is of rebuys too."""
        if not self._counted:
            span = self.words.span(match.start, match.end)
            kinds = (f"{count} rebuys", f"{max(count - 1, 0)} rebuys", f"{count} knockouts")
            choices = [Choice(kind, f" ({kind})", span) for kind in kinds]
            raise DoubtError("What does that count?", span, choices)
        self._count(self._subject(match), self._counted, count - (self._telling == self._counted))

    def _count(self, group: Group, kind: str, count: float) -> None:
        self._counted = kind if group else self._counted
        for player in group:
            player.counts[kind] = player.counts.get(kind, 0) + count
