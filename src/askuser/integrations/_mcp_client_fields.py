"""A field of an MCP server's form as a question, and an answer as the field's value."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.alias_generators import to_camel, to_snake

from askuser._model.ask import Option, Question, made_unique
from askuser._model.checking import FORMATS, check_answer, check_pattern, checked_text, range_in_words
from askuser._model.checks import Checks, Format
from askuser._model.outcome import Answer, Attachment, with_paths

Scalar = str | int | float | bool
Value = Scalar | list[str]

_TEXT_FORMATS: tuple[Format, ...] = ("email", "uri", "date", "date-time")
# MCP forbids a form to ask for a secret, so it has no keyword for one, but servers ask all the same. The
# words after the first group must end the name, because a "token URL" or a "secret name" is no secret.
_SECRET_NAME = re.compile(
    r"\b(pass ?(word|wd|phrase|code)|pin code)\b|\b(secret|token|pin|otp|(api|access|private|secret) ?key)$"
)


def _inlined(node: Any, definitions: Mapping[str, Any], inside: str = "") -> Any:
    """`node` with each `$ref` replaced by its definition. Pydantic writes an `Enum` field as a `$ref`."""
    if isinstance(node, list):
        return [_inlined(each, definitions, inside) for each in node]
    if not isinstance(node, dict):
        return node
    reference = node.get("$ref")
    node = {key: _inlined(value, definitions, inside) for key, value in node.items()}
    if not isinstance(reference, str) or not isinstance(definition := definitions.get(reference), dict):
        return node
    if inside:
        # A form is flat. Following references further could loop, or grow the schema exponentially.
        raise ValueError(f"{inside} refers to {reference}, and a form's definitions cannot nest")
    # A definition's title is its class's name, which would not tell two fields of that class apart.
    return {**_inlined(definition, definitions, reference), "title": None, **node}


def _definitions(requested: Mapping[str, Any]) -> dict[str, Any]:
    """A schema's definitions, each under the `$ref` that names it."""
    sections = [key for key in ("$defs", "definitions") if isinstance(requested.get(key), dict)]
    return {f"#/{key}/{name}": each for key in sections for name, each in requested[key].items()}


class _Node(BaseModel):
    """One object of a form's schema, with its nulls removed by `_without_null`."""

    model_config = ConfigDict(alias_generator=to_camel)

    @model_validator(mode="before")
    @classmethod
    def _take_out_null(cls, given: Any) -> Any:
        return _without_null(given) if isinstance(given, dict) else given


def _without_null(given: dict[str, Any]) -> dict[str, Any]:
    """The schema without its null keywords, and with "X or null" reduced to X.

    Pydantic and Zod write an optional field as "X or null". MCP has no null: a skipped field is left out.
    """
    node = {key: value for key, value in given.items() if value is not None}
    for key in ("anyOf", "oneOf", "allOf"):
        if isinstance(node.get(key), list):
            node[key] = [each for each in node[key] if not _is_null(each)]
            match node[key]:
                case [dict(only)] if "const" not in only:
                    del node[key]
                    return _without_null({**only, **node})
    if isinstance(node.get("type"), list):
        types = [each for each in node["type"] if each != "null"]
        node["type"] = types[0] if len(types) == 1 else types
    return node


def _is_null(node: object) -> bool:
    return isinstance(node, dict) and (node.get("type") == "null" or node.get("const", "") is None)


class _Choice(_Node):
    const: Scalar
    title: str = ""
    description: str = ""

    @property
    def label(self) -> str:
        return self.title.strip() or str(self.const).strip() or "(blank)"


class _Choices(_Node):
    enum: list[Scalar | None] = []
    enum_names: list[str | None] = []
    one_of: list[_Choice] = []
    any_of: list[_Choice] = []

    def choices(self) -> list[_Choice]:
        """Each value on offer, once."""
        names = dict(zip(self.enum, self.enum_names, strict=False))
        listed = [_Choice(const=each, title=names.get(each) or "") for each in self.enum if each is not None]
        offered = [*listed, *self.one_of, *self.any_of]
        # Python takes `True` and 1 for the same key, and JSON does not.
        return list({(isinstance(each.const, bool), each.const): each for each in offered}.values())


