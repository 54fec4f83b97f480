"""Draw a chart as a PNG that stays legible at a phone's width."""

from io import BytesIO
from itertools import accumulate
from math import isqrt
from textwrap import fill

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.text import Text

from bot.render.grids import column_widths, shorten
from bot.render.pictures.charts import Bars, Chart, DrawnTable, HandGrid, HeatMap, Race
from bot.render.pictures.lettering import drawable, labels

# Distinct to colour-blind eyes too.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9")
_LINES = ("#0072b2", "#c24e00", "#007a59", "#a8467f", "#222222", "#8a6d00", "#5e3c99", "#5f6b73")
_MOST_DOTS = 12  # On a line. A longer one has a dot only at its end.
_LABEL_GAP = 0.08  # Of the height of the plot.
_STYLE = {
    "font.size": 11,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
    "text.parse_math": False,  # A `$` in a name is not mathematics.
}
_INCHES_WIDE = 5
_TITLE_LETTERS = 42  # To a line.
_TITLE_SHARE = 0.92  # Of the width, at most. Wide letters are drawn smaller.
_DIGIT_INCHES = 0.098
# By whether a hand is played under ICM, and for chips: its legend, fill and ink.
_CELLS = {
    (True, True): ("Both", "#005a8f", "white"),
    (True, False): ("ICM only", "#8fd0f5", "black"),
    (False, True): ("Chip EV only", "#e69f00", "black"),
    (False, False): ("Fold", "#eeeeee", "#555555"),
}


def png(chart: Chart) -> bytes:
    with rc_context(_STYLE):  # type: ignore[arg-type]
        figure = _figure(chart)
        for text in figure.findobj(Text):
            text.set_text(drawable(text.get_text()))
        if not isinstance(chart, DrawnTable):
            lines = fill(drawable(chart.title), _TITLE_LETTERS)
            title = figure.suptitle(lines, fontweight="bold", fontsize=12)
            share = title.get_window_extent().width / figure.bbox.width
            title.set_fontsize(12 / max(share / _TITLE_SHARE, 1))
        image = BytesIO()
        figure.savefig(image, format="png", dpi=160)
    return image.getvalue()


def _figure(chart: Chart) -> Figure:
    match chart:
        case Bars():
            return _bars(chart)
        case HeatMap():
            return _heat_map(chart)
        case HandGrid():
            return _hand_grid(chart)
        case DrawnTable():
            return _table(chart)
        case Race():
            return _race(chart)


def _sheet(chart: Chart, inches: float = _INCHES_WIDE) -> Figure:
    return Figure(figsize=(inches, inches * chart.aspect), layout="constrained")


def _bars(chart: Bars) -> Figure:
    count = len(chart.series)
    figure = _sheet(chart)
    axes = figure.add_subplot()
    rows, thickness = np.arange(len(chart.rows)), 0.84 / count
    names = labels(list(chart.series))
    for index, (name, lengths) in enumerate(zip(names, chart.series.values(), strict=True)):
        colours = [_COLOURS[index if length >= 0 else 1] for length in lengths]
        offset = (index - (count - 1) / 2) * thickness
        drawn = axes.barh(rows + offset, lengths, thickness, label=name, color=colours)
        axes.bar_label(drawn, list(map(chart.caption, lengths)), padding=3, fontsize=10)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_yticks(rows, labels(chart.rows))
    axes.set_xticks([])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.margins(x=0.3)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if count > 1:
        figure.legend(
            loc="outside lower center",
            ncols=count,
            frameon=False,
            fontsize=10,
            handlelength=1,
            handletextpad=0.4,
            columnspacing=0.8,
        )
    return figure


def _heat_map(chart: HeatMap) -> Figure:
    size = len(chart.rows)
    inches = max(_INCHES_WIDE, 1.6 + 0.36 * size)
    figure = _sheet(chart, inches)
    axes = figure.add_subplot()
    cells = np.array(chart.cells, dtype=float)
    known = cells[~np.isnan(cells)]
    # One huge factor, as in a satellite, must not wash out the rest.
    low, high = known.min(initial=1), min(known.max(initial=1.5), 5)
    axes.imshow(cells, cmap="YlOrRd", vmin=low, vmax=high, aspect="auto")
    for (row, column), factor in np.ndenumerate(cells):
        if not np.isnan(factor):
            axes.text(
                column,
                row,
                f"{factor:.2f}" if factor < 10 else f"{factor:.0f}" if factor < 1000 else "999+",
                ha="center",
                va="center",
                fontsize=12 if size <= 6 else 9,
                color="white" if factor > low + 0.6 * (high - low) else "black",
            )
    axes.set_yticks(range(size), labels(chart.rows))
    axes.set_xticks(range(size), [str(seat + 1) for seat in range(size)])
    axes.set(xlabel="Shover's seat", ylabel="Caller")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure


