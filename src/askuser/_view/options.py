"""A question's options as rows, with the preview beside or under them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from askuser._control.events import Pick
from askuser._control.state import LAST_DIGIT
from askuser._model.ask import Question
from askuser._view import preview
from askuser._view.canvas import Canvas
from askuser._view.choices import Choice, choice_of, draw_choice, natural_width, number_of
from askuser._view.preview import PreviewBox
from askuser._view.rows import Row, Spans, padded

_GUTTER = 2


class Listing(NamedTuple):
    """All that the rows of the list depend on, apart from the mark."""

    rows: Sequence[int]
    chosen: frozenset[int]
    numbered: bool


def choices_of(canvas: Canvas, question: Question) -> list[Choice]:
    """The options, then the free-text row, then the leave row."""
    look = canvas.look
    marks = look.multiple_marks if question.multi_select else look.single_marks
    choices = [choice_of(canvas, option, marks) for option in question.options]
    if question.takes_text:
        text_marks = (look.text_row_mark, marks[1]) if look.text_row_mark and marks else marks
        choices.append(Choice(canvas.say("other" if question.options else "your_answer"), marks=text_marks))
    if canvas.design.behaviour.leave_row:
        choices.append(Choice(canvas.say("leave")))
    return choices


class OptionsView:
    """Each row is drawn once for each way it can look, so a key costs the same among 4 or 1,000."""

    def __init__(self, canvas: Canvas, question: Question) -> None:
        self._canvas = canvas
        self._question = question
        self.choices = choices_of(canvas, question)
        # The leave row stands apart, under a rule.
        self.listed_rows = range(len(question.options) + question.takes_text)
        self._preview_width = preview.natural_width(canvas, question)
        self._list_width = self._natural_list_width() if self._preview_width else 0
        self.block = lru_cache(maxsize=None)(self._block)
        self.box = lru_cache(maxsize=4)(self._box)
        self.beside = lru_cache(maxsize=32)(self._beside)
        self.under = lru_cache(maxsize=32)(self._under)
        self._unmarked = lru_cache(maxsize=2)(self._all_unmarked)

    def natural_width(self, most: int) -> int:
        side_by_side = self._list_width + _GUTTER + self._preview_width
        if self._preview_width and side_by_side <= most:
            return max(side_by_side, natural_width(self._canvas, self.choices[-1], self.number(0, True)))
        return max(self._natural_list_width(with_leave_row=True), self._preview_width)

    def number(self, row: int, numbered: bool) -> str:
        return number_of(row, len(self.choices)) if numbered else ""

    def listed(self, listing: Listing, mark: int) -> tuple[list[Row], range | None]:
        """The rows of `listing`, and which of them are the marked option's."""
        rows, extents = self._unmarked(listing)
        rows = rows.copy()
        extent = extents.get(mark)
        if extent:
            rows[extent.start : extent.stop] = self.block(
                mark, True, mark in listing.chosen, listing.numbered
            )
        return rows, extent

    def _box(self, room: int) -> tuple[PreviewBox | None, bool]:
        """The preview's box if there is one, and whether it fits whole beside the list."""
        if not self._preview_width:
            return None, False
        if self._list_width + _GUTTER + self._preview_width <= self._canvas.inner:
            box = PreviewBox(self._canvas, self._question, self._preview_width, room)
            listed = Listing(self.listed_rows, frozenset(), self._canvas.look.numbered)
            if not box.is_cut_by_window and len(self._unmarked(listed)[0]) <= room:
                return box, True
        return PreviewBox(self._canvas, self._question, self._canvas.inner, room), False

    def _under(self, box: PreviewBox, mark: int, page: int, page_keys: tuple[str, str]) -> list[Row]:
        return [self._canvas.row(spans) for spans in box.draw(mark, page, page_keys)]

    def _beside(
        self, box: PreviewBox, listing: Listing, mark: int, page: int, page_keys: tuple[str, str]
    ) -> tuple[list[Row], range | None]:
        left: list[tuple[Spans, Pick | None]] = []
        extent = None
        for row in listing.rows:
            chosen = row in listing.chosen
            block = self._spans(row, self._list_width, row == mark, chosen, listing.numbered)
            if row == mark:
                extent = range(len(left), len(left) + len(block))
            left += [(spans, Pick(row)) for spans in block]
        width = self._canvas.inner - self._preview_width
        pairs = zip_longest(left, box.draw(mark, page, page_keys))
        return [
            self._canvas.row(
                (*padded(choice[0] if choice else (), width), *(shown or ())), choice and choice[1]
            )
            for choice, shown in pairs
        ], extent

    def _all_unmarked(self, listing: Listing) -> tuple[list[Row], dict[int, range]]:
        rows: list[Row] = []
        extents: dict[int, range] = {}
        for row in listing.rows:
            block = self.block(row, False, row in listing.chosen, listing.numbered)
            extents[row] = range(len(rows), len(rows) + len(block))
            rows += block
        # The rows that the mark will most likely reach cost far less now than one at each key.
        for row in listing.rows[:LAST_DIGIT]:
            self.block(row, True, row in listing.chosen, listing.numbered)
        return rows, extents

    def _block(self, row: int, marked: bool, chosen: bool, numbered: bool) -> list[Row]:
        block = self._spans(row, self._canvas.inner, marked, chosen, numbered)
        return [self._canvas.row(spans, Pick(row)) for spans in block]

    def _spans(self, row: int, width: int, marked: bool, chosen: bool, numbered: bool) -> list[Spans]:
        number = self.number(row, numbered)
        return draw_choice(self._canvas, self.choices[row], number, width, marked=marked, chosen=chosen)

    def _natural_list_width(self, *, with_leave_row: bool = False) -> int:
        count = len(self.choices) if with_leave_row else len(self.listed_rows)
        number = self.number(0, self._canvas.look.numbered)
        return max(natural_width(self._canvas, choice, number) for choice in self.choices[:count])
