"""Compress a file's long lists into one text each, for a process that only passes them on.

Copying or storing 100,000 objects takes a second, and their text a few milliseconds.
"""

import gzip
import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from io import BytesIO
from typing import Any, ClassVar, Self, TypeVar

from icm_core.reading.fields.entries import Entry
from icm_core.reading.fields.payouts import Rung
from icm_core.reading.text.budget import spend
from icm_core.reading.text.figures import Amount

_Item = TypeVar("_Item", Entry, Rung)

_MOST_UNPACKED = 200


@dataclass(frozen=True)
class _Packed(Sequence[_Item]):
    """A line of JSON for each item, with its amount and `columns`, in gzip and then base 64.

    This is stored as it is, so a new column goes at the end.
    """

    size: int
    text: str

    kind: ClassVar[type]
    columns: ClassVar[tuple[str, ...]]

    @classmethod
    def if_long(cls, items: Sequence[_Item]) -> Self | Sequence[_Item]:
        if len(items) <= _MOST_UNPACKED or isinstance(items, cls):
            return items
        lines = "\n".join(map(cls._line, items)).encode()
        return cls(len(items), b64encode(gzip.compress(lines, 1, mtime=0)).decode())

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[_Item]:
        spend(self.size)
        for line in gzip.GzipFile(fileobj=BytesIO(b64decode(self.text))):
            (value, unit, currencies, text), *others = json.loads(line.decode())
            amount = Amount(Decimal(value), unit, tuple(currencies), text)
            yield self.kind(amount, **dict(zip(self.columns, others, strict=False)))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    @classmethod
    def _line(cls, item: _Item) -> str:
        amount = item.amount
        figures = [str(amount.value), amount.unit, amount.currencies, amount.text]
        return json.dumps([figures, *(getattr(item, column) for column in cls.columns)])


class PackedEntries(_Packed[Entry]):
    kind, columns = Entry, ("name", "position")


class PackedRungs(_Packed[Rung]):
    kind, columns = Rung, ("count", "place", "is_ticket")
