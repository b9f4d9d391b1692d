"""The question and its context, above the options. If they are long, they have pages of their own."""

from collections.abc import Iterator
from itertools import chain, islice

from askuser._model.ask import Question
from askuser._view.canvas import Canvas
from askuser._view.content.prose import is_short, prose_rows, split_question
from askuser._view.lazy_rows import LazyRows
from askuser._view.rows import Row, Spans, cropped, hanging, spans_width

# The question itself stays in view while the rest is paged, if it has no more rows than this.
_MOST_KEPT_ROWS = 3
_FEWEST_PAGED_ROWS = 3


class Intro:
    def __init__(
        self, canvas: Canvas, question: Question, asker: str | None, page_keys: tuple[str, str]
    ) -> None:
        self._canvas = canvas
        self._page_keys = page_keys
        context = question.context or ""
        lead, last = split_question(question.question) if canvas.markdown else ("", question.question)
        by = list(hanging((), canvas.say("asked_by", asker=asker), "context", canvas.inner)) if asker else []
        asked = self._prose(last, "question")
        begun = list(islice(asked, _MOST_KEPT_ROWS + 1))
        # A dim document is hard to read.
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
        self._rows = LazyRows(rows, f"{question.question}\n{context}" if context else question.question)
        kept = begun if len(begun) <= _MOST_KEPT_ROWS else []
        self._kept_above = [*by, *kept, *over_plan] if kept and not lead else []
        self._kept_below = kept if lead and not context else []
        self._top = 0
        self._drawn: tuple[object, list[Row]] = (None, [])

    def count(self, most: int) -> int:
        return self._rows.count(most)

    def whole(self, count: int) -> list[Row]:
        """All of its `count` rows."""
        if self._drawn[0] != count:
            self._drawn = count, [self._canvas.row(spans) for spans in self._rows.between(0, count)]
        return self._drawn[1]

    def paged(self, height: int) -> list[Row]:
        """One page in `height` rows, the last being a rule that says what is left."""
        if self._drawn[0] != (height, self._top):
            self.turn(0, height)
            above, page, below = self._layout(height)
            start, end = self._top + len(above), self._top + len(above) + page
            rows = [*above, *self._rows.between(start, end), self._rule(end + len(below)), *below]
            self._drawn = (height, self._top), [self._canvas.row(spans) for spans in rows]
        return self._drawn[1]

    def turn(self, pages: int, height: int) -> bool:
        """Whether there was a page to turn to."""
        _, page, _ = self._layout(height)
        # One row stays in view, to read on from.
        step = pages * (page - 1 if page > _FEWEST_PAGED_ROWS else page)
        before, self._top = self._top, self._rows.turned(self._top, step, height - 1)
        return self._top != before

    def _layout(self, height: int) -> tuple[list[Spans], int, list[Spans]]:
        """The rows that stay above, how many are paged, and the rows that stay under the rule."""
        page = height - 1 - len(self._kept_above) - len(self._kept_below)
        if page < _FEWEST_PAGED_ROWS:
            return [], height - 1, []
        return self._kept_above, page, self._kept_below

    def _rule(self, end: int) -> Spans:
        canvas, said = self._canvas, []
        if self._top:
            said.append("↑ " + canvas.say("rows_left", count=self._top, keys=self._page_keys[0]))
        if self._rows.count(end + 1) > end:
            said.append(
                "↓ " + canvas.say("rows_left", count=self._rows.count_after(end), keys=self._page_keys[1])
            )
        caption: Spans = tuple(span for text in said for span in (("── ", "border"), (f"{text} ", "hint")))
        if spans_width(caption) > canvas.inner:
            caption = cropped(caption[-1:], canvas.inner)
        return (*caption, ("─" * (canvas.inner - spans_width(caption)), "border"))

    def _prose(self, text: str, style: str) -> Iterator[Spans]:
        canvas = self._canvas
        return prose_rows(text, style, canvas.inner, markdown=canvas.markdown) if text else iter(())
