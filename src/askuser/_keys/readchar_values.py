"""The key events that a `readchar.key` value stands for."""

import sys

from readchar import key

from askuser._keys.decoder import Decoder
from askuser._panel.events import Input, Key

_NAMES = {
    key.UP: "up",
    key.DOWN: "down",
    key.LEFT: "left",
    key.RIGHT: "right",
    key.HOME: "home",
    key.END: "end",
    key.PAGE_UP: "pgup",
    key.PAGE_DOWN: "pgdn",
    key.INSERT: "insert",
    key.DELETE: "delete",
    key.BACKSPACE: "backspace",
    key.ENTER: "enter",
    key.ESC: "esc",
    # On POSIX `readkey` waits for a second character after `esc`, so people press it twice.
    key.ESC * 2: "esc",
    **{getattr(key, f"F{number}"): f"f{number}" for number in range(1, 13)},
}
if sys.platform == "win32":
    _NAMES |= {
        "\x00s": "ctrl+left",
        "\x00t": "ctrl+right",
        "\x00\x9b": "alt+left",
        "\x00\x9d": "alt+right",
        "\x00\x0f": "shift+tab",
        "\x7f": "ctrl+backspace",
    }


def events_of(value: str) -> list[Input]:
    if value in _NAMES:
        return [Key(_NAMES[value])]
    if value.startswith("\x00"):
        return []
    decoder = Decoder()
    return decoder.feed(value.encode(errors="replace"), 0) + decoder.expire()
