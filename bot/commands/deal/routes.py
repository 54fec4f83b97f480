"""The card's controls. Each names the deal's code, and most name the revision that was on show."""

from zlib import crc32

from bot.interactions.resources import Lane
from bot.interactions.routes import Route
from icm_core.deal.state import Deal, PaidBy
from icm_core.terms import Split

ACCEPT = Route[[str, int]]("accept", Lane.CARDS)
DECLINE = Route[[str, int]]("decline", Lane.CARDS)
WITHDRAW = Route[[str, int]]("withdraw", Lane.CARDS)
CLAIM = Route[[str, int]]("claim", Lane.CARDS)
LEAVE = Route[[str]]("leave", Lane.CARDS)
MORE = Route[[str, int]]("more", Lane.CARDS)
ASK_FOR = Route[[str, int, Split, int]]("counter-with")  # With the ask that a verdict advised.
ADVISE = Route[[str]]("advise", Lane.CARDS)
DETACH = Route[[str]]("detach", Lane.CARDS)
APPROVE = Route[[str, int]]("approve", Lane.CARDS)
ALLOW_CHANGE = Route[[str, int]]("allow-change", Lane.CARDS)
REFUSE_CHANGE = Route[[str, int]]("refuse-change", Lane.CARDS)
HOLDERS = Route[[str]]("holders", Lane.CARDS)
ASK_TO_CANCEL = Route[[str, int]]("cancelling", Lane.CARDS)
CANCEL = Route[[str, int]]("cancel", Lane.CARDS)
KEEP = Route[[]]("keep-deal", Lane.CARDS)
PAID_BY = Route[[str, PaidBy]]("paid-by", Lane.CARDS)

# The opener vouches for free seats. In VOUCH, each bit of the last number is a seat.
ASK_TO_VOUCH = Route[[str, int]]("vouching", Lane.CARDS)
VOUCH = Route[[str, int, int]]("vouch", Lane.CARDS)
VOUCH_FOR_SOME = Route[[str, int]]("vouch-for", Lane.CARDS)

# On a night's message. The league's commands answer them.
NIGHT_FORM = Route[[str]]("night-form", Lane.CARDS)
ASK_TO_VOID_NIGHT = Route[[str]]("voiding-night", Lane.CARDS)

# The same three buttons again, with the free seat that was picked.
ACCEPT_AS = Route[[str, int, int]]("accept-as", Lane.CARDS)
DECLINE_AS = Route[[str, int, int]]("decline-as", Lane.CARDS)
COUNTER_AS = Route[[str, int, int]]("counter-as", Lane.CARDS)

# Counter opens a panel. Each of its ready counters goes by a checksum of its amounts.
COUNTER = Route[[str, int]]("counter", Lane.CARDS)
OFFER_READY = Route[[str, int, int]]("offer-ready", Lane.CARDS)
ACCEPT_READY = Route[[str, int, int]]("accept-ready", Lane.CARDS)

WON = Route[[str, int]]("won", Lane.CARDS)  # With the winner's position.

# Each form has one route that opens it, and one that takes it back.
TYPE_COUNTER = Route[[str, int]]("type-counter", Lane.CARDS)
COUNTERED = Route[[str, int]]("countered", Lane.CARDS)
STACKS = Route[[str, int]]("stacks", Lane.CARDS)
RESTACKED = Route[[str, int]]("restacked", Lane.CARDS)
SEATS = Route[[str, int]]("seats", Lane.CARDS)
RESEATED = Route[[str]]("reseated", Lane.CARDS)
PROXY = Route[[str, int]]("proxy", Lane.CARDS)
PROXIED = Route[[str, int]]("proxied", Lane.CARDS)
RESULT = Route[[str, int]]("result", Lane.CARDS)
RESULTED = Route[[str]]("resulted", Lane.CARDS)

# Typed text is stored under a key, for a preview, a doubt or a refusal to lead back to.
OFFER = Route[[str, int, int]]("offer", Lane.CARDS)
OFFER_AND_ACCEPT = Route[[str, int, int, int]]("offer-and-accept", Lane.CARDS)  # And a checksum.
REOPEN = Route[[str, int, int]]("reopen", Lane.CARDS)
MEAN = Route[[str, int, int, int]]("meant", Lane.CARDS)  # With the index of the reading.
COUNTER_ON = Route[[str, int, int]]("counter-on", Lane.CARDS)  # With a chat message's words.
COUNTER_ON_AS = Route[[str, int, int, int]]("counter-on-as", Lane.CARDS)  # And a free seat.
REMEMBER = Route[[str]]("remember")

# Sealed minimums. Nothing that is typed into this form is stored under a key.
FIND_DEAL = Route[[str, int]]("find-deal", Lane.CARDS)
MINIMUM = Route[[str, int]]("minimum", Lane.CARDS)
SEALED = Route[[str, int]]("sealed", Lane.CARDS)


def checksum(after: Deal) -> int:
    """Identify a counter by its amounts, so that a button posts only what was previewed."""
    return crc32(repr(after.offer.pays).encode())
