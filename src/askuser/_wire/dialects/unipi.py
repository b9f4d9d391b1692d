"""UniPi's `ask_user`, with its older single-question form."""

from typing import ClassVar

from askuser._model.ask import Ask, made_unique
from askuser._model.outcome import Answer, Outcome
from askuser._wire import schema
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json
from askuser._wire.rules import Rules


class UniPi(Dialect):
    # UniPi documents 2 to 4 options, but accepts any number.
    rules = Rules(max_questions=4)

    advice = "Give a question 2 to 4 options. A question that the user passes over comes back as skipped."
    question_fields = ("header", "question", "multi_select", "other")
    option_fields = ("label", "description", "action", "prefill")
    header_length = 16
    own_fields: ClassVar = {
        "action": schema.text(
            "What else choosing it does: end your turn, or start a new session.", "end_turn", "new_session"
        ),
        "prefill": schema.text("For new_session: the message with which the session starts."),
    }
    required = ("header", "question", "options", "label")

    sentences: ClassVar = {"answered": "User answered your questions:"}
    empty_result = "{}"
    has_skips = True
    remarks_come_last = True
    shares_choices = True

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        keys = made_unique(answer.question for answer in outcome.answers)
        return as_json({key: _entry(answer) for key, answer in zip(keys, outcome.answers, strict=True)})


def _entry(answer: Answer) -> dict[str, object]:
    entry = {"selected": answer.selected, "custom_text": answer.text or "", "skipped": answer.skipped}
    # Only UniPi's older single-question form gives an option a value that differs from its label.
    return entry if answer.values == answer.selected else {**entry, "values": answer.values}
