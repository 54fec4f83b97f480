"""What a card says about sealed minimums. It never reads an amount from one."""

from bot.render.reply import Block, Bold, line
from icm_core.deal.state import Deal, Finding, Status

_FINDINGS = {
    Finding.MET: "This offer already meets everyone's minimum.",
    Finding.UNMET: "The minimums cannot all be met, so this offer remains.",
}


def render(deal: Deal) -> list[Block]:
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
