"""Under tmux, the cursor of someone who is typing is drawn, and the real one rests at the panel's top.

When a window shrinks, tmux keeps the cursor's row in view and moves the rows above it into its
history, where nothing can erase them.
"""

import re

from askuser._view.drawn_cursor import with_drawn_cursor
from askuser._view.rows import Frame

# Korean, Japanese and Chinese are typed through an input method, which opens at the real cursor.
# Such wide ranges take milliseconds to compile, so that waits for the first use.
_NEEDS_REAL_CURSOR = "[\u1100-\u11ff\u3040-\u9fff\uac00-\ud7af]"


def for_tmux(frame: Frame) -> Frame:
    if frame.cursor is None or any(re.search(_NEEDS_REAL_CURSOR, row.text) for row in frame.rows):
        return frame
    return with_drawn_cursor(frame)
