"""A question's list: its options, the row for the person's own answer, and the row that leaves."""

from functools import cached_property

from askuser._control.events import Pick
from askuser._control.kinds import kind_of
from askuser._control.state import Shortcuts, numbered_rows
from askuser._model.ask import Question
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

    def __init__(self, canvas: Canvas, question: Question, shortcuts: Shortcuts) -> None:
        self._canvas = canvas
        self._question = question
        self._numbered = numbered_rows(question, shortcuts, canvas.design.behaviour)
        look = canvas.look
        self.boxes = look.multiple_boxes if kind_of(question).has_ticks else look.single_boxes
        self.text_row = len(question.options) if question.takes_text else None
        # The options and the row for a typed answer. `all_rows` adds the row that leaves without answering.
        self.answer_rows = range(len(question.options) + question.takes_text)
        self.all_rows = range(len(self.answer_rows) + canvas.design.behaviour.leave_row)
        self._drawn: dict[tuple[int, bool, bool, bool], list[Row]] = {}

    def choice(self, row: int, *, is_typing: bool = False) -> Choice:
        """The choice in `row`. `is_typing` says that the text field for the person's own answer is open."""
        canvas, question = self._canvas, self._question
        # If just moving onto that row opens the text field, digits are then typed, so the numbers are hidden.
        hides_numbers = not canvas.look.numbered or (is_typing and canvas.design.behaviour.type_when_marked)
        shown = range(0) if hides_numbers else self._numbered
        number = number_of(row, len(shown)) if row in shown else ""
        if row < len(question.options):
            return choice_of(canvas, question.options[row], self.boxes, number)
        if row != self.text_row:
            return Choice(canvas.say("leave"), number=number)
        boxes = self.boxes and (canvas.look.text_row_box or self.boxes[0], self.boxes[1])
        if boxes and shown and not number:
            number = " " * len(number_of(0, len(shown)))
        label = canvas.say("other" if question.options else "your_answer")
        how = None if is_typing or row in self._numbered else canvas.say("just_type")
        return Choice(label, badge=how, boxes=boxes, number=number, badge_style="hint")

    def rows(self, row: int, marked: bool, chosen: bool, is_typing: bool) -> list[Row]:
        """The screen rows of the choice in `row`, at the panel's full width.

        With `marked`, it has the pointer.
        """
        key = row, marked, chosen, is_typing
        if (rows := self._drawn.get(key)) is None:
            pick, canvas = Pick(row), self._canvas
            if marked:
                unmarked = [each.spans for each in self.rows(row, False, chosen, is_typing)]
                rows = [Row(spans, pick) for spans in with_mark(canvas, unmarked)]
            else:
                drawn = self.spans(row, canvas.prose_width, chosen=chosen, is_typing=is_typing)
                rows = [canvas.row(spans, pick) for spans in drawn]
            self._drawn[key] = rows
        return rows

    def spans(self, row: int, width: int, *, chosen: bool = False, is_typing: bool = False) -> list[Spans]:
        """The screen rows of the choice in `row`, without the pointer or the panel's borders."""
        column, needed = self._columns
        choice, column = self.choice(row, is_typing=is_typing), column if needed <= width else 0
        return draw_choice(self._canvas, choice, width, chosen=chosen, column=column)

    def height(self, most: int, width: int | None = None) -> int:
        """How many rows the whole list takes at `width` or at full width, or `most` if that is fewer."""
        height = 0
        for row in self.all_rows:
            height += len(self.rows(row, False, False, False) if width is None else self.spans(row, width))
            if height >= most:
                return most
        return height

    def natural_width(self, rows: range) -> int:
        """The width at which none of `rows` wraps, with each description under its label."""
        return max(natural_width(self._canvas, self.choice(row)) for row in rows)

    def width_beside(self, room: int) -> int:
        """The width that the list wants when it has `room` columns beside a preview."""
        rows = self.answer_rows if self._canvas.look.sets_leave_row_apart else self.all_rows
        in_columns = self._columns[1]
        return max(self.natural_width(rows), in_columns if in_columns <= room else 0)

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
