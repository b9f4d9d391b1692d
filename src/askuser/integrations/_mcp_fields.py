"""A field of an MCP server's form as a question, and an answer as the field's value."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from typing import Annotated, Any, NamedTuple

from pydantic import AnyUrl, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from askuser._model.ask import Option, Question, made_unique
from askuser._model.outcome import Answer, Attachment

Value = str | int | float | bool | list[str]


class _Titled(BaseModel):
    const: str
    title: str = ""


class _Choices(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    enum: list[str] = []
    enum_names: list[str] = []
    one_of: list[_Titled] = []
    any_of: list[_Titled] = []

    def titles(self) -> dict[str, str]:
        """Each value on offer, with what to call it."""
        names = dict(zip(self.enum, self.enum_names, strict=False))
        titles = {value: names.get(value, "") for value in self.enum}
        titles.update((each.const, each.title) for each in [*self.one_of, *self.any_of])
        return {value: title.strip() or value.strip() or "(blank)" for value, title in titles.items()}


class _Schema(_Choices):
    """The part of JSON Schema that MCP allows in a form."""

    type: str = "string"
    title: str = ""
    description: str = ""
    default: Value | None = None
    format: str | None = None
    items: _Choices = _Choices()
    minimum: int | float | None = None
    maximum: int | float | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_items: int | None = None
    max_items: int | None = None


class _Form(BaseModel):
    properties: dict[str, _Schema] = {}
    required: list[str] | None = None


class FormField(NamedTuple):
    name: str
    schema: _Schema
    required: bool
    # The value that each label stands for.
    choices: Mapping[str, str | bool]

    @property
    def title(self) -> str:
        return self.schema.title.strip() or self.name.strip() or "Value"

    def question(self, *notices: str) -> Question:
        """The field as a question, with `notices` above its own description."""
        lines = [*notices, self.schema.description, "; ".join(self._terms()).capitalize(), self._default()]
        return Question(
            id=self.name,
            header=self.title,
            question=self.title,
            context="\n".join(line for line in lines if line) or None,
            multi_select=self.schema.type == "array",
            other=False,
            options=[Option(label=label) for label in self.choices],
        )

    def value(self, answer: Answer, attachments: Iterable[Attachment]) -> Value | None:
        """What to send for `answer`, or `None` to leave it out. Raises `ValueError`, for the person."""
        schema = self.schema
        if self.choices and answer.text:
            raise ValueError("choose from the options")
        if schema.type == "array" and (self.required or answer.selected):
            if not _within(len(answer.selected), schema.min_items, schema.max_items):
                raise ValueError(f"choose {_range(schema.min_items, schema.max_items)}")
            return [str(self.choices[label]) for label in answer.selected]
        if answer.skipped:
            if self.required:
                raise ValueError("an answer is required")
            return None
        if self.choices:
            return self.choices[answer.selected[0]]
        text = answer.text or ""
        for attachment in attachments:
            text = text.replace(attachment.token, attachment.path or attachment.token)
        return self._parsed(text)

    def _parsed(self, text: str) -> Value:
        schema = self.schema
        kind = self._kind()
        try:
            value = kind.parse(text.strip()) if kind else text
        except ValueError:
            raise ValueError(f"that is not {kind.name if kind else 'text'}") from None
        if isinstance(value, str):
            if not _within(len(value), schema.min_length, schema.max_length):
                raise ValueError(f"it must have {_range(schema.min_length, schema.max_length)} characters")
        elif not _within(value, schema.minimum, schema.maximum):
            raise ValueError(f"it must be {_range(schema.minimum, schema.maximum)}")
        return value

    def _kind(self) -> "_Kind | None":
        return _KINDS.get(self.schema.type) or _KINDS.get(self.schema.format or "")

    def _terms(self) -> Iterable[str]:
        schema = self.schema
        if not self.required:
            yield "optional"
        if kind := self._kind():
            yield kind.name
        if bounds := _range(schema.minimum, schema.maximum):
            yield bounds
        if bounds := _range(schema.min_length, schema.max_length):
            yield f"{bounds} characters"
        if bounds := _range(schema.min_items, schema.max_items):
            yield f"choose {bounds}"

    def _default(self) -> str:
        # Shown and never filled in: only what the person gives is sent as theirs.
        default = self.schema.default
        values: list[object] = list(default) if isinstance(default, list) else [default]
        labels = [label for label, value in self.choices.items() if value in values]
        return "" if default in (None, "", []) else f"Default: {', '.join(labels) or default}"


def read_form(requested: Mapping[str, Any]) -> list[FormField]:
    """The fields of a `requestedSchema`. Raises `ValueError` for one that MCP does not allow."""
    try:
        form = _Form.model_validate(requested)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
    required = form.required or []
    return [
        FormField(name, schema, name in required, _choices(name, schema))
        for name, schema in form.properties.items()
    ]


def _choices(name: str, schema: _Schema) -> Mapping[str, str | bool]:
    if schema.type == "boolean":
        return {"Yes": True, "No": False}
    if schema.type in ("integer", "number"):
        return {}
    titles = (schema.items if schema.type == "array" else schema).titles()
    if schema.type == "string" or (schema.type == "array" and titles):
        return dict(zip(made_unique(titles.values()), titles, strict=True))
    raise ValueError(f"properties.{name} is not a string, a number, a boolean or a list of choices")


def _within(number: float, least: float | None, most: float | None) -> bool:
    return (least is None or number >= least) and (most is None or number <= most)


def _range(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f"at most {most}"
    return f"at least {least}" if most is None else f"{least} to {most}"


def _number(text: str) -> int | float:
    try:
        return int(text)
    except ValueError:
        return TypeAdapter[float](Annotated[float, Field(allow_inf_nan=False)]).validate_python(text)


def _email(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", text):
        raise ValueError(text)
    return text


def _uri(text: str) -> str:
    if len(text.split()) > 1:
        raise ValueError(text)
    AnyUrl(text)
    return text


def _date_time(text: str) -> str:
    moment = datetime.fromisoformat(text)
    # The format needs an offset, and the person means their own.
    return (moment if moment.tzinfo else moment.astimezone()).isoformat()


class _Kind(NamedTuple):
    name: str
    parse: Callable[[str], str | int | float]


_KINDS = {
    "integer": _Kind("a whole number", int),
    "number": _Kind("a number", _number),
    "email": _Kind("an email address", _email),
    "uri": _Kind("an address like https://example.com", _uri),
    "date": _Kind("a date like 2030-01-31", lambda text: date.fromisoformat(text).isoformat()),
    "date-time": _Kind("a date and time like 2030-01-31 14:30", _date_time),
}
