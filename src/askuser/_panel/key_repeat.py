"""Telling a key that is held down from one that is pressed again.

A held key repeats first after 250 to 660 ms, and then every 25 to 90 ms. So its first repeat looks
like a second press, and only the repeat after that gives it away.
"""

from typing import Literal

from askuser._control.events import Input

# No repeat comes later than this after the one before it, and no second press sooner.
REPEAT_GAP = 0.11
_FIRST_REPEAT_FROM, _FIRST_REPEAT_UNTIL = 0.2, 1.0

Press = Literal["new", "maybe_held", "doubled", "held"]


class KeyRepeat:
    def __init__(self, opened_at: float) -> None:
        # Before the first key it is `None`: any key may still be down from the call or the prompt before.
        self._last: Input | None = None
        self._last_at = opened_at
        self._was: Press = "new"

    def judge(self, event: Input, at: float) -> Press:
        gap, is_same = at - self._last_at, self._last in (None, event)
        self._last, self._last_at = event, at
        if not is_same:
            self._was = "new"
        elif gap < REPEAT_GAP:
            self._was = "doubled" if self._was == "new" else "held"
        elif self._was == "held" or _FIRST_REPEAT_FROM <= gap <= _FIRST_REPEAT_UNTIL:
            self._was = "maybe_held"
        else:
            self._was = "new"
        return self._was

    def confirm_held(self) -> Press:
        self._was = "held"
        return self._was
