"""The part of a tall panel that is in view."""

from collections.abc import Sequence
from typing import NamedTuple

from askuser._view.rows import Row


class Body(NamedTuple):
    """The rows between the heading and the bottom edge."""

    rows: list[Row]
    # The marked row or the cursor's, which is always shown; and the rows to show with it if they fit.
    focus: int
    reach: range
    cursor_column: int | None = None
    preview: range = range(0)
    # Why the answer was not taken. It is always shown.
    problem: range = range(0)
    # Rows that do not scroll with the others, and whether they are one page of more.
    above: Sequence[Row] = ()
    is_paged: bool = False


class Scroller:
    def __init__(self) -> None:
        self.top = 0
        self._followed: object = None

    def follow(self, body: Body, room: int, position: object) -> None:
        """Bring the focus into view if `position` is new. A question opens at its first line."""
        moved = self._followed is not None and position != self._followed
        self._followed = position
        reach = body.reach if len(body.reach) <= room else range(body.focus, body.focus + room)
        if moved and (reach.start < self.top or reach.stop > self.top + room):
            # Half a window at a time: most keys then repaint two rows, and not all of them.
            self.top = 0 if reach.stop <= room else reach.start - (room - len(reach)) // 2
        self.top = max(0, min(self.top, len(body.rows) - room))

    def page(self, pages: int, body: Body, room: int) -> None:
        """Scroll, but stop where the preview is whole, so that its own pages are not passed over."""
        # The pinned row hides one, so the pages overlap.
        top = self.top + pages * max(1, room - 2)
        if body.preview:
            whole = body.preview.stop - room
            whole = whole if pages > 0 else max(whole, body.preview.start - 1)
            if min(self.top, top) < whole < max(self.top, top):
                top = whole
        self.top = max(0, min(top, len(body.rows) - room))

    def window(self, body: Body, room: int) -> tuple[list[Row], int]:
        """The rows in view and the focus among them. It and a problem stay at an edge if scrolled away."""
        top, problem = self.top, body.problem[: room - 1]
        kept = body.rows[problem.start : problem.stop]
        if problem and problem.stop > top + room:
            # The focus keeps its place if it is among the rows that the problem takes.
            top = max(top, min(body.focus + 1, top + room, problem.start) + len(kept) - room)
            before, after = [], kept
        elif problem and problem.start < top:
            top = min(top + len(kept), max(body.focus, top, problem.stop))
            before, after = kept, []
        else:
            before, after = [], []
        rows = body.rows[top : top + room - len(before) - len(after)]
        focus = max(0, min(body.focus - top, len(rows) - 1))
        rows[focus] = body.rows[body.focus]
        return [*before, *rows, *after], len(before) + focus
