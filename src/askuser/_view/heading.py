"""The rows above the question: the title, and where the person is among the questions."""

from typing import NamedTuple

from askuser._control import navigation
from askuser._control.kinds import kind_of
from askuser._control.state import State
from askuser._view.canvas import Canvas
from askuser._view.cells import shortened
from askuser._view.rows import Row, Spans, cropped, spans_width

_SHORTEST_HEADER = 10


class _Tab(NamedTuple):
    before: Spans
    header: str
    after: Spans


def heading(canvas: Canvas, state: State, *, compact: bool) -> list[Row]:
    look = canvas.look
    if look.frame != "box":
        return [canvas.top_edge(place_line(canvas, state, canvas.edge_room))]
    title: Spans = ((canvas.say("title"), "title"),)
    several = len(state.question_states) > 1
    place = (
        [canvas.row(place_line(canvas, state, canvas.inner))] if several or look.heading == "count" else []
    )
    if look.heading == "count":
        return [canvas.top_edge(), *place, *([] if compact else [canvas.blank])]
    if compact:
        return [canvas.top_edge(title), *place]
    rows = [canvas.top_edge(), canvas.row(cropped(title, canvas.inner)), canvas.blank]
    return [*rows, *place, canvas.blank] if several else rows


def place_line(canvas: Canvas, state: State, width: int) -> Spans:
    if canvas.look.heading == "count":
        header = canvas.say("review") if state.confirming == "review" else state.question.header
        count = f"[{state.question_index + 1}/{len(state.question_states)}] "
        room = min(canvas.look.header_width, width - len(count))
        return ((count, "hint"), (shortened(header, room), "title"))
    current = len(state.question_states) if state.confirming == "review" else state.question_index
    tabs = _tabs(canvas, state, current)
    gap = " " if canvas.look.frame == "box" else " · "
    # No more than these could fit, however many questions there are.
    shown = range(len(tabs))[max(0, current - width // 4) : current + width // 4 + 1]
    for longest in range(canvas.look.header_width, _SHORTEST_HEADER - 1, -1):
        line = _joined(tabs, current, shown, longest, gap)
        if spans_width(line) <= width:
            return line
    while len(shown) > 1 and spans_width(line) > width:
        shown = shown[1:] if current - shown[0] >= shown[-1] - current else shown[:-1]
        line = _joined(tabs, current, shown, _SHORTEST_HEADER, gap)
    return cropped(line, width)


def _tabs(canvas: Canvas, state: State, current: int) -> list[_Tab]:
    boxed = canvas.look.frame == "box"

    def pointer(at: int) -> Spans:
        return ((f"{canvas.look.pointer} " if at == current else "  ", "marked"),) if boxed else ()

    tabs = []
    for at, (question, progress) in enumerate(zip(state.ask.questions, state.question_states, strict=True)):
        # Words count once the person has stopped typing them.
        typed = not progress.answer.is_blank and not (at == current and progress.mode == "answer")
        count = len(progress.chosen) + typed
        if boxed:
            sign = ("✓ ", "chosen") if count else ("□ ", "tab")
            tabs.append(_Tab((*pointer(at), sign), question.header, ()))
        else:
            tally = count if kind_of(question).has_ticks else "✓"
            tabs.append(_Tab((), question.header, ((f" {tally}", "chosen"),) if count else ()))
    if navigation.has_review(state):
        tabs.append(_Tab(pointer(len(tabs)), canvas.say("review"), ()))
    return tabs


def _joined(tabs: list[_Tab], current: int, shown: range, longest: int, gap: str) -> Spans:
    line: Spans = (("… ", "hint"),) if shown[0] > 0 else ()
    for at in shown:
        before, header, after = tabs[at]
        name = (shortened(header, longest), "current_tab" if at == current else "tab")
        line = (*line, *(((gap, "border"),) if at > shown[0] else ()), *before, name, *after)
    return (*line, (" …", "hint")) if shown[-1] < len(tabs) - 1 else line