class _Schema(_Choices):
    """The part of JSON Schema that MCP allows in a form."""

    type: str = "string"
    title: str = ""
    description: str = ""
    default: Value | None = None
    format: str | None = None
    pattern: str | None = None
    write_only: bool = False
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
    # The field's choices by their labels. It is empty for a field that takes typed text.
    choices: Mapping[str, _Choice]
    checks: Checks

    @property
    def title(self) -> str:
        return self.schema.title.strip() or self.name.strip() or "Value"

    @property
    def is_secret(self) -> bool:
        schema = self.schema
        # A remark in brackets is not part of the name, as in "API key (optional)".
        names = (to_snake(each.partition("(")[0]) for each in (self.name, schema.title))
        is_named_so = any(_SECRET_NAME.search(re.sub(r"[\W_]+", " ", each).strip()) for each in names)
        return not self.choices and (is_named_so or schema.format == "password" or schema.write_only)

    def question(self, *notices: str) -> Question:
        """The field as a question, with `notices` above its own description."""
        default = self._default()
        # The default is also put in words, because a host's own frontend may not preselect it.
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
            secret=self.is_secret,
            options=[
                Option(label=label, description=each.description or None)
                for label, each in self.choices.items()
            ],
            default=(default if self.schema.type == "array" else default[0]) if default else None,
            checks=self.checks,
        )

    def value(self, answer: Answer, attachments: Iterable[Attachment]) -> Value | None:
        """What to send for `answer`, or `None` to leave it out.

        A host's own frontend may not apply the checks. A value that fails one raises `ValueError`, with
        a message for the person.
        """
        if self.choices and answer.text:
            raise ValueError("Choose from the options.")
        text = with_paths(answer.text or "", attachments)
        check_answer(self.checks, text, len(answer.selected))
        if self.schema.type == "array":
            # If the person unchecked every default, an empty list is sent. Otherwise the server would apply
            # the default again.
            is_emptied = bool(self._default()) and not self.checks.min_ticked
            if answer.selected or self.required or is_emptied:
                return [str(self.choices[label].const) for label in answer.selected]
        if answer.skipped:
            return None
        if self.choices:
            return self.choices[answer.selected[0]].const
        sent = _as_json(checked_text(self.checks, text), text.strip())
        if isinstance(sent, str):
            # A date and time is sent in full, so it can break a bound on length that the typed text met.
            checked_text(self.checks, sent)
            # The pattern is not among the panel's checks, which see a file's token and a time as it is typed.
            check_pattern(self.schema.pattern or "", sent)
        return sent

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
        """The default, as labels or as one text. A default that is not among the choices is ignored."""
        # A question is recorded, so it cannot hold the default of a secret.
        default = None if self.is_secret else self.schema.default
        if not self.choices:
            return [] if default is None or isinstance(default, list) or default == "" else [str(default)]
        values: list[object] = list(default) if isinstance(default, list) else [default]
        labels = [label for label, each in self.choices.items() if each.const in values]
        return labels if self.schema.type == "array" else labels[:1]


def read_form(requested: Mapping[str, Any]) -> list[FormField]:
    """The fields of a `requestedSchema`. Raises `ValueError` for one that MCP does not allow."""
    where: list[object] = []
    try:
        form = _Form.model_validate(
            {**requested, "properties": _inlined(requested.get("properties", {}), _definitions(requested))}
        )
        fields = []
        for name, schema in form.properties.items():
            where, required = ["properties", name], name in (form.required or [])
            choices = _choices(name, schema)
            fields.append(FormField(name, schema, required, choices, _checks(schema, required, choices)))
            # Building the question raises for bounds that cannot be met, before anything is shown.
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


def _choices(name: str, schema: _Schema) -> Mapping[str, _Choice]:
    choices = (schema.items if schema.type == "array" else schema).choices()
    if schema.type == "boolean":
        given = {each.const: each for each in choices}
        choices = [
            _titled(given.get(value) or _Choice(const=value), word)
            for value, word in ((True, "Yes"), (False, "No"))
        ]
    # The only list that a reply can carry is one of strings.
    is_list = schema.type == "array" and choices and all(isinstance(each.const, str) for each in choices)
    if not is_list and schema.type not in ("string", "integer", "number", "boolean"):
        raise ValueError(
            f"properties.{name} is not a string, a number, a boolean or a list of string choices"
        )
    return dict(zip(made_unique(each.label for each in choices), choices, strict=True))


def _titled(choice: _Choice, fallback: str) -> _Choice:
    return choice.model_copy(update={"title": choice.title.strip() or fallback})


def _in_local_zone(typed: datetime) -> datetime:
    """Raises `ValueError` for a time that the local clock never shows, as when daylight saving starts."""
    with suppress(ValueError, OverflowError, OSError):
        if (local := typed.astimezone()).replace(tzinfo=None) == typed:
            return local
    raise ValueError("Your time zone has no such time. Add a UTC offset, such as +01:00, or change it.")


def _as_json(value: object, typed: str) -> Value:
    if isinstance(value, datetime):
        # The format requires a UTC offset. A time that was typed without one is local.
        return (value if value.tzinfo else _in_local_zone(value)).isoformat()
    if isinstance(value, date):
        return value.isoformat()
    return value if isinstance(value, str | int | float) else typed
