"""The keys that `Panel.press` is given, by askuser's names, other libraries' names or readchar's values."""

import re
from collections.abc import Sequence

from askuser._panel.events import Input, Key
from askuser._panel.keymap import is_key_name

_MODIFIERS = {
    **dict.fromkeys(("ctrl", "control", "c"), "ctrl"),
    **dict.fromkeys(("alt", "meta"), "alt"),
    **dict.fromkeys(("shift", "s"), "shift"),
}
# Textual, urwid, prompt_toolkit, Tk and browsers use these, in any case and with or without a separator.
_OTHER_NAMES = {
    "escape": "esc",
    "return": "enter",
    "pageup": "pgup",
    "pagedown": "pgdn",
    "pgdown": "pgdn",
    "del": "delete",
    "spacebar": "space",
    "backtab": "shift+tab",
    **{f"arrow{name}": name for name in ("up", "down", "left", "right")},
}
# urwid's "ctrl x" and prompt_toolkit's "c-x" count only in lower case, so "Control X" is still text.
_WITH_MODIFIERS = r"((?:(?i:ctrl|control|alt|meta|shift)[+-]|(?:ctrl|meta|shift) |[cs]-)*)(.+)"
_LOOKS_LIKE_A_KEY = r"(?i)(shift\+)?(f1[3-9]|f2[0-4]|(ctrl|alt|meta|cmd|super|hyper)\+\S+)"
_UNFINISHED = r"\x1b[\[O][0-?]+|\x1b\[\["
_CONTINUES = "[$0-~]"


def own_name(name: str) -> str:
    """askuser's name for a key that another library calls `name`. Anything else is returned as it is."""
    if len(name) == 1 or (name.islower() and is_key_name(name)):
        return name
    found = re.fullmatch(_WITH_MODIFIERS, name) if name == name.strip() else None
    if found is None:
        return name
    modifiers = {_MODIFIERS[each] for each in re.findall(r"[a-z]+", found[1].lower())}
    key = re.sub(r"(?<=page)[ _-]|(?<=arrow)[ _-]", "", found[2].lower())
    own = "+".join(
        [*(each for each in ("ctrl", "alt", "shift") if each in modifiers), _OTHER_NAMES.get(key, key)]
    )
    return own if is_key_name(own) else name


def is_unbindable_key(name: str) -> bool:
    """Whether `name` is plainly a key, such as f13 or cmd+k, but one that no keymap can hold."""
    return not is_key_name(name) and re.fullmatch(_LOOKS_LIKE_A_KEY, name) is not None


def events_of_key(key: str) -> Sequence[Input]:
    if key.isprintable() and is_key_name(key):
        return [Key(key)]
    # The import is here because readchar is slow to import, and the terminal loop never needs it.
    from askuser._keys.readchar_values import events_of

    return events_of(key)


class CutSequences:
    """Joins a key that readchar returns in pieces: it gives ctrl+← as `ESC [ 1 ;`, then `5`, then `D`."""

    def __init__(self) -> None:
        self._start = ""

    def joined(self, value: str) -> str | None:
        """The whole key that ends with `value`, or `None` if more of it is to come."""
        start, self._start = self._start, ""
        if start and re.fullmatch(_CONTINUES, value):
            value = start + value
        if value.startswith("\x1b") and re.fullmatch(_UNFINISHED, value):
            self._start = value
            return None
        return value
