"""A call as an MCP form, and the filled form as answers.

A form is flat, so question 1 is up to three fields: `q1`, `q1_other` and `q1_note`. None is
required and nothing is chosen beforehand, so any question can be skipped.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from askuser._model.ask import Ask, Option, Question, made_unique
from askuser._model.outcome import Answer

_Schema = dict[str, Any]


def message(call: Ask) -> str:
    return "\n".join(question.question for question in call.questions)


def form(call: Ask, *, has_lists: bool, sorts_fields: bool = False) -> _Schema:
    """The `requestedSchema`. Without `has_lists`, a multiple choice is a boolean for each option.

    For a client that `sorts_fields` by name, each name starts with its position, as in `0002.q1_note`.
    """
    fields = (field for key, question in _keyed(call) for field in _fields(key, question, has_lists))
    if sorts_fields:
        fields = ((f"{position:04}.{name}", schema) for position, (name, schema) in enumerate(fields))
    return {"type": "object", "properties": dict(fields)}


def answers(call: Ask, content: Mapping[str, object]) -> list[Answer]:
    """Raises `ValueError` if `content` is not something that the form allows."""
    content = {name.rpartition(".")[2]: value for name, value in content.items()}
    return [_answer(key, question, content) for key, question in _keyed(call)]


def _keyed(call: Ask) -> Iterator[tuple[str, Question]]:
    return ((f"q{number}", question) for number, question in enumerate(call.questions, 1))


def _fields(key: str, question: Question, has_lists: bool) -> Iterator[tuple[str, _Schema]]:
    lines = [question.context, question.placeholder, *map(_described, question.options)]
    described = {"title": question.question}
    if description := "\n".join(filter(None, lines)):
        described["description"] = description
    labels = [option.label for option in question.options]
    if not question.options:
        yield key, {"type": "string", **described}
        return
    if not question.multi_select:
        # A client that shows a field at a time needs a value to move on with, even from someone who types.
        values = [*labels, _something_else(question)] if question.takes_text else labels
        yield key, {"type": "string", "enum": values, **described}
    elif has_lists:
        yield key, {"type": "array", "items": {"type": "string", "enum": labels}, **described}
    else:
        for number, option in enumerate(question.options, 1):
            about = "\n".join(filter(None, [question.question, question.context, _described(option)]))
            # Without a default, Codex opens a boolean on True, and enter would tick the option.
            box = {"type": "boolean", "default": False, "title": f"{question.header}: {option.label}"}
            yield f"{key}_{number}", {**box, "description": about}
    if question.takes_text:
        yield f"{key}_other", {"type": "string", "title": f"{question.header}: something else"}
    yield f"{key}_note", {"type": "string", "title": f"{question.header}: note"}


def _something_else(question: Question) -> str:
    """The value that stands for a typed answer, which differs from every option's label."""
    return made_unique([*(option.label for option in question.options), "Something else"])[-1]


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
    if question.takes_text and selected == [_something_else(question)]:
        # Someone who chose no option and filled only the note has typed their answer there.
        return Answer.to(question, text=text or note, note=text and note)
    if text and selected and not question.multi_select:
        # A form lets the person both choose and type. The choice is the answer, and the text becomes a note.
        text, note = None, "\n".join(filter(None, [text, note]))
    return Answer.to(question, selected, text=text, note=note)


def _text(content: Mapping[str, object], name: str) -> str | None:
    value = content.get(name)
    if value is not None and not isinstance(value, str):
        raise ValueError(f"{name} is {value!r}, and must be a string")
    return value if value and not value.isspace() else None
