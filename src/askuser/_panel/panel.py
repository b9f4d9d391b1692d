"""The public face of one ask."""

import math
from collections.abc import Iterator, Sequence

from rich.console import Console, ConsoleOptions
from rich.segment import Segment

from askuser._control.events import Click, Input, Key, Paste
from askuser._control.keymap import is_key_name
from askuser._control.navigation import start
from askuser._control.outcome import outcome_of
from askuser._control.state import INTERRUPTED, Ending
from askuser._keys.cut_sequences import CutSequences
from askuser._model.ask import Ask
from askuser._model.base import public
from askuser._model.outcome import Outcome
from askuser._model.settings import Settings
from askuser._panel.controller import Controller, RunEffect, without_effects
from askuser._panel.intent import Intent
from askuser._panel.plain_screen import PlainScreen
from askuser._view.drawn_cursor import with_drawn_cursor
from askuser._view.preset_design import Design
from askuser._view.rows import Frame, Row, segments
from askuser._view.theme import lacks_glyphs


def events_of_key(key: str) -> Sequence[Input]:
    if key.isprintable() and is_key_name(key):
        return [Key(key)]
    # readchar reads its own package's metadata when it is imported, and the terminal loop never needs it.
    from askuser._keys.readchar_values import events_of

    return events_of(key)


@public
class Panel:
    """One ask: its state, what each key does, and how it looks. `Tool.panel` makes one.

    It is a Rich renderable, does no I/O and reads no clock. Each `at` is a time in seconds on any one
    clock. With times, it guards against typing ahead and held keys. With none, every key is meant.
    """

    def __init__(
        self,
        call: Ask,
        settings: Settings,
        design: Design,
        run_effect: RunEffect = without_effects,
        *,
        can_wait: bool = True,
    ) -> None:
        self._design = design
        self._settings = settings
        self._controller = Controller(
            start(call, settings, design.keymap, design.behaviour), design, run_effect
        )
        self._intent = Intent(self._controller, settings.settle_ms / 1000, can_wait=can_wait)
        self._cut = CutSequences()
        self._outcome: Outcome | None = None
        self._now: float | None = None
        self._times_out_at: float | None = None
        self._laid_out_for: object = None
        self._cursor: tuple[int, int] | None = None

    @property
    def outcome(self) -> Outcome | None:
        """How the ask ended, or `None` while it is open."""
        state = self._controller.state
        if self._outcome is None and state.ending:
            line = self._intent.line
            self._outcome = outcome_of(state, line.typed_ahead, line.secret, line.erased)
        return self._outcome

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The row and column, from zero, at which someone is typing in what was last drawn."""
        return self._cursor

    @property
    def due(self) -> float | None:
        """When to call `tick` if no key has come by then, or `None` if nothing waits on the time."""
        due = self._intent.due
        if self._times_out_at is not None and (seconds := self._seconds_left()) is not None:
            due = min(self._times_out_at - seconds + 1, math.inf if due is None else due)
        return None if self._has_ended else due

    def press(self, key: str, at: float | None = None) -> None:
        """Press a key, given as its name ("down", "ctrl+w", "a") or as a `readchar.key` value."""
        self._catch_up(at)
        whole = self._cut.joined(key)
        for event in () if whole is None else events_of_key(whole):
            self._receive(event, at)

    def paste(self, text: str, at: float | None = None) -> None:
        """Paste text, which never presses a key."""
        self._catch_up(at)
        self._receive(Paste(text), at)

    def click(self, row: int, column: int, at: float | None = None) -> None:
        """Click a cell of what was last drawn, counted from zero."""
        self._catch_up(at)
        self._receive(Click(row, column), at)

    def tick(self, at: float) -> None:
        """Say that it is now `at` and that no key is waiting: after the first paint, and when `due`."""
        self._set_time(at)
        if self._has_ended:
            return
        self._intent.tick(at)
        if self._times_out_at is not None and at >= self._times_out_at:
            self._end(Ending("timed_out"))

    def cancel(self) -> Outcome:
        """End the ask with nothing sent, if it is still open. The outcome holds whatever was typed."""
        self._end(Ending("cancelled"))
        assert self.outcome is not None
        return self.outcome

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        ascii = self._settings.ascii or lacks_glyphs(console.encoding)
        # Rich's `Live` takes one more row as it stops.
        frame = self._frame_for(options.max_width, options.height or options.max_height - 1, ascii=ascii)
        self._intent.see()
        for row in with_drawn_cursor(frame).rows:
            line = list(segments([row], console, self._design.styles, ascii=ascii))[:-1]
            yield from Segment.adjust_line_length(line, options.max_width, pad=False)
            yield Segment.line()

    # The rest is for askuser's own drivers.

    @property
    def _has_ended(self) -> bool:
        return self._controller.state.ending is not None

    @property
    def _was_interrupted(self) -> bool:
        ending = self._controller.state.ending
        return ending is not None and ending.interrupted

    def _receive(self, event: Input, at: float | None = None) -> None:
        if at is not None:
            self._set_time(at)
        self._times_out_at = self._outcome = None
        self._intent.receive(event, at)

    def _keep(self, event: Input, *, is_early: bool = False) -> None:
        """Keep for the prompt what came before the panel opened (`is_early`), or as it closed."""
        self._outcome = None
        self._intent.keep(event, is_early=is_early)

    def _interrupt(self) -> None:
        self._end(INTERRUPTED)

    def _frame(self) -> Frame:
        """What the live region shows. In plain rows, `_take_printed` then has what goes above it."""
        return self._controller.view.frame(self._controller.state, self._seconds_left())

    def _take_printed(self) -> list[Row]:
        view = self._controller.view
        if not isinstance(view, PlainScreen):
            return []
        printed, view.printed = view.printed, []
        return printed

    def _frame_for(self, columns: int, rows: int, *, ascii: bool) -> Frame:
        """The whole panel in a space of this size, for a driver with no scrollback."""
        if self._laid_out_for != (columns, rows, ascii):
            self._laid_out_for = (columns, rows, ascii)
            self._controller.lay_out(columns, rows, ascii=ascii)
        view = self._controller.view
        frame = (
            view.whole_step(self._controller.state, rows) if isinstance(view, PlainScreen) else self._frame()
        )
        self._cursor = frame.cursor
        return frame

    def _catch_up(self, at: float | None) -> None:
        """For a host's loop that missed a tick. In ours, a late key may only have been read late."""
        if at is not None and (due := self._intent.due) is not None and due <= at:
            self._intent.tick(at)

    def _set_time(self, at: float) -> None:
        if self._now is None:
            self._intent.open(at)
            self._times_out_at = at + self._settings.timeout if self._settings.timeout else None
        self._now = at

    def _seconds_left(self) -> int | None:
        if self._times_out_at is None or self._now is None:
            return None
        return max(1, math.ceil(round(self._times_out_at - self._now, 6)))

    def _end(self, ending: Ending) -> None:
        if not self._has_ended:
            self._controller.state = self._controller.state._replace(ending=ending)
