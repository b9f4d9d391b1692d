"""Building blocks for a dialect's JSON Schema, which keep to what every provider takes.

A schema has no `$ref`. It gives a text's greatest length only in the description, because with `maxLength` a
framework that validates arguments would reject a long text that the panel can show.
"""

from collections.abc import Callable
from typing import Any

from askuser._wire.fields import OPTION_SPELLINGS, QUESTION_SPELLINGS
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


def with_each_node(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """A copy of `schema` with `change` applied to each nested schema, innermost first, and then to it."""
    if "items" in schema:
        schema = {**schema, "items": with_each_node(schema["items"], change)}
    if "properties" in schema:
        properties = {key: with_each_node(each, change) for key, each in schema["properties"].items()}
        schema = {**schema, "properties": properties}
    return change(schema)


def spelled(call: object, schema: Schema) -> object:
    """A call with the schema's own field names, and without the fields that the schema lacks."""
    if isinstance(call, list) and "items" in schema:
        return [spelled(each, schema["items"]) for each in call]
    if "properties" not in schema:
        return call
    spellings = {**QUESTION_SPELLINGS, **OPTION_SPELLINGS}
    return {
        key: spelled(value, schema["properties"][key])
        for field, value in (call if isinstance(call, dict) else vars(call)).items()
        for key in spellings.get(field, (field,))
        if key in schema["properties"] and value is not None
    }


# The usual schema of each field, which a dialect may replace with its own.
FIELDS = {
    "id": text("A key for the answer. The question's text by default."),
    "question": text("The whole question, clear without the conversation round it."),
    **dict.fromkeys(
        QUESTION_SPELLINGS["multi_select"],
        flag("True lets the user choose several options. False by default."),
    ),
    "other": flag("False takes away the row in which the user types an answer. True by default."),
    "label": text("What the option is called, in a few words."),
    "description": text("One line on what choosing it means."),
    "preview": text("What the option would look like, such as code or a layout. Spacing is kept."),
}
