"""A question's options as rows, with the preview beside or under them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from askuser._control.events import Pick
from askuser._control.kinds import kind_of
from askuser._control.state import LAST_DIGIT
from askuser._model.ask import Question
from askuser._view import preview
from askuser._view.canvas import Canvas
from askuser._view.option_row import Choice, choice_of, draw_description, draw_label, natural_width, number_of
from askuser._view.preview import PreviewBox, Previews
from askuser._view.rows import Row, Spans, padded

_GUTTER = 2


class Listing(NamedTuple):
    """All that the rows of the list depend on, apart from the mark."""

    rows: Sequence[int]
    chosen: frozenset[int]
    numbered: bool


class Measured(NamedTuple):
    """A question's choices, and the widths at which nothing wraps."""

    choices: list[Choice]
    list_width: int
    preview_width: int
    width: int


def choices_of(canvas: Canvas, question: Question) -> list[Choice]:
    """The options, then the free-text row, then the leave row."""
    look = canvas.look
    marks = look.multiple_marks if kind_of(question).has_ticks else look.single_marks
    choices = [choice_of(canvas, option, marks) for option in question.options]
    if question.takes_text:
        text_marks = (look.text_row_mark, marks[1]) if look.text_row_mark and marks else marks
        choices.append(Choice(canvas.say("other" if question.options else "your_answer"), marks=text_marks))
    if canvas.design.behaviour.leave_row:
        choices.append(Choice(canvas.say("leave")))
    return choices


def measured(widest: Canvas, question: Question) -> Measured:
    choices = choices_of(widest, question)
    number = number_of(0, len(choices)) if widest.look.numbered else ""
    widths = [natural_width(widest, choice, number) for choice in choices]
    list_width = max(widths[: len(question.options) + question.takes_text])
    preview_width = preview.natural_width(widest, question)
    side_by_side = list_width + _GUTTER + preview_width
    with_preview = side_by_side if preview_width and side_by_side <= widest.inner else preview_width
    return Measured(choices, list_width, preview_width, max(*widths, with_preview))


class OptionsView:
    """Each row is drawn once for each way it can look, so a key costs the same among 4 or 1,000."""

    def __init__(self, canvas: Canvas, question: Question, sizes: Measured) -> None:
        self._canvas = canvas
        self._question = question
        self._sizes = sizes
        self.choices = sizes.choices
        # The leave row stands apart, under a rule.
        self.listed_rows = range(len(question.options) + question.takes_text)
        self._blocks: dict[tuple[int, bool, bool, bool], list[Row]] = {}
        self._descriptions: dict[tuple[int, bool], list[Row]] = {}
        self._unmarked: tuple[Listing | None, list[Row], dict[int, range]] = (None, [], {})
        listing = Listing(self.listed_rows, frozenset(), canvas.look.numbered)
        self.height = len(self._all_unmarked(listing)[0])
        if sizes.preview_width:
            self._previews = lru_cache(maxsize=2)(lambda width: Previews(canvas, question, width))
            self._boxes = lru_cache(maxsize=8)(self._box)
            self.beside = lru_cache(maxsize=32)(self._beside)
            self.under = lru_cache(maxsize=32)(self._under)

    def number(self, row: int, numbered: bool) -> str:
        return number_of(row, len(self.choices)) if numbered else ""

    def add_listed(self, rows: list[Row], listing: Listing, mark: int) -> range | None:
        """Add the rows of `listing`. Returns which of `rows` are the marked option's."""
        start, (unmarked, extents) = len(rows), self._all_unmarked(listing)
        rows += unmarked
        if mark not in extents:
            return None
        extent = range(start + extents[mark].start, start + extents[mark].stop)
        rows[extent.start : extent.stop] = self.block(mark, True, mark in listing.chosen, listing.numbered)
        return extent

    def block(self, row: int, marked: bool, chosen: bool, numbered: bool) -> list[Row]:
        if (row, marked, chosen, numbered) not in self._blocks:
            canvas, choice, number, pick = (
                self._canvas,
                self.choices[row],
                self.number(row, numbered),
                Pick(row),
            )
            if (row, numbered) not in self._descriptions:
                description = draw_description(canvas, choice, number, canvas.inner)
                self._descriptions[row, numbered] = [canvas.row(spans, pick) for spans in description]
            label = draw_label(canvas, choice, number, canvas.inner, marked=marked, chosen=chosen)
            rows = [canvas.row(spans, pick) for spans in label] + self._descriptions[row, numbered]
            self._blocks[row, marked, chosen, numbered] = rows
        return self._blocks[row, marked, chosen, numbered]

    def box(self, spare: int, room: int) -> tuple[PreviewBox | None, bool]:
        """The preview's box if there is one, and whether it stands beside the list.

        The two together have `spare` rows before the panel scrolls, and `room` rows are in view at once.
        """
        return self._boxes(spare, room) if self._sizes.preview_width else (None, False)

    def least_height(self, room: int) -> int:
        """The rows that the list needs, with the smallest box for its previews."""
        box, is_beside = self.box(0, room)
        if box is None:
            return self.height
        return max(self.height, box.height) if is_beside else self.height + box.height

    def _box(self, spare: int, room: int) -> tuple[PreviewBox, bool]:
        sizes = self._sizes
        if sizes.list_width + _GUTTER + sizes.preview_width <= self._canvas.inner and self.height <= room:
            box = PreviewBox(self._previews(sizes.preview_width), max(spare, self.height), room)
            if not box.is_cut_by_window:
                return box, True
        return PreviewBox(self._previews(self._canvas.inner), spare - self.height, room), False

    def _under(self, box: PreviewBox, mark: int, top: int, page_keys: tuple[str, str]) -> list[Row]:
        return [self._canvas.row(spans) for spans in box.draw(mark, top, page_keys)]

    def _beside(
        self, box: PreviewBox, listing: Listing, mark: int, top: int, page_keys: tuple[str, str]
    ) -> tuple[list[Row], range | None]:
        canvas, left_width = self._canvas, self._sizes.list_width
        left: list[tuple[Spans, Pick | None]] = []
        extent = None
        for row in listing.rows:
            choice, number = self.choices[row], self.number(row, listing.numbered)
            block = draw_label(
                canvas, choice, number, left_width, marked=row == mark, chosen=row in listing.chosen
            )
            block += draw_description(canvas, choice, number, left_width)
            if row == mark:
                extent = range(len(left), len(left) + len(block))
            left += [(spans, Pick(row)) for spans in block]
        width = canvas.inner - self._sizes.preview_width
        pairs = zip_longest(left, box.draw(mark, top, page_keys))
        return [
            canvas.row((*padded(choice[0] if choice else (), width), *(shown or ())), choice and choice[1])
            for choice, shown in pairs
        ], extent

    def _all_unmarked(self, listing: Listing) -> tuple[list[Row], dict[int, range]]:
        if listing != self._unmarked[0]:
            rows: list[Row] = []
            extents: dict[int, range] = {}
            for row in listing.rows:
                block = self.block(row, False, row in listing.chosen, listing.numbered)
                extents[row] = range(len(rows), len(rows) + len(block))
                rows += block
            # The rows that the mark will most likely reach cost far less now than one at each key.
            for row in listing.rows[:LAST_DIGIT]:
                self.block(row, True, row in listing.chosen, listing.numbered)
            self._unmarked = listing, rows, extents
        return self._unmarked[1:]
