"""Counter-offers, as people say them."""

import re
from dataclasses import replace

from icm_core.errors import InputError
from icm_core.offers import Figures
from icm_core.reading import terms as read
from icm_core.reading.amounts import read_amount, to_minor
from icm_core.reading.entries import read_entries
from icm_core.reading.players import by_seat, pick
from icm_core.reading.tokens import tidy
from icm_core.table import Table
from icm_core.terms import Ask, Split, Terms

_CLAUSE = re.compile(r"(?:(?! and |,(?!\d)|\. )[^;\n])+", re.IGNORECASE)
_POLITENESS = re.compile(
    r"^(?:and|but|then|ok|how about|let's(?: do)?|we) |[.!?]+$| please$", re.IGNORECASE
)
_WANTS = r"(?:wants?|gets?|takes?|needs?|asks?(?: for)?|should get)"
_FOR_THE_WINNER = r"(?:to play for|for (?:the winner|first|1st))"
_TERM_CLAUSES = {
    rf"(?:leave|keep|play for) (?!our|your)(.+?)(?: {_FOR_THE_WINNER})?": read.with_keep,
    r"round(?:ed)?(?: it)?(?: to| in)?(?: the)?(?: nearest)? (.+)": read.with_unit,
    r"(?:tip|tip the dealers?) (\S*\d.*)": read.with_tip,
    r"save (\S*\d.*?)(?: for the bubble)?": read.with_save,
    r"bounties:? (.+)": read.with_bounty_rule,
    r"(keep (?:our|your) own)(?: bounties)?": read.with_bounty_rule,
}
_PREMIUM = re.compile(
    rf"(?:(?P<who>.+?) {_WANTS} )?(?:a )?"
    r"(?:(?P<a>\S+) (?:of (?:the )?gap|premium)|premium (?:of )?(?P<b>\S+))"
    rf"|(?:the )?(?:chip )?leader (?:{_WANTS} )?(?P<c>\S+%)",
    re.IGNORECASE,
)
_ASK = re.compile(
    rf"(?:(?P<who>.+?) {_WANTS}|give (?P<whom>.+?)) (?P<amount>\S*\d(?:[ ]?[^\sa-z]|k\b)*)"
    r"(?: (?P<change>more|extra|less))?(?: from (?P<payer>.+))?",
    re.IGNORECASE,
)


def read_counter(text: str, table: Table, terms: Terms, figures: Figures, me: int) -> Terms:
    """Return the standing terms with a counter's changes. What it does not mention stands."""
    counter = _Counter(table, terms, figures, me)
    unspoken = text = tidy(text)
    for match in _CLAUSE.finditer(text):
        clause = _POLITENESS.sub("", " ".join(match[0].split()))
        try:
            if not clause or counter.hear(clause):
                unspoken = (
                    f"{unspoken[: match.start()]}{';' * len(match[0])}{unspoken[match.end() :]}"
                )
        except InputError as error:
            raise InputError(str(error), match.span()) from None
    if rest := re.search(r"[^\s;,.].*", unspoken):
        if not re.search(r"\d", unspoken):
            raise InputError("I do not understand that.", rest.span())
        counter.hear_list(unspoken)
    return counter.finish()


