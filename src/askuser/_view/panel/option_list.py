"""A question's options, and the row that leaves."""

from functools import cached_property

from askuser._model.ask import Question
from askuser._panel.events import Pick
from askuser._panel.state import State, has_ticks
from askuser._view.canvas import Canvas
from askuser._view.cells import widest_line
from askuser._view.option_row import (
    GAP,
    Choice,
    choice_of,
    draw_choice,
    label_end,
    natural_width,
    number_of,
    with_mark,
)
from askuser._view.rows import Row, Spans


class OptionList:
    """A question's list of choices. Each is laid out when first shown, so 1,000 cost about as much as 4."""

    def __init__(
        self, canvas: Canvas, question: Question, state: State, *, hides_numbers: bool = False
    ) -> None:
        self._canvas = canvas
        self._hides_numbers = hides_numbers
        self._question = question
        self._numbered = state.numbered_rows_of(question) if canvas.look.numbered else range(0)
        self.boxes = canvas.look.multiple_boxes if has_ticks(question) else canvas.look.single_boxes
        self.all_rows = range(len(question.options))
        self._drawn: dict[tuple[int, bool, bool], list[Row]] = {}

    def number(self, row: int) -> str:
        number = number_of(row, len(self._numbered)) if row in self._numbered else ""
        return " " * len(number) if self._hides_numbers else number

    def choice(self, row: int) -> Choice:
        """The option in `row`. Any later row is the one that leaves."""
        if row in self.all_rows:
            return choice_of(self._canvas, self._question.options[row], self.boxes, self.number(row))
        return Choice(self._canvas.say("leave"), number=self.number(row))

    def rows(self, row: int, marked: bool, chosen: bool) -> list[Row]:
        """The screen rows of the choice in `row`, at the panel's full width.

        With `marked`, it has the pointer.
        """
        key = row, marked, chosen
        if (rows := self._drawn.get(key)) is None:
            pick, canvas = Pick(row), self._canvas
            if marked:
                unmarked = [each.spans for each in self.rows(row, False, chosen)]
                rows = [Row(spans, pick) for spans in with_mark(canvas, unmarked)]
            else:
                rows = [
                    canvas.row(spans, pick) for spans in self.spans(row, canvas.prose_width, chosen=chosen)
                ]
            self._drawn[key] = rows
        return rows

    def spans(self, row: int, width: int, *, chosen: bool = False) -> list[Spans]:
        """The screen rows of the choice in `row`, without the pointer or the panel's borders."""
        column, needed = self._columns
        column = column if needed <= width else 0
        return draw_choice(self._canvas, self.choice(row), width, chosen=chosen, column=column)

    def height(self, most: int, width: int | None = None) -> int:
        """How many rows the options take at `width` or at full width, or `most` if that is fewer."""
        height = 0
        for row in self.all_rows:
            height += len(self.rows(row, False, False) if width is None else self.spans(row, width))
            if height >= most:
                return most
        return height

    def natural_width(self) -> int:
        """The width at which no option wraps, with each description under its label."""
        return max((natural_width(self._canvas, self.choice(row)) for row in self.all_rows), default=0)

    def width_beside(self, room: int) -> int:
        """The width that the list wants when it has `room` columns beside a preview."""
        in_columns = self._columns[1]
        return max(self.natural_width(), in_columns if in_columns <= room else 0)

    @cached_property
    def _columns(self) -> tuple[int, int]:
        """The column at which descriptions would stand beside their labels, and the width that this needs.

        Both are 0 if the descriptions belong under their labels at any width.
        """
        canvas, options = self._canvas, self._question.options
        if canvas.look.descriptions != "column" or not any(option.description for option in options):
            return 0, 0
        column = widest = 0
        for row, option in enumerate(options):
            description = option.description or ""
            column = max(column, label_end(self.choice(row)) + 1)
            widest = max(widest, widest_line(description))
            if column + widest > canvas.prose_width or "\n" in description or "\n" in option.label:
                return 0, 0
        column += GAP - 1 if self.boxes else 0
        return column, column + widest
