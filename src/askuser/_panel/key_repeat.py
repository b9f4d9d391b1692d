"""Telling a key that is held down from one that is pressed again.

A terminal reports no key releases. A held key repeats first after 250 to 660 ms, and then every 25 to
90 ms. So its first repeat looks like a second press, and only the repeats after that give it away.
"""

from askuser._control.events import Input

# In seconds. A held key repeats sooner than this, and a person does not press a key twice so fast.
REPEAT_GAP = 0.11
_FIRST_REPEAT_WITHIN = 1.0


class KeyRepeat:
    def __init__(self, opened_at: float) -> None:
        # How many of the latest presses have the rhythm of a held key's repeats. A count of 1 may also
        # be a second press.
        self.repeats = 0
        # Whether the latest press came too soon after the same key to be a press of its own.
        self.is_rapid = False
        # Before the first input this is `None`, and any key may still be down from before the panel.
        self._last: Input | None = None
        self._last_at = opened_at

    def count(self, event: Input, at: float) -> None:
        gap, is_same = at - self._last_at, self._last in (None, event)
        self._last, self._last_at = event, at
        self.is_rapid = is_same and gap < REPEAT_GAP
        if self.is_rapid:
            self.repeats += bool(self.repeats)
        else:
            self.repeats = int(is_same and 2 * REPEAT_GAP <= gap <= _FIRST_REPEAT_WITHIN)
