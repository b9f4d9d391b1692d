"""The keys and values of settings, as people write them. Every source is checked here."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, get_args

from askuser._model.settings import Settings, SettingsError

_ON = ("true", "on", "yes", "1")
_OFF = ("false", "off", "no", "0")
_NOTHING = ("", "none")
_BYTES_IN = {"kb": 1000, "mb": 1000**2, "kib": 1024, "mib": 1024**2}


class Given(NamedTuple):
    """A value, and the words for where it came from."""

    value: object
    origin: str


class _Unfit(Exception):
    """A value is wrong: what it must be, and the words that it may be a slip for."""

    def __init__(self, wanted: str, words: Iterable[str] = ()) -> None:
        self.wanted = wanted
        self.words = words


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
    """The key that `name` misses by about one keystroke."""
    typed = _folded(name)
    near = _nearest(typed, (key for key in _KEYS if abs(len(key) - len(typed)) <= 1), cutoff=0.8)
    return near and _KEYS[near]


def checked_value(key: str, value: object, origin: str) -> object:
    """`value` as the type of `key`. It may come typed, or as text."""
    try:
        return _READERS[key](value)
    except _Unfit as unfit:
        near = _nearest(_word(value) or "", unfit.words)
        advice = f" Did you mean {near!r}?" if near else ""
        raise SettingsError(
            f"{origin}: {key} must be {unfit.wanted}, not {_quoted(value)}.{advice}"
        ) from None


def is_toggle(key: str, value: object) -> bool:
    return _READERS[key] is _switch and _word(value) == "toggle"


def _nearest(word: str, words: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:100], list(words), n=1, cutoff=cutoff)), None)


def _quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 80 else text[:77] + "..."


def _word(value: object) -> str | None:
    return str(value).strip().lower() if isinstance(value, str | int) else None


def _switch(value: object) -> bool:
    word = _word(value)
    if word not in _ON + _OFF:
        raise _Unfit("true or false (or on, off, yes, no, 1, 0)", _ON + _OFF)
    return word in _ON


def _choice(key: str, value: object) -> str:
    choices: tuple[str, ...] = get_args(Settings.__annotations__[key])
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in choices:
        raise _Unfit(f"{', '.join(choices[:-1])} or {choices[-1]}", choices)
    return word


def _number(value: object, wanted: str, least: int, most: int, *, whole: bool = True) -> float:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise _Unfit(wanted)
    try:
        number = float(value)
    except (ValueError, OverflowError):
        raise _Unfit(wanted) from None
    if not least <= number <= most or (whole and not number.is_integer()):
        raise _Unfit(wanted)
    return int(number) if number.is_integer() else number


def _question_limit(value: object) -> float | None:
    if value is None or _word(value) in _NOTHING:
        return None
    return _number(value, "a whole number from 1 to 1000, or none", 1, 1000)


def _seconds(value: object) -> float:
    return _number(value, "a number of seconds from 0 to 1000000", 0, 1_000_000, whole=False)


def _milliseconds(value: object) -> float:
    return _number(value, "a whole number of milliseconds from 0 to 60000", 0, 60_000)


def _size(value: object) -> float:
    wanted = "a whole number of bytes or a size such as '2 MB', from 0 to 1000 MB"
    word = _word(value) or ""
    for unit, factor in _BYTES_IN.items():
        if word.endswith(unit):
            value = round(_number(word.removesuffix(unit), wanted, 0, 10**9, whole=False) * factor)
    return _number(value, wanted, 0, 10**9)


def _path(value: object) -> str | None:
    if isinstance(value, os.PathLike):
        value = os.fsdecode(value)
    elif value is None or _word(value) in _NOTHING + _OFF:
        return None
    elif not isinstance(value, str) or _word(value) in (*_ON, "toggle"):
        raise _Unfit("the path of a file, or none")
    if any(character < " " for character in value):
        # Between double quotes, TOML and Python read "C:\temp\new" as a tab and a line break.
        raise _Unfit("a path with no control character (write backslashes as / or twice)")
    return value.strip()


_READERS: dict[str, Callable[[object], object]] = {
    **{key: _switch for key, kind in Settings.__annotations__.items() if kind is bool},
    **{key: partial(_choice, key) for key in ("escape", "other", "review", "unattended")},
    "max_questions": _question_limit,
    "timeout": _seconds,
    "settle_ms": _milliseconds,
    "esc_ms": _milliseconds,
    "max_image_bytes": _size,
    "transcript": _path,
}
