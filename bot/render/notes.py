"""The wording of each note, and where notes stand in a reply."""

from collections.abc import Iterable, Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple

from bot.render.reply import Block, Bold, line, small
from icm_core.money import Currency
from icm_core.notes import Level, Note, Topic

_HAND = "Read the stacks after {site} hand #{hand} ({when})"

# `{x:money}` writes minor units in the table's currency.
WORDINGS = {
    Topic.TEXT: "{text}",
    Topic.HOUSE_RULE: "House rule: {option} {text}.",
    Topic.HOUSE_PAYOUTS: "House rule: the payouts {name} ({text}).",
    Topic.HOUSE_CURRENCY: "House rule: amounts are in {code}.",
    Topic.HOUSE_STYLE: "House rule: numbers are written as {style}.",
    Topic.HOUSE_UNKNOWN: "the house rules could not be read, so none were applied.",
    Topic.POSTED_PAYOUTS: "Using the prizes given earlier.",
    Topic.POOL_FROM_ENTRIES: "Pool: {takings} = {pool:money}.",
    Topic.PERCENTS_OF_POOL: "With no pool given, the figures are percents of the pool.",
    Topic.READ_AS_MONEY: "The payouts are read as money. If they are percents, give the pool.",
    Topic.LONGER_LADDER: (
        "The percents total {total}, so they are read as the top of a longer ladder."
    ),
    Topic.LOWEST_FIRST: "The prizes were listed lowest first.",
    Topic.LEFT_FOR_LOWER_PLACES: "The prizes leave {left:money} of the pool for lower places.",
    Topic.PLACE_PAID: "Place {last} is already paid ({paid:money}) and left out.",
    Topic.PLACES_PAID: "Places {first} to {last} are already paid ({paid:money}) and left out.",
    Topic.UNNAMED_STACKS: "with no name beside it, each of these is another player: {stacks}.",
    Topic.BLINDS_AS_PLAYERS: (
        "SB and BB are read as players. The big blind goes in the blind option."
    ),
    Topic.DROPPED_SUFFIX: "{stack} is read as typed, though others end in k or m.",
    Topic.POSSIBLE_TOTAL: "the last stack equals all the others together, and is read as a player.",
    Topic.TERMS_LEFT_OUT: "these figures leave out your terms: {terms}.",
    Topic.BUYIN_FEE: "The {fee:money} on top of each buy-in is the house's, and not in the pool.",
    Topic.READ_LIST: "Read the file as a list of stacks.",
    Topic.READ_ROWS: "Read {rows:,} spreadsheet rows.",
    Topic.READ_PRIZE_ROWS: "Read the prizes from spreadsheet rows.",
    Topic.READ_SEAT_LINES: (
        "Read {seats} seat lines as they stand, which is before that hand was played."
    ),
    Topic.READ_HAND: _HAND + ".",
    Topic.READ_LATEST_HAND: _HAND + ", the latest of {hands:,}.",
    Topic.READ_LOG: "Read the stacks after hand {hand} of a Poker Now log.",
    Topic.READ_LEDGER: "Read those still seated in a Poker Now ledger.",
    Topic.READ_HRC: "Read a HoldemResources file.",
    Topic.READ_HRC_PRIZES: "Read the prizes from a HoldemResources file.",
    Topic.STACKS_REPLACED: "The typed stacks replace those in the file.",
    Topic.SKIPPED_TITLE: "Skipped the title “{title}”.",
    Topic.SKIPPED_ROW: "“{row}” has no stack, so it is skipped as a title.",
    Topic.PLAYERS_OUT: "Left out {players} with no chips.",
    Topic.TOURNAMENT_OVER: "The tournament ended with this hand.",
    Topic.ONE_TABLE: "A hand shows one table only: check that no other tables remain.",
    Topic.OTHER_TABLES: (
        "other tables remain. {left} players are left and only {here} are here, "
        "so these figures do not hold for a deal."
    ),
    Topic.LAST_TABLE: "This is the last table.",
    Topic.READ_OPEN_LOG: (
        "hand {hand} of this Poker Now log had not ended, so these are the stacks before it."
    ),
    Topic.UNKNOWN_LINES: (
        "check the stacks. The hand has lines that I do not know ({lines}), "
        "which may move chips. The first is “{first}”."
    ),
    Topic.HRC_OTHER_TABLES: "Players at other tables are listed last ({players:,}).",
    Topic.HRC_AVERAGE_BOUNTY: (
        "Players at other tables are listed last ({players:,}), each with their average bounty."
    ),
    Topic.CHIPS_COLUMN: "Read the column “{heading}” as the chips.",
    Topic.SKIPPED_TEXT: "Skipped the text above the list in this file.",
    Topic.DEAD_SMALL_BLIND: "The small blind is dead in the coming hand.",
    Topic.SITE_PAYS: "The buy-in was paid to the site, so the site pays the prizes.",
}
_PURCHASES = {"entries": "entries", "rebuys": "rebuys", "addons": "add-ons"}


class Remark(NamedTuple):
    text: str
    is_warning: bool = False


class _Writer(Formatter):
    def __init__(self, currency: Currency) -> None:
        self.currency = currency

    def format_field(self, value: Any, spec: str) -> str:
        return self.currency.format(value) if spec == "money" else format(value, spec)


def worded(notes: Iterable[Note], currency: Currency) -> list[Remark]:
    remarks = []
    for note in notes:
        values = dict(note.values)
        if note.topic is Topic.POOL_FROM_ENTRIES:
            values["takings"] = _takings(values, currency)
        text = _Writer(currency).vformat(WORDINGS[note.topic], (), values)
        is_warning = note.level is Level.WARNING
        remarks.append(Remark(f"Warning: {text}" if is_warning else text, is_warning))
    return remarks


def note_texts(notes: Iterable[Note], currency: Currency) -> list[str]:
    return [remark.text for remark in worded(notes, currency)]


def framed(
    remarks: Sequence[Remark], heading: Sequence[Block], body: Sequence[Block]
) -> list[Block]:
    """Put warnings under the heading, where a cut cannot lose them, and the rest at the foot."""
    warnings = [line("⚠️ ", Bold(text)) for text, is_warning in remarks if is_warning]
    others = [small(text) for text, is_warning in remarks if not is_warning]
    return [*heading, *warnings, *body, *others]


def _takings(values: Mapping[str, Any], currency: Currency) -> str:
    def whose(fact: str) -> str:
        return " (house rule)" if values[f"{fact}_by_house"] else ""

    bought = " + ".join(
        f"{values[fact]:,} {noun} at {currency.format(values[f'{fact}_price'])}{whose(fact)}"
        for fact, noun in _PURCHASES.items()
        if fact in values
    )
    if values.get("fee"):
        bought += f", less a {currency.format(values['fee'])} fee{whose('fee')}"
    if "added" in values:
        bought += f", plus {currency.format(values['added'])} added"
    return bought
