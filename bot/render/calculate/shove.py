"""The answer to /shove: one spot's ranges, and the table around it."""

from collections.abc import Sequence

from bot.render import wording
from bot.render.calculate.bubble import remarks_with_bounties
from bot.render.grids import shorten
from bot.render.notes import Remark, framed
from bot.render.pictures.charts import HandGrid
from bot.render.reply import Block, Bold, Grid, Line, Menu, Reply, line, small
from icm_core.money import nearest
from icm_core.notes import Note
from icm_core.strategy.hands import HANDS
from icm_core.strategy.ranges import Ranges, notation, played
from icm_core.strategy.shove import Spot
from icm_core.table import by_place

_DEEP = 20  # Big blinds.
_SAME_SHARE = 0.01
_MENU_ROOM = 25
_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")
_FORBIDDEN = Remark("Many sites forbid such aids during play. Use this to study.")


def render(
    ranges: Ranges, spot: Spot | None, asked_for: int | None, hand: str, notes: Sequence[Note]
) -> Reply:
    table = ranges.table
    remarks = [*remarks_with_bounties(table, ranges.knockout, notes), _FORBIDDEN]
    setting: list[Block] = [_blinds(ranges), wording.prizes_line(table), _seats(ranges)]
    if not spot:
        heading = [line(Bold("Nobody has a decision")), line("The blinds put the players all-in.")]
        return Reply(framed(remarks, heading, setting))

    name = wording.called(table.name(spot.player), first_word=True)
    heading = [
        line(Bold(f"{name} ({_positions(ranges)[spot.player]}) · {_action(spot)} or fold")),
        line(f"{_situation(ranges, spot)}."),
    ]
    if asked_for is not None and asked_for != spot.player:
        idle = wording.does(table.name(asked_for), "have", first_word=True)
        heading.append(line(f"{idle} no decision in this hand."))
    if (depth := ranges.depth(spot)) > _DEEP:
        deep = f"At {depth:,.0f} big blinds, real play has smaller raises. This is a rough guide."
        remarks.append(Remark(deep, is_warning=True))
    written = _written(ranges, spot)
    body: list[Block] = [
        *([_verdict(ranges, spot, hand)] if hand else []),
        *(part for label, hands in written.items() for part in (line(Bold(label)), line(hands))),
        line(_what_icm_changes(ranges, spot)),
        *setting,
        small("In acting order, with each share of hands to shove when first in."),
    ]
    chart = HandGrid(
        title=f"{_action(spot).capitalize()} or fold from the {_positions(ranges)[spot.player]}",
        hands=HANDS,
        icm=played(spot.icm.frequencies),
        chip_ev=played(spot.chip_ev.frequencies),
        marked=hand,
        summary=" ".join(f"{label}: {hands}." for label, hands in written.items()),
    )
    return Reply(framed(remarks, heading, body), chart, menu=_menu(ranges, spot))


def _action(spot: Spot) -> str:
    return "call" if spot.all_in else "shove"


def _situation(ranges: Ranges, spot: Spot) -> str:
    if not spot.all_in:
        return "First in"
    names = shorten([ranges.table.name(seat) for seat in spot.all_in], 16)
    if len(names) == 1:
        return f"{wording.does(names[0], 'are', first_word=True)} all-in"
    who = [wording.called(name, first_word=name == names[0]) for name in names]
    return f"{wording.listed(who)} are all-in"


def _written(ranges: Ranges, spot: Spot) -> dict[str, str]:
    """Return each range under its heading, or just one where the two are the same."""
    icm, chip_ev = (
        (wording.percent(hands.share, ranges.table.currency), notation(played(hands.frequencies)))
        for hands in (spot.icm, spot.chip_ev)
    )
    models = {"ICM and chip EV": icm} if icm == chip_ev else {"ICM": icm, "Chip EV": chip_ev}
    return {f"{name}: {_action(spot)} {share}": hands for name, (share, hands) in models.items()}


