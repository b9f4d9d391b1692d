"""Checking an answer against its `Checks`, by pydantic."""

from datetime import date, datetime
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AnyUrl, Field, TypeAdapter, ValidationError

from askuser._model.checks import Checks, Format

# For each format: its name for the person, the shape of its text, and the type that must take it.
# Without a shape, pydantic would take a bare number for a date.
FORMATS: dict[Format, tuple[str, str | None, type]] = {
    "integer": ("a whole number", r"^[+-]?[0-9]+$", int),
    "number": ("a number", None, float),
    "email": ("an email address", r"^[^@\s]+@[^@\s]+$", str),
    "uri": ("an address like https://example.com", r"^\S+$", AnyUrl),
    "date": ("a date like 2030-01-31", r"^\d{4}-\d\d-\d\d$", date),
    "date-time": ("a date and time like 2030-01-31 14:30", r"^\d{4}-\d\d-\d\d.", datetime),
}


def checked_text(checks: Checks, text: str) -> object:
    """The value that `text` stands for: a number, a date and so on. Raises `ValueError`, for the person."""
    lengths = range_in_words(checks.min_length, checks.max_length)
    _take(
        text, f"Give {lengths} characters.", str, min_length=checks.min_length, max_length=checks.max_length
    )
    bounds = range_in_words(checks.minimum, checks.maximum)
    if not (checks.format or bounds):
        return text
    name, shape, kind = FORMATS[checks.format or "number"]
    reason = f"Give {name}, {bounds}." if bounds else f"Give {name}."
    value = _take(_take(text.strip(), reason, str, pattern=shape), reason, kind)
    if kind in (int, float):
        # As a float, since a whole number may have bounds that are not whole.
        _take(text.strip(), reason, float, ge=checks.minimum, le=checks.maximum, allow_inf_nan=False)
    return value


def check_count(checks: Checks, count: int) -> None:
    reason = f"Choose {range_in_words(checks.min_ticked, checks.max_ticked)}."
    _take(count, reason, int, ge=checks.min_ticked, le=checks.max_ticked)


def _take(value: object, reason: str, kind: type, **limits: Any) -> Any:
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
