"""The box that shows the preview of the option under the pointer."""

from askuser._model.ask import Question
from askuser._view.canvas import Canvas
from askuser._view.cells import shortened, widest_line, width_of
from askuser._view.content.code import preview_rows
from askuser._view.hints import PageKeys
from askuser._view.lazy_rows import LazyRows
from askuser._view.rows import Spans, padded

# The columns that the box's sides take, and the rows that its top and bottom borders take.
_SIDES, EDGES = 4, 2
# A box shows at least this many rows of a long preview, unless the window is too small for that.
FEWEST_ROWS = 5
# Only this many of a question's previews, the longest, are measured to size their box.
_MEASURED = 12


def _longest(question: Question) -> list[int]:
    """The indexes of the options whose previews are likely to take the most rows."""
    sizes = {
        row: option.preview.count("\n") + len(option.preview) / 80
        for row, option in enumerate(question.options)
        if option.preview
    }
    return sorted(sizes, key=sizes.__getitem__, reverse=True)[:_MEASURED]


def natural_width(canvas: Canvas, question: Question) -> int:
    """The width of a box in which no preview wraps. It is 0 if the question has no previews."""
    previews = [question.options[row].preview or "" for row in _longest(question)]
    if not previews:
        return 0
    lines = max(each.count("\n") for each in previews)
    left = canvas.say("rows_left", count=f"{lines}+", keys="pgdn") if lines >= FEWEST_ROWS else ""
    return max(*map(widest_line, previews), width_of(canvas.say("no_preview")), width_of(left) + 2) + _SIDES


class PreviewBox:
    """The preview box.

    It has one size for all of a question's options, so it stays still as the pointer moves.
    """

    def __init__(self, canvas: Canvas, question: Question, width: int, height: int, keys: PageKeys) -> None:
        """`height` is the most rows that the box may take, with its borders."""
        self._canvas = canvas
        self._options = question.options
        self._keys = keys
        self._inner = width - _SIDES
        self.width = width
        self._rows: dict[tuple[int, bool], LazyRows] = {}
        # The option whose preview was last paged, and the first of its rows that is in view.
        self._paged = (0, 0)
        limit = canvas.look.most_preview_rows
        most = max(1, min(limit, height - EDGES - 1) if limit else height - EDGES)
        tallest = max(self._rows_of(row).count(most + 1) for row in _longest(question))
        self._page = min(tallest, most)
        # If the preset limits the rows, the count of hidden ones has its own row. Otherwise that count is
        # drawn in the bottom border.
        self._has_last_row = bool(limit) and tallest > most and height > EDGES + 1
        self.height = self._page + self._has_last_row + EDGES

    def top(self, option: int) -> int:
        """The first row of the option's preview that is in view."""
        return self._paged[1] if self._paged[0] == option else 0

    def has_pages(self, option: int) -> bool:
        return self._rows_of(option).count(self._page + 1) > self._page

    def turn(self, option: int, pages: int) -> bool:
        """Page the option's preview. Returns whether it moved."""
        before = self.top(option)
        self._paged = option, self._rows_of(option).turned(before, pages * self._page, self._page)
        return self.top(option) != before

    def draw(self, option: int | None) -> list[Spans]:
        """The box with the preview of `option`. Nothing is drawn for `None`, when the pointer is hidden."""
        if option is None:
            return []
        top = self.top(option)
        shown = self._rows_of(option, coloured=True).between(top, top + self._page)
        if not shown:
            said = shortened(self._canvas.say("no_preview"), self._inner)
            shown = [((said, "description"),)] if said else []
            if not self._canvas.look.draws_empty_preview:
                return shown
        shown += [()] * (self._page - len(shown))
        left, edge = self._rows_left(option, top), "─" * (self._inner + 2)
        bottom: Spans = ((f"└{edge}┘", "border"),)
        if self._has_last_row:
            shown.append(((left, "hint"),))
        elif left:
            bottom = (("└ ", "border"), (left, "hint"), (f" {edge[width_of(left) + 2 :]}┘", "border"))
        inside = [(("│ ", "border"), *padded(spans, self._inner), (" │", "border")) for spans in shown]
        return [((f"┌{edge}┐", "border"),), *inside, bottom]

    def _rows_of(self, option: int, *, coloured: bool = False) -> LazyRows:
        """The preview's rows. Counting them needs no colours, and so no lexer."""
        if (option, coloured) not in self._rows:
            text = (self._options[option].preview or "") if option < len(self._options) else ""
            rows = preview_rows(text, self._inner, markdown=self._canvas.markdown, coloured=coloured)
            self._rows[option, coloured] = LazyRows(rows if text else iter(()), text)
        return self._rows[option, coloured]

    def _rows_left(self, option: int, top: int) -> str:
        """Says how many rows are below the page or, on the last page, how many are above it."""
        rows, end = self._rows_of(option), top + self._page
        if rows.count(end + 1) > end:
            left = "↓ " + self._canvas.say("rows_left", count=rows.count_after(end), keys=self._keys.down)
        else:
            left = "↑ " + self._canvas.say("rows_left", count=top, keys=self._keys.up) if top else ""
        return shortened(left, self._inner)
