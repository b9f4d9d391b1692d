"""What a whole escape sequence means: xterm's keys and mouse, modifyOtherKeys, and kitty's protocol.

askuser turns on neither modifyOtherKeys nor kitty's protocol, but a host may have left one on. A key
then gives the same event as it would on a plain terminal.
"""

import re
import sys

from askuser._panel.events import Click, Input, Key, Move, Typed

# Many terminals send 0x08 for ctrl+backspace, but others send it for backspace, so it is read as the latter.
CONTROLS = {"\r": "enter", "\t": "tab", "\x7f": "backspace", "\x08": "backspace", "\x1b": "esc"}
BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
# F3 is left out, because `CSI R` is also how a terminal reports the cursor's position.
_CSI_LETTERS = {**BY_LETTER, "Z": "shift+tab", "P": "f1", "Q": "f2", "S": "f4"}
_SS3_LETTERS = {
    **_CSI_LETTERS,
    "R": "f3",
    "M": "enter",
    "I": "tab",
    "c": "ctrl+right",
    "d": "ctrl+left",
    # The numeric keypad sends these letters while it is in application mode.
    **dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)),
}
_BY_NUMBER = {
    **dict(enumerate(("home", "insert", "delete", "end", "pgup", "pgdn", "home", "end"), 1)),
    **{code: f"f{number}" for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)},
}
_KEYPAD_MOVES = ("left", "right", "up", "down", "pgup", "pgdn", "home", "end", "insert", "delete")
_KITTY_KEYPAD = dict(enumerate((*"0123456789./*-+", "enter", "=", ",", *_KEYPAD_MOVES), 57399))
_KITTY_OWN_KEYS = range(57344, 63744)
_US_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
# The kitty protocol and modifyOtherKeys tell these keys apart, where a plain terminal sends one byte.
_SAME_KEY = {
    "ctrl+m": "enter",
    "ctrl+i": "tab",
    "ctrl+h": "backspace",
    "ctrl+[": "esc",
    "ctrl+shift+backspace": "ctrl+backspace",
    **dict.fromkeys(("ctrl+shift+_", "ctrl+shift+-", "ctrl+-", "ctrl+/"), "ctrl+_"),
    "shift+backspace": "backspace",
    "shift+esc": "esc",
}

_SHIFT, _ALT, _CTRL, _SUPER_HYPER_META, _CAPS_LOCK = 1, 2, 4, 8 | 16 | 32, 64
_PREFIXES = ((_CTRL, "ctrl+"), (_ALT, "alt+"), (_SHIFT, "shift+"))
_PRESS, _REPEAT = 1, 2
_WHEEL = {64: -1, 65: 1}
_FIELDS = re.compile(r"\d{0,7}(?:[:;]\d{0,7})*")
_MOUSE = re.compile(r"<(\d{1,7});(\d{1,7});(\d{1,7})")


def csi_event(parameters: str, final: str) -> Input | None:
    if mouse := _MOUSE.fullmatch(parameters):
        return _mouse(*map(int, mouse.groups())) if final == "M" else None
    if not _FIELDS.fullmatch(parameters) or parameters.count(";") > 2:
        return None
    # A number that is left out is read as zero.
    codes, state, last = [
        [int(number or 0) for number in field.split(":")] for field in f"{parameters};;".split(";")[:3]
    ]
    modifiers, action = (state[0] or 1) - 1, [*state, 0][1] or _PRESS
    if action not in (_PRESS, _REPEAT):
        return None
    if final == "u":
        return _kitty_key(codes, modifiers, "".join(map(_character, last)))
    if final == "~" and codes[0] == 27:
        # xterm gives the character with shift already applied.
        return _coded_key(last[0], modifiers, _character(last[0]))
    if final == "~":
        return _named(_BY_NUMBER.get(codes[0]), modifiers)
    return _named(_CSI_LETTERS.get(final), modifiers) if codes[0] <= 1 else None


def ss3_event(parameters: str, final: str) -> Input | None:
    if not _FIELDS.fullmatch(parameters):
        return None
    name, modifiers = _SS3_LETTERS.get(final), (int(parameters.rpartition(";")[2] or 0) or 1) - 1
    return _coded_key(ord(name), modifiers, name) if name and len(name) == 1 else _named(name, modifiers)


def _kitty_key(codes: list[int], modifiers: int, text: str) -> Input | None:
    code, shifted, on_us_layout = [*codes, 0, 0][:3]
    if text and not modifiers & (_CTRL | _SUPER_HYPER_META) and not (modifiers & _ALT and text.isascii()):
        return Typed(text)
    if name := _KITTY_KEYPAD.get(code):
        return _coded_key(ord(name), modifiers, name) if len(name) == 1 else _named(name, modifiers)
    if code in _KITTY_OWN_KEYS:
        return None
    if modifiers & (_CTRL | _ALT) and code > 127 and on_us_layout:
        # Shortcuts go by the key's place on a US layout, so that ctrl+c works on a Cyrillic one too.
        code, shifted = on_us_layout, 0
    typed = _character(code)
    if modifiers & _SHIFT:
        # If the terminal does not give the shifted character, a US layout is assumed. Ignoring shift
        # would turn `!` into `1`, which chooses an option.
        typed = _character(shifted) or _US_SHIFTED.get(typed) or typed.upper()
    return _coded_key(code, modifiers, typed.swapcase() if modifiers & _CAPS_LOCK else typed)


def _coded_key(code: int, modifiers: int, typed: str) -> Input | None:
    """A key that is given by its code point, and would type `typed` with neither ctrl nor alt."""
    if modifiers & _SUPER_HYPER_META:
        return None
    if not typed:
        return _named(CONTROLS.get(chr(code)), modifiers) if code < 128 else None
    if modifiers & _CTRL:
        return _named(Key.of(_character(code).lower()).name, modifiers)
    return Key("alt+" + Key.of(typed).name) if modifiers & _ALT else Typed(typed)


def _named(name: str | None, modifiers: int) -> Key | None:
    if not name:
        return None
    name = "".join(prefix for bit, prefix in _PREFIXES if modifiers & bit and prefix not in name) + name
    return Key(_SAME_KEY.get(name, name))


def _character(code: int) -> str:
    """The character with this code point. It is empty for a control character or an invalid code."""
    is_text = 32 <= code < 127 or 160 <= code < 0xD800 or 0xE000 <= code <= sys.maxunicode
    return chr(code) if is_text else ""


def _mouse(button: int, column: int, row: int) -> Input | None:
    if button in _WHEEL:
        return Move(_WHEEL[button])
    return Click(row - 1, column - 1) if button == 0 else None
