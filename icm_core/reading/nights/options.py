"""A night's options, and how a file, a summary or a typed result fills them in."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Self

from icm_core.errors import WHOLE_TEXT, InputError, blame
from icm_core.names import in_quotes
from icm_core.reading.fields.finishers import Placed, read_result
from icm_core.reading.fields.stars_summary import read_summary
from icm_core.reading.fields.takings import Price, Takings, read_takings
from icm_core.reading.formats.decoding import text_of
from icm_core.reading.nights.pasted import as_order
from icm_core.reading.options import OptionModel
from icm_core.reading.text.budget import spend
from icm_core.reading.text.dates import read_day
from icm_core.reading.text.words import tidy

_LONGEST_ORDER = 30_000
_WANTED = "Send a PokerStars tournament summary, or a list of the players, as a text file."


class NightOptions(OptionModel):
    order: str = ""
    payouts: str = ""
    buyin: str = ""
    rebuys: str = ""
    date: str = ""
    addons: str = ""
    entries: str = ""
    pool: str = ""
    fee: str = ""
    knockouts: str = ""
    weight: str = ""
    night: str = ""  # The code of the night that this corrects.
    version: int = 0  # A digest of that night, as it stood when the form was opened.
    lists_the_deal: bool = False  # The order starts with the players of that night's deal.
    game: str = ""  # The code of the game that this is the result of.
    is_new: bool = False  # It was said to be none of the nights that are stored.
    picked: str = ""  # The finishers who have been picked from a menu, one on each line.
    started: str = ""  # The moment that a summary gives.

    def filled(self, texts: dict[str, str]) -> Self:
        """Fill in the options that are empty. A typed one is never replaced."""
        return self.model_copy(update={k: v for k, v in texts.items() if not getattr(self, k)})


def with_file(typed: NightOptions, data: bytes) -> NightOptions:
    """Take the order from a file. Of a summary, only what a night records is kept."""
    spend(len(data))
    with blame("file"):
        if typed.order:
            raise InputError("Give the order or a file, not both.")
        try:
            text = "\n".join(text_of(data).splitlines()).strip("\ufeff \n")
        except InputError:
            raise InputError(f"That is not text. {_WANTED}") from None
        if not text or re.search(r"(?m)^Seat \d+: ", text):
            raise InputError(f"That is {'a hand history' if text else 'empty'}. {_WANTED}")
        typed = with_summary(typed.filled({"order": text}), dealt=0)
        if len(typed.order) > _LONGEST_ORDER:
            raise InputError(f"A night's list can be up to {_LONGEST_ORDER:,} characters long.")
    return typed


def with_summary(typed: NightOptions, dealt: int) -> NightOptions:
    """If the order is a tournament summary or a table, return the options that say the same."""
    if not (summary := read_summary(typed.order)):
        return typed.model_copy(update={"order": as_order(typed.order)})
    lines = [f"{place}. {in_quotes(tidy(who))}" for place, who in enumerate(summary.names, 1)]
    said = {"order": "\n".join(lines[dealt:]), "started": str(summary.started or "")}
    return typed.model_copy(update=said).filled(summary.options)


def with_result(typed: NightOptions, dealt: int, today: date) -> tuple[NightOptions, list[Placed]]:
    """Read the order, which may say other options too."""
    result = read_result(typed.order, first=dealt + 1)
    with suppress(InputError):  # A date that cannot be read is only a title.
        if result.date and read_day(result.date, today) <= today:
            typed = typed.filled({"date": result.date})
    return with_takings(typed, result.takings).filled({"payouts": result.payouts}), result.finishers


def with_pool_parts(typed: NightOptions) -> NightOptions:
    """Share a pool that is written as entries out among the options for its parts."""
    facts = read_takings(typed.pool, "pool") if typed.pool else Takings()
    if facts == Takings(pool=facts.pool):
        return typed
    if facts.added:
        message = "Give the pool as one sum, or write the added money in the payouts."
        raise InputError(message, WHOLE_TEXT)
    if facts.pool and facts != Takings(pool=facts.pool, entries=facts.entries):
        worked_out = replace(facts, pool=None).pool_amount
        if not worked_out or worked_out.value != facts.pool.value:
            message = f"A pool of {facts.pool.text} disagrees with the entries."
            raise InputError(message, facts.pool.span)
    parts = with_takings(NightOptions(), facts).model_dump(exclude_defaults=True)
    typed = typed.model_copy(update={"pool": ""}).filled(parts)
    for option, text in parts.items():
        if not _says(given := getattr(typed, option), text):
            raise InputError(f"That disagrees with “{given[:30]}” under {option}.", WHOLE_TEXT)
    return typed


def _says(given: str, text: str) -> bool:
    """Whether an option says the same, perhaps with a currency sign or a price as well."""
    given, text = (re.sub("[$€£]", "", each) for each in (given, text))
    return text in (given, given.partition(" at ")[0])


def with_takings(typed: NightOptions, facts: Takings) -> NightOptions:
    def priced(price: Price | None) -> str:
        return "+".join(part.written for part in price.parts) if price else ""

    texts = {"entries": str(facts.entries or ""), "buyin": priced(facts.buyin)}
    for option, bought in {"rebuys": facts.rebuys, "addons": facts.addons}.items():
        if bought:
            texts[option] = f"{bought.times} at {priced(bought.price)}".removesuffix(" at ")
    if facts.fee:
        texts["fee"] = facts.fee.amount.written + " each" * facts.fee.is_for_each
    return typed.filled(texts | {"pool": facts.pool.written if facts.pool else ""})
