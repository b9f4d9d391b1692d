"""The two screens before sending: the review, and how a new session is to start."""

from collections.abc import Iterator

from askuser._control.answers import left_out, option_to_launch
from askuser._control.events import Pick
from askuser._control.outcome import answers_of
from askuser._control.state import LAUNCHES, State
from askuser._model.outcome import MASK
from askuser._view.answers import Wording
from askuser._view.canvas import Canvas
from askuser._view.cells import lines_of
from askuser._view.option_row import Choice, draw_label, number_of
from askuser._view.rows import Row, Spans, hanging_spans
from askuser._view.scroll import Body, Scroller

_INDENT: Spans = (("    ", ""),)


def review_text(canvas: Canvas, state: State) -> Iterator[tuple[Spans, Spans]]:
    """What stands above the two rows: the lead and the text of each paragraph."""
    yield (), ((canvas.say(f"{state.confirming}_intro"), "question"),)
    yield (), ()
    if state.confirming == "review":
        yield from _answers(canvas, state)
    elif option := option_to_launch(state):
        yield _INDENT, ((lines_of(option.prefill or ""), "typed"),)
    yield (), ()
    yield (), ((canvas.say(f"{state.confirming}_question"), "question"),)


def review_choices(canvas: Canvas, state: State) -> list[Choice]:
    return [
        Choice(canvas.say(name))
        for name in (("send", "cancel") if state.confirming == "review" else LAUNCHES)
    ]


def _answers(canvas: Canvas, state: State) -> Iterator[tuple[Spans, Spans]]:
    wording = Wording(canvas.design.words, canvas.markdown)
    for question, progress, answer in zip(
        state.ask.questions, state.question_states, answers_of(state), strict=True
    ):
        sign = ("□ ", "skipped") if answer.skipped else ("✓ ", "chosen")
        yield (sign,), wording.question(question.question, "label")
        unsent = [wording.unsent(MASK if question.secret else text) for text in left_out(question, progress)]
        yield from ((_INDENT, line) for line in [*wording.answer(answer), *unsent])


class ReviewView:
    def __init__(self, canvas: Canvas, state: State) -> None:
        self._canvas = canvas
        self._choices = review_choices(canvas, state)
        self._text = [
            canvas.row(spans)
            for lead, text in review_text(canvas, state)
            for spans in hanging_spans(lead, text, canvas.inner)
        ]
        self.scroller = Scroller()

    def body(self, state: State, room: int) -> Body:
        rows: list[Row] = [*self._text, self._canvas.blank]
        first = focus = len(rows)
        for row, choice in enumerate(self._choices):
            focus = len(rows) if row == state.mark else focus
            number = number_of(row, 2) if self._canvas.look.numbered else ""
            block = draw_label(self._canvas, choice, number, self._canvas.inner, marked=row == state.mark)
            rows += [self._canvas.row(spans, Pick(row)) for spans in block]
        return Body(rows, focus, range(first, len(rows)))

    def has_pages(self, room: int) -> bool:
        return False

    def page(self, pages: int, state: State, body: Body, room: int) -> None:
        self.scroller.page(pages, body, room)
