"""The system-prompt text for a model with no tool calling."""

from askuser._wire.markup import MARKUPS
from askuser._wire.quoting import as_json
from askuser._wire.schema import Schema, spelled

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


def instructions(markup: str, description: str, schema: Schema) -> str:
    example = as_json(spelled(_EXAMPLE, schema))
    return _TEXT.format(
        description=description, markup=MARKUPS[markup], example=example, schema=as_json(schema)
    )
