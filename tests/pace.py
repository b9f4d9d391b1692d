"""When a person's next key may be pressed, so that the panel takes it as meant even on a busy machine.

The panel keeps its first keys for the host's prompt, takes a quick second enter for a held key, and lets
no key answer a screen that it has not drawn. Its clock for these starts when it paints or reads a key,
which on a busy machine is later than the test can see. So each wait here starts and ends with the
program asleep, which shows that it has dealt with every key and timer so far.
"""

import time
from contextlib import suppress
from pathlib import Path

from askuser._keys.decoder import NEXT_READ_OF_A_PASTE
from askuser._model.settings import Settings
from askuser._panel.input_gate import WITH_ITS_TEXT
from askuser._panel.key_repeat import REPEAT_GAP

_HAS_PROC = Path("/proc/thread-self/children").exists()
# Without /proc, sleep cannot be seen, and a wider margin has to do.
_MARGIN = 0.02 if _HAS_PROC else 0.25
_SETTLING, _ESC_WAIT = Settings().settle_ms / 1000, Settings().esc_ms / 1000
# Some hosts never rest, or leave their keys unread. After this many seconds the key is pressed anyway.
_LONGEST_CATCHING_UP = 3


class Pace:
    """`pid` and its descendants are the program. `idle(seconds)` waits, and reads the terminal meanwhile.

    `is_quiet()` says whether the terminal has no input or output waiting, and `openings()` counts the
    times that a panel may have opened.
    """

    def __init__(self, pid, idle, is_quiet, openings):
        self._pid, self._idle, self._is_quiet, self._openings = pid, idle, is_quiet, openings
        self._settled_opening = None
        self._last_key = None

    def before(self, key):
        self.catch_up()
        if self._last_key == "esc":
            self._pause(_ESC_WAIT)
        if self._last_key in ("enter", "esc"):
            # The panel may wait this long to see whether the key is held, and only then draw its result.
            self._pause(REPEAT_GAP)
        if self._last_key == "paste":
            self._pause(max(NEXT_READ_OF_A_PASTE, WITH_ITS_TEXT))
        if self._openings() != self._settled_opening:
            # An arrow shows that the person has noticed the panel. It only must not join keys typed ahead.
            self._pause(NEXT_READ_OF_A_PASTE if key in ("up", "down") else _SETTLING)
        self._settled_opening, self._last_key = self._openings(), key

    def catch_up(self):
        """Wait until the program has read every key, drawn the result and gone to sleep."""
        deadline, looks = time.monotonic() + _LONGEST_CATCHING_UP, 0
        # One look could miss work that passes from one thread to another, so it takes two in a row.
        while looks < 2 and time.monotonic() < deadline:
            looks = looks + 1 if self._is_quiet() and _is_asleep(self._pid) else 0
            self._idle(0.001 if looks else 0.01)
        if not _HAS_PROC:
            self._idle(0.05)

    def _pause(self, seconds):
        self._idle(seconds + _MARGIN)
        self.catch_up()


def _is_asleep(pid):
    # A thread or process may end at any point in this.
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            state = (thread / "stat").read_text().rpartition(") ")[2][0]
            if state in "RD" or not all(map(_is_asleep, (thread / "children").read_text().split())):
                return False
    return True
