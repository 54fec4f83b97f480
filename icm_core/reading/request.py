"""A question as it was asked: every option still text, so that it can be stored and edited.

These classes are also a stored format: a new field needs a default, and none may be renamed.
"""

from dataclasses import dataclass, field, replace

MAX_STRUCTURES = 25


@dataclass(frozen=True)
class House:
    """A league's standing rules. Each fills in the option of the same name when it is not typed."""

    currency: str = ""
    style: str = "1,234.56"
    round: str = ""
    keep: str = ""
    secret: str = ""
    minutes: str = ""
    buyin: str = ""
    rebuy_price: str = ""
    addon_price: str = ""
    fee: str = ""
    structures: dict[str, str] = field(default_factory=dict)
    default_structure: str = ""
    admin_role: int | None = None

    def structure_named(self, name: str) -> str | None:
        """Return a payout structure's name as it was saved, whatever the letter case."""
        wanted = name.strip().casefold()
        return next((saved for saved in self.structures if saved.casefold() == wanted), None)


@dataclass(frozen=True)
class Request:
    options: dict[str, str]
    house: House = field(default_factory=House)
    names: dict[int, str] = field(default_factory=dict)  # Display names of those mentioned.
    source: tuple[str, ...] = ()  # What was read from a file or a paste.
    asker: int | None = None

    def __getitem__(self, option: str) -> str:
        return self.options.get(option, "").strip()

    def left_to_house(self, options: list[str]) -> dict[str, str]:
        """Return the house's rule for each of these options that has one and was not typed."""
        rules = {option: getattr(self.house, option) for option in options if not self[option]}
        return {option: text for option, text in rules.items() if text}

    def changed(self, options: dict[str, str]) -> "Request":
        """Return the request with some options replaced. An empty one is removed."""
        merged = self.options | options
        return replace(self, options={name: text for name, text in merged.items() if text})
