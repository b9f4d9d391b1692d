"""The box that shows the preview of the option under the pointer."""

from collections.abc import Sequence
from functools import cache, lru_cache

from askuser._model.ask import Question
from askuser._panel.events import Pick
from askuser._panel.state import State
from askuser._view.canvas import Canvas
from askuser._view.cells import shortened, widest_line, width_of
from askuser._view.content.code import preview_rows
from askuser._view.option_row import with_mark
from askuser._view.panel.hints import in_the_list
from askuser._view.panel.option_list import OptionList
from askuser._view.panel.pager import Pager
from askuser._view.rows import Row, Spans, padded

# The columns that the box's sides take, and the rows that its top and bottom borders take.
_SIDES, _EDGES = 4, 2
# The columns between the list and a box beside it.
_GUTTER = 2
# A box shows at least this many rows of a long preview, unless the window is too small for that.
_FEWEST_ROWS = 5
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


def _natural_width(canvas: Canvas, question: Question) -> int:
    """The width of a box in which no preview wraps."""
    previews = [question.options[row].preview or "" for row in _longest(question)]
    lines = max(each.count("\n") for each in previews)
    left = canvas.say("rows_left", count=f"{lines}+", keys="pgdn/ctrl+f") if lines >= _FEWEST_ROWS else ""
    return max(*map(widest_line, previews), width_of(canvas.say("no_preview")), width_of(left) + 2) + _SIDES


def wanted_width(canvas: Canvas, question: Question, options: OptionList) -> int:
    """The width of the previews beside the list if that fits the canvas, and else of the previews alone."""
    box = _natural_width(canvas, question)
    side_by_side = options.width_beside(canvas.inner - _GUTTER - box) + _GUTTER + box
    return side_by_side if side_by_side <= canvas.inner else box


class PreviewBox:
    """It has one size for all of a question's options, so it stays still as the pointer moves."""

    def __init__(self, canvas: Canvas, state: State, width: int, height: int, column: int = 0) -> None:
        """`height` is the most rows to take, with the borders. With `column`, the box is beside the list."""
        self._canvas = canvas
        self._state = in_the_list(state)
        self._inner = width - _SIDES
        self.column = column
        self._pager = cache(self._new_pager)
        most = max(1, min(canvas.look.most_preview_rows or height, height - _EDGES))
        self._page = max(self._pager(row).count(most) for row in _longest(state.question))
        self.height = self._page + _EDGES
        # Moving among previews redraws many rows, so recent ones are kept until a page is turned.
        self.beside = lru_cache(maxsize=32)(self._beside)
        self.under = lru_cache(maxsize=32)(self._under)

    def turn(self, option: int, pages: int) -> bool:
        """Page the option's preview. Returns whether it moved."""
        self.beside.cache_clear()
        self.under.cache_clear()
        return self._pager(option).turn(pages)

    def _beside(
        self, options: OptionList, listed: Sequence[int], mark: int | None, chosen: frozenset[int]
    ) -> tuple[list[Row], range]:
        """The `listed` options with the box to their right, and which of those rows have the pointer."""
        left: list[tuple[Spans, Pick | None]] = []
        marked = range(0)
        for row in listed:
            block = options.spans(row, self.column - _GUTTER, chosen=row in chosen)
            if row == mark:
                block, marked = with_mark(self._canvas, block), range(len(left), len(left) + len(block))
            left += [(spans, Pick(row)) for spans in block]
        # The rows stay when the pointer leaves the options, so that the line does not jump as one types.
        left += [((), None)] * (self.height - len(left))
        box = iter(self._draw(mark))
        rows = [self._canvas.row((*padded(spans, self.column), *next(box, ())), pick) for spans, pick in left]
        return rows, marked

    def _under(self, option: int) -> list[Row]:
        return [self._canvas.row(spans) for spans in self._draw(option)]

    def _draw(self, option: int | None) -> list[Spans]:
        """The box with the preview of `option`. Nothing is drawn for `None`, when the pointer is hidden."""
        if option is None:
            return []
        pager, coloured = self._pager(option), self._pager(option, coloured=True)
        pager.page(self._page)
        coloured.top = pager.top
        shown = coloured.page(self._page)
        if not shown:
            said = shortened(self._canvas.say("no_preview"), self._inner)
            shown = [((said, "description"),)] if said else []
            if not self._canvas.look.draws_empty_preview:
                return shown
        shown += [()] * (self._page - len(shown))
        edge = "─" * (self._inner + 2)
        bottom: Spans = ((f"└{edge}┘", "border"),)
        if sides := pager.out_of_view(self._canvas, self._state):
            left = shortened(sides[-1], self._inner)
            bottom = (("└ ", "border"), (left, "hint"), (f" {edge[width_of(left) + 2 :]}┘", "border"))
        inside = [(("│ ", "border"), *padded(spans, self._inner), (" │", "border")) for spans in shown]
        return [((f"┌{edge}┐", "border"),), *inside, bottom]

    def _new_pager(self, option: int, *, coloured: bool = False) -> Pager:
        """The preview's rows. Counting them needs no colours, and so no lexer."""
        options = self._state.question.options
        if option >= len(options) or not (text := options[option].preview):
            return Pager(())
        return Pager(preview_rows(text, self._inner, markdown=self._canvas.markdown, coloured=coloured), text)


def box_beside(canvas: Canvas, state: State, options: OptionList, spare: int, most: int) -> PreviewBox | None:
    """A preview box beside the list, or `None` if the list would then have to wrap or scroll.

    `spare` rows are free if all of the question's text is shown, and `most` if it gets only its minimum.
    """
    if len(options.all_rows) > most:
        return None
    width = _natural_width(canvas, state.question)
    room = canvas.inner - _GUTTER - width
    list_width = options.width_beside(room)
    if list_width > room or (list_height := options.height(most + 1, list_width)) > most:
        return None
    if canvas.is_captioned:
        width = canvas.inner - _GUTTER - list_width
    height = min(max(spare, list_height, _FEWEST_ROWS + _EDGES), most)
    return PreviewBox(canvas, state, width, height, canvas.inner - width) if height > _EDGES else None


def box_under(canvas: Canvas, state: State, spare: int, most: int) -> PreviewBox | None:
    """A preview box under the list, in the `spare` rows if they are enough.

    It and the list share `most` rows.
    """
    least = min(_FEWEST_ROWS + _EDGES, max(1 + _EDGES, most - 2))
    if least >= most:
        return None
    return PreviewBox(canvas, state, canvas.inner, max(spare, least))
