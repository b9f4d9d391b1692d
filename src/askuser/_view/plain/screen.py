"""Plain rows: each question is printed once, and only the line is ever redrawn."""

from askuser._panel.events import Click, Event, Key, Move
from askuser._panel.state import State
from askuser._view import plans
from askuser._view.canvas import Canvas
from askuser._view.cells import width_of
from askuser._view.panel.chrome import Status, notice_of, status_text
from askuser._view.panel.key_list import every_key
from askuser._view.panel.pager import Pager
from askuser._view.plain import plain_rows
from askuser._view.rows import Frame, Row


class PlainScreen:
    """The plain counterpart of `PanelView`. It collects rows to print until the next `frame`."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        # The indexes of the questions whose long text has already been printed to the scrollback. It is set
        # only when this mode stands in for the panel in a small window.
        self.printed_plans: set[int] | None = None
        self._printed: list[Row] = []
        self._printed_step: tuple[int, str | None, bool] | None = None
        self._has_told_status = False
        self._pager = Pager(())

    def follow(self, before: State, event: Event, after: State) -> None:
        """Print what `event` has caused: the reply that was entered, and any new notice."""
        is_enter, moved_on = event == Key("enter"), after.ending is not None or _step(after) != _step(before)
        notice = self._notice(after) if after.notice != before.notice or after.warned or is_enter else None
        if is_enter or moved_on or not before.current.problem:
            notice = notice or after.current.problem
        if moved_on:
            self._pager = Pager(())
        if moved_on or notice:
            self._print_step(before)
        if moved_on or (is_enter and before.draft.text and not after.draft.text):
            self._print(plain_rows.input_line(before).rstrip(), "")
        if notice:
            self._print(notice, "notice")

    def _notice(self, state: State) -> str | None:
        keys = every_key(self.canvas, state, self.canvas.width)
        return "\n".join(filter(None, (notice_of(self.canvas, state), *keys))) or None

    def frame(self, state: State, status: Status) -> Frame:
        if not state.ending:
            self._print_step(state)
        if not self._has_told_status and (said := status_text(self.canvas, status)):
            self._has_told_status = True
            self._print(said, "notice")
        printed, self._printed = self._printed, []
        return Frame([plain_rows.input_row(state, self.canvas.width)], printed=printed, is_plain=True)

    def whole_step(self, state: State, height: int, status: Status) -> Frame:
        """For a driver with no scrollback: one frame with the question, any notice, and the input line."""
        rows = plain_rows.step_rows(self.canvas, state, with_question=True)
        said = self._notice(state) or state.current.problem, status_text(self.canvas, status)
        notice = "\n".join(filter(None, said))
        foot = plain_rows.line_rows(self.canvas, notice, "notice")[: max(0, height - 3)] if notice else []
        foot.append(plain_rows.input_row(state, self.canvas.width))
        if len(rows) + len(foot) > height:
            rows = self._page_of(rows, state, max(1, height - len(foot) - 1))
        rows = [*rows, *foot][-max(1, height) :]
        column = width_of(plain_rows.up_to_the_cursor(state, self.canvas.width))
        return Frame(rows, (len(rows) - 1, column), is_plain=True)

    def scroll(self, state: State, pages: int) -> None:
        self._pager.turn(pages)

    def step_row(self, state: State, step: int) -> Move:
        return Move(step)

    def under(self, click: Click, state: State) -> None:
        return None

    def _page_of(self, rows: list[Row], state: State, height: int) -> list[Row]:
        self._pager = Pager((row.spans for row in rows), top=self._pager.top)
        page = [Row(spans) for spans in self._pager.page(height)]
        more = self._pager.out_of_view(self.canvas, state)[-1:]
        return page + [plain_rows.line_rows(self.canvas, text, "hint")[0] for text in more]

    def _print(self, text: str, style: str) -> None:
        self._printed += plain_rows.line_rows(self.canvas, text, style)

    def _print_step(self, state: State) -> None:
        step, before = _step(state), self._printed_step
        if step != before:
            # A prompt for a note need not repeat the question just printed. A prompt for a number must.
            repeats = state.current.is_in_note and before is not None and before[:2] == step[:2]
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


def _step(state: State) -> tuple[int, str | None, bool]:
    return *state.screen, state.current.is_in_note
