"""The question and its context, above the options. If they do not fit, they are shown a page at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from askuser._model.ask import Question
from askuser._view.canvas import BAR_WIDTH, Canvas
from askuser._view.content.prose import is_short, prose_rows, split_question
from askuser._view.hints import PageKeys
from askuser._view.lazy_rows import LazyRows
from askuser._view.plans import without_plans
from askuser._view.rows import Row, Spans, hanging

# The question's last paragraph stays in view while the rest is paged, if it has at most this many rows.
_MOST_KEPT_ROWS = 3
_FEWEST_PAGED_ROWS = 3


class QuestionText:
    def __init__(
        self, canvas: Canvas, question: Question, asker: str | None, keys: PageKeys, *, plan_is_above: bool
    ) -> None:
        """With `plan_is_above`, a long question or context is already above the panel, and is left out."""
        self._canvas = canvas
        self._keys = keys
        self._plan_is_above = plan_is_above
        text, context = question.question, question.context or ""
        if plan_is_above:
            text, context = without_plans(question, ascii=canvas.ascii)
        # Lines that the model breaks itself could imitate options, so every preset draws a bar beside them.
        has_lines = "\n" in text.strip() or "\n" in context.strip()
        self._row = partial(canvas.question_row, has_lines=has_lines)
        self._width = canvas.inner - (BAR_WIDTH if has_lines and not canvas.margin else 0)
        lead, last = split_question(text) if canvas.markdown else ("", text)
        by = list(hanging((), canvas.say("asked_by", asker=asker), "context", self._width)) if asker else []
        asked = self._prose(last, "question")
        begun = list(islice(asked, _MOST_KEPT_ROWS + 1))
        # A long context is drawn as prose, because a whole document in the dim style is hard to read.
        is_plan = canvas.markdown and not is_short(context)
        over_plan: list[Spans] = [()] if is_plan else []
        rows = chain(
            by,
            self._prose(lead, "prose"),
            [()] if lead and last else [],
            begun,
            asked,
            over_plan,
            self._prose(context, "prose" if is_plan else "context"),
        )
        self._rows = LazyRows(rows, f"{text}\n{context}" if context else text)
        kept = begun if len(begun) <= _MOST_KEPT_ROWS else []
        self._kept_above = [*by, *kept, *over_plan] if kept and not lead else []
        self._kept_below = kept if lead and not context else []
        self._top = 0
        self._height = 0
        self._drawn: list[Row] = []
        self.has_pages = False

    def height(self, most: int) -> int:
        """The rows that all of the text takes, with the gap under it, or `most` if that is fewer."""
        return min(most, self._rows.count(most) + self._canvas.look.blank_under_question)

    def rows(self, height: int) -> list[Row]:
        """The text in at most `height` rows: all of it if it fits, and else the current page."""
        if height != self._height:
            count = self._rows.count(height + 1)
            self._height, self.has_pages = height, count > height
            self._top = self._rows.turned(self._top, 0, height - 1) if self.has_pages else 0
            self._drawn = self._page() if self.has_pages else self._whole(count)[:height]
        return self._drawn

    def turn(self, pages: int) -> bool:
        """Page the text. Returns whether it moved."""
        if not self.has_pages:
            return False
        _, page, _ = self._page_layout()
        # One row of the old page stays in view, to read on from.
        step = pages * (page - 1 if page > _FEWEST_PAGED_ROWS else page)
        before, self._top = self._top, self._rows.turned(self._top, step, self._height - 1)
        self._drawn = self._page()
        return self._top != before

    def _whole(self, count: int) -> list[Row]:
        canvas = self._canvas
        rows = [self._row(spans) for spans in self._rows.between(0, count)]
        if self._plan_is_above:
            return [*rows, canvas.rule(f"↑ {canvas.say('plan_above')}")]
        if canvas.is_captioned and count > 1:
            # Several rows of the model's text could imitate options, so a horizontal rule ends them. The
            # model cannot fake that rule, because it joins the frame.
            return [*rows, canvas.rule()]
        return [*rows, canvas.blank] if canvas.look.blank_under_question else rows

    def _page(self) -> list[Row]:
        above, page, below = self._page_layout()
        start, end = self._top + len(above), self._top + len(above) + page
        shown = map(self._row, [*above, *self._rows.between(start, end)])
        return [*shown, self._canvas.rule(*self._rows_left(end + len(below))), *map(self._row, below)]

    def _page_layout(self) -> tuple[list[Spans], int, list[Spans]]:
        """The rows that stay above the page, the page's height, and the rows that stay under its rule."""
        page = self._height - 1 - len(self._kept_above) - len(self._kept_below)
        if page < _FEWEST_PAGED_ROWS:
            return [], self._height - 1, []
        return self._kept_above, page, self._kept_below

    def _rows_left(self, end: int) -> Iterator[str]:
        say = self._canvas.say
        if self._top:
            yield "↑ " + say("rows_left", count=self._top, keys=self._keys.up)
        if self._rows.count(end + 1) > end:
            yield "↓ " + say("rows_left", count=self._rows.count_after(end), keys=self._keys.down)

    def _prose(self, text: str, style: str) -> Iterator[Spans]:
        canvas, width = self._canvas, min(self._canvas.prose_width, self._width)
        if text:
            yield from prose_rows(text, style, width, markdown=canvas.markdown, code_width=self._width)
