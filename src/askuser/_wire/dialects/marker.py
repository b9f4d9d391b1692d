"""The `[ASK_USER]` marker: no tool, but a block in the reply, answered by a user message."""

import os
from typing import ClassVar

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome
from askuser._wire import schema
from askuser._wire.dialects.base import Dialect
from askuser._wire.fields import scalar_text
from askuser._wire.quoting import as_json
from askuser._wire.reader import Reader
from askuser._wire.rules import Rules


class Marker(Dialect):
    is_tool = False
    rules = Rules(labels_as_written=False)

    advice = "Leave the options out to ask for typed text."
    call_fields = ("tool_use_id",)
    question_fields = ("question", "header", "multiSelect")
    option_fields = ("label", "value", "description")
    own_fields: ClassVar = {
        "tool_use_id": schema.text('An id that starts with "ask-", new for each block.'),
        "value": schema.text("What comes back when this option is chosen."),
    }
    required = ("tool_use_id", "question", "label", "value")

    sentences: ClassVar = {"answered": ""}
    has_notes = True
    has_skips = True

    def build(self, reader: Reader) -> Ask:
        # A call that is one bare question has the id among that question's fields.
        holders = (reader.sent, reader.sent["questions"][0])
        given = (scalar_text(holder.get("tool_use_id")) for holder in holders)
        block_id = next(filter(None, given), None) or f"ask-{os.urandom(4).hex()}"
        # The id is also kept in `wire`, because a `call_id` from the host overwrites `Ask.id`.
        return Ask.model_construct(questions=reader.questions, id=block_id, wire={"tool_use_id": block_id})

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        return as_json(
            {
                "tool_use_id": ask.wire.get("tool_use_id", ask.id),
                "status": outcome.status,
                "answers": [_entry(answer) for answer in outcome.answers],
            }
        )

    word_nothing = word_answers


def _entry(answer: Answer) -> dict[str, object]:
    optional = {"text": answer.text, "note": answer.note, "skipped": answer.skipped}
    # The labels go too, since two options may share a value.
    return {
        "question": answer.question,
        "values": answer.values,
        "labels": answer.selected,
        **{key: value for key, value in optional.items() if value},
    }
