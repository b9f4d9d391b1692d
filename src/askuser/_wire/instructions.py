"""The system-prompt text for a model with no tool calling."""

from askuser._wire.fields import OPTION_SPELLINGS, QUESTION_SPELLINGS
from askuser._wire.markup import Markup
from askuser._wire.quoting import as_json
from askuser._wire.schema import Schema

_EXAMPLE_OPTIONS = [
    {"label": "Tabs", "value": "tabs", "description": "One tab for each level"},
    {"label": "Spaces", "value": "spaces", "description": "Four spaces for each level"},
]
_EXAMPLE_QUESTION = {
    "id": "indent",
    "header": "Indent",
    "question": "How should the new files be indented?",
    "type": "choice",
    "multi_select": False,
    "options": _EXAMPLE_OPTIONS,
}
_EXAMPLE = {"tool_use_id": "ask-indent-1", "questions": [_EXAMPLE_QUESTION]}

_TEXT = """\
# Asking the user

{description}

To ask, write a block like this one in your reply, outside any code span or code fence:

{markup.opening}{example}{markup.closing}

This is the only way to put such a question: no other tool does it. Write one block at most, then stop. \
The user sees a panel in its place, and what they choose comes back in the next message. Keep the \
questions clear and the options short. The block holds valid JSON with this schema:

{schema}"""


def instructions(markup: Markup, description: str, schema: Schema) -> str:
    example = as_json(_spelled(_EXAMPLE, schema))
    return _TEXT.format(description=description, markup=markup, example=example, schema=as_json(schema))


def _spelled(example: object, schema: Schema) -> object:
    """The example with the dialect's own field names, and without the fields that its schema lacks."""
    if isinstance(example, list):
        return [_spelled(each, schema["items"]) for each in example]
    if not isinstance(example, dict):
        return example
    spellings = {**QUESTION_SPELLINGS, **OPTION_SPELLINGS}
    return {
        key: _spelled(value, schema["properties"][key])
        for field, value in example.items()
        for key in spellings.get(field, (field,))
        if key in schema["properties"]
    }
