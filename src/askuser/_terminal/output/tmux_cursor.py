"""Under tmux, the cursor of someone who is typing is drawn, and the real one rests at the panel's top.

When a window shrinks, tmux keeps the cursor's row in view and moves the rows above it into its
history, where nothing can erase them.
"""

import re

from rich.style import Style

from askuser._view.cells import fitting, width_of
from askuser._view.rows import Frame, Row, Span, padded

# Korean, Japanese and Chinese are typed through an input method, which opens at the real cursor.
# Such wide ranges take milliseconds to compile, so that waits for the first use.
_NEEDS_REAL_CURSOR = "[\u1100-\u11ff\u3040-\u9fff\uac00-\ud7af]"
_CURSOR = Style(reverse=True)


def with_drawn_cursor(frame: Frame) -> Frame:
    if frame.cursor is None or any(re.search(_NEEDS_REAL_CURSOR, row.text) for row in frame.rows):
        return frame
    at, column = frame.cursor
    spans: list[Span] = []
    for text, style in padded(frame.rows[at].spans, column + 1):
        if 0 <= column < width_of(text):
            start = fitting(text, 0, column)
            end = max(start + 1, fitting(text, 0, column + max(1, width_of(text[start : start + 1]))))
            spans += [(text[:start], style), (text[start:end], _CURSOR), (text[end:], style)]
        else:
            spans.append((text, style))
        column -= width_of(text)
    row = Row(tuple(span for span in spans if span[0]))
    return Frame([*frame.rows[:at], row, *frame.rows[at + 1 :]])
