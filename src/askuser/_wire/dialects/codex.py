"""Codex's `request_user_input`."""

from typing import ClassVar

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome
from askuser._wire import schema, wording
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json


class Codex(Dialect):
    tool_name = "request_user_input"

    advice = (
        "Ask as few questions as you can, each with two or three options that exclude each other. "
        + wording.RECOMMEND_IN_LABEL
    )
    question_fields = ("id", "header", "question")
    own_fields: ClassVar = {"id": schema.text("A key for the answer, in snake_case.")}
    required = ("id", "header", "question", "options", "label", "description")

    sentences: ClassVar = {"answered": "", "cancelled": ""}
    empty_result = '{"answers":{}}'
    has_notes = True

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        return as_json({"answers": {answer.id: {"answers": _entries(answer)} for answer in outcome.answers}})

    def word_nothing(self, ask: Ask, outcome: Outcome) -> str:
        if outcome.status == "cancelled":
            return f"{self.tool_name} was cancelled before receiving a response"
        return self.empty_result


def _entries(answer: Answer) -> list[str]:
    # Codex has no field for a note. It sends one as an extra answer with this prefix.
    return [*wording.given(answer), *([f"user_note: {answer.note}"] if answer.note else [])]
