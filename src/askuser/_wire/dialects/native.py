"""askuser's own format."""

from typing import ClassVar

from askuser._model.ask import Ask
from askuser._model.outcome import Answer, Outcome
from askuser._model.settings import Settings
from askuser._wire import schema
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json
from askuser._wire.rules import Rules


class Native(Dialect):
    rules = Rules(max_questions=6, labels_as_written=False)

    advice = "Leave the options out to ask for typed text. The user may skip a question or add a note."
    question_fields = ("id", "header", "question", "context", "multiSelect", "other")
    option_fields = ("label", "description", "value", "recommended", "preview")
    header_length = 16
    own_fields: ClassVar = {
        "context": schema.text("What the user must read first, such as a plan. It may be long."),
        "value": schema.text("What comes back beside the label when this option is chosen."),
        "recommended": schema.flag("True on the option that you would pick. It is marked, not chosen."),
    }
    required = ("question", "label")

    sentences: ClassVar = {
        "partly_skipped": "The user answered. They skipped some questions, so do not assume a choice there."
    }
    has_notes = True
    has_skips = True
    shares_choices = True

    def description(self, settings: Settings) -> str:
        drawn = " Markdown is drawn in a question and its context." if settings.markdown else ""
        return super().description(settings) + drawn

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        return as_json({"status": outcome.status, "answers": [_entry(each) for each in outcome.answers]})

    word_nothing = word_answers


def _entry(answer: Answer) -> dict[str, object]:
    """An answer as JSON, without the fields that are empty or repeat another."""
    optional = {
        "values": answer.values != answer.selected and answer.values,
        "text": answer.text,
        "note": answer.note,
        "skipped": answer.skipped,
    }
    return {
        "id": answer.id,
        **({"question": answer.question} if answer.question != answer.id else {}),
        "selected": answer.selected,
        **{key: value for key, value in optional.items() if value},
    }
