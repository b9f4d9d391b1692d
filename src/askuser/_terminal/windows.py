"""The keyboard of a Windows console, read through readchar."""

import os
import sys
import threading
import time
from typing import IO

assert sys.platform == "win32"

import msvcrt  # noqa: E402

import readchar  # noqa: E402

from askuser._control.events import Input, Key  # noqa: E402
from askuser._terminal.readchar_keys import events_of  # noqa: E402

_POLL = 0.01


def open_console(output: IO[str]) -> "WindowsConsole | None":
    try:
        os.get_terminal_size(output.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    return WindowsConsole(output.fileno())


class WindowsConsole:
    decodes_reports = False
    descriptor: int | None = None

    def __init__(self, shown_on: int) -> None:
        self._shown_on = shown_on
        self._woken = threading.Event()

    def hold(self) -> None:
        """The console neither echoes nor edits keys until someone reads a line."""

    def release(self) -> None:
        """No mode was changed."""

    def close(self) -> None:
        """Nothing was opened."""

    def size(self) -> tuple[int, int]:
        columns, rows = os.get_terminal_size(self._shown_on)
        return columns, rows

    def read(self, timeout: float | None) -> list[Input]:
        deadline = None if timeout is None else time.monotonic() + timeout
        while not msvcrt.kbhit():
            if self._woken.wait(_POLL) or (deadline is not None and time.monotonic() >= deadline):
                self._woken.clear()
                return []
        return self.drain()

    def drain(self) -> list[Input]:
        events: list[Input] = []
        while msvcrt.kbhit():
            try:
                events += events_of(readchar.readkey())
            except KeyboardInterrupt:
                events.append(Key("ctrl+c"))
        return events

    def wake(self) -> None:
        self._woken.set()

    def suspend(self) -> None:
        """Windows has no job control."""
