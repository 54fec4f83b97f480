"""The answer to /icm: the frame that its views share, with its chart and its menus."""

from collections.abc import Sequence

import numpy as np

from bot.render import wording
from bot.render.calculate import compare, icm_summary, icm_views, lead, playout
from bot.render.files import exports
from bot.render.grids import ORDINARY_NAME, shorten
from bot.render.notes import framed, worded
from bot.render.pictures.charts import Bars
from bot.render.reply import Block, Bold, Line, Menu, Part, Reply, line, small
from bot.render.wording import CAPPED_NAMES, SPLIT_NAMES, Rows
from icm_core.notes import Note
from icm_core.pricing.compare import compare as compared
from icm_core.pricing.quote import Quote
from icm_core.reading.options import View
from icm_core.table import FINAL_TABLE
from icm_core.terms import Premium, Split

_VIEW_LABELS = {
    View.SUMMARY: "Summary",
    View.SPLITS: "All splits side by side",
    View.CHOPS: "Who gains and who loses against ICM",
    View.COMPARE: "Compare other stacks and prizes",
    View.PLAYOUT: "Played out, with blinds and position",
    View.FINISH: "Chance of each place",
    View.PLACES: "Equity by place",
    View.SHARES: "Chip share against prize share",
    View.WORKING: "The arithmetic, step by step",
}
_VIEWS_WITH_PREMIUMS = (View.SUMMARY, View.SPLITS, View.CHOPS, View.PLAYOUT)
_SHALLOW_BLINDS = 10
_NAMES_IN_FULL = 6  # More than this would take the room that the tables need.


def render(quote: Quote, view: View, player: int, notes: Sequence[Note]) -> Reply:
    table, rows, played = quote.table, Rows(quote.table), quote.played_out
    chart, footnotes = _chart(quote, rows), _left_aside(quote, view)
    match view:
        case View.SUMMARY:
            body, footnotes = icm_summary.render(quote, rows)
        case View.COMPARE:
            comparison = compared(quote.pot)
            body = compare.body(quote, comparison, rows)
            chart = compare.chart(quote, comparison, rows)
        case View.PLAYOUT if played:
            body = playout.body(quote, played, rows)
        case View.WORKING:
            body = icm_views.working(quote, player)
        case _:
            body = icm_views.TABLES[view](quote, rows)
    if played and view in (View.SUMMARY, View.PLAYOUT):
        footnotes += playout.footnotes(quote, played)
        footnotes += playout.margin_notes(quote) if view is View.PLAYOUT else []
    elif played:
        body = [*body, lead.earned(quote, rows).line]

    files = {}
    if len(table) > FINAL_TABLE:
        average = table.write_chips(round(table.chips.mean()))
        footnotes.append(
            f"The average of {len(table):,} stacks is {average}. Everyone is in the CSV."
        )
        files = exports.attachable({"everyone.csv": exports.quote_csv(quote)})
    said = worded(notes, table.currency)
    footnotes += [text for text, is_warning in said if not is_warning] + _reading_remarks(quote)
    warnings = [remark for remark in said if remark.is_warning]
    blocks = framed(warnings, [_heading(quote, view)], body)
    given = _sentences([_stacks(rows), wording.prizes_line(table)])
    if table.blind == 1:
        footnotes.insert(0, "The stacks are in big blinds.")
    foot = small(*given[:-1], " ".join([".", *footnotes]))
    return Reply([*blocks, foot], chart, files, _menu(quote, view), keeps_to_two_screens=True)


def remarks(quote: Quote) -> list[str]:
    """Every remark on the figures, for those who get the figures without the reply."""
    flags = [
        flag
        for split in (Split.CHIP, Split.ROOM, Split.EVEN)
        for flag in icm_views.flags(quote, split)
    ]
    notes = [*_reading_remarks(quote), *flags, *lead.cap_remarks(quote)]
    if played := quote.played_out:
        notes.append(lead.earned(quote, Rows(quote.table)).text)
        notes += [*playout.footnotes(quote, played), *playout.margin_notes(quote)]
    return notes


def _heading(quote: Quote, view: View) -> Line:
    table, total = quote.table, quote.table.currency.format(quote.pot.total)
    if table.currency.is_percent:
        total += " of the pool"
    title: list[Part] = (
        [Bold(f"Fair shares of {total}"), ", by ICM"]
        if view is View.SUMMARY
        else [Bold(f"{len(table):,} players · {total} to split")]
    )
    terms = _sentences(wording.terms_lines(table, quote.pot.terms))
    return line(*title, ". ", *terms[:-1], ".") if terms else line(*title)


