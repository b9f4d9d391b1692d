"""Under tmux, the typing cursor is drawn as a cell, and the real cursor stays on the panel's first row.

When a window shrinks, tmux keeps the cursor's row in view and moves the rows above it into its
history, where nothing can erase them.
"""

import re

from askuser._view.drawn_cursor import with_drawn_cursor
from askuser._view.rows import Frame

# Korean, Japanese and Chinese are typed through an input method, which opens at the real cursor.
# This pattern takes milliseconds to compile, so it is left as a string until it is first used.
_NEEDS_REAL_CURSOR = "[\u1100-\u11ff\u3040-\u9fff\uac00-\ud7af]"


def for_tmux(frame: Frame) -> Frame:
    if frame.cursor is None or any(re.search(_NEEDS_REAL_CURSOR, row.text) for row in frame.rows):
        return frame
    return with_drawn_cursor(frame)
