"""The controls under a reply or a refusal. Each names the key of its stored request."""

from enum import StrEnum

from bot.errors import OutdatedControlError
from bot.interactions.routes import Route
from bot.options import Command
from icm_core.terms import Premium, Split


class Destination(StrEnum):
    """Which message a form's answer goes into."""

    SAME = "same"
    NEW = "new"


class Consent(StrEnum):
    """What a button said that it would do with the amounts on show."""

    OFFER = "offer"
    ACCEPT = "accept"  # As well as offer.


VIEW = Route[[int]]("view")
PLAYER = Route[[int]]("player")
PLAY_OUT = Route[[int]]("play-out")
PROPOSE = Route[[int]]("propose")
OFFER = Route[[int, Split]]("offer-split")
# With 1 if the figures on show were played out.
OFFER_AND_ACCEPT = Route[[int, Split, int]]("open-and-accept")
OPEN = Route[[Consent, int, int]]("open-as-shown")  # With the index of the reading.
ASK_FOR = Route[[int, int, int]]("ask-for")  # With the seat and its amount.
ICM_INSTEAD = Route[[int]]("icm-instead")
ASK_FAIR = Route[[int]]("ask-fair")
ADVISE = Route[[Command, int]]("advise-player")
PUT_TO_VOTE = Route[[int]]("put-to-vote")
RANGES = Route[[int]]("ranges")
DECIDER = Route[[int]]("decider")
SPOT = Route[[int]]("spot")
EXAMPLE = Route[[str]]("example")
SWITCH = Route[[Command, int]]("switch")
EDIT = Route[[Command, int]]("edit")
FIX = Route[[Command, int, str]]("fix")  # With the option at fault.
SUPPLY = Route[[Command, int, str]]("supply")  # With the option that is missing.
MEAN = Route[[Command, int, int]]("mean")  # With the index of the reading that was meant.
PRIZES = Route[[Command, int, int]]("prizes")  # With the index of the prizes that were meant.
SUBMIT = Route[[Command, int, Destination]]("submit")


def proposal_id(proposal: Split | Premium) -> str:
    if isinstance(proposal, Split):
        return f"split:{proposal}"
    return f"sum:{proposal.amount}" if proposal.share is None else f"share:{proposal.share!r}"


def proposal_with(id: str) -> Split | Premium:
    match id.split(":"):
        case ["split", name]:
            return Split(name)
        case ["sum", amount]:
            return Premium(amount=int(amount))
        case ["share", share]:
            return Premium(share=float(share))
    raise OutdatedControlError
