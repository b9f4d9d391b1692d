"""A call as an MCP form, and the filled form as answers.

A form is flat, so question 1 is up to three fields: `q1`, `q1_other` and `q1_note`. None is
required and none has a default: any question can be skipped, and nothing is chosen beforehand.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from askuser._model.ask import Ask, Option, Question
from askuser._model.outcome import Answer

_Schema = dict[str, Any]


def message(call: Ask) -> str:
    return "\n".join(question.question for question in call.questions)


def form(call: Ask, *, has_lists: bool) -> _Schema:
    """The `requestedSchema`. Without `has_lists`, a multiple choice is a boolean for each option."""
    fields = (field for key, question in _keyed(call) for field in _fields(key, question, has_lists))
    return {"type": "object", "properties": dict(fields)}


def answers(call: Ask, content: Mapping[str, object]) -> list[Answer]:
    """Raises `ValueError` if `content` is not something that the form allows."""
    return [_answer(key, question, content) for key, question in _keyed(call)]


def _keyed(call: Ask) -> Iterator[tuple[str, Question]]:
    return ((f"q{number}", question) for number, question in enumerate(call.questions, 1))


def _fields(key: str, question: Question, has_lists: bool) -> Iterator[tuple[str, _Schema]]:
    lines = [question.context, question.placeholder, *map(_described, question.options)]
    described = {"title": question.question}
    if description := "\n".join(filter(None, lines)):
        described["description"] = description
    choice = {"type": "string", "enum": [option.label for option in question.options]}
    if not question.options:
        yield key, {"type": "string", **described}
        return
    if not question.multi_select:
        yield key, {**choice, **described}
    elif has_lists:
        yield key, {"type": "array", "items": choice, **described}
    else:
        for number, option in enumerate(question.options, 1):
            about = "\n".join(filter(None, [question.question, question.context, _described(option)]))
            title = f"{question.header}: {option.label}"
            yield f"{key}_{number}", {"type": "boolean", "title": title, "description": about}
    if question.takes_text:
        yield f"{key}_other", {"type": "string", "title": f"{question.header}: something else"}
    yield f"{key}_note", {"type": "string", "title": f"{question.header}: note"}


def _described(option: Option) -> str:
    if not (option.recommended or option.description or option.preview):
        return ""
    line = option.label + (" (Recommended)" if option.recommended else "")
    line += f": {option.description}" if option.description else ""
    return f"{line}\n{option.preview}" if option.preview else line


def _answer(key: str, question: Question, content: Mapping[str, object]) -> Answer:
    if not question.options:
        return Answer.to(question, text=_text(content, key))
    chosen = content.get(key)
    selected = chosen if isinstance(chosen, list) else list(filter(None, [_text(content, key)]))
    for number, option in enumerate(question.options, 1):
        if content.get(f"{key}_{number}") is True:
            selected = [*selected, option.label]
    text, note = _text(content, f"{key}_other"), _text(content, f"{key}_note")
    if text and selected and not question.multi_select:
        # A form lets the person both choose and type. The choice is the answer, and the text becomes a note.
        text, note = None, "\n".join(filter(None, [text, note]))
    return Answer.to(question, selected, text=text, note=note)


def _text(content: Mapping[str, object], name: str) -> str | None:
    value = content.get(name)
    if value is not None and not isinstance(value, str):
        raise ValueError(f"{name} is {value!r}, and must be a string")
    return value if value and not value.isspace() else None
