"""Checking an answer against its `Checks`, by pydantic."""

import re
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AnyUrl, Field, TypeAdapter, ValidationError
from pydantic_core import SchemaError

from askuser._model.checks import Checks, Format

_WHOLE_NUMBER = r"^[+-]?[0-9]+$"
# For each format: how messages name it, a pattern that the text must match, and the type to parse it as. The
# patterns narrow what pydantic accepts. Without one, it would read a bare number as a date.
FORMATS: dict[Format, tuple[str, str | None, type]] = {
    "integer": ("a whole number", _WHOLE_NUMBER, int),
    "number": ("a number", None, float),
    "email": ("an email address", r"^[^@\s]+@[^@\s]+$", str),
    "uri": ("an address like https://example.com", r"^\S+$", AnyUrl),
    "date": ("a date like 2030-01-31", r"^\d{4}-\d\d-\d\d$", date),
    "date-time": ("a date and time like 2030-01-31 14:30", r"^\d{4}-\d\d-\d\d.", datetime),
}


def check_answer(checks: Checks, text: str | None, ticks: int) -> None:
    """Raise `ValueError`, with a message for the person, if their text and ticks fail the checks."""
    if text:
        checked_text(checks, text)
    if count := ticks + bool(text):
        reason = f"Choose {range_in_words(checks.min_ticked, checks.max_ticked)}."
        _take(count, reason, int, ge=checks.min_ticked, le=checks.max_ticked)
    elif checks.required:
        raise ValueError("This needs an answer.")


def checked_text(checks: Checks, text: str) -> object:
    """The value that `text` stands for: a number, a date and so on.

    Raises `ValueError`, with a message for the person, if it fails the checks.
    """
    _check_length(checks, text)
    bounds = range_in_words(checks.minimum, checks.maximum)
    if not (checks.format or bounds):
        return text
    # A model gets the text as it was typed, and an MCP server gets it stripped, so both lengths are checked.
    text = text.strip()
    _check_length(checks, text)
    name, pattern, kind = FORMATS[checks.format or "number"]
    reason = f"Give {name}, {bounds}." if bounds else f"Give {name}."
    _take(text, reason, str, pattern=pattern)
    if kind not in (int, float):
        return _take(text, reason, kind)
    value = _take(text, reason, float, allow_inf_nan=False)
    if re.fullmatch(_WHOLE_NUMBER, text):
        # A float would round a whole number of more than 15 digits.
        value = _take(text, reason, int)
    # Decimals compare exactly. The value is checked as well as the text, since it may have been rounded.
    for number in (text, str(value)):
        _take(number, reason, Decimal, ge=_as_decimal(checks.minimum), le=_as_decimal(checks.maximum))
    return value


def _check_length(checks: Checks, text: str) -> None:
    reason = f"Give {range_in_words(checks.min_length, checks.max_length)} characters."
    _take(text, reason, str, min_length=checks.min_length, max_length=checks.max_length)


def _as_decimal(bound: float | None) -> Decimal | None:
    # Going through `str` makes a bound of 0.1 exactly 0.1, rather than the float that is nearest to it.
    return None if bound is None else Decimal(str(bound))


def check_pattern(pattern: str, text: str) -> None:
    """Raise `ValueError` if `text` does not match. A pattern that pydantic cannot compile passes anything."""
    # Pydantic matches in linear time, so a stranger's pattern cannot hang us. It has no lookaround.
    with suppress(SchemaError):
        _take(text, f"Give text that matches {pattern}", str, pattern=pattern)


def _take(value: object, reason: str, kind: type, **limits: Any) -> Any:
    """`value` parsed as `kind`, within pydantic's `limits`. Raises `ValueError(reason)` if it is not."""
    try:
        return _adapter(kind, **limits).validate_python(value)
    except ValidationError:
        raise ValueError(reason) from None


@lru_cache(maxsize=64)
def _adapter(kind: type, **limits: Any) -> TypeAdapter[Any]:
    limited: Any = Annotated[kind, Field(**limits)]
    return TypeAdapter(limited)


def range_in_words(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f"at most {most}"
    if most is None:
        return f"at least {least}"
    return str(least) if least == most else f"{least} to {most}"
