"""Draws the line or a note. For speed, text is wrapped only from the last edit to the end of the view."""

from bisect import bisect_right
from itertools import islice

from rich.cells import cell_len

from askuser._panel.events import Place
from askuser._panel.text_and_cursor import Draft, left
from askuser._view.canvas import Canvas
from askuser._view.cells import fitting, harmless, row_break, width_of, wrap
from askuser._view.panel.scroll import Body
from askuser._view.rows import Row


class Field:
    def __init__(self, canvas: Canvas, name: str, lead: str) -> None:
        self._canvas = canvas
        self._name = name
        self._lead = lead[: fitting(lead, 0, canvas.inner // 2)]
        self.indent = width_of(self._lead)
        self._secret = False
        # One cell stays free, for the cursor after a full row.
        self.width = canvas.prose_width - self.indent - 1
        self._draft = Draft()
        self._text = ""
        self._rows: list[Row] = []
        # The offset at which each wrapped row begins, followed by the offset of the text not yet wrapped.
        self._starts = [0]
        self._top = 0

    def body(
        self, draft: Draft, room: int, *, secret: bool, placeholder: str = "", marked: bool = False
    ) -> Body:
        """At most `room` rows of the field, with the cursor's row among them."""
        if secret != self._secret:
            self._secret, self._draft, self._text, self._rows, self._starts = secret, Draft(), "", [], [0]
        row, column = self.cursor(draft)
        while len(self._rows) <= row + room and self._wrap_one():
            pass
        self._top = max(0, row + 1 - room, min(self._top, row, len(self._rows) - room))
        rows = self._rows[self._top : self._top + room]
        if not draft.text and placeholder:
            lines = islice(wrap(placeholder, self.width), room)
            rows = [self._row(line, "placeholder", number) for number, line in enumerate(lines)]
        if marked:
            rows[0] = self._with_pointer(rows[0])
        more = "↑" * (self._top > 0) + "↓" * (len(self._rows) > self._top + room)
        return Body(rows, (row - self._top, column), more)

    def _with_pointer(self, row: Row) -> Row:
        lead = next(index for index, span in enumerate(row.spans) if span[1] == "hint")
        pointer = self._canvas.look.pointer
        marked = pointer + row.spans[lead][0][len(pointer) :], "marked"
        return Row((*row.spans[:lead], marked, *row.spans[lead + 1 :]), row.target)

    def cursor(self, draft: Draft) -> tuple[int, int]:
        """The cursor's row in the field, and its column on the screen."""
        row = self._row_of_cursor(draft)
        before = harmless(self._text[self._starts[row] : draft.cursor])
        return row, self._canvas.margin + self.indent + min(self.width, cell_len(before))

    def beside(self, draft: Draft, step: int) -> Place | None:
        """The place one row up or down from the cursor, if the field has such a row."""
        row, column = self.cursor(draft)
        self._wrap_one()
        if not 0 <= row + step < len(self._rows):
            return None
        return self.place_under(self._starts[row + step], column)

    def place_under(self, start: int, column: int) -> Place:
        """The place under a column of the screen, in the row that begins at `start`."""
        end, following = row_break(self._text, start, self.width, by_word=not self._secret)
        last = left(self._text, end) if following == end else end
        offset = fitting(self._text, start, max(0, column - self._canvas.margin - self.indent))
        return Place(self._name, max(start, min(offset, last)))

    def _row_of_cursor(self, draft: Draft) -> int:
        self._follow(draft)
        while self._starts[-1] <= draft.cursor:
            self._wrap_one()
        return bisect_right(self._starts, draft.cursor) - 1

    def _follow(self, draft: Draft) -> None:
        """Forget the rows that an edit may have changed. A shortened word may move up to the row above."""
        old, self._draft = self._draft, draft
        if draft.text is old.text:
            return
        edited = bisect_right(self._starts, min(old.cursor, draft.cursor)) - 1
        kept = max(0, edited - 1) if draft.text.startswith(old.text[: self._starts[edited]]) else 0
        del self._rows[kept:], self._starts[kept + 1 :]
        dot = "*" if self._canvas.ascii else "•"
        self._text = dot * len(draft.text) if self._secret else draft.text

    def _wrap_one(self) -> bool:
        """Wrap one more row. Returns false if the text has ended."""
        start = self._starts[-1]
        if start > len(self._text):
            return False
        end, following = row_break(self._text, start, self.width, by_word=not self._secret)
        self._rows.append(self._row(harmless(self._text[start:end]), "typed", len(self._rows), start))
        self._starts.append(following)
        return True

    def _row(self, line: str, style: str, number: int, start: int = 0) -> Row:
        lead = " " * self.indent if number else self._lead
        return self._canvas.row(((lead, "hint"), (line, style)), Place(self._name, start))