def _stacks(rows: Rows) -> Line:
    if len(rows.names) <= _NAMES_IN_FULL:
        return wording.stacks_line(rows.table)
    stacks = map("{} {}".format, shorten(rows.names, ORDINARY_NAME), rows.chips())
    return line("Stacks: ", " · ".join(stacks))


def _sentences(blocks: Sequence[Block]) -> list[Part]:
    """Run lines together into one paragraph."""
    return [part for block in blocks if isinstance(block, Line) for part in (*block.parts, ". ")]


def _left_aside(quote: Quote, view: View) -> list[str]:
    """Name the terms that were asked for but that this view ignores."""
    terms, plain_icm = quote.pot.terms, view not in (View.SPLITS, View.CHOPS)
    asked = {
        "the premium": view not in _VIEWS_WITH_PREMIUMS and terms.premium,
        "the edge": plain_icm and terms.edges,
        "the rounding": view in (View.PLACES, View.SHARES) and terms.unit > 1,
        "the bounties": quote.table.bounty_pool,
    }
    names = [name for name, is_left in asked.items() if is_left]
    return [f"This view leaves out {wording.listed(names)}."] if names else []


def _reading_remarks(quote: Quote) -> list[str]:
    table, pot, money = quote.table, quote.pot, quote.table.currency.format
    notes = []
    if out := int(np.count_nonzero(~pot.alive)):
        notes.append(f"{wording.count(out, 'player')} with no chips: lowest place in every split.")
    if pot.prizes[0] < pot.prizes[1]:
        notes.append(f"After the terms, first prize ({money(pot.prizes[0])}) is below second.")
    if (odd := pot.total % pot.terms.unit) and not table.currency.is_percent:
        seat = next(seat for seat, amount in enumerate(quote.icm) if amount % pot.terms.unit)
        notes.append(f"Under ICM, the odd {money(odd)} goes to {table.name(seat)}.")
    if table.blind and not quote.played_out:  # Which measures what this guesses at.
        depth = float(table.chips[pot.alive].mean()) / table.blind
        verdict = (
            "shallow, so blinds and position matter, which ICM ignores"
            if depth < _SHALLOW_BLINDS
            else "deep enough to leave room for skill, which ICM ignores"
        )
        average = wording.decimal(depth, table.currency, ",.1f")
        notes.append(f"Stacks average {average} big blinds: {verdict}.")
    return notes


def _chart(quote: Quote, rows: Rows) -> Bars:
    splits = {"ICM": quote.icm}
    if quote.pot.terms.edges:
        splits["Edge"] = quote.splits[Split.EDGE]
    splits |= {premium.name: premium.amounts for premium in quote.premiums}
    splits[SPLIT_NAMES[Split.CHIP]] = quote.splits[Split.CHIP]
    series = {name: [amounts[seat] for seat in rows.seats] for name, amounts in splits.items()}
    return Bars("From ICM to a chip chop", rows.numbered, series, quote.table.currency)


def _menu(quote: Quote, view: View) -> Menu:
    table = quote.table
    views = {other: _VIEW_LABELS[other] for other in icm_views.views_for(table)}
    if len(table) > FINAL_TABLE:
        return Menu(views)
    players = [table.name(seat) for seat in range(len(table))] if view is View.WORKING else []
    can_play_out = View.PLAYOUT in views and view is not View.PLAYOUT
    offers = _offers(quote, view)
    can_accept = view in _VIEWS_WITH_PREMIUMS
    return Menu(views, players, offers, can_play_out, can_accept, quote.pot.is_played_out)


def _offers(quote: Quote, view: View) -> dict[Split | Premium, str]:
    offers: dict[Split | Premium, str] = {split: SPLIT_NAMES[split] for split in quote.splits}
    for split in quote.capped_chops:  # Offered only from the view that shows its amounts.
        del offers[split]
        if view is View.SPLITS:
            offers[split] = CAPPED_NAMES[split]
    for premium in quote.premiums_on_show if view in _VIEWS_WITH_PREMIUMS else ():
        is_typed = isinstance(premium.proposal, Premium)
        label = f"Leader premium, {premium.name} of the gap" if is_typed else premium.name
        offers[premium.proposal] = label
    return offers
