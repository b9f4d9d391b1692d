"""Scrolls a list that may be taller than the window, and lays out only the part that is in view.

The list is a sequence of blocks, such as one option with its description. A position in it is a block and a
row of that block, so nothing above the window has to be laid out to know where the window is.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from askuser._view.rows import Row

# The index of a block, and of a row in it.
Position = tuple[int, int]
_START: Position = (0, 0)


class Blocks(NamedTuple):
    length: int
    rows_of: Callable[[int], Sequence[Row]]
    # The position of the pointer, if it is in this list. Its row is always shown.
    focus: Position | None
    # How many rows, from the focus on, to bring into view with it.
    reach: int = 1

    def rows_from(self, top: Position, most: int) -> tuple[list[Row], int | None]:
        """Up to `most` rows from `top` on, and the index of the focus if it is among them."""
        rows: list[Row] = []
        (first, skipped), focus = top, -1
        for block in range(first, self.length):
            if self.focus and block == self.focus[0] and self.focus[1] >= skipped:
                focus = len(rows) + self.focus[1] - skipped
            rows += self.rows_of(block)[skipped : skipped + most - len(rows)]
            if len(rows) == most:
                break
            skipped = 0
        return rows, focus if 0 <= focus < len(rows) else None

    def moved(self, position: Position, step: int) -> Position:
        """The position `step` rows further on. It stops at the start, but may pass the end."""
        block, row = position[0], position[1] + step
        while row < 0 and block > 0:
            block -= 1
            row += len(self.rows_of(block))
        while block < self.length and row >= len(self.rows_of(block)):
            row -= len(self.rows_of(block))
            block += 1
        return block, max(0, row)


class Body(NamedTuple):
    """The rows between the panel's top and bottom borders."""

    rows: list[Row]
    # The cursor's index in `rows`, and its column on the screen.
    cursor: tuple[int, int] | None = None
    # An arrow for each direction in which the list has rows out of view.
    more: str = ""
    # Whether the question's text is shown a page at a time.
    has_pages: bool = False


class Scroller:
    def __init__(self, followed: object = None) -> None:
        """The list starts scrolled to its top, and stays there until `window` gets another `followed`."""
        self.top = _START
        self.has_pinned_focus = False
        self._followed = followed
        self._last: tuple[Blocks, int] | None = None

    def window(self, blocks: Blocks, room: int, followed: object) -> Body:
        """The `room` rows in view.

        `followed` is any value that changes when the person acts. When it has, the list scrolls to the focus.
        """
        self._last = blocks, room
        rows, focus = self._rows(blocks, room)
        if blocks.focus and followed != self._followed and not _is_in_view(focus, blocks.reach, room):
            self.top = _centred(blocks, blocks.focus, room)
            rows, focus = self._rows(blocks, room)
        self._followed = followed
        more = "↑" * (self.top != _START) + "↓" * (len(rows) > room)
        del rows[room:]
        self.has_pinned_focus = blocks.focus is not None and focus in (None, room)
        if blocks.focus and self.has_pinned_focus:
            # The pointer's row has been paged out of view, so it is pinned at the top or bottom.
            focus = 0 if blocks.focus < self.top else len(rows) - 1
            rows[focus] = blocks.rows_of(blocks.focus[0])[blocks.focus[1]]
        return Body(rows, more=more)

    def turn(self, pages: int) -> bool:
        """Scroll the last window by `pages`. Returns whether it moved."""
        if self._last is None:
            return False
        (blocks, room), before = self._last, self.top
        # The pointer's row may be pinned over the top or bottom row, so pages overlap by two rows.
        self.top = blocks.moved(self.top, pages * max(1, room - 2))
        self._rows(blocks, room)
        return self.top != before

    def _rows(self, blocks: Blocks, room: int) -> tuple[list[Row], int | None]:
        """The rows in view, and one more if there is one. A window that is past the end is moved back."""
        if self.top != _START:
            # The block at the top may have shrunk since the last frame.
            self.top = blocks.moved(self.top, 0)
        rows, focus = blocks.rows_from(self.top, room + 1)
        if len(rows) < room and self.top != _START:
            self.top = blocks.moved((blocks.length, 0), -room)
            return blocks.rows_from(self.top, room + 1)
        return rows, focus


def _is_in_view(focus: int | None, reach: int, room: int) -> bool:
    return focus is not None and focus + min(reach, room) <= room


def _centred(blocks: Blocks, focus: Position, room: int) -> Position:
    """The top of a window with the focus in its middle, so that the next few moves need no scrolling."""
    spare = max(0, room - blocks.reach)
    if blocks.moved(focus, -spare) == _START:
        return _START
    return blocks.moved(focus, -(spare // 2))
