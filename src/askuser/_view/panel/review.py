"""The two screens that may come before sending: the review, and how a new session is to start."""

from collections import Counter
from collections.abc import Iterator

from askuser._model.outcome import MASK, Answer
from askuser._panel.answers import left_out, option_to_launch
from askuser._panel.events import Pick
from askuser._panel.outcome import answers_of
from askuser._panel.state import LAUNCHES, State, has_ticks
from askuser._view.answers import answer_spans, note_spans, question_spans, unsent_spans
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.cells import lines_of, width_of
from askuser._view.option_row import GAP, Choice, draw_choice, number_of, with_mark
from askuser._view.panel.scroll import Blocks, Body, Scroller
from askuser._view.panel.text_field import Field
from askuser._view.plans import split_plan
from askuser._view.rows import Row, Spans, hanging, hanging_spans, padded

# The width of the pointer and the ✓ or ! before a question's name in the review table.
_SIGNS_WIDTH = len("› ✓ ")
_INDENT: Spans = (("    ", ""),)
# A paragraph: the prefix of its first row, and its text.
_Paragraph = tuple[Spans, Spans]


def review_text(canvas: Canvas, state: State) -> Iterator[_Paragraph]:
    """The text of the review or the new-session screen, with each question written out in full."""
    if intro := canvas.say(f"{state.confirming}_intro"):
        yield (), ((intro, "question"),)
        yield (), ()
    if state.confirming == "review":
        for index, answer in enumerate(answers_of(state)):
            sign = ("□ ", "skipped") if answer.skipped else ("✓ ", "chosen")
            yield (sign,), question_spans(canvas, answer.question)
            yield from ((_INDENT, line) for line in _answer_lines(canvas, state, index, answer))
    elif option := option_to_launch(state):
        yield _INDENT, ((lines_of(option.prefill or ""), "typed"),)
    yield (), ()
    yield (), ((canvas.say(f"{state.confirming}_question"), "question"),)


def review_choices(canvas: Canvas, state: State) -> list[Choice]:
    names = ("send", "cancel") if state.confirming == "review" else LAUNCHES
    return [Choice(canvas.say(name)) for name in names]


def _answer_lines(canvas: Canvas, state: State, index: int, answer: Answer) -> list[Spans]:
    """The answer, then its note, then any typed words that will not be sent."""
    question = state.ask.questions[index]
    nothing = "none_ticked" if canvas.look.review == "table" and has_ticks(question) else "skipped"
    lines = [answer_spans(canvas, answer) or ((canvas.say(nothing), "skipped"),)]
    lines += [note_spans(canvas, answer)] if answer.note else []
    if unsent := left_out(question, progress := state.question_states[index]):
        lines.append(unsent_spans(canvas, MASK if state.masks(progress, index) else unsent))
    return lines


