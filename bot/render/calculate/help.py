"""The answer to /help: what ICM is, and examples that its buttons run."""

from typing import NamedTuple

from bot.options import Command
from bot.render.reply import Bold, Code, Line, Reply, line, say, small


class Example(NamedTuple):
    label: str
    command: Command
    options: dict[str, str]


_TABLE = {"stacks": "Ann 50k, Bob 30k, Cy 20k", "payouts": "$500 $300 $200"}
_BUBBLE = {"stacks": "Ann 20k, Bob 10k, Cy 10k, Dee 10k", "payouts": "$650 $350"}

EXAMPLES = {
    "table": Example("Price a table", Command.ICM, _TABLE),
    "fair": Example("Is it fair?", Command.FAIR, _TABLE | {"offer": "400/350/250", "player": "Cy"}),
    "call": Example("Should I call?", Command.BUBBLE, _BUBBLE | {"caller": "Dee", "shover": "Ann"}),
    "shove": Example("Shove or fold?", Command.SHOVE, _BUBBLE | {"blind": "1000", "hand": "K9s"}),
}
COUNTERS = ("I want 20 more", "Ann pays it", "leave 40 and round to fives")
REPORT = "Report a problem"

_COMMANDS = {
    "/payouts": "sets the prizes.",
    "/icm": "prices a table, beside the chops and a leader's premium.",
    "/fair": "judges an offer.",
    "/deal": "puts one to a vote. Players can counter in words.",
    "/bubble": "says what a call needs.",
    "/shove": "shows all-in ranges.",
    "/night": "records who won.",
    "/league": "has the season, the debts and the house rules.",
}


def render(contact: str, *, is_linked: bool) -> Reply:
    """`contact` is where problems are reported. A button stands for it if it `is_linked`."""
    return Reply(
        [
            line(Bold("Chips are not money")),
            line(
                "With prizes of $500, $300 and $200, all the chips win only $500, and one chip "
                "still wins $200."
            ),
            line(
                Bold("ICM"),
                ", the Independent Chip Model, gives the fair share: what a stack wins on "
                "average if equal players play on.",
            ),
            line(Bold("Through the evening")),
            *(line(Code(command), f" {job}") for command, job in _COMMANDS.items()),
            line(
                "Give the stacks once, and I remember them. Send ",
                Code("/icm"),
                " alone to paste them or attach a hand history, or long-press a message and "
                "pick Apps.",
            ),
            small("I move no money. Check that your card room or site allows deals and aids."),
            small("I store tables, deals and results. ", Code("/forget"), " erases you."),
            _how_to_report(contact, is_linked=is_linked),
            line(Bold("Try one, in private")),
        ]
    )


def _how_to_report(contact: str, *, is_linked: bool) -> Line:
    if is_linked:
        return small(f"If something is wrong, tap {REPORT}.")
    if contact:
        return small("Report a problem to ", Code(contact), ".")
    return small("Report a problem to whoever runs this bot: see its profile, or ask an admin.")


def how_to_ask(example: Example) -> Reply:
    options = " ".join(f"{name}: {text}" for name, text in example.options.items())
    return say("To ask this yourself: ", Code(f"/{example.command} {options}"))
