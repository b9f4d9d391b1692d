"""Rows that are laid out on demand, so that a long text costs only as much as has been scrolled to."""

from collections.abc import Iterator
from itertools import islice

from askuser._view.rows import Spans

# A text within both limits is laid out in full to count its rows. A longer one gets an estimate.
_COUNTED_LINES, _COUNTED_LENGTH = 150, 12_000


class LazyRows:
    def __init__(self, rows: Iterator[Spans], source: str) -> None:
        self._coming = rows
        self._made: list[Spans] = []
        self._source = source
        self._lines: int | None = None

    def count(self, most: int) -> int:
        """How many rows there are, or `most` if that is fewer."""
        if most > len(self._made):
            self._made += islice(self._coming, most - len(self._made))
        return min(most, len(self._made))

    def between(self, start: int, stop: int) -> list[Spans]:
        return self._made[start : self.count(stop)]

    def count_after(self, row: int) -> str:
        """How many rows there are from `row` on. For a long text it is an estimate, such as `4980+`."""
        if self._lines is None:
            self._lines = self._source.count("\n")
        is_small = self._lines <= _COUNTED_LINES and len(self._source) <= _COUNTED_LENGTH
        most = _COUNTED_LENGTH if is_small else row + (_COUNTED_LINES if self._lines <= row else 1)
        known = self.count(most)
        return str(known - row) if known < most else f"{max(known, self._lines) - row}+"

    def turned(self, top: int, step: int, height: int) -> int:
        """The top row after scrolling by `step` rows. Scrolling stops where the last row comes into view."""
        return max(0, self.count(top + step + height) - height) if top + step > 0 else 0
