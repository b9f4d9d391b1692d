"""The question and its context, above the options. If they do not fit, they are shown a page at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from askuser._model.approval import Approval
from askuser._panel.state import State
from askuser._view.canvas import BAR_WIDTH, Canvas
from askuser._view.content.prose import is_short, prose_rows, split_question
from askuser._view.panel.hints import in_the_list
from askuser._view.panel.pager import Pager
from askuser._view.plans import without_plans
from askuser._view.rows import Row, Spans, hanging

# The question's last paragraph stays in view while the rest is paged, if it has at most this many rows.
_MOST_KEPT_ROWS = 3
_MOST_TITLE_ROWS = 2
_FEWEST_PAGED_ROWS = 3


class QuestionText:
    def __init__(self, canvas: Canvas, state: State, *, plan_is_above: bool) -> None:
        """With `plan_is_above`, a long question or context is already above the panel, and is left out."""
        self._canvas = canvas
        self._state = state
        self._plan_is_above = plan_is_above
        self._kept_above: list[Spans] = []
        self._kept_below: list[Spans] = []
        text, context = state.question.question, state.question.context or ""
        if plan_is_above:
            text, context = without_plans(state.question, ascii=canvas.ascii)
        # Lines that the model breaks itself could imitate options, so every preset draws a bar beside them.
        has_lines = "\n" in text.strip() or "\n" in context.strip()
        self._row = partial(canvas.question_row, has_lines=has_lines)
        self._width = canvas.inner - (BAR_WIDTH if has_lines and not canvas.margin else 0)
        if approval := state.ask.approval:
            self._pager = self._rows_of_approval(approval)
        else:
            # The captioned frame already names the asking agent, in its top border.
            self._pager = self._rows_of_question(
                text, context, None if canvas.is_captioned else state.ask.asker
            )
        self._height = 0
        self._drawn: list[Row] = []
        self.has_pages = False

    def _rows_of_approval(self, approval: Approval) -> Pager:
        # The import is here because it loads the highlighter, which a plain question does not need.
        from askuser._view.approval import approval_rows, fewest_rows

        title = list(self._prose(approval.title, "question"))
        start: list[Spans] = [((self._canvas.shortened(approval.title, self._width), "question"),)]
        # The whole of a long title comes last, so that it cannot push what will run out of view.
        self._kept_above, rest = (title, []) if len(title) <= _MOST_TITLE_ROWS else (start, title)
        rows = chain(self._kept_above, approval_rows(approval, self._width), rest)
        return Pager(rows, approval.context or "", fewest=fewest_rows(approval, self._width))

    def _rows_of_question(self, text: str, context: str, asker: str | None) -> Pager:
        canvas = self._canvas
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
        kept = begun if len(begun) <= _MOST_KEPT_ROWS else []
        self._kept_above = [*by, *kept, *over_plan] if kept and not lead else []
        self._kept_below = kept if lead and not context else []
        return Pager(rows, f"{text}\n{context}" if context else text)

    def height(self, most: int) -> int:
        """The rows that all of the text takes, with the gap under it, or `most` if that is fewer."""
        return min(most, self._pager.count(most) + self._canvas.look.blank_under_question)

    def rows(self, height: int) -> list[Row]:
        """The text in at most `height` rows: all of it if it fits, and else the current page."""
        if height != self._height:
            self._height, self.has_pages = height, self._pager.count(height + 1) > height
            self._drawn = self._page() if self.has_pages else self._whole(self._pager.page(height))[:height]
        return self._drawn

    def turn(self, pages: int) -> bool:
        """Page the text. Returns whether it moved."""
        if not self.has_pages:
            return False
        kept = sum(map(len, self._kept()))
        # One row of the old page stays in view, to read on from.
        has_moved = self._pager.turn(pages, kept + (self._height - 1 - kept > _FEWEST_PAGED_ROWS))
        self._drawn = self._page()
        return has_moved

    def _whole(self, text: list[Spans]) -> list[Row]:
        canvas = self._canvas
        rows = [self._row(spans) for spans in text]
        if self._plan_is_above:
            return [*rows, canvas.rule(f"↑ {canvas.say('plan_above')}")]
        if canvas.is_captioned and len(text) > 1:
            # Several rows of the model's text could imitate options, so a horizontal rule ends them. The
            # model cannot fake that rule, because it joins the frame.
            return [*rows, canvas.rule()]
        return [*rows, canvas.blank] if canvas.look.blank_under_question else rows

    def _page(self) -> list[Row]:
        (above, below), page = self._kept(), self._pager.page(self._height - 1)
        shown = [*above, *page[len(above) : len(page) - len(below)]]
        rule = self._canvas.rule(*self._pager.out_of_view(self._canvas, in_the_list(self._state)))
        return [*map(self._row, shown), rule, *map(self._row, below)]

    def _kept(self) -> tuple[list[Spans], list[Spans]]:
        """The rows that stay above the page and those that stay under its rule, if there is room for them."""
        page = self._height - 1 - len(self._kept_above) - len(self._kept_below)
        return (self._kept_above, self._kept_below) if page >= _FEWEST_PAGED_ROWS else ([], [])

    def _prose(self, text: str, style: str) -> Iterator[Spans]:
        canvas, width = self._canvas, min(self._canvas.prose_width, self._width)
        if text:
            yield from prose_rows(text, style, width, markdown=canvas.markdown, code_width=self._width)
