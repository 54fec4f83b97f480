"""The card's list of who holds each seat and how they answered, and its sealed minimums."""

from bot.render import wording
from bot.render.reply import Block, Bold, Line, Moment, Part, Person, line, small
from icm_core.deal.state import Deal, Finding, Seat, Status

_FINDINGS = {
    Finding.MET: "This offer already meets everyone's minimum.",
    Finding.UNMET: "The minimums cannot all be met, so this offer remains.",
}


def render(deal: Deal, *, with_times: bool) -> list[Block]:
    if deal.status is Status.CANCELLED:
        return []
    if deal.secret and deal.status is not Status.AGREED:
        return [*map(_in_secret, deal.playing), *_remembered(deal)]
    # Only the record has room to repeat the opener's name for each of them.
    vouched = [] if with_times else [s for s in deal.playing if deal.is_vouched(s) and not s.holder]
    blocks: list[Block] = [_seat(deal, s, with_times) for s in deal.playing if s not in vouched]
    if vouched:
        names = Bold(wording.joined([seat.name for seat in vouched]))
        blocks.append(line("✅ ", names, *_vouching(deal)))
    return [*blocks, *_remembered(deal)]


def _in_secret(seat: Seat) -> Line:
    if seat.holder and not seat.looks_free(in_secret=True):
        return line("▫️ ", Bold(seat.name), " ", Person(seat.holder))
    return line("▫️ ", Bold(seat.name))


def _seat(deal: Deal, seat: Seat, with_time: bool) -> Line:
    vote, waiting = seat.vote, "⏳" if deal.status is Status.OPEN else "▫️"
    mark = ("✅" if vote.accepts else "❌") if vote else waiting
    parts: list[Part] = [f"{mark} ", Bold(seat.name)]
    if seat.holder:
        parts += [" ", Person(seat.holder)]
    if not vote:
        return line(*parts, " (unclaimed)" if seat.holder is None else "")
    said = " accepted" if vote.accepts else " declined"
    if deal.is_vouched(seat):
        parts += _vouching(deal)
    elif vote.by == seat.holder:
        parts.append(said)
    else:
        parts += [said, " by ", "the opener, " if vote.by == deal.opener else "", Person(vote.by)]
    if with_time:
        parts += [" ", Moment(vote.at, "time")]
    return line(*parts)


def _vouching(deal: Deal) -> list[Part]:
    return [" vouched for by the opener, ", Person(deal.opener)]


def _remembered(deal: Deal) -> list[Block]:
    names = [seat.name for seat in deal.playing if seat.remembered]
    if not names or deal.status is Status.AGREED:
        return []
    return [small(f"Seated by screen name: {', '.join(names)}. If that is wrong, see More.")]


def sealed_round(deal: Deal) -> list[Block]:
    """Say how the sealed minimums stand. No amount is ever read from one."""
    if deal.status is not Status.OPEN:
        return []
    if deal.round:
        awaited = ", ".join(seat.name for seat in deal.playing if seat.holder not in deal.minimums)
        progress = "" if deal.secret else f" Waiting for {awaited}."
        return [line("🔒 ", Bold("Finding a deal."), f" Each player taps My minimum.{progress}")]
    if deal.offer.finding:
        return [line("🔒 ", _FINDINGS[deal.offer.finding])]
    if len(deal.offers) > 1 and deal.offers[-2].finding is Finding.RAISED:
        return [line("🔒 This offer was found from the sealed minimums, and meets them all.")]
    return []
