"""Which options each command has, and in what order they are listed."""

from enum import StrEnum
from typing import Literal

from icm_core.errors import InputError
from icm_core.reading.options import (
    AdviceOptions,
    BubbleOptions,
    DealOptions,
    FairOptions,
    Help,
    IcmOptions,
    OptionModel,
    Options,
    PayoutsOptions,
    ShoveOptions,
)


class Command(StrEnum):
    ICM = "icm"
    BUBBLE = "bubble"
    FAIR = "fair"
    DEAL = "deal"
    SHOVE = "shove"


class HistoryOptions(OptionModel):
    player: str = ""
    date: str = ""


class ForgetOptions(OptionModel):
    player: str


class CardText(OptionModel):
    """What was typed or picked in one of a card's forms."""

    form: Literal["counter", "stacks", "result"]
    counter: str = ""
    stacks: str = ""
    bounties: str = ""
    order: str = ""
    collected: str = ""
    picks: str = ""  # The seats picked for the top places, with a dash for each left empty.


_MODELS: dict[Command, type[OptionModel]] = {
    Command.ICM: IcmOptions,
    Command.BUBBLE: BubbleOptions,
    Command.FAIR: FairOptions,
    Command.DEAL: DealOptions,
    Command.SHOVE: ShoveOptions,
}
# A phone shows the first few without scrolling.
_ORDER = (
    *("stacks", "payouts", "caller", "shover", "posted", "split", "offer", "pool", "keep", "round"),
    *("premium", "edge", "blind", "hand", "button", "view", "player", "against", "private"),
    *("minutes", "secret", "save", "tip", "file", "chips", "bounties", "bounty_rule", "knockout"),
    *("entries", "buyin", "rebuys", "addons", "fee"),
)
# Flags that Discord has no option for, each with the option that says it there.
WRITTEN_IN = dict.fromkeys(("entries", "buyin", "rebuys", "addons", "fee"), "pool") | {
    "chips": "stacks",
    "bounty_rule": "bounties",
}

# A file is read on arrival and never kept, so it is in no model.
OPTIONS: dict[str, Help] = {
    "file": Help("A hand history, Poker Now download, spreadsheet or HRC file", "", "file"),
    **{name: field.metadata[0] for name, field in Options.model_fields.items()},
}

PAYOUTS_OPTIONS: dict[str, Help] = {
    name: field.metadata[0] for name, field in PayoutsOptions.model_fields.items()
}

NIGHT_OPTIONS = {
    "order": Help("Who finished where, or a PokerStars summary", "Cy $70, Ann $30, Bob"),
    "payouts": Help("The prizes from first place down, as money or percents", "70% 30%"),
    "buyin": Help("The price of one entry, with any fee on top", "40+5"),
    "rebuys": Help("Who rebought and how often, and at what price", "Ann 2, Bob 1 at 10"),
    "date": Help("When it was played, if not today", "last friday"),
    "addons": Help("Who took an add-on", "everyone at 10"),
    "entries": Help("How many bought in, if not all are listed", "12"),
    "pool": Help("The whole prize pool, for percent payouts", "240"),
    "fee": Help("What the house takes", "10%, 2 each, or one sum"),
    "knockouts": Help("Who knocked out how many", "Cy 3, Ann 1.5"),
    "weight": Help("How many times its points count", "double"),
    "file": Help("A PokerStars summary or a typed list, in place of the order", "", "file"),
}

COMMON_PAYOUTS = {
    "Top 3": "50% 30% 20%",
    "Top 2": "65% 35%",
    "Top 4": "40% 30% 20% 10%",
    "Top 5": "38% 25% 17% 12% 8%",
    "Top 6": "35% 22% 16% 12% 9% 6%",
    "Top 9": "30% 20% 14% 10% 8% 6% 5% 4% 3%",
    "Winner takes all": "100%",
}


def flags_of(command: Command) -> dict[str, Help]:
    fields = _MODELS[command].model_fields
    options = {"file": OPTIONS["file"]} | {name: fields[name].metadata[0] for name in fields}
    return {name: options[name] for name in sorted(options, key=_ORDER.index)}


def options_of(command: Command) -> dict[str, Help]:
    return {name: option for name, option in flags_of(command).items() if name not in WRITTEN_IN}


def point_at_an_option(error: InputError) -> None:
    """Blame the option in which Discord takes what is at fault, and show how it is written."""
    option = WRITTEN_IN.get(error.option, error.option)
    if option != error.option or option == "pool":
        error.option, error.example = option, OPTIONS[option].example


def is_private(command: Command, options: Options) -> bool:
    """Advice is for the asker alone, unless they say otherwise."""
    is_advice = issubclass(_MODELS[command], AdviceOptions)
    return is_advice if options.private is None else options.private
