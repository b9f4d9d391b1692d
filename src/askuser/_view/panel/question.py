"""The body of the panel for one question: its text, its options, the line, and the preview."""

from collections.abc import Callable, Sequence
from functools import partial

from askuser._panel.events import Pick
from askuser._panel.line import LONG_LIST
from askuser._panel.state import State, has_previews
from askuser._view.canvas import Canvas
from askuser._view.cells import width_of
from askuser._view.panel.option_list import OptionList
from askuser._view.panel.question_text import QuestionText
from askuser._view.panel.scroll import Blocks, Body, Scroller
from askuser._view.panel.shares import FEWEST_OPTION_ROWS, Shares, shared
from askuser._view.panel.text_field import Field
from askuser._view.rows import Row

_NOTHING = Body([])


class QuestionView:
    def __init__(self, canvas: Canvas, state: State, *, plan_is_above: bool) -> None:
        self._canvas = canvas
        self._question = question = state.question
        self._text = QuestionText(canvas, state, plan_is_above=plan_is_above)
        self._options = OptionList(canvas, question, state)
        self._has_previews = has_previews(question)
        self._scroller = Scroller()
        self._options_while_typing = self._options
        if not canvas.look.keeps_numbers:
            self._options_while_typing = OptionList(canvas, question, state, hides_numbers=True)
        self._lines = {each: self._line_under(each) for each in {self._options, self._options_while_typing}}
        self._note = Field(canvas, "note", f"     {canvas.say('note')} ")
        self._shares: dict[int, Shares] = {}

    def field(self, state: State, name: str | None = None) -> Field:
        """The field called `name`, which is "answer" or "note", or else the one that has the cursor."""
        is_note = name == "note" if name else state.current.is_in_note
        return self._note if is_note else self._lines[self._options_for(state)]

    def body(self, state: State, room: int) -> Body:
        """From the top: the question's text, the options, the line, and what goes under that.

        Only the options scroll, so what is typed is always in view.
        """
        shares = self._shares_of(state, room)
        leaving = self._leaving_rows(state, shares)
        under: list[Row] = []
        # A typed answer has no preview, and may need the rows of the empty box that some presets draw.
        is_writing = state.mode == "answer" and state.draft.text
        if shares.box and not (shares.is_box_beside or is_writing) and state.mark is not None:
            under = shares.box.under(state.mark)
        # The pointer's row, the line, a note and a problem need a row each. The preview gives way to them.
        progress = state.current
        fewest = 2 + bool(progress.is_in_note or progress.note.text) + bool(progress.problem)
        if room - shares.text - len(under) - len(leaving) < fewest:
            under = []
        free = room - len(under) - len(leaving)
        listed = self._list_and_line(state, shares, max(fewest, free - shares.text))
        left = free - len(listed.rows)
        # The list may use the rows of a box that is not drawn. The text does not, or the options would jump.
        text = self._text.rows(max(1, min(left, shares.text), left + len(under) - shares.under_list))
        rows = [*text, *listed.rows, *under, *leaving]
        cursor = listed.cursor and (len(text) + listed.cursor[0], listed.cursor[1])
        return Body(rows[:room], cursor, listed.more, self._text.has_pages)

    def with_mark_moved(self, rows: Sequence[Row], before: int, after: int, state: State) -> list[Row] | None:
        """`rows`, with the pointer moved from the option `before` to the option `after`.

        Returns `None` if more than those two options would change, because of a preview or scrolling.
        """
        if self._has_previews or self._scroller.has_pinned_focus:
            return None
        moved, chosen = list(rows), state.current.chosen
        for row, is_marked in ((before, False), (after, True)):
            old = self._options.rows(row, not is_marked, row in chosen)
            start = moved.index(old[0]) if old[0] in moved else 0
            if moved[start : start + len(old)] != old:
                return None
            moved[start : start + len(old)] = self._options.rows(row, is_marked, row in chosen)
        return moved

    def turn(self, pages: int, state: State, room: int) -> None:
        """Scroll the first of the question's text, the preview and the list that can still scroll.

        Paging up tries them in the reverse order.
        """
        parts: list[Callable[[int], bool]] = [self._text.turn, self._scroller.turn]
        box, mark = self._shares_of(state, room).box, state.mark
        if box and mark is not None:
            # A person who has moved to an option wants to read its preview before the question's text.
            parts.insert(0 if mark > 0 else 1, partial(box.turn, mark))
        any(turn(pages) for turn in (parts if pages > 0 else reversed(parts)))

    def _options_for(self, state: State) -> OptionList:
        return self._options_while_typing if state.mode == "answer" else self._options

    def _line_under(self, options: OptionList) -> Field:
        number = options.number(len(options.all_rows)) if self._question.takes_text else ""
        return Field(self._canvas, "answer", f"  {number or self._canvas.look.line_lead}")

    def _shares_of(self, state: State, room: int) -> Shares:
        if room not in self._shares:
            height = self._text.height(room + 1)
            self._shares[room] = shared(self._canvas, state, self._options, height, room)
        return self._shares[room]

    def _list_and_line(self, state: State, shares: Shares, room: int) -> Body:
        """The options that are in view, the line, any note, and why the answer fails its checks."""
        canvas, progress, mark = self._canvas, state.current, state.mark
        has_note = bool(progress.is_in_note or progress.note.text)
        spare = max(room - self._options.height(FEWEST_OPTION_ROWS), 1 + has_note + bool(progress.problem))
        problem = canvas.paragraph(progress.problem, "problem", (("    ", ""),)) if progress.problem else []
        del problem[spare - 1 - has_note :]
        spare -= len(problem)
        note = _NOTHING
        if has_note:
            most = spare - 1 if progress.is_in_note else spare // 3
            note = self._note.body(progress.note, max(1, most), secret=self._question.secret)
        spare -= len(note.rows)
        line = self.field(state, "answer").body(
            progress.answer,
            max(1, spare if state.mode == "answer" or mark is None else spare // 2),
            secret=state.is_secret,
            placeholder=self._placeholder(state),
            marked=mark == state.text_row is not None,
        )
        window = self._window(state, shares, room - len(problem) - len(note.rows) - len(line.rows))
        rows = [*window.rows, *line.rows]
        # In a single choice, the note goes with the option at the pointer.
        own = [index + 1 for index, row in enumerate(rows) if mark is not None and row.target == Pick(mark)]
        note_at = own[-1] if own and not (state.has_ticks or shares.is_box_beside) else len(rows)
        rows[note_at:note_at] = note.rows
        line_at = len(window.rows) + len(note.rows) * (note_at <= len(window.rows))
        typed, top = (note, note_at) if progress.is_in_note else (line, line_at)
        cursor = typed.cursor and (top + typed.cursor[0], typed.cursor[1])
        return Body(rows + problem, cursor, window.more or typed.more)

    def _placeholder(self, state: State) -> str:
        """What the empty line says. Our own words keep to one row, to leave room for options."""
        question, canvas = self._question, self._canvas
        if question.placeholder and question.takes_text and not state.ask.approval:
            return question.placeholder
        width = self.field(state, "answer").width
        said = [canvas.say(name, other=canvas.say("other")) for name in self._placeholder_words(state)]
        return next((text for text in said if width_of(text) <= width), None) or canvas.shortened(
            said[-1], width
        )

    def _placeholder_words(self, state: State) -> tuple[str, ...]:
        """The names of the words that the line could show, the longest first."""
        question = self._question
        if state.ask.approval:
            return "reason", "short_reason"
        if not question.options:
            return ("your_answer",)
        if state.mode == "answer":
            return ("other",)
        if len(question.options) > LONG_LIST and not question.secret:
            return "filter", "short_filter"
        takes_a_number = state.numbered_rows and self._canvas.look.numbered
        if not question.takes_text:
            return ("a_number" if takes_a_number else "a_label",)
        # A line that has a number of its own is drawn as one more option.
        is_an_option = state.has_ticks or state.text_row in state.numbered_rows
        return ("number_or", "other") if takes_a_number and not is_an_option else ("other",)

    def _window(self, state: State, shares: Shares, room: int) -> Body:
        progress, mark, options = state.current, state.mark, self._options_for(state)
        listed = progress.matches or options.all_rows
        if not listed or room < 1:
            return _NOTHING
        if shares.box and shares.is_box_beside:
            rows, marked = shares.box.beside(options, listed, mark, progress.chosen)
            blocks = Blocks(1, lambda _: rows, (0, marked.start) if marked else None, len(marked))
        else:

            def rows_of(block: int) -> list[Row]:
                row = listed[block]
                return options.rows(row, row == mark, row in progress.chosen)

            blocks = Blocks(len(listed), rows_of, None)
            if mark is not None and mark in listed:
                index = listed.index(mark)
                blocks = blocks._replace(focus=(index, 0), reach=len(rows_of(index)))
        if progress.matches and blocks.focus is None:
            self._scroller.top = 0, 0
        return self._scroller.window(blocks, room, (progress, room))

    def _leaving_rows(self, state: State, shares: Shares) -> list[Row]:
        if state.leave_row is None or not (shares.has_leave_row or state.mark == state.leave_row):
            return []
        rule = [self._canvas.blank, self._canvas.rule()] if shares.has_rule else []
        return rule + self._options.rows(state.leave_row, state.mark == state.leave_row, False)
