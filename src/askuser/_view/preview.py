"""The box that shows the marked option's preview."""

from askuser._model.ask import Question
from askuser._view.canvas import Canvas
from askuser._view.cells import shortened, widest_line, width_of
from askuser._view.content.code import preview_rows
from askuser._view.lazy_rows import LazyRows
from askuser._view.rows import Spans, padded

_BORDERS = 4
EDGES = 2
# Rather than have a box with fewer, the panel scrolls.
_FEWEST_ROWS = 5


def natural_width(canvas: Canvas, question: Question) -> int:
    """The width of a box that cuts no preview; 0 if the question has none."""
    previews = [option.preview for option in question.options if option.preview]
    if not previews:
        return 0
    lines = max(each.count("\n") for each in previews)
    left = canvas.say("rows_left", count=f"{lines}+", keys="pgdn") if lines >= _FEWEST_ROWS else ""
    return max(*map(widest_line, previews), width_of(canvas.say("no_preview")), width_of(left) + 2) + _BORDERS


class Previews:
    """A question's previews at one width."""

    def __init__(self, canvas: Canvas, question: Question, width: int) -> None:
        self.canvas = canvas
        self.inner = width - _BORDERS
        self._texts = [option.preview or "" for option in question.options]
        self._rows: dict[tuple[int, bool], LazyRows] = {}

    def rows(self, option: int, *, coloured: bool = False) -> LazyRows:
        if (option, coloured) not in self._rows:
            text = self._texts[option] if option < len(self._texts) else ""
            rows = preview_rows(text, self.inner, markdown=self.canvas.markdown, coloured=coloured)
            self._rows[option, coloured] = LazyRows(rows if text else iter(()), text)
        return self._rows[option, coloured]

    def tallest(self, most: int) -> int:
        """The rows of the tallest, or `most` if that is fewer."""
        tallest = 1
        for option in range(len(self._texts)):
            if (tallest := max(tallest, self.rows(option).count(most))) == most:
                break
        return tallest


class PreviewBox:
    """It has the size of the largest preview, so the panel keeps its height as the mark moves.

    It takes `spare` rows if it can use them, and never all of the `room` that is in view at once.
    """

    def __init__(self, previews: Previews, spare: int, room: int) -> None:
        self._previews = previews
        self._canvas = previews.canvas
        limit = self._canvas.look.most_preview_rows
        wanted = limit or max(_FEWEST_ROWS, spare - EDGES)
        # The marked row and the box's two edges need their rows too.
        fits = max(2, room - EDGES - 1)
        tallest = previews.tallest(min(wanted, fits) + 1)
        is_whole = tallest <= min(wanted, fits)
        # The row that says how much is left comes on top of a look's limit.
        self._rows = tallest if is_whole else min(wanted + bool(limit), fits)
        self._page = self._rows if is_whole else self._rows - 1
        self.height = self._rows + EDGES
        self.is_cut_by_window = not is_whole and self._page < (limit or _FEWEST_ROWS - 1)

    def turned(self, option: int, top: int, pages: int) -> int:
        """The first row in view, that many pages on from `top`."""
        rows = self._previews.rows(option)
        if rows.count(self._rows + 1) <= self._fitting:
            return 0
        return rows.turned(top, pages * self._page, self._page)

    def draw(self, option: int, top: int, page_keys: tuple[str, str]) -> list[Spans]:
        rows, inner, end = self._previews.rows(option), self._previews.inner, top + self._page
        is_paged = rows.count(self._rows + 1) > self._fitting
        shown = self._previews.rows(option, coloured=True).between(top, end if is_paged else self._rows)
        shown = shown or [((shortened(self._canvas.say("no_preview"), inner), "description"),)]
        shown += [()] * (self._rows - len(shown))
        if is_paged:
            if rows.count(end + 1) > end:
                left = "↓ " + self._canvas.say("rows_left", count=rows.count_after(end), keys=page_keys[1])
            else:
                left = "↑ " + self._canvas.say("rows_left", count=top, keys=page_keys[0])
            shown[-1] = ((shortened(left, inner), "hint"),)
        edge = "─" * (inner + 2)
        return [
            ((f"┌{edge}┐", "border"),),
            *((("│ ", "border"), *padded(spans, inner), (" │", "border")) for spans in shown),
            ((f"└{edge}┘", "border"),),
        ]

    @property
    def _fitting(self) -> int:
        """The most rows of a preview that needs no pages."""
        return min(self._rows, self._canvas.look.most_preview_rows or self._rows)
