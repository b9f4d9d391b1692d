"""The whole panel for one ask in one window. It owns scrolling, and knows what lies under a click."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from askuser._panel.events import Click, Move, Pick, Place
from askuser._panel.state import State
from askuser._view import plans
from askuser._view.canvas import Canvas
from askuser._view.panel.chrome import CaptionedChrome, RoomyChrome, Status, depends_on
from askuser._view.panel.hints import asks_for_keys, enter_does
from askuser._view.panel.question import QuestionView
from askuser._view.panel.width import panel_width
from askuser._view.preset_design import Design
from askuser._view.rows import Frame, Row

if TYPE_CHECKING:
    from askuser._view.panel.key_list import KeyListView
    from askuser._view.panel.review import ReviewView

FEWEST_COLUMNS, FEWEST_ROWS = 30, 10
_USUAL = Status()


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
        fills_width: bool = False,
    ) -> None:
        """`prompt` is the host's own prompt, to draw under the panel.

        A driver that has a scrollback passes `printed_plans`, and keeps the set across resizes. It holds the
        indexes of the questions whose long texts have been returned in `Frame.printed`.
        """
        self._printed_plans = printed_plans if design.look.prints_plans else None
        canvas = Canvas(design, columns, ascii=ascii, markdown=state.settings.markdown)
        width = columns if fills_width else panel_width(canvas, state, prints=self._printed_plans is not None)
        self._canvas = (
            canvas if width == columns else Canvas(design, width, ascii=ascii, markdown=canvas.markdown)
        )
        self._columns = columns
        self._prompt = list(prompt[: rows - FEWEST_ROWS])
        self._height = rows - len(self._prompt)
        self._questions: dict[int, QuestionView] = {}
        self._review: tuple[object, ReviewView] | None = None
        self._key_list: KeyListView | None = None
        self._chromes: dict[str, CaptionedChrome | RoomyChrome] = {}
        self._chromes_for: object = None
        self._drawn = Frame()
        # What `_drawn` was made from. Scrolling clears it, since the next frame must then be made whole.
        self._last: tuple[State, Status] | None = None
        self._drawn_for: object = None

    def frame(self, state: State, status: Status = _USUAL) -> Frame:
        """The panel's rows.

        A question's first frame also has any long text that goes above the panel, in `Frame.printed`.
        """
        before, self._last = self._last, (state, status)
        rows = None
        if before and before[1] == status and (move := _move_between_options(before[0], state)):
            # Moving the pointer is by far the commonest key, and changes only the rows of two options.
            rows = self._question_view(state).with_mark_moved(self._drawn.rows, *move, state)
        self._drawn = Frame(rows, self._drawn.cursor) if rows else self._whole_frame(state, status)
        self._drawn_for = state.screen
        return self._drawn

    def _whole_frame(self, state: State, status: Status) -> Frame:
        chrome = self._chrome(state, status)
        body = self._view_of(state).body(state, chrome.room)
        head, foot = chrome.around(body)
        cursor = (len(head) + body.cursor[0], body.cursor[1]) if body.cursor and status.has_keys else None
        return Frame([*head, *body.rows, *foot, *self._prompt], cursor, self._new_plan(state))

    def scroll(self, state: State, pages: int) -> None:
        view, room = self._view_of(state), self._chrome(state, self._last[1] if self._last else _USUAL).room
        # Keys may have come since the last frame, so the view is first brought up to date.
        view.body(state, room)
        view.turn(pages, state, room)
        self._last = None

    def step_row(self, state: State, step: int) -> Place | Move:
        """Where up or down leads from the text cursor: to another row of the text, or out of the field."""
        return self._question_view(state).field(state).beside(state.draft, step) or Move(step)

    def under(self, click: Click, state: State) -> Pick | Place | None:
        """What was clicked in the last frame that was drawn, if that frame showed the present question."""
        target = self._drawn.rows[click.row].target if 0 <= click.row < len(self._drawn.rows) else None
        if self._drawn_for != state.screen or click.column >= self._canvas.width:
            return None
        if isinstance(target, Place):
            field = self._question_view(state).field(state, target.field)
            return None if state.confirming else field.place_under(target.offset, click.column)
        return target

    def _view_of(self, state: State) -> "QuestionView | ReviewView | KeyListView":
        # The imports are here because a plain question needs neither the list of keys nor a review.
        if asks_for_keys(state):
            from askuser._view.panel.key_list import KeyListView

            self._key_list = self._key_list or KeyListView(self._canvas)
            return self._key_list
        if not state.confirming:
            return self._question_view(state)
        if self._review is None or self._review[0] != (state.confirming, state.question_states):
            from askuser._view.panel.review import ReviewView

            self._review = (state.confirming, state.question_states), ReviewView(self._canvas, state)
        return self._review[1]

    def _question_view(self, state: State) -> QuestionView:
        if state.question_index not in self._questions:
            is_above = self._printed_plans is not None and plans.is_printed_whole(state.question)
            self._questions[state.question_index] = QuestionView(self._canvas, state, plan_is_above=is_above)
        return self._questions[state.question_index]

    def _chrome(self, state: State, status: Status) -> CaptionedChrome | RoomyChrome:
        """The borders, hints and notices for `state`.

        Moving the pointer changes only the hint for enter, so one is cached for each thing that enter can do.
        """
        if (wanted := (depends_on(state), status)) != self._chromes_for:
            self._chromes_for, self._chromes = wanted, {}
        if (does := enter_does(state)) not in self._chromes:
            canvas, height = self._canvas, self._height
            self._chromes[does] = (
                CaptionedChrome(canvas, state, height, status)
                if canvas.is_captioned
                else RoomyChrome(canvas, state, height, status, self._columns)
            )
        return self._chromes[does]

    def _new_plan(self, state: State) -> Sequence[Row]:
        printed = self._printed_plans
        if printed is None or state.confirming or state.question_index in printed:
            return ()
        if (state.question_index, None) == self._drawn_for or not plans.is_printed(state.question):
            return ()
        earlier = [state.ask.questions[index] for index in printed]
        printed.add(state.question_index)
        return plans.printed_rows(self._canvas, state.question, earlier, self._columns)


def _move_between_options(before: State, state: State) -> tuple[int, int] | None:
    """The pointer's old and new option, if nothing else differs and enter does the same on both."""
    if state.confirming or before.screen != state.screen:
        return None
    old, new, options = before.current.mark, state.current.mark, state.question.options
    if old is None or new is None or old == new or max(old, new) >= len(options):
        return None
    if state.current.answer.text or state.current.note.text or options[old].action or options[new].action:
        return None
    return (old, new) if before.with_current(mark=new) == state else None
