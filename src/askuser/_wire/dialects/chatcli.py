"""ChatCLI's `ask_user`, or its `@ask` tag: a summary to read, then the same as JSON."""

from typing import ClassVar

from askuser._model.ask import Ask, Question
from askuser._model.outcome import Answer, Outcome
from askuser._wire import wording
from askuser._wire.dialects.base import Dialect
from askuser._wire.quoting import as_json, on_one_line
from askuser._wire.rules import Rules


class ChatCli(Dialect):
    markup = "chatcli"
    rules = Rules(max_questions=6, max_options=8, text_questions=False)

    question_fields = ("header", "question", "multiSelect")
    header_length = 16
    required = ("header", "question", "options", "label")

    sentences: ClassVar = {"answered": "User answered:"}
    empty_result = '{"answers":[],"canceled":true}'
    has_skips = True

    def word_answers(self, ask: Ask, outcome: Outcome) -> str:
        entries = [
            {"header": answer.header, "selected": answer.selected, "other": answer.text or ""}
            for answer in outcome.answers
        ]
        return "\n".join([*map(_summary, ask.questions, outcome.answers), as_json({"answers": entries})])


def _summary(question: Question, answer: Answer) -> str:
    given = [wording.joined(question, answer.selected, on_one_line)] if answer.selected else []
    if answer.text:
        given.append(f"Other: {as_json(answer.text)}")
    return f"- {on_one_line(answer.header)} → {', '.join(given) or '(no selection)'}"
