"""The row of tabs that shows which of several questions this is."""

from typing import NamedTuple

from askuser._panel import navigation
from askuser._panel.answers import sends_text
from askuser._panel.state import State, has_ticks
from askuser._view.canvas import Canvas
from askuser._view.option_row import has_tick
from askuser._view.rows import Layered, Spans, cropped, spans_width
from askuser._view.theme import GLYPH

_SHORTEST_HEADER = 10


class _Tab(NamedTuple):
    before: Spans
    header: str
    after: Spans


def tabs_line(canvas: Canvas, state: State, width: int) -> Spans:
    """The row of question tabs, in at most `width` columns.

    To make the tabs fit, their headers are shortened, and then those farthest from the current are dropped.
    """
    current = len(state.question_states) if state.confirming == "review" else state.question_index
    # No more tabs than these could fit, however many questions there are.
    count_of_tabs = len(state.question_states) + (
        navigation.has_review(state) or state.confirming == "review"
    )
    shown = range(count_of_tabs)[max(0, current - width // 4) : current + width // 4 + 1]
    tabs = {index: _tab(canvas, state, index, is_current=index == current) for index in shown}
    gap = " " if canvas.look.frame == "box" else " · "
    longest = canvas.look.header_width
    while True:
        line = _joined(canvas, [(tabs[index], index == current) for index in shown], longest, gap)
        line = (("… " * (shown[0] > 0), "hint"), *line, (" …" * (shown[-1] < count_of_tabs - 1), "hint"))
        if spans_width(line) <= width or (len(shown) == 1 and longest <= _SHORTEST_HEADER):
            return cropped(tuple(span for span in line if span[0]), width)
        if longest > _SHORTEST_HEADER:
            longest -= 1
        else:
            shown = shown[1:] if current - shown[0] >= shown[-1] - current else shown[:-1]


def _tab(canvas: Canvas, state: State, index: int, *, is_current: bool) -> _Tab:
    """The tab for question `index`. The index after the last question gives the tab for the review screen."""
    is_review = index == len(state.question_states)
    header = canvas.say("review") if is_review else state.ask.questions[index].header
    # A header that contains a check mark is quoted, so that its tab does not seem to be answered.
    header = f'"{header}"' if has_tick(header) else header
    count = 0 if is_review else _count_given(state, index, is_current=is_current)
    tick: Spans = (("✓ ", "chosen"),) if count else ()
    if canvas.is_captioned:
        return _Tab((("[", "tab"), *tick), header, (("]", "tab"),)) if is_current else _Tab(tick, header, ())
    if canvas.look.frame == "box":
        pointer = (f"{canvas.look.pointer} " if is_current else "  ", "marked")
        return _Tab(
            (pointer, *(tick or (() if is_review else (("□ ", Layered((GLYPH, "tab"))),)))), header, ()
        )
    if not count:
        return _Tab((), header, ())
    return _Tab((), header, ((f" {count if has_ticks(state.ask.questions[index]) else '✓'}", "chosen"),))


def _count_given(state: State, index: int, *, is_current: bool) -> int:
    """How many options are chosen. Typed words count as one, once the person has gone on."""
    progress = state.question_states[index]
    return len(progress.chosen) + (sends_text(state.ask.questions[index], progress) and not is_current)


def _joined(canvas: Canvas, tabs: list[tuple[_Tab, bool]], longest: int, gap: str) -> Spans:
    line: Spans = ()
    for (before, header, after), is_current in tabs:
        name = (canvas.shortened(header, longest), "current_tab" if is_current else "tab")
        line = (*line, (gap, "border"), *before, name, *after)
    return line[1:]
