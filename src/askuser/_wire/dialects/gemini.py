"""Gemini CLI's `ask_user`."""

from typing import ClassVar

from askuser._model.ask import Ask
from askuser._model.outcome import Outcome
from askuser._wire import schema, wording
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json
from askuser._wire.rules import Rules


class Gemini(Dialect):
    rules = Rules(max_questions=4, min_options=2, max_options=4, yes_no_has_other=True)

    advice = 'A "text" or "yesno" question takes no options.'
    question_fields = ("question", "header", "type", "multiSelect", "placeholder")
    header_length = 16
    own_fields: ClassVar = {
        "type": schema.text("Choose from options, type text, or say yes or no.", "choice", "text", "yesno"),
        "placeholder": schema.text("A hint that stands where the user has not yet typed."),
    }
    required = ("question", "header", "type", "label", "description")

    sentences: ClassVar = {"answered": ""}
    empty_result = '{"answers":{}}'

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        answers = enumerate(wording.joined_answers(ask, outcome))
        return as_json({"answers": {index: given for index, given in answers if given}})
