"""What an import is given, and what it has to ask."""

from icm_core.errors import IcmError
from icm_core.reading.options import OptionModel

MAX_NIGHTS = 2000
MAX_ROWS = 40_000
TOO_LONG = f"One import takes up to {MAX_NIGHTS:,} nights and {MAX_ROWS:,} results. Split the file."


class ImportOptions(OptionModel):
    """A file's text, and the answers so far. Each answer is the position of its choice."""

    text: str
    date: str = ""
    sheet: int | None = None
    cells: int | None = None
    date_order: int | None = None
    rebuys: int | None = None
    addons: int | None = None
    alike: int | None = None


class QuestionError(IcmError):
    """The file has more than one reading. The answer goes in `option`."""

    def __init__(self, message: str, option: str = "", choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.option, self.choices = option, choices
