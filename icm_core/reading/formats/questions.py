"""Ask which of several readings of a file is meant."""

from collections.abc import Callable, Iterable

from icm_core.errors import DoubtError, InputError
from icm_core.reading.sheet import Sheet, SheetChoice

MOST_CHOICES = 4
_LONGEST_LABEL = 40

# A button's label, how to change the file so that it says this, and the reading.
Answer = tuple[str, str, Callable[[], Sheet]]


def doubt(question: str, answers: Iterable[Answer]) -> InputError:
    """Build a question with a whole sheet for each choice. A second question is merged in."""
    choices: list[SheetChoice] = []
    faults: list[InputError] = []
    further = ""
    for label, how, read in answers:
        try:
            choices.append(SheetChoice(label[:_LONGEST_LABEL], how, sheet=read()))
        except InputError as error:
            faults.append(error)
            for inner in error.choices if isinstance(error, DoubtError) else ():
                if isinstance(inner, SheetChoice):
                    further = f" {error}"
                    both = f"{label[:19]}; {inner.label}"[:_LONGEST_LABEL]
                    choices.append(SheetChoice(both, f"{how} {inner.text}", sheet=inner.sheet))
    if not choices:
        return faults[0]
    if len(choices) > MOST_CHOICES:
        return InputError(f"{question} Keep two columns only, under the header Name, Chips.")
    return DoubtError(question + further, None, choices)
