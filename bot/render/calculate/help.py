"""The answer to /help: what ICM is, and examples that its buttons run."""

from typing import NamedTuple

from bot.options import Command
from bot.render.reply import Bold, Code, Reply, line, say, small


class Example(NamedTuple):
    label: str
    command: Command
    options: dict[str, str]


_TABLE = {"stacks": "Ann 50k, Bob 30k, Cy 20k", "payouts": "$500 $300 $200"}
_BUBBLE = {"stacks": "Ann 20k, Bob 10k, Cy 10k, Dee 10k", "payouts": "$650 $350"}
_PERCENTS = {"payouts": "50% 30% 20%", "pool": "$1,000", "keep": "100", "round": "5"}
_FIELD = {
    "stacks": "Ann 80k, Bob 120k, 35k x140",
    "payouts": "1st 5000, 2nd 3000, 3rd-9th 800, 10th-135th 150",
}

# The keys are in buttons' ids, so they stay.
EXAMPLES = {
    "table": Example("Price a table", Command.ICM, _TABLE),
    "fair": Example("Is it fair?", Command.FAIR, _TABLE | {"offer": "400/350/250", "player": "Cy"}),
    "call": Example("Should I call?", Command.BUBBLE, _BUBBLE | {"caller": "Dee", "shover": "Ann"}),
    "shove": Example("Shove or fold?", Command.SHOVE, _BUBBLE | {"blind": "1000", "hand": "K9s"}),
    "terms": Example("Percents", Command.ICM, _TABLE | _PERCENTS),
    "field": Example("A big field", Command.ICM, _FIELD),
    "satellite": Example(
        "A satellite", Command.ICM, {"stacks": "90k 60k 35k 15k", "payouts": "2 seats of 1100, 300"}
    ),
}
COUNTERS = ("I want 20 more", "Ann pays it", "leave 40 and round to fives")


def render() -> Reply:
    return Reply(
        [
            line(Bold("Chips are not money")),
            line(
                "Say the prizes are $500, $300 and $200. Win every chip and you still get only "
                "$500. Hold one chip and you still get $200."
            ),
            line(
                Bold("ICM"),
                " is the fair share: what a stack wins on average if equal players play on.",
            ),
            line(Bold("A chip chop"), " splits all the money by chips. It overpays big stacks."),
            line(Bold("A room chop"), " gives each the lowest prize, and the rest by chips."),
            line(Bold("An even chop"), " pays all the same. It overpays short stacks."),
            line(
                Bold("Earned"),
                " is ICM and the premium that a chip lead wins by pressure on the others.",
            ),
            line(Bold("Generous"), " gives the leader a little more than that, for skill."),
            line(Bold("What to type")),
            line(Code("/payouts"), " sets tonight's prizes from the entries and the buy-in."),
            line(Code("/icm"), " prices a table, and ", Code("/fair"), " judges an offer."),
            line(Code("/bubble"), " says what a call needs."),
            line(Code("/shove"), " shows which hands to shove or call with."),
            line(Code("/deal"), " puts an offer to a vote. Counter it in words:"),
            *(line(Code(counter)) for counter in COUNTERS),
            line(Code("/league"), " keeps the record, and ", Code("/forget"), " erases you."),
            line(
                "Send a command by itself to paste the stacks or attach a hand history. "
                "Or long-press a message and pick Apps."
            ),
            small(
                "The bot moves no money. Check that your card room or site allows deals and aids."
            ),
            line(Bold("Try one")),
        ]
    )


def how_to_ask(example: Example) -> Reply:
    options = " ".join(f"{name}: {text}" for name, text in example.options.items())
    return say("To ask this yourself: ", Code(f"/{example.command} {options}"))
