"""The keyboard of a Windows console, read through readchar.

readchar blocks, takes `à` for the first half of an arrow, and sees neither modifiers nor a character that
comes with the release of alt. So the console's next record is looked at before readchar is asked for it.
"""

import codecs
import msvcrt
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from typing import IO

# readchar is slow to import, but it is not imported lazily. Keys would then pile up during the import, and be
# taken for a paste.
import readchar

from askuser._keys.readchar_values import events_of
from askuser._panel.events import Input, Key, Paste
from askuser._terminal.keyboard import Keyboard, win32_api

assert sys.platform == "win32"

# These console modes are processed input (ctrl+c as a signal), line input, echo and virtual-terminal input.
_INPUT_MODES_TO_CLEAR = 0x1 | 0x2 | 0x4 | 0x200
# These console modes are processed output and virtual-terminal processing.
_ESCAPE_MODES = 0x1 | 0x4

_ALT, _CTRL, _SHIFT, _ENHANCED = 0x3, 0xC, 0x10, 0x100
_ALT_KEY = 0x12
# The virtual keys from page up to the down arrow, insert and delete; and F1 to F12.
_NAVIGATION_KEYS, _FUNCTION_KEYS = {*range(0x21, 0x29), 0x2D, 0x2E}, range(0x70, 0x7C)
_SHIFTED = {"\t": "shift+tab", "\r": "shift+enter"}
_ALWAYS_KEYS = {"\x03": "ctrl+c", "\x08": "backspace"}

# Two characters within `_KEY_GAP` seconds are a paste, which ends after `_PASTE_GAP` seconds of silence.
_KEY_GAP, _PASTE_GAP = 0.005, 0.05


def open_console(output: IO[str]) -> "WindowsConsole | None":
    if not is_console(output):
        return None
    try:
        with escapes_enabled(output) as takes_escapes:
            return WindowsConsole(win32_api.open_input(), output.fileno(), is_old=not takes_escapes)
    except OSError:
        return None


def is_console(stream: IO[str]) -> bool:
    """Whether `stream` is a console. `isatty` is no use here, since it is true for `NUL` too."""
    try:
        win32_api.mode_of(stream.fileno())
    except (OSError, ValueError, AttributeError):
        return False
    return True


@contextmanager
def escapes_enabled(output: IO[str]) -> Iterator[bool]:
    """Make the console act on escape sequences during the block, and yield whether it can."""
    before = _change_mode(output.fileno(), on=_ESCAPE_MODES)
    try:
        # Wine's console accepts the mode, and then prints the sequences.
        yield before is not None and not win32_api.is_wine()
    finally:
        _restore_mode(output.fileno(), before)


