"""Turn a request into its answer, for the terminal, Discord and the worker processes alike."""

from contextlib import suppress

from bot.calculations.bubble import BubbleCalculation
from bot.calculations.fair import FairCalculation
from bot.calculations.icm import IcmCalculation
from bot.calculations.shove import ShoveCalculation
from bot.options import Command
from bot.render.reply import Reply
from icm_core.reading.request import Request
from icm_core.reading.text.budget import OverBudgetError, small_budget

Calculation = IcmCalculation | BubbleCalculation | FairCalculation | ShoveCalculation
_KINDS: dict[Command, type[Calculation]] = {
    Command.ICM: IcmCalculation,
    Command.BUBBLE: BubbleCalculation,
    Command.FAIR: FairCalculation,
    Command.SHOVE: ShoveCalculation,
}


def read(command: Command, request: Request) -> Calculation:
    """Read and check a request. The sums wait until its reply or JSON is asked for."""
    return _KINDS[command].read(request)


def reply(command: Command, request: Request) -> Reply:
    return read(command, request).reply()


def read_if_light(command: Command, request: Request) -> Calculation | None:
    with suppress(OverBudgetError), small_budget():
        return read(command, request)
    return None
