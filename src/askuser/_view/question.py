"""The body of the panel for one question."""

from typing import NamedTuple

from askuser._control.answers import sends_text
from askuser._control.state import State
from askuser._control.text_and_cursor import Draft
from askuser._model.ask import Question
from askuser._view.canvas import Canvas
from askuser._view.content.prose import natural_width as prose_width
from askuser._view.option_list import Listing, Measured, OptionsView
from askuser._view.option_row import indent_of
from askuser._view.preview import PreviewBox
from askuser._view.question_text import Intro
from askuser._view.rows import Row
from askuser._view.scroll import Body, Scroller
from askuser._view.text_field import Field

# A long question or plan keeps at least this share of the window, and the options scroll in the rest.
_INTRO_SHARE, _FEWEST_INTRO_ROWS = 3, 3


class _Layout(NamedTuple):
    """How the window is shared, whatever the person has done."""

    # How many rows the intro has, as far as that matters, and how many it may be paged down to.
    intro: int
    least: int
    # Whether the intro stands apart from the rows that scroll.
    is_apart: bool
    has_pages: bool
    # Whether a plan or a preview has more use for the rows over the leave row.
    is_tight: bool
    box: PreviewBox | None
    is_beside: bool


def natural_width(canvas: Canvas, question: Question, sizes: Measured) -> int:
    texts = filter(None, (question.question, question.context))
    return max(sizes.width, *(prose_width(text, markdown=canvas.markdown) for text in texts))


