"""Answering a question with one whole reply, as a host's dialogs do."""

from collections.abc import Collection
from typing import Literal

from askuser._panel import line, navigation
from askuser._panel.state import State
from askuser._panel.text_and_cursor import with_end_cursor


def step_of(state: State) -> Literal["one", "many", "text"]:
    """What the next reply is: one row, any number of rows, or text."""
    if state.is_typing:
        return "text"
    return "many" if state.has_ticks else "one"


def reply_with_rows(state: State, rows: Collection[int], key: str) -> State:
    """Answer with exactly these rows.

    The line's row always asks for the text anew, because any earlier text is not on screen.
    """
    if state.confirming:
        return navigation.accept(state, max(rows), key)
    state = state.with_current(chosen=frozenset(rows) - {state.text_row})
    if state.text_row in rows:
        return navigation.mark_row(state, state.text_row)
    return navigation.move_on(line.set_aside(state))


def reply_with_text(state: State, text: str) -> State:
    """Answer with `text`. An earlier text is kept, and reaches the host in `Outcome.unsent`."""
    state = line.set_aside(state).with_current(answer=with_end_cursor(text), mark=0)
    is_back_to_list = state.current.answer.is_blank and state.question.options and not state.has_ticks
    return state if is_back_to_list else navigation.move_on(state)
