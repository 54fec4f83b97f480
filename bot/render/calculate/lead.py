"""What the chip lead is worth, in sentences that use the figures as the tables show them."""

from statistics import fmean
from typing import NamedTuple

from bot.render import wording
from bot.render.grids import shorten
from bot.render.reply import Bold, Line, line
from bot.render.wording import Rows
from icm_core.equity.earned import MOST_PLAYERS
from icm_core.money import Amounts, nearest
from icm_core.pricing.quote import Quote, QuotedPremium, differences
from icm_core.table import Table
from icm_core.terms import Split

_LONGEST_NAME = 20


class Claim(NamedTuple):
    point: str
    reason: str = ""

    @property
    def text(self) -> str:
        return f"{self.point}{self.reason}."

    @property
    def line(self) -> Line:
        return line(Bold(self.point), f"{self.reason}.")


def whom(rows: Rows, *seats: int) -> str:
    """Call players what the table calls them."""
    known = dict(zip(rows.seats, shorten(rows.names, _LONGEST_NAME), strict=True))
    names = [known.get(seat) or rows.table.name(seat) for seat in seats]
    return wording.listed([wording.called(name) for name in names])


def whose(rows: Rows, seat: int) -> str:
    name = whom(rows, seat)
    return "your" if name == "you" else f"{name}'s"


def has_no_leader(quote: Quote) -> bool:
    return bool(len(quote.table.leaders) == quote.pot.alive.sum())


def chip_chop(quote: Quote, rows: Rows) -> str:
    if has_no_leader(quote):
        return "The stacks are equal, so nobody has a claim to more."
    return f"A chip chop gives {_more_than_icm(quote, rows, quote.splits[Split.CHIP])}."


def as_asked(quote: Quote, rows: Rows, premium: QuotedPremium) -> Claim:
    gives = f" gives {_more_than_icm(quote, rows, premium.amounts)}"
    return Claim(f"A premium of {premium.name} of that", gives)


def earned(quote: Quote, rows: Rows, *, after_chip_chop: bool = False) -> Claim:
    """Say what the lead earns over ICM, and why."""
    pot, leaders, played = quote.pot, quote.table.leaders, quote.played_out
    if has_no_leader(quote):
        return Claim("Played out, the stacks are equal", ", so any difference comes from the seats")
    if not pot.has_earned:
        return Claim(f"Past {MOST_PLAYERS} players, there is no figure for what a lead earns")

    is_shared = len(leaders) > 1
    lead = "the shared lead" if is_shared else f"{whose(rows, leaders[0])} lead"
    if played:
        lead = f"Played out, {lead}"
    elif is_shared or lead == "your lead":
        lead = lead.capitalize()
    gain = _leaders_gain(quote, quote.earned)
    if not gain:
        return Claim(f"{lead} earns nothing over ICM", _why_nothing(quote))

    who = f"{whom(rows, *leaders)} " if is_shared else ""
    about = f"about {_roughly(quote.table, abs(gain))}{' each' if is_shared else ''}"
    if gain < 0:
        size, reason = f"{who}{about} less than ICM", ", so it is no case for a premium"
    else:
        is_part = after_chip_chop and gain <= _leaders_gain(quote, quote.splits[Split.CHIP])
        size = f"{who}{about} {'of that' if is_part and not is_shared else 'over ICM'}"
        reason = _why(quote)
    if played and not played.gain(pot, leaders):
        reason = ", which is within the margin of error"
    return Claim(f"{lead} earns {size}", reason)


def rules(quote: Quote) -> list[str]:
    """Say what the premiums' columns are."""
    shown = [premium.proposal for premium in quote.premiums]
    notes = []
    if Split.EARNED in shown and not quote.played_out:
        notes.append("Earned is an estimate.")
    if Split.GENEROUS in shown:
        is_more = not quote.pot.has_earned or quote.premiums[-1].amounts != quote.earned
        notes.append(f"Generous adds {'' if is_more else 'nothing here '}for the leader's skill.")
    return [*notes, *cap_remarks(quote)]


def cap_remarks(quote: Quote) -> list[str]:
    if not (capped := [premium.name for premium in quote.premiums if premium.capped]):
        return []
    cap = "first prize" if len(quote.table.leaders) == 1 else "the mean of the tied places"
    subject = f"At {capped[0]} the premium" if quote.pot.terms.premium else wording.listed(capped)
    return [f"{subject} stops at {cap}."]


def _why(quote: Quote) -> str:
    _, prizes = quote.pot.in_play
    unpaid = prizes.count(0)
    if _only_winning_pays(quote):
        return ", once the blinds are counted"
    if quote.table.tickets > 1:
        return ", by pressure in the fight for a seat"
    if unpaid == 1:
        return ", by pressure on the bubble"
    if unpaid:
        return ", by pressure as the bubble nears"
    return ", by pressure at the pay jumps"


def _why_nothing(quote: Quote) -> str:
    pot, leader = quote.pot, quote.table.leaders[0]
    _, prizes = pot.in_play
    if len(set(prizes)) == 1:
        return ", as every place pays the same"
    if len(prizes) == 2:
        return ", as heads-up there is nobody to outlast"
    if _only_winning_pays(quote):
        return ", as only first place is left to play for"
    is_hidden = pot.terms.unit > 1 and abs(pot.earned[leader] - pot.worth[leader]) >= 0.5
    return ", after rounding" if is_hidden else " here"


def _only_winning_pays(quote: Quote) -> bool:
    _, prizes = quote.pot.in_play
    return len(set(prizes[1:])) == 1


def _leaders_gain(quote: Quote, amounts: Amounts) -> float:
    return fmean(amounts[seat] - quote.icm[seat] for seat in quote.table.leaders)


def _more_than_icm(quote: Quote, rows: Rows, amounts: Amounts) -> str:
    leaders, gains = quote.table.leaders, differences(amounts, quote.icm)
    gain = gains[leaders[0]]
    # Rounding can part tied leaders, and the sentence must hold for all that it names.
    alike = [seat for seat in leaders if gains[seat] == gain]
    if not gain:
        return f"{whom(rows, *alike)} the same"
    return (
        f"{whom(rows, *alike)} {quote.table.currency.format(abs(gain))} "
        f"{'more' if gain > 0 else 'less'}{' each' if len(alike) > 1 else ''}"
    )


def _roughly(table: Table, amount: float) -> str:
    """Drop the cents from a sum that is big enough to do without them."""
    whole = 10**table.currency.digits
    step = whole if amount >= 2 * whole and not table.currency.is_percent else 1
    return table.currency.format(max(nearest(amount / step), 1) * step)
