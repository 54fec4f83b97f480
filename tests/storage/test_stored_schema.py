"""The working classes are what is stored, so a change to one must be made on purpose.

A new field needs a default. Anything else needs a new format. Then pin the new schema with
`python -m tests.storage.test_stored_schema`.
"""

from pathlib import Path

from pydantic.json_schema import models_json_schema

from bot.storage import schema

PINNED = Path(__file__).with_name("stored_schema.txt")


def described(part):
    """Write a JSON schema as a type, with `?` after each field that may be left out."""
    match part:
        case {"$ref": reference}:
            return reference.rpartition("/")[2]
        case {"properties": fields}:
            optional = fields.keys() - part.get("required", [])
            return ", ".join(
                f"{k}{'?' * (k in optional)}: {described(v)}" for k, v in fields.items()
            )
        case {"enum": values}:
            return " | ".join(map(repr, values))
        case {"anyOf": choices}:
            return " | ".join(map(described, choices))
        case {"prefixItems": items}:
            return f"({', '.join(map(described, items))})"
        case {"items": item}:
            return f"[{described(item)}]"
        case {"additionalProperties": dict(value)}:
            return f"{{{described(value)}}}"
    return part.get("format") or part.get("type", "any")


def stored_schema():
    types = (column.type for table in schema.metadata.tables.values() for column in table.c)
    documents = [(each.kind, "validation") for each in types if isinstance(each, schema.Json)]
    parts = models_json_schema(documents)[1]["$defs"]
    return [f"{name} = {described(part)}" for name, part in sorted(parts.items())]


def test_the_stored_schema_is_as_pinned():
    assert stored_schema() == PINNED.read_text("utf-8").splitlines()


if __name__ == "__main__":
    PINNED.write_text("\n".join(stored_schema()) + "\n", "utf-8")
