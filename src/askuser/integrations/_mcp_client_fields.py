"""A field of an MCP server's form as a question, and an answer as the field's value."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from askuser._model.ask import Option, Question, made_unique
from askuser._model.checking import FORMATS, check_count, checked_text, range_in_words
from askuser._model.checks import Checks, Format
from askuser._model.outcome import Answer, Attachment

Value = str | int | float | bool | list[str]

_TEXT_FORMATS: tuple[Format, ...] = ("email", "uri", "date", "date-time")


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
    checks: Checks

    @property
    def title(self) -> str:
        return self.schema.title.strip() or self.name.strip() or "Value"

    def question(self, *notices: str) -> Question:
        """The field as a question, with `notices` above its own description."""
        default = self._default()
        # Said as well, for a frontend that cannot open on it.
        terms = [*self._terms(), *([f"default: {', '.join(default)}"] if default else [])]
        said = "; ".join(terms)
        lines = [*notices, self.schema.description, said[:1].upper() + said[1:]]
        return Question(
            id=self.name,
            header=self.title,
            question=self.title,
            context="\n".join(line for line in lines if line) or None,
            multi_select=self.schema.type == "array",
            other=False,
            options=[Option(label=label) for label in self.choices],
            default=(default if self.schema.type == "array" else default[0]) if default else None,
            checks=self.checks,
        )

    def value(self, answer: Answer, attachments: Iterable[Attachment]) -> Value | None:
        """What to send for `answer`, or `None` to leave it out.

        Raises `ValueError`, for the person, at what a frontend with no checks has let through.
        """
        if self.choices and answer.text:
            raise ValueError("Choose from the options.")
        if answer.skipped and self.checks.required:
            raise ValueError("This needs an answer.")
        if self.schema.type == "array":
            # Left out, a list whose ticks were all taken off would get them back from the server.
            is_emptied = bool(self._default()) and not self.checks.min_ticked
            if answer.selected or self.required or is_emptied:
                check_count(self.checks, len(answer.selected))
                return [str(self.choices[label]) for label in answer.selected]
        if answer.skipped:
            return None
        if self.choices:
            return self.choices[answer.selected[0]]
        text = answer.text or ""
        for attachment in attachments:
            text = text.replace(attachment.token, attachment.path or attachment.token)
        return _as_json(checked_text(self.checks, text), text.strip())

    def _terms(self) -> Iterable[str]:
        checks = self.checks
        if not self.required:
            yield "optional"
        if checks.format:
            yield FORMATS[checks.format][0]
        if bounds := range_in_words(checks.minimum, checks.maximum):
            yield bounds
        if bounds := range_in_words(checks.min_length, checks.max_length):
            yield f"{bounds} characters"
        if bounds := range_in_words(checks.min_ticked, checks.max_ticked):
            yield f"choose {bounds}"

    def _default(self) -> list[str]:
        """Labels, or one text. A default that the field does not offer is none."""
        default = self.schema.default
        if not self.choices:
            return [] if default is None or isinstance(default, list) or default == "" else [str(default)]
        values: list[object] = list(default) if isinstance(default, list) else [default]
        labels = [label for label, value in self.choices.items() if value in values]
        return labels if self.schema.type == "array" else labels[:1]


def read_form(requested: Mapping[str, Any]) -> list[FormField]:
    """The fields of a `requestedSchema`. Raises `ValueError` for one that MCP does not allow."""
    where: list[object] = []
    try:
        form = _Form.model_validate(requested)
        fields = []
        for name, schema in form.properties.items():
            where, required = ["properties", name], name in (form.required or [])
            choices = _choices(name, schema)
            fields.append(FormField(name, schema, required, choices, _checks(schema, required, choices)))
            # Checks that nobody could meet are found before anything is shown.
            fields[-1].question()
    except ValidationError as error:
        fault = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, [*where, *fault['loc']]))}: {fault['msg']}") from None
    return fields


def _checks(schema: _Schema, required: bool, choices: Mapping[str, object]) -> Checks:
    if schema.type == "array":
        # An empty list meets `required`.
        required = required and bool(schema.min_items)
        return Checks(required=required, min_ticked=schema.min_items, max_ticked=schema.max_items)
    if choices:
        return Checks(required=required)
    if schema.type != "string":
        number: Format = "integer" if schema.type == "integer" else "number"
        return Checks(required=required, format=number, minimum=schema.minimum, maximum=schema.maximum)
    known = next((each for each in _TEXT_FORMATS if each == schema.format), None)
    return Checks(required=required, format=known, min_length=schema.min_length, max_length=schema.max_length)


def _choices(name: str, schema: _Schema) -> Mapping[str, str | bool]:
    if schema.type == "boolean":
        return {"Yes": True, "No": False}
    if schema.type in ("integer", "number"):
        return {}
    titles = (schema.items if schema.type == "array" else schema).titles()
    if schema.type == "string" or (schema.type == "array" and titles):
        return dict(zip(made_unique(titles.values()), titles, strict=True))
    raise ValueError(f"properties.{name} is not a string, a number, a boolean or a list of choices")


def _as_json(value: object, typed: str) -> Value:
    if isinstance(value, datetime):
        # The format needs an offset, and the person means their own.
        return (value if value.tzinfo else value.astimezone()).isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float):
        # A float would round a long whole number.
        with suppress(ValueError):
            return int(typed)
    return value if isinstance(value, str | int | float) else typed
