"""Messages about the channel's game: where a reply's stacks came from, and which game is meant."""

from collections.abc import Sequence
from dataclasses import replace

from bot.render.reply import Block, Bold, Code, Grid, Line, Moment, Person, Reply, line, small
from icm_core.game.state import ChipCount, Game
from icm_core.reading.request import Link, Purpose

_MOST_NAMES = 9


def with_source(reply: Reply, link: Link) -> Reply:
    """Say where stacks that were not typed came from, and when they do not count for the game."""
    said = source(link, "Edit")
    if link.purpose is Purpose.WHAT_IF:
        said = [*said, small("This is a what-if. The channel's game is unchanged.")]
    return replace(reply, blocks=[*reply.blocks, *said])


def source(link: Link, button: str) -> list[Line]:
    if not (link.is_borrowed and link.counted_by and link.counted_at):
        return []
    whose, when = Person(link.counted_by), Moment(link.counted_at, "relative")
    return [small("Using ", whose, "'s table from ", when, f". {button} changes it.")]


def which_table(counts: Sequence[ChipCount], *, reveals: bool) -> Reply:
    question = "Are these still the stacks?" if len(counts) == 1 else "Which table do you mean?"
    blocks: list[Block] = [line(Bold(question))]
    for count in counts:
        table = count.table
        seats = [seat for seat, player in enumerate(table.players) if player.chips]
        chips = [table.write_chips(table.chips[seat]) for seat in seats[:_MOST_NAMES]]
        blocks += [
            line(Person(count.by), "'s table from ", Moment(count.at, "relative"), ":"),
            Grid([table.name(seat) for seat in seats[:_MOST_NAMES]], {"Chips": chips}),
        ]
        if len(seats) > _MOST_NAMES:
            blocks.append(small(f"And {len(seats) - _MOST_NAMES} more."))
    if reveals:
        blocks.append(line("Only you have seen this table. Using it shows it to the channel."))
    return Reply(blocks)


def table_labels(counts: Sequence[ChipCount]) -> list[str]:
    if len(counts) == 1:
        return ["Use these stacks"]
    names = (", ".join(map(count.table.name, range(len(count.table)))) for count in counts)
    return [f"{number}. {listed}" for number, listed in enumerate(names, 1)]


def which_prizes(deal: str, left: str) -> Reply:
    about = line("Deal ", Code(deal), f" is agreed, and left {left} to play for.")
    return Reply([line(Bold("Which money do you mean?")), about])


def which_game(game: Game) -> Reply:
    names = [player.name for player in game.players]
    listed = ", ".join(names[:_MOST_NAMES]) + ("…" if len(names) > _MOST_NAMES else "")
    when = Moment(game.updated_at, "relative")
    about = line("There was a game here ", when, f", with {listed}." if names else ".")
    return Reply([line(Bold("Is this the same game?")), about])
