"""The options of each command. Slash commands, forms and flags are built from these.

An amount stays as it was typed, since what it comes to depends on the rest of the table.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, model_validator

from icm_core.errors import WHOLE_TEXT, InputError, blame
from icm_core.terms import BountyRule, Knockout

_Choice = TypeVar("_Choice")

Value = str | int | bool | None


class View(StrEnum):
    SUMMARY = "summary"
    SPLITS = "splits"
    CHOPS = "chops"
    COMPARE = "compare"
    PLAYOUT = "playout"
    FINISH = "finish"
    PLACES = "places"
    SHARES = "shares"
    WORKING = "working"


@dataclass(frozen=True)
class Help:
    text: str
    example: str
    kind: Literal["text", "player", "flag", "count", "file"] = "text"
    choices: tuple[str, ...] = ()


Who = str | int  # A player as typed, or a seat picked from a menu.

_SPLITS = ("icm", "chip chop", "room chop", "even", "premium", "generous")
_CLOSING_RULE = re.compile(rf"(?i)(?<![^\s,;(])({'|'.join(BountyRule)})[.)]?\s*$")


class OptionModel(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
        defer_build=True,
    )


class PoolOptions(OptionModel):
    pool: Annotated[
        str, Help("The prize pool: one sum, or what went in", "14 x 40 + 3 rebuys, less 10%")
    ] = ""
    entries: Annotated[str, Help("How many bought in, to work out the pool", "18")] = ""
    buyin: Annotated[str, Help("The price of one entry", "20")] = ""
    rebuys: Annotated[str, Help("How many rebuys, and their price if it differs", "5 x 20")] = ""
    addons: Annotated[str, Help("How many add-ons, and their price if it differs", "8 x 10")] = ""
    fee: Annotated[str, Help("What the house takes: 10%, 2 each, or one sum", "2 each")] = ""


class TableOptions(PoolOptions):
    stacks: Annotated[
        str, Help("Each player's chips, with or without names", "Ann 50k, Bob 30k, Cy 20k")
    ] = ""
    payouts: Annotated[
        str, Help("The prizes from first place down, as money or percents", "500 / 300 / 200")
    ] = ""
    blind: Annotated[str, Help("The big blind, to show stacks in big blinds", "2000")] = ""
    chips: Annotated[str, Help("The total chips in play, to catch a miscount", "100k")] = ""
    bounties: Annotated[
        str, Help("One bounty for each player, in order or by name", "Ann 20, Bob 35, Cy 10")
    ] = ""


class PotOptions(TableOptions):
    bounties: Annotated[
        str,
        Help("Each bounty, then any rule: by chips, or keep your own", "Ann 20, Bob 35, Cy 10"),
    ] = ""
    keep: Annotated[
        str, Help("Money left to play for: 100, 10% (of first) or 10% of pool", "100")
    ] = ""
    round: Annotated[str, Help("Round amounts to this unit", "5")] = ""
    save: Annotated[str, Help("Money for the bubble, out of first prize", "40")] = ""
    tip: Annotated[str, Help("A tip off every prize: a sum or a percent", "3%")] = ""
    bounty_rule: Annotated[
        str, Help("What becomes of the bounties", "by chips", choices=tuple(BountyRule))
    ] = ""


class TermOptions(PotOptions):
    premium: Annotated[str, Help("Extra for the leader: a share of the gap, or a sum", "25%")] = ""
    edge: Annotated[str, Help("An agreed skill edge", "Bob +20%")] = ""


class PrivateOption(OptionModel):
    private: Annotated[bool | None, Help("Show the answer to you alone", "yes", "flag")] = None


class ButtonOption(OptionModel):
    button: Annotated[
        Who, Help("Who has the button, with the players listed clockwise", "Ann", "player")
    ] = ""


class IcmOptions(TermOptions, PrivateOption, ButtonOption):
    view: Annotated[View | None, Help("Which figures to show", "splits", choices=tuple(View))] = (
        None
    )
    player: Annotated[Who, Help("Whose arithmetic the working view shows", "Ann", "player")] = ""


class KnockoutOption(OptionModel):
    knockout: Annotated[
        Knockout | None,
        Help("How bounties pay; progressive by default", "plain", choices=tuple(Knockout)),
    ] = None


class BubbleOptions(TableOptions, PrivateOption, KnockoutOption):
    caller: Annotated[
        Who, Help("Who is facing the all-in: a name, mention or seat", "Ann", "player")
    ] = ""
    shover: Annotated[Who, Help("Who is all-in: a name, mention or seat", "Bob", "player")] = ""
    posted: Annotated[str, Help("Chips that the caller has already put in", "300")] = ""


class AdviceOptions(OptionModel):
    private: Annotated[
        bool | None, Help("Show the answer to you alone; yes by default", "no", "flag")
    ] = None
    player: Annotated[Who, Help("Whom to advise; you by default", "Cy", "player")] = ""


class ShoveOptions(TableOptions, AdviceOptions, KnockoutOption, ButtonOption):
    blind: Annotated[str, Help("The blinds, and any ante", "500/1000 ante 125")] = ""
    against: Annotated[str, Help("Who is already all-in: one player or two", "Ann, Bob")] = ""
    hand: Annotated[str, Help("Your two cards, for a verdict on them", "AKs")] = ""


class OfferOption(OptionModel):
    offer: Annotated[str, Help("What is on offer, in amounts or words", "400 / 350 / 250")] = ""


class FairOptions(PotOptions, AdviceOptions, OfferOption):
    edge: Annotated[str, Help("How much better than the table you are", "+10%")] = ""


class DealOptions(TermOptions, OfferOption):
    split: Annotated[
        str, Help("Which split to offer; ICM by default", "room chop", choices=_SPLITS)
    ] = ""
    minutes: Annotated[str, Help("How long each offer stands; 10 by default", "5", "count")] = ""
    secret: Annotated[bool | None, Help("Hide the votes until all are in", "yes", "flag")] = None


class PayoutsOptions(PoolOptions):
    pool: Annotated[str, Help("The whole prize pool, if you know it", "$1,000")] = ""
    paid: Annotated[str, Help("How many places to pay, if not the usual number", "3")] = ""
    round: Annotated[str, Help("Round prizes to this unit, if not to a banknote", "5")] = ""
    private: Annotated[bool | None, Help("Try it out before you post it", "yes", "flag")] = None


class Options(IcmOptions, BubbleOptions, FairOptions, DealOptions, ShoveOptions):
    """Every command's options at once, since a reply's buttons lead from one to another."""

    @model_validator(mode="before")
    @classmethod
    def _with_the_rule_apart(cls, values: Any) -> Any:
        """Bounties may end in their rule, as in `20 each, by chips`."""
        if not isinstance(values, dict) or values.get("bounty_rule"):
            return values
        if not (rule := _CLOSING_RULE.search(text := str(values.get("bounties", "")))):
            return values
        return values | {"bounties": text[: rule.start()].rstrip(" \n,;("), "bounty_rule": rule[1]}

    def given(self) -> dict[str, Value]:
        return self.model_dump(exclude_defaults=True)

    def changed(self, **values: Value) -> Self:
        return self.model_validate(self.given() | values)

    def with_text(self, typed: Mapping[str, str]) -> Self:
        """Take options from a flag or a form, where all are text. Empty text clears one."""
        values = self.given()
        for name, text in typed.items():
            values.pop(name, None)
            if text := text.strip():
                with blame(name, text):
                    values[name] = _from_text(name, text)
        return self.model_validate(values)


def _from_text(name: str, text: str) -> Value:
    match name:
        case "private" | "secret":
            return choose(text, {"yes": True, "no": False, "true": True, "false": False})
        case "view":
            return choose(text, {view.value: view for view in View})
        case "knockout":
            return choose(text, {knockout.value: knockout for knockout in Knockout})
    return text


def choose(text: str, choices: Mapping[str, _Choice]) -> _Choice:
    """Look a word up, whatever its letter case, and with any of space, - or _ inside it."""
    word = re.sub(r"[\s_-]+", " ", text.casefold())
    if word in choices:
        return choices[word]
    first_names: dict[_Choice, str] = {}
    for name, choice in choices.items():
        first_names.setdefault(choice, name)
    raise InputError(f"Choose one of: {', '.join(first_names.values())}.", WHOLE_TEXT)
