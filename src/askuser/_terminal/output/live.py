"""The live region: a Rich `Live` that repaints only what changed, and shares the terminal safely."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import cast

from rich.console import Console
from rich.live import Live

from askuser._terminal.capture.host_output import HostOutput, real_file
from askuser._terminal.capture.pending_output import PendingOutput
from askuser._terminal.capture.stream_proxy import StreamProxy
from askuser._terminal.hosts.rich_private import record
from askuser._terminal.keyboard import Keyboard
from askuser._terminal.output.ansi import Ansi
from askuser._terminal.output.painter import HIDE_CURSOR, SHOW_CURSOR, LinePainter, Painter
from askuser._terminal.output.tmux_cursor import for_tmux
from askuser._terminal.output.writer import Writer
from askuser._view.rows import Frame, Row, segments

_PASTE = ("\x1b[?2004h", "\x1b[?2004l")
_MOUSE = ("\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l")
_ALTERNATE_SCREEN = ("\x1b[?1049h\x1b[H", "\x1b[?1049l")
_ERASE_BELOW = "\x1b[C\x1b[J\r"
_NOTHING = Frame()


class PanelLive(Live):
    """It stays off Rich's stack of live displays, where an outer one would draw it, idle or not.

    It takes the place of the host's streams, so that erasing, the host's text and the frame go out in
    one write under one lock.
    """

    def __init__(self, console: Console, keyboard: Keyboard, ansi: Ansi, *, takes_escapes: bool) -> None:
        super().__init__(_NOTHING, console=console, auto_refresh=False, transient=True)
        self._keyboard = keyboard
        self._ansi = ansi
        self._takes_escapes = takes_escapes
        self._writer = Writer(real_file(console), console.encoding)
        self._in_tmux = bool(os.environ.get("TMUX"))
        self._host = HostOutput(console)
        self._pending = PendingOutput()
        self._painter: Painter | LinePainter = LinePainter(ansi)
        self._modes: list[tuple[str, str]] = []
        self._paused = False
        self._open = False
        self._writing = threading.RLock()
        self._busy = False
        self._waiting: list[str] = []

    def start(self, refresh: bool = False) -> None:
        with self._host.locked(), self._exclusive():
            rows = self._host.live_rows() if self._takes_escapes else 0
            reply = self._host.take_replies(self._keyboard.size()[1]) if self._takes_escapes else ""
            self._pending = PendingOutput(rows, cursor_hidden=self._host.has_live())
            self._open, StreamProxy.sink = True, self._take_host_text
            self._host.divert()
            erased = "\r\x1b[2K" + "\x1b[A\x1b[2K" * (rows - 1) if rows else self._fresh_line()
            self._writer.print(erased, reply, "")
            if reply:
                self._host.refresh_lives()

    def erase_below(self) -> None:
        """Remove the panel that a killed process left."""
        if self._takes_escapes:
            self.write(_ERASE_BELOW)

    def stop(self, last: Sequence[Row] = ()) -> None:
        """Erase the frame, print `last` in its place, and give the host back its last rows."""
        with self._host.locked(), self._exclusive():
            if not self._open:
                return
            try:
                gone = self._painter.erase() + self._switch_modes([])
                final = self._pending.take_final(self._host.live_rows())
                lines = final + self._lines(last) + self._pending.take_rest()
                self._writer.print(gone, lines, self._cursor_for_host())
            finally:
                self._open, StreamProxy.sink = False, None
                self._host.undivert()
        with suppress(OSError):
            self._host.refresh_lives()

    def use(self, painter: Painter | LinePainter) -> None:
        """Draw with `painter` from now on, starting with an empty region."""
        with self._exclusive():
            self.update(_NOTHING)
            erased, self._painter = self._painter.erase(), painter
            cursor = SHOW_CURSOR if isinstance(painter, LinePainter) and self._takes_escapes else ""
            self.write(erased + self._switch_modes(self._wanted_modes()) + cursor)

    def refresh(self) -> None:
        with self._exclusive():
            self._writer.draw(self._painter.paint(self._frame))

    def hide(self) -> None:
        with self._exclusive():
            self.update(_NOTHING)
            self.write(self._painter.erase())

    def print(self, rows: Sequence[Row]) -> None:
        """Put rows in the scrollback, in the place of the frame."""
        with self._exclusive():
            self.hide()
            self._writer.print("", self._lines(rows), "")

    @contextmanager
    def paused(self, is_cancelled: Callable[[], bool]) -> Iterator[None]:
        """Hand the terminal to a shell or an editor. The host's text waits until it is back."""
        with self._exclusive():
            self._paused = True
            self.hide()
            self.write(self._switch_modes([]) + (SHOW_CURSOR if self._takes_escapes else ""))
        self._keyboard.restore_mode()
        try:
            yield
        finally:
            # A job that was killed while stopped goes on in the background, where this would stop it again.
            if not is_cancelled():
                self._keyboard.enter_raw_mode()
            with self._exclusive():
                self._paused = False
                self.write(self._fresh_line())
                final = self._pending.take_final(self._host.live_rows())
                self._writer.print("", final, self._switch_modes(self._wanted_modes()))

    def write(self, text: str) -> None:
        with self._exclusive():
            self._writer.draw(text)

    @property
    def _frame(self) -> Frame:
        frame = cast(Frame, self.get_renderable())
        return for_tmux(frame) if self._in_tmux and not self._painter.fullscreen else frame

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        """Keep other threads out. What a signal handler prints meanwhile, on this thread, comes after."""
        with self._writing:
            if self._busy:
                yield
                return
            self._busy = True
            try:
                yield
                while self._waiting:
                    self._print_above(self._waiting.pop(0))
            finally:
                self._busy = False

    def _take_host_text(self, text: str) -> bool:
        with self._exclusive():
            if self._open:
                # One character that the terminal cannot encode would fail the whole write, frame and all.
                encoding = self.console.encoding
                self._waiting.append(text.encode(encoding, "backslashreplace").decode(encoding))
            return self._open

    def _print_above(self, text: str) -> None:
        if not self._open:
            self._writer.print("", text, "")
            return
        self._pending.write(text)
        is_in_view = not self._paused and _ALTERNATE_SCREEN not in self._modes
        if is_in_view and (final := self._pending.take_final(self._host.live_rows())):
            before, _, after = self._painter.replace("\0", self._frame).partition("\0")
            self._writer.print(before, final, after)

    def _lines(self, rows: Sequence[Row]) -> str:
        record(self.console, segments(rows, self.console, self._ansi.styles, ascii=self._ansi.ascii))
        return self._ansi.lines(rows)

    def _fresh_line(self) -> str:
        """A row of spaces wraps only if the cursor is mid-line, and so keeps the host's partial line."""
        columns, _ = self._keyboard.size()
        return " " * columns + ("\r\x1b[2K" if self._takes_escapes else "\r")

    def _wanted_modes(self) -> list[tuple[str, str]]:
        reports = self._keyboard.decodes_reports and self._takes_escapes
        fullscreen = self._painter.fullscreen
        wanted = ((_PASTE, reports), (_ALTERNATE_SCREEN, fullscreen), (_MOUSE, reports and fullscreen))
        return [mode for mode, is_wanted in wanted if is_wanted]

    def _switch_modes(self, wanted: list[tuple[str, str]]) -> str:
        offs = [mode[1] for mode in reversed(self._modes) if mode not in wanted]
        ons = [mode[0] for mode in wanted if mode not in self._modes]
        self._modes = wanted
        return "".join(offs + ons)

    def _cursor_for_host(self) -> str:
        if not self._takes_escapes:
            return ""
        return HIDE_CURSOR if self._pending.cursor_hidden else SHOW_CURSOR
