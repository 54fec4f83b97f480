"""Every shape in a list of stacks, under its meaning. `matching.py` explains the notation."""

from icm_core.reading.fields import slots as shared
from icm_core.reading.fields.prose import Prose
from icm_core.reading.fields.stacks.slots import SLOTS
from icm_core.reading.matching import Grammar, Match

_WHO = "[RANK] [SEAT] [POSITION] NAME"
# These hold text for the option of the same name.
SECTIONS = ("payouts", "blind", "bounties", "offer")

SHAPES = {
    "player": [
        f"{_WHO} [POSITION] [COUNTRY] [SENT] [GAP] [me] STACK [DEPTH] [POSITION_AFTER]",
        "NAME [SENT] : STACK for_me",
        "[RANK] STACK NAME [POSITION_AFTER]",
        "[RANK] [SEAT] STACK [REPEAT] [BRACKETED] [POSITION_AFTER]",
        "SO_MANY STACK",
        "COUNT others|players [others|players] [each] STACK [each]",
    ],
    "by colour": [f"{_WHO} [GAP] CHIPS"],
    "alike": [
        "NAMES each|level STACK [each]",
        "NAMES STACK each",
        "STACK each NAMES",
        "NAMES EACH_UNSAID STACK +13",
    ],
    "in turn": ["NAMES_THEN_STACKS +3"],
    "rest": [f"{_WHO} [GAP] rest [AMOUNT]", "rest NAME +1"],
    "out": [f"{_WHO} out"],
    "no stack": ["LONE_NAME +12"],
    "colour": ["COLOUR [chips] AMOUNT [each]", "AMOUNT COLOUR +2"],
    "total": ["total [GAP] AMOUNT [in_play]", "AMOUNT in_play", "SUM_SIGN AMOUNT [in_play] +3"],
    "head count": [
        "[down_to] COUNT players [left]",
        "[down_to] COUNT left|handed",
        "down_to FEW +2",
        "down_to COUNT from|out_of AMOUNT",
    ],
    "payouts": ["payouts_label [GAP] PRIZES", "UNLABELLED_PRIZES +3"],
    "blind": [
        "blinds_label LEVEL",
        "LEVEL blinds_label +2",
        "numbered COUNT [GAP] TWO_BLINDS",
        "NAMED_BLINDS +1",
        "TWO_BLINDS +4",
        "BIG_BLIND +5",
    ],
    "bounties": ["BOUNTIES_LABEL SECTION"],
    "offer": ["OFFER_LABEL SECTION"],
    "": [
        *shared.IDLE,
        "DATE",
        "SEAT +2",
        "NAME - SENT +3",
        "NAME day TIME +3",
        "aside [aside] [players] AMOUNT [players] +1",
        "AMOUNT [players] aside +1",
        "COUNT players [at] MONEY each|aside +1",
    ],
}


def _layout(match: Match[str]) -> frozenset[tuple[str, int]] | None:
    if match.meaning != "player" or match["REPEAT"] or match["SO_MANY"] or match["COUNT"]:
        return None
    slots, stack, name = match.slots, match["STACK"], match["NAME"]
    traits = {
        ("named", 6): name,
        ("named last", 5): name and slots["NAME"].start > slots["STACK"].start,
        ("named by position", 6): name and name.upper() in ("SB", "BB", "BTN", "UTG", "CO"),
        ("ranked", 2): "RANK" in slots,
        ("with a country", 4): "COUNTRY" in slots,
        ("with a position", 2): match["POSITION"] or match["POSITION_AFTER"],
        ("with a gap", 2): "GAP" in slots,
        ("with a depth", 1): "DEPTH" in slots,
        ("in money", 8): stack.currencies,
        ("in big blinds", 3): stack.unit,
    }
    return frozenset(trait for trait, has_it in traits.items() if has_it)


GRAMMAR = Grammar(
    SHAPES, shared.SLOTS | SLOTS, Prose.inside_a_shape, Prose.between_shapes, layout=_layout
)
