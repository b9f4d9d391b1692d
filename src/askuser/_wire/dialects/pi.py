"""pi's `ask_user_question`."""

from typing import ClassVar

from askuser._model.ask import Ask
from askuser._model.outcome import Outcome
from askuser._wire import wording
from askuser._wire.catch_all import is_catch_all
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json
from askuser._wire.rules import Rules


class Pi(Dialect):
    tool_name = "ask_user_question"
    rules = Rules(
        max_questions=4,
        min_options=2,
        max_options=4,
        text_questions=False,
        model_sets_other=False,
        stands_for_other=lambda label: label.lstrip().startswith("Other") or is_catch_all(label),
        derived_header_length=12,
    )

    advice = f'Start no label with "Other". {wording.RECOMMEND_IN_LABEL}'
    question_fields = ("id", "header", "question", "multiSelect")
    required = ("question", "options", "label")

    sentences: ClassVar = dict.fromkeys(("answered", "cancelled", "stopped", "unavailable"), "")
    has_notes = True

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        answers = {
            answer.id: {"answers": wording.given(answer), **({"notes": answer.note} if answer.note else {})}
            for answer in outcome.answers
        }
        return as_json({"status": outcome.status, "answers": answers})

    def word_nothing(self, ask: Ask, outcome: Outcome) -> str:
        return as_json({"status": "unavailable" if outcome.status == "unavailable" else "cancelled"})
