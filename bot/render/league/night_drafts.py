"""The questions and the preview for a night that is not saved yet."""

from collections.abc import Sequence

from bot.render import wording
from bot.render.grids import shorten
from bot.render.league.night import day, facts, podium
from bot.render.reply import Block, Bold, Code, Moment, Person, Reply, line, small
from icm_core.game.state import Game
from icm_core.league.house import House
from icm_core.league.nights import Night
from icm_core.reading.nights.picking import Picking

_NAMED = 4


def preview(night: Night, house: House, game: str, strangers: Sequence[str]) -> Reply:
    blocks: list[Block] = [line(Bold(f"Not saved yet · {day(night.record, house)}")), *facts(night)]
    if strangers:
        names = wording.listed(list(strangers))
        blocks.append(line(f"⚠️ I took {names} to be in the deal, under another name."))
    if night.dealt and (missing := night.record.entries - len(night.record.finishers)):
        blocks.append(line(f"{missing:,} more played. To add them, tap ", Bold("Change it"), "."))
    if game:
        blocks.append(small("This is game ", Code(game), ", which the season counts once."))
    if typed := [each.name for each in night.record.finishers if each.key and not each.person]:
        blocks.append(small(f"Listed by name, not by Discord account: {wording.listed(typed)}."))
    return Reply(blocks)


def which_game(games: Sequence[Game | Night]) -> Reply:
    blocks: list[Block] = [line(Bold("Which game is this?"), " A game counts once.")]
    for number, game in enumerate(games, 1):
        title = Bold(f"Game {number}" if games[1:] else "The game")
        if isinstance(game, Night):
            how = "a deal" if game.dealt else "a night"
            prizes = game.record.currency.format(game.record.paid_out)
            blocks.append(line(title, f": {how} for {prizes}, ", Moment(game.record.played_at)))
            blocks.append(line(podium(game)))
            continue
        blocks.append(
            line(title, ": begun by ", Person(game.begun_by), ", ", Moment(game.updated_at))
        )
        if names := shorten([each.name for each in game.players[:_NAMED] if each.name], 14):
            blocks.append(line(" · ".join(names)))
        if payouts := game.payouts:
            top = " / ".join(map(payouts.currency.format, payouts.prizes[:_NAMED]))
            blocks.append(line(f"Pays {top}{' …' if payouts.prizes[_NAMED:] else ''}"))
    return Reply(blocks)


def picking(order: Picking) -> Reply:
    names, placed = order.names, order.placed
    left = [shown for name, shown in names.items() if name not in placed]
    ranked = (line(Bold(f"{place}"), f" {names[name]}") for place, name in enumerate(placed, 1))
    title = line(Bold("Pick the finishing order"))
    return Reply([title, *ranked, small(f"Still to place: {wording.listed(left)}.")])
