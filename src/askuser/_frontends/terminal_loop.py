"""Drives one panel on one terminal, from the first paint to the read-back."""

import os
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.console import Console, RenderableType
from rich.text import Text

from askuser._control.events import Click, Effect, Event, Input, Move, Notice, OpenEditor, Rewritten, Suspend
from askuser._frontends.contract import OpenAsk
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._panel.panel import Panel
from askuser._terminal import ask_queue, signals
from askuser._terminal.keyboard import Keyboard
from askuser._terminal.output import notification
from askuser._terminal.output.ansi import Ansi
from askuser._terminal.output.live import PanelLive
from askuser._terminal.output.painter import LinePainter, Painter
from askuser._view.rows import Row
from askuser._view.scrollback_record import ReadBack
from askuser._view.theme import lacks_glyphs
from askuser._view.words import say

# A drag sends many resizes, and each frame drawn between two of them could be left behind.
_RESIZE_QUIET = 0.3
_SIZE_CHECKS_EVERY = 0.2


class HostTerminal(NamedTuple):
    """What the host gives for every ask, and what follows from it."""

    console: Console
    prompt: RenderableType | None
    read_key: Callable[[], str] | None
    notify: Callable[[Ask], object] | None

    @property
    def takes_escapes(self) -> bool:
        return not (self.console.is_dumb_terminal or self.console.legacy_windows)

    def wants_ascii(self, settings: Settings) -> bool:
        # Python writes UTF-8 even in the C locale, where the terminal may well not read it.
        c_locale = (os.environ.get("LC_ALL") or os.environ.get("LANG")) in ("C", "POSIX")
        return settings.ascii or c_locale or lacks_glyphs(self.console.encoding)

    def prompt_rows(self, columns: int) -> list[Row]:
        if self.prompt is None:
            return []
        prompt = Text(self.prompt) if isinstance(self.prompt, str) else self.prompt
        lines = self.console.render_lines(prompt, self.console.options.update_width(columns), pad=False)
        return [
            Row(tuple((each.text, each.style or "") for each in line if not each.control)) for line in lines
        ]

    def read_back(self, ask: OpenAsk, outcome: Outcome, *, plain: bool = False) -> ReadBack:
        """Plain rows have left the plan in the scrollback already."""
        ascii, markdown = self.wants_ascii(ask.settings), ask.settings.markdown and not plain
        return ReadBack(
            outcome, call=ask.call, design=ask.design, ascii=ascii, markdown=markdown, plans=not plain
        )


