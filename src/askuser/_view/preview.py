"""The box that shows the marked option's preview."""

from askuser._model.ask import Question
from askuser._view.canvas import Canvas
from askuser._view.cells import shortened, widest_line, width_of
from askuser._view.content.code import preview_rows
from askuser._view.lazy_rows import LazyRows
from askuser._view.rows import Spans, padded

_BORDERS = 4
_EDGES = 2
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
        wanted = limit or max(_FEWEST_ROWS, spare - _EDGES)
        # The marked row and the box's two edges need their rows too.
        most = min(wanted, max(1, room - _EDGES - 1 - bool(limit)))
        tallest = previews.tallest(most + 1)
        self.page = min(tallest, most)
        # A box of a set size says in a row of its own how much is left. Any other says it in its edge.
        self._has_last_row = bool(limit) and tallest > most
        self.height = self.page + self._has_last_row + _EDGES
        self.wants_more = not limit and tallest > most
        self.is_cut_by_window = tallest > most and most < (limit or _FEWEST_ROWS)

    def turned(self, option: int, top: int, pages: int) -> int:
        """The first row in view, that many pages on from `top`."""
        return self._previews.rows(option).turned(top, pages * self.page, self.page)

    def draw(self, option: int, top: int, page_keys: tuple[str, str]) -> list[Spans]:
        inner = self._previews.inner
        shown = self._previews.rows(option, coloured=True).between(top, top + self.page)
        shown = shown or [((shortened(self._canvas.say("no_preview"), inner), "description"),)]
        shown += [()] * (self.page - len(shown))
        left = self._left(option, top, page_keys)
        edge = "─" * (inner + 2)
        bottom: Spans = ((f"└{edge}┘", "border"),)
        if self._has_last_row:
            shown.append(((left, "hint"),))
        elif left:
            bottom = (("└ ", "border"), (left, "hint"), (f" {edge[width_of(left) + 2 :]}┘", "border"))
        inside = [(("│ ", "border"), *padded(spans, inner), (" │", "border")) for spans in shown]
        return [((f"┌{edge}┐", "border"),), *inside, bottom]

    def _left(self, option: int, top: int, page_keys: tuple[str, str]) -> str:
        """What is under the page, or else over it."""
        rows, end = self._previews.rows(option), top + self.page
        if rows.count(end + 1) > end:
            left = "↓ " + self._canvas.say("rows_left", count=rows.count_after(end), keys=page_keys[1])
        else:
            left = "↑ " + self._canvas.say("rows_left", count=top, keys=page_keys[0]) if top else ""
        return shortened(left, self._previews.inner)
