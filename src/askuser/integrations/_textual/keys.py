"""Textual's keys by askuser's names, and which of them are left to the app."""

from askuser._panel.events import Key
from askuser._panel.keymap import Keymap

_NAMES = {
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
    "ctrl+h": "backspace",
    "ctrl+underscore": "ctrl+_",
    "shift+backspace": "backspace",
    "shift+space": "space",
}
_MODIFIERS = ("ctrl", "alt", "shift", "super", "hyper", "meta")


def panel_key(keymap: Keymap, name: str, character: str | None) -> Key | None:
    """askuser's `Key` for a Textual key, or `None` if it neither types nor is bound in the panel."""
    *modifiers, last = _NAMES.get(name, name).split("+")
    # `isprintable` is no use here: it is false for a no-break space and for the joiner inside an emoji.
    if character and not {*modifiers} - {"shift"} and character >= " " and not "\x7f" <= character <= "\x9f":
        return Key.of(character)
    name = "+".join([*(each for each in _MODIFIERS if each in modifiers), _NAMES.get(last, last)])
    return Key(name) if name == "ctrl+c" or any(name in keys for keys in keymap.values()) else None
