"""A question's `default` and `checks`. A model may only say where the pointer starts."""

from collections.abc import Sequence

from pydantic import ValidationError

from askuser._model.ask import Option, Question, without_recommended
from askuser._wire.fields import Fields, as_list, scalar_text
from askuser._wire.quoting import excerpt

_YES_OR_NO = {True: "yes", False: "no"}


def named_defaults(given: object, options: Sequence[Option]) -> list[str]:
    """Each item of a default, as the label of the option that it names, or else as it was written."""
    # A later name wins over an earlier one, so an exact label wins over all the others.
    labels = {without_recommended(each.label).strip().lower(): each.label for each in reversed(options)}
    labels |= {each.value: each.label for each in reversed(options)}
    labels |= {each.label: each.label for each in options}
    named = []
    for item in as_list(given):
        text = scalar_text(item) or ""
        loosely = _YES_OR_NO[item] if isinstance(item, bool) else without_recommended(text).strip().lower()
        named.append(labels.get(text) or labels.get(loosely) or text)
    return [each for each in named if each]


def with_form_fields(question: Question, default: list[str], fields: Fields) -> Question:
    """A host's question with its default and its checks, which must fit it as they must fit a `Question`."""
    sent = fields.raw("default")
    for item in as_list(sent):
        if item is not None and scalar_text(item) is None:
            fields.fault("default", f"is {excerpt(sent)}; it must be a string, or a list of them")
    given = {
        "default": default if len(default) > 1 else "".join(default) or None,
        "checks": fields.raw("checks"),
    }
    try:
        return Question.model_validate({**dict(question), **given})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        message = error["msg"].removeprefix("Value error, ")
        field, *inner = map(str, error["loc"] or ["checks" if "_ticked" in message else "default"])
        fields.fault(field, f"is wrong: {': '.join([*inner[:1], message])}")
        return question