class TerminalLoop:
    def __init__(
        self, host: HostTerminal, keyboard: Keyboard, queued: ask_queue.QueuedAsk, ask: OpenAsk
    ) -> None:
        self.panel = Panel(ask.call, ask.settings, ask.design, self._run_effect, can_wait=not host.read_key)
        self._host = host
        self._keyboard = keyboard
        self._queued = queued
        self._ask = ask
        self._ansi = Ansi(host.console, ask.design.styles, ascii=host.wants_ascii(ask.settings))
        self._live = PanelLive(host.console, keyboard, self._ansi, takes_escapes=host.takes_escapes)
        self._size = keyboard.size()
        self._lay_out_at: float | None = None
        self._screen_seen: object = None

    def run(self, *, is_after_a_kill: bool) -> None:
        """Whatever goes wrong, the terminal is restored and typed words are printed."""
        self._keyboard.enter_raw_mode()
        try:
            self._live.start()
            if is_after_a_kill:
                self._live.erase_below()
            self._open()
            while not (self.panel._has_ended or self._queued.cancelled):
                self._step()
        except EOFError:
            pass
        except KeyboardInterrupt:
            ask_queue.cancel_all(interrupted=True)
        finally:
            try:
                self._close()
            finally:
                self._keyboard.restore_mode()

    def _open(self) -> None:
        self._lay_out()
        for event in self._keyboard.drain():
            self.panel._keep(event, is_early=True)
        if self.panel._has_ended:
            return
        if self._ask.settings.timeout:
            # The first frame has the countdown.
            self.panel.tick(time.monotonic())
        self._draw()
        self.panel.tick(time.monotonic())
        self._mark_seen()
        if self._ask.settings.notify_on_ask:
            self._notify()

    def _close(self) -> None:
        rows: list[Row] = []
        try:
            for event in self._keyboard.drain():
                self.panel._keep(event)
            if self._queued.interrupted:
                self.panel._interrupt()
            if self.panel._was_interrupted:
                ask_queue.cancel_all(interrupted=True)
            read_back = self._host.read_back(
                self._ask, self.panel.cancel(), plain=self.panel._controller.state.plain
            )
            rows = [*self.panel._take_printed(), *read_back.rows(self._keyboard.size()[0])]
        finally:
            self._live.stop(rows)

    def _step(self) -> None:
        panel, began = self.panel, time.monotonic()
        due = panel.due
        events = self._keyboard.read(self._longest_wait(began, due))
        now = time.monotonic()
        if self._host.read_key:
            # A host's source blocks, so all the time up to its key was quiet.
            panel._intent.tick(now)
        elif not events:
            # Keys may have come since the look began, while this thread could not run.
            panel.tick(began)
        if (size := self._keyboard.size()) != self._size:
            self._size, self._lay_out_at = size, now + _RESIZE_QUIET
            if not panel._controller.state.plain:
                self._live.hide()
        laid_out = self._lay_out_at is not None and (bool(events) or now >= self._lay_out_at)
        if laid_out:
            self._lay_out()
        self._receive(events, now)
        changed = events or laid_out or (due is not None and began >= due)
        if changed and not panel._has_ended and self._lay_out_at is None:
            self._draw()
            self._mark_seen()

    def _mark_seen(self) -> None:
        """Keys that wait when a new screen has been drawn were pressed before it could be seen."""
        while self.panel._intent.screen != self._screen_seen:
            self._screen_seen = self.panel._intent.screen
            if events := self._keyboard.drain():
                self._receive(events, time.monotonic())
                if self.panel._has_ended:
                    return
                self._draw()
        self.panel._intent.see()

    def _receive(self, events: list[Input], now: float) -> None:
        for event in events:
            # Inline, mouse reports are ones that the host asked for, and nobody knows where they point.
            if self._ask.settings.fullscreen or not isinstance(event, Click | Move):
                self.panel._receive(event, now)

    def _longest_wait(self, now: float, due: float | None) -> float | None:
        waits = [max(0.0, each - now) for each in (self._lay_out_at, due) if each is not None]
        return min(waits if signals.hears_resizes() else [*waits, _SIZE_CHECKS_EVERY], default=None)

    def _draw(self) -> None:
        frame = self.panel._frame()
        if printed := self.panel._take_printed():
            self._live.print(printed)
        self._live.update(frame, refresh=True)

    def _lay_out(self) -> None:
        self._lay_out_at = None
        controller, (columns, rows) = self.panel._controller, self._size
        plain, prompt = not self._host.takes_escapes, self._host.prompt_rows(columns)
        controller.lay_out(columns, rows, ascii=self._ansi.ascii, plain=plain, prompt=prompt)
        fullscreen = self._ask.settings.fullscreen
        self._live.use(
            LinePainter(self._ansi) if controller.state.plain else Painter(self._ansi, fullscreen=fullscreen)
        )

    def _notify(self) -> None:
        call, title = self._ask.call, say(self._ask.design.words, "title")
        if self._host.notify:
            notification.call_aside(partial(self._host.notify, call))
        else:
            sequence = (
                notification.notification(title, call) if self._host.takes_escapes else notification.BELL
            )
            self._live.write(self._ansi.span(sequence, ""))

    def _run_effect(self, effect: Effect) -> list[Event]:
        # These bring in subprocess and tempfile, which most asks never need.
        from askuser._desktop.editor_program import edited, editor_command
        from askuser._desktop.effects import run_desktop_effect

        if not isinstance(effect, OpenEditor | Suspend):
            return run_desktop_effect(effect, self._ask.settings.max_image_bytes)
        if isinstance(effect, OpenEditor) and not editor_command():
            return [Notice("no_editor")]
        events: list[Event] = []
        with self._live.paused(lambda: self._queued.cancelled):
            if isinstance(effect, Suspend):
                self._keyboard.suspend()
            else:
                text = edited(effect.text, self._keyboard.descriptor, lambda: self._queued.cancelled)
                events.append(Notice("editor_failed") if text is None else Rewritten(text))
        # The window may have changed while another program had it.
        if (size := self._keyboard.size()) != self._size:
            self._size = size
            self._lay_out()
        return events
