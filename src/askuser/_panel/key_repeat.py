"""Telling a key that is held down from one that is pressed again.

A terminal reports no key releases. A held key repeats first after 250 to 660 ms, and then every 25 to
90 ms, and a poor link adds up to 60 ms or delivers the repeats in batches. So the first repeat looks like a
second press, and only the repeats after it give it away.
"""

from typing import Literal

from askuser._panel.events import Input

# Nobody presses a key twice within the first of these times, and a held key repeats within the second.
_RAPID, REPEAT_GAP = 0.11, 0.17
_FIRST_REPEAT_WITHIN = 1.0
# A key that has been seen repeating counts as held until it has been quiet for this long.
_RELEASED_AFTER = 0.6


class KeyRepeat:
    def __init__(self, opened_at: float) -> None:
        # An input that is `unsure` is a press, unless it comes again within `REPEAT_GAP`.
        self.latest: Literal["pressed", "unsure", "held"] = "unsure"
        # Before the first input this is `None`, and any key may still be down from before the panel.
        self._last: Input | None = None
        self._last_at = opened_at

    def count(self, event: Input, at: float) -> None:
        gap, is_same = at - self._last_at, self._last in (None, event)
        self._last, self._last_at = event, at
        held_within = {"pressed": _RAPID, "unsure": REPEAT_GAP, "held": _RELEASED_AFTER}[self.latest]
        if is_same and gap < held_within:
            self.latest = "held"
        else:
            self.latest = "unsure" if is_same and REPEAT_GAP <= gap <= _FIRST_REPEAT_WITHIN else "pressed"
