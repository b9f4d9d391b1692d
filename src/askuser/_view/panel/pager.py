"""Shows rows a page at a time. They are laid out on demand, so a long text costs only what has been read."""

from collections.abc import Iterable
from itertools import islice

from askuser._panel.state import State
from askuser._view.canvas import Canvas
from askuser._view.panel.hints import page_keys
from askuser._view.rows import Spans

# A text within both limits is laid out in full to count its rows. A longer one gets an estimate.
_COUNTED_LINES, _COUNTED_LENGTH = 150, 12_000


class Pager:
    def __init__(self, rows: Iterable[Spans], source: str = "", *, fewest: int = 0, top: int = 0) -> None:
        """`source` is the text that the rows draw, and it is known to take `fewest` rows at least."""
        self.top = top
        self._height = 0
        self._coming = iter(rows)
        self._made: list[Spans] = []
        self._lines = fewest or source.count("\n")
        self._is_small = self._lines <= _COUNTED_LINES and len(source) <= _COUNTED_LENGTH

    def count(self, most: int) -> int:
        """How many rows there are, or `most` if that is fewer."""
        if most > len(self._made):
            self._made += islice(self._coming, most - len(self._made))
        return min(most, len(self._made))

    def page(self, height: int) -> list[Spans]:
        """The `height` rows in view. Paging stops where the last row comes into view."""
        self._height = height
        self.top = max(0, self.count(self.top + height) - height)
        return self._made[self.top : self.top + height]

    def turn(self, pages: int, overlap: int = 0) -> bool:
        """Move by `pages` like the last one, but for `overlap` rows. Returns whether anything moved."""
        before, self.top = self.top, max(0, self.top + pages * (self._height - overlap))
        self.page(self._height)
        return self.top != before

    def out_of_view(self, canvas: Canvas, state: State) -> list[str]:
        """Says how many rows are above the page and how many are below it, and which keys lead to them."""
        end = self.top + self._height
        sides = [("↑", str(self.top), "page_up")] if self.top else []
        sides += [("↓", self._count_after(end), "page_down")] if self.count(end + 1) > end else []
        return [
            f"{arrow} {canvas.say('rows_left', count=count, keys=page_keys(canvas, state, action))}"
            for arrow, count, action in sides
        ]

    def _count_after(self, row: int) -> str:
        """How many rows there are from `row` on. For a long text it is an estimate, such as `4980+`."""
        most = _COUNTED_LENGTH if self._is_small else row + (_COUNTED_LINES if self._lines <= row else 1)
        known = self.count(most)
        return str(known - row) if known < most else f"{max(known, self._lines) - row}+"
