"""The body of the panel for one question."""

from askuser._control.answers import sends_text
from askuser._control.draft import Draft
from askuser._control.state import State
from askuser._model.ask import Question
from askuser._view.canvas import Canvas
from askuser._view.cells import widest_line
from askuser._view.choices import indent_of
from askuser._view.options import Listing, OptionsView
from askuser._view.rows import Row
from askuser._view.scroll import Body, Scroller
from askuser._view.text_field import Field


def natural_width(canvas: Canvas, question: Question) -> int:
    prose = max(widest_line(question.question), widest_line(question.context or ""))
    return max(prose, OptionsView(canvas, question).natural_width(canvas.inner))


class QuestionView:
    def __init__(
        self, canvas: Canvas, question: Question, asker: str | None, page_keys: tuple[str, str]
    ) -> None:
        self._canvas = canvas
        self._question = question
        self._page_keys = page_keys
        self._options = OptionsView(canvas, question)
        self._intro = [
            *(canvas.paragraph(canvas.say("asked_by", asker=asker), "context") if asker else []),
            *canvas.paragraph(question.question, "question"),
            *(canvas.paragraph(question.context, "context") if question.context else []),
            *([canvas.blank] if canvas.look.blank_under_question else []),
        ]
        self._rule = canvas.rule()
        self._no_match = canvas.paragraph(canvas.say("no_match"), "description")
        self.fields = {
            "answer": Field(
                canvas, "answer", self._field_lead(), secret=question.secret, placeholder=question.placeholder
            ),
            "note": Field(canvas, "note", f"  {canvas.say('note')} "),
        }
        self.scroller = Scroller()
        # Which option's preview was paged, and to which page.
        self._paged = (0, 0)

    def body(self, state: State, room: int) -> Body:
        progress, text_row = state.current, state.text_row
        typing_hides_numbers = progress.mode == "answer" and state.behaviour.type_when_marked
        numbered = self._canvas.look.numbered and not typing_hides_numbers
        chosen = progress.chosen
        if text_row is not None and sends_text(self._question, progress):
            # With no box to tick, the text itself shows that it is the answer.
            chosen = chosen | {text_row} if self._options.choices[text_row].marks else chosen
        field_open = text_row is not None and (progress.mode == "answer" or bool(progress.answer.text))
        listed = state.rows if progress.mode == "filter" else self._options.listed_rows

        rows = self._intro.copy()
        reach, preview = self._add_list(rows, Listing(listed, chosen, numbered), state, room, field_open)
        cursor = None
        if field_open:
            cursor = self._add_field(rows, "answer", progress.answer, state, room)
            if progress.mark == text_row:
                reach = range(reach.start, len(rows))
        if preview is None:
            preview = self._add_preview(rows, len(rows), state, room)
        if progress.mode == "note" or progress.note.text:
            rows.append(self._canvas.blank)
            cursor = self._add_field(rows, "note", progress.note, state, room) or cursor
        if (leave_row := state.leave_row) is not None:
            rows += [self._canvas.blank, self._rule]
            marked = progress.mark == leave_row and progress.mode != "filter"
            block = self._options.block(leave_row, marked, False, numbered)
            reach = range(len(rows), len(rows) + len(block)) if marked else reach
            rows += block
        if cursor:
            return Body(rows, cursor[0], range(cursor[0], cursor[0] + 1), cursor[1], preview)
        with_preview = range(min(reach.start, preview.start), max(reach.stop, preview.stop))
        return Body(
            rows, reach.start, with_preview if preview and len(with_preview) <= room else reach, None, preview
        )

    def page(self, pages: int, state: State, body: Body, room: int) -> None:
        """Turn the preview's pages while it is in view and has more, and else scroll the body."""
        box, _ = self._options.box(room)
        top, page = self.scroller.top, self._page(state, room) + pages
        reached = body.preview.stop <= top + room if pages > 0 else body.preview.start >= top
        if box and reached and 0 <= page < box.pages(state.mark):
            self._paged = (state.mark, page)
        else:
            self.scroller.page(pages, body, room)

    def _add_list(
        self, rows: list[Row], listing: Listing, state: State, room: int, field_open: bool
    ) -> tuple[range, range | None]:
        """Add the options and the free-text row. Returns the mark's rows, and the preview's if placed."""
        start, mark, options = len(rows), state.mark, self._options
        box, fits_beside = options.box(room)
        preview = None
        if box and fits_beside:
            # An open field needs the full width, so its row moves down to stand with it.
            beside = listing._replace(rows=listing.rows[:-1]) if field_open else listing
            block, extent = options.beside(box, beside, mark, self._page(state, room), self._page_keys)
            rows += block
            preview = range(start, start + box.height)
            if field_open:
                below, below_extent = options.listed(listing._replace(rows=listing.rows[-1:]), mark)
                start, extent = (len(rows), below_extent) if below_extent else (start, extent)
                rows += below
        else:
            block, extent = options.listed(listing, mark)
            rows += block or self._no_match
            if box and extent and mark != state.text_row and len(block) + box.height > room:
                # Under the whole list it would be out of sight of its option.
                preview = self._add_preview(rows, start + extent.stop, state, room)
        extent = extent or range(1)
        return range(start + extent.start, start + extent.stop), preview

    def _add_preview(self, rows: list[Row], at: int, state: State, room: int) -> range:
        box, _ = self._options.box(room)
        if box is None:
            return range(0)
        rows[at:at] = self._options.under(box, state.mark, self._page(state, room), self._page_keys)
        return range(at, at + box.height)

    def _add_field(
        self, rows: list[Row], name: str, draft: Draft, state: State, room: int
    ) -> tuple[int, int] | None:
        """Add a field's rows. Returns the cursor's row and column if it is in this one."""
        field, start = self.fields[name], len(rows)
        typing = state.mode == name
        wanted = self.scroller.top + 2 * room if typing else len(draft.text) + 1
        rows += field.rows(draft, past_cursor=2 * room, at_least=wanted)
        if not typing:
            return None
        row, column = field.cursor(draft)
        return start + row, column

    def _page(self, state: State, room: int) -> int:
        box, _ = self._options.box(room)
        option, page = self._paged
        return min(page, box.pages(option) - 1) if box and option == state.mark else 0

    def _field_lead(self) -> str:
        if not self._question.takes_text:
            return ""
        row, look = len(self._question.options), self._canvas.look
        numbered = look.numbered and not self._canvas.design.behaviour.type_when_marked
        return (
            " " * indent_of(self._options.choices[row], self._options.number(row, numbered)) + look.field_lead
        )
