"""The event loop for one panel on a terminal, from the first paint until its summary is printed."""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from rich.console import Console, RenderableType
from rich.text import Text

from askuser._asking.open_ask import OpenAsk
from askuser._frontends.driving import deliver, run_effects
from askuser._model.ask import Ask
from askuser._panel.events import Click, Input, Key, Move
from askuser._panel.key_repeat import REPEAT_GAP
from askuser._terminal import signals
from askuser._terminal.hosts.asyncio_private import is_holding_up_its_loop
from askuser._terminal.keyboard import Keyboard
from askuser._terminal.output.ansi import Ansi
from askuser._terminal.output.live import PanelLive
from askuser._terminal.output.painter import LinePainter, Painter
from askuser._view.rows import Frame, Row
from askuser._view.theme import lacks_glyphs
from askuser._view.words import say

# Dragging a window's edge sends many resizes. A frame that is painted between two of them could be left
# in the scrollback, so the panel waits for this many seconds of quiet.
_RESIZE_QUIET = 0.3
_SIZE_CHECKS_EVERY = 0.2
_POLLS_EVERY = 0.01
_STILL_TYPING = 1.0


class HostTerminal(NamedTuple):
    """What the host gave `Tool` about its terminal."""

    console: Console
    prompt: RenderableType | None
    read_key: Callable[[], str] | None
    notify: Callable[[Ask], object] | None
    # The inbox passes keys on to another process's deadline, and prints a read-back only once that confirms.
    on_key: Callable[[], object] = lambda: None
    prints_read_back: bool = True

    @property
    def has_own_keys(self) -> bool:
        """Whether `read_key` may give keys that the terminal does not. Only readchar's is known not to."""
        home = getattr(self.read_key, "__module__", None) or ""
        return self.read_key is not None and not home.startswith("readchar.")

    @property
    def takes_escapes(self) -> bool:
        return not (self.console.is_dumb_terminal or self.console.legacy_windows)

    @property
    def needs_ascii(self) -> bool:
        # Python writes UTF-8 even in the C locale, where the terminal may not understand it.
        c_locale = (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX")
        return c_locale or lacks_glyphs(self.console.encoding)

    def prompt_rows(self, columns: int) -> list[Row]:
        if self.prompt is None:
            return []
        prompt = Text(self.prompt) if isinstance(self.prompt, str) else self.prompt
        lines = self.console.render_lines(prompt, self.console.options.update_width(columns), pad=False)
        return [
            Row(tuple((each.text, each.style or "") for each in line if not each.control)) for line in lines
        ]


class TerminalLoop:
    def __init__(self, host: HostTerminal, keyboard: Keyboard, ask: OpenAsk) -> None:
        self.panel = ask.panel()
        self.panel.take_screen(host.console)
        self._host = host
        self._keyboard = keyboard
        self._ask = ask
        self._ansi = Ansi(host.console, ask.design.styles, ascii=ask.settings.ascii or host.needs_ascii)
        self._takes_escapes = host.takes_escapes
        self._live = PanelLive(
            host.console,
            keyboard,
            self._ansi,
            takes_escapes=self._takes_escapes,
            hears_signals=ask.hears_signals and not host.read_key,
        )
        self._size = keyboard.size()
        self._prompt_rows: list[Row] = []
        self._is_plain = False
        self._elsewhere: object = None
        # After a resize the panel is hidden until this time. It is 0 when a new painter is needed at once.
        self._lay_out_at: float | None = 0
        # A host's own `read_key` is not called before this time, so a script of keys waits as a person would.
        self._polls_until = 0.0
        self._input_at = -math.inf

    def run(self, *, is_after_a_kill: bool) -> None:
        """Run the ask. Whatever goes wrong, the terminal is restored and any typed text is printed."""
        self._keyboard.enter_raw_mode()
        try:
            self._live.start()
            if is_after_a_kill:
                self._live.erase_below()
            self._open()
            while self.panel.outcome is None and not self._ask.is_cancelled:
                self._step()
        except EOFError:
            pass
        except KeyboardInterrupt:
            self._ask.interrupt()
        finally:
            try:
                self._close()
            finally:
                self._keyboard.restore_mode()

    def _open(self) -> None:
        # Keys that are already waiting were typed for the host's prompt.
        self.panel.focus(False)
        self._receive(self._keyboard.drain(), None)
        self.panel.focus(True)
        if self.panel.outcome:
            return
        self._ask.deadline.start()
        self._note_changes_from_elsewhere()
        if self._ask.settings.timeout:
            # The panel learns of the countdown at a `tick`, so one comes before the paint.
            self.panel.tick(time.monotonic())
        self._paint()
        self.panel.tick(time.monotonic())
        self._confirm_drawn(time.monotonic())
        self._keep_own_keys_waiting(self._ask.settings.settle_ms / 1000)
        if self._ask.settings.notify_on_ask:
            self._notify()

    def _close(self) -> None:
        panel = self.panel
        rows: list[Row] = []
        try:
            if self._ask.turn.interrupted and panel.outcome is None:
                panel.press("ctrl+c")
            panel.cancel()
            self._receive(self._keyboard.drain(), None)
            if panel.interrupted:
                self._ask.interrupt()
            outcome = self._ask.settle(panel.cancel())
            has_lost = outcome.answers and self._ask.is_cancelled
            # A panel that follows this one masks such keys itself.
            if has_lost and outcome.unsent_secrets and not self._ask.turn.others:
                self._swallow_the_rest_of_a_secret()
            # Plain rows have yet to print the reply that ended the ask.
            rows += self._frame().printed if self._is_plain else ()
            # Only a fullscreen panel has not already printed any long question or context.
            plans = self._ask.settings.fullscreen and not self._is_plain
            read_back = self._ask.read_back(ascii=self._ansi.ascii, plain=self._is_plain, plans=plans)
            rows += read_back.rows(self._keyboard.size()[0]) if self._host.prints_read_back else ()
        finally:
            self._live.stop(rows)

    def _swallow_the_rest_of_a_secret(self) -> None:
        """The person may still be typing one, and whatever has the keyboard next would show it."""
        while (left := self._input_at + _STILL_TYPING - time.monotonic()) > 0:
            time.sleep(min(left, _POLLS_EVERY))
            events = self._keyboard.drain()
            if Key("enter") in events or Key("ctrl+c") in events:
                return
            self._input_at = time.monotonic() if events else self._input_at

    def _step(self) -> None:
        panel, began = self.panel, time.monotonic()
        # A countdown would keep a host's own `read_key` from ever being called, so it waits for a key.
        is_counting = self._host.has_own_keys and self._ask.deadline.seconds_left() is not None
        due = None if is_counting else panel.due
        events = self._read(began, due)
        now = time.monotonic()
        if not events:
            # The panel is given the time when the read began, not `now`, since a key may have come after it.
            panel.tick(began)
            if is_holding_up_its_loop():
                self._ask.note_unwinding(SystemExit())
                self._ask.turn.cancel()
        if (size := self._keyboard.size()) != self._size:
            self._size, self._lay_out_at = size, now + _RESIZE_QUIET
            if not self._is_plain:
                self._live.hide()
        # Keys that a busy host reads late show no pause, so they get a time before the timer that they beat.
        self._receive(events, now if due is None else min(now, math.nextafter(due, 0)))
        if events and self._host.has_own_keys and panel.is_guarded(events[-1]):
            self._keep_own_keys_waiting(REPEAT_GAP)
        paints_at = due if self._lay_out_at is None else self._lay_out_at
        has_changed = self._note_changes_from_elsewhere() and self._lay_out_at is None
        if panel.outcome is None and (
            events or has_changed or (paints_at is not None and began >= paints_at)
        ):
            self._paint()
            self._confirm_drawn(now)

    def _keep_own_keys_waiting(self, seconds: float) -> None:
        if self._host.has_own_keys:
            self._polls_until = time.monotonic() + seconds

    def _note_changes_from_elsewhere(self) -> bool:
        """Whether the queue's length has changed, or the countdown has stopped or started again."""
        before, self._elsewhere = (
            self._elsewhere,
            (self._ask.turn.others, self._ask.deadline.seconds_left() is None),
        )
        return before != self._elsewhere

    def _read(self, now: float, due: float | None) -> list[Input]:
        timers = [self._lay_out_at, due, self._polls_until if self._polls_until > now else None]
        waits = [max(0.0, each - now) for each in timers if each is not None]
        if waits and self._host.read_key:
            # A host's function cannot time out, so the terminal is polled while a timer is pending.
            time.sleep(min(*waits, _POLLS_EVERY))
            return self._keyboard.drain()
        return self._keyboard.read(
            min(waits if signals.hears_resizes() else [*waits, _SIZE_CHECKS_EVERY], default=None)
        )

    def _confirm_drawn(self, before_paint: float) -> None:
        """Tell the panel that its frame is on screen.

        Keys that are already waiting get the time `before_paint`, so they cannot answer a screen not yet
        seen.
        """
        while self.panel.drawn(math.nextafter(before_paint, math.inf)) and (events := self._keyboard.drain()):
            self._receive(events, before_paint)
            if self.panel.outcome:
                return
            before_paint = time.monotonic()
            self._paint()

    def _receive(self, events: list[Input], now: float | None) -> None:
        if events and now is not None:
            self._host.on_key()
        if events:
            self._input_at = time.monotonic()
        for event in events:
            # Only a fullscreen panel turns the mouse on. Otherwise any mouse event is meant for the host.
            if self._ask.settings.fullscreen or not isinstance(event, (Click, Move)):
                deliver(self.panel, event, now)
                run_effects(self.panel, self._ask.settings.max_image_bytes, self._edit, self._suspend)

    def _frame(self) -> Frame:
        plain, ascii = not self._takes_escapes, self._ansi.ascii
        self.panel.more_waiting = self._ask.turn.others
        return self.panel.frame(
            *self._size, ascii=ascii, plain=plain, scrollback=True, under=self._prompt_rows
        )

    def _paint(self) -> None:
        needs_painter, self._lay_out_at = self._lay_out_at is not None, None
        if needs_painter:
            self._prompt_rows = self._host.prompt_rows(self._size[0])
        frame = self._frame()
        if needs_painter:
            self._is_plain, fullscreen = frame.is_plain, self._ask.settings.fullscreen
            self._live.use(
                LinePainter(self._ansi) if frame.is_plain else Painter(self._ansi, fullscreen=fullscreen)
            )
        if frame.printed:
            self._live.print(list(frame.printed))
        self._live.update(frame, refresh=True)

    def _notify(self) -> None:
        from askuser._terminal.output import notification

        call, words = self._ask.call, self._ask.design.words
        title = say(words, "title") or say(words, "notification")
        if self._host.notify:
            notification.call_aside(partial(self._host.notify, call))
        else:
            sequence = notification.notification(title, call, ascii=self._ansi.ascii)
            self._live.write(self._ansi.span(sequence if self._takes_escapes else notification.BELL, ""))

    def _edit(self, text: str) -> str | None:
        # The import is here because it brings in subprocess and tempfile, which most asks never need.
        from askuser._desktop.editor_program import edited

        waiting = say(self._ask.design.words, "editor_returned")
        with self._paused():
            return edited(text, self._keyboard.descriptor, lambda: self._ask.is_cancelled, waiting=waiting)

    def _suspend(self) -> None:
        with self._paused():
            self._keyboard.suspend()

    @contextmanager
    def _paused(self) -> Iterator[None]:
        with self._live.paused(lambda: self._ask.is_cancelled):
            yield
        # The window may have been resized while another program had it.
        if (size := self._keyboard.size()) != self._size:
            self._size, self._lay_out_at = size, 0
