"""Writing to the terminal itself, whatever the host has put in the place of its stream."""

import io
import os
import select
import sys
from contextlib import suppress
from typing import IO

from askuser._terminal.hosts import toolkit_streams


class Writer:
    def __init__(self, file: IO[str], encoding: str) -> None:
        self._file = file
        self._encoding = encoding
        self._descriptor = _terminal_under(file)
        # If the host has wrapped the stream, say to copy it to a log, printed lines still go through that.
        self.has_wrapper = not (
            self._descriptor is None or type(file) is io.TextIOWrapper or toolkit_streams.is_proxy(file)
        )

    def draw(self, text: str) -> None:
        """Write straight to the terminal. A host's wrapper might delay the text, or strip its escapes."""
        # After a hang-up there is nothing to write to, and the keyboard ends the ask.
        with suppress(OSError):
            if self._descriptor is None or (sys.platform == "win32" and type(self._file) is io.TextIOWrapper):
                self._file.write(text)
                self._file.flush()
            elif sys.platform == "win32":
                # A Windows console needs `WriteConsoleW`, which a file object calls and `os.write` does not.
                with open(self._descriptor, "w", encoding="utf-8", errors="replace", closefd=False) as file:
                    file.write(text)
            else:
                self._write_all(self._descriptor, text.encode(self._encoding, "replace"))

    def is_ready(self) -> bool:
        """Whether the terminal is taking output, so that a short write would not block."""
        if self._descriptor is None or sys.platform == "win32":
            return True
        try:
            return bool(select.select((), (self._descriptor,), (), 0)[1])
        except (OSError, ValueError):
            return True

    def print(self, before: str, lines: str, after: str) -> None:
        """Write `before`, `lines` and `after`.

        Only `lines`, which is lasting output, goes through a host's wrapper.
        """
        if not self.has_wrapper:
            self.draw(before + lines + after)
            return
        self.draw(before)
        with suppress(OSError):
            self._file.write(lines)
            self._file.flush()
        self.draw(after)

    def _write_all(self, descriptor: int, data: bytes) -> None:
        """Write all of `data`, even if a signal cuts a write short or the descriptor is non-blocking."""
        rest = memoryview(data)
        while rest:
            try:
                if type(self._file) is io.TextIOWrapper:
                    self._file.flush()
                rest = rest[os.write(descriptor, rest) :]
            except BlockingIOError:
                select.select((), (descriptor,), ())


def _terminal_under(file: IO[str]) -> int | None:
    try:
        return file.fileno() if os.isatty(file.fileno()) else None
    except (OSError, ValueError, AttributeError):
        return None
