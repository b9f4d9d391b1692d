"""One ask on one terminal, from the first paint to the read-back."""

import math
import time

from askuser._control.events import Click, Event, Input, Key, Move, Notice, Paste, Scroll, StepRow, Typed
from askuser._control.outcome import outcome_of
from askuser._control.plain_rows import entering_plain, leaving_plain
from askuser._control.state import Ending, start
from askuser._control.typeahead import TypeAhead
from askuser._control.update import INTERRUPTED
from askuser._frontends.effects import run_effect
from askuser._frontends.panel_screen import PanelScreen
from askuser._frontends.plain_screen import PlainScreen
from askuser._frontends.stage import Stage
from askuser._model.ask import Ask
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._terminal import ask_queue, signals
from askuser._terminal.keyboard import Keyboard
from askuser._terminal.output.ansi import Ansi
from askuser._terminal.output.live import PanelLive
from askuser._terminal.output.painter import LinePainter, Painter
from askuser._view.canvas import Canvas
from askuser._view.panel import FEWEST_COLUMNS, FEWEST_ROWS, PanelView
from askuser._view.readback import ReadBack
from askuser._view.rows import Row

# A drag sends many resizes, and each frame drawn between two of them could be left behind.
_RESIZE_QUIET = 0.3
_SIZE_CHECKS_EVERY = 0.2


