"""What a chart shows, as plain data that can be sent to another process to be drawn."""

from dataclasses import dataclass

from icm_core.money import Currency

MAX_ALT_TEXT = 1024
_LINE_IN_LETTERS = 2.5  # The height of a line, over the width of a digit.


@dataclass(frozen=True)
class Bars:
    """A group of bars for each row. Each series gives an amount for every row."""

    title: str
    rows: list[str]
    series: dict[str, list[int]]
    currency: Currency
    signed: bool = False

    def caption(self, amount: int) -> str:
        return self.currency.format(amount, signed=self.signed)

    @property
    def aspect(self) -> float:
        """Its height over its width, as for every chart."""
        return 0.26 + len(self.rows) * (0.04 * len(self.series) + 0.024)

    @property
    def alt_text(self) -> str:
        rows = (
            f"{row}: "
            + ", ".join(f"{name} {self.caption(bars[index])}" for name, bars in self.series.items())
            for index, row in enumerate(self.rows)
        )
        return _fitted(f"Bar chart. {self.title}. {'. '.join(rows)}.")


@dataclass(frozen=True)
class HeatMap:
    title: str
    rows: list[str]
    cells: list[list[float | None]]
    summary: str

    aspect = 0.92

    @property
    def alt_text(self) -> str:
        return _fitted(f"Heat map. {self.title}. {self.summary}")


@dataclass(frozen=True)
class HandGrid:
    """The 169 hands, row by row, coloured by which of two ranges hold them."""

    title: str
    hands: tuple[str, ...]
    icm: frozenset[str]
    chip_ev: frozenset[str]
    marked: str
    summary: str

    aspect = 1.12

    @property
    def alt_text(self) -> str:
        return _fitted(f"Chart of hands, 13 by 13. {self.title}. {self.summary}")


@dataclass(frozen=True)
class DrawnTable:
    """A table too big for a phone as text. Each panel has some of its columns, beside the names."""

    names: list[str]
    columns: dict[str, list[str]]
    panels: list[list[str]]
    width: int  # In letters.

    @property
    def lines(self) -> float:
        """Each panel has a line of heads, and half a line of space."""
        return len(self.panels) * (len(self.names) + 1.5)

    @property
    def aspect(self) -> float:
        return self.lines * _LINE_IN_LETTERS / self.width

    @property
    def alt_text(self) -> str:
        rows = (
            f"{name}: {'; '.join(cells[row] or '-' for cells in self.columns.values())}"
            for row, name in enumerate(self.names)
        )
        return _fitted(f"Table of {'; '.join(self.columns)}. {'. '.join(rows)}.")


@dataclass(frozen=True)
class Race:
    """Each player's total after each night. The `leaders` are labelled, and the `pack` is grey."""

    title: str
    rows: list[str]
    captions: list[str]  # Each leader's last total, as the table gives it.
    leaders: list[list[float]]
    pack: list[list[float]]

    aspect = 0.95

    @property
    def alt_text(self) -> str:
        totals = (f"{row}: {total}" for row, total in zip(self.rows, self.captions, strict=True))
        return _fitted(f"Line chart, night by night. {self.title}. {'. '.join(totals)}.")


Chart = Bars | HeatMap | HandGrid | DrawnTable | Race


def _fitted(text: str) -> str:
    return text if len(text) <= MAX_ALT_TEXT else text[: MAX_ALT_TEXT - 1] + "…"
