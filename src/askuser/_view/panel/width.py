"""Chooses the panel's width, which is the same for every screen of an ask."""

from askuser._model.ask import Question
from askuser._panel.state import State, has_previews
from askuser._view import plans
from askuser._view.canvas import WIDEST, Canvas
from askuser._view.cells import widest_line
from askuser._view.content.prose import natural_width
from askuser._view.content.signs import begins_as_diff, has_fence
from askuser._view.panel.option_list import OptionList
from askuser._view.rows import spans_width

# A box that shrinks to its contents keeps this width, so that there is room to type.
_NARROWEST = 52


def panel_width(window: Canvas, state: State, *, prints: bool) -> int:
    """The panel's width in `window`, a canvas as wide as the terminal.

    `prints` says that long questions and contexts are printed above the panel, and so need no room in it.
    """
    sides, usual = window.width - window.inner, min(window.width, WIDEST)
    if window.is_captioned:
        if window.width == usual:
            return usual
        needs = [_for_code(window, each, state, prints=prints) for each in state.ask.questions]
        return min(window.width, max(usual, max(needs) + sides))
    if window.look.frame != "box":
        return usual
    widest = Canvas(window.design, usual, ascii=window.ascii, markdown=window.markdown)
    needs = [_for_all(widest, each, state) for each in state.ask.questions]
    if len(needs) > 1 and window.look.heading == "tabs":
        from askuser._view.panel.tabs import tabs_line

        # Each tab gets two more columns for the ✓ that it shows once answered.
        needs.append(spans_width(tabs_line(widest, state, widest.inner)) + 2 * len(needs))
    return min(usual, max(_NARROWEST, max(needs) + sides))


def _for_code(window: Canvas, question: Question, state: State, *, prints: bool) -> int:
    """The width at which the question's previews and code do not wrap."""
    width = _for_previews(window, question, OptionList(window, question, state))
    if not window.markdown or (prints and plans.is_printed_whole(question)):
        return width
    with_code = [text for text in plans.plans_of(question) if has_fence(text) or begins_as_diff(text)]
    return max([width, *(widest_line(text) + 2 for text in with_code)])


def _for_all(canvas: Canvas, question: Question, state: State) -> int:
    """The width at which nothing in the question wraps."""
    options = OptionList(canvas, question, state)
    texts = filter(None, (question.question, question.context))
    return max(
        options.natural_width(),
        _for_previews(canvas, question, options),
        *(natural_width(text, markdown=canvas.markdown) for text in texts),
    )


def _for_previews(canvas: Canvas, question: Question, options: OptionList) -> int:
    """The width of the previews beside the list if that fits the canvas, and else of the previews alone."""
    if not has_previews(question):
        return 0
    # The import is here because a plain question has no preview.
    from askuser._view.panel.preview import wanted_width

    return wanted_width(canvas, question, options)
