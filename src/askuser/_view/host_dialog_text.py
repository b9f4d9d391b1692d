"""The text of a host's dialogs. The host may draw it on a terminal, so control characters are replaced."""

from collections.abc import Iterable

from askuser._control.state import State
from askuser._view.canvas import Canvas
from askuser._view.cells import harmless, lines_of
from askuser._view.option_row import choice_of
from askuser._view.review import review_choices, review_text
from askuser._view.rows import text_of


def title(canvas: Canvas, state: State, *, with_details: bool = False) -> str:
    """The question. `with_details` adds the options' descriptions, since a `select` shows only labels."""
    if state.confirming:
        return _joined(text_of(text) for _, text in review_text(canvas, state))
    question, asker = state.question, state.ask.asker
    details = [
        message(canvas, state, row)
        for row, option in enumerate(question.options)
        if with_details and (option.description or option.preview or choice_of(canvas, option).badge)
    ]
    return _joined(
        [asker and canvas.say("asked_by", asker=asker), question.question, question.context, *details]
    )


def labels(canvas: Canvas, state: State) -> list[str]:
    if state.confirming:
        return [choice.label for choice in review_choices(canvas, state)]
    other = [canvas.say("dialog_other")] if state.question.takes_text else []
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
