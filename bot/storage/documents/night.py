"""A night, as it is stored."""

from datetime import datetime

from bot.storage.documents.base import Document, Part
from bot.storage.documents.deal import CurrencyPart, VoidPart
from icm_core.league.nights import Costs, Finisher, Night, Record


class _Finisher(Part):
    key: str
    name: str
    place: int | None
    won: int
    rebuys: int = 0
    addons: int = 0
    knockouts: int = 0


class _Costs(Part):
    buyin: int
    rebuy: int
    addon: int
    unnamed_rebuys: int
    unnamed_addons: int


class _Record(Part):
    by: int
    at: datetime
    played_at: datetime
    currency: CurrencyPart
    entries: int
    finishers: tuple[_Finisher, ...]
    costs: _Costs | None = None

    def load(self) -> Record:
        finishers = tuple(Finisher(**each.model_dump()) for each in self.finishers)
        costs = Costs(**self.costs.model_dump()) if self.costs else None
        currency = self.currency.load()
        return Record(self.by, self.at, self.played_at, currency, self.entries, finishers, costs)


class NightDocument(Document):
    records: tuple[_Record, ...]
    dealt: int
    void: VoidPart | None

    def load(self) -> Night:
        records = tuple(record.load() for record in self.records)
        return Night(records, self.dealt, self.void.load() if self.void else None)
