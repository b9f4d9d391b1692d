"""A Rich `Live` that repaints only what changed, and shares the terminal with the host's output."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import cast

from rich.console import Console
from rich.live import Live
from rich.segment import Segment, Segments

from askuser._terminal import restoring
from askuser._terminal.capture.host_output import HostOutput, real_file
from askuser._terminal.capture.pending_output import HIDE_CURSOR, SHOW_CURSOR, PendingOutput
from askuser._terminal.capture.stream_proxy import StreamProxy
from askuser._terminal.hosts.rich_private import record
from askuser._terminal.keyboard import Keyboard
from askuser._terminal.output.ansi import Ansi
from askuser._terminal.output.painter import LinePainter, Painter
from askuser._terminal.output.writer import Writer
from askuser._view.rows import Frame, Row, segments

# Each of these terminal modes is the sequence that turns it on, and the one that turns it off.
_PASTE = ("\x1b[?2004h", "\x1b[?2004l")
_MOUSE = ("\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l")
_ALTERNATE_SCREEN = ("\x1b[?1049h\x1b[H", "\x1b[?1049l")
# This one writes nothing. While it is on, the kill guard runs.
_GUARDED = ("", "")
# These are known to rewrap the row that has the cursor. VS Code's terminal leaves that one alone.
_MULTIPLEXERS = ("tmux", "screen")
_REWRAPPING_TERMS = (*_MULTIPLEXERS, "alacritty", "foot", "wezterm", "xterm-kitty", "xterm-ghostty")
_REWRAPPING_VARIABLES = ("TERM_PROGRAM", "LC_TERMINAL", "VTE_VERSION", "KONSOLE_VERSION", "WT_SESSION")
_ERASE_BELOW = "\x1b[C\x1b[J\r"
_NOTHING = Frame()
# How many seconds `abandon` waits for a write that the drawing thread has begun.
_WRITE_TAKES = 0.1


class PanelLive(Live):
    """The rows of the terminal that the panel is drawn on.

    It does not join Rich's stack of live displays, because the host's outer `Live` would then draw it
    at every refresh. It replaces the host's streams instead. When the host prints, erasing the frame,
    the host's text and the new frame go out in one write, under one lock.
    """

    def __init__(
        self, console: Console, keyboard: Keyboard, ansi: Ansi, *, takes_escapes: bool, hears_signals: bool
    ) -> None:
        super().__init__(_NOTHING, console=console, auto_refresh=False, transient=True)
        self.keyboard = keyboard
        self._ansi = ansi
        self._takes_escapes = takes_escapes
        self._needs_guard = takes_escapes and not hears_signals
        self._writer = Writer(real_file(console), console.encoding)
        self._host = HostOutput(console)
        self._pending = PendingOutput()
        self._painter: Painter | LinePainter = LinePainter(ansi)
        # The window's width when the frame was last painted whole.
        self._columns = 0
        self._modes: list[tuple[str, str]] = []
        self._paused = False
        self._open = False
        self._is_abandoned = False
        self._writing = threading.RLock()
        self._busy = False
        self._waiting: list[str] = []

    def start(self, refresh: bool = False) -> None:
        restoring.opened(self)
        with self._host.locked():
            with self._exclusive():
                rows = self._host.live_rows() if self._takes_escapes else 0
                has_live, reply = self._host.has_live(), ""
                if has_live and self._takes_escapes:
                    reply = self._host.take_replies(self.keyboard.size()[1])
                self._pending = PendingOutput(rows, cursor_hidden=has_live)
                self._open, StreamProxy.sink = True, self._take_host_text
                self._host.divert()
                erased = "\r\x1b[2K" + "\x1b[A\x1b[2K" * (rows - 1) if rows else self._fresh_line()
                self._writer.print(erased, reply, "")
            # A host's Live takes its own lock and then ours, so refreshing it under ours could deadlock.
            if reply:
                self._host.refresh_lives()
        if self._is_abandoned:
            self.abandon()

    def erase_below(self) -> None:
        """Remove the panel that a killed process left."""
        if self._takes_escapes:
            self.write(_ERASE_BELOW)

    def stop(self, last: Sequence[Row] = ()) -> None:
        """Erase the frame, print `last` in its place, and give the host its streams back."""
        try:
            with self._host.locked(), self._exclusive():
                was_open = self._open
                if was_open:
                    self._follow_the_width()
                    self._close(self._painter.erase(), last)
            with suppress(OSError):
                if was_open:
                    self._host.refresh_lives()
                elif self._is_abandoned:
                    # The host already has the terminal back, so the rows are printed through its console.
                    self.console.print(Segments(self._segments(last)), crop=False)
        finally:
            restoring.closed()

    def abandon(self) -> None:
        """Restore the terminal from any thread. The drawing thread draws no more, and must still `stop`."""
        self._is_abandoned = True
        has_lock = self._writing.acquire(timeout=_WRITE_TAKES)
        try:
            # A terminal that has stopped reading would block this thread as well.
            if self._open and self._writer.is_ready():
                self._close(self._painter.erase() if has_lock else self._painter.erase_last_frame(), ())
        finally:
            if has_lock:
                self._writing.release()
            self.keyboard.restore_mode()

    def _close(self, erasing: str, last: Sequence[Row]) -> None:
        try:
            final = self._pending.take_final(self._host.live_rows())
            lines = final + self._lines(last) + self._pending.take_rest()
            self._writer.print(erasing + self._switch_modes([]), lines, self._cursor_for_host())
        finally:
            self._open, StreamProxy.sink = False, None
            self._host.undivert()

    def use(self, painter: Painter | LinePainter) -> None:
        """Draw with `painter` from now on, starting with an empty region."""
        with self._exclusive():
            self._follow_the_width()
            self.update(_NOTHING)
            erased, self._painter = self._painter.erase(), painter
            cursor = SHOW_CURSOR if isinstance(painter, LinePainter) and self._takes_escapes else ""
            self.write(erased + self._switch_modes(self._wanted_modes()) + cursor)

    def refresh(self) -> None:
        with self._exclusive():
            self.write(self._painter.paint(self._frame))

    def hide(self) -> None:
        with self._exclusive():
            self._follow_the_width()
            self.update(_NOTHING)
            self.write(self._painter.erase())

    def _follow_the_width(self) -> None:
        """Call this before erasing the frame. The window may have narrowed, unknown to the panel's loop."""
        before, self._columns = self._columns, self.keyboard.size()[0]
        if self._columns < before and isinstance(self._painter, Painter) and _rewraps_on_resize():
            is_multiplexed = os.environ.get("TERM", "").startswith(_MULTIPLEXERS)
            self._painter.note_rewrapped(before, self._columns, at_the_cursor_too=is_multiplexed)

    def print(self, rows: Sequence[Row]) -> None:
        """Erase the frame, and add `rows` to the scrollback where it was."""
        with self._exclusive():
            self.hide()
            self._writer.print("", self._lines(rows), "")

    @contextmanager
    def paused(self, is_cancelled: Callable[[], bool]) -> Iterator[None]:
        """Hand the terminal to the shell or an external editor.

        What the host prints meanwhile is kept back.
        """
        with self._exclusive():
            self._paused = True
            self.hide()
            self.write(self._switch_modes([]) + (SHOW_CURSOR if self._takes_escapes else ""))
        self.keyboard.restore_mode()
        try:
            yield
        finally:
            # A suspended job that is killed resumes in the background. Setting raw mode there raises
            # SIGTTOU, which would suspend it again.
            if not is_cancelled():
                self.keyboard.enter_raw_mode()
            with self._exclusive():
                self._paused = False
                self.write(self._fresh_line())
                final = self._pending.take_final(self._host.live_rows())
                self._writer.print("", final, self._switch_modes(self._wanted_modes()))

    def write(self, text: str) -> None:
        with self._exclusive():
            if not self._is_abandoned:
                self._writer.draw(text)

    @property
    def _frame(self) -> Frame:
        return cast(Frame, self.get_renderable())

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        """Keep other threads from writing. A signal handler's print on this thread is put off to the end."""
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
            self._follow_the_width()
            before, _, after = self._painter.replace("\0", self._frame).partition("\0")
            self._writer.print(before, final, after)

    def _lines(self, rows: Sequence[Row]) -> str:
        record(self.console, self._segments(rows))
        return self._ansi.lines(rows)

    def _segments(self, rows: Sequence[Row]) -> Iterable[Segment]:
        return segments(rows, self.console, self._ansi.styles, ascii=self._ansi.ascii)

    def _fresh_line(self) -> str:
        """Move to an empty line, without erasing a line that the host has begun.

        A full row of spaces wraps to the next line only if the cursor was past the first column.
        """
        columns, _ = self.keyboard.size()
        return " " * columns + ("\r\x1b[2K" if self._takes_escapes else "\r")

    def _wanted_modes(self) -> list[tuple[str, str]]:
        reports = self.keyboard.decodes_reports and self._takes_escapes
        fullscreen = self._painter.fullscreen
        wanted = (
            (_PASTE, reports),
            (_ALTERNATE_SCREEN, fullscreen),
            (_MOUSE, reports and fullscreen),
            (_GUARDED, self._needs_guard),
        )
        return [mode for mode, is_wanted in wanted if is_wanted and not self._is_abandoned]

    def _switch_modes(self, wanted: list[tuple[str, str]]) -> str:
        """The sequences that turn the `wanted` modes on, and the others off."""
        if (leaving := _if_killed(wanted)) != _if_killed(self._modes):
            self.keyboard.write_if_killed(leaving)
        offs = [mode[1] for mode in reversed(self._modes) if mode not in wanted]
        ons = [mode[0] for mode in wanted if mode not in self._modes]
        self._modes = wanted
        return "".join(offs + ons)

    def _cursor_for_host(self) -> str:
        if not self._takes_escapes:
            return ""
        return HIDE_CURSOR if self._pending.cursor_hidden else SHOW_CURSOR


def _if_killed(modes: list[tuple[str, str]]) -> str:
    """What the kill guard is to write. It is empty if these modes need no guard."""
    if _ALTERNATE_SCREEN in modes:
        return _MOUSE[1] + _ALTERNATE_SCREEN[1] + SHOW_CURSOR
    return SHOW_CURSOR if _GUARDED in modes else ""


def _rewraps_on_resize() -> bool:
    """Whether the terminal is known to rewrap long rows when it narrows. xterm cuts them off instead.

    No terminal can be asked. A wrong no leaves some of the old panel on screen, but a wrong yes would erase
    the conversation above it.
    """
    if os.environ.get("TERM", "").startswith(_REWRAPPING_TERMS):
        return True
    return "XTERM_VERSION" not in os.environ and any(name in os.environ for name in _REWRAPPING_VARIABLES)
