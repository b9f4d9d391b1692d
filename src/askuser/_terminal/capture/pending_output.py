"""The host's output that is not yet final: a partial line, or the rows of its own live display."""

import re

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"

_ERASE_LINE = "\x1b[2K"
_REDRAW = re.compile(r"\r\x1b\[2K(?:\x1b\[1A\x1b\[2K)+")
_ACTS = re.compile(r"(\n|\r|\x1b\[\?25[hl]|\x1b\[2K|\x1b\[[0-9;]*[ABEFHJLMSTdfr])")


class PendingOutput:
    """A tiny terminal emulator that keeps the last rows that the host wrote.

    While a panel is open, the host's spinner draws here in place of the screen. The spinner need not be
    stopped, so a print that is under way as the panel opens or closes is never lost and leaves no stale
    frame. The host's cursor cannot move above the first of these rows, into the panel or the scrollback.
    """

    def __init__(self, live_rows: int = 0, *, cursor_hidden: bool = False) -> None:
        self.cursor_hidden = cursor_hidden
        # Each line is a list of pieces, because joining a streamed line at every write would be quadratic.
        self._lines: list[list[str]] = [[] for _ in range(max(1, live_rows))]
        self._row = len(self._lines) - 1
        self._redrawn_rows = 0

    def write(self, text: str) -> None:
        if text:
            # A `Live` may be on a console that we have not found. The rows that it erases give its height.
            redraw = None if SHOW_CURSOR in text else _REDRAW.match(text)
            self._redrawn_rows = redraw[0].count(_ERASE_LINE) if redraw else 0
        for index, piece in enumerate(_ACTS.split(text)):
            if index % 2:
                self._act(piece)
            elif piece:
                self._lines[self._row].append(piece)

    def take_final(self, live_rows: int) -> str:
        """Remove and return the finished lines.

        The host may still redraw the last `live_rows`, which stay.
        """
        count = max(0, self._row + 1 - max(1, live_rows, self._redrawn_rows))
        final = self._lines[:count]
        del self._lines[:count]
        self._row -= count
        return "".join(["".join(line) + "\n" for line in final])

    def take_rest(self) -> str:
        lines = ["".join(line) for line in self._lines]
        while len(lines) > self._row + 1 and not lines[-1].strip():
            lines.pop()
        self._lines, self._row = [[]], 0
        return "\n".join(lines)

    def _act(self, code: str) -> None:
        line = self._lines[self._row]
        if code == "\n":
            self._row += 1
            if self._row == len(self._lines):
                self._lines.append([])
        elif code == "\r" and line:
            # A progress bar overwrites its line again and again, so only the latest version is kept.
            line[:] = ["".join(line).rstrip("\r").rpartition("\r")[2], "\r"]
        elif code == _ERASE_LINE:
            line.clear()
        elif code in (HIDE_CURSOR, SHOW_CURSOR):
            self.cursor_hidden = code == HIDE_CURSOR
        elif code[-1] in "AF":
            self._row = max(0, self._row - (int(code[2:-1]) if code[2:-1].isdigit() else 1))
        elif code == "\x1b[H":
            self._row = 0
