"""The walk through the questions a step at a time, which plain rows and dialogs share."""

from collections.abc import Collection
from typing import Literal

from askuser._control import flow
from askuser._control.editor import at_end
from askuser._control.state import State


def step_of(state: State) -> Literal["one", "many", "text"]:
    """What the next reply is: one row, any number of rows, or text."""
    if state.is_typing:
        return "text"
    return "many" if not state.stop and state.question.multi_select else "one"


def reply_with_rows(state: State, rows: Collection[int], key: str) -> State:
    """Take exactly these rows. Picking the free-text row always opens it, as no draft is in view."""
    if state.stop or state.leave_row in rows:
        return flow.accept(flow.mark_row(state, max(rows)), key)
    options = frozenset(rows) - {state.text_row}
    if state.text_row in rows:
        return flow.type_answer(state.with_sheet(chosen=options) if options else state)
    state = state.with_sheet(chosen=options)
    return flow.move_on(with_text(state, "") if state.question.multi_select else state)


def reply_with_text(state: State, text: str) -> State:
    return flow.accept_text(with_text(flow.type_answer(state), text))


def with_text(state: State, text: str) -> State:
    """Replace the typed answer. What stood there is kept, to be handed over as unsent."""
    sheet = state.sheet
    replaced = sheet.replaced if sheet.answer.is_blank else (*sheet.replaced, sheet.answer.text)
    return state.with_sheet(answer=at_end(text), replaced=replaced)