class WindowsConsole(Keyboard):
    """Windows has no job control and no kill guard, and processes that share a console do not take turns."""

    def __init__(self, keys: int, shown_on: int, *, is_old: bool) -> None:
        self._keys = keys
        self._shown_on = shown_on
        self._is_old = is_old
        self._input_mode: int | None = None
        self._output_mode: int | None = None

    def enter_raw_mode(self) -> None:
        self._input_mode = _change_mode(self._keys, off=_INPUT_MODES_TO_CLEAR)
        self._output_mode = _change_mode(self._shown_on, on=_ESCAPE_MODES)

    def restore_mode(self) -> None:
        _restore_mode(self._keys, self._input_mode)
        _restore_mode(self._shown_on, self._output_mode)
        self._input_mode = self._output_mode = None

    def close(self) -> None:
        os.close(self._keys)

    def size(self) -> tuple[int, int]:
        try:
            columns, rows = win32_api.window_size(self._shown_on)
        except OSError:
            return 80, 24
        # An old console wraps as soon as its last column is written to.
        return columns - self._is_old, rows

    def read(self, timeout: float | None) -> list[Input]:
        try:
            win32_api.wait(self._keys, timeout)
            win32_api.peek(self._keys)
        except OSError as error:
            raise EOFError from error
        return self.drain()

    def drain(self) -> list[Input]:
        burst: list[str | Input] = []
        # If the console closes, the keys read so far are kept. The next `read` raises `EOFError`.
        with suppress(OSError):
            burst.extend(self._burst())
        return _events_of(burst) if burst else []

    def wake(self) -> None:
        win32_api.wake()

    def _burst(self) -> Iterator[str | Input]:
        """All input up to the next pause: UTF-16 units of text, and events for keys such as arrows."""
        units, quiet_at = 0, 0.0
        while True:
            while record := win32_api.peek(self._keys):
                for item in self._take(record):
                    yield item
                    if isinstance(item, str):
                        units += 1
                        is_one_key = units == 1 and not "\ud800" <= item <= "\udbff"
                        quiet_at = time.monotonic() + (_KEY_GAP if is_one_key else _PASTE_GAP)
            left = quiet_at - time.monotonic()
            if left <= 0:
                return
            win32_api.wait(self._keys, left)

    def _take(self, record: win32_api.Record) -> list[str | Input]:
        if record.is_press and record.character:
            return [_modified(readchar.readchar(), record.state)]
        # `kbhit` copies the whole queue, so asking it for each character would make a paste quadratic.
        if _has_two_halves(record) and msvcrt.kbhit():
            try:
                return [*events_of(readchar.readkey())]
            except KeyboardInterrupt:
                return [Key("ctrl+c")]
        win32_api.discard(self._keys)
        # An alt code's character comes with the release of alt. The console also pastes this way any
        # character that the keyboard layout has no key for.
        return [record.character] if record.character and record.virtual_key == _ALT_KEY else []


def _has_two_halves(record: win32_api.Record) -> bool:
    """Whether readchar reads this key as two characters, as it does arrows and function keys."""
    if not (record.is_press and record.scan_code):
        return False
    # With alt or shift, the arrows of the number pad are its digits.
    is_digit = record.state & (_ALT | _SHIFT) and not record.state & _ENHANCED
    return record.virtual_key in _FUNCTION_KEYS or (record.virtual_key in _NAVIGATION_KEYS and not is_digit)


def _modified(character: str, state: int) -> str | Input:
    # Ctrl and alt together are AltGr, which types a character and is no shortcut.
    if state & _ALT and not state & _CTRL and character.isascii():
        return Key("alt+" + {"\r": "enter", "\x08": "backspace"}.get(character, Key.of(character).name))
    if state & _SHIFT and character in _SHIFTED:
        return Key(_SHIFTED[character])
    return Key(_ALWAYS_KEYS[character]) if character in _ALWAYS_KEYS else character


def _events_of(burst: list[str | Input]) -> list[Input]:
    """The console has no bracketed paste, so several characters in one burst are taken for a paste."""
    runs: list[str | Input] = []
    for is_text, group in groupby(burst, lambda item: isinstance(item, str)):
        items = list(group)
        runs += [_joined("".join(map(str, items)))] if is_text else items
    is_paste = sum(len(run) for run in runs if isinstance(run, str)) > 1
    events: list[Input] = []
    for run in runs:
        if isinstance(run, str):
            events += [Paste(run)] if is_paste else events_of(run)
        else:
            events.append(run)
    return events


def _joined(units: str) -> str:
    # `str.encode` would import the codec at the first key, while the next ones pile up.
    return codecs.utf_16_le_decode(codecs.utf_16_le_encode(units, "surrogatepass")[0], "replace", True)[0]


def _change_mode(descriptor: int, *, on: int = 0, off: int = 0) -> int | None:
    """Set and clear bits of a console's mode. Returns the old mode, or `None` if the console refuses."""
    try:
        before = win32_api.mode_of(descriptor)
        win32_api.set_mode(descriptor, before & ~off | on)
    except OSError:
        return None
    return before


def _restore_mode(descriptor: int, mode: int | None) -> None:
    if mode is not None:
        with suppress(OSError):
            win32_api.set_mode(descriptor, mode)
