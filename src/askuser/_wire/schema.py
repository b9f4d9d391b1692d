"""Building blocks for a dialect's JSON Schema, which keep to what every provider takes."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from askuser._wire.limits import MAX_ITEMS

Schema = dict[str, Any]


def text(description: str, *choices: str) -> Schema:
    return {"type": "string", "description": description, **({"enum": list(choices)} if choices else {})}


def flag(description: str) -> Schema:
    return {"type": "boolean", "description": description}


def array(description: str, items: Schema, least: int = 0, most: int = MAX_ITEMS) -> Schema:
    schema: Schema = {"type": "array", "description": description, "items": items}
    if least:
        schema["minItems"] = least
    if most < MAX_ITEMS:
        schema["maxItems"] = most
    return schema


def record(properties: Mapping[str, Schema], required: Iterable[str], *, closed: bool = False) -> Schema:
    """An object. Names in `required` that are not among its properties are passed over."""
    schema = {
        "type": "object",
        "properties": dict(properties),
        "required": [name for name in required if name in properties],
    }
    return {**schema, "additionalProperties": False} if closed else schema


def with_each_node(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """A copy of `schema` with `change` applied to each nested schema, innermost first, and then to it."""
    if "items" in schema:
        schema = {**schema, "items": with_each_node(schema["items"], change)}
    if "properties" in schema:
        properties = {key: with_each_node(each, change) for key, each in schema["properties"].items()}
        schema = {**schema, "properties": properties}
    return change(schema)


# Fields that most dialects describe in the same way.
QUESTION = text("The whole question, clear without the conversation round it.")
MULTI_SELECT = flag("True lets the user choose several options. False by default.")
OTHER = flag("False takes away the row in which the user types an answer. True by default.")
LABEL = text("What the option is called, in a few words.")
DESCRIPTION = text("One line on what choosing it means.")
PREVIEW = text("What the option would look like, such as code or a layout. Spacing is kept.")


def header(characters: int) -> Schema:
    return text(f"A word or two that name the question, {characters} characters or fewer.")
