"""What all documents share."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, model_validator

from icm_core.notes import Level, Note, Topic

FORMAT = 3


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)


class Document(Part):
    format: int = FORMAT

    @classmethod
    def of(cls, working: object) -> Self:
        return cls.model_validate(working)

    @classmethod
    def from_format_1(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Return the document in format 2."""
        return stored

    @classmethod
    def from_format_2(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Return the document in format 3."""
        return stored

    @model_validator(mode="before")
    @classmethod
    def _current(cls, stored: Any) -> Any:
        if not isinstance(stored, dict):
            return stored
        if "format" not in stored:
            stored = cls.from_format_1(stored) | {"format": 2}
        if stored["format"] == 2:
            stored = cls.from_format_2(stored) | {"format": 3}
        return stored


class NotePart(Part):
    topic: str
    level: str
    values: dict[str, bool | int | str]

    def load(self) -> Note:
        return Note(Topic(self.topic), Level(self.level), self.values)


def upgraded_note(sentence: str) -> dict[str, Any]:
    text = sentence.removeprefix("Warning: ")
    level = "remark" if text == sentence else "warning"
    return {"topic": "text", "level": level, "values": {"text": text}}
