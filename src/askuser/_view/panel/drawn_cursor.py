"""Draws the typing cursor as a reversed cell, for drivers that cannot put the terminal's own cursor there."""

from rich.style import Style

from askuser._view.cells import fitting, width_of
from askuser._view.rows import Frame, Row, Span, padded

_CURSOR = Style(reverse=True)


def with_drawn_cursor(frame: Frame) -> Frame:
    if frame.cursor is None:
        return frame
    index, column = frame.cursor
    spans: list[Span] = []
    for text, style in padded(frame.rows[index].spans, column + 1):
        if 0 <= column < width_of(text):
            start = fitting(text, 0, column)
            end = max(start + 1, fitting(text, 0, column + max(1, width_of(text[start : start + 1]))))
            spans += [(text[:start], style), (text[start:end], _CURSOR), (text[end:], style)]
        else:
            spans.append((text, style))
        column -= width_of(text)
    row = Row(tuple(span for span in spans if span[0]))
    return Frame([*frame.rows[:index], row, *frame.rows[index + 1 :]])
