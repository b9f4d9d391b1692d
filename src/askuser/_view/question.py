"""The body of the panel for one question: its text, its list with the text fields, and the preview."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import zip_longest
from typing import NamedTuple

from askuser._control.answers import sends_text
from askuser._control.events import Pick
from askuser._control.state import State
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.cells import harmless, width_of
from askuser._view.hints import PageKeys
from askuser._view.option_list import OptionList
from askuser._view.option_row import indent_of, with_mark
from askuser._view.preview import PreviewBox
from askuser._view.question_text import QuestionText
from askuser._view.rows import Row, Spans, padded
from askuser._view.scroll import Blocks, Body, Scroller
from askuser._view.shares import GUTTER, Shares, shared
from askuser._view.text_field import Field


class _Choices(NamedTuple):
    """Everything that affects how the list's choices are drawn."""

    # The choices at the top of the list, which come before any inline text field.
    rows: Sequence[int]
    marked: int | None
    chosen: frozenset[int]
    is_typing: bool


class QuestionView:
    def __init__(self, canvas: Canvas, state: State, *, plan_is_above: bool) -> None:
        self._canvas = canvas
        self._question = question = state.question
        self._keys = PageKeys(canvas, state)
        # The captioned frame already names the asking agent, in its top border.
        asker = None if canvas.is_captioned else state.ask.asker
        self._text = QuestionText(canvas, question, asker, self._keys, plan_is_above=plan_is_above)
        self._options = OptionList(canvas, question, state.shortcuts)
        self._has_previews = any(option.preview for option in question.options)
        self._scroller = Scroller()
        self._fields: dict[str, Field] = {}
        self._shares: dict[int, Shares] = {}
        # Moving among previews redraws many rows, so recent ones are kept. `top` is part of the key.
        self._beside = lru_cache(maxsize=32)(self._draw_beside)
        self._under = lru_cache(maxsize=32)(self._draw_under)

    def body(self, state: State, room: int) -> Body:
        """From the top: the question's text, the filter, the list, and a preview that is not beside it."""
        is_filtering = state.mode == "filter"
        shares = self._shares_of(room)
        list_room = max(1, room - is_filtering - shares.text - shares.under_list)
        listed, cursor, more = self._list(state, shares, list_room)[:3]
        rows = self._text.rows(max(1, room - is_filtering - len(listed) - shares.under_list))
        if is_filtering:
            typed = self._filter_text(state)
            # The captioned frame has the filter right above the list. The others have it above the question.
            index = len(rows) if self._canvas.is_captioned else 0
            rows = [*rows[:index], self._canvas.row(((typed, "typed"),)), *rows[index:]]
            cursor = index, self._canvas.margin + width_of(typed)
        elif cursor:
            cursor = len(rows) + cursor[0], cursor[1]
        if shares.box and not shares.is_box_beside:
            listed = self._with_box_under(listed, shares.box, state, shares)
        return Body([*rows, *listed][:room], cursor, more, self._text.has_pages)

    def with_mark_moved(self, rows: Sequence[Row], before: int, state: State) -> list[Row] | None:
        """`rows`, with the pointer moved from the option `before` to where it is in `state`.

        Returns `None` if more than those two options would change, because of a preview or scrolling.
        """
        if self._has_previews:
            return None
        moved, chosen = list(rows), state.current.chosen
        for row, is_marked in ((before, False), (state.mark, True)):
            old = self._options.rows(row, not is_marked, row in chosen, False)
            start = moved.index(old[0]) if old[0] in moved else 0
            if moved[start : start + len(old)] != old:
                return None
            moved[start : start + len(old)] = self._options.rows(row, is_marked, row in chosen, False)
        return None if self._scroller.has_pinned_focus else moved

    def turn(self, pages: int, state: State, room: int) -> None:
        """Scroll the first of the question's text, the preview and the list that can still scroll.

        Paging up tries them in the reverse order.
        """
        parts: list[Callable[[int], bool]] = [self._text.turn, self._scroller.turn]
        if (box := self._shares_of(room).box) and state.has_mark and box.has_pages(state.mark):
            # A person who has moved to an option wants to read its preview before the question's text.
            parts.insert(0 if state.mark > 0 else 1, partial(box.turn, state.mark))
        any(turn(pages) for turn in (parts if pages > 0 else reversed(parts)))

    def field(self, name: str) -> Field:
        """The inline text field called `name`: "answer" or "note"."""
        if name not in self._fields:
            canvas, question = self._canvas, self._question
            lead, placeholder = f"  {canvas.say('note')} ", None
            if name == "answer":
                choice = self._options.choice(len(question.options), is_typing=True)
                lead, placeholder = (
                    " " * indent_of(canvas, choice) + canvas.look.field_lead,
                    question.placeholder,
                )
            self._fields[name] = Field(canvas, name, lead, secret=question.secret, placeholder=placeholder)
        return self._fields[name]

    def _shares_of(self, room: int) -> Shares:
        if room not in self._shares:
            height = self._text.height(room + 1)
            self._shares[room] = shared(self._canvas, self._question, self._options, self._keys, height, room)
        return self._shares[room]

    def _list(self, state: State, shares: Shares, room: int) -> Body:
        """The part of the list that is in view."""
        problem = self._problem(state)
        blocks, column = self._blocks(state, shares, problem, room)
        pinned: list[Row] = []
        if problem and len(blocks.rows_from((0, 0), room + 1)[0]) > room:
            # If the list scrolls, a failed check's message is pinned under it, so that it is always seen.
            pinned = problem[: room - 1]
            blocks, column = self._blocks(state, shares, [], room)
        rows, focus, more = self._scroller.window(blocks, room - len(pinned), (state.current, len(pinned)))
        return Body(rows + pinned, None if column is None else (focus, column), more)

    def _blocks(
        self, state: State, shares: Shares, problem: list[Row], room: int
    ) -> tuple[Blocks, int | None]:
        """The whole list, and the cursor's column if the person is typing."""
        choices = self._choices(state)
        under = self._under_choices(state, choices, shares, problem, room)
        top = self._top_blocks(choices, shares, state.mark)

        def rows_of(block: int) -> Sequence[Row]:
            return top.rows_of(block) if block < top.length else parts[block - top.length]

        names, parts = list(under), list(under.values())
        focus, reach, column = top.focus, top.reach, None
        if state.is_typing:
            row, column = self.field(state.mode).cursor(state.draft)
            focus, reach = (top.length + names.index(state.mode), row), 1
        elif state.mark in under:
            reach = len(under[state.mark]) + (len(under["answer"]) if state.mark == state.text_row else 0)
            focus = top.length + names.index(state.mark), 0
        return Blocks(top.length + len(parts), rows_of, focus, reach), column

    def _choices(self, state: State) -> _Choices:
        progress, options = state.current, self._options
        rows, chosen = progress.matches if progress.mode == "filter" else options.answer_rows, progress.chosen
        has_text = options.text_row is not None and (progress.mode == "answer" or bool(progress.answer.text))
        if has_text:
            rows = rows[:-1]
            # With no checkbox or radio button on the row, the typed text itself shows that it is the answer.
            if options.boxes and sends_text(self._question, progress):
                chosen = chosen | {len(self._question.options)}
        elif progress.mode == "list" and not (progress.note.text or progress.problem):
            rows = rows if self._canvas.look.sets_leave_row_apart else options.all_rows
        is_marked = state.has_mark and (progress.mode != "filter" or progress.mark in progress.matches)
        return _Choices(rows, progress.mark if is_marked else None, chosen, progress.mode == "answer")

    def _top_blocks(self, choices: _Choices, shares: Shares, mark: int) -> Blocks:
        """A block for each choice, or one block for them all with the preview beside them."""
        if shares.box and shares.is_box_beside and choices.rows:
            rows, marked = self._beside(choices, shares.box, mark, shares.box.top(mark))
            return Blocks(1, lambda _: rows, (0, marked.start), len(marked))

        def rows_of(block: int) -> list[Row]:
            return self._choice_rows(choices.rows[block], choices)

        if mark not in choices.rows:
            return Blocks(len(choices.rows), rows_of, (0, 0))
        index = choices.rows.index(mark)
        return Blocks(len(choices.rows), rows_of, (index, 0), len(rows_of(index)))

    def _under_choices(
        self, state: State, choices: _Choices, shares: Shares, problem: list[Row], room: int
    ) -> dict[int | str, list[Row]]:
        """The parts of the list below `choices.rows`, in order.

        A choice is keyed by its row, and the rest by name.
        """
        canvas, progress = self._canvas, state.current
        text_row, leave_row = self._options.text_row, state.leave_row
        under: dict[int | str, list[Row]] = {}
        if progress.mode == "filter" and not progress.matches:
            under["no_match"] = canvas.paragraph(canvas.say("no_match"), "description")
        if text_row is not None and text_row not in choices.rows:
            under[text_row] = self._choice_rows(text_row, choices)
            under["answer"] = self._field_rows("answer", state, room)
        if problem:
            under["problem"] = problem
        if progress.mode == "note" or progress.note.text:
            under["above_note"] = [] if canvas.is_captioned else [canvas.blank]
            under["note"] = self._field_rows("note", state, room)
        if leave_row is not None and leave_row not in choices.rows:
            under["rule"] = [canvas.blank, canvas.rule()] if shares.has_rule else []
            under[leave_row] = self._choice_rows(leave_row, choices)
        return under

    def _choice_rows(self, row: int, choices: _Choices) -> list[Row]:
        return self._options.rows(row, row == choices.marked, row in choices.chosen, choices.is_typing)

    def _field_rows(self, name: str, state: State, room: int) -> list[Row]:
        draft = state.current.note if name == "note" else state.current.answer
        # While the person types, the text is wrapped only a little past the window.
        wanted = self._scroller.top[1] + 2 * room if state.mode == name else len(draft.text) + 1
        return self.field(name).rows(draft, past_cursor=2 * room, at_least=wanted)

    def _problem(self, state: State) -> list[Row]:
        if not (problem := state.current.problem):
            return []
        indent = self.field("answer").indent if state.mode == "answer" else 2
        return self._canvas.paragraph(problem, "problem", ((" " * indent, ""),))

    def _draw_beside(
        self, choices: _Choices, box: PreviewBox, mark: int, top: int
    ) -> tuple[list[Row], range]:
        """The choices with the preview box to their right, and which of those rows choice `mark` takes."""
        start = self._canvas.inner - box.width
        left: list[tuple[Spans, Pick | None]] = []
        marked = range(1)
        for row in choices.rows:
            block = self._options.spans(
                row, start - GUTTER, chosen=row in choices.chosen, is_typing=choices.is_typing
            )
            block = with_mark(self._canvas, block) if row == choices.marked else block
            marked = range(len(left), len(left) + len(block)) if row == mark else marked
            left += [(spans, Pick(row)) for spans in block]
        rows = []
        for choice, shown in zip_longest(left, box.draw(choices.marked)):
            spans, target = choice or ((), None)
            rows.append(self._canvas.row((*padded(spans, start), *(shown or ())), target))
        return rows, marked

    def _with_box_under(self, listed: list[Row], box: PreviewBox, state: State, shares: Shares) -> list[Row]:
        drawn = self._under(box, state.mark if state.has_mark else None, box.top(state.mark))
        # If a horizontal rule sets the last row (which leaves) apart, the preview box goes above that rule.
        index = len(listed)
        if shares.has_rule and state.mode != "note" and (rule := self._canvas.rule()) in listed[1:]:
            index = listed.index(rule, 1) - 1
        return [*listed[:index], *drawn, *listed[index:]]

    def _draw_under(self, box: PreviewBox, option: int | None, top: int) -> list[Row]:
        return [self._canvas.row(spans) for spans in box.draw(option)]

    def _filter_text(self, state: State) -> str:
        """The filter's label and text. If they are too long, the end is kept, since the cursor is there."""
        text = f"{self._canvas.say('filter')} {harmless(state.current.filter[-WIDEST:])}"
        while width_of(text) >= self._canvas.inner:
            text = text[1:]
        return text
