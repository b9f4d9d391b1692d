"""The text of a host's dialogs. The host may draw it on a terminal, so control characters are replaced."""

import sys
from collections.abc import Iterable

from askuser._model.approval import Approval
from askuser._panel.state import State
from askuser._view.approval import approval_rows, one_line
from askuser._view.canvas import Canvas
from askuser._view.cells import harmless, lines_of
from askuser._view.option_row import choice_of
from askuser._view.panel.review import review_choices, review_text
from askuser._view.rows import text_of


def title(canvas: Canvas, state: State, *, with_details: bool = False) -> str:
    """The question. `with_details` adds the options' descriptions, since a `select` shows only labels."""
    if state.confirming:
        return _joined(text_of(text) for _, text in review_text(canvas, state))
    question, asker = state.question, state.ask.asker and canvas.say("asked_by", asker=state.ask.asker)
    if state.ask.approval:
        return _approval_title(canvas, state.ask.approval, asker)
    details = [
        message(canvas, state, row)
        for row, option in enumerate(question.options)
        if with_details and (option.description or option.preview or choice_of(canvas, option).badge)
    ]
    return _joined([asker, question.question, question.context, *details])


def _approval_title(canvas: Canvas, approval: Approval, asker: str | None) -> str:
    lines = [text_of(row) for row in approval_rows(approval, sys.maxsize)]
    # The host's dialog may cut a long text without a sign, and blank lines could then hide a command's tail.
    count = canvas.say("dialog_lines", count=len(lines)) if len(lines) > 1 else None
    heading = [canvas.say("dialog_approval", title=one_line(approval.title)), asker, count]
    return "\n".join([*filter(None, heading), *lines])


def labels(canvas: Canvas, state: State) -> list[str]:
    if state.confirming:
        return [choice.label for choice in review_choices(canvas, state)]
    word = "dialog_reason" if state.ask.approval else "dialog_other"
    other = [canvas.say(word)] if state.question.takes_text else []
    return [*(harmless(option.label) for option in state.question.options), *other]


def message(canvas: Canvas, state: State, row: int) -> str:
    if row == state.text_row:
        return canvas.say("dialog_other")
    option = state.question.options[row]
    label = " ".join(filter(None, (option.label, choice_of(canvas, option).badge)))
    return _joined([": ".join(filter(None, (label, option.description))), option.preview])


def placeholder(state: State) -> str | None:
    return _joined([state.question.placeholder]) or None


def _joined(paragraphs: Iterable[str | None]) -> str:
    return "\n".join(harmless(line) for text in paragraphs if text for line in lines_of(text).split("\n"))