class Session:
    def __init__(
        self, stage: Stage, keyboard: Keyboard, turn: ask_queue.Turn, call: Ask, settings: Settings
    ) -> None:
        console, design = stage.console, stage.design
        self.outcome: Outcome | None = None
        self._stage = stage
        self._keyboard = keyboard
        self._turn = turn
        self._settings = settings
        self._state = start(call, settings, design.keymap, design.behaviour)
        self._ahead = TypeAhead(settings.settle_ms / 1000)
        self._ansi = Ansi(console, design.styles, ascii=stage.wants_ascii(settings))
        self._live = PanelLive(console, keyboard, self._ansi, takes_escapes=stage.takes_escapes)
        self._size = keyboard.size()
        self._screen: PanelScreen | PlainScreen
        self._lay_out_at: float | None = None
        self._times_out_at: float | None = None
        self._clicks_count_at = 0.0

    def run(self) -> None:
        """Ask, and set `outcome`. Whatever goes wrong, the terminal is restored and typed words printed."""
        self._keyboard.hold()
        try:
            self._live.start()
            self._open()
            while self._state.ending is None and not self._turn.cancelled:
                self._step()
        except EOFError:
            pass
        except KeyboardInterrupt:
            self._state = self._state._replace(ending=self._state.ending or INTERRUPTED)
            ask_queue.cancel_all(interrupted=True)
        finally:
            try:
                self._close()
            finally:
                self._keyboard.release()

    def _open(self) -> None:
        self._lay_out(None)
        for event in self._keyboard.drain():
            if isinstance(event, Key) and event.name == "ctrl+c":
                raise KeyboardInterrupt
            self._ahead.keep(event)
        if self._settings.timeout:
            self._times_out_at = time.monotonic() + self._settings.timeout
        self._draw()
        self._ahead.start(time.monotonic())
        self._clicks_count_at = self._ahead.quiet_at or 0.0
        if self._settings.notify_on_ask:
            self._live.write(self._ansi.span(self._stage.notify(self._state.ask), ""))

    def _close(self) -> None:
        rows: list[Row] = []
        try:
            for event in self._keyboard.drain():
                self._keep(event)
            if self._turn.interrupted and self._state.ending is None:
                self._state = self._state._replace(ending=INTERRUPTED)
            if self._state.ending and self._state.ending.interrupted:
                ask_queue.cancel_all(interrupted=True)
            self.outcome = outcome_of(self._state, self._ahead.text, self._ahead.secret)
            read_back = ReadBack(self.outcome, call=self._state.ask, design=self._stage.design)
            rows = list(read_back.rows(self._keyboard.size()[0]))
        finally:
            self._live.stop(rows)

    def _step(self) -> None:
        began = time.monotonic()
        events = self._keyboard.read(self._longest_wait(began))
        now = time.monotonic()
        if self._stage.read_key:
            # A host's source blocks, so all the time up to its key was quiet.
            self._ahead.was_quiet_until(now)
        elif not events:
            self._ahead.was_quiet_until(began)
        if (size := self._keyboard.size()) != self._size:
            self._size, self._lay_out_at = size, now + _RESIZE_QUIET
            if isinstance(self._screen, PanelScreen):
                self._live.hide()
        laid_out = self._lay_out_at is not None and (bool(events) or now >= self._lay_out_at)
        if laid_out:
            self._lay_out(self._screen)
        for event in events:
            self._times_out_at = None
            self._receive(event, now)
        if self._times_out_at is not None and now >= self._times_out_at:
            self._state = self._state._replace(ending=Ending("timed_out"))
        changed = events or laid_out or self._times_out_at is not None
        if changed and self._state.ending is None and self._lay_out_at is None:
            self._draw()

    def _longest_wait(self, now: float) -> float | None:
        waits = [max(0.0, due - now) for due in (self._lay_out_at, self._ahead.quiet_at) if due is not None]
        if self._times_out_at is not None:
            waits.append(max(0.0, self._times_out_at - now) % 1)
        if not signals.hears_resizes():
            waits.append(_SIZE_CHECKS_EVERY)
        return min(waits, default=None)

    def _receive(self, event: Input, now: float) -> None:
        if isinstance(event, (Click, Move)) and not self._settings.fullscreen:
            # Reports that the host asked for. Inline, nobody knows which row they point at.
            return
        if self._state.ending:
            self._keep(event)
        elif isinstance(event, Click):
            self._click(event, now)
        elif not self._ahead.admits(event, now):
            self._keep(event, "typed_ahead")
        elif isinstance(event, Typed):
            self._type(event.text)
        elif isinstance(event, Paste) and not self._screen.takes_text(self._state):
            self._keep(event, "paste_kept")
        else:
            self._apply(event)

    def _keep(self, event: Input, notice: str | None = None) -> None:
        """Keep from the panel what was not meant for it."""
        state = self._state
        if isinstance(event, Key) and event.name == "ctrl+c":
            # What was sent stands, and the host is still interrupted.
            ending = state.ending._replace(end_turn=True, interrupted=True) if state.ending else INTERRUPTED
            self._state = state._replace(ending=ending)
        secret = state.question.secret and not state.confirming
        self._ahead.keep(event, secret=secret)
        if notice:
            self._apply(Notice("not_taken" if secret else notice))

    def _click(self, click: Click, now: float) -> None:
        """The second half of a double click must not answer a question that has only just appeared."""
        if now >= self._clicks_count_at and (meant := self._screen.under(click, self._state)):
            shown = self._state.at, self._state.confirming
            self._apply(meant)
            if shown != (self._state.at, self._state.confirming):
                self._clicks_count_at = now + self._settings.settle_ms / 1000

    def _type(self, text: str) -> None:
        """Press each character as a key until the rest can only be text."""
        for at, character in enumerate(text):
            if self._state.ending:
                return self._keep(Typed(text[at:]))
            if self._screen.takes_runs(self._state):
                return self._apply(Typed(text[at:]))
            self._apply(Key.of(character))
        return None

    def _apply(self, event: Event) -> None:
        self._state, effect = self._screen.update(self._state, event)
        if effect is None:
            return
        if isinstance(effect, Scroll | StepRow):
            follows = [found] if (found := self._screen.run(effect, self._state)) else []
        else:
            limit = self._settings.max_image_bytes
            follows = run_effect(effect, limit, self._live, self._keyboard, lambda: self._turn.cancelled)
            # The window may have changed while another program had it.
            if (size := self._keyboard.size()) != self._size:
                self._size = size
                self._lay_out(self._screen)
        for each in follows:
            self._apply(each)

    def _draw(self) -> None:
        left = None if self._times_out_at is None else math.ceil(self._times_out_at - time.monotonic())
        self._screen.draw(self._state, left)

    def _lay_out(self, before: PanelScreen | PlainScreen | None) -> None:
        """Choose the panel or plain rows for this window. The state carries over."""
        self._lay_out_at = None
        (columns, rows), design, ascii = self._size, self._stage.design, self._ansi.ascii
        too_small = columns < FEWEST_COLUMNS or rows < FEWEST_ROWS
        if self._settings.plain or too_small or not self._stage.takes_escapes:
            canvas = Canvas(design, columns, ascii=ascii)
            self._live.use(LinePainter(self._ansi))
            self._state = entering_plain(self._state)
            self._screen = before if isinstance(before, PlainScreen) else PlainScreen(canvas, self._live)
            self._screen.canvas = canvas
            return
        self._state = leaving_plain(self._state)
        view = PanelView(
            design, self._state, columns, rows, ascii=ascii, prompt=self._stage.prompt_rows(columns)
        )
        self._live.use(Painter(self._ansi, fullscreen=self._settings.fullscreen))
        self._screen = PanelScreen(view, self._live)
