"""The box that shows the marked option's preview."""

from askuser._model.ask import Question
from askuser._view.canvas import Canvas
from askuser._view.cells import shortened, widest_line, width_of, wrap
from askuser._view.rows import Spans, padded

_MOST_ROWS = 10
_BORDERS = 4


def natural_width(canvas: Canvas, question: Question) -> int:
    """The width of a box that cuts no preview; 0 if the question has none."""
    widths = [widest_line(option.preview) for option in question.options if option.preview]
    return max(*widths, width_of(canvas.say("no_preview"))) + _BORDERS if widths else 0


class PreviewBox:
    """It has the size of the largest preview, so the panel keeps its height as the mark moves."""

    def __init__(self, canvas: Canvas, question: Question, width: int, room: int) -> None:
        self._canvas = canvas
        self._inner = width - _BORDERS
        self._lines = [
            list(wrap(option.preview.rstrip("\n"), self._inner, by_word=False)) if option.preview else []
            for option in question.options
        ]
        tallest = max(map(len, self._lines))
        # The marked row and the box's two edges need their rows too.
        fits = max(2, room - 3)
        self._rows = tallest if tallest <= min(_MOST_ROWS, fits) else min(_MOST_ROWS + 1, fits)
        self._page = self._rows if tallest <= min(_MOST_ROWS, fits) else self._rows - 1
        self.height = self._rows + 2
        self.is_cut_by_window = self._page < min(tallest, _MOST_ROWS)

    def pages(self, option: int) -> int:
        return max(1, -(-len(self._lines_of(option)) // self._page))

    def draw(self, option: int, page: int, page_keys: tuple[str, str]) -> list[Spans]:
        lines = self._lines_of(option)
        start = page * self._page
        shown = [(line, "preview") for line in lines[start : start + self._page]]
        shown = shown or [(shortened(self._canvas.say("no_preview"), self._inner), "description")]
        shown += [("", "")] * (self._rows - len(shown))
        if len(lines) > self._page:
            below = len(lines) - start - self._page
            arrow, count, keys = ("↓", below, page_keys[1]) if below > 0 else ("↑", start, page_keys[0])
            left = self._canvas.say("rows_left", count=count, keys=keys)
            shown[-1] = (shortened(f"{arrow} {left}", self._inner), "hint")
        edge = "─" * (self._inner + 2)
        return [
            ((f"┌{edge}┐", "border"),),
            *((("│ ", "border"), *padded((span,), self._inner), (" │", "border")) for span in shown),
            ((f"└{edge}┘", "border"),),
        ]

    def _lines_of(self, option: int) -> list[str]:
        return self._lines[option] if option < len(self._lines) else []
