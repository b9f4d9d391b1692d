"""Answering a question with one whole reply, as the line-by-line mode and a host's dialogs do."""

from collections.abc import Collection
from typing import Literal

from askuser._control import navigation
from askuser._control.state import State
from askuser._control.text_and_cursor import with_end_cursor


def step_of(state: State) -> Literal["one", "many", "text"]:
    """What the next reply is: one row, any number of rows, or text."""
    if state.is_typing:
        return "text"
    return "many" if navigation.has_ticks(state) else "one"


def reply_with_rows(state: State, rows: Collection[int], key: str) -> State:
    """Answer with exactly these rows.

    The row for a typed answer always asks for the text anew, because any earlier text is not on screen.
    """
    if state.confirming or state.leave_row in rows:
        return navigation.accept(navigation.mark_row(state, max(rows)), key)
    state = state._replace(has_mark=True)
    options = frozenset(rows) - {state.text_row}
    if state.text_row in rows:
        return navigation.type_answer(state.with_current(chosen=options) if options else state)
    state = state.with_current(chosen=options)
    return navigation.move_on(with_text(state, "") if navigation.has_ticks(state) else state)


def reply_with_text(state: State, text: str) -> State:
    return navigation.accept_text(with_text(navigation.type_answer(state), text))


def with_text(state: State, text: str) -> State:
    """Replace the typed answer. The old text is kept, and reaches the host in `Outcome.unsent`."""
    progress = state.current
    replaced = progress.replaced if progress.answer.is_blank else (*progress.replaced, progress.answer.text)
    return state.with_current(answer=with_end_cursor(text), replaced=replaced)
