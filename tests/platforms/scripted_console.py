"""A Windows console as a script, under the real readchar. It follows the C runtime's `getwch` and `kbhit`."""

import importlib
import os
import struct
import sys
from collections import deque
from types import SimpleNamespace
from typing import NamedTuple

ALT, CTRL, SHIFT, ENHANCED = 0x2, 0x8, 0x10, 0x100
ALT_GR = 0x1 | CTRL
COOKED, PLAIN_OUTPUT = 0x1F7, 0x3
_ALT_KEY, _SHIFT_KEY = 0x12, 0x10
# A key's virtual code and scan code.
KEYS = {"up": (0x26, 72), "down": (0x28, 80), "left": (0x25, 75), "delete": (0x2E, 83), "f1": (0x70, 59)}
_LEFT_WITH = {CTRL: 115, ALT: 155}


class Record(NamedTuple):
    is_press: bool = False
    virtual_key: int = 0
    scan_code: int = 0
    character: str = ""
    state: int = 0


FOCUS = [Record()]
SHIFT_ALONE = [Record(True, _SHIFT_KEY, 42, "", SHIFT)]
DEAD_KEY = [Record(True, 0xC0, 41)]


def typed(text, state=0):
    return [Record(down, 0, 0, unit, state) for unit in _units(text) for down in (True, False)]


def pressed(name, state=ENHANCED):
    return [Record(down, *KEYS[name], "", state) for down in (True, False)]


def alt_code(text):
    """The character comes with the release of alt, after digits on the number pad."""
    opening = [Record(True, _ALT_KEY, 56, "", ALT), *pressed("down", ALT)]
    return [record for unit in _units(text) for record in (*opening, Record(False, _ALT_KEY, 56, unit))]


def _units(text):
    return [chr(unit) for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le", "surrogatepass"))]


class ScriptedConsole:
    """Stands in for `msvcrt`, for `askuser._terminal.keyboard.win32_api` and for the clock."""

    Record = Record

    def __init__(self, output):
        self.now = 0.0
        self.queue = deque()
        self.modes = {output: PLAIN_OUTPUT}
        self.takes_escapes = self.has_keys = self.is_alive = True
        self.under_wine = False
        self.records_copied = 0
        self._output = output
        self._coming = deque()
        self._second_half = None

    def after(self, seconds, records):
        self._coming.append(((self._coming[-1][0] if self._coming else self.now) + seconds, records))

    @property
    def is_done(self):
        return not (self._coming or self.queue)

    def monotonic(self):
        return self.now

    def kbhit(self):
        self.records_copied += len(self.queue)
        return any(map(_halves, self.queue))

    def getwch(self):
        if self._second_half:
            half, self._second_half = self._second_half, None
            return half
        while self.queue:
            if halves := _halves(self.queue.popleft()):
                self._second_half = halves[1:]
                return halves[0]
        raise AssertionError("getwch would block")

    def is_wine(self):
        return self.under_wine

    def open_input(self):
        if not self.has_keys:
            raise OSError("no console")
        self.keys = os.open(os.devnull, os.O_RDONLY)
        self.modes[self.keys] = COOKED
        return self.keys

    def mode_of(self, descriptor):
        if descriptor not in self.modes:
            raise OSError("not a console")
        return self.modes[descriptor]

    def set_mode(self, descriptor, mode):
        if descriptor == self._output and mode & 0x4 and not self.takes_escapes:
            raise OSError("invalid parameter")
        self.modes[descriptor] = mode

    def window_size(self, descriptor):
        return 100, 30

    def peek(self, descriptor):
        if not (self.is_alive or self.queue):
            raise OSError("the console has gone")
        self.records_copied += 1
        return self.queue[0] if self.queue else None

    def discard(self, descriptor):
        self.queue.popleft()

    def wait(self, descriptor, timeout):
        if self.queue:
            return
        if self._coming and self._coming[0][0] <= self.now + timeout:
            self.now, records = self._coming.popleft()
            self.queue += records
        else:
            self.now += timeout + 1e-9


def _halves(record):
    if not record.is_press or record.character:
        return record.character if record.is_press else ""
    if record[1:3] not in KEYS.values() or (record.state & (ALT | SHIFT) and not record.state & ENHANCED):
        return ""
    lead = "\xe0" if record.state & ENHANCED and not record.state & ALT else "\0"
    return lead + chr(_LEFT_WITH.get(record.state & (CTRL | ALT), record.scan_code))


def import_reader(console, monkeypatch):
    """`askuser._terminal.keyboard.windows`, imported anew as on Windows. `monkeypatch` undoes it all."""
    package = importlib.import_module("askuser._terminal.keyboard")
    for name in ("readchar", "askuser._keys.readchar_values"):
        importlib.import_module(name)
    ours = ("windows", "win32_api")
    readchar = {name for name in sys.modules if name.split(".")[0] == "readchar"}
    for name in {
        *readchar,
        "readchar._win_read",
        "readchar._win_key",
        "askuser._keys.readchar_values",
        *(f"{package.__name__}.{n}" for n in ours),
    }:
        # Set first, so that a module that was not there is removed again afterwards.
        monkeypatch.setitem(sys.modules, name, None)
        del sys.modules[name]
    for name in ours:
        monkeypatch.setattr(package, name, console, raising=False)
    with monkeypatch.context() as on_windows:
        on_windows.setattr(sys, "platform", "win32")
        on_windows.setitem(sys.modules, "msvcrt", console)
        importlib.import_module("askuser._keys.readchar_values")
        reader = importlib.import_module("askuser._terminal.keyboard.windows")
    reader.time = SimpleNamespace(monotonic=console.monotonic)
    return reader