def _verdict(ranges: Ranges, spot: Spot, hand: str) -> Line:
    index, action, currency = HANDS.index(hand), _action(spot), ranges.table.currency
    gain, goes_in = nearest(spot.icm.gains[index]), hand in played(spot.icm.frequencies)
    best, other = (action, "fold") if goes_in else ("fold", action)
    money = currency.format(max(abs(gain), 1)) + (" of the pool" if currency.is_percent else "")
    if not gain or (gain > 0) != goes_in:
        return line(Bold(f"{hand}: {best}, but it is a toss-up."), f" The two are within {money}.")
    in_chips = f" For chips alone, it is a {other}."
    differs = goes_in != (hand in played(spot.chip_ev.frequencies))
    return line(
        Bold(f"{hand}: {best}."),
        f" That is worth {money} more than a {other}.",
        in_chips if differs else "",
    )


def _what_icm_changes(ranges: Ranges, spot: Spot) -> str:
    change, name = spot.icm.share - spot.chip_ev.share, ranges.table.name(spot.player)
    prizes = by_place(ranges.table.prizes, len(ranges.order))
    if len(set(prizes)) == 1 and not ranges.table.bounty_pool:
        return "Nothing is at stake: every place left pays the same, whatever anyone does."
    if len(ranges.order) == 2 and not ranges.table.bounty_pool and abs(change) < _SAME_SHARE:
        return "Heads-up, ICM changes nothing: every chip is worth the same."
    if abs(change) < _SAME_SHARE:
        return "ICM hardly changes how many hands to play here."
    cause = "With ICM and the bounties" if ranges.table.bounty_pool else "Under ICM"
    way, more = ("wider", "more") if change > 0 else ("tighter", "fewer")
    hands = wording.count(round(abs(change) * 100), f"{more} hand")
    return f"{cause}, {wording.does(name, _action(spot))} {way}: {hands} in 100."


def _blinds(ranges: Ranges) -> Line:
    blinds, chips = ranges.blinds, ranges.table.write_chips
    antes = {"ante": blinds.ante, "big-blind ante": blinds.big_blind_ante}
    ante = next((f"{kind} {chips(size)}" for kind, size in antes.items() if size), "no ante")
    return line(f"Blinds: {chips(blinds.small)}/{chips(blinds.big)}, {ante}")


def _positions(ranges: Ranges) -> dict[int, str]:
    count = len(ranges.order)
    early = ["UTG", "UTG+1", "UTG+2"][: max(count - len(_LATE_POSITIONS), 0)]
    return dict(zip(ranges.order, [*early, *_LATE_POSITIONS[-count:]], strict=True))


def _seats(ranges: Ranges) -> Grid:
    table, order = ranges.table, ranges.order
    first_in = [ranges.facing(seat, frozenset()) for seat in order]
    columns = {
        "Seat": list(_positions(ranges).values()),
        "BB": [
            wording.decimal(table.chips[s] / ranges.blinds.big, table.currency, ",.1f")
            for s in order
        ],
        "ICM": [f"{spot.icm.share:.0%}" if spot else "-" for spot in first_in],
        "Chip": [f"{spot.chip_ev.share:.0%}" if spot else "-" for spot in first_in],
    }
    return Grid([table.name(seat) for seat in order], columns, spare=["Chip"], whole_names=True)


def _menu(ranges: Ranges, shown: Spot) -> Menu:
    """A menu cannot hold all of a late seat's overcalls, so it has those next to the spot shown."""
    table, spots = ranges.table, ranges.spots_of(shown.player)
    if len(spots) > _MENU_ROOM:
        spots = [s for s in spots if len(s.all_in) < 2 or set(s.all_in) & set(shown.all_in)]
    return Menu(
        deciders={
            seat: " · ".join(dict.fromkeys([position, table.name(seat)]))
            for seat, position in _positions(ranges).items()
            if ranges.spots_of(seat)
        },
        spots={(s.player, *s.all_in): _situation(ranges, s) for s in spots if len(spots) > 1},
    )
