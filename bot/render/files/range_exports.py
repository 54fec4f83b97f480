"""The JSON of /shove."""

from collections.abc import Sequence

from bot.render.files.exports import Json, quote_json
from icm_core.money import nearest
from icm_core.pricing.pot import Pot
from icm_core.pricing.quote import Quote
from icm_core.strategy.hands import HANDS
from icm_core.strategy.ranges import Ranges, notation, played
from icm_core.strategy.shove import Range, Spot
from icm_core.terms import Terms


def shove_json(ranges: Ranges, shown: Spot | None, hand: str, notes: Sequence[str]) -> Json:
    quoted, blinds = quote_json(Quote(Pot(ranges.table, Terms())), notes), ranges.blinds
    figures = {
        **{key: quoted[key] for key in ("currency", "prizes", "players", "notes")},
        "order": list(ranges.order),
        "small_blind": blinds.small,
        "big_blind": blinds.big,
        "ante": blinds.ante,
        "big_blind_ante": blinds.big_blind_ante,
        "spots": [
            _whose(spot) | {"icm": _range(spot.icm), "chip_ev": _range(spot.chip_ev)}
            for spot in ranges.spots
        ],
    }
    if shown and hand:
        index = HANDS.index(hand)
        gain = ranges.table.currency.decimal(nearest(shown.icm.gains[index]))
        figures["hand"] = _whose(shown) | {
            "name": hand,
            "frequency": float(shown.icm.frequencies[index]),
            "gain": f"{gain:f}",
        }
    return figures


def _whose(spot: Spot) -> Json:
    return {"player": spot.player, "all_in": list(spot.all_in)}


def _range(hands: Range) -> Json:
    return {
        "share": hands.share,
        "notation": notation(played(hands.frequencies)),
        "hands": dict(zip(HANDS, hands.frequencies.tolist(), strict=True)),
    }
