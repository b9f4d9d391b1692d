"""Claude Code's `AskUserQuestion`. An answered result is the updated input for `can_use_tool`."""

import json
from typing import Any

from askuser._model.ask import Ask, Question, made_unique
from askuser._model.outcome import Outcome
from askuser._wire import wording
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json
from askuser._wire.reader import Reader
from askuser._wire.rules import Rules


class Claude(Dialect):
    tool_name = "AskUserQuestion"
    # With CLAUDE_CODE_QUESTION_EXTENDED=1, Claude Code sends up to 8 questions, and these two more kinds.
    rules = Rules(
        max_questions=4,
        extra_questions=4,
        min_options=2,
        max_options=4,
        text_questions=False,
        text_types=("text", "number"),
        refuses_repeated_question=True,
    )

    advice = f"No two questions may be the same. {wording.RECOMMEND_IN_LABEL}"
    question_fields = ("question", "header", "multiSelect")
    option_fields = ("label", "description", "preview")
    required = ("question", "header", "options", "multiSelect", "label", "description")

    empty_result = '{"answers":{}}'

    def build(self, reader: Reader) -> Ask:
        # These fields carry the person's answers, so anything that the model wrote in them is discarded.
        sent = {
            key: each
            for key, each in reader.sent.items()
            if key not in ("answers", "annotations", "response")
        }
        return Ask.model_construct(questions=reader.questions, wire={"input": json.loads(as_json(sent))})

    def word(self, ask: Ask, outcome: Outcome) -> str:
        if outcome.status != "answered":
            return super().word(ask, outcome)
        return as_json(
            {
                **(ask.wire.get("input") or {"questions": [_as_input(each) for each in ask.questions]}),
                "answers": _answers(ask, outcome),
                "annotations": self._annotations(ask, outcome),
            }
        )

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        return as_json({"answers": _answers(ask, outcome)})

    def _annotations(self, ask: Ask, outcome: Outcome) -> dict[str, dict[str, str]]:
        # The result must be pure JSON, so any extra sentences go in the notes of the last answered question.
        last = next((each for each in reversed(outcome.answers) if not each.skipped), None)
        annotations = {}
        for key, answer in zip(_keys(ask), outcome.answers, strict=True):
            notes = [answer.note, *(self.remarks(ask, outcome) if answer is last else [])]
            fields = {
                "notes": "\n".join(filter(None, notes)),
                "unanswered": "skipped" if answer.skipped else "",
            }
            if annotation := {name: value for name, value in fields.items() if value}:
                annotations[key] = annotation
        return annotations


def _keys(ask: Ask) -> list[str]:
    """Claude Code looks an answer up by its question's text as it was sent, before any mending."""
    sent = ask.wire.get("input", {}).get("questions", [])
    texts = [each.get("question") for each in sent]
    if len(texts) != len(ask.questions) or not all(isinstance(text, str) for text in texts):
        texts = [question.question for question in ask.questions]
    # Only an `Ask` that a host built can repeat a question.
    return made_unique(texts)


def _answers(ask: Ask, outcome: Outcome) -> dict[str, str]:
    pairs = zip(_keys(ask), wording.joined_answers(ask, outcome), strict=True)
    return {key: given for key, given in pairs if given}


def _as_input(question: Question) -> dict[str, Any]:
    """A question that a host built, as the model would have sent it."""
    return {
        "question": question.question,
        "header": question.header,
        "multiSelect": question.multi_select,
        "options": [
            {"label": each.label, "description": each.description or ""} for each in question.options
        ],
    }
