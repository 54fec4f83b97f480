"""What all documents share."""

from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, model_validator

FORMAT = 3

Json = dict[str, Any]
_Value = TypeVar("_Value")


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, from_attributes=True)


class Document(Part):
    format: int = FORMAT

    @classmethod
    def from_format_1(cls, stored: Json) -> Json:
        """Return the document in format 2."""
        return stored

    @classmethod
    def from_format_2(cls, stored: Json) -> Json:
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


class ValueDocument(Document, Generic[_Value]):
    value: _Value

    @classmethod
    def of(cls, value: _Value) -> Self:
        return cls(format=FORMAT, value=value)

    @classmethod
    def from_format_2(cls, stored: Json) -> Json:
        return {"value": stored}

    def load(self) -> _Value:
        return self.value


def upgraded_note(sentence: str) -> Json:
    text = sentence.removeprefix("Warning: ")
    level = "remark" if text == sentence else "warning"
    return {"topic": "text", "level": level, "values": {"text": text}}
