"""The whole panel for one ask in one window. It owns scrolling, and knows what lies under a click."""

from collections.abc import Sequence
from typing import Literal

from askuser._control.events import Click, Move, Pick, Place
from askuser._control.state import State
from askuser._view import question
from askuser._view.canvas import WIDEST, Canvas, frame_width
from askuser._view.cells import harmless, width_of, wrap
from askuser._view.heading import heading, place_line
from askuser._view.hints import hint_lines, hints, keys_for
from askuser._view.option_list import measured
from askuser._view.preset_design import Design
from askuser._view.question import QuestionView
from askuser._view.review import ReviewView
from askuser._view.rows import Frame, Row, spans_width
from askuser._view.scroll import Body

FEWEST_COLUMNS, FEWEST_ROWS = 30, 10
# Room to type in, however short the question.
_NARROWEST = 52
_FEWEST_BODY_ROWS = 3
# A compact panel has fewer rows around its body. With a plan in pages, its hints name their keys too.
_Fit = Literal["roomy", "compact", "paged"]


def notice_of(canvas: Canvas, state: State) -> str | None:
    if not state.notice:
        return None
    said = canvas.say(state.notice, keys=state.warned)
    return f"{said}\n> {harmless(state.notice_text)}" if state.notice_text else said


class PanelView:
    def __init__(
        self,
        design: Design,
        state: State,
        columns: int,
        rows: int,
        *,
        ascii: bool,
        prompt: Sequence[Row] = (),
        printed_plans: set[int] | None = None,
    ) -> None:
        markdown, questions = state.settings.markdown, state.ask.questions
        widest = Canvas(design, min(columns, WIDEST), ascii=ascii, markdown=markdown)
        self._sizes = [measured(widest, each) for each in questions]
        needs = [question.natural_width(widest, *pair) for pair in zip(questions, self._sizes, strict=True)]
        if len(needs) > 1:
            needs.append(spans_width(place_line(widest, state, widest.inner)) + 2 * len(needs))
        width = max(_NARROWEST, max(needs) + frame_width(design)) if design.look.frame == "box" else WIDEST
        self._canvas = Canvas(design, min(width, widest.width), ascii=ascii, markdown=markdown)
        self._foot_width = widest.width
        self._prompt = list(prompt[: rows - FEWEST_ROWS])
        self._height = rows - len(self._prompt)
        self._questions: dict[int, QuestionView] = {}
        self._review: tuple[object, ReviewView] | None = None
        self._chrome_for: object = None
        self._chrome: dict[_Fit, tuple[list[Row], list[Row]]] = {}
        self._hints: dict[bool, list[str]] = {}
        self._edges: dict[str, Row] = {}
        self._drawn = Frame()
        self._drawn_for: object = None

    def frame(self, state: State, seconds_left: int | None = None) -> Frame:
        view = self._view_of(state)
        head, body, room, foot = self._layout(view, state, seconds_left)
        filter_row = len(head) - 1
        if body.above:
            head, room = [*head, *body.above], room - len(body.above)
        view.scroller.follow(body, room, (state.current, state.mark))
        shown, focus = view.scroller.window(body, room)
        top = view.scroller.top
        more = ("↑" if top else "") + ("↓" if top + room < len(body.rows) else "")
        cursor = None if body.cursor_column is None else (len(head) + focus, body.cursor_column)
        if state.mode == "filter":
            cursor = filter_row, self._canvas.margin + width_of(self._filter_text(state))
        self._drawn = Frame([*head, *shown, self._bottom_edge(state, more), *foot, *self._prompt], cursor)
        self._drawn_for = state.question_index, state.confirming
        return self._drawn

    def scroll(self, state: State, pages: int) -> None:
        self.frame(state)
        view = self._view_of(state)
        _, body, room, _ = self._layout(view, state, None)
        view.page(pages, state, body, room)

    def step_row(self, state: State, step: int) -> Place | Move:
        """Where up or down leads from the cursor: another row of the text, or out of the field."""
        return self._question_view(state).fields[state.mode].beside(state.draft, step) or Move(step)

    def under(self, click: Click, state: State) -> Pick | Place | None:
        """What was clicked in the frame that was last drawn, if that still shows this question."""
        target = self._drawn.rows[click.row].target if 0 <= click.row < len(self._drawn.rows) else None
        if (
            target is None
            or self._drawn_for != (state.question_index, state.confirming)
            or click.column >= self._canvas.width
        ):
            return None
        if isinstance(target, Place):
            return self._question_view(state).fields[target.field].place_at(target.offset, click.column)
        return target

    def _layout(
        self, view: QuestionView | ReviewView, state: State, seconds_left: int | None
    ) -> tuple[list[Row], Body, int, list[Row]]:
        """The roomy layout if all of it fits, and else the compact one, which may scroll."""
        self._forget_old_chrome(state, seconds_left)
        head, foot = self._chrome_of(state, seconds_left, "compact")
        room = self._height - len(head) - 1 - len(foot)
        if view.has_pages(room):
            head, foot = self._chrome_of(state, seconds_left, "paged")
            room = self._height - len(head) - 1 - len(foot)
            return head, view.body(state, room), room, foot
        body = view.body(state, room)
        roomy_head, roomy_foot = self._chrome_of(state, seconds_left, "roomy")
        if len(roomy_head) + len(body.above) + len(body.rows) + 1 + len(roomy_foot) <= self._height:
            return roomy_head, body, room, roomy_foot
        return head, body, room, foot

    def _view_of(self, state: State) -> QuestionView | ReviewView:
        if not state.confirming:
            return self._question_view(state)
        if self._review is None or self._review[0] != (state.confirming, state.question_states):
            self._review = (state.confirming, state.question_states), ReviewView(self._canvas, state)
        return self._review[1]

    def _question_view(self, state: State) -> QuestionView:
        if state.question_index not in self._questions:
            keys = keys_for(self._canvas, state, "page_up"), keys_for(self._canvas, state, "page_down")
            self._questions[state.question_index] = QuestionView(
                self._canvas, state.question, self._sizes[state.question_index], state.ask.asker, keys
            )
        return self._questions[state.question_index]

    def _forget_old_chrome(self, state: State, seconds_left: int | None) -> None:
        tallies = [(len(progress.chosen), progress.answer.is_blank) for progress in state.question_states]
        depends_on = (
            state.question_index,
            state.confirming,
            state.layers,
            state.current.filter,
            state.notice,
            state.notice_text,
            state.warned,
        )
        if (depends_on, tallies, seconds_left) != self._chrome_for:
            self._chrome_for = (depends_on, tallies, seconds_left)
            self._chrome, self._hints, self._edges = {}, {}, {}

    def _chrome_of(self, state: State, seconds_left: int | None, fit: _Fit) -> tuple[list[Row], list[Row]]:
        """The rows above and under the body."""
        if fit not in self._chrome:
            self._chrome[fit] = self._draw_chrome(state, seconds_left, fit)
        return self._chrome[fit]

    def _draw_chrome(self, state: State, seconds_left: int | None, fit: _Fit) -> tuple[list[Row], list[Row]]:
        canvas, compact, scrolls = self._canvas, fit != "roomy", fit == "paged"
        head = heading(canvas, state, compact=compact)
        if state.mode == "filter":
            head.append(canvas.row(((self._filter_text(state), "typed"),)))
        indent = "  " if canvas.look.frame == "box" else ""
        width = self._foot_width - len(indent)
        countdown = None if seconds_left is None else canvas.say("countdown", seconds=seconds_left)
        urgent = [
            line for text in (notice_of(canvas, state), countdown) if text for line in wrap(text, width)
        ]
        if scrolls not in self._hints:
            self._hints[scrolls] = list(hint_lines(hints(canvas, state, scrolls=scrolls), width))
        quiet = self._hints[scrolls][: max(1, self._height // FEWEST_ROWS) if compact else None]
        if state.settings.help_line and (keys := self._not_ready_keys(state)):
            quiet += wrap(canvas.say("help_line", keys=keys), width)
        lines = [(line, "notice") for line in urgent] + [(line, "hint") for line in quiet]
        room = self._height - len(head) - 1 - _FEWEST_BODY_ROWS if compact else len(lines)
        return head, [Row(((indent, ""), line)) for line in lines[:room]]

    def _not_ready_keys(self, state: State) -> str:
        # While typing the key is text, but the line stays so that the panel keeps its height.
        return keys_for(self._canvas, state.with_current(mode="list"), "not_ready")

    def _filter_text(self, state: State) -> str:
        """The end of the filter, which is where the cursor is."""
        text = f"{self._canvas.say('filter')} {harmless(state.current.filter[-WIDEST:])}"
        while width_of(text) >= self._canvas.inner:
            text = text[1:]
        return text

    def _bottom_edge(self, state: State, more: str) -> Row:
        if more not in self._edges:
            keys = more and keys_for(self._canvas, state, "page_down" if "↓" in more else "page_up")
            caption = " · ".join(filter(None, (f"{more} {self._canvas.say('more')}", keys)))
            self._edges[more] = self._canvas.bottom_edge(((caption, "hint"),) if more else ())
        return self._edges[more]