class QuestionView:
    def __init__(
        self,
        canvas: Canvas,
        question: Question,
        sizes: Measured,
        asker: str | None,
        page_keys: tuple[str, str],
    ) -> None:
        self._canvas = canvas
        self._question = question
        self._page_keys = page_keys
        self._options = OptionsView(canvas, question, sizes)
        self._intro = Intro(canvas, question, asker, page_keys)
        self._under_intro = [canvas.blank] if canvas.look.blank_under_question else []
        self._over_leave_row = [canvas.blank, canvas.rule()]
        self.fields = {
            "answer": Field(
                canvas, "answer", self._field_lead(), secret=question.secret, placeholder=question.placeholder
            ),
            "note": Field(canvas, "note", f"  {canvas.say('note')} ", secret=question.secret),
        }
        self.scroller = Scroller()
        self._layouts: dict[int, _Layout] = {}
        # Which option's preview was paged, and its first row in view.
        self._paged = (0, 0)

    def body(self, state: State, room: int) -> Body:
        layout = self._layout(room)
        if not layout.is_apart:
            return self._list_body(
                [*self._intro.whole(layout.intro), *self._under_intro], state, layout, room
            )
        body = self._list_body([], state, layout, room - layout.least)
        height = max(layout.least, room - len(body.rows))
        if layout.intro + len(self._under_intro) <= height:
            return body._replace(above=[*self._intro.whole(layout.intro), *self._under_intro])
        return body._replace(above=self._intro.paged(height), is_paged=True)

    def has_pages(self, room: int) -> bool:
        """Whether the intro is in pages even with nothing typed."""
        return self._layout(room).has_pages

    def page(self, pages: int, state: State, body: Body, room: int) -> None:
        """Turn the intro's pages and then the list's. A preview that the person moved to comes first."""
        box = self._layout(room).box
        is_long = box is not None and box.turned(state.mark, 0, 1) > 0
        # Going back, the order is the reverse.
        is_intro_first = (state.mark > 0 and is_long) == (pages < 0)
        if body.is_paged and is_intro_first and self._intro.turn(pages, len(body.above)):
            return
        if not self._page_list(pages, state, body, box, room - len(body.above)) and body.is_paged:
            self._intro.turn(pages, len(body.above))

    def _page_list(self, pages: int, state: State, body: Body, box: PreviewBox | None, room: int) -> bool:
        """Turn the preview's pages while it is in view and has more, and else scroll."""
        top = self.scroller.top
        reached = body.preview.stop <= top + room if pages > 0 else body.preview.start >= top
        if box and reached:
            shown = self._preview_top(state, box)
            if (turned := box.turned(state.mark, shown, pages)) != shown:
                self._paged = (state.mark, turned)
                return True
        self.scroller.page(pages, body, room)
        return self.scroller.top != top

    def _layout(self, room: int) -> _Layout:
        if room not in self._layouts:
            options = self._options
            intro = self._intro.count(room + 1)
            # In the least room, it is one row and the rule.
            least = max(_FEWEST_INTRO_ROWS, room // _INTRO_SHARE) if room > _FEWEST_INTRO_ROWS + 1 else 2
            leave = int(self._canvas.design.behaviour.leave_row)
            around = intro + len(self._under_intro) + leave * (1 + len(self._over_leave_row))
            missing = around + options.least_height(room) - room if least < intro else 0
            is_apart, has_pages = missing > 0, missing > leave * len(self._over_leave_row)
            box, is_beside = options.box(0, room - least) if is_apart else options.box(room - around, room)
            is_tight = is_apart or (box is not None and box.wants_more)
            if is_tight and not is_apart:
                box, is_beside = options.box(room - around + leave * len(self._over_leave_row), room)
            self._layouts[room] = _Layout(intro, least, is_apart, has_pages, is_tight, box, is_beside)
        return self._layouts[room]

    def _list_body(self, rows: list[Row], state: State, layout: _Layout, room: int) -> Body:
        """`rows`, and under them the options, the fields and the leave row."""
        progress, text_row = state.current, state.text_row
        typing_hides_numbers = progress.mode == "answer" and state.behaviour.type_when_marked
        numbered = self._canvas.look.numbered and not typing_hides_numbers
        chosen = progress.chosen
        if text_row is not None and sends_text(self._question, progress):
            # With no box to tick, the text itself shows that it is the answer.
            chosen = chosen | {text_row} if self._options.choices[text_row].marks else chosen
        field_open = text_row is not None and (progress.mode == "answer" or bool(progress.answer.text))
        listed = state.rows if progress.mode == "filter" else self._options.listed_rows

        reach, preview = self._add_list(
            rows, Listing(listed, chosen, numbered), state, layout, room, field_open
        )
        cursor = None
        if field_open:
            cursor = self._add_field(rows, "answer", progress.answer, state, room)
            if progress.mark == text_row:
                reach = range(reach.start, len(rows))
        problem = self._add_problem(rows, progress.problem, field_open) if progress.problem else range(0)
        if preview is None:
            preview = self._add_preview(rows, len(rows), state, layout.box)
        if progress.mode == "note" or progress.note.text:
            rows.append(self._canvas.blank)
            cursor = self._add_field(rows, "note", progress.note, state, room) or cursor
        if (leave_row := state.leave_row) is not None:
            rows += [] if layout.is_tight else self._over_leave_row
            marked = progress.mark == leave_row and progress.mode != "filter"
            block = self._options.block(leave_row, marked, False, numbered)
            reach = range(len(rows), len(rows) + len(block)) if marked else reach
            rows += block
        if layout.box and len(preview) >= room:
            # Under the marked row there is no room for the box's last rows, only for its text.
            preview = preview[: 1 + layout.box.page]
        if cursor:
            return Body(rows, cursor[0], range(cursor[0], cursor[0] + 1), cursor[1], preview, problem)
        with_preview = range(min(reach.start, preview.start), max(reach.stop, preview.stop))
        shown = with_preview if preview and len(with_preview) <= room else reach
        return Body(rows, reach.start, shown, None, preview, problem)

    def _add_list(
        self, rows: list[Row], listing: Listing, state: State, layout: _Layout, room: int, field_open: bool
    ) -> tuple[range, range | None]:
        """Add the options and the free-text row. Returns the mark's rows, and the preview's if placed."""
        start, mark, options, box = len(rows), state.mark, self._options, layout.box
        preview = None
        if box and layout.is_beside:
            # An open field needs the full width, so its row moves down to stand with it.
            beside = listing._replace(rows=listing.rows[:-1]) if field_open else listing
            block, extent = options.beside(box, beside, mark, self._preview_top(state, box), self._page_keys)
            rows += block
            preview = range(start, start + box.height)
            extent = extent and range(start + extent.start, start + extent.stop)
            if field_open:
                extent = options.add_listed(rows, listing._replace(rows=listing.rows[-1:]), mark) or extent
        else:
            extent = options.add_listed(rows, listing, mark)
            if not listing.rows:
                rows += self._canvas.paragraph(self._canvas.say("no_match"), "description")
            if box and extent and mark != state.text_row and len(rows) - start + box.height > room:
                # Under the whole list it would be out of sight of its option.
                preview = self._add_preview(rows, extent.stop, state, box)
        return extent or range(start, start + 1), preview

    def _add_preview(self, rows: list[Row], at: int, state: State, box: PreviewBox | None) -> range:
        if box is None:
            return range(0)
        rows[at:at] = self._options.under(box, state.mark, self._preview_top(state, box), self._page_keys)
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

    def _add_problem(self, rows: list[Row], problem: str, field_open: bool) -> range:
        start, indent = len(rows), self.fields["answer"].indent if field_open else 2
        rows += self._canvas.paragraph(problem, "notice", ((" " * indent, ""),))
        return range(start, len(rows))

    def _preview_top(self, state: State, box: PreviewBox) -> int:
        option, top = self._paged
        return box.turned(option, top, 0) if top and option == state.mark else 0

    def _field_lead(self) -> str:
        if not self._question.takes_text:
            return ""
        row, look = len(self._question.options), self._canvas.look
        numbered = look.numbered and not self._canvas.design.behaviour.type_when_marked
        return (
            " " * indent_of(self._options.choices[row], self._options.number(row, numbered)) + look.field_lead
        )
