"""opencode's `question`."""

from typing import ClassVar

from askuser._model.ask import Ask
from askuser._model.outcome import Outcome
from askuser._wire import wording
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json


class Opencode(Dialect):
    tool_name = "question"

    advice = wording.RECOMMEND_IN_LABEL
    question_fields = ("question", "header", "multiple")
    header_length = 30
    required = ("question", "header", "options", "label", "description")

    sentences: ClassVar = {"answered": ""}
    has_skips = True
    remarks_come_last = True

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        pairs = ", ".join(
            f"{as_json(answer.question)}={as_json(given or 'Unanswered')}"
            for answer, given in zip(outcome.answers, wording.joined_answers(ask, outcome), strict=True)
        )
        if outcome.status != "answered":
            return pairs
        # This closing sentence is left out after an option with an action, which tells the model to stop.
        closing = "" if outcome.action else " You can now continue with the user's answers in mind."
        return f"User has answered your questions: {pairs}.{closing}"
