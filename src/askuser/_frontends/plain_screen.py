"""An ask on a terminal, as plain rows."""

from askuser._control.events import Click, Effect, Event, Key, Move, StepRow
from askuser._control.plain_rows import takes_one_key, update_plain
from askuser._control.state import State
from askuser._control.update import Update, takes_runs
from askuser._terminal.output.live import PanelLive
from askuser._view import plain_rows as plain
from askuser._view.canvas import Canvas
from askuser._view.panel import notice_of
from askuser._view.rows import Frame


class PlainScreen:
    """Prints each step once, as it begins. Only the line being entered is ever changed."""

    def __init__(self, canvas: Canvas, live: PanelLive) -> None:
        self.canvas = canvas
        self._live = live
        self._printed: tuple[int, str | None, str] | None = None
        self._told_of_timeout = False

    def update(self, state: State, event: Event) -> Update:
        after, effect = update_plain(state, event)
        notice = notice_of(self.canvas, after) if after.notice != state.notice or after.warned else None
        moved_on = after.ending is not None or _step(after) != _step(state)
        if moved_on or notice:
            self._print_step(state)
        if moved_on:
            pressed = event.text if isinstance(event, Key) and takes_one_key(state) else ""
            self._live.print(plain.line_rows(self.canvas, (plain.input_line(state) + pressed).rstrip(), ""))
        if notice:
            self._live.print(plain.line_rows(self.canvas, notice, "notice"))
        return after, effect

    def takes_text(self, state: State) -> bool:
        return not takes_one_key(state)

    def takes_runs(self, state: State) -> bool:
        return takes_runs(state) if state.is_typing else not takes_one_key(state)

    def under(self, click: Click, state: State) -> Event | None:
        return None

    def run(self, effect: Effect, state: State) -> Event | None:
        return Move(effect.step) if isinstance(effect, StepRow) else None

    def draw(self, state: State, seconds_left: int | None) -> None:
        self._print_step(state)
        if seconds_left is not None and not self._told_of_timeout:
            self._told_of_timeout = True
            countdown = self.canvas.say("countdown", seconds=seconds_left)
            self._live.print(plain.line_rows(self.canvas, countdown, "notice"))
        self._live.update(Frame([plain.input_row(state, self.canvas.width)]), refresh=True)

    def _print_step(self, state: State) -> None:
        step, before = _step(state), self._printed
        if step != before:
            # A list is always printed with its question: its numbers mean nothing unless they are in sight.
            repeats = state.is_typing and before is not None and before[:2] == step[:2]
            self._live.print(plain.step_rows(self.canvas, state, with_question=not repeats))
            self._printed = step


def _step(state: State) -> tuple[int, str | None, str]:
    return state.at, state.confirming, state.mode