def _names(canvas: Canvas, answers: list[Answer]) -> list[str]:
    """What names each row of the table: its short header, or the whole question if another has the same."""
    widest = max(canvas.look.header_width // 2, canvas.prose_width // 3)
    short = [canvas.shortened(answer.header, widest) for answer in answers]
    uses = Counter(short)
    return [
        name if uses[name] == 1 else _whole_name(canvas, answer)
        for name, answer in zip(short, answers, strict=True)
    ]


def _whole_name(canvas: Canvas, answer: Answer) -> str:
    asked = " ".join(split_plan(answer.question, ascii=canvas.ascii)[1].split())
    # A question that came without a header has its own first words as one.
    words = answer.header.split(maxsplit=20)[:20]
    is_echo = words == answer.question.split(maxsplit=20)[: len(words)]
    return asked if is_echo else f"{canvas.shortened(answer.header, WIDEST)}: {asked}"


class ReviewView:
    """From the top: the text, a row for each question if it is a table, the two choices, and the line."""

    def __init__(self, canvas: Canvas, state: State) -> None:
        self._canvas = canvas
        self._state = state
        is_table = state.confirming == "review" and canvas.look.review == "table"
        self._answers = answers_of(state) if is_table else []
        self._names = _names(canvas, self._answers)
        # The answers keep a quarter of the row. A name that needs more than the rest is wrapped.
        most = max(canvas.look.header_width // 2, canvas.prose_width * 3 // 4 - _SIGNS_WIDTH - GAP)
        self._name_width = min(most, max(map(width_of, self._names), default=0))
        self._text = self._table_heading() if is_table else self._whole_text()
        self._drawn: dict[tuple[int, bool], list[Row]] = {}
        self._line = Field(canvas, "answer", f"  {canvas.look.line_lead}")
        # A long review opens at its top, not at the pointer, so that it is read from the first answer.
        self._scroller = Scroller(state.mark)

    def body(self, state: State, room: int) -> Body:
        count = len(self._answers)
        # The row of each block. The questions' rows count up to -1, and the two choices are 0 and 1.
        rows = [None, *range(-count, 0), None, 0, 1]

        def rows_of(block: int) -> list[Row]:
            if (row := rows[block]) is None:
                return [self._canvas.blank] if block else self._text
            return self._rows(row, marked=row == state.mark)

        focus = rows.index(state.mark if state.mark is not None and state.mark in rows else 0)
        blocks = Blocks(len(rows), rows_of, (focus, 0), len(rows_of(focus)))
        placeholder = self._canvas.say("yes_or_no" if state.confirming == "review" else "a_number")
        line = self._line.body(
            state.draft, max(1, room // 3), secret=state.is_secret, placeholder=placeholder
        )
        window = self._scroller.window(blocks, room - len(line.rows), state.mark)
        cursor = line.cursor and (len(window.rows) + line.cursor[0], line.cursor[1])
        return Body(window.rows + line.rows, cursor, window.more)

    def turn(self, pages: int, state: State, room: int) -> None:
        self._scroller.turn(pages)

    def _table_heading(self) -> list[Row]:
        canvas = self._canvas
        said = filter(None, map(canvas.say, ("review_intro", "review_question")))
        return [*(row for text in said for row in canvas.paragraph(text, "question")), canvas.blank]

    def _whole_text(self) -> list[Row]:
        canvas = self._canvas
        # A new session's first message is the model's text, so it gets a bar at its left, as a question does.
        is_launch = self._state.confirming == "launch"
        return [
            canvas.question_row(spans) if is_launch and lead else canvas.row(spans)
            for lead, text in review_text(canvas, self._state)
            for spans in hanging_spans(lead, text, canvas.prose_width)
        ]

    def _rows(self, row: int, *, marked: bool) -> list[Row]:
        if (row, marked) not in self._drawn:
            drawn = self._answer(row, marked=marked) if row < 0 else self._choice(row, marked=marked)
            target = Pick(row) if row in self._state.rows else None
            self._drawn[row, marked] = [self._canvas.row(spans, target) for spans in drawn]
        return self._drawn[row, marked]

    def _choice(self, row: int, *, marked: bool) -> list[Spans]:
        canvas, state = self._canvas, self._state
        number = number_of(row, 2) if canvas.look.numbered else ""
        choice = review_choices(canvas, state)[row]._replace(number=number)
        rows = draw_choice(canvas, choice, canvas.prose_width)
        return with_mark(canvas, rows) if marked else rows

    def _answer(self, row: int, *, marked: bool) -> list[Spans]:
        """A question's name, and beside its last row the whole answer, wrapped."""
        canvas, answer = self._canvas, self._answers[row]
        style = "marked" if marked else "label"
        signs: Spans = (
            (f"{canvas.look.pointer if marked else ' '} ", style),
            ("! ", "skipped") if answer.skipped else ("✓ ", "chosen"),
        )
        end = _SIGNS_WIDTH + self._name_width
        *above, last = hanging(signs, self._names[row], style, end)
        lead, indent = padded(last, end + GAP), padded((), end + GAP)
        lines = _answer_lines(canvas, self._state, row + len(self._answers), answer)
        return above + [
            spans
            for number, line in enumerate(lines)
            for spans in hanging_spans(indent if number else lead, line, canvas.prose_width)
        ]
