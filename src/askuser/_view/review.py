"""The two stops before sending: the review, and how a new session is to start."""

from collections.abc import Iterator

from askuser._control.answers import left_out, option_to_launch
from askuser._control.events import Pick
from askuser._control.outcome import answers_of
from askuser._control.state import LAUNCHES, State
from askuser._model.outcome import MASK, masked_answer
from askuser._view.canvas import Canvas
from askuser._view.choices import Choice, draw_choice, number_of
from askuser._view.readback import answer_lines, unsent_line
from askuser._view.rows import Row, Spans
from askuser._view.scroll import Body, Scroller

_INDENT: Spans = (("    ", ""),)


def review_text(canvas: Canvas, state: State) -> Iterator[tuple[Spans, str, str]]:
    """What stands above the stop's two rows: the lead, text and style of each paragraph."""
    yield (), canvas.say(f"{state.confirming}_intro"), "question"
    yield (), "", ""
    if state.confirming == "review":
        yield from _answers(canvas, state)
    elif option := option_to_launch(state):
        yield _INDENT, option.prefill or "", "typed"
    yield (), "", ""
    yield (), canvas.say(f"{state.confirming}_question"), "question"


def review_choices(canvas: Canvas, state: State) -> list[Choice]:
    return [
        Choice(canvas.say(name))
        for name in (("send", "cancel") if state.confirming == "review" else LAUNCHES)
    ]


def _answers(canvas: Canvas, state: State) -> Iterator[tuple[Spans, str, str]]:
    words = canvas.design.words
    for question, progress, answer in zip(
        state.ask.questions, state.question_states, answers_of(state), strict=True
    ):
        yield (("□ ", "skipped") if answer.skipped else ("✓ ", "chosen"),), question.question, "label"
        lines = answer_lines(masked_answer(answer), words)
        lines += [
            unsent_line(MASK if question.secret else text, words) for text in left_out(question, progress)
        ]
        yield from ((_INDENT, text, style) for text, style in lines)


class ReviewView:
    def __init__(self, canvas: Canvas, state: State) -> None:
        self._canvas = canvas
        self._choices = review_choices(canvas, state)
        self._text = [
            row
            for lead, text, style in review_text(canvas, state)
            for row in canvas.paragraph(text, style, lead)
        ]
        self.scroller = Scroller()

    def body(self, state: State, room: int) -> Body:
        rows: list[Row] = [*self._text, self._canvas.blank]
        first = focus = len(rows)
        for row, choice in enumerate(self._choices):
            focus = len(rows) if row == state.mark else focus
            number = number_of(row, 2) if self._canvas.look.numbered else ""
            block = draw_choice(self._canvas, choice, number, self._canvas.inner, marked=row == state.mark)
            rows += [self._canvas.row(spans, Pick(row)) for spans in block]
        return Body(rows, focus, range(first, len(rows)))

    def page(self, pages: int, state: State, body: Body, room: int) -> None:
        self.scroller.page(pages, body, room)
