"""The keys and values of settings, as people write them. Every source of settings is checked here."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple, get_args

# Pydantic's validators are used directly. Its `TypeAdapter` would first search the installed packages for
# plugins, and the first paint waits for the settings.
from pydantic_core import CoreSchema, PydanticCustomError, SchemaValidator, ValidationError, core_schema

from askuser._model.settings import Settings, SettingsError

_ON = ("true", "on", "yes", "1")
_OFF = ("false", "off", "no", "0")
_NOTHING = ("", "none")
_BYTES_IN = {"kb": 1000, "mb": 1000**2, "kib": 1024, "mib": 1024**2}


class Given(NamedTuple):
    """A setting's value, and where it came from, in words such as "variable ASKUSER_PLAIN"."""

    value: object
    origin: str


def _folded(name: str) -> str:
    return name.strip().lower().replace("_", "").replace("-", "")


_KEYS = {_folded(key): key for key in Settings._fields}


def find_key(name: str) -> str | None:
    """The key that `name` spells, in snake_case, camelCase, kebab-case or capitals."""
    return _KEYS.get(_folded(name))


def checked_key(name: object, origin: str) -> str:
    if key := find_key(str(name)):
        return key
    if near := _nearest(_folded(str(name)), _KEYS):
        advice = f"Did you mean {_KEYS[near]!r}?"
    else:
        advice = f"The settings are {', '.join(Settings._fields)}."
    raise SettingsError(f"{origin}: {_quoted(name)} is not a setting. {advice}")


def mistyped_key(name: str) -> str | None:
    """The key that is about one keystroke away from `name`, if there is one."""
    typed = _folded(name)
    near = _nearest(typed, (key for key in _KEYS if abs(len(key) - len(typed)) <= 1), cutoff=0.8)
    return near and _KEYS[near]


def checked_value(key: str, value: object, origin: str) -> object:
    """`value`, which may be given as text, converted to the type of the setting `key`."""
    wanted, schema, words = _rule(key)
    try:
        return SchemaValidator(schema).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
        wanted = fault["msg"] if fault["type"] == "wanted" else wanted
        near = _nearest(_word(value) or "", words)
        advice = f" Did you mean {near!r}?" if near else ""
        raise SettingsError(f"{origin}: {key} must be {wanted}, not {_quoted(value)}.{advice}") from None


def is_toggle(key: str, value: object) -> bool:
    """Whether `key` is a boolean setting and `value` is "toggle"."""
    return Settings.__annotations__[key] is bool and _word(value) == "toggle"


def _nearest(word: str, words: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:100], list(words), n=1, cutoff=cutoff)), None)


def _quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 80 else text[:77] + "..."


def _word(value: object) -> str | None:
    """Text, a whole number or a bool as a lower-case word. Any other value is `None`."""
    if isinstance(value, str):
        return value.strip().lower()
    return str(value).lower() if isinstance(value, int) else None


class _Rule(NamedTuple):
    """What a setting takes: in words for an error message, as a schema, and as spellings to suggest."""

    wanted: str
    schema: CoreSchema
    words: tuple[str, ...] = ()


def _rule(key: str) -> _Rule:
    if key in _RULES:
        return _RULES[key]
    # A `bool` or `Literal` setting needs no entry in `_RULES`, since its annotation gives its values.
    kind = Settings.__annotations__[key]
    if kind is bool:
        schema = core_schema.chain_schema([_one_of(_ON + _OFF), core_schema.bool_schema()])
        return _Rule("true or false (or on, off, yes, no, 1, 0)", schema, _ON + _OFF)
    choices = get_args(kind)
    return _Rule(f"{', '.join(choices[:-1])} or {choices[-1]}", _one_of(choices), choices)


def _one_of(words: tuple[str, ...]) -> CoreSchema:
    return core_schema.no_info_before_validator_function(_word, core_schema.literal_schema(list(words)))


def _number(least: int, most: int, *, whole: bool = True) -> CoreSchema:
    """A number, or text that `float` reads. It comes out as an `int` if it is whole."""
    kinds: list[Any] = [core_schema.int_schema(), *([] if whole else [core_schema.float_schema()])]
    return core_schema.chain_schema(
        [
            # The schema is strict because a lax one would take `True` for 1.
            core_schema.no_info_before_validator_function(
                lambda value: float(value) if isinstance(value, str) else value,
                core_schema.float_schema(ge=least, le=most, allow_inf_nan=False, strict=True),
            ),
            core_schema.union_schema(kinds, mode="left_to_right"),
        ]
    )


def _or_none(schema: CoreSchema) -> CoreSchema:
    return core_schema.no_info_before_validator_function(
        lambda value: None if _word(value) in _NOTHING else value, core_schema.nullable_schema(schema)
    )


def _in_bytes(value: object) -> object:
    # Pydantic's `ByteSize` has other spellings: it reads "2 Mbit" and "2 B", but not "2_000".
    word = _word(value) or ""
    for unit, factor in _BYTES_IN.items():
        if word.endswith(unit):
            size = float(word.removesuffix(unit)) * factor
            return size if size < 0 else round(size, 0)
    return value


def _path_text(value: object) -> str | None:
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    elif value is None or _word(value) in _NOTHING + _OFF:
        return None
    elif not isinstance(value, str) or _word(value) in (*_ON, "toggle"):
        raise ValueError
    if any(character < " " for character in value):
        # Between double quotes, TOML and Python read the \t and \n in "C:\temp\new" as control characters.
        raise PydanticCustomError(
            "wanted", "a path with no control character (write backslashes as / or twice)"
        )
    return value.strip()


_MILLISECONDS = _Rule("a whole number of milliseconds from 0 to 60000", _number(0, 60_000))
_RULES = {
    "max_questions": _Rule("a whole number from 1 to 1000, or none", _or_none(_number(1, 1000))),
    "timeout": _Rule("a number of seconds from 0 to 1000000", _number(0, 1_000_000, whole=False)),
    "settle_ms": _MILLISECONDS,
    "esc_ms": _MILLISECONDS,
    "max_image_bytes": _Rule(
        "a whole number of bytes or a size such as '2 MB', from 0 to 1000 MB",
        core_schema.no_info_before_validator_function(_in_bytes, _number(0, 10**9)),
    ),
    # Pydantic's string schema is not used, since it refuses a file name that is not valid Unicode.
    "transcript": _Rule(
        "the path of a file, or none", core_schema.no_info_plain_validator_function(_path_text)
    ),
}
