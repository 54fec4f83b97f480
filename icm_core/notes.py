"""Remarks on how the input was read, as data. `bot/render/notes.py` words them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto


class Topic(StrEnum):
    """These are stored, so none may be renamed or removed."""

    TEXT = auto()  # A whole sentence, as format 1 stored it.

    HOUSE_RULE = auto()
    HOUSE_PAYOUTS = auto()
    HOUSE_CURRENCY = auto()
    HOUSE_STYLE = auto()
    HOUSE_UNKNOWN = auto()
    POSTED_PAYOUTS = auto()

    POOL_FROM_ENTRIES = auto()
    PERCENTS_OF_POOL = auto()
    READ_AS_MONEY = auto()
    LONGER_LADDER = auto()
    LOWEST_FIRST = auto()
    LEFT_FOR_LOWER_PLACES = auto()
    PLACE_PAID = auto()
    PLACES_PAID = auto()

    UNNAMED_STACKS = auto()
    BLINDS_AS_PLAYERS = auto()
    DROPPED_SUFFIX = auto()
    POSSIBLE_TOTAL = auto()

    TERMS_LEFT_OUT = auto()
    BUYIN_FEE = auto()

    READ_LIST = auto()
    READ_ROWS = auto()
    READ_PRIZE_ROWS = auto()
    READ_SEAT_LINES = auto()
    READ_HAND = auto()
    READ_LATEST_HAND = auto()
    READ_LOG = auto()
    READ_LEDGER = auto()
    READ_HRC = auto()
    READ_HRC_PRIZES = auto()
    STACKS_REPLACED = auto()
    SKIPPED_TITLE = auto()
    SKIPPED_ROW = auto()
    PLAYERS_OUT = auto()
    TOURNAMENT_OVER = auto()
    ONE_TABLE = auto()
    OTHER_TABLES = auto()
    LAST_TABLE = auto()
    READ_OPEN_LOG = auto()
    UNKNOWN_LINES = auto()
    HRC_OTHER_TABLES = auto()
    HRC_AVERAGE_BOUNTY = auto()
    CHIPS_COLUMN = auto()
    SKIPPED_TEXT = auto()
    DEAD_SMALL_BLIND = auto()
    SITE_PAYS = auto()


class Level(StrEnum):
    REMARK = auto()
    WARNING = auto()


@dataclass(frozen=True)
class Note:
    topic: Topic
    level: Level
    values: Mapping[str, int | str]  # Money is in minor units.


def remark(topic: Topic, **values: int | str) -> Note:
    return Note(topic, Level.REMARK, values)


def warning(topic: Topic, **values: int | str) -> Note:
    return Note(topic, Level.WARNING, values)