def _hand_grid(chart: HandGrid) -> Figure:
    figure = _sheet(chart)
    axes, side = figure.add_subplot(), isqrt(len(chart.hands))
    for index, hand in enumerate(chart.hands):
        row, column = divmod(index, side)
        _, colour, ink = _CELLS[hand in chart.icm, hand in chart.chip_ev]
        axes.add_patch(Rectangle((column, row), 1, 1, facecolor=colour, edgecolor="white"))
        axes.text(column + 0.5, row + 0.53, hand, ha="center", va="center", fontsize=10, color=ink)
        if hand == chart.marked:
            axes.add_patch(
                Rectangle((column, row), 1, 1, fill=False, linewidth=3, zorder=2, clip_on=False)
            )
    axes.set(xlim=(0, side), ylim=(side, 0))
    axes.set_axis_off()
    figure.legend(
        handles=[Patch(label=label, color=colour) for label, colour, _ in _CELLS.values()],
        loc="outside lower center",
        ncols=len(_CELLS),
        frameon=False,
        handlelength=1,
        columnspacing=1,
    )
    return figure


def _table(chart: DrawnTable) -> Figure:
    """Across, the unit is the width of a digit; down, it is a line."""
    inches = chart.width * _DIGIT_INCHES
    figure = Figure(figsize=(inches, inches * chart.aspect))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-0.5, chart.width + 0.5), ylim=(chart.lines, 0))
    axes.set_axis_off()
    widths = column_widths(chart.columns)
    fullest = max(sum(widths[head] for head in panel) for panel in chart.panels)
    names = _row_names(chart.names, chart.width - fullest)
    left = max(map(len, names))
    for index, panel in enumerate(chart.panels):
        top = 0.75 + index * chart.lines / len(chart.panels)
        for row, name in enumerate(names, 1):
            if row % 2:
                axes.axhspan(top + row - 0.5, top + row + 0.5, color="#e8edf2", linewidth=0)
            axes.text(0, top + row, name, va="center_baseline")
        edges = np.cumsum([widths[head] for head in panel])
        for head, edge in zip(panel, left + edges * (chart.width - left) / fullest, strict=True):
            for row, cell in enumerate([head, *chart.columns[head]]):
                weight = "normal" if row else "bold"
                axes.text(edge, top + row, cell, ha="right", va="center_baseline", weight=weight)
    return figure


def _race(chart: Race) -> Figure:
    figure = _sheet(chart)
    axes, nights = figure.add_subplot(), len(chart.leaders[0])
    for totals in chart.pack:
        axes.plot([0, *totals], color="#cccccc", linewidth=1)
    low, high = min(0, *map(min, chart.leaders + chart.pack)), max(1, *map(max, chart.leaders))
    gap = (high - low) * _LABEL_GAP
    heights = _spread([totals[-1] for totals in chart.leaders], gap, low)
    dots = slice(1 if nights <= _MOST_DOTS else -1, None)
    named = zip(labels(chart.rows), chart.captions, chart.leaders, heights, _LINES, strict=False)
    for name, caption, totals, height, colour in reversed(list(named)):
        axes.plot([0, *totals], "o-", color=colour, linewidth=2.4, markevery=dots, clip_on=False)
        axes.annotate(
            f"{name} · {caption}",
            (nights, totals[-1]),
            (nights * 1.1, height),
            color=colour,
            fontsize=13,
            va="center",
            arrowprops={"arrowstyle": "-", "color": colour, "linestyle": ":", "relpos": (0, 0.5)},
        )
    axes.set(xlim=(0, nights), ylim=(low, max(high, *heights) + gap / 2))
    axes.set_xlabel("Night", fontsize=13)
    axes.locator_params(integer=True, nbins=5)
    axes.tick_params(length=0, labelsize=12)
    axes.grid(axis="y", color="#eeeeee")
    axes.spines[["top", "right", "left"]].set_visible(False)
    return figure


def _spread(heights: list[float], gap: float, floor: float) -> list[float]:
    """Move labels, highest first, until each is a `gap` below the last and above the floor."""
    lowered = accumulate(heights, lambda above, height: min(height, above - gap))
    return [max(at, floor + gap * (len(heights) - row - 0.5)) for row, at in enumerate(lowered)]


def _row_names(names: list[str], width: int) -> list[str]:
    """Number the rows if the font lacks part of any name."""
    if list(map(drawable, names)) == names:
        return shorten(names, width)
    return labels([f"{row} {name}" for row, name in enumerate(names, 1)], width)
