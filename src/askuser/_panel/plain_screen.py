"""The line-by-line mode: each question is printed once, and only the input line is ever redrawn."""

from askuser._control.events import Click, Do, Event, Key, Move
from askuser._control.plain_rows import takes_one_key
from askuser._control.state import State
from askuser._view import plain_rows, plans
from askuser._view.canvas import Canvas
from askuser._view.cells import width_of
from askuser._view.hints import keys_for
from askuser._view.panel import notice_of
from askuser._view.rows import Frame, Row


class PlainScreen:
    """The line-by-line counterpart of `PanelView`. It collects rows to print until the next `frame`."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        # The indexes of the questions whose long text has already been printed to the scrollback. It is set
        # only when this mode stands in for the panel in a small window.
        self.printed_plans: set[int] | None = None
        self._printed: list[Row] = []
        self._line_notice: str | None = None
        self._printed_step: tuple[int, str | None, str] | None = None
        self._told_of_timeout = False
        self._page: tuple[object, int] = None, 0

    def follow(self, before: State, event: Event, after: State) -> None:
        """Print what `event` has caused: the reply that was entered, and any new notice."""
        notice = notice_of(self.canvas, after) if after.notice != before.notice or after.warned else None
        if (
            event == Key("enter")
            or isinstance(event, Do)
            or after.question_index != before.question_index
            or not before.current.problem
        ):
            notice = notice or after.current.problem
        moved_on = after.ending is not None or _step(after) != _step(before)
        if moved_on or notice:
            self._print_step(before)
        if moved_on:
            is_one_key = before.shortcuts == "instant" and takes_one_key(before)
            pressed = event.text if isinstance(event, Key) and is_one_key else ""
            self._print((plain_rows.input_line(before) + pressed).rstrip(), "")
        if notice:
            self._print(notice, "notice")

    def frame(self, state: State, seconds_left: int | None = None) -> Frame:
        if not state.ending:
            self._print_step(state)
        if seconds_left is not None and not self._told_of_timeout:
            self._told_of_timeout = True
            self._print(self.canvas.say("countdown", seconds=seconds_left), "notice")
        if state.line and state.notice != self._line_notice and (notice := notice_of(self.canvas, state)):
            self._print(notice, "notice")
        self._line_notice = state.notice
        printed, self._printed = self._printed, []
        return Frame([plain_rows.input_row(state, self.canvas.width)], printed=printed, is_plain=True)

    def whole_step(self, state: State, height: int) -> Frame:
        """For a driver with no scrollback: one frame with the question, any notice, and the input line."""
        rows = plain_rows.step_rows(self.canvas, state, with_question=True)
        notice = notice_of(self.canvas, state) or state.current.problem
        foot = plain_rows.line_rows(self.canvas, notice, "notice")[: max(0, height - 3)] if notice else []
        foot.append(plain_rows.input_row(state, self.canvas.width))
        if len(rows) + len(foot) > height:
            rows = self._page_of(rows, state, max(1, height - len(foot) - 1))
        rows = [*rows, *foot][-max(1, height) :]
        return Frame(rows, (len(rows) - 1, width_of(rows[-1].text)), is_plain=True)

    def scroll(self, state: State, pages: int) -> None:
        self._page = _step(state), max(0, self._page_number(state) + pages)

    def step_row(self, state: State, step: int) -> Move:
        return Move(step)

    def under(self, click: Click, state: State) -> None:
        return None

    def _page_number(self, state: State) -> int:
        return self._page[1] if self._page[0] == _step(state) else 0

    def _page_of(self, rows: list[Row], state: State, size: int) -> list[Row]:
        last = (len(rows) - 1) // size
        page = min(self._page_number(state), last)
        self._page = _step(state), page
        arrow, action = ("↓", "page_down") if page < last else ("↑", "page_up")
        more = f"{arrow} {self.canvas.say('more')} · {keys_for(self.canvas, state, action)}"
        return [*rows[page * size : (page + 1) * size], plain_rows.line_rows(self.canvas, more, "hint")[0]]

    def _print(self, text: str, style: str) -> None:
        self._printed += plain_rows.line_rows(self.canvas, text, style)

    def _print_step(self, state: State) -> None:
        step, before = _step(state), self._printed_step
        if step != before:
            # A prompt for text need not repeat the question just printed. A prompt for a number must.
            repeats = state.is_typing and before is not None and before[:2] == step[:2]
            is_above = not (repeats or state.confirming) and self._has_printed_plan(state)
            self._printed += plain_rows.step_rows(
                self.canvas, state, with_question=not repeats, plan_is_above=is_above
            )
            self._printed_step = step
            if before is None and (notice := notice_of(self.canvas, state)):
                self._print(notice, "notice")

    def _has_printed_plan(self, state: State) -> bool:
        """Whether the question's long text is already in the scrollback.

        If it is not, the caller is about to print it, so it is recorded as printed.
        """
        if self.printed_plans is None or not plans.is_printed_whole(state.question):
            return False
        was_printed = state.question_index in self.printed_plans
        self.printed_plans.add(state.question_index)
        return was_printed


def _step(state: State) -> tuple[int, str | None, str]:
    return state.question_index, state.confirming, state.mode