class _Counter:
    def __init__(self, table: Table, terms: Terms, figures: Figures, me: int) -> None:
        self.table, self.terms, self.figures, self.me = table, terms, figures, me
        self.asks: dict[int, int] = {}
        self.payer: int | None = None
        self.names_premium = False

    def seat(self, name: str) -> int:
        return pick(self.table.players, name, self.me)

    def hear(self, clause: str) -> bool:
        """Apply one clause, or return False if it is none that is known."""
        if (name := clause.casefold()) in read.SPLITS and "premium" not in name:
            split = read.SPLITS[name]
            if split is Split.EDGE and not self.terms.edges:
                raise InputError("No edge has been named in this deal.")
            self.terms = replace(self.terms, split=split, premium=None, asks=())
            return True
        clause = re.sub(r"(?i)^no (tip|save|premium)$", r"\1 0", clause)
        for pattern, reader in _TERM_CLAUSES.items():
            if match := re.fullmatch(pattern, clause, re.IGNORECASE):
                self.terms = reader(self.terms, match[1], self.table)
                return True

        if match := _PREMIUM.fullmatch(clause):
            self._premium(match["who"], match["a"] or match["b"] or match["c"])
        elif match := re.fullmatch(rf"(?i)(.+?) {_WANTS} (?:a|the|one) (?:seat|ticket)", clause):
            self._ticket(self.seat(match[1]))
        elif match := re.fullmatch(
            r"(?i)(.+?)(?:'ll| will)? pays?(?: for)?(?: (?:it|that|the difference))?(?: all)?",
            clause,
        ):
            self.payer = self.seat(match[1])
        elif match := _ASK.fullmatch(clause):
            self._ask(match)
        else:
            return False
        return True

    def hear_list(self, text: str) -> None:
        entries = read_entries(text, "amount")
        for seat, entry in by_seat(self.table.players, entries, "amounts", self.me).items():
            self.asks[seat] = to_minor(entry.amount, self.table.currency)

    def _premium(self, who: str | None, text: str) -> None:
        if who and "leader" not in who.casefold() and self.seat(who) not in self.table.leaders:
            raise InputError("Only the chip leader has a gap. Anyone can name an amount.")
        terms = read.with_premium(self.terms, text, self.table)
        asks = tuple(ask for ask in self._standing_asks() if ask.seat not in self.table.leaders)
        self.terms, self.names_premium = replace(terms, split=Split.ICM, asks=asks), True

    def _ticket(self, seat: int) -> None:
        if not self.table.tickets:
            raise InputError("The prizes here are not satellite seats.")
        takers = (*(other for other in self.terms.takers if other != seat), seat)
        self.terms = replace(self.terms, takers=takers[-self.table.tickets :])

    def _ask(self, match: re.Match[str]) -> None:
        seat = self.seat(match["who"] or match["whom"])
        amount = to_minor(read_amount(match["amount"]), self.table.currency)
        if change := match["change"]:
            amount = self.figures.amounts[seat] + (-amount if change.lower() == "less" else amount)
        if amount < 0:
            raise InputError("That is less than nothing.")
        self.asks[seat] = amount
        if match["payer"]:
            self.payer = self.seat(match["payer"])

    def _standing_asks(self) -> tuple[Ask, ...]:
        """A whole list is one offer, not a claim by each player, so any change ends it."""
        return () if len(self.terms.asks) == len(self.table) else self.terms.asks

    def finish(self) -> Terms:
        terms, payer = self.terms, self.payer
        if payer is not None and not self.asks:
            return self._with_payer_alone(payer)
        if not self.asks:
            return terms

        touched = {*self.asks, payer}
        standing = [a for a in terms.asks if a.seat not in touched and a.payer not in self.asks]
        if len(terms.asks) == len(self.table) and len(self.asks) < len(self.table):
            return self._list_adjusted()
        if len(standing) + len(self.asks) == len(self.table):
            standing = []  # Somebody has to be left to pay.
        overridden = terms.premium and {*self.table.leaders, terms.premium.payer} & {*self.asks}
        asks = (*standing, *(Ask(seat, amount, payer) for seat, amount in self.asks.items()))
        return replace(terms, asks=asks, premium=None if overridden else terms.premium)

    def _list_adjusted(self) -> Terms:
        """With a whole list standing and one payer, only those named move."""
        if self.payer is None:
            asks = tuple(Ask(seat, amount) for seat, amount in self.asks.items())
        else:
            listed = {ask.seat: ask.amount for ask in self.terms.asks} | self.asks
            asks = tuple(Ask(seat, due) for seat, due in listed.items() if seat != self.payer)
        return replace(self.terms, asks=asks, premium=None)

    def _with_payer_alone(self, payer: int) -> Terms:
        """`Ann pays it` is about the latest thing asked for."""
        terms, asks = self.terms, self._standing_asks()
        if asks and not self.names_premium:
            earlier = (ask for ask in asks[:-1] if ask.seat != payer)
            return replace(terms, asks=(*earlier, replace(asks[-1], payer=payer)))
        if terms.premium:
            return replace(terms, premium=replace(terms.premium, payer=payer))
        raise InputError("Nothing has been asked for, so there is nothing to pay.")
