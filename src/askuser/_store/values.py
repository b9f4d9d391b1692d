"""The keys and values of settings, as people write them. Every source of settings is checked here."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, get_args

import pydantic

from askuser._model.settings import VARIABLE_PREFIX, Given, Layer, Settings, SettingsError, absolute
from askuser._model.warning import warn
from askuser._store.durations import seconds_in

_ON = ("true", "on", "yes", "1")
_OFF = ("false", "off", "no", "0")
_NOTHING = ("", "none", "null", "nil", "undefined", "never", "disable", "disabled", "false", "off", "no", "n")
# A file or a variable may still have one of these former values. `None` reads as if the key were not set.
_FORMER_VALUES = {("shortcuts", "auto"): None, ("shortcuts", "instant"): "pause"}


def _folded(name: object) -> str:
    return _word(name).replace("_", "").replace("-", "")


def _word(value: object) -> str:
    return str(value).strip().lower()


_KEYS = {_folded(key): key for key in Settings._fields}


def find_key(name: object) -> str | None:
    """The key that `name` spells, in snake_case, camelCase, kebab-case or capitals."""
    return _KEYS.get(_folded(name))


def checked_key(name: object, origin: str) -> str:
    if key := find_key(name):
        return key
    advice = _suggestion(name, Settings._fields) or f" The settings are {', '.join(Settings._fields)}."
    raise SettingsError(f"{origin}: {name!r:.80} is not a setting.{advice}")


def checked_value(key: str, value: object, origin: str, folder: Path | None = None) -> object:
    """`value`, which may be text, as the type of the setting `key`. A relative path starts from `folder`."""
    if key == "transcript":
        return _path(value, origin, folder)
    kind, word = Settings.__annotations__[key], _word(value)
    words = _ON + _OFF if kind is bool else get_args(kind)
    if number := _NUMBERS.get(key):
        with suppress(ValueError):
            return number.checked(word)
        wanted, words = number.wanted, ()
    elif word in words:
        return word in _ON if kind is bool else word
    elif kind is bool:
        wanted = "true or false (or on, off, yes, no, 1, 0)"
    else:
        wanted = f"{', '.join(words[:-1])} or {words[-1]}"
    raise SettingsError(f"{origin}: {key} must be {wanted}, not {value!r:.80}.{_suggestion(value, words)}")


def is_toggle(key: str, value: object) -> bool:
    return Settings.__annotations__[key] is bool and _word(value) == "toggle"


def changes_layer(changes: Mapping[str, object], origin: str, in_force: Layer) -> Layer:
    """The settings that code or `--set` gives. "toggle" is the opposite of the value `in_force`."""
    layer = {}
    for name, value in changes.items():
        key = checked_key(name, origin)
        value = not in_force[key].value if is_toggle(key, value) else checked_value(key, value, origin)
        layer[key] = Given(value, origin)
    return layer


def stored_layer(entries: Layer, folder: Path | None = None) -> Layer:
    """The settings in a file or the environment, which may have been written for an earlier release."""
    layer: Layer = {}
    for name, (value, origin) in entries.items():
        key = checked_key(name, origin)
        if key in layer:
            raise SettingsError(f"{origin}: {name!r} sets {key} again, after {layer[key].origin}. Keep one.")
        if (value := _FORMER_VALUES.get((key, _word(value)), value)) is not None:
            layer[key] = Given(checked_value(key, value, origin, folder), origin)
    return layer


def variables_layer(names: Iterable[str], aliases: Mapping[str, str]) -> Layer:
    """The settings in these environment variables. Of two that set the same key, the later one wins."""
    entries = {}
    for name in names:
        spelled = _folded(name.removeprefix(VARIABLE_PREFIX))
        if key := aliases.get(name) or find_key(spelled):
            entries[key] = Given(os.environ.get(name, ""), f"variable {name}")
            continue
        # Only a slip of about one keystroke is an error. Any other ASKUSER_ variable may belong to the host.
        alike = [key for key in _KEYS if abs(len(key) - len(spelled)) <= 1]
        if near := get_close_matches(spelled, alike, n=1, cutoff=0.8):
            meant = VARIABLE_PREFIX + _KEYS[near[0]].upper()
            raise SettingsError(f"variable {name}: this is not a setting. Did you mean {meant}?")
    return stored_layer(entries)


def _suggestion(typed: object, words: Iterable[str]) -> str:
    near = get_close_matches(_word(typed)[:100], words, n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def _path(value: object, origin: str, folder: Path | None) -> str | None:
    if isinstance(value, os.PathLike):
        return str(absolute(os.fsdecode(value), folder))
    word = _word(value)
    if word in (*_NOTHING, *_OFF, os.devnull):
        return None
    # Between double quotes, TOML and Python read the \t and \n in "C:\temp\new" as control characters.
    if not isinstance(value, str) or word in (*_ON, "toggle") or re.search("[\0-\x1f]", word):
        wanted = "none or the path of a file, with / for any backslash"
        raise SettingsError(f"{origin}: transcript must be {wanted}, not {value!r:.80}.")
    expanded = os.path.expandvars(value.strip())
    path = absolute(expanded, folder)
    # A variable that is not set stays in the path, and would become the name of a new folder.
    unset = re.search(r"(?<![^/\\])(\$\{?[A-Z_a-z]\w*\}?|%\w+%)(?=[/\\]|$)", expanded)
    if not unset or os.path.lexists(path):
        return str(path)
    message = f"{origin}: transcript has the variable {unset[0]}, which is not set"
    if folder is None:
        raise SettingsError(f"{message}.")
    # A file is also read where the variable is missing, as under cron. Its other settings still hold there.
    warn(f"{message}, so nothing is recorded.")
    return None


def _seconds(word: str) -> float:
    seconds = seconds_in(word)
    return float(word) if seconds is None else seconds


def _milliseconds(word: str) -> float:
    seconds = seconds_in(word)
    return float(word) if seconds is None else round(seconds * 1000)


def _bytes(word: str) -> float:
    if (number := word.rstrip("bgikm")) == word:
        return float(word)
    # `ByteSize` is given only the unit, because it stops at a comma and would read "2,5 MB" as 2 bytes.
    unit = pydantic.TypeAdapter(pydantic.ByteSize).validate_python("1" + word.removeprefix(number))
    return round(float(number) * unit, 0)


class _Number(NamedTuple):
    """What a numeric setting takes. `wanted` says it in words, for a message."""

    wanted: str
    read: Callable[[str], float]
    least: int
    most: int
    whole: bool = True
    # The value of a word such as "off" or "none".
    off: int | None = 0

    def checked(self, word: str) -> float | None:
        if word in _NOTHING:
            return self.off
        number = self.read(word)
        if not self.least <= number <= self.most or (self.whole and number % 1):
            raise ValueError(word)
        return number if number % 1 else int(number)


_MILLISECONDS = _Number("a whole number of milliseconds from 0 to 60000", _milliseconds, 0, 60_000)
# A `bool` or a `Literal` setting needs no entry, since its annotation gives its values.
_NUMBERS = {
    "max_questions": _Number("a whole number from 1 to 1000, or none", float, 1, 1000, off=None),
    "timeout": _Number(
        "off, or a time such as 90, '30s' or '5m', up to 1000000 seconds", _seconds, 0, 10**6, whole=False
    ),
    "settle_ms": _MILLISECONDS,
    "esc_ms": _MILLISECONDS,
    "max_image_bytes": _Number("a number of bytes or a size such as '2 MB', up to 1 GB", _bytes, 0, 10**9),
}
