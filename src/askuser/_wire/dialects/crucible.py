"""crucible's `ask_user`: strict about its bounds, and answered in lines of text."""

from typing import ClassVar

from askuser._model.ask import Ask
from askuser._model.outcome import Outcome
from askuser._wire import schema, wording
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json, on_one_line
from askuser._wire.rules import Rules

_HEADING_BYTES = 24
_TEXT_BYTES = 500
_NOTHING = "nothing chosen"
_NOBODY_ANSWERED = "Nobody answered. Ask in the prompt instead, in your own words."


class Crucible(Dialect):
    rules = Rules(
        max_questions=4,
        min_options=2,
        max_options=8,
        text_questions=False,
        model_sets_other=False,
        labels_as_written=False,
        question_spellings={
            "header": ("heading",),
            "question": ("question",),
            "multi_select": ("several",),
            "options": ("answers",),
        },
        option_spellings={
            "label": ("answer",),
            "description": ("says",),
            "recommended": ("recommended",),
            "preview": ("shows",),
        },
        max_bytes={
            "header": _HEADING_BYTES,
            **dict.fromkeys(("question", "label", "description", "preview"), _TEXT_BYTES),
        },
        refuses_repeated_question=True,
        is_strict=True,
    )

    advice = "No two questions, and no two answers to one, may be the same. Sizes are in bytes of UTF-8."
    question_fields = ("heading", "question", "several")
    option_fields = ("answer", "says", "recommended", "shows")
    own_fields: ClassVar = {
        "heading": schema.text(f"A short name for the question, in {_HEADING_BYTES} bytes or fewer."),
        "question": schema.text(f"The whole question, in {_TEXT_BYTES} bytes or fewer."),
        "answer": schema.text(f"The answer's name, in {_TEXT_BYTES} bytes or fewer."),
        "says": schema.text(f"What it means, if the name leaves that open, in {_TEXT_BYTES} bytes or fewer."),
        "recommended": schema.flag("True if you would pick it. Only the first answer may have this."),
        "shows": schema.array(
            "A specimen of the answer. Ten rows are in view at once.",
            schema.text(f"One row, in {_TEXT_BYTES} bytes or fewer."),
        ),
    }
    required = ("heading", "question", "answers", "answer")

    sentences: ClassVar = {"answered": "", "cancelled": _NOBODY_ANSWERED, "unavailable": _NOBODY_ANSWERED}
    has_notes = True
    has_skips = True
    remarks_come_last = True

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        lines = []
        for question, answer in zip(ask.questions, outcome.answers, strict=True):
            given = wording.joined(question, wording.given(answer), _spelt)
            lines.append(f"{on_one_line(answer.question)} → {given or _NOTHING}")
            if answer.note:
                lines.append(f"    they added: {on_one_line(answer.note)}")
        return "\n".join(lines)


def _spelt(text: str) -> str:
    return as_json(text) if text == _NOTHING else on_one_line(text)
